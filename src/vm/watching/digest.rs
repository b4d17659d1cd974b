//! Digests of values, by which a reload compares two states without copying either.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use escena_lang::syntax::Name;
use rustc_hash::FxHashMap;

use crate::bounds::limits;
use crate::code::program::Program;
use crate::values::state::State;
use crate::values::value::{Kind, Slot, Value, row};

/// The digest of a name that is a formula, and has no value.
const FORMULA: u64 = 1;
/// The digest of a name that holds 0, or was never set.
const ZERO: u64 = 0;

/// A digest of the value of every name in a state.
pub struct Digests(HashMap<Name, u64>);

impl Digests {
    pub fn of(state: &State) -> Self {
        let mut digester = Digester::new(state);
        Self(state.names().map(|(slot, name)| (name.clone(), digester.slot(slot))).collect())
    }

    /// The names that have another value in `other`. The formulas of this state have no value, and are left out.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Name> {
        let differs = |name: &Name, digest: u64| digest != FORMULA && digest != *other.0.get(name).unwrap_or(&ZERO);
        self.0.iter().filter(move |(name, digest)| differs(name, **digest)).map(|(name, _)| name)
    }
}

/// Works out the digests of values in one state.
pub struct Digester<'a> {
    state: &'a State,
    /// The digests found so far, by a value's bits. Values share their parts, so without this the time could be exponential.
    known: FxHashMap<u64, u64>,
}

impl<'a> Digester<'a> {
    pub fn new(state: &'a State) -> Self {
        Self { state, known: FxHashMap::default() }
    }

    /// A digest of what a name holds, or `None` if it holds nothing. `v.long` holds the length of a list in `v`.
    pub fn variable(&mut self, program: &Program, name: &str) -> Option<u64> {
        let state = self.state;
        let vector = name.strip_suffix(".long").and_then(|owner| program.find(owner));
        if let Some(length) = vector.and_then(|vector| state.length(state.slots[vector])) {
            return Some(self.value(length, 1));
        }
        program.find(name).filter(|slot| state.has_value(*slot)).map(|slot| self.slot(slot))
    }

    /// A digest of all that a slot's name holds.
    fn slot(&mut self, slot: Slot) -> u64 {
        let state = self.state;
        let variable = &state.variables[row(slot)];
        let value = state.slots[slot];
        if !variable.has_named_vector && !variable.has_matrix {
            if value.formula().is_some() {
                return FORMULA;
            }
            if value.bits() == 0 {
                return ZERO;
            }
        }
        let vector = variable.has_named_vector.then(|| Value::of(Kind::NamedVector(slot)));
        let matrix = variable.has_matrix.then(|| Value::of(Kind::Matrix(slot)));
        let mut hasher = DefaultHasher::new();
        for part in [Some(value), state.length(value), vector, matrix] {
            part.map(|part| self.value(part, 2 * limits::NESTED_VECTORS)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Lists of points can nest without limit, so what is below `depth` is left out.
    fn value(&mut self, value: Value, depth: usize) -> u64 {
        if matches!(value.kind(), Kind::Number(_)) {
            return value.bits();
        }
        if let Some(digest) = self.known.get(&value.bits()) {
            return *digest;
        }
        let state = self.state;
        let mut hasher = DefaultHasher::new();
        state.as_str(value).hash(&mut hasher);
        let columns = state.as_matrix(value).or(state.as_points(value)).into_iter().flatten().map(Vec::as_slice);
        for cells in columns.chain(state.cells(value)).filter(|_| depth > 0) {
            cells.len().hash(&mut hasher);
            for &cell in cells {
                self.value(cell, depth - 1).hash(&mut hasher);
            }
        }
        self.known.insert(value.bits(), hasher.finish());
        hasher.finish()
    }
}
