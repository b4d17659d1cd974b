//! The timing of a glide. Times are in milliseconds.

use super::playback::FRAME;

const GLIDE_TIME: f64 = 180.0;

#[derive(Clone, Copy)]
pub struct Glide {
    began: f64,
    pub next_frame: f64,
}

impl Glide {
    pub fn new(now: f64) -> Self {
        Self { began: now, next_frame: now + FRAME }
    }

    /// The share of the way that is still to go. It starts fast, and slows down.
    pub fn share_left(self, now: f64) -> f32 {
        (1.0 - (now - self.began) / GLIDE_TIME).clamp(0.0, 1.0).powi(3) as f32
    }

    /// `None` once it is over.
    pub fn advanced(self, now: f64) -> Option<Self> {
        let next_frame = if self.next_frame <= now { now + FRAME } else { self.next_frame };
        (now < self.began + GLIDE_TIME).then_some(Self { next_frame, ..self })
    }
}
