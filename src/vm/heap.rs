//! Strings and other values too big for a slot, and the collector that frees them.

use std::rc::Rc;

use super::value::{Data, Kind, Text, Value};
use super::{Machine, Outcome, limits, number};
use crate::diagnostic::{Hint, Message};
use crate::vm::cost;

pub type Grid = Vec<Vec<Value>>;

#[derive(Clone, Default)]
pub enum Object {
    #[default]
    Free,
    Text(Text),
    List {
        cells: Rc<[Value]>,
        depth: usize,
    },
    Points(Rc<Grid>),
    Matrix(Rc<Grid>),
}

impl Object {
    fn bytes(&self) -> usize {
        64 + match self {
            Self::Free => 0,
            Self::Text(text) => text.plain.len(),
            Self::List { cells, .. } => 8 * cells.len(),
            Self::Points(grid) | Self::Matrix(grid) => grid_bytes(grid),
        }
    }

    pub fn each_value(&self, visit: impl FnMut(Value)) {
        match self {
            Self::Free | Self::Text(_) => {}
            Self::List { cells, .. } => cells.iter().copied().for_each(visit),
            Self::Points(grid) | Self::Matrix(grid) => grid.iter().flatten().copied().for_each(visit),
        }
    }
}

fn grid_bytes(grid: &Grid) -> usize {
    grid.iter().map(|column| 24 + 8 * column.len()).sum()
}

#[derive(Default)]
pub struct Heap {
    pub objects: Vec<Object>,
    free: Vec<u32>,
    /// Bytes taken since the last collection, by vectors and matrices too.
    pub fresh: usize,
    live: usize,
    pub longest_text: usize,
}

impl Heap {
    pub fn add(&mut self, object: Object) -> u32 {
        self.fresh += object.bytes();
        let index = self.free.pop().unwrap_or_else(|| {
            self.objects.push(Object::Free);
            self.objects.len() as u32 - 1
        });
        self.objects[index as usize] = object;
        index
    }
}

impl Machine {
    /// Collects if it is due. Every live value must be in the machine, so this runs only between instructions.
    #[inline]
    pub(super) fn tidy(&mut self) -> Outcome<()> {
        if self.heap.fresh > self.heap.live.clamp(1 << 20, limits::MEGABYTES << 18) { self.collect() } else { Ok(()) }
    }

    pub(super) fn collect(&mut self) -> Outcome<()> {
        let mut marked = vec![false; self.heap.objects.len()];
        let mut pending = Vec::new();
        let mut mark = |value: Value, pending: &mut Vec<usize>| {
            if let Kind::Text(index) | Kind::Object(index) | Kind::List(index) = value.kind()
                && !std::mem::replace(&mut marked[index as usize], true)
            {
                pending.push(index as usize);
            }
        };
        let shadowed = self.shadows.iter().map(|shadow| &shadow.cells);
        let runs = self
            .vectors
            .iter()
            .chain(self.matrices.iter().flatten())
            .chain(shadowed)
            .map(Vec::as_slice)
            .chain([&self.slots[..self.about.len()], &self.stack, &self.lent, &self.late.constants]);
        let mut live = 0;
        for run in runs {
            live += 24 + 8 * run.len();
            run.iter().for_each(|value| mark(*value, &mut pending));
        }
        self.saved.iter().for_each(|(_, value)| mark(*value, &mut pending));
        while let Some(index) = pending.pop() {
            live += self.heap.objects[index].bytes();
            self.heap.objects[index].each_value(|value| mark(value, &mut pending));
        }
        self.heap.free = (0..marked.len() as u32).rev().filter(|index| !marked[*index as usize]).collect();
        self.heap.free.iter().for_each(|index| self.heap.objects[*index as usize] = Object::Free);
        (self.heap.fresh, self.heap.live) = (0, live);
        self.fuel -= live as i64 / 16;
        if live > limits::MEGABYTES << 20 {
            return Err(self.limit(Message::OutOfMemory { megabytes: limits::MEGABYTES }, Hint::CheckTheSize));
        }
        Ok(())
    }

    pub(super) fn object(&self, index: u32) -> &Object {
        &self.heap.objects[index as usize]
    }

    pub(super) fn check_text(&self, length: usize) -> Outcome<()> {
        if length > limits::TEXT {
            Err(self.limit(Message::TextTooLong { limit: limits::TEXT }, Hint::CheckTheSize))
        } else {
            Ok(())
        }
    }

    /// Checks a count of cells that is about to be made, and charges for it.
    pub(super) fn check_cells(&mut self, count: f64) -> Outcome<usize> {
        if count > limits::CELLS as f64 {
            return Err(self.limit(Message::VectorTooBig { limit: limits::CELLS }, Hint::CheckTheSize));
        }
        self.fuel -= count as i64;
        Ok(count as usize)
    }

    pub(super) fn new_text(&mut self, text: impl Into<Text>) -> Value {
        let text = text.into();
        self.fuel -= 30 + i64::from(cost::COPIED_BYTES.times(text.plain.len()).0);
        self.heap.longest_text = self.heap.longest_text.max(text.plain.len());
        Value::of(Kind::Text(self.heap.add(Object::Text(text))))
    }

    pub(super) fn new_list(&mut self, mut cells: Vec<Value>) -> Outcome<Value> {
        self.check_cells(cells.len() as f64)?;
        let mut depth = 1;
        for cell in cells.iter_mut().filter(|cell| cell.is_vector()) {
            *cell = self.detached(*cell)?;
            if let Kind::List(index) = cell.kind()
                && let Object::List { depth: inner, .. } = self.object(index)
            {
                depth = depth.max(inner + 1);
            }
        }
        if depth > limits::NESTED_VECTORS {
            return Err(self.limit(Message::TooDeep { limit: limits::NESTED_VECTORS }, Hint::CheckRecursion));
        }
        Ok(Value::of(Kind::List(self.heap.add(Object::List { cells: cells.into(), depth }))))
    }

    /// A value that no longer follows the named vector that it may stand for.
    pub(super) fn detached(&mut self, value: Value) -> Outcome<Value> {
        match value.kind() {
            Kind::Vector(slot) => self.new_list(self.vectors[slot as usize].clone()),
            _ => Ok(value),
        }
    }

    pub fn cells(&self, value: Value) -> Option<&[Value]> {
        match value.kind() {
            Kind::Vector(slot) => Some(&self.vectors[slot as usize]),
            Kind::List(index) => match self.object(index) {
                Object::List { cells, .. } => Some(cells),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn as_text(&self, value: Value) -> Option<&Text> {
        match value.kind() {
            Kind::Text(index) => match self.object(index) {
                Object::Text(text) => Some(text),
                _ => None,
            },
            _ => None,
        }
    }

    /// A vector's or a matrix's name counts as 0, and a list of points as NaN.
    #[inline]
    pub fn to_number(&self, value: Value) -> f64 {
        if !value.0.is_nan() {
            return value.0;
        }
        match (value.kind(), self.as_text(value)) {
            (_, Some(text)) => number::parse(&text.plain),
            (Kind::Number(_) | Kind::Object(_), _) => f64::NAN,
            _ => 0.0,
        }
    }

    pub fn to_text(&self, value: Value) -> Text {
        self.as_text(value).cloned().unwrap_or_else(|| number::to_text(self.to_number(value)))
    }

    /// Not 0, NaN or the empty string.
    pub fn is_truthy(&self, value: Value) -> bool {
        self.as_text(value).map_or_else(|| self.to_number(value).abs() > 0.0, |text| !text.plain.is_empty())
    }

    /// How many cells a value has, with those inside them and its texts. Vectors can share their parts, so a small one
    /// can weigh a vast amount, and this stops counting once past the limit.
    pub fn weight(&self, value: Value) -> usize {
        let Some(cells) = self.cells(value) else {
            return 1 + self.as_text(value).map_or(0, |text| text.plain.len() / 8);
        };
        let mut total = 1;
        self.add_weights(cells, &mut total);
        total
    }

    fn add_weights(&self, cells: &[Value], total: &mut usize) {
        *total += cells.len();
        for &cell in cells.iter().filter(|cell| cell.0.is_nan()) {
            match self.cells(cell) {
                _ if *total > limits::WEIGHT => return,
                Some(inner) => self.add_weights(inner, total),
                None => *total += self.weight(cell),
            }
        }
    }

    /// Pays for going through a value.
    pub fn pay_for(&mut self, value: Value, rate: super::steps::Rate) -> Outcome<()> {
        let weight = self.weight(value);
        if weight > limits::WEIGHT {
            return Err(self.limit(Message::VectorTooBig { limit: limits::CELLS }, Hint::CheckTheSize));
        }
        self.spend(rate.times(weight), self.place)
    }

    pub fn to_data(&self, value: Value) -> Data {
        self.data_within(value, &mut (2 * limits::CELLS), 2 * limits::NESTED_VECTORS)
    }

    /// Values may share parts, so a copy could be far bigger than what it copies. What is past `budget` is left out.
    fn data_within(&self, value: Value, budget: &mut usize, depth: usize) -> Data {
        let mut list = |cells: &[Value]| {
            let taken = if depth == 0 { 0 } else { cells.len().min(*budget) };
            *budget -= taken;
            Data::List(cells[..taken].iter().map(|cell| self.data_within(*cell, budget, depth - 1)).collect())
        };
        let grid = match value.kind() {
            Kind::Matrix(slot) => self.matrix(slot),
            Kind::Object(index) => match self.object(index) {
                Object::Points(grid) | Object::Matrix(grid) => grid,
                _ => return Data::Number(0.0),
            },
            Kind::Text(_) => return Data::Text(self.to_text(value)),
            _ => return self.cells(value).map_or_else(|| Data::Number(self.to_number(value)), list),
        };
        Data::List(grid.iter().map(|column| list(column)).collect())
    }

    pub(super) fn value_of(&mut self, data: &Data) -> Outcome<Value> {
        match data {
            Data::Number(number) => Ok((*number).into()),
            Data::Text(text) => Ok(self.new_text(text.clone())),
            Data::List(items) => {
                let cells = items.iter().map(|item| self.value_of(item)).collect::<Outcome<_>>()?;
                self.new_list(cells)
            }
        }
    }
}
