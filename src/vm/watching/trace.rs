//! Records what a once-evaluated entry really read, ran and wrote, so that a reload can tell whether to run it again.
//!
//! An instruction always names the same slots, so one visit to it is enough, and the inner loop may then run it. The
//! exception is a name that a caller has bound, which another call may leave to mean the scene's own variable.

use std::collections::{BTreeMap, BTreeSet};

use escena_lang::assets::AssetQuery;
use escena_lang::scene::Symbol;
use escena_lang::syntax::Name;

use super::digest::Digester;
use crate::code::op::{Op, Storage, Write};
use crate::code::program::Program;
use crate::stack::Stack;
use crate::values::data::Data;
use crate::values::state::{Random, State};
use crate::values::value::{Kind, Slot, TEMPORARIES};

/// After this many visits to instructions that name what a caller has bound, those instructions are taken to read the scene's own
/// variable too. Watching them for ever would slow a long loop.
const MOST_REVISITS: usize = 50_000;

/// A variable or a file, with a digest of its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Digested<T> {
    pub of: T,
    pub digest: u64,
}

/// What one run of an entry did.
#[derive(Clone, Debug)]
pub struct Footprint {
    /// The variables that the run read before writing them, and the functions that it called.
    pub reads: Vec<Symbol>,
    /// The values that the run found in the variables of `reads`, where they were numbers or texts.
    pub inputs: Vec<(Name, Data)>,
    /// The variables that the run wrote, in order of name, with the values that it left.
    pub writes: Vec<Digested<Name>>,
    /// The vectors and matrices that the run replaced whole.
    pub created: Vec<Name>,
    /// The files and folders that the run read.
    pub requests: Vec<Digested<AssetQuery>>,
    /// A digest of what the run printed, and of what it asked the player to do.
    output: u64,
    /// The state of the random numbers before the run, if it drew any.
    pub(crate) random: Option<Random>,
}

impl Footprint {
    pub fn is_random(&self) -> bool {
        self.random.is_some()
    }

    /// Whether the run printed, or asked the player for something.
    pub fn has_output(&self) -> bool {
        self.output != 0
    }

    /// Whether two runs left the same values, and asked for the same things.
    pub fn has_same_results(&self, other: &Self) -> bool {
        self.writes == other.writes && self.output == other.output
    }

    pub fn written_names(&self) -> impl Iterator<Item = &Name> {
        self.writes.iter().map(|write| &write.of)
    }
}

/// Who owns a slot, at the moment that an instruction names it.
#[derive(PartialEq)]
enum Owner {
    Scene,
    /// The slot is a temporary, a parameter or a local of the running call, and always will be at this instruction.
    Call,
    /// A caller of the running call has bound the name.
    Caller,
}

fn owner(slot: Slot, stack: &Stack) -> Owner {
    if slot < TEMPORARIES {
        return Owner::Call;
    }
    match stack.binding_of(slot) {
        None => Owner::Scene,
        Some(binding) if binding >= stack.innermost_mark() => Owner::Call,
        Some(_) => Owner::Caller,
    }
}

/// A footprint that is still being recorded.
pub struct Trace {
    /// Each variable that has been read, with the value that was found if it was a number or a text.
    reads: BTreeMap<Slot, Option<Data>>,
    functions: BTreeSet<u32>,
    /// The variables that the run has set. Reading one later does not depend on its earlier value.
    replaced: BTreeSet<Slot>,
    writes: BTreeSet<Slot>,
    created: BTreeSet<Slot>,
    requests: Vec<Digested<AssetQuery>>,
    output: u64,
    random: Random,
    revisits: usize,
}

impl Trace {
    pub fn new(state: &State) -> Self {
        Self {
            reads: BTreeMap::new(),
            functions: BTreeSet::new(),
            replaced: BTreeSet::new(),
            writes: BTreeSet::new(),
            created: BTreeSet::new(),
            requests: Vec::new(),
            output: 0,
            random: state.random.clone(),
            revisits: 0,
        }
    }

    pub fn finish(self, program: &Program, state: &State) -> Footprint {
        let name = |slot: &Slot| program.name(*slot).cloned();
        let is_length = |slot: Slot| program.info(slot).length_of.is_some();
        let variables = self.reads.keys().filter_map(name).map(Symbol::Variable);
        let functions =
            self.functions.iter().map(|number| Symbol::Function(program.function_names[*number as usize].clone()));
        let mut digester = Digester::new(state);
        // An assignment to a formula is refused, and leaves no value.
        let mut written: BTreeSet<Name> = self.writes.iter().filter_map(name).collect();
        // An entry that reads only a list's length must not depend on the cells, so the length counts as a variable of its own.
        let lists = self.writes.iter().filter(|slot| state.slots[**slot].list().is_some());
        written.extend(lists.filter_map(name).map(|list| format!("{list}.long").into()));
        let digested = |name: Name| Some(Digested { digest: digester.variable(program, &name)?, of: name });
        let writes = written.into_iter().filter_map(digested).collect();
        Footprint {
            reads: variables.chain(functions).collect(),
            inputs: self
                .reads
                .into_iter()
                .filter_map(|(slot, value)| Some((name(&slot).filter(|_| !is_length(slot))?, value?)))
                .collect(),
            writes,
            created: self.created.iter().filter_map(name).collect(),
            requests: self.requests,
            output: self.output,
            random: (self.random != state.random).then_some(self.random),
        }
    }

    pub fn read(&mut self, slot: Slot, state: &State, stack: &Stack) {
        let value = state.slots[slot];
        // A name may stand for another's vector or matrix.
        if let Kind::NamedVector(other) | Kind::Matrix(other) = value.kind() {
            self.add_read(other, None);
        }
        if owner(slot, stack) == Owner::Scene && !self.reads.contains_key(&slot) {
            let is_scalar = matches!(state.held_by(slot).kind(), Kind::Number(_) | Kind::Text(_));
            self.add_read(slot, is_scalar.then(|| state.to_data(value)));
        }
    }

    fn add_read(&mut self, slot: Slot, value: Option<Data>) {
        if !self.replaced.contains(&slot) {
            self.reads.entry(slot).or_insert(value);
        }
    }

    /// Notes that a variable has been given a new value.
    pub fn replace(&mut self, slot: Slot, stack: &Stack) {
        if owner(slot, stack) == Owner::Scene {
            self.replaced.insert(slot);
            self.writes.insert(slot);
        }
    }

    /// Notes that a variable has been given a new vector or matrix.
    pub fn create(&mut self, slot: Slot, stack: &Stack) {
        self.replace(slot, stack);
        if owner(slot, stack) == Owner::Scene {
            self.created.insert(slot);
        }
    }

    /// Notes a write after which the variable's earlier value may still be read.
    pub fn change(&mut self, slot: Slot, stack: &Stack) {
        if owner(slot, stack) == Owner::Scene {
            self.writes.insert(slot);
        }
    }

    pub fn request(&mut self, request: AssetQuery, answer: impl FnOnce(&AssetQuery) -> u64) {
        if self.requests.iter().all(|known| known.of != request) {
            self.requests.push(Digested { digest: answer(&request), of: request });
        }
    }

    /// Notes something printed or asked for, by its digest.
    pub fn output(&mut self, digest: u64) {
        self.output = escena_lang::assets::hash_of((self.output, digest));
    }

    /// Notes an instruction that is about to run. Tells whether later visits can add nothing.
    pub fn visit(&mut self, op: Op, program: &Program, state: &State, stack: &Stack) -> bool {
        let mut accesses = op.accesses();
        // Reading a length does not depend on the cells, and the length of the entry's own list depends on nothing.
        if let Op::Length { vector, otherwise, .. } = op
            && owner(vector, stack) != Owner::Caller
        {
            let is_own = owner(vector, stack) == Owner::Call || self.replaced.contains(&vector);
            let is_own_list = is_own && state.slots[vector].list().is_some();
            accesses.reads = if is_own_list { vec![] } else { vec![Storage::Value(otherwise)] };
        }
        for &storage in &accesses.reads {
            match storage {
                Storage::Value(slot) => self.read(slot, state, stack),
                // A binding hides only the value of a name, so a named vector or a matrix is always the scene's.
                Storage::Cells(slot) if program.info(slot).has_separate_vector || matches!(op, Op::Get2 { .. }) => {
                    self.add_read(slot, None);
                }
                Storage::Cells(_) => {}
            }
        }
        if let Op::Call { function, .. } = op {
            self.functions.insert(function);
        }
        match accesses.write {
            Some((slot, Write::Replaces | Write::ReplacesIfAllowed)) => self.replace(slot, stack),
            Some((slot, Write::ReplacesAfterCall | Write::ChangesCell)) => self.change(slot, stack),
            None => {}
        }

        // At a later visit, a name that a caller has bound now may mean the scene's own variable.
        let is_callers = |slot: &Slot| owner(*slot, stack) == Owner::Caller;
        let is_known = |slot: &Slot| self.reads.contains_key(slot) || self.replaced.contains(slot);
        let reads = accesses.reads.into_iter().map(Storage::slot);
        let open_reads: Vec<_> = reads.filter(|slot| is_callers(slot) && !is_known(slot)).collect();
        let open_write = accesses.write.filter(|(slot, _)| is_callers(slot) && !self.writes.contains(slot));
        if open_reads.is_empty() && open_write.is_none() {
            return true;
        }
        self.revisits += 1;
        if self.revisits <= MOST_REVISITS {
            return false;
        }
        for slot in open_reads {
            self.add_read(slot, None);
        }
        true
    }
}
