//! What is on its way from one box to another. It has its new box at once, and is only drawn short of it for a moment.

use std::collections::HashMap;
use std::ops::Range;

use escena_lang::arrange::Arrange;
use glam::Vec2;

use super::arrange::Placed;
use super::node::{Node, NodeKey};
use crate::paint::list::List;

/// When more things than this move at once, they jump.
const MOST_GLIDES: usize = 100;

type Arranged<'a> = (&'a Vec<Node>, &'a Vec<Option<Placed>>);

#[derive(Default)]
pub struct Glides {
    /// For each node that moves differently from its box, where it came from, from where it is now.
    starts: HashMap<NodeKey, Vec2>,
    /// The same by each node's commands.
    moves: Vec<(Range<usize>, Vec2)>,
    /// Something has changed its box since this was last cleared.
    pub has_begun: bool,
}

impl Glides {
    /// Compares two layouts. If anything has changed its box, all that has moved glides.
    pub(super) fn follow(&mut self, before: Option<Arranged>, now: Arranged) {
        let places = |(nodes, placed): Arranged| -> HashMap<NodeKey, (Option<NodeKey>, Vec2)> {
            let place = |(node, placed): (&Node, &Option<Placed>)| {
                Some((node.key?, (node.parent, placed.as_ref()?.rect.center())))
            };
            nodes.iter().zip(placed).filter_map(place).collect()
        };
        self.starts.clear();
        let Some(before) = before.map(places) else { return };
        let now = places(now);
        if !now.iter().any(|(key, (parent, _))| before.get(key).is_some_and(|(earlier, _)| earlier != parent)) {
            return;
        }
        let start_of = |key: &NodeKey| Some(before.get(key)?.1 - now.get(key)?.1);
        for (key, (parent, _)) in &now {
            let of_parent = parent.as_ref().and_then(start_of).unwrap_or_default();
            // What has changed its size moves its contents a little, and they should still go as one.
            let has_same_box = before.get(key).is_some_and(|(earlier, _)| earlier == parent);
            let is_carried = has_same_box
                && parent
                    .is_some_and(|parent| before.get(&parent).map(|own| own.0) != now.get(&parent).map(|own| own.0));
            if let Some(start) = start_of(key).filter(|start| *start != of_parent && !is_carried) {
                self.starts.insert(*key, start);
            }
        }
        self.has_begun = self.starts.len() <= MOST_GLIDES;
    }

    pub(super) fn find_draws(&mut self, nodes: &[Node], draws: &[Range<usize>]) {
        let start_of = |(node, draws): (&Node, &Range<usize>)| Some((draws.clone(), *self.starts.get(&node.key?)?));
        self.moves = nodes.iter().zip(draws).filter_map(start_of).take(MOST_GLIDES).collect();
    }

    /// The flow's list without the `lifted` commands, and with this share of each glide still to go.
    pub fn drawn(&self, flow: &List, lifted: &[Range<usize>], share_left: f32) -> List {
        let innermost = |draw: usize| {
            let around = self.moves.iter().enumerate().filter(|(_, (draws, _))| draws.contains(&draw));
            around.min_by_key(|(_, (draws, _))| draws.len()).map(|(number, _)| number)
        };
        let movers: Vec<_> = (0..flow.draws.len()).map(innermost).collect();
        let part = |mover| flow.filtered(|draw| movers[draw] == mover && !lifted.iter().any(|own| own.contains(&draw)));
        let mut list = part(None);
        let mut order: Vec<_> = (0..self.moves.len()).collect();
        // A box goes under what it holds.
        order.arrange_by_key(|number| std::cmp::Reverse(self.moves[*number].0.len()));
        for number in order {
            list.group(part(Some(number)), flow.bounds.moved((self.moves[number].1 * share_left).round()));
        }
        list
    }
}
