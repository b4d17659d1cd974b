//! What happens as time passes: the animation steps, and what is held down acts again. Times are in milliseconds.

use escena_vm::Outcome;

use super::{controls, handles};
use crate::host::Host;
use crate::live::Live;
use crate::parts::carry::Carry;
use crate::parts::pointer::Grab;

/// How often the time of an audio control is brought up to date, in milliseconds.
const SOUND_TICK: f64 = 250.0;

/// When `advance` will next have something to do, in the scene or in its frames.
pub fn next_due(live: &Live) -> Option<f64> {
    if live.fault().is_some() {
        return None;
    }
    let step = live.playback.due().filter(|_| !live.world.is_paused.get());
    let own = [
        step,
        live.user.glide.map(|glide| glide.next_frame),
        live.user.pointer.repeat_due(),
        live.sounds.is_seen_playing(&live.stage).then(|| ((live.clock.now / SOUND_TICK).floor() + 1.0) * SOUND_TICK),
        live.user.carry.as_ref().and_then(Carry::due),
    ];
    own.into_iter().chain(live.frames.pages().map(next_due)).flatten().min_by(f64::total_cmp)
}

/// Sets the clock, and does once whatever has come due.
pub fn advance(live: &mut Live, now: f64) {
    let is_paused = live.world.is_paused.get();
    if is_paused {
        delay(live, now - live.clock.now);
    }
    live.clock.now = now;
    // For a user who wants less motion, a glide is over at its first frame.
    let glide_time =
        if live.user.carry.is_some() && live.world.outside.wants_less_motion() { f64::INFINITY } else { now };
    live.user.carry = live.user.carry.take().and_then(|carry| carry.advance(glide_time));
    live.user.glide = live.user.glide.and_then(|glide| glide.advanced(now));
    if live.sounds.is_seen_playing(&live.stage) {
        live.sounds.publish(&mut live.stage);
    }
    if !is_paused && live.playback.due().is_some_and(|due| due <= now) {
        live.guarded(Live::step);
    }
    if live.user.pointer.repeat_due().is_some_and(|due| due <= now) {
        live.guarded(repeat);
    }
    for space in 0..live.stage.spaces.len() {
        live.with_page(space, |page| advance(page, now));
        if live.frames.page(space).is_some_and(|page| page.frames.has_calls_to_parent()) {
            live.guarded(Live::run_calls_from_frames);
        }
    }
}

/// Goes to the animation's next step, or runs a pass if it is not playing.
pub fn tick(live: &mut Live) {
    match live.playback.due() {
        Some(due) => advance(live, due),
        None => live.guarded(Live::pass),
    }
}

/// Whether an animation is playing or has been paused by the inspector, in the scene or in its frames.
pub fn has_animation(live: &Live) -> bool {
    live.playback.due().is_some() || live.frames.pages().any(has_animation)
}

/// Runs the next step of each paused animation, as if its time had come.
pub fn step_while_paused(live: &mut Live) {
    if let Some(due) = live.playback.due() {
        delay(live, live.clock.now - due);
        live.guarded(Live::step);
    }
    for space in 0..live.stage.spaces.len() {
        live.with_page(space, step_while_paused);
    }
}

/// Shifts the scene's start and its animation later by `time`, so that a pause does not count as elapsed.
fn delay(live: &mut Live, time: f64) {
    live.clock.started += time;
    live.playback = live.playback.delayed(time);
}

fn repeat(live: &mut Live) -> Outcome<()> {
    live.user.pointer.stop_repeating();
    match live.user.pointer.grab() {
        Some((_, Grab::Part { control, part })) => controls::act_while_held(live, control, part),
        Some((_, Grab::Handle { control, offset })) => handles::drag(live, control, offset),
        _ => Ok(()),
    }
}
