//! The functions of Descartes that move values in and out of tagged blocks of text.
//!
//! A name that a user typed is never assigned.

use escena_lang::assets::splitting::{BLOCK_SEPARATOR, lines_of_block};

use super::call::Call;
use super::files::text_of_file;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::context::{Context, assign, matrix};
use crate::values::number;
use crate::values::text::{Text, TextView};
use crate::values::value::{Slot, Value};

pub fn exec_str(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0).to_text();
    assign_values(call.context, &text, "")
}

pub fn exec_block(call: &mut Call) -> Outcome<Value> {
    let (text, tag) = (call.text(0).to_text(), call.text(1).to_text());
    assign_values(call.context, &text, &tag.plain)
}

pub fn get_values(call: &mut Call) -> Outcome<Value> {
    let (text, tag) = (Text::from(&*text_of_file(call)), call.text(1).to_text());
    assign_values(call.context, &text, &tag.plain)
}

pub fn str_to_vector(call: &mut Call) -> Outcome<Value> {
    let (text, name) = (call.text(0).to_text(), call.text(1).to_text());
    read_vector(call.context, &text, &name)
}

pub fn get_vector(call: &mut Call) -> Outcome<Value> {
    let (text, name) = (Text::from(&*text_of_file(call)), call.text(1).to_text());
    read_vector(call.context, &text, &name)
}

pub fn str_to_matrix(call: &mut Call) -> Outcome<Value> {
    let (text, name) = (call.text(0).to_text(), call.text(1).to_text());
    read_matrix(call.context, &text, &name)
}

pub fn get_matrix(call: &mut Call) -> Outcome<Value> {
    let (text, name) = (Text::from(&*text_of_file(call)), call.text(1).to_text());
    read_matrix(call.context, &text, &name)
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')).unwrap_or(text)
}

/// Carries out each `name=value` of a block.
fn assign_values(context: &mut Context, text: &Text, tag: &str) -> Outcome<Value> {
    let text = text.view();
    let lines = lines_of_block(&text.plain, tag);
    for item in lines.iter().flat_map(|line| line.split(BLOCK_SEPARATOR)) {
        let Some((name, literal)) = item.split_once('=') else { continue };
        if text.slice(&item[..=name.len()]).has_typed_part() {
            continue;
        }
        let value = match number::parse_start(literal) {
            Some(number) => number.into(),
            None => context.new_text(text.slice(unquoted(literal.trim())))?,
        };
        let slot = context.variable(name.trim());
        assign::set_variable(context, slot, value)?;
    }
    Ok(Value::ZERO)
}

/// Reads an item of `text`. The item is a number only if it is exactly how that number would be written.
fn item(context: &mut Context, text: &TextView, item: &str) -> Outcome<Value> {
    let number = number::parse(item);
    if number.is_finite() && number::to_text::<String>(number) == item {
        return Ok(Value(number));
    }
    context.new_text(text.slice(unquoted(item)))
}

/// Gives the vector `name` the lines of its block.
fn read_vector(context: &mut Context, text: &Text, name: &Text) -> Outcome<Value> {
    let text = text.view();
    let lines = lines_of_block(&text.plain, &name.plain);
    if lines.is_empty() || name.has_typed_part() {
        return context.new_text("ERROR");
    }
    let slot = context.variable(&name.plain);
    let cells = lines.iter().map(|line| item(context, &text, line)).collect::<Outcome<_>>()?;
    assign::replace_vector(context, slot, cells)?;
    let used = context.part(slot, "long_usada");
    context.set(used, Value(lines.len() as f64));
    context.new_text("OK")
}

/// Gives the matrix `name` a column for each line of its block.
fn read_matrix(context: &mut Context, text: &Text, name: &Text) -> Outcome<Value> {
    let text = text.view();
    let lines = lines_of_block(&text.plain, &name.plain);
    if lines.is_empty() || name.has_typed_part() {
        return context.new_text("ERROR");
    }
    let mut columns = Vec::new();
    for line in lines {
        columns
            .push(line.split(BLOCK_SEPARATOR).map(|cell| item(context, &text, cell.trim())).collect::<Outcome<_>>()?);
    }
    let slot = context.variable(&name.plain);
    matrix::replace(context, slot, columns);
    matrix::publish_size(context, slot);
    context.new_text("OK")
}

/// The number of cells, columns or rows in use, from the variable `name.part`. If that is unset, all are in use.
fn used(context: &mut Context, slot: Slot, part: &str) -> usize {
    let variable = context.part(slot, part);
    match context.state.to_number(context.at(variable)) as usize {
        0 => usize::MAX,
        count => count,
    }
}

pub fn vector_to_str(call: &mut Call) -> Outcome<Value> {
    let (name, context) = (&call.text(0).to_text(), &mut *call.context);
    let slot = context.variable(&name.plain);
    context.trace_read(slot);
    let count = used(context, slot, "long_usada");
    let mut body = Text::default();
    for &cell in context.state.cells_of_name(slot).iter().take(count) {
        body.push_view(&context.state.to_text(cell));
        body.plain += "\\n";
        context.check_text(body.plain.len())?;
    }
    block(context, name, &body)
}

pub fn matrix_to_str(call: &mut Call) -> Outcome<Value> {
    let (name, context) = (&call.text(0).to_text(), &mut *call.context);
    let slot = context.variable(&name.plain);
    context.trace_read(slot);
    let (columns, rows) = (used(context, slot, "columnas_usadas"), used(context, slot, "filas_usadas"));
    let state = &context.state;
    let mut body = Text::default();
    for column in state.matrix(slot).iter().take(columns) {
        for (index, &cell) in column.iter().take(rows).enumerate() {
            if index > 0 {
                body.plain.extend([' ', BLOCK_SEPARATOR, ' ']);
            }
            if state.as_str(cell).is_some() {
                body.plain.push('\'');
                body.push_view(&state.to_text(cell));
                body.plain.push('\'');
            } else {
                body.plain += &number::shown(state.to_number(cell), 6.0, false, ".");
            }
            context.check_text(body.plain.len())?;
        }
        body.plain += "\\n";
    }
    block(context, name, &body)
}

/// `body` between the tags of `name`.
fn block(context: &mut Context, name: &Text, body: &Text) -> Outcome<Value> {
    let mut text = Text::default();
    for part in [&"<".into(), name, &">\\n".into(), body, &"</".into(), name, &">".into()] {
        text.push(part);
    }
    context.budget.charge(cost::BLOCK_BYTES.times(text.plain.len()));
    context.new_text(text)
}
