//! The host of a scene that has no window. It has no effect on the system.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::time::Duration;
use web_time::Instant;

use crate::{Host, Progress, SoundCommand};

/// A host whose sounds play in silence until they are stopped, and whose clipboard is private.
#[derive(Default)]
pub struct QuietHost {
    keeps_values: bool,
    playing: RefCell<HashSet<u64>>,
    clipboard: RefCell<Option<String>>,
    painting_since: Cell<Option<Instant>>,
    /// The time that passes have spent painting.
    painted: Cell<Duration>,
}

impl QuietHost {
    /// A host whose scene remembers earlier runs. Checks, pictures and timings must not depend on earlier runs.
    pub fn keeping_values() -> Self {
        Self { keeps_values: true, ..Self::default() }
    }

    /// The time spent painting since the last call.
    pub fn take_painting_time(&self) -> Duration {
        self.painted.take()
    }
}

impl Host for QuietHost {
    fn sound(&self, id: u64, command: SoundCommand) {
        match command {
            SoundCommand::Play { .. } => _ = self.playing.borrow_mut().insert(id),
            SoundCommand::Pause | SoundCommand::Stop => _ = self.playing.borrow_mut().remove(&id),
            SoundCommand::Seek(_) => {}
        }
    }

    fn progress(&self, id: u64) -> Progress {
        Progress { is_playing: self.playing.borrow().contains(&id), ..Progress::default() }
    }

    fn stop_sounds(&self) {
        self.playing.take();
    }

    fn copy(&self, text: &str) {
        self.clipboard.replace(Some(text.into()));
    }

    fn paste(&self) -> Option<String> {
        self.clipboard.borrow().clone()
    }

    fn keeps_values(&self) -> bool {
        self.keeps_values
    }

    fn painting_starts(&self) {
        self.painting_since.set(Some(Instant::now()));
    }

    fn painting_ends(&self) {
        if let Some(since) = self.painting_since.take() {
            self.painted.set(self.painted.get() + since.elapsed());
        }
    }
}
