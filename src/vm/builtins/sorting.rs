//! `sort`, and the order in which it puts values of any kind.

use super::call::Call;
use super::spelling::{self, Rank};
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::state::State;
use crate::values::value::Value;

/// What a value is sorted by. The kinds come in this order, and vectors are compared cell by cell.
#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Number(f64),
    /// NaN is a kind of its own, so that any two keys have an order.
    NotANumber,
    Text(Vec<Rank>),
    Vector(Vec<SortKey>),
}

impl SortKey {
    fn of(value: Value, state: &State) -> Self {
        if let Some(text) = state.as_str(value) {
            return Self::Text(spelling::ranks(text));
        }
        if let Some(cells) = state.cells(value) {
            return Self::Vector(cells.iter().map(|cell| Self::of(*cell, state)).collect());
        }
        let number = state.to_number(value);
        if number.is_nan() { Self::NotANumber } else { Self::Number(number) }
    }
}

/// Sorts a vector by its cells, or by a second vector of keys. A missing key is 0, like any absent cell.
pub fn sort(call: &mut Call) -> Outcome<Value> {
    for &value in call.values.iter().take(2) {
        call.context.pay_for_cells(value, cost::SORTED_CELLS)?;
    }
    let cells = call.cells(0);
    let keys = if call.values.len() > 1 { call.cells(1) } else { cells };
    let key_at = |index: usize| SortKey::of(keys.get(index).copied().unwrap_or_default(), &call.context.state);
    let keys: Vec<_> = (0..cells.len()).map(key_at).collect();
    let mut order: Vec<_> = (0..cells.len()).collect();
    order.sort_by(|a, b| keys[*a].partial_cmp(&keys[*b]).unwrap_or(std::cmp::Ordering::Equal));
    call.give_vector(order.into_iter().map(|index| cells[index]).collect())
}
