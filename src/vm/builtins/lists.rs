//! Functions that make or take vectors.

use escena_lang::assets::stable_digest;
use rand::seq::SliceRandom;

use super::call::Call;
use super::text::spelled_number;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::state::State;
use crate::values::text::Text;
use crate::values::value::{Kind, Value};

pub fn vector(call: &mut Call) -> Outcome<Value> {
    call.give_vector(call.values.to_vec())
}

pub fn zeros(call: &mut Call) -> Outcome<Value> {
    call.give_vector(vec![Value::ZERO; call.context.check_cells(call.number(0))?])
}

pub fn shuffle(call: &mut Call) -> Outcome<Value> {
    let mut cells = match call.context.state.cells(call.value(0)) {
        Some(cells) => cells.to_vec(),
        None => (0..call.context.check_cells(call.number(0))?).map(|index| Value(index as f64)).collect(),
    };
    call.context.budget.charge(cost::SHUFFLED_CELLS.times(cells.len()));
    match call.values.get(1) {
        Some(_) => shuffle_by_seed(&mut cells, stable_digest(&call.text(1).plain)),
        None => cells.shuffle(&mut call.context.state.random),
    }
    call.give_vector(cells)
}

/// A saved game may hold only the seed, so this order must stay the same in every version, which `rand` does not promise.
fn shuffle_by_seed(cells: &mut [Value], seed: u32) {
    let mut state = u64::from(seed);
    for last in (1..cells.len()).rev() {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        cells.swap(last, ((mixed >> 32) % (last as u64 + 1)) as usize);
    }
}

/// Appends in the list's own buffer if possible, so that `v = append(v, x)` in a loop takes linear time.
pub fn append(Call { context, values }: &mut Call) -> Outcome<Value> {
    let Some((&start, more)) = values.split_first() else { return context.new_list(Vec::new()) };
    let mut more = more.to_vec();
    context.nest_all(&mut more)?;
    if let Some(prefix) = start.list().filter(|prefix| context.state.heap.can_extend_list(*prefix, &more)) {
        context.budget.charge(cost::NEW_CELLS.times(more.len()));
        let extended = context.state.heap.extend_list(prefix, &more);
        return Ok(Value::of(Kind::List(context.placed(extended)?)));
    }
    context.new_list([context.state.cells(start).unwrap_or_default(), &more].concat())
}

pub fn slice(call: &mut Call) -> Outcome<Value> {
    let cells = call.cells(0);
    let end = (call.number_or(2, f64::INFINITY) as usize).min(cells.len());
    call.give_vector(cells[(call.number(1) as usize).min(end)..end].to_vec())
}

pub fn insert(call: &mut Call) -> Outcome<Value> {
    let (before, after) = call.cells(0).split_at((call.number(1) as usize).min(call.cells(0).len()));
    call.give_vector([before, call.values.get(2..).unwrap_or_default(), after].concat())
}

pub fn remove(call: &mut Call) -> Outcome<Value> {
    let mut cells = call.cells(0).to_vec();
    // The -1 of a `find` that fails must remove nothing.
    if (0.0..cells.len() as f64).contains(&call.number(1)) {
        cells.remove(call.number(1) as usize);
    }
    call.give_vector(cells)
}

pub fn reverse(call: &mut Call) -> Outcome<Value> {
    if call.value(0).is_text() {
        let text = call.text(0);
        return call.give_text(text.derived(&text.plain.chars().rev().collect::<String>()));
    }
    call.give_vector(call.cells(0).iter().rev().copied().collect())
}

/// The total of all the arguments, and of the vectors among them at any depth.
pub fn sum(call: &mut Call) -> Outcome<Value> {
    for &value in call.values {
        call.context.pay_for_cells(value, cost::COMPARED_CELLS)?;
    }
    Ok(total(&call.context.state, call.values).into())
}

/// Adds up values. A text that is not a number adds nothing, as in the spreadsheets from which such texts usually come.
fn total(state: &State, values: &[Value]) -> f64 {
    let worth = |value: &Value| match (state.cells(*value), state.as_str(*value)) {
        (Some(cells), _) => total(state, cells),
        (_, Some(text)) => spelled_number(text).unwrap_or(0.0),
        _ => state.to_number(*value),
    };
    values.iter().map(worth).fold(0.0, |so_far, number| so_far + number)
}

pub fn find(call: &mut Call) -> Outcome<Value> {
    let (vector, wanted) = (call.value(0), call.value(1));
    if wanted.is_vector() {
        call.context.pay_for_cells(vector, cost::COMPARED_CELLS)?;
    }
    let position = call
        .cells(0)
        .iter()
        .position(|cell| call.context.state.are_equal(*cell, wanted, call.context.program.tolerance));
    Ok(position.map_or(-1.0, |index| index as f64).into())
}

pub fn split(call: &mut Call) -> Outcome<Value> {
    let (text, separator) = (call.text(0), call.text(1).plain);
    let pieces: Vec<&str> = match &*separator {
        _ if call.values.len() < 2 => text.plain.split_whitespace().collect(),
        _ if text.plain.is_empty() => Vec::new(),
        "" => text.plain.split_inclusive(|_| true).collect(),
        separator => text.plain.split(separator).collect(),
    };
    let pieces: Vec<Text> = pieces.into_iter().map(|piece| text.slice(piece)).collect();
    let cells = pieces.into_iter().map(|piece| call.context.new_text(piece)).collect::<Outcome<_>>()?;
    call.give_vector(cells)
}

pub fn join(call: &mut Call) -> Outcome<Value> {
    let separator = call.text(1);
    let mut joined = Text::default();
    for (index, &cell) in call.cells(0).iter().enumerate() {
        if index > 0 {
            joined.push_view(&separator);
        }
        joined.push_view(&call.context.state.to_text(cell));
        call.context.check_text(joined.plain.len())?;
    }
    call.give_text(joined)
}

/// The cells of a vector, or the characters of a text.
pub fn items(call: &mut Call) -> Outcome<Value> {
    if !call.value(0).is_text() {
        return call.give_vector(call.cells(0).to_vec());
    }
    call.context.pay(cost::SPLIT_BYTES.times(call.text(0).plain.len()))?;
    let values = &[call.value(0), call.context.new_text("")?];
    split(&mut Call { context: call.context, values })
}

pub fn with_cell(call: &mut Call) -> Outcome<Value> {
    let count = call.context.check_cells(call.number(1).max(0.0).floor() + 1.0)?;
    let mut cells = call.cells(0).to_vec();
    cells.resize(cells.len().max(count), Value::ZERO);
    cells[count - 1] = call.value(2);
    call.give_vector(cells)
}
