//! A page that goes on scrolling once the finger has left it. Times are in milliseconds.

use crate::parts::playback::FRAME;

/// The time in which the speed falls to a third.
const SLOWING: f64 = 325.0;
/// In points a millisecond.
const LEAST_SPEED: f64 = 0.05;
/// A finger that has paused this long before it is lifted flings nothing.
const PAUSE: f64 = 80.0;

#[derive(Default)]
pub struct Fling {
    speed: f64,
    last_moved: Option<f64>,
    is_free: bool,
}

impl Fling {
    /// Notes that a finger has moved the page.
    pub fn follow(&mut self, points: f32, now: f64) {
        if let Some(time) = self.last_moved.replace(now).map(|last| now - last).filter(|time| *time > 0.0) {
            self.speed = self.speed.midpoint(f64::from(points) / time.max(FRAME / 2.0));
        }
    }

    pub fn let_go(&mut self, now: f64) {
        self.is_free = self.last_moved.is_some_and(|last| now - last < PAUSE);
    }

    pub fn due(&self) -> Option<f64> {
        self.last_moved.filter(|_| self.is_free && self.speed.abs() > LEAST_SPEED).map(|last| last + FRAME)
    }

    /// How far the page has gone by itself, if a move is due.
    pub fn advance(&mut self, now: f64) -> Option<f32> {
        self.due().filter(|due| *due <= now)?;
        let time = now - self.last_moved.replace(now)?;
        let before = self.speed;
        self.speed *= (-time / SLOWING).exp();
        Some(((before - self.speed) * SLOWING) as f32)
    }
}
