//! The animation: starting, pausing and stepping it.

use super::Live;
use crate::scene::Scene;
use crate::scene::settings::Published;
use crate::vm::Outcome;

/// Steps are never closer than this, in milliseconds.
pub const FRAME: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ended,
    Paused,
    Playing,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Playback {
    state: State,
    /// When the last step fell or it was started, and when the next is due.
    last: f64,
    next: f64,
    is_in_step: bool,
}

impl Playback {
    pub fn due(&self) -> Option<f64> {
        (self.state == State::Playing).then_some(self.next)
    }

    pub fn end(&mut self) {
        self.state = State::Ended;
    }
}

fn fingerprint(scene: &Scene) -> Option<(u64, bool, bool)> {
    let animation = scene.animation.as_ref()?;
    Some((
        scene.code.fingerprint([animation.init, animation.step, Some(animation.condition)].into_iter().flatten()),
        animation.auto,
        animation.repeats,
    ))
}

impl Live {
    /// Tells whether the animation is to start from its `init`. One that had ended starts again only if it has been edited.
    pub(super) fn inherit_playback(&mut self, old: Option<&Live>) -> bool {
        let Some(animation) = &self.stage.scene.animation else { return false };
        let Some(old) = old else { return animation.auto };
        self.playback = old.playback;
        // A long pause that has just been shortened is not waited out.
        let delay = |scene: &Scene| scene.animation.as_ref().map(|animation| scene.code.fingerprint([animation.delay]));
        if delay(&self.stage.scene) != delay(&old.stage.scene) {
            self.playback.next = self.playback.next.min(self.now + FRAME);
        }
        animation.auto
            && self.playback.state == State::Ended
            && fingerprint(&self.stage.scene) != fingerprint(&old.stage.scene)
    }

    fn delay(&mut self) -> Outcome<f64> {
        let delay = self.stage.scene.animation.as_ref().map(|animation| animation.delay);
        Ok(delay.map_or(Ok(FRAME), |unit| self.stage.vm.number(unit))?.max(FRAME))
    }

    pub(super) fn resume(&mut self) -> Outcome<()> {
        self.playback =
            Playback { state: State::Playing, last: self.now, next: self.now + self.delay()?, ..self.playback };
        Ok(())
    }

    pub(super) fn init_animation(&mut self) -> Outcome<()> {
        self.stage
            .scene
            .animation
            .as_ref()
            .and_then(|animation| animation.init)
            .map_or(Ok(()), |init| self.stage.vm.run(init))
    }

    /// The `animate` action.
    pub(super) fn toggle_animation(&mut self) -> Outcome<()> {
        match self.playback.state {
            _ if self.stage.scene.animation.is_none() => {}
            State::Playing => self.playback.state = if self.playback.is_in_step { State::Ended } else { State::Paused },
            State::Paused => self.resume()?,
            State::Ended => self.init_animation().and_then(|()| self.resume())?,
        }
        Ok(())
    }

    /// Starts an animation whose `when` has come to hold, and hurries one whose pause has become shorter.
    pub(super) fn wake(&mut self) -> Outcome<()> {
        let condition = self
            .stage
            .scene
            .animation
            .as_ref()
            .filter(|animation| animation.wakes)
            .map(|animation| animation.condition);
        match self.playback.state {
            _ if condition.is_none() => {}
            State::Ended if self.stage.vm.holds(condition)? => self.toggle_animation()?,
            State::Playing if self.playback.last < self.now => {
                self.playback.next = self.playback.next.min(self.now + self.delay()?)
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn step(&mut self) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let Some(animation) = &scene.animation else { return Ok(()) };
        let Playback { last, next: due, .. } = self.playback;
        self.stage.publish(Published::Delta, (self.now - last) / 1000.0);
        self.playback.is_in_step = true;
        let outcome = animation.step.map_or(Ok(()), |step| self.stage.vm.run(step)).and_then(|()| self.pass());
        self.playback.is_in_step = false;
        // A step that is abandoned ends the animation, which would otherwise fail again. After an error, it goes on once mended.
        let was_playing = std::mem::replace(&mut self.playback.state, State::Ended) == State::Playing;
        if outcome.as_ref().is_err_and(|fault| fault.is_error()) {
            self.playback.state = State::Playing;
        }
        outcome?;
        if !was_playing || (!self.stage.vm.holds(Some(animation.condition))? && !animation.repeats) {
            return if animation.wakes { Ok(()) } else { self.pass() };
        }
        // A step that is a little late does not delay those that follow, but missed ones are not made up.
        let delay = self.delay()?;
        let next = due.max(self.now - FRAME / 2.0) + delay;
        self.playback = Playback { state: State::Playing, last: self.now, next, is_in_step: false };
        Ok(())
    }
}
