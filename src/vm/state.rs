//! Storing into names and vectors, and the whole state at once: for `dump`, and for the next version of the scene.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::calls::Shadow;
use super::heap::{Grid, Object};
use super::value::{Data, Kind, Slot, Value};
use super::{Machine, Outcome};
use crate::syntax::Name;

impl Machine {
    pub(super) fn set_slot(&mut self, slot: Slot, value: Value) {
        self.slots[slot as usize] = value;
        self.about[slot as usize].is_stored = true;
        self.trace_write(slot);
    }

    pub(super) fn set_named(&mut self, name: &str, value: Value) {
        let slot = self.slot(name);
        self.set_slot(slot, value);
    }

    pub(super) fn length_slot(&mut self, slot: Slot) -> Slot {
        let length = self.about[slot as usize].length.unwrap_or_else(|| self.part(slot, "long"));
        *self.about[slot as usize].length.insert(length)
    }

    /// An assignment. With `copies` a vector is copied into the name; a matrix is always shared.
    pub(super) fn store(&mut self, slot: Slot, value: Value, copies: bool) -> Outcome<()> {
        match self.cells(value).filter(|_| copies).map(<[Value]>::to_vec) {
            Some(cells) => {
                self.replace_vector(slot, cells)?;
                self.slots[slot as usize] = Value::of(Kind::Vector(slot));
            }
            None if self.store_matrix(slot, value) => {}
            None => self.slots[slot as usize] = value,
        }
        Ok(())
    }

    /// Makes a bare name stand for its vector or matrix, if it holds no scalar.
    pub(super) fn denote(&mut self, slot: Slot, kind: Kind) {
        let about = &self.about[slot as usize];
        let is_free = match self.at(slot).kind() {
            Kind::Number(number) => number == 0.0 && !about.is_scalar,
            other => other == Kind::Vector(slot),
        };
        if is_free && self.binding_of(slot).is_none() {
            self.slots[slot as usize] = Value::of(kind);
        }
    }

    pub(super) fn replace_vector(&mut self, slot: Slot, cells: Vec<Value>) -> Outcome<()> {
        let count = self.check_cells(cells.len() as f64)?;
        self.heap.fresh += 8 * count;
        self.fuel -= self.saved.len() as i64;
        let length = self.length_slot(slot);
        let cells = std::mem::replace(&mut self.vectors[slot as usize], cells);
        let existed = std::mem::replace(&mut self.about[slot as usize].is_vector, true);
        match self.binding_of(slot) {
            Some(binding) => {
                if self.shadows.iter().all(|shadow| shadow.binding != binding) {
                    self.shadows.push(Shadow { binding, slot, cells, length: self.at(length), existed });
                }
                self.slots[length as usize] = Value(count as f64);
            }
            None => {
                self.set_slot(length, Value(count as f64));
                self.trace_creation(slot);
                self.denote(slot, Kind::Vector(slot));
            }
        }
        Ok(())
    }

    /// Writing past the end makes the vector longer, and leaves `name.long` alone.
    pub(super) fn set_cell(&mut self, slot: Slot, index: f64, value: Value) -> Outcome<()> {
        let (value, have) = (self.detached(value)?, self.vectors[slot as usize].len());
        if index as usize >= have {
            self.fuel += have as i64;
            let count = self.check_cells(index.max(0.0).floor() + 1.0)?;
            self.vectors[slot as usize].resize(count, Value::ZERO);
            self.heap.fresh += 8 * (count - have);
            if !std::mem::replace(&mut self.about[slot as usize].is_vector, true) {
                self.denote(slot, Kind::Vector(slot));
            }
        }
        self.vectors[slot as usize][index as usize] = value;
        Ok(())
    }

    /// What a name holds: its matrix, else its vector, else its scalar.
    pub(super) fn holding(&self, slot: Slot) -> Option<Data> {
        let (about, value) = (&self.about[slot as usize], self.at(slot));
        match value.kind() {
            _ if about.is_matrix => Some(self.to_data(Value::of(Kind::Matrix(slot)))),
            _ if about.is_vector => Some(self.to_data(Value::of(Kind::Vector(slot)))),
            Kind::Formula(_) => None,
            _ => (about.is_stored || value.bits() != 0).then(|| self.to_data(value)),
        }
    }

    /// Every stored scalar, vector and matrix.
    pub fn dump(&self) -> BTreeMap<Name, Data> {
        self.slot_of.iter().filter_map(|(name, slot)| Some((name.clone(), self.holding(*slot)?))).collect()
    }

    pub fn has_value(&self, name: &str) -> bool {
        self.slot_of.get(name).is_some_and(|&slot| {
            let about = &self.about[slot as usize];
            (about.is_stored && self.at(slot).formula().is_none()) || about.is_vector || about.is_matrix
        })
    }

    /// Takes over a copy of all that `old` has stored, by name, whether or not this code mentions it.
    pub fn inherit(&mut self, old: &Machine) {
        let slots: Vec<_> =
            old.about.iter().map(|about| about.name.as_ref().map_or(0, |name| self.slot(name))).collect();
        let (mut next_object, first_matrix) = (self.heap.objects.len() as u32, self.matrices.len() as u32 - 1);
        // The gaps are closed up, or each reload would add its own to them.
        let is_used = |object: &&Object| !matches!(object, Object::Free);
        let place = |object| {
            let place = next_object;
            next_object += u32::from(is_used(&object));
            place
        };
        let places: Vec<_> = old.heap.objects.iter().map(place).collect();
        let moved = |value: &Value| {
            Value::of(match value.kind() {
                Kind::Text(index) => Kind::Text(places[index as usize]),
                Kind::Object(index) => Kind::Object(places[index as usize]),
                Kind::List(index) => Kind::List(places[index as usize]),
                Kind::Vector(slot) => Kind::Vector(slots[slot as usize]),
                Kind::Matrix(slot) => Kind::Matrix(slots[slot as usize]),
                Kind::Formula(_) => Kind::Number(0.0),
                number => number,
            })
        };
        let moved_grid = |grid: &Grid| grid.iter().map(|column| column.iter().map(moved).collect()).collect::<Grid>();
        self.heap.objects.extend(old.heap.objects.iter().filter(is_used).map(|object| match object {
            Object::List { cells, depth } => Object::List { cells: cells.iter().map(moved).collect(), depth: *depth },
            Object::Points(grid) => Object::Points(Rc::new(moved_grid(grid))),
            Object::Matrix(grid) => Object::Matrix(Rc::new(moved_grid(grid))),
            other => other.clone(),
        }));
        self.matrices.extend(old.matrices[1..].iter().map(moved_grid));
        for (from, before) in old.about.iter().enumerate().filter(|(_, about)| about.name.is_some()) {
            let to = slots[from] as usize;
            let about = &mut self.about[to];
            about.is_stored = old.slots[from].formula().is_none() && (about.is_stored || before.is_stored);
            (about.is_vector, about.is_matrix) = (before.is_vector, before.is_matrix);
            self.slots[to] = moved(&old.slots[from]);
            self.vectors[to] = old.vectors[from].iter().map(moved).collect();
            self.matrix_of[to] = if old.matrix_of[from] == 0 { 0 } else { first_matrix + old.matrix_of[from] };
        }
        self.heap.longest_text = self.heap.longest_text.max(old.heap.longest_text);
        self.random = old.random.clone();
        // The old scene's own strings came along too. Its state was within the limit, so this cannot fail.
        _ = self.collect();
    }
}
