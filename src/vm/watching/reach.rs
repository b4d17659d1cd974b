//! What a piece of code may read and write, with all that it calls. It is found from the instructions, without running them.

use std::rc::Rc;

use escena_lang::scene::builtins;
use escena_lang::syntax::Dialect;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::op::{Address, Op};
use crate::code::program::{Callee, Program};
use crate::values::value::Slot;

/// Calls are followed no deeper than this.
const DEEPEST: usize = 40;
/// Once the reaches hold this many places in all, no more are found. Each caller repeats those of its callee.
const MOST_PLACES: usize = 100_000;

/// One of the two things that a name has. Assigning or binding the first leaves the second alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Value(Slot),
    /// Its named vector and its matrix.
    Cells(Slot),
}

#[derive(Clone, Default)]
pub struct Reach {
    /// What it may read before it has assigned it.
    pub reads: FxHashSet<Place>,
    pub writes: FxHashSet<Place>,
    /// Those of `writes` that get a new value whichever way it goes.
    pub replaces: FxHashSet<Place>,
    /// It has an `_Eval_`, whose text has a reach of its own.
    pub evaluates: bool,
}

/// The meanings that names have just now.
#[derive(Clone, Copy)]
pub struct Definitions<'a> {
    pub program: &'a Program,
    pub functions: &'a [Callee],
    pub iteration_limit: Slot,
}

/// The reaches that have been found. Code that depends on more than variables, or does more than set them, has none.
#[derive(Default)]
pub struct Reaches {
    by_entry: FxHashMap<Address, Option<Rc<Reach>>>,
    /// The definition that each formula variable was last given.
    formulas: FxHashMap<Slot, u32>,
    /// The entries that are being gone through, outermost first.
    open: Vec<Address>,
    places: usize,
    /// How many times the code or its definitions have changed.
    pub generation: u64,
}

impl Reaches {
    /// Forgets them all, since the code has changed.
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
        // Functions that call one another in a circle are not worth untangling.
        if self.places > MOST_PLACES || self.open.len() >= DEEPEST || self.open.contains(&entry) {
            return None;
        }
        self.open.push(entry);
        let reach = Walk::new(self, definitions).through(entry).map(|mut reach| {
            for place in bound.iter().map(|slot| Place::Value(*slot)) {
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
    assigned: FxHashSet<Place>,
    /// An earlier jump may skip the present instruction.
    may_be_skipped: bool,
    /// The code may have ended before it.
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

    fn is_variable(&self, place: Place) -> bool {
        let (Place::Value(slot) | Place::Cells(slot)) = place;
        self.definitions.program.name(slot).is_some()
    }

    fn read(&mut self, place: Place) {
        if self.is_variable(place) && !self.assigned.contains(&place) {
            self.reach.reads.insert(place);
        }
    }

    /// Notes a write that may leave some or all of what was there.
    fn change(&mut self, place: Place) {
        if self.is_variable(place) {
            self.reach.writes.insert(place);
        }
    }

    fn replace(&mut self, place: Place) {
        self.change(place);
        if self.is_variable(place) && !self.may_be_skipped {
            self.assigned.insert(place);
            self.reach.replaces.extend((!self.may_have_ended).then_some(place));
        }
    }

    fn visit(&mut self, op: Op) -> Option<()> {
        let Definitions { program, functions, iteration_limit } = self.definitions;
        let accesses = op.accesses();
        for &slot in &accesses.reads {
            self.read(Place::Value(slot));
        }
        match op {
            Op::Random { .. } | Op::Checkpoint => return None,
            Op::Builtin { index, .. } if !program.builtins[index as usize].is_pure() => return None,
            Op::Eval { .. } => self.reach.evaluates = true,
            Op::Again { .. } => self.read(Place::Value(iteration_limit)),
            // What a `local` hides comes back afterwards, so it matters as if it had been read.
            Op::Bind { d, .. } => self.read(Place::Value(d)),
            Op::Get { vector: name, .. } | Op::GetItem { vector: name, .. } | Op::Get2 { matrix: name, .. } => {
                self.read(Place::Cells(name));
            }
            Op::StoreGuarded { d, .. } => {
                for slot in program.info(d).length_of.into_iter().chain([d]) {
                    self.read(Place::Value(slot));
                    self.change(Place::Value(slot));
                }
                return Some(());
            }
            Op::Call { function, count, .. } => match functions[function as usize] {
                callee if count >= callee.parameters => self.call(callee, true)?,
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
        for place in accesses.changes.into_iter().flat_map(|name| [Place::Value(name), Place::Cells(name)]) {
            self.read(place);
            self.change(place);
        }
        if let Some(slot) = accesses.replaces {
            self.replace(Place::Value(slot));
        }
        Some(())
    }

    /// Adds what a call does. That of a formula is not sure to be made, since its name may be hidden.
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
