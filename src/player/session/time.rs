//! The player's clock, in milliseconds, which only the platform or a script moves.

use super::Player;
use crate::interaction;
use crate::live::Live;

impl Player {
    /// The time that the platform last gave, or that a script has moved the clock to.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// When `advance` will next have something to do.
    pub(crate) fn next_due(&self) -> Option<f64> {
        let scene = self.live.as_ref().and_then(interaction::next_due);
        let keeping = self.live.as_ref().and_then(Live::keeping_due);
        let inspecting = self.open_inspector().and_then(|inspector| inspector.due(self.now));
        let films = self.live.as_ref().and_then(Live::films_due);
        [scene, keeping, inspecting, films, self.overlay.due(), self.fingers.due()]
            .into_iter()
            .flatten()
            .min_by(f64::total_cmp)
    }

    /// Sets the clock, and does once whatever has come due.
    pub fn advance(&mut self, now: f64) {
        self.now = now;
        self.overlay.advance(now);
        self.with_live(|live| interaction::advance(live, now));
        for input in self.fingers.advance(now) {
            self.play(input);
        }
        self.refresh_inspector();
    }

    /// Goes forward in time, stopping at each moment that something is due.
    pub fn wait(&mut self, milliseconds: f64) {
        let end = self.now + milliseconds;
        while let Some(due) = self.next_due().filter(|due| *due <= end + 1e-6) {
            self.advance(due.max(self.now));
        }
        self.advance(end.max(self.now));
    }

    /// Goes to the animation's next step, or runs a pass if it is not playing.
    pub fn tick(&mut self) {
        self.with_live(interaction::tick);
    }

    /// Whether the scene goes on changing with no input.
    pub fn is_animating(&self) -> bool {
        self.live.as_ref().and_then(interaction::next_due).is_some()
    }
}
