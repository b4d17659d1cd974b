//! The animations: starting, pausing and stepping them. All times are in milliseconds.

use escena_lang::scene::Scene;
use escena_lang::scene::settings::Animation;
use escena_lang::scene::settings::Published;
use escena_lang::syntax::Name;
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
    /// It would be playing if its activity were shown.
    Resting,
}

#[derive(Clone, Copy, Debug, Default)]
struct Playback {
    state: State,
    /// When the last step ran, or the animation was started.
    last: f64,
    /// When the next step is due.
    next: f64,
    is_in_step: bool,
}

/// The state of each of a scene's animations, by its number. One that is not here has not begun.
#[derive(Clone, Debug, Default)]
pub struct Playbacks(Vec<Playback>);

/// A step that has begun.
pub struct Step {
    animation: usize,
    /// When the step was due, which may be a little before it ran.
    due: f64,
    /// The seconds since the one before.
    elapsed: f64,
}

impl Step {
    /// Runs the animation's `do`.
    pub fn run(&self, stage: &mut Stage) -> Outcome<()> {
        stage.publish(Published::Delta, self.elapsed);
        stage.scene.animations[self.animation].step.map_or(Ok(()), |step| stage.vm.run(step))
    }
}

fn number_of(scene: &Scene, id: &Name) -> Option<usize> {
    scene.animations.iter().position(|animation| animation.id == *id)
}

/// A digest of what an animation does, and whether it starts and repeats by itself.
fn fingerprint(scene: &Scene, number: usize) -> (u64, bool, bool) {
    let animation = &scene.animations[number];
    let units = [animation.init, animation.step, Some(animation.condition)];
    (scene.code.fingerprint(units.into_iter().flatten()), animation.auto, animation.repeats)
}

fn delay(stage: &mut Stage, number: usize) -> Outcome<f64> {
    Ok(stage.vm.number(stage.scene.animations[number].delay)?.max(FRAME))
}

/// Runs the `init` of the animation with this id.
pub fn run_init(stage: &mut Stage, id: &Name) -> Outcome<()> {
    let init = number_of(&stage.scene, id).and_then(|number| stage.scene.animations[number].init);
    init.map_or(Ok(()), |init| stage.vm.run(init))
}

impl Playbacks {
    fn get(&self, number: usize) -> Playback {
        self.0.get(number).copied().unwrap_or_default()
    }

    fn get_mut(&mut self, number: usize) -> &mut Playback {
        self.0.resize(self.0.len().max(number + 1), Playback::default());
        &mut self.0[number]
    }

    /// When the next step is due, if any animation is playing.
    pub fn due(&self) -> Option<f64> {
        self.0.iter().filter(|own| own.state == State::Playing).map(|own| own.next).min_by(f64::total_cmp)
    }

    pub fn end(&mut self) {
        self.0.iter_mut().for_each(|own| own.state = State::Ended);
    }

    /// These playbacks with their times shifted later by `delay`.
    pub fn delayed(&self, delay: f64) -> Self {
        Self(self.0.iter().map(|own| Playback { last: own.last + delay, next: own.next + delay, ..*own }).collect())
    }

    /// Whether two versions have the same animations, and each plays in both or in neither.
    pub fn is_like(&self, scene: &Scene, other: &Self, other_scene: &Scene) -> bool {
        let is_alike = |number| {
            self.get(number).state == other.get(number).state
                && fingerprint(scene, number) == fingerprint(other_scene, number)
        };
        scene.animations.len() == other_scene.animations.len() && (0..scene.animations.len()).all(is_alike)
    }

    /// The playbacks with which a new version of the scene goes on.
    pub fn inherited(&self, old: &Scene, new: &Scene, now: f64) -> Self {
        let inherit = |animation: &Animation| {
            let Some(number) = number_of(old, &animation.id) else { return Playback::default() };
            let own = self.get(number);
            // A long pause that has just been shortened is not waited out.
            let is_same_delay =
                new.code.fingerprint([animation.delay]) == old.code.fingerprint([old.animations[number].delay]);
            if is_same_delay { own } else { Playback { next: own.next.min(now + FRAME), ..own } }
        };
        Self(new.animations.iter().map(inherit).collect())
    }

    /// The animations that start-up starts from their `init`. After a reload, one that had ended starts again only if it has
    /// been edited.
    pub fn starting_by_themselves(&self, scene: &Scene, old: Option<&Scene>) -> Vec<usize> {
        let starts = |number: &usize| {
            let animation = &scene.animations[*number];
            let before = old.and_then(|old| Some(fingerprint(old, number_of(old, &animation.id)?)));
            animation.auto && self.get(*number).state == State::Ended && before != Some(fingerprint(scene, *number))
        };
        (0..scene.animations.len()).filter(starts).collect()
    }

    pub fn resume(&mut self, stage: &mut Stage, number: usize, now: f64) -> Outcome<()> {
        let next = now + delay(stage, number)?;
        let own = self.get_mut(number);
        (own.state, own.last, own.next) = (State::Playing, now, next);
        Ok(())
    }

    /// The `animate` action, for the animation with this id.
    pub fn toggle(&mut self, stage: &mut Stage, id: &Name, now: f64) -> Outcome<()> {
        let Some(number) = number_of(&stage.scene, id) else { return Ok(()) };
        let own = self.get_mut(number);
        match own.state {
            State::Playing if own.is_in_step => own.state = State::Ended,
            State::Playing | State::Resting => own.state = State::Paused,
            State::Paused => self.resume(stage, number, now)?,
            State::Ended => {
                run_init(stage, id)?;
                self.resume(stage, number, now)?;
            }
        }
        Ok(())
    }

    /// Starts each animation whose `when` has become true, and brings its next step forward if its pause has become shorter.
    /// That of an activity plays only while the activity is shown.
    pub fn wake(&mut self, stage: &mut Stage, now: f64) -> Outcome<()> {
        for (number, animation) in stage.scene.clone().animations.iter().enumerate() {
            let own = self.get_mut(number);
            match own.state {
                State::Playing if !stage.shows_part(animation.part) => own.state = State::Resting,
                _ if !stage.shows_part(animation.part) => {}
                State::Resting => self.resume(stage, number, now)?,
                _ if !animation.wakes => {}
                State::Ended if stage.vm.holds(Some(animation.condition))? => self.toggle(stage, &animation.id, now)?,
                State::Playing if own.last < now => own.next = own.next.min(now + delay(stage, number)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// Begins the steps that are due first, or within half a frame of those. The caller runs them and one pass, and gives the
    /// outcome to `end_steps`.
    pub fn begin_steps(&mut self, now: f64) -> Vec<Step> {
        let latest = self.due().unwrap_or(now).max(now) + FRAME / 2.0;
        let due = self.0.iter_mut().enumerate().filter(|(_, own)| own.state == State::Playing && own.next <= latest);
        let begin = |(animation, own): (usize, &mut Playback)| {
            own.is_in_step = true;
            Step { animation, due: own.next, elapsed: (now - own.last) / 1000.0 }
        };
        due.map(begin).collect()
    }

    /// Sets the time of each animation's next step, or ends it. Returns whether an ending needs one more pass.
    pub fn end_steps(&mut self, steps: Vec<Step>, outcome: Outcome<()>, stage: &mut Stage, now: f64) -> Outcome<bool> {
        // An abandoned step ends the animation, which would otherwise fail again. After an error, the animation
        // continues once the scene is corrected.
        let has_error = outcome.as_ref().is_err_and(|fault| fault.is_error());
        let mut were_playing = Vec::new();
        for step in &steps {
            let own = self.get_mut(step.animation);
            were_playing.push(own.state == State::Playing);
            (own.is_in_step, own.state) = (false, if has_error { State::Playing } else { State::Ended });
        }
        outcome?;
        let (scene, mut owes_pass) = (stage.scene.clone(), false);
        for (step, was_playing) in steps.into_iter().zip(were_playing) {
            let animation = &scene.animations[step.animation];
            if was_playing && (stage.vm.holds(Some(animation.condition))? || animation.repeats) {
                // A step that is a little late does not delay those that follow, but missed ones are not made up.
                let next = step.due.max(now - FRAME / 2.0) + delay(stage, step.animation)?;
                *self.get_mut(step.animation) = Playback { state: State::Playing, last: now, next, is_in_step: false };
            } else {
                owes_pass |= !animation.wakes;
            }
        }
        Ok(owes_pass)
    }
}
