//! The recent lists of a layer, of which the oldest are dropped as more come.

use std::collections::VecDeque;

/// Lists are kept up to this weight, so that a larger window can draw them again sharply.
const KEPT_WEIGHT: usize = 20_000;
/// Past this weight the oldest lists are dropped even if never drawn, as in a long script that takes no picture.
const MOST_WEIGHT: usize = 4_000_000;

#[derive(Default)]
pub struct Pile<T> {
    pub lists: VecDeque<T>,
    /// How many earlier lists have been dropped.
    pub dropped: usize,
    /// How many lists, dropped or not, a renderer has in its own copy.
    pub drawn: usize,
    weight: usize,
}

impl<T> Pile<T> {
    /// Puts a list on top. `weigh` tells roughly how much memory one takes.
    pub fn push(&mut self, list: T, weigh: impl Fn(&T) -> usize) {
        self.weight += weigh(&list);
        self.lists.push_back(list);
        while self.lists.len() > 1
            && self.weight > self.weight_limit()
            && let Some(oldest) = self.lists.pop_front()
        {
            self.weight -= weigh(&oldest);
            self.dropped += 1;
        }
    }

    /// How many lists have been pushed, dropped or not.
    pub fn count(&self) -> usize {
        self.dropped + self.lists.len()
    }

    fn weight_limit(&self) -> usize {
        let is_oldest_drawn = self.dropped < self.drawn;
        if is_oldest_drawn { KEPT_WEIGHT } else { MOST_WEIGHT }
    }
}
