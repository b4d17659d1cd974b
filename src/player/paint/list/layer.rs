//! Layers, which hold the lists of many frames.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use glam::Vec2;

use super::List;
use crate::paint::pile::Pile;

/// A picture that outlives a frame: it can keep traces, be flooded, and serve as an image.
pub struct Layer {
    pub size: Vec2,
    pile: RefCell<Pile<Rc<List>>>,
    /// The deepest nesting of any list that it has had.
    nesting: Cell<usize>,
}

impl Layer {
    pub fn new(size: Vec2) -> Rc<Self> {
        Rc::new(Self { size, pile: RefCell::default(), nesting: Cell::new(0) })
    }

    /// A layer that holds one list.
    pub fn of(list: impl Into<Rc<List>>, size: Vec2) -> Rc<Self> {
        let layer = Self::new(size);
        layer.add(list.into());
        layer
    }

    /// Adds a list on top of those that the layer holds.
    pub fn add(&self, list: Rc<List>) {
        self.nesting.set(self.nesting().max(list.nesting));
        self.pile.borrow_mut().push(list, |list| list.draws.len() + list.points.len() / 8 + 8);
    }

    pub fn pile(&self) -> Ref<'_, Pile<Rc<List>>> {
        self.pile.borrow()
    }

    /// How deeply layers are nested inside its images.
    pub fn nesting(&self) -> usize {
        self.nesting.get()
    }

    /// Notes that a renderer's copy holds the first `count` lists, so that the layer may drop them.
    pub fn mark_drawn(&self, count: usize) {
        self.pile.borrow_mut().drawn = count;
    }
}
