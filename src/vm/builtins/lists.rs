//! Functions that make or take vectors.

use rand::seq::SliceRandom;

use super::arguments::Arguments;
use super::rotations;
use crate::scene::builtins::Listing;
use crate::vm::context::Context;
use crate::vm::cost;
use crate::vm::fault::Outcome;
use crate::vm::text::Text;
use crate::vm::value::{Kind, Value};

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
