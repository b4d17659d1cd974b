//! Notes how each variable stood before a piece of work, just before the first unit runs that can reach it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::contents::Speller;
use crate::scene::Unit;
use crate::vm::context::Context;
use crate::vm::op::Address;
use crate::vm::reach::{Definitions, Place, Reach};
use crate::vm::stack::Stack;
use crate::vm::state::State;
use crate::vm::value::{Kind, Slot};

/// What a piece of work depended on, and what it left behind.
#[derive(Default)]
pub struct Recording {
    inputs: Vec<Place>,
    /// What the inputs held, one after another.
    words: Vec<u64>,
    pub outputs: Vec<(Slot, f64)>,
    /// That of the code.
    pub generation: u64,
}

/// A place that the work can reach.
struct Reached {
    place: Place,
    /// What it held before the work, among the recorder's words.
    words: Range<usize>,
    is_input: bool,
    is_written: bool,
}

#[derive(Default)]
pub struct Recorder {
    is_on: bool,
    /// The number of this recording, from 1.
    serial: u64,
    /// By unit, the last recording that has run it.
    last_run_in: Vec<u64>,
    reached: Vec<Reached>,
    positions: FxHashMap<Place, usize>,
    words: Vec<u64>,
    most_words: usize,
    /// An outdated recording, whose memory the next one takes.
    spare: Option<Recording>,
}

fn spell(state: &State, place: Place, words: &mut Vec<u64>, most: usize) -> Option<()> {
    let (Place::Value(slot) | Place::Cells(slot)) = place;
    Speller { state, words, most }.place(place, state.slots[slot])
}

impl Recorder {
    pub(super) fn start(&mut self, most_words: usize, spare: Option<Recording>) {
        self.is_on = true;
        self.serial += 1;
        self.most_words = most_words;
        self.spare = spare;
        self.reached.clear();
        self.positions.clear();
        self.words.clear();
    }

    /// Ends the recording, with nothing to show for it.
    pub fn give_up(&mut self) {
        self.is_on = false;
    }

    /// The number of the recording that is being made.
    #[inline]
    pub fn serial(&self) -> Option<u64> {
        self.is_on.then_some(self.serial)
    }

    /// Whether a recording is being made that has not yet met this unit.
    #[inline]
    pub fn lacks(&self, unit: Unit) -> bool {
        self.is_on && self.last_run_in.get(unit.0 as usize) != Some(&self.serial)
    }

    /// The note of a place, which is made if it is new. `None` if there is no room for it.
    fn reach(&mut self, place: Place, is_input: bool, state: &State, stack: &Stack) -> Option<&mut Reached> {
        let position = *self.positions.entry(place).or_insert(self.reached.len());
        if position == self.reached.len() {
            let (Place::Value(slot) | Place::Cells(slot)) = place;
            let outermost = stack.hidden.iter().find(|hidden| hidden.slot == slot);
            let value = outermost.map_or(state.slots[slot], |hidden| hidden.value);
            let start = self.words.len();
            Speller { state, words: &mut self.words, most: self.most_words }.place(place, value)?;
            self.reached.push(Reached { place, words: start..self.words.len(), is_input, is_written: false });
        }
        self.reached.get_mut(position)
    }

    /// Notes all that some code can reach. `is_nested` if it runs in the midst of a unit, which may not yet have made the
    /// assignments that it is sure to make.
    fn add(&mut self, reach: &Reach, is_nested: bool, state: &State, stack: &Stack) -> Option<()> {
        for &place in &reach.reads {
            self.reach(place, true, state, stack)?.is_input |= is_nested;
        }
        for &place in &reach.writes {
            self.reach(place, is_nested || !reach.replaces.contains(&place), state, stack)?.is_written = true;
        }
        Some(())
    }

    /// `None` if the work cannot be reused. It may have assigned numbers, but all else must be as it found it.
    pub(super) fn finish(&mut self, state: &State, generation: u64) -> Option<Recording> {
        if !std::mem::take(&mut self.is_on) {
            return None;
        }
        let mut recording = self.spare.take().unwrap_or_default();
        recording.generation = generation;
        recording.inputs.clear();
        recording.words.clear();
        recording.outputs.clear();
        for Reached { place, words, is_input, is_written } in self.reached.drain(..) {
            let before = &self.words[words];
            let output = match place {
                Place::Value(slot) if is_written && matches!(state.slots[slot].kind(), Kind::Number(_)) => {
                    Some((slot, state.slots[slot].0))
                }
                _ => None,
            };
            recording.outputs.extend(output);
            if is_written && output.is_none() {
                let start = recording.words.len();
                spell(state, place, &mut recording.words, start + before.len())?;
                if recording.words[start..] != *before {
                    return None;
                }
            } else if is_input {
                recording.words.extend(before);
            } else {
                continue;
            }
            recording.inputs.push(place);
        }
        Some(recording)
    }

    /// Whether the inputs of a recording are as they were.
    pub(super) fn holds(&mut self, recording: &Recording, state: &State) -> bool {
        self.words.clear();
        let most = recording.words.len();
        recording.inputs.iter().all(|place| spell(state, *place, &mut self.words, most).is_some())
            && self.words == recording.words
    }
}

impl Context {
    /// Notes a unit that is about to run, which the recorder lacks.
    #[cold]
    pub fn record_unit(&mut self, unit: Unit) {
        let Self { program, functions, iteration_limit, reaches, recorder, state, stack, .. } = self;
        recorder.last_run_in.resize(program.chunks.len(), 0);
        recorder.last_run_in[unit.0 as usize] = recorder.serial;
        let chunk = &program.chunks[unit.0 as usize];
        if let Some(entry) = chunk.entry {
            let reach =
                reaches.of_code(Definitions { program, functions, iteration_limit: *iteration_limit }, entry, &[]);
            recorder.is_on = reach.is_some_and(|reach| recorder.add(&reach, false, state, stack).is_some());
        }
        for &slot in chunk.results.iter().filter(|slot| program.name(**slot).is_some()) {
            recorder.is_on = recorder.is_on && recorder.reach(Place::Value(slot), true, state, stack).is_some();
        }
    }

    /// Notes the code of a text that `_Eval_` is about to run.
    pub fn record_evaluation(&mut self, entry: Address) {
        let Self { program, functions, iteration_limit, reaches, recorder, state, stack, .. } = self;
        if recorder.is_on {
            let reach =
                reaches.of_code(Definitions { program, functions, iteration_limit: *iteration_limit }, entry, &[]);
            recorder.is_on = reach.is_some_and(|reach| recorder.add(&reach, true, state, stack).is_some());
        }
    }

    /// Notes a variable that the player itself is about to read or set.
    pub fn record_use(&mut self, slot: Slot) {
        let Self { recorder, state, stack, .. } = self;
        if recorder.is_on {
            let reached = recorder.reach(Place::Value(slot), true, state, stack);
            recorder.is_on = reached.map(|reached| reached.is_written = true).is_some();
        }
    }
}
