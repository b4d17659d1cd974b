//! When a window has to wake for its scene. While nothing moves, the window sleeps.

use std::time::Duration;

use crate::session::Player;

/// Some thirty years, in milliseconds. A scene may ask for any pause, but a platform's clock has an end.
const LONGEST_SLEEP: f64 = 1e12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    /// Something is due, so advancing the player may change its picture.
    Now,
    After(Duration),
    /// Only input can change anything.
    OnInput,
}

/// When the player next has something to do, seen from `now` on its own clock, in milliseconds.
pub fn next_wake(player: &Player, now: f64) -> Wake {
    match player.next_due() {
        None => Wake::OnInput,
        Some(due) if due <= now => Wake::Now,
        Some(due) => Wake::After(Duration::from_secs_f64((due - now).min(LONGEST_SLEEP) / 1000.0)),
    }
}
