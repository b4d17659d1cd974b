//! Skips work whose inputs are what they were the last time that it was done.
//!
//! While the work is done, `recorder` notes every variable that its units can reach. If those hold the same again, the
//! work would go the same way, so it is enough to give the variables that it assigned the same numbers once more.

use super::{HasMachine, Machine};
use crate::bounds::fault::Outcome;
use crate::context::Context;
use crate::context::recorder::Recording;
use crate::shortcuts;
use crate::values::value::Value;

/// The recorded contents may take this many words, and two more for each step of the work's previous run, up to
/// `MOST_ROOM`. With more, comparing them could cost more than doing the work.
const LEAST_ROOM: usize = 256;
const MOST_ROOM: usize = 200_000;
/// Recording costs too much beside work of fewer steps than this. If such work keeps changing, it is recorded only now and then.
const LIGHT_WORK: usize = 2000;
const RECORDING_INTERVAL: u32 = 8;

/// What is remembered of one piece of work, from one pass to the next.
#[derive(Default)]
pub struct Memo {
    recording: Option<Recording>,
    /// How many steps the work took when it was last done.
    steps: usize,
    /// How many times in a row the work could not be skipped.
    misses: u32,
}

impl Memo {
    /// If the work would go as it last did, leaves the variables as it did. Tells whether the work can be skipped.
    fn replay(&self, context: &mut Context) -> bool {
        let Some(recording) = &self.recording else { return false };
        if recording.generation != context.reaches.generation
            || !context.recorder.inputs_are_unchanged(recording, &context.state)
        {
            return false;
        }
        for &(slot, number) in &recording.outputs {
            context.state.slots[slot] = Value(number);
        }
        true
    }

    /// Does the work, or replays its assignments and gives `None` if its inputs are unchanged. The work must depend
    /// only on the scene's variables, or else call `Machine::forbid_reuse`.
    pub fn unless_unchanged<H: HasMachine, T>(
        &mut self,
        holder: &mut H,
        work: impl FnOnce(&mut H) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let context = &mut holder.machine().context;
        let may_reuse = shortcuts::are_on() && context.trace.is_none();
        if may_reuse && self.replay(context) {
            self.misses = 0;
            return Ok(None);
        }
        self.misses = self.misses.wrapping_add(1);
        let keeps_changing = self.steps < LIGHT_WORK && self.misses > RECORDING_INTERVAL;
        if may_reuse && (!keeps_changing || self.misses.is_multiple_of(RECORDING_INTERVAL)) {
            context.recorder.start((LEAST_ROOM + 2 * self.steps).min(MOST_ROOM));
        }
        let spent_before = context.budget.used();
        let outcome = work(holder);
        let context = &mut holder.machine().context;
        let recording = context.recorder.finish(&context.state, context.reaches.generation);
        self.recording = recording.filter(|_| outcome.is_ok());
        self.steps = (context.budget.used() - spent_before) as usize;
        outcome.map(Some)
    }
}

impl Machine {
    /// Notes that the work in hand depends on more than variables, or does more than set them.
    pub fn forbid_reuse(&mut self) {
        self.context.recorder.give_up();
    }
}
