//! Keeps the second half of a double tap from acting on whatever the first has brought under the finger.

use glam::Vec2;

use crate::outline::{Item, Role};

/// In milliseconds, and in points of the screen.
const LONGEST_GAP: f64 = 400.0;
const FURTHEST: f32 = 40.0;

/// A touch, with what was shown before it.
pub struct Tap {
    pub at: Vec2,
    pub time: f64,
    pub shown: Vec<Item>,
}

/// The kind and the name of the topmost thing to use at a point. A counter may change its number and stay the same button.
fn usable_at(items: &[Item], point: Vec2) -> Option<(Role, String)> {
    items.iter().rev().find_map(|item| {
        let is_usable = !item.is_disabled && !matches!(item.role, Role::Group | Role::Text | Role::Img | Role::Status);
        let own = || (item.role, item.name.replace(|own: char| own.is_ascii_digit(), ""));
        usable_at(&item.children, point).or_else(|| (is_usable && item.rect.contains(point)).then(own))
    })
}

impl Tap {
    /// Whether this tap comes right after `first`, on something that was not there for the user to see.
    /// Taps with no time at all between them come from a script.
    pub fn is_blind_after(&self, first: &Self, point_size: f32) -> bool {
        let gap = self.time - first.time;
        let is_second_half = gap > 0.0 && gap <= LONGEST_GAP && self.at.distance(first.at) <= FURTHEST * point_size;
        is_second_half
            && usable_at(&self.shown, self.at).is_some_and(|now| Some(now) != usable_at(&first.shown, self.at))
    }
}
