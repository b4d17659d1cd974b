//! The animation: starting, pausing and stepping it. All times are in milliseconds.

use escena_lang::scene::Scene;
use escena_lang::scene::settings::Published;
use escena_vm::Outcome;

use crate::stage::Stage;

/// The time of one frame of the screen. Steps are never closer than this.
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
    /// When the last step ran, or the animation was started.
    last: f64,
    /// When the next step is due.
    next: f64,
    is_in_step: bool,
}

/// A step that has begun.
pub struct Step {
    /// When the step was due, which may be a little before it ran.
    due: f64,
}

/// A digest of what the animation does, and whether it starts and repeats by itself.
fn fingerprint(scene: &Scene) -> Option<impl PartialEq> {
    let animation = scene.animation.as_ref()?;
    let units = [animation.init, animation.step, Some(animation.condition)];
    Some((scene.code.fingerprint(units.into_iter().flatten()), animation.auto, animation.repeats))
}

fn delay_fingerprint(scene: &Scene) -> Option<u64> {
    scene.animation.as_ref().map(|animation| scene.code.fingerprint([animation.delay]))
}

fn delay(stage: &mut Stage) -> Outcome<f64> {
    let Some(animation) = &stage.scene.animation else { return Ok(FRAME) };
    Ok(stage.vm.number(animation.delay)?.max(FRAME))
}

/// Runs the animation's `init`.
pub fn run_init(stage: &mut Stage) -> Outcome<()> {
    match stage.scene.animation.as_ref().and_then(|animation| animation.init) {
        Some(init) => stage.vm.run(init),
        None => Ok(()),
    }
}

/// Runs the animation's `do`.
pub fn run_step(stage: &mut Stage) -> Outcome<()> {
    match stage.scene.animation.as_ref().and_then(|animation| animation.step) {
        Some(step) => stage.vm.run(step),
        None => Ok(()),
    }
}

impl Playback {
    /// When the next step is due, if the animation is playing.
    pub fn due(&self) -> Option<f64> {
        (self.state == State::Playing).then_some(self.next)
    }

    pub fn end(&mut self) {
        self.state = State::Ended;
    }

    /// This playback with its times shifted later by `delay`.
    pub fn delayed(self, delay: f64) -> Self {
        Self { last: self.last + delay, next: self.next + delay, ..self }
    }

    /// Whether two versions have the same animation, and it plays in both or in neither.
    pub fn is_like(&self, scene: &Scene, other: &Self, other_scene: &Scene) -> bool {
        self.state == other.state && fingerprint(scene) == fingerprint(other_scene)
    }

    /// The playback with which a new version of the scene goes on.
    pub fn inherited(&self, old: &Scene, new: &Scene, now: f64) -> Self {
        if new.animation.is_none() {
            return Self::default();
        }
        // A long pause that has just been shortened is not waited out.
        let is_same_delay = delay_fingerprint(new) == delay_fingerprint(old);
        if is_same_delay { *self } else { Self { next: self.next.min(now + FRAME), ..*self } }
    }

    /// Whether start-up starts the animation from its `init`. After a reload, an animation that had ended starts again
    /// only if it has been edited.
    pub fn starts_by_itself(&self, scene: &Scene, old: Option<&Scene>) -> bool {
        scene.animation.as_ref().is_some_and(|animation| animation.auto)
            && self.state == State::Ended
            && old.is_none_or(|old| fingerprint(scene) != fingerprint(old))
    }

    pub fn resume(&mut self, stage: &mut Stage, now: f64) -> Outcome<()> {
        self.next = now + delay(stage)?;
        self.last = now;
        self.state = State::Playing;
        Ok(())
    }

    /// The `animate` action.
    pub fn toggle(&mut self, stage: &mut Stage, now: f64) -> Outcome<()> {
        match self.state {
            _ if stage.scene.animation.is_none() => {}
            State::Playing if self.is_in_step => self.state = State::Ended,
            State::Playing => self.state = State::Paused,
            State::Paused => self.resume(stage, now)?,
            State::Ended => {
                run_init(stage)?;
                self.resume(stage, now)?;
            }
        }
        Ok(())
    }

    /// Starts an animation whose `when` has become true, and brings the next step forward if the pause has become
    /// shorter.
    pub fn wake(&mut self, stage: &mut Stage, now: f64) -> Outcome<()> {
        let Some(animation) = stage.scene.animation.as_ref().filter(|animation| animation.wakes) else { return Ok(()) };
        let condition = animation.condition;
        match self.state {
            State::Ended if stage.vm.holds(Some(condition))? => self.toggle(stage, now)?,
            State::Playing if self.last < now => self.next = self.next.min(now + delay(stage)?),
            _ => {}
        }
        Ok(())
    }

    /// Begins a step. The caller runs it and its pass, and gives their outcome to `end_step`.
    pub fn begin_step(&mut self, stage: &mut Stage, now: f64) -> Step {
        stage.publish(Published::Delta, (now - self.last) / 1000.0);
        self.is_in_step = true;
        Step { due: self.next }
    }

    /// Sets the time of the next step, or ends the animation. Returns whether the ending needs one more pass.
    pub fn end_step(&mut self, step: Step, outcome: Outcome<()>, stage: &mut Stage, now: f64) -> Outcome<bool> {
        let was_playing = self.state == State::Playing;
        self.is_in_step = false;
        // An abandoned step ends the animation, which would otherwise fail again. After an error, the animation
        // continues once the scene is corrected.
        let has_error = outcome.as_ref().is_err_and(|fault| fault.is_error());
        self.state = if has_error { State::Playing } else { State::Ended };
        outcome?;

        let Some(animation) = &stage.scene.animation else { return Ok(false) };
        let goes_on = was_playing && (stage.vm.holds(Some(animation.condition))? || animation.repeats);
        if !goes_on {
            return Ok(!animation.wakes);
        }
        // A step that is a little late does not delay those that follow, but missed ones are not made up.
        self.next = step.due.max(now - FRAME / 2.0) + delay(stage)?;
        self.last = now;
        self.state = State::Playing;
        Ok(false)
    }
}
