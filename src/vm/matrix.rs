//! Matrices: their cells, sharing between names, and their arithmetic. `M[i,j]` is column i, row j.

use std::rc::Rc;

use super::heap::{Grid, Object};
use super::value::{Kind, Slot, Value};
use super::{Machine, Outcome};
use crate::syntax::Binary;

type Columns = Vec<Vec<f64>>;

fn product(a: &Columns, b: &Columns) -> Columns {
    let cell = |column: &[f64], row: usize| a.iter().zip(column).map(|(left, right)| left[row] * right).sum();
    b.iter().map(|column| (0..a.first().map_or(0, Vec::len)).map(|row| cell(column, row)).collect()).collect()
}

/// Gauss–Jordan on the columns, which inverts the transpose and so gives the inverse's columns.
fn inverse(matrix: &Columns) -> Option<Columns> {
    let size = matrix.len();
    let unit = |index| (0..size).map(move |other| f64::from(u8::from(other == index)));
    let mut lines: Columns =
        matrix.iter().enumerate().map(|(index, line)| line.iter().copied().chain(unit(index)).collect()).collect();
    let negligible = matrix.iter().flatten().fold(0.0, |most: f64, cell| most.max(cell.abs())) * 1e-14;
    for step in 0..size {
        let best = (step..size).max_by(|a, b| lines[*a][step].abs().total_cmp(&lines[*b][step].abs()))?;
        lines.swap(step, best);
        let pivot = Some(lines[step][step]).filter(|pivot| pivot.abs() > negligible)?;
        let scaled: Vec<_> = lines[step].iter().map(|cell| cell / pivot).collect();
        for line in &mut lines {
            let factor = line[step];
            line.iter_mut().zip(&scaled).for_each(|(cell, other)| *cell -= factor * other);
        }
        lines[step] = scaled;
    }
    Some(lines.into_iter().map(|line| line[size..].to_vec()).collect())
}

impl Machine {
    pub(super) fn matrix(&self, slot: Slot) -> &Grid {
        &self.matrices[self.matrix_of[slot as usize] as usize]
    }

    fn own_matrix(&mut self, slot: Slot) -> &mut Grid {
        if self.matrix_of[slot as usize] == 0 {
            self.replace_matrix(slot, Vec::new());
        }
        &mut self.matrices[self.matrix_of[slot as usize] as usize]
    }

    /// Gives `slot` a matrix that no other name shares.
    pub(super) fn replace_matrix(&mut self, slot: Slot, grid: Grid) {
        self.matrix_of[slot as usize] = 0;
        let mut used = vec![false; self.matrices.len()];
        self.matrix_of.iter().for_each(|index| used[*index as usize] = true);
        self.fuel -= self.matrix_of.len() as i64;
        self.heap.fresh += grid.iter().map(|column| 24 + 8 * column.len()).sum::<usize>();
        let index = used.iter().position(|used| !used).unwrap_or(used.len());
        self.matrices.resize(self.matrices.len().max(index + 1), Vec::new());
        self.matrices[index] = grid;
        self.name_matrix(slot, index as u32);
        self.trace_creation(slot);
    }

    fn name_matrix(&mut self, slot: Slot, index: u32) {
        self.matrix_of[slot as usize] = index;
        self.about[slot as usize].is_matrix = true;
        self.denote(slot, Kind::Matrix(slot));
    }

    pub(super) fn publish_sides(&mut self, slot: Slot, columns: usize, rows: usize) {
        for (part, count) in [("columnas", columns), ("filas", rows)] {
            let side = self.part(slot, part);
            self.set_slot(side, Value(count as f64));
        }
    }

    /// Makes the matrix at least this big, keeping its cells.
    pub(super) fn widen_matrix(&mut self, slot: Slot, columns: f64, rows: f64) -> Outcome<()> {
        let [columns, rows] = [columns, rows].map(|side| side.max(0.0).floor());
        self.heap.fresh += 8 * self.check_cells((columns * rows).max(columns))?;
        let grid = self.own_matrix(slot);
        grid.resize(grid.len().max(columns as usize), Vec::new());
        grid[..columns as usize]
            .iter_mut()
            .for_each(|column| column.resize(column.len().max(rows as usize), Value::ZERO));
        self.publish_sides(slot, columns as usize, rows as usize);
        Ok(())
    }

    pub(super) fn set_matrix_cell(&mut self, slot: Slot, indices: [f64; 2], value: Value) -> Outcome<()> {
        let [columns, rows] = indices.map(|index| index.max(0.0).floor() + 1.0);
        let (value, fuel) = (self.detached(value)?, self.fuel);
        self.check_cells(columns.max(rows))?;
        let (columns, rows) = (columns as usize, rows as usize);
        let grid = self.own_matrix(slot);
        let mut added = 3 * columns.saturating_sub(grid.len());
        grid.resize(grid.len().max(columns), Vec::new());
        let column = &mut grid[columns - 1];
        added += rows.saturating_sub(column.len());
        column.resize(column.len().max(rows), Value::ZERO);
        column[rows - 1] = value;
        self.heap.fresh += 8 * added;
        self.fuel = fuel - added as i64;
        Ok(())
    }

    /// Tells whether `value` is a matrix, and so has been stored.
    pub(super) fn store_matrix(&mut self, slot: Slot, value: Value) -> bool {
        match (value.kind(), self.grid(value)) {
            (Kind::Matrix(other), _) => self.name_matrix(slot, self.matrix_of[other as usize]),
            (_, Some(grid)) => self.replace_matrix(slot, grid.clone()),
            _ => return false,
        }
        self.slots[slot as usize] = Value::of(Kind::Matrix(slot));
        let grid = self.matrix(slot);
        self.publish_sides(slot, grid.len(), grid.first().map_or(0, Vec::len));
        true
    }

    fn grid(&self, value: Value) -> Option<&Grid> {
        match value.kind() {
            Kind::Matrix(slot) => Some(self.matrix(slot)),
            Kind::Object(index) => match self.object(index) {
                Object::Matrix(grid) => Some(grid),
                _ => None,
            },
            _ => None,
        }
    }

    /// `None` unless both are matrices.
    pub(super) fn operate_on_matrices(&mut self, operator: Binary, a: Value, b: Value) -> Outcome<Option<Value>> {
        let Some((left, right)) = self.grid(a).zip(self.grid(b)) else { return Ok(None) };
        let sides = |grid: &Grid| (grid.len(), grid.iter().map(Vec::len).max().unwrap_or(0));
        let (a_sides, b_sides) = (sides(left), sides(right));
        let longest = a_sides.0.max(a_sides.1).max(b_sides.0).max(b_sides.1) as f64;
        let is_sum = matches!(operator, Binary::Add | Binary::Subtract);
        self.check_cells(if is_sum { a_sides.0 as f64 * a_sides.1 as f64 } else { longest * longest })?;
        self.pay(if is_sum { 0 } else { (2.0 * longest.powi(3)) as u32 }, None)?;
        let numbers = |value, (columns, rows): (usize, usize)| -> Columns {
            let cell = |i: usize, j: usize| {
                self.grid(value).and_then(|grid| grid.get(i)?.get(j)).map_or(0.0, |cell| self.to_number(*cell))
            };
            (0..columns).map(|i| (0..rows).map(|j| cell(i, j)).collect()).collect()
        };
        let left = numbers(a, a_sides);
        let result = match operator {
            Binary::Add | Binary::Subtract => {
                let combine = |(a, b): (&Vec<f64>, Vec<f64>)| {
                    a.iter().zip(b).map(|(a, b)| super::slow::arithmetic(operator, *a, b)).collect()
                };
                left.iter().zip(numbers(b, a_sides)).map(combine).collect()
            }
            Binary::Multiply => product(&left, &numbers(b, (b_sides.0, a_sides.0))),
            Binary::Divide => {
                let size = a_sides.0;
                product(&left, &inverse(&numbers(b, (size, size))).unwrap_or_else(|| vec![vec![0.0; size]; size]))
            }
            _ => return Ok(None),
        };
        let grid = result.into_iter().map(|column| column.into_iter().map(Value::from).collect()).collect();
        Ok(Some(Value::of(Kind::Object(self.heap.add(Object::Matrix(Rc::new(grid)))))))
    }
}
