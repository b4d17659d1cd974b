//! The files from which Descartes fills a vector or a matrix: an expression to a line, or a column to a line.

use escena_lang::assets::splitting::{filled_lines, matrix_separator};

use super::Context;
use crate::bounds::fault::Outcome;
use crate::values::heap::Columns;
use crate::values::number;
use crate::values::value::Value;

/// Parses a cell as a finite number that is written with this decimal symbol.
fn number_in(cell: &str, decimal_symbol: &str) -> Option<f64> {
    Some(number::parse(&cell.replacen(decimal_symbol, ".", 1)))
        .filter(|number| number.is_finite() && !cell.trim().is_empty())
}

/// The value of a vector's line, if it is a number that needs no evaluating.
pub fn plain_number(line: &str, decimal_symbol: &str) -> Option<f64> {
    number_in(line, decimal_symbol).filter(|_| !line.contains(char::is_alphabetic))
}

/// The columns of a matrix. A cell that is not a number is a text.
pub fn columns(context: &mut Context, text: &str) -> Outcome<Columns> {
    let decimal_symbol = context.decimal_symbol.clone();
    let separator = matrix_separator(&decimal_symbol);
    let mut cell = |cell: &str| match number_in(cell, &decimal_symbol) {
        Some(number) => Ok(Value(number)),
        None => context.new_text(cell),
    };
    filled_lines(text).map(|line| line.split(separator).map(&mut cell).collect()).collect()
}
