//! Copying values by name from the state of one version of a scene into that of another.

use std::rc::Rc;

use escena_lang::syntax::Name;
use rustc_hash::FxHashMap;

use super::Context;
use crate::bounds::fault::Limit;
use crate::values::heap::{Columns, Grid, ListBuffer, NOBODY};
use crate::values::state::State;
use crate::values::value::{Kind, Prefix, Slot, Value, row};

/// Gives each wanted name all that it holds in `from`, whether or not this version's code mentions it.
pub fn copy_values(context: &mut Context, from: &State, is_wanted: impl Fn(&Name) -> bool) -> Result<(), Limit> {
    let (texts, lists, grids, matrices, unfinished) = Default::default();
    let mut copier = Copier { context, from, texts, lists, grids, matrices, unfinished };
    let mut copied = Vec::new();
    for (slot, name) in from.names().filter(|(_, name)| is_wanted(name)) {
        if from.has_value(slot) || copier.context.program.find(name).is_some() {
            copied.push(copier.variable(slot, name)?);
        }
    }
    copier.finish()?;
    copied.into_iter().try_for_each(|slot| convert_vector(context, slot))
}

/// Copies each object once, so that shared objects stay shared. Each map takes an index in `from` to the index of the copy.
struct Copier<'a> {
    context: &'a mut Context,
    from: &'a State,
    texts: FxHashMap<usize, usize>,
    lists: FxHashMap<usize, usize>,
    grids: FxHashMap<usize, usize>,
    matrices: FxHashMap<u32, u32>,
    /// The copies whose cells still refer to `from`. Lists of points can nest too deeply for recursion.
    unfinished: Vec<Kind>,
}

impl Copier<'_> {
    /// Copies one variable, and gives its slot in the new state.
    fn variable(&mut self, source: Slot, name: &Name) -> Result<Slot, Limit> {
        let from = self.from;
        let slot = self.context.variable(name);
        let value = self.value(from.slots[source])?;
        let named_vector = self.cells(&from.named_vectors[row(source)])?;
        let matrix = self.matrix(from.matrix_of[row(source)])?;
        let is_assigned = self.context.program.info(slot).is_assigned;

        let state = &mut self.context.state;
        state.slots[slot] = value;
        state.named_vectors[row(slot)] = named_vector;
        state.matrix_of[row(slot)] = matrix;
        let variable = &mut state.variables[row(slot)];
        *variable = from.variables[row(source)].clone();
        variable.is_stored = from.slots[source].formula().is_none() && (variable.is_stored || is_assigned);
        Ok(slot)
    }

    fn cells(&mut self, cells: &[Value]) -> Result<Vec<Value>, Limit> {
        cells.iter().map(|cell| self.value(*cell)).collect()
    }

    fn columns(&mut self, columns: &Columns) -> Result<Columns, Limit> {
        columns.iter().map(|column| self.cells(column)).collect()
    }

    fn matrix(&mut self, index: u32) -> Result<u32, Limit> {
        if index != 0 && !self.matrices.contains_key(&index) {
            let columns = self.columns(&self.from.matrices[index as usize])?;
            self.matrices.insert(index, self.context.state.matrices.len() as u32);
            self.context.state.matrices.push(columns);
        }
        Ok(self.matrices.get(&index).copied().unwrap_or(0))
    }

    fn slot(&mut self, source: Slot) -> Slot {
        self.context.variable(self.from.variables[row(source)].name.as_deref().unwrap_or_default())
    }

    fn value(&mut self, value: Value) -> Result<Value, Limit> {
        Ok(match value.kind() {
            Kind::Number(_) => value,
            Kind::Formula(_) => Value::ZERO,
            Kind::NamedVector(source) => Value::of(Kind::NamedVector(self.slot(source))),
            Kind::Matrix(source) => Value::of(Kind::Matrix(self.slot(source))),
            Kind::Text(prefix) => Value::of(Kind::Text(Prefix { buffer: self.text(prefix.buffer)?, ..prefix })),
            Kind::Grid(index) => Value::of(Kind::Grid(self.grid(index as usize)? as u32)),
            Kind::List(prefix) => Value::of(Kind::List(Prefix { buffer: self.list(prefix.buffer)?, ..prefix })),
        })
    }

    fn text(&mut self, source: usize) -> Result<usize, Limit> {
        if let Some(buffer) = self.texts.get(&source) {
            return Ok(*buffer);
        }
        let buffer = self.context.state.heap.texts.add(self.from.heap.texts[source].clone())?;
        self.texts.insert(source, buffer);
        Ok(buffer)
    }

    fn list(&mut self, source: usize) -> Result<usize, Limit> {
        if let Some(buffer) = self.lists.get(&source) {
            return Ok(*buffer);
        }
        // The recorded holders are slots of the old state, so mark the list as shared, and the first writer copies it.
        let list =
            ListBuffer { writer: NOBODY, holder: NOBODY, is_shared: true, ..self.from.heap.lists[source].clone() };
        let buffer = self.context.state.heap.lists.add(list)?;
        self.lists.insert(source, buffer);
        self.unfinished.push(Kind::List(Prefix { buffer, length: 0 }));
        Ok(buffer)
    }

    fn grid(&mut self, source: usize) -> Result<usize, Limit> {
        if let Some(index) = self.grids.get(&source) {
            return Ok(*index);
        }
        let index = self.context.state.heap.grids.add(self.from.heap.grids[source].clone())?;
        self.grids.insert(source, index);
        self.unfinished.push(Kind::Grid(index as u32));
        Ok(index)
    }

    fn finish(mut self) -> Result<(), Limit> {
        while let Some(kind) = self.unfinished.pop() {
            match kind {
                Kind::List(Prefix { buffer, .. }) => {
                    let mut list = self.context.state.heap.lists[buffer].clone();
                    // Numbers mean the same in every state, so a list of them stays shared with `from`.
                    if list.cells.iter().any(|cell| cell.0.is_nan()) {
                        list.cells = Rc::new(self.cells(&list.cells)?);
                    }
                    self.context.state.heap.lists[buffer] = list;
                }
                Kind::Grid(index) => {
                    let grid = self.context.state.heap.grids[index as usize].clone();
                    let columns = Rc::new(self.columns(&grid.columns)?);
                    self.context.state.heap.grids[index as usize] = Grid { columns, ..grid };
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Converts between a list and a separate vector, with its length, since an edit can change which of the two a name uses.
fn convert_vector(context: &mut Context, slot: Slot) -> Result<(), Limit> {
    let value = context.at(slot);
    let is_separate = context.program.info(slot).has_separate_vector;
    let has_named_vector = context.state.variables[row(slot)].has_named_vector;
    if let Some(length) = context.state.length(value).filter(|_| is_separate && !has_named_vector) {
        context.state.named_vectors[row(slot)] = context.state.cells_of_name(slot).to_vec();
        context.state.variables[row(slot)].has_named_vector = true;
        context.state.slots[slot] = Value::of(Kind::NamedVector(slot));
        let variable = context.part(slot, "long");
        context.set(variable, length);
    } else if has_named_vector && !is_separate {
        let variable = context.part(slot, "long");
        let state = &mut context.state;
        let prefix = state.heap.add_list(std::mem::take(&mut state.named_vectors[row(slot)]))?;
        state.slots[variable] = Value::ZERO;
        state.heap.lists[prefix.buffer].holder = slot;
        state.variables[row(slot)].has_named_vector = false;
        state.slots[slot] = Value::of(Kind::List(prefix));
    }
    Ok(())
}
