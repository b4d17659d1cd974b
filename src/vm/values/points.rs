//! A value, or the results of a unit, as a list of points.

use escena_lang::geometry::Figure;

use super::state::State;
use super::value::{Kind, Value};
use crate::bounds::limits;

/// How deep points may lie inside one another's brackets and vectors, as in `(vector(A, B), C)`.
const MOST_DEPTH: usize = 3;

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

    pub fn figure(&self) -> Option<Figure> {
        Figure::of_rows(&self.iter().collect::<Vec<_>>())
    }

    pub(crate) fn of(state: &State, value: Value) -> Self {
        let mut points = Self::default();
        points.add_value(state, value, MOST_DEPTH);
        points
    }

    /// Replaces the points with a unit's results. `shape` has the size of each point, if the unit was written as a list of them.
    ///
    /// With `has_named_points`, a point may stand where numbers do, as in `(A, B)`.
    pub(crate) fn read(
        &mut self,
        state: &State,
        mut results: impl Iterator<Item = Value> + Clone,
        shape: Option<&[u32]>,
        has_named_points: bool,
    ) {
        self.numbers.clear();
        self.ends.clear();
        let depth = if has_named_points { MOST_DEPTH } else { 0 };
        let Some(shape) = shape else { return self.add_value(state, results.next().unwrap_or_default(), depth) };
        for &count in shape {
            self.add_cells(state, results.clone().take(count as usize), depth);
            results.by_ref().take(count as usize).for_each(drop);
        }
    }

    /// Adds a value. A vector is one point, and a vector of vectors is a list of points.
    fn add_value(&mut self, state: &State, value: Value, depth: usize) {
        if let Some(points) = state.as_points(value) {
            return points.iter().for_each(|point| self.add_cells(state, point.iter().copied(), depth));
        }
        match state.cells(value) {
            Some(cells) if depth == 0 && cells.first().is_some_and(|cell| cell.is_vector()) => {
                for &point in cells {
                    self.add_cells(state, state.cells(point).unwrap_or_default().iter().copied(), 0);
                }
            }
            Some(cells) => self.add_cells(state, cells.iter().copied(), depth),
            // The result of arithmetic on matrices is no point at all.
            None if matches!(value.kind(), Kind::Grid(_)) => {}
            None => self.add_cells(state, [value].into_iter(), 0),
        }
    }

    /// Adds what one pair of brackets holds. `(1, 2)` is a point, `(A, B)` is two, and `(A, 4, 3)` is one of four numbers.
    fn add_cells(&mut self, state: &State, cells: impl Iterator<Item = Value> + Clone, depth: usize) {
        // Vectors can share their parts, so a small one can stand for very many points.
        if self.numbers.len() + self.ends.len() > 4 * limits::CELLS {
            return;
        }
        let has_parts = |cell: Value| cell.0.is_nan() && (cell.is_vector() || state.as_points(cell).is_some());
        if depth == 0 || !cells.clone().any(has_parts) {
            self.numbers.extend(cells.map(|cell| state.to_number(cell)));
            return self.ends.push(self.numbers.len());
        }
        let points_before = self.ends.len();
        cells.clone().for_each(|cell| self.add_value(state, cell, depth - 1));
        if !cells.clone().all(|cell| cell.0.is_nan()) {
            self.ends.truncate(points_before);
            self.ends.push(self.numbers.len());
        }
    }
}
