//! Functions that make or take vectors.

use escena_lang::scene::builtins::Listing;
use rand::seq::SliceRandom;

use super::arguments::Arguments;
use super::text::spelled_number;
use super::{rotations, sorting};
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::run::context::Context;
use crate::values::state::State;
use crate::values::text::Text;
use crate::values::value::{Kind, Value};

pub fn call(context: &mut Context, function: Listing, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    let cells = match function {
        Listing::Vector => values.to_vec(),
        Listing::Zeros => vec![Value::ZERO; context.check_cells(arguments.number(0))?],
        Listing::Shuffle => shuffle(context, values)?,
        Listing::Append => return append(context, values),
        Listing::Slice => {
            let cells = arguments.cells(0);
            let end = (arguments.number_or(2, f64::INFINITY) as usize).min(cells.len());
            cells[(arguments.number(1) as usize).min(end)..end].to_vec()
        }
        Listing::Find => return find(context, arguments.value(0), arguments.value(1)),
        Listing::Split => split(context, values)?,
        Listing::Join => return join(context, values),
        Listing::Sort => sorting::sort(context, values)?,
        Listing::Reverse => return reverse(context, values),
        Listing::Sum => return sum(context, values),
        Listing::Remove => {
            let mut cells = arguments.cells(0).to_vec();
            // So the -1 of a `find` that fails removes nothing.
            if (0.0..cells.len() as f64).contains(&arguments.number(1)) {
                cells.remove(arguments.number(1) as usize);
            }
            cells
        }
        Listing::Insert => {
            let (before, after) =
                arguments.cells(0).split_at((arguments.number(1) as usize).min(arguments.cells(0).len()));
            [before, values.get(2..).unwrap_or_default(), after].concat()
        }
        Listing::Items if context.state.as_str(arguments.value(0)).is_some() => {
            characters(context, arguments.value(0))?
        }
        Listing::Items => arguments.cells(0).to_vec(),
        Listing::WithCell => {
            let count = context.check_cells(arguments.number(1).max(0.0).floor() + 1.0)?;
            let mut cells = arguments.cells(0).to_vec();
            cells.resize(cells.len().max(count), Value::ZERO);
            cells[count - 1] = arguments.value(2);
            cells
        }
        Listing::Rotation => rotations::rotation(arguments),
        Listing::Compose => rotations::compose(arguments),
        Listing::Rotate => rotations::rotate(arguments),
        Listing::ProjectX => return Ok(rotations::project(arguments).x.into()),
        Listing::ProjectY => return Ok(rotations::project(arguments).y.into()),
    };
    context.new_list(cells)
}

/// The cells of a vector, or the numbers from 0 to below a count, in a random order.
fn shuffle(context: &mut Context, values: &[Value]) -> Outcome<Vec<Value>> {
    let first = values.first().copied().unwrap_or_default();
    let mut cells = match context.state.cells(first) {
        Some(cells) => cells.to_vec(),
        None => (0..context.check_cells(context.state.to_number(first))?).map(|index| Value(index as f64)).collect(),
    };
    context.budget.charge(cost::SHUFFLED_CELLS.times(cells.len()));
    cells.shuffle(&mut context.state.random);
    Ok(cells)
}

/// The list grows in its own buffer if it can, so that `v = append(v, x)` in a loop takes linear time.
fn append(context: &mut Context, values: &[Value]) -> Outcome<Value> {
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

fn find(context: &mut Context, vector: Value, wanted: Value) -> Outcome<Value> {
    if wanted.is_vector() {
        context.pay_for_cells(vector, cost::COMPARED_CELLS)?;
    }
    let state = &context.state;
    let position = state.cells(vector).unwrap_or_default().iter().position(|cell| state.are_equal(*cell, wanted));
    Ok(position.map_or(-1.0, |index| index as f64).into())
}

/// A vector or a text, backwards.
fn reverse(context: &mut Context, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    if let Some(plain) = context.state.as_str(arguments.value(0)) {
        let reversed = arguments.text(0).derived(&plain.chars().rev().collect::<String>());
        return context.new_text(reversed);
    }
    context.new_list(arguments.cells(0).iter().rev().copied().collect())
}

/// The total of all the arguments, and of the vectors among them at any depth.
fn sum(context: &mut Context, values: &[Value]) -> Outcome<Value> {
    for &value in values {
        context.pay_for_cells(value, cost::COMPARED_CELLS)?;
    }
    Ok(total(&context.state, values).into())
}

/// As in a spreadsheet, from which texts usually come, one that spells no number adds nothing.
fn total(state: &State, values: &[Value]) -> f64 {
    let worth = |value: &Value| match (state.cells(*value), state.as_str(*value)) {
        (Some(cells), _) => total(state, cells),
        (_, Some(text)) => spelled_number(text).unwrap_or(0.0),
        _ => state.to_number(*value),
    };
    values.iter().map(worth).fold(0.0, |so_far, number| so_far + number)
}

fn characters(context: &mut Context, text: Value) -> Outcome<Vec<Value>> {
    let no_separator = context.new_text("")?;
    split(context, &[text, no_separator])
}

fn split(context: &mut Context, values: &[Value]) -> Outcome<Vec<Value>> {
    let length = Arguments { state: &context.state, values }.text(0).plain.len();
    context.pay(cost::SPLIT_BYTES.times(length))?;
    let arguments = Arguments { state: &context.state, values };
    let (text, separator) = (arguments.text(0), arguments.text(1).plain);
    let pieces: Vec<&str> = match &*separator {
        _ if values.len() < 2 => text.plain.split_whitespace().collect(),
        _ if text.plain.is_empty() => Vec::new(),
        "" => text.plain.split_inclusive(|_| true).collect(),
        separator => text.plain.split(separator).collect(),
    };
    let pieces: Vec<Text> = pieces.into_iter().map(|piece| text.slice(piece)).collect();
    pieces.into_iter().map(|piece| context.new_text(piece)).collect()
}

fn join(context: &mut Context, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    let (cells, separator) = (arguments.cells(0), arguments.text(1));
    context.budget.charge(cost::JOINED_CELLS.times(cells.len()));
    let mut joined = Text::default();
    for (index, &cell) in cells.iter().enumerate() {
        if index > 0 {
            joined.push_view(&separator);
        }
        joined.push_view(&context.state.to_text(cell));
        context.check_text(joined.plain.len())?;
    }
    context.new_text(joined)
}
