//! Evaluates a unit for many samples at once, though the caller asks for the samples one by one.
//!
//! While a family, a curve, a surface or a grid is sampled, the first run of each unit translates the unit to a tape. The tape
//! computes a whole slice of samples, and each later run only fetches the results of its own sample. So the caller's order of
//! evaluation is kept, and a unit that has no tape is interpreted in its turn.
//!
//! A tape has the values of the scene's other variables built in, so slicing ends once any of them may have changed.

mod tape;
mod terms;
mod translate;

use escena_lang::scene::Unit;
use rustc_hash::FxHashSet;

use self::tape::{LANES, Lanes, Tape};
use self::translate::{Translation, translate};
use crate::bounds::fault::Outcome;
use crate::context::Context;
use crate::values::value::Slot;

/// A unit that has been run for some sample.
struct SeenUnit {
    unit: Unit,
    tape: Option<Tape>,
    /// The number of the slice whose results are in the tape's registers.
    slice: Option<usize>,
}

/// A run of samples that is under way.
pub struct Slices {
    inputs: Vec<Slot>,
    count: usize,
    /// The context's count of unnamed writes when sampling began. Any further such write could invalidate the tapes.
    unnamed_writes: u64,
    /// The values of the inputs in the present slice.
    values: Vec<Lanes>,
    /// The number of the present sample.
    sample: usize,
    seen: Vec<SeenUnit>,
    /// The variables that must keep their values, for the tapes to be right.
    assumed: FxHashSet<Slot>,
    /// The variables that may change from one sample to the next.
    written: FxHashSet<Slot>,
}

/// What the caller must do after offering a unit to `Slices::run`.
#[derive(PartialEq, Eq)]
pub enum Run {
    Done,
    /// Interpret this unit.
    Plain,
    /// Interpret this unit, and stop slicing for the remaining samples.
    StopSlicing,
}

impl Slices {
    /// Starts a run of `count` samples that differ in `inputs`. The caller also sets the slots in `written`.
    pub fn new(context: &Context, inputs: &[Slot], count: usize, written: FxHashSet<Slot>) -> Self {
        Self {
            inputs: inputs.into(),
            count,
            unnamed_writes: context.unnamed_writes,
            values: vec![[0.0; LANES]; inputs.len()],
            sample: 0,
            seen: Vec::new(),
            assumed: inputs.iter().copied().collect(),
            written,
        }
    }

    /// Moves to a sample. If it starts a slice, `inputs_of` gives the inputs of each sample in the slice. The last
    /// slice is padded with the last sample.
    #[inline]
    pub fn go_to<const N: usize>(&mut self, sample: usize, inputs_of: impl Fn(usize) -> [f64; N]) {
        self.sample = sample;
        if sample.is_multiple_of(LANES) {
            for lane in 0..LANES {
                for (input, value) in self.values.iter_mut().zip(inputs_of((sample + lane).min(self.count - 1))) {
                    input[lane] = value;
                }
            }
        }
    }

    #[inline]
    pub fn run(&mut self, context: &mut Context, unit: Unit) -> Outcome<Run> {
        if context.unnamed_writes != self.unnamed_writes {
            return Ok(Run::StopSlicing);
        }
        let position = self.seen.iter().position(|seen| seen.unit == unit);
        let Some(position) = position.or_else(|| self.add_unit(context, unit)) else { return Ok(Run::StopSlicing) };
        let seen = &mut self.seen[position];
        let Some(tape) = &mut seen.tape else { return Ok(Run::Plain) };
        let slice = Some(self.sample / LANES);
        if std::mem::replace(&mut seen.slice, slice) != slice {
            let Some(cost) = tape.run(&self.values, &context.state) else { return Ok(Run::StopSlicing) };
            context.budget.place = context.program.chunks[unit.0 as usize].span;
            context.pay(cost)?;
        }
        tape.deliver(self.sample % LANES, &mut context.state);
        Ok(Run::Done)
    }

    /// Translates a unit on its first run, and gives its position in `seen`. `None` if it could invalidate a tape.
    #[cold]
    fn add_unit(&mut self, context: &mut Context, unit: Unit) -> Option<usize> {
        let chunk = &context.program.chunks[unit.0 as usize];
        let entry = chunk.entry?;
        let translation = translate(context, chunk, &self.inputs, self.count);
        let tape = match translation.filter(|translation| translation.assumed.is_disjoint(&self.written)) {
            Some(Translation { tape, assumed, written, evaluations }) => {
                self.assumed.extend(assumed);
                self.written.extend(written);
                for entry in evaluations {
                    context.record_evaluation(entry);
                }
                Some(tape)
            }
            // A unit with no tape may run between the others only if it writes nothing.
            None if context.reach_of(entry).is_some_and(|reach| reach.writes.is_empty() && !reach.evaluates) => None,
            None => return None,
        };
        self.seen.push(SeenUnit { unit, tape, slice: None });
        self.assumed.is_disjoint(&self.written).then_some(self.seen.len() - 1)
    }
}
