//! Storing into names and the cells of vectors.
//!
//! In a scene file a vector is a value, with copy on write: names share its cells, and a name that writes copies them first
//! unless it is their only holder. A name with a separate vector, as every name has in Descartes, has its own cells.

use std::rc::Rc;

use super::{Context, matrix};
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::heap::{ListBuffer, NOBODY};
use crate::values::value::{Kind, Prefix, Slot, TEMPORARIES, Value, row};

/// Carries out an assignment. With `copies` a named vector is copied. A matrix is always shared.
pub fn store(context: &mut Context, slot: Slot, value: Value, copies: bool) -> Outcome<()> {
    if let Some(vector) = context.program.info(slot).length_of
        && resize(context, vector, value)?
    {
        context.note_unnamed_write();
        return Ok(());
    }
    if copies && value.is_vector() {
        return store_vector(context, slot, value);
    }
    if context.state.as_matrix(value).is_some() {
        store_matrix(context, slot, value);
    } else if value.list().is_some() {
        let list = context.state.heap.pass_on(value);
        hold_list(context, slot, list);
    } else {
        context.state.slots[slot] = value;
    }
    Ok(())
}

/// Sets a variable from outside the scene's code, even if it is a formula. A matrix takes a list as its columns.
pub fn set_variable(context: &mut Context, slot: Slot, value: Value) -> Outcome<()> {
    let state = &context.state;
    if let Some(columns) = state.cells(value).filter(|_| state.variables[row(slot)].has_matrix) {
        let columns = columns.iter().map(|column| state.cells(*column).unwrap_or_default().to_vec()).collect();
        matrix::replace(context, slot, columns);
        matrix::publish_size(context, slot);
        return Ok(());
    }
    context.set(slot, Value::ZERO);
    store(context, slot, value, true)
}

/// Whether a whole vector that is assigned to this name goes to its separate vector.
fn uses_named_vector(context: &Context, slot: Slot) -> bool {
    context.program.info(slot).has_separate_vector && !context.stack.is_bound(slot)
}

fn store_vector(context: &mut Context, slot: Slot, value: Value) -> Outcome<()> {
    if uses_named_vector(context, slot) {
        let cells = context.state.cells(value).unwrap_or_default().to_vec();
        replace_vector(context, slot, cells)?;
        context.state.slots[slot] = Value::of(Kind::NamedVector(slot));
    } else {
        let list = context.detach(value)?;
        hold_list(context, slot, list);
    }
    Ok(())
}

fn store_matrix(context: &mut Context, slot: Slot, value: Value) {
    match value.kind() {
        Kind::Matrix(other) => matrix::share(context, slot, other),
        _ => matrix::replace(context, slot, context.state.as_matrix(value).cloned().unwrap_or_default()),
    }
    context.state.slots[slot] = Value::of(Kind::Matrix(slot));
    matrix::publish_size(context, slot);
}

/// Stores a list in a name, and records the name as its holder. Parameters and locals are not recorded, since they can be found
/// on the stack.
fn hold_list(context: &mut Context, slot: Slot, list: Value) {
    context.budget.charge(cost::BINDINGS.times(context.stack.hidden.len()));
    if let Some(Prefix { buffer, .. }) = list.list().filter(|_| !context.stack.is_bound(slot)) {
        let before = context.state.heap.lists[buffer].holder;
        let has_other_holder = before != slot && before != NOBODY && holds(context, before, buffer);
        let owners = &mut context.state.heap.lists[buffer];
        owners.is_shared |= has_other_holder;
        owners.holder = slot;
        context.state.variables[row(slot)].is_stored = true;
        context.trace_creation(slot);
    }
    context.state.slots[slot] = list;
}

/// Whether a name holds a list in this buffer, either as its present value or as a value that a binding hides.
fn holds(context: &Context, slot: Slot, buffer: usize) -> bool {
    let hidden = context.stack.all_hidden().filter(|hidden| hidden.slot == slot).map(|hidden| hidden.value);
    hidden.chain([context.at(slot)]).any(|value| is_in_buffer(value, buffer))
}

fn is_in_buffer(value: Value, buffer: usize) -> bool {
    value.list().is_some_and(|prefix| prefix.buffer == buffer)
}

/// Gives a name a vector of these cells. A separate scalar of that name is left alone.
pub fn replace_vector(context: &mut Context, slot: Slot, cells: Vec<Value>) -> Outcome<()> {
    if !uses_named_vector(context, slot) {
        let list = context.new_list(cells)?;
        hold_list(context, slot, list);
        return Ok(());
    }
    let count = context.check_cells(cells.len() as f64)?;
    context.note_new_cells(count);
    context.state.named_vectors[row(slot)] = cells;
    context.state.variables[row(slot)].has_named_vector = true;
    let length = context.part(slot, "long");
    context.set(length, Value(count as f64));
    context.trace_creation(slot);
    context.stand_for(slot, Kind::NamedVector(slot));
    Ok(())
}

/// The position that an index writes to. Fails if a vector would have to exceed the limit of cells.
fn position(context: &Context, index: f64) -> Outcome<usize> {
    Ok(context.check_cells(index.max(0.0).floor() + 1.0)? - 1)
}

/// Writes a cell of a named vector. Writing past the end lengthens the vector, though in Descartes `name.long` is unchanged.
pub fn set_named_cell(context: &mut Context, slot: Slot, index: f64, value: Value) -> Outcome<()> {
    let index = position(context, index)?;
    let value = context.nest(value)?;
    let cells = &mut context.state.named_vectors[row(slot)];
    let added = (index + 1).saturating_sub(cells.len());
    cells.resize(cells.len() + added, Value::ZERO);
    cells[index] = value;
    context.note_new_cells(added);
    if added > 0 && context.program.info(slot).length_follows_cells {
        let length = context.part(slot, "long");
        context.set(length, Value((index + 1) as f64));
    }
    if !std::mem::replace(&mut context.state.variables[row(slot)].has_named_vector, true) {
        context.stand_for(slot, Kind::NamedVector(slot));
    }
    Ok(())
}

/// Writes a cell of the vector that a name holds, and creates the vector if there is none. `live` temporaries are in use.
pub fn set_item(context: &mut Context, slot: Slot, index: f64, value: Value, live: Slot) -> Outcome<()> {
    if context.at(slot).list().is_none() && context.program.info(slot).has_separate_vector {
        return set_named_cell(context, slot, index, value);
    }
    let index = position(context, index)?;
    // A formula cannot be assigned, whole or by cells.
    if context.at(slot).formula().is_some() {
        return Ok(());
    }
    let value = context.nest(value)?;
    let prefix = match context.at(slot).list() {
        Some(prefix) => make_writable(context, slot, prefix, live)?,
        None => put_own_copy(context, slot, Vec::new())?,
    };
    let depth = context.state.heap.depth_around(&[value]);
    let list = &mut context.state.heap.lists[prefix.buffer];
    let cells = Rc::make_mut(&mut list.cells);
    // The buffer may still have the cells of a longer list that is no longer in use.
    cells.truncate(prefix.length);
    cells.resize(prefix.length.max(index + 1), Value::ZERO);
    cells[index] = value;
    list.depth = list.depth.max(depth);
    list.writer = slot;
    if index >= prefix.length {
        context.state.slots[slot] = Value::of(Kind::List(Prefix { length: index + 1, ..prefix }));
        context.note_new_cells(index + 1 - prefix.length);
    }
    Ok(())
}

/// Gives the list in `slot`, after copying it to a buffer of its own if it has other holders.
fn make_writable(context: &mut Context, slot: Slot, prefix: Prefix, live: Slot) -> Outcome<Prefix> {
    if context.state.heap.lists[prefix.buffer].writer == slot || is_only_holder(context, slot, prefix, live) {
        return Ok(prefix);
    }
    put_own_copy(context, slot, context.state.heap.cells(prefix).to_vec())
}

fn put_own_copy(context: &mut Context, slot: Slot, cells: Vec<Value>) -> Outcome<Prefix> {
    context.budget.charge(cost::NEW_CELLS.times(cells.len()));
    let added = context.state.heap.add_list(cells);
    let prefix = context.placed(added)?;
    let list = &mut context.state.heap.lists[prefix.buffer];
    list.holder = if context.stack.is_bound(slot) { NOBODY } else { slot };
    context.state.slots[slot] = Value::of(Kind::List(prefix));
    Ok(prefix)
}

/// Whether `slot` is the only holder of a list. Besides the recorded holder, only the open calls can have the list.
fn is_only_holder(context: &mut Context, slot: Slot, prefix: Prefix, live: Slot) -> bool {
    let ListBuffer { is_shared, holder, .. } = context.state.heap.lists[prefix.buffer];
    let depth = context.stack.hidden.len();
    // With a deep stack, copying a short list is quicker than searching for other holders.
    if is_shared || depth > 16 + prefix.length {
        return false;
    }
    context.budget.charge(cost::BINDINGS.times(depth));
    let bound = context.stack.all_hidden().map(|hidden| hidden.slot);
    let names = bound.chain([holder]).filter(|other| *other >= TEMPORARIES && *other != slot);
    let in_slots = names.chain(0..live).map(|other| context.at(other));
    !in_slots.chain(context.stack.values()).any(|value| is_in_buffer(value, prefix.buffer))
}

/// Carries out `name.long = length`, which truncates a vector or pads it with zeros. Gives `false` if the name holds no
/// resizable vector, in which case `.long` is an ordinary variable.
fn resize(context: &mut Context, slot: Slot, length: Value) -> Outcome<bool> {
    let list = context.at(slot).list();
    if list.is_none() && !context.program.info(slot).length_follows_cells {
        return Ok(false);
    }
    let count = context.check_cells(context.state.to_number(length))?;
    match list {
        Some(prefix) if count <= prefix.length => {
            let shorter = Value::of(Kind::List(Prefix { length: count, ..prefix }));
            context.state.slots[slot] = context.state.heap.pass_on(shorter);
        }
        Some(prefix) => {
            let mut cells = context.state.heap.cells(prefix).to_vec();
            cells.resize(count, Value::ZERO);
            put_own_copy(context, slot, cells)?;
        }
        None => {
            context.note_new_cells(count.saturating_sub(context.state.named_vectors[row(slot)].len()));
            context.state.named_vectors[row(slot)].resize(count, Value::ZERO);
            let variable = context.part(slot, "long");
            context.set(variable, Value(count as f64));
        }
    }
    if let Some(trace) = &mut context.trace {
        trace.change(slot, &context.stack);
    }
    Ok(true)
}
