//! Records what each variable held before a piece of work. A variable is noted just before the first unit that can reach it.

use std::ops::Range;

use escena_lang::scene::Unit;
use rustc_hash::FxHashMap;

use super::Context;
use super::contents::Encoder;
use crate::code::op::{Address, Storage};
use crate::stack::Stack;
use crate::values::state::State;
use crate::values::value::{Kind, Slot};
use crate::watching::reach::Reach;

/// What a piece of work depended on, and what it left behind.
#[derive(Default)]
pub struct Recording {
    inputs: Vec<Storage>,
    /// What the inputs held, one after another.
    words: Vec<u64>,
    pub outputs: Vec<(Slot, f64)>,
    /// The program's generation when this was recorded.
    pub generation: u64,
}

/// A place that the work can reach.
struct Reached {
    place: Storage,
    /// Where the place's earlier contents are among the recorder's words.
    words: Range<usize>,
    is_input: bool,
    is_written: bool,
}

#[derive(Default)]
pub struct Recorder {
    is_on: bool,
    /// The number of this recording, from 1.
    serial: u64,
    /// For each unit, the serial number of the last recording that ran it.
    last_run_in: Vec<u64>,
    reached: Vec<Reached>,
    positions: FxHashMap<Storage, usize>,
    words: Vec<u64>,
    most_words: usize,
}

fn encode(state: &State, place: Storage, words: &mut Vec<u64>, most: usize) -> Option<()> {
    Encoder { state, words, most }.place(place, state.slots[place.slot()])
}

impl Recorder {
    pub fn start(&mut self, most_words: usize) {
        self.is_on = true;
        self.serial += 1;
        self.most_words = most_words;
        self.reached.clear();
        self.positions.clear();
        self.words.clear();
    }

    /// Abandons the recording.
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

    /// Finds or adds the note of a place. A new note has what the place held before the work. `None` if there is no room
    /// for those contents.
    fn note(&mut self, place: Storage, is_input_if_new: bool, state: &State, stack: &Stack) -> Option<&mut Reached> {
        let position = *self.positions.entry(place).or_insert(self.reached.len());
        if position == self.reached.len() {
            let slot = place.slot();
            // If a parameter or a local hides the variable, its own value is the outermost hidden one.
            let outermost = stack.hidden.iter().find(|hidden| hidden.slot == slot);
            let value = outermost.map_or(state.slots[slot], |hidden| hidden.value);
            let start = self.words.len();
            Encoder { state, words: &mut self.words, most: self.most_words }.place(place, value)?;
            let words = start..self.words.len();
            self.reached.push(Reached { place, words, is_input: is_input_if_new, is_written: false });
        }
        self.reached.get_mut(position)
    }

    /// Notes all that some code can reach. A place is an input unless the first code to reach it surely replaces it
    /// before reading it. Nested code, which is `_Eval_`, runs partway through a unit and perhaps before that
    /// replacement, so all that it reaches is an input.
    fn add(&mut self, reach: &Reach, is_nested: bool, state: &State, stack: &Stack) -> Option<()> {
        for &place in &reach.reads {
            self.note(place, true, state, stack)?.is_input |= is_nested;
        }
        for &place in &reach.writes {
            self.note(place, is_nested || !reach.replaces.contains(&place), state, stack)?.is_written = true;
        }
        Some(())
    }

    /// Ends the recording. `None` if none was being made, or if a written place has changed and does not now hold a
    /// number.
    pub fn finish(&mut self, state: &State, generation: u64) -> Option<Recording> {
        if !std::mem::take(&mut self.is_on) {
            return None;
        }
        let mut recording = Recording { generation, ..Recording::default() };
        let mut now = Vec::new();
        for Reached { place, words, mut is_input, is_written } in self.reached.drain(..) {
            let before = &self.words[words];
            match place {
                _ if !is_written => {}
                Storage::Value(slot) if let Kind::Number(number) = state.slots[slot].kind() => {
                    recording.outputs.push((slot, number));
                }
                // A replay writes only numbers, so any other result must be there already.
                _ => {
                    now.clear();
                    encode(state, place, &mut now, before.len()).filter(|()| now == before)?;
                    is_input = true;
                }
            }
            if is_input {
                recording.inputs.push(place);
                recording.words.extend(before);
            }
        }
        Some(recording)
    }

    /// Whether the inputs of a recording are as they were.
    pub fn inputs_are_unchanged(&mut self, recording: &Recording, state: &State) -> bool {
        self.words.clear();
        let most = recording.words.len();
        recording.inputs.iter().all(|place| encode(state, *place, &mut self.words, most).is_some())
            && self.words == recording.words
    }
}

impl Context {
    /// Notes a unit that is about to run for the first time in this recording.
    #[cold]
    pub fn record_unit(&mut self, unit: Unit) {
        self.recorder.last_run_in.resize(self.program.chunks.len(), 0);
        self.recorder.last_run_in[unit.0 as usize] = self.recorder.serial;
        if let Some(entry) = self.program.chunks[unit.0 as usize].entry {
            self.record_code(entry, false);
        }
        // A unit's result may be a plain variable, which no instruction reads and so no reach holds. It is an input
        // too.
        let Self { program, recorder, state, stack, .. } = self;
        for &slot in program.chunks[unit.0 as usize].results.iter().filter(|slot| program.name(**slot).is_some()) {
            recorder.is_on = recorder.is_on && recorder.note(Storage::Value(slot), true, state, stack).is_some();
        }
    }

    /// Notes the code of a text that `_Eval_` is about to run.
    pub fn record_evaluation(&mut self, entry: Address) {
        if self.recorder.is_on {
            self.record_code(entry, true);
        }
    }

    fn record_code(&mut self, entry: Address, is_nested: bool) {
        let added =
            self.reach_of(entry).and_then(|reach| self.recorder.add(&reach, is_nested, &self.state, &self.stack));
        self.recorder.is_on = added.is_some();
    }

    /// Notes a variable that the player itself is about to read or set. It counts as written in either case.
    pub fn record_use(&mut self, slot: Slot) {
        let Self { recorder, state, stack, .. } = self;
        if recorder.is_on {
            match recorder.note(Storage::Value(slot), true, state, stack) {
                Some(reached) => reached.is_written = true,
                None => recorder.give_up(),
            }
        }
    }
}
