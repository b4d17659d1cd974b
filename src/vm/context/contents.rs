//! What a variable holds, encoded in full as words that can be kept and compared. The words refer to nothing on the heap.

use crate::code::op::Storage;
use crate::values::state::State;
use crate::values::value::{Kind, Prefix, Value, row};

/// Appends encoded values to `words`, until there are `most` words.
pub struct Encoder<'a> {
    pub state: &'a State,
    pub words: &'a mut Vec<u64>,
    pub most: usize,
}

impl Encoder<'_> {
    /// Adds what a place holds, where `value` is that of its slot. `None` if there is no room.
    pub fn place(&mut self, place: Storage, value: Value) -> Option<()> {
        match place {
            Storage::Value(_) => self.value(value),
            Storage::Cells(slot) => {
                self.value(Value::of(Kind::NamedVector(slot)))?;
                self.value(Value::of(Kind::Matrix(slot)))
            }
        }
    }

    fn check_room(&self, count: usize) -> Option<()> {
        (self.words.len() + count <= self.most).then_some(())
    }

    #[inline]
    fn value(&mut self, value: Value) -> Option<()> {
        if value.0.is_nan() {
            return self.large_value(value);
        }
        self.words.push(value.bits());
        self.check_room(0)
    }

    /// Adds a value that is not a plain number. The first word is its kind, without its position on the heap.
    fn large_value(&mut self, value: Value) -> Option<()> {
        let state = self.state;
        let anywhere = |prefix: Prefix| Prefix { buffer: 0, ..prefix };
        match value.kind() {
            Kind::Number(_) | Kind::Formula(_) => self.words.push(value.bits()),
            Kind::Text(prefix) => {
                self.check_room(prefix.length / 8)?;
                self.words.push(Value::of(Kind::Text(anywhere(prefix))).bits());
                state.heap.text(prefix).serialize_into(self.words);
            }
            Kind::List(prefix) => {
                self.words.push(Value::of(Kind::List(anywhere(prefix))).bits());
                self.value(state.length(value)?)?;
                self.cells(state.heap.cells(prefix))?;
            }
            Kind::NamedVector(slot) => {
                self.words.push(value.bits());
                self.cells(&state.named_vectors[row(slot)])?;
            }
            Kind::Matrix(slot) => {
                // Two names may share one matrix.
                self.words.extend([value.bits(), state.matrix_of[row(slot)].into()]);
                self.columns(state.matrix(slot))?;
            }
            Kind::Grid(index) => {
                let grid = &state.heap.grids[index as usize];
                self.words.push(Value::of(Kind::Grid(grid.is_points.into())).bits());
                self.columns(&grid.columns)?;
            }
        }
        self.check_room(0)
    }

    fn columns(&mut self, columns: &[Vec<Value>]) -> Option<()> {
        self.words.push(columns.len() as u64);
        columns.iter().try_for_each(|column| self.cells(column))
    }

    fn cells(&mut self, cells: &[Value]) -> Option<()> {
        self.check_room(1 + cells.len())?;
        self.words.push(cells.len() as u64);
        for &cell in cells {
            // A cell that stands for a name could form a cycle.
            if matches!(cell.kind(), Kind::NamedVector(_) | Kind::Matrix(_) | Kind::Grid(_)) {
                return None;
            }
            self.value(cell)?;
        }
        Some(())
    }
}
