//! Matrices: their cells, sharing between names, and their arithmetic. `M[i,j]` is column i, row j.

use escena_lang::syntax::Binary;

use super::Context;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::heap::{Columns, bytes_of_columns};
use crate::values::number;
use crate::values::value::{Kind, Slot, Value, row};

/// The columns of a matrix of numbers.
type Numbers = Vec<Vec<f64>>;

#[derive(Clone, Copy)]
struct Size {
    columns: usize,
    rows: usize,
}

/// Gives `slot` a matrix that no other name shares.
pub fn replace(context: &mut Context, slot: Slot, columns: Columns) {
    let state = &mut context.state;
    state.matrix_of[row(slot)] = 0;
    let mut is_used = vec![false; state.matrices.len()];
    for &index in &state.matrix_of {
        is_used[index as usize] = true;
    }
    context.budget.charge(cost::MATRIX_NAMES.times(state.matrix_of.len()));
    state.heap.fresh += bytes_of_columns(&columns);
    let index = is_used.iter().position(|is_used| !is_used).unwrap_or(is_used.len());
    state.matrices.resize(state.matrices.len().max(index + 1), Vec::new());
    state.matrices[index] = columns;
    attach(context, slot, index as u32);
    context.trace_creation(slot);
}

/// Makes `slot` another name for the matrix of `other`.
pub fn share(context: &mut Context, slot: Slot, other: Slot) {
    attach(context, slot, context.state.matrix_of[row(other)]);
}

fn attach(context: &mut Context, slot: Slot, index: u32) {
    context.state.matrix_of[row(slot)] = index;
    context.state.variables[row(slot)].has_matrix = true;
    context.stand_for(slot, Kind::Matrix(slot));
}

/// The matrix of `slot`, which is made if there is none.
fn columns_mut(context: &mut Context, slot: Slot) -> &mut Columns {
    if context.state.matrix_of[row(slot)] == 0 {
        replace(context, slot, Vec::new());
    }
    let index = context.state.matrix_of[row(slot)];
    &mut context.state.matrices[index as usize]
}

/// Sets `.columnas` and `.filas` from the matrix's cells.
pub fn publish_size(context: &mut Context, slot: Slot) {
    let columns = context.state.matrix(slot);
    publish(context, slot, Size { columns: columns.len(), rows: columns.first().map_or(0, Vec::len) });
}

fn publish(context: &mut Context, slot: Slot, size: Size) {
    for (part, count) in [("columnas", size.columns), ("filas", size.rows)] {
        let variable = context.part(slot, part);
        context.set(variable, Value(count as f64));
    }
}

/// Makes the matrix at least this big, keeping its cells.
pub fn widen(context: &mut Context, slot: Slot, columns: f64, rows: f64) -> Outcome<()> {
    let [columns, rows] = [columns, rows].map(|side| side.max(0.0).floor());
    let count = context.check_cells((columns * rows).max(columns))?;
    context.note_new_cells(count);
    let size = Size { columns: columns as usize, rows: rows as usize };
    let matrix = columns_mut(context, slot);
    matrix.resize(matrix.len().max(size.columns), Vec::new());
    for column in &mut matrix[..size.columns] {
        column.resize(column.len().max(size.rows), Value::ZERO);
    }
    publish(context, slot, size);
    Ok(())
}

/// Writes a cell. Writing outside the matrix enlarges it, but leaves `.columnas` and `.filas` unchanged.
pub fn set_cell(context: &mut Context, slot: Slot, [i, j]: [f64; 2], value: Value) -> Outcome<()> {
    /// An empty column takes the room of this many cells.
    const COLUMN: usize = size_of::<Vec<Value>>().div_ceil(size_of::<Value>());
    let columns = context.check_cells(i.max(0.0).floor() + 1.0)?;
    let rows = context.check_cells(j.max(0.0).floor() + 1.0)?;
    let value = context.nest(value)?;
    let matrix = columns_mut(context, slot);
    let mut added = COLUMN * columns.saturating_sub(matrix.len());
    matrix.resize(matrix.len().max(columns), Vec::new());
    let column = &mut matrix[columns - 1];
    added += rows.saturating_sub(column.len());
    column.resize(column.len().max(rows), Value::ZERO);
    column[rows - 1] = value;
    context.note_new_cells(added);
    Ok(())
}

/// The result of an operator, or `None` unless both operands are matrices and the operator applies to them.
pub fn operate(context: &mut Context, operator: Binary, a: Value, b: Value) -> Outcome<Option<Value>> {
    let size_of = |value| {
        let columns = context.state.as_matrix(value)?;
        Some(Size { columns: columns.len(), rows: columns.iter().map(Vec::len).max().unwrap_or(0) })
    };
    let (Some(a_size), Some(b_size)) = (size_of(a), size_of(b)) else { return Ok(None) };
    let longest = a_size.columns.max(a_size.rows).max(b_size.columns).max(b_size.rows) as f64;
    let is_sum = matches!(operator, Binary::Add | Binary::Subtract);
    let count =
        context.check_cells(if is_sum { a_size.columns as f64 * a_size.rows as f64 } else { longest * longest })?;
    let products = longest.powi(3) as usize;
    context.pay(if is_sum { cost::NEW_CELLS.times(count) } else { cost::MATRIX_PRODUCTS.times(products) })?;

    let state = &context.state;
    let numbers = |value, size: Size| -> Numbers {
        let cell = |i: usize, j: usize| {
            state.as_matrix(value).and_then(|columns| columns.get(i)?.get(j)).map_or(0.0, |cell| state.to_number(*cell))
        };
        (0..size.columns).map(|i| (0..size.rows).map(|j| cell(i, j)).collect()).collect()
    };
    let left = numbers(a, a_size);
    let side = a_size.columns;
    let result = match operator {
        Binary::Add | Binary::Subtract => {
            let combine = |(a, b): (&Vec<f64>, Vec<f64>)| {
                a.iter().zip(b).map(|(a, b)| number::arithmetic(operator, *a, b)).collect()
            };
            left.iter().zip(numbers(b, a_size)).map(combine).collect()
        }
        Binary::Multiply => product(&left, &numbers(b, Size { columns: b_size.columns, rows: side })),
        Binary::Divide => {
            let inverted = inverse(&numbers(b, Size { columns: side, rows: side }));
            product(&left, &inverted.unwrap_or_else(|| vec![vec![0.0; side]; side]))
        }
        _ => return Ok(None),
    };
    let columns = result.into_iter().map(|column| column.into_iter().map(Value::from).collect()).collect();
    let added = context.state.heap.add_grid(columns, false);
    context.placed(added).map(Some)
}

fn product(a: &Numbers, b: &Numbers) -> Numbers {
    let cell = |column: &[f64], row: usize| a.iter().zip(column).map(|(left, right)| left[row] * right).sum();
    b.iter().map(|column| (0..a.first().map_or(0, Vec::len)).map(|row| cell(column, row)).collect()).collect()
}

/// Gauss–Jordan on the columns, which inverts the transpose and so gives the inverse's columns.
fn inverse(matrix: &Numbers) -> Option<Numbers> {
    let size = matrix.len();
    let unit = |index| (0..size).map(move |other| f64::from(u8::from(other == index)));
    let mut lines: Numbers =
        matrix.iter().enumerate().map(|(index, line)| line.iter().copied().chain(unit(index)).collect()).collect();
    let negligible = matrix.iter().flatten().fold(0.0, |most: f64, cell| most.max(cell.abs())) * 1e-14;
    for step in 0..size {
        let best = (step..size).max_by(|a, b| lines[*a][step].abs().total_cmp(&lines[*b][step].abs()))?;
        lines.swap(step, best);
        let pivot = Some(lines[step][step]).filter(|pivot| pivot.abs() > negligible)?;
        let scaled: Vec<_> = lines[step].iter().map(|cell| cell / pivot).collect();
        for line in &mut lines {
            let factor = line[step];
            for (cell, other) in line.iter_mut().zip(&scaled) {
                *cell -= factor * other;
            }
        }
        lines[step] = scaled;
    }
    Some(lines.into_iter().map(|line| line[size..].to_vec()).collect())
}
