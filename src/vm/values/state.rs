//! All of a scene's values, as plain data. A copy can be read, compared or moved to another version of the scene without the
//! program.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use escena_lang::syntax::Name;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::data::Data;
use super::heap::{Columns, Heap};
use super::number;
use super::text::TextView;
use super::value::{Kind, NEAR_SLOTS, Slot, TEMPORARIES, Value, row};
use crate::bounds::limits;

pub type Random = Xoshiro256PlusPlus;

/// The temporaries, variables and constants.
///
/// The inner loop needs room for `NEAR_SLOTS` values. A clone leaves out the slots that are not in use.
pub struct Slots {
    pub values: Vec<Value>,
    used: usize,
}

impl Clone for Slots {
    fn clone(&self) -> Self {
        Self { values: self.in_use().to_vec(), used: self.used }
    }
}

impl Slots {
    fn in_use(&self) -> &[Value] {
        &self.values[..self.used]
    }
}

impl Index<Slot> for Slots {
    type Output = Value;

    #[inline]
    fn index(&self, slot: Slot) -> &Value {
        &self.values[slot as usize]
    }
}

impl IndexMut<Slot> for Slots {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self.values[slot as usize]
    }
}

/// What is known of a slot besides its value.
#[derive(Clone, Default)]
pub struct Variable {
    /// `None` for a constant.
    pub name: Option<Name>,
    /// A value has been stored in the variable, or the code has an assignment to it.
    pub is_stored: bool,
    pub has_named_vector: bool,
    pub has_matrix: bool,
}

/// The values of a scene. A clone shares texts and lists with the original. Named vectors and matrices are copied, so that the
/// inner loop can write them with no check.
#[derive(Clone)]
pub struct State {
    pub(crate) slots: Slots,
    /// `variables`, `named_vectors` and `matrix_of` are indexed by `row`.
    pub(crate) variables: Vec<Variable>,
    pub(crate) named_vectors: Vec<Vec<Value>>,
    /// The index in `matrices` of each name's matrix. Two names may share one matrix.
    pub(crate) matrix_of: Vec<u32>,
    /// The first matrix is always empty, and stands for no matrix.
    pub(crate) matrices: Vec<Columns>,
    pub(crate) heap: Heap,
    pub(crate) random: Random,
}

impl State {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            slots: Slots { values: vec![Value::ZERO; NEAR_SLOTS], used: TEMPORARIES as usize },
            variables: Vec::new(),
            named_vectors: Vec::new(),
            matrix_of: Vec::new(),
            matrices: vec![Vec::new()],
            heap: Heap::default(),
            random: Random::seed_from_u64(seed),
        }
    }

    pub(crate) fn add_slot(&mut self, name: Option<Name>, value: Value) {
        /// About what a slot takes in all the tables of the program and the state.
        const BYTES: usize = 200;
        match self.slots.values.get_mut(self.slots.used) {
            Some(slot) => *slot = value,
            None => self.slots.values.push(value),
        }
        self.slots.used += 1;
        self.variables.push(Variable { name, ..Variable::default() });
        self.named_vectors.push(Vec::new());
        self.matrix_of.push(0);
        self.heap.fresh += BYTES;
    }

    /// Restores an earlier clone of this state, and keeps the room that the inner loop needs.
    pub(crate) fn roll_back(&mut self, mut earlier: State) {
        let mut values = std::mem::take(&mut self.slots.values);
        values[..earlier.slots.used].copy_from_slice(earlier.slots.in_use());
        earlier.slots.values = values;
        *self = earlier;
    }

    /// Frees the objects that are reachable from neither the state nor `others`. Gives the bytes that are still in use.
    pub(crate) fn collect(&mut self, others: &[Value]) -> usize {
        let stored = self.named_vectors.iter().chain(self.matrices.iter().flatten()).map(Vec::as_slice);
        self.heap.collect(stored.chain([self.slots.in_use(), others]))
    }

    /// About how much memory a clone of the state keeps alive.
    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.in_use()) + self.heap.bytes()
    }

    /// Each slot that has a name.
    pub(crate) fn names(&self) -> impl Iterator<Item = (Slot, &Name)> {
        (TEMPORARIES..).zip(&self.variables).filter_map(|(slot, variable)| Some((slot, variable.name.as_ref()?)))
    }

    pub(crate) fn matrix(&self, slot: Slot) -> &Columns {
        &self.matrices[self.matrix_of[row(slot)] as usize]
    }

    /// The cells of a list or a named vector.
    pub(crate) fn cells(&self, value: Value) -> Option<&[Value]> {
        match value.kind() {
            Kind::NamedVector(slot) => Some(&self.named_vectors[row(slot)]),
            Kind::List(prefix) => Some(self.heap.cells(prefix)),
            _ => None,
        }
    }

    /// The cells that `name[i]` reads.
    pub(crate) fn cells_of_name(&self, slot: Slot) -> &[Value] {
        match self.slots[slot].list() {
            Some(prefix) => self.heap.cells(prefix),
            None => &self.named_vectors[row(slot)],
        }
    }

    /// The `.long` of a vector that is a value.
    #[inline]
    pub(crate) fn length(&self, value: Value) -> Option<Value> {
        value.list().map(|prefix| Value(f64::from(prefix.length as u32)))
    }

    /// The columns of a matrix, named or not.
    pub(crate) fn as_matrix(&self, value: Value) -> Option<&Columns> {
        match value.kind() {
            Kind::Matrix(slot) => Some(self.matrix(slot)),
            Kind::Grid(index) => {
                let grid = &self.heap.grids[index as usize];
                (!grid.is_points).then_some(&grid.columns)
            }
            _ => None,
        }
    }

    pub(crate) fn as_points(&self, value: Value) -> Option<&Columns> {
        let Kind::Grid(index) = value.kind() else { return None };
        let grid = &self.heap.grids[index as usize];
        grid.is_points.then_some(&grid.columns)
    }

    #[inline]
    pub(crate) fn as_str(&self, value: Value) -> Option<&str> {
        if let Kind::Text(prefix) = value.kind() { Some(self.heap.str(prefix)) } else { None }
    }

    /// Whether the value is a text that is known to be all ASCII.
    pub(crate) fn is_ascii(&self, value: Value) -> bool {
        matches!(value.kind(), Kind::Text(prefix) if self.heap.texts[prefix.buffer].is_ascii)
    }

    /// The value as a number. A text is parsed, a vector or a named matrix counts as 0, and a list of points as NaN.
    #[inline]
    pub(crate) fn to_number(&self, value: Value) -> f64 {
        if !value.0.is_nan() {
            return value.0;
        }
        match value.kind() {
            Kind::Text(prefix) => number::parse(self.heap.str(prefix)),
            Kind::Number(_) | Kind::Grid(_) => f64::NAN,
            _ => 0.0,
        }
    }

    pub(crate) fn to_text(&self, value: Value) -> TextView<'_> {
        match value.kind() {
            Kind::Text(prefix) => self.heap.text(prefix),
            _ => number::to_text::<String>(self.to_number(value)).into(),
        }
    }

    /// Whether the value is other than 0, NaN and the empty text.
    pub(crate) fn is_truthy(&self, value: Value) -> bool {
        match value.kind() {
            Kind::Text(prefix) => prefix.length > 0,
            _ => self.to_number(value).abs() > 0.0,
        }
    }

    /// The language's `=`. Vectors are equal when their cells are.
    pub(crate) fn are_equal(&self, a: Value, b: Value, tolerance: f64) -> bool {
        if let (Some(a), Some(b)) = (self.cells(a), self.cells(b)) {
            return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.are_equal(*a, *b, tolerance));
        }
        match (self.as_str(a), self.as_str(b)) {
            (None, None) => (self.to_number(a) - self.to_number(b)).abs() < tolerance,
            (a, b) => a == b,
        }
    }

    /// The number of cells in a value at any depth, with texts counted by their size. Vectors can share their parts, so a value
    /// that takes little memory can have a vast weight. Counting therefore stops past `limits::WEIGHT`.
    pub(crate) fn weight(&self, value: Value) -> usize {
        let mut total = 1;
        self.add_weight(value, &mut total);
        total
    }

    fn add_weight(&self, value: Value, total: &mut usize) {
        *total += self.as_str(value).map_or(0, |text| text.len() / size_of::<Value>());
        let cells = self.cells(value).unwrap_or_default();
        *total += cells.len();
        for &cell in cells.iter().filter(|cell| cell.0.is_nan()) {
            if *total > limits::WEIGHT {
                return;
            }
            self.add_weight(cell, total);
        }
    }

    pub(crate) fn to_data(&self, value: Value) -> Data {
        self.data_within(value, &mut (2 * limits::CELLS), 2 * limits::NESTED_VECTORS)
    }

    /// Copies a value, up to `room` cells and `depth` levels. Values may share parts, so a full copy could be far bigger than
    /// the original.
    fn data_within(&self, value: Value, room: &mut usize, depth: usize) -> Data {
        let mut list = |cells: &[Value]| {
            let taken = if depth == 0 { 0 } else { cells.len().min(*room) };
            *room -= taken;
            Data::List(cells[..taken].iter().map(|cell| self.data_within(*cell, room, depth - 1)).collect())
        };
        if let Some(cells) = self.cells(value) {
            return list(cells);
        }
        if let Some(columns) = self.as_matrix(value).or(self.as_points(value)) {
            return Data::List(columns.iter().map(|column| list(column)).collect());
        }
        match value.kind() {
            Kind::Text(prefix) => Data::Text(self.heap.text(prefix).to_text()),
            _ => Data::Number(self.to_number(value)),
        }
    }

    /// Whether a value has been stored under this name, or may have been. A formula has none.
    pub(crate) fn has_value(&self, slot: Slot) -> bool {
        let variable = &self.variables[row(slot)];
        let value = self.slots[slot];
        let has_scalar = (variable.is_stored || value.bits() != 0) && value.formula().is_none();
        has_scalar || variable.has_named_vector || variable.has_matrix
    }

    /// What a name holds: its matrix, else its named vector, else the value in its slot.
    pub(crate) fn held_by(&self, slot: Slot) -> Value {
        match &self.variables[row(slot)] {
            Variable { has_matrix: true, .. } => Value::of(Kind::Matrix(slot)),
            Variable { has_named_vector: true, .. } => Value::of(Kind::NamedVector(slot)),
            _ => self.slots[slot],
        }
    }

    /// Every stored value by name, other than the internal variables whose names start with `#`.
    pub fn dump(&self) -> BTreeMap<Name, Data> {
        let stored = || self.names().filter(|(slot, name)| self.has_value(*slot) && !name.starts_with('#'));
        let values = stored().map(|(slot, name)| (name.clone(), self.to_data(self.held_by(slot))));
        let lengths = stored().filter_map(|(slot, name)| {
            let length = self.length(self.slots[slot])?;
            Some((format!("{name}.long").into(), self.to_data(length)))
        });
        let mut all: BTreeMap<_, _> = values.collect();
        all.extend(lengths);
        all
    }
}
