//! The result of a unit as a list of points.

use crate::code::program::Chunk;
use crate::values::state::State;
use crate::values::value::{Kind, Value};

/// A list of points, with all their numbers in one flat vector.
#[derive(Default)]
pub struct Points {
    pub numbers: Vec<f64>,
    /// Where in `numbers` each point ends.
    ends: Vec<usize>,
}

impl Points {
    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| &self.numbers[start..*end])
    }

    fn push(&mut self, state: &State, cells: impl IntoIterator<Item = Value>) {
        self.numbers.extend(cells.into_iter().map(|cell| state.to_number(cell)));
        self.ends.push(self.numbers.len());
    }

    /// Replaces the points with the result of a chunk that has just run. A vector is one point, and a vector of vectors is a
    /// list of points.
    pub(crate) fn read(&mut self, chunk: &Chunk, state: &State) {
        self.numbers.clear();
        self.ends.clear();
        let mut results = chunk.results.iter().map(|result| state.slots[*result]);
        if let Some(shape) = &chunk.shape {
            for &count in shape.iter() {
                self.push(state, results.by_ref().take(count as usize));
            }
            return;
        }
        let value = results.next().unwrap_or_default();
        if let Some(points) = state.as_points(value) {
            for point in points {
                self.push(state, point.iter().copied());
            }
            return;
        }
        match state.cells(value) {
            Some(cells) if cells.first().is_some_and(|cell| cell.is_vector()) => {
                for &point in cells {
                    self.push(state, state.cells(point).unwrap_or_default().iter().copied());
                }
            }
            Some(cells) => self.push(state, cells.iter().copied()),
            // The result of arithmetic on matrices is no point at all.
            None if matches!(value.kind(), Kind::Grid(_)) => {}
            None => self.push(state, [value]),
        }
    }
}
