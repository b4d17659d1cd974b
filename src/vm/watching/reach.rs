//! What a piece of code may read and write, with all that it calls. The instructions are not run.

use std::rc::Rc;

use escena_lang::scene::builtins;
use escena_lang::syntax::Dialect;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::op::{Address, Op, Storage, Write};
use crate::code::program::{Callee, Program};
use crate::values::value::Slot;

/// Calls are followed no deeper than this.
const DEEPEST: usize = 40;
/// No more reaches are worked out once they hold this many places in all. The total grows fast, since a caller's reach
/// includes the places of all that it calls.
const MOST_PLACES: usize = 100_000;

#[derive(Clone, Default)]
pub struct Reach {
    /// What the code may read before assigning it.
    pub reads: FxHashSet<Storage>,
    pub writes: FxHashSet<Storage>,
    /// The part of `writes` that gets a new value on every path through the code.
    pub replaces: FxHashSet<Storage>,
    /// The code has an `_Eval_`, whose text has a reach of its own.
    pub evaluates: bool,
}

/// The meanings that names have just now.
#[derive(Clone, Copy)]
pub struct Definitions<'a> {
    pub program: &'a Program,
    pub functions: &'a [Callee],
    pub iteration_limit: Slot,
}

/// A cache of reaches. Code has no reach if it depends on more than variables, does more than set them, or is too
/// costly to analyse.
#[derive(Default)]
pub struct Reaches {
    by_entry: FxHashMap<Address, Option<Rc<Reach>>>,
    /// The definition that each formula variable was last given.
    formulas: FxHashMap<Slot, u32>,
    /// The entries of the code that is being walked, outermost first.
    open: Vec<Address>,
    /// How many places the reaches hold in all.
    places: usize,
    /// How many times the code or its definitions have changed.
    pub generation: u64,
}

impl Reaches {
    /// Forgets every reach, since the code has changed.
    pub fn forget(&mut self) {
        self.by_entry.clear();
        self.places = 0;
        self.generation += 1;
    }

    pub fn define_formula(&mut self, slot: Slot, definition: u32) {
        self.formulas.insert(slot, definition);
    }

    /// The reach of the code at `entry`, less the names that a call of it binds.
    pub fn of_code(&mut self, definitions: Definitions, entry: Address, bound: &[Slot]) -> Option<Rc<Reach>> {
        if let Some(known) = self.by_entry.get(&entry) {
            return known.clone();
        }
        // Give up past either limit, and on mutual recursion, which is not worth the time to work out.
        if self.places > MOST_PLACES || self.open.len() >= DEEPEST || self.open.contains(&entry) {
            return None;
        }
        self.open.push(entry);
        let reach = Walk::new(self, definitions).through(entry).map(|mut reach| {
            for place in bound.iter().map(|slot| Storage::Value(*slot)) {
                reach.reads.remove(&place);
                reach.writes.remove(&place);
                reach.replaces.remove(&place);
            }
            self.places += reach.reads.len() + reach.writes.len();
            Rc::new(reach)
        });
        self.open.pop();
        self.by_entry.insert(entry, reach.clone());
        reach
    }
}

/// A pass over the instructions of one unit or function, in the order in which they are written.
struct Walk<'a> {
    reaches: &'a mut Reaches,
    definitions: Definitions<'a>,
    reach: Reach,
    /// What has surely been assigned on the way to the present instruction.
    assigned: FxHashSet<Storage>,
    /// An earlier jump may skip the present instruction.
    may_be_skipped: bool,
    /// The code may have ended before the present instruction.
    may_have_ended: bool,
}

impl<'a> Walk<'a> {
    fn new(reaches: &'a mut Reaches, definitions: Definitions<'a>) -> Self {
        let (reach, assigned) = Default::default();
        Self { reaches, definitions, reach, assigned, may_be_skipped: false, may_have_ended: false }
    }

    fn through(mut self, entry: Address) -> Option<Reach> {
        let mut furthest_target = entry;
        for address in entry.. {
            let mut op = self.definitions.program.code[address as usize];
            furthest_target = op.target().map_or(furthest_target, |to| furthest_target.max(*to));
            self.may_be_skipped = address < furthest_target;
            self.visit(op)?;
            if matches!(op, Op::Return { .. } | Op::Halt) {
                if !self.may_be_skipped {
                    break;
                }
                self.may_have_ended = true;
            }
        }
        Some(self.reach)
    }

    fn is_variable(&self, place: Storage) -> bool {
        self.definitions.program.name(place.slot()).is_some()
    }

    fn read(&mut self, place: Storage) {
        if self.is_variable(place) && !self.assigned.contains(&place) {
            self.reach.reads.insert(place);
        }
    }

    /// Notes a write that may leave some or all of what was there.
    fn change(&mut self, place: Storage) {
        if self.is_variable(place) {
            self.reach.writes.insert(place);
        }
    }

    /// Notes writes whose results depend on what was there.
    fn update(&mut self, places: impl IntoIterator<Item = Storage>) {
        for place in places {
            self.read(place);
            self.change(place);
        }
    }

    fn replace(&mut self, place: Storage) {
        self.change(place);
        if self.is_variable(place) && !self.may_be_skipped {
            self.assigned.insert(place);
            self.reach.replaces.extend((!self.may_have_ended).then_some(place));
        }
    }

    fn visit(&mut self, op: Op) -> Option<()> {
        let Definitions { program, functions, iteration_limit } = self.definitions;
        let accesses = op.accesses();
        for &storage in &accesses.reads {
            self.read(storage);
        }
        match op {
            Op::Random { .. } | Op::Checkpoint => return None,
            Op::Builtin { index, .. } if !program.builtins[index as usize].is_pure() => return None,
            Op::Eval { .. } => self.reach.evaluates = true,
            Op::Again { .. } => self.read(Storage::Value(iteration_limit)),
            // What a `local` hides comes back afterwards, so it matters as if it had been read.
            Op::Bind { d, .. } => self.read(Storage::Value(d)),
            Op::Call { function, count, .. } => match functions[function as usize] {
                callee if count >= callee.parameters => self.call(callee, true)?,
                // An undefined function may be that of a script of the page.
                callee if callee.parameters == Callee::UNDEFINED.parameters && program.habits.descartes_notation => {
                    return None;
                }
                // A call with too few arguments goes to the built-in function of that name, if there is one.
                _ if builtins::function(&program.function_names[function as usize], Dialect::Page).is_some() => {
                    return None;
                }
                _ => {}
            },
            Op::Formula { a, .. } | Op::Inlined { a, .. } => {
                if let Some(&definition) = self.reaches.formulas.get(&a) {
                    self.call(program.definitions[definition as usize].callee, false)?;
                }
            }
            _ => {}
        }
        match accesses.write {
            Some((slot, Write::Replaces | Write::ReplacesAfterCall)) => self.replace(Storage::Value(slot)),
            Some((slot, Write::ReplacesIfAllowed)) => {
                self.update(program.info(slot).length_of.into_iter().chain([slot]).map(Storage::Value));
            }
            Some((slot, Write::ChangesCell)) => self.update([Storage::Value(slot), Storage::Cells(slot)]),
            None => {}
        }
        Some(())
    }

    /// Adds what a call does. A formula's call is not sure to be made, since a binding may hide the formula's name.
    fn call(&mut self, callee: Callee, is_sure: bool) -> Option<()> {
        // A function's call of itself reaches nothing that the function does not.
        if self.reaches.open.last() == Some(&callee.entry) {
            return Some(());
        }
        let bound = &self.definitions.program.bindings[callee.bindings()];
        let inner = self.reaches.of_code(self.definitions, callee.entry, bound)?;
        self.reach.evaluates |= inner.evaluates;
        for &place in &inner.reads {
            self.read(place);
        }
        for &place in &inner.writes {
            if is_sure && inner.replaces.contains(&place) { self.replace(place) } else { self.change(place) }
        }
        Some(())
    }
}
