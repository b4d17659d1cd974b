//! A picture that outlives a frame: it can keep traces, be flooded, and serve as an image.

use std::cell::{Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;

use super::List;

/// Lists are kept up to this weight, so that a larger window can draw them again sharply.
const KEPT_WEIGHT: usize = 20_000;
/// Past this the oldest go even if nothing has drawn them, as in a long script that takes no picture.
const MOST_WEIGHT: usize = 4_000_000;

#[derive(Default)]
pub struct Pile {
    pub lists: VecDeque<Rc<List>>,
    /// How many lists came before these.
    pub dropped: usize,
    /// How many, dropped or not, a renderer has in its own copy.
    drawn: usize,
    weight: usize,
    nesting: usize,
}

pub struct Layer {
    pub size: Vec2,
    pile: RefCell<Pile>,
}

impl Layer {
    pub fn new(size: Vec2) -> Rc<Self> {
        Rc::new(Self { size, pile: RefCell::default() })
    }

    pub fn of(list: impl Into<Rc<List>>, size: Vec2) -> Rc<Self> {
        let layer = Self::new(size);
        layer.add(list.into());
        layer
    }

    /// Draws a list over what it holds.
    pub fn add(&self, list: Rc<List>) {
        let weigh = |list: &List| list.draws.len() + list.points.len() / 8 + 8;
        let pile = &mut *self.pile.borrow_mut();
        pile.weight += weigh(&list);
        pile.nesting = pile.nesting.max(list.nesting);
        pile.lists.push_back(list);
        while pile.lists.len() > 1 && pile.weight > if pile.dropped < pile.drawn { KEPT_WEIGHT } else { MOST_WEIGHT } {
            pile.weight -= pile.lists.pop_front().map_or(0, |list| weigh(&list));
            pile.dropped += 1;
        }
    }

    pub fn pile(&self) -> Ref<'_, Pile> {
        self.pile.borrow()
    }

    pub fn nesting(&self) -> usize {
        self.pile.borrow().nesting
    }

    pub fn mark_drawn(&self, count: usize) {
        self.pile.borrow_mut().drawn = count;
    }
}
