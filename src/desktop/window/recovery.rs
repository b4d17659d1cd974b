//! What the window does when it cannot draw. A driver's update, a wake from sleep or a remote session can take OpenGL
//! away for a moment, and only a new context works afterwards.

use std::time::{Duration, Instant};

use crate::gl::GlError;

/// How many new windows are tried before giving up.
const MOST_TRIES: u32 = 3;
/// The wait before the first try. Each later one waits that much longer.
const PAUSE: Duration = Duration::from_millis(300);

/// What the window must do now.
pub enum Remedy {
    Reopen,
    /// Ask whether the user gives up the work that is at stake. The answer goes to `Recovery::answered`.
    Ask,
    GiveUp(GlError),
}

#[derive(Default)]
pub struct Recovery {
    /// The latest failure, until the next try.
    failure: Option<GlError>,
    /// `None` while the user is being asked.
    due: Option<Instant>,
    /// How many tries have been made since a frame was last shown.
    tries: u32,
    has_drawn: bool,
    is_work_given_up: bool,
}

impl Recovery {
    pub fn drew(&mut self) {
        self.has_drawn = true;
        self.tries = 0;
    }

    pub fn failed(&mut self, failure: GlError) {
        self.failure = Some(failure);
        self.due = Some(Instant::now() + if self.has_drawn { PAUSE * (self.tries + 1) } else { Duration::ZERO });
    }

    /// Whether drawing has failed, and is useless until the next try.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// When `remedy` will next return a remedy.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// `has_work` tells whether closing would lose something. A window that has never drawn has nothing to lose.
    pub fn remedy(&mut self, has_work: impl FnOnce() -> bool) -> Option<Remedy> {
        self.due.take_if(|due| *due <= Instant::now())?;
        if self.has_drawn && self.tries < MOST_TRIES {
            self.tries += 1;
            self.failure = None;
            Some(Remedy::Reopen)
        } else if self.has_drawn && !self.is_work_given_up && has_work() {
            Some(Remedy::Ask)
        } else {
            self.failure.take().map(Remedy::GiveUp)
        }
    }

    pub fn answered(&mut self, gives_up_work: bool) {
        self.is_work_given_up = gives_up_work;
        self.due = Some(Instant::now());
        if !gives_up_work {
            self.tries = 0;
        }
    }
}
