//! Evaluates a unit for many samples at once, as they are asked for one by one.
//!
//! While a family, a curve, a surface or a grid is sampled, the first run of each unit translates it to a tape. The tape
//! works out a slice of samples in one go, and each run then only takes its own results. So the caller's order of
//! evaluation stands, and a unit that has no tape is run in its turn as ever.
//!
//! A tape has the values of the scene's other variables built in. Once something may have changed one, slicing ends.

mod tape;
mod terms;
mod translate;

use escena_lang::scene::{Unit, Var};
use rustc_hash::FxHashSet;

use self::tape::{LANES, Lanes, Tape};
use self::translate::{Translation, translate};
use super::machine::{HasMachine, slot};
use crate::bounds::fault::Outcome;
use crate::run::context::Context;
use crate::shortcuts;
use crate::values::value::Slot;

/// Translating costs about as much as this many plain runs.
const FEWEST_SAMPLES: usize = 32;

/// A unit that has been run for some sample.
struct Met {
    unit: Unit,
    tape: Option<Tape>,
    /// The number of the slice that its tape holds.
    slice: Option<usize>,
}

/// A run of samples that is under way.
pub struct Slices {
    inputs: Vec<Slot>,
    count: usize,
    /// The machine's count of those when it began.
    unnamed_writes: u64,
    /// The values of the inputs in the present slice.
    values: Vec<Lanes>,
    /// The number of the present sample.
    sample: usize,
    met: Vec<Met>,
    /// The variables that must keep their values, for the tapes to be right.
    assumed: FxHashSet<Slot>,
    /// Those that may change from one sample to the next.
    written: FxHashSet<Slot>,
}

/// What has become of a unit's run.
#[derive(PartialEq, Eq)]
pub enum Run {
    Done,
    /// It is to be run the plain way.
    Plain,
    /// So is all from now on.
    PlainForGood,
}

impl Slices {
    #[inline]
    pub fn run(&mut self, context: &mut Context, unit: Unit) -> Outcome<Run> {
        if context.unnamed_writes != self.unnamed_writes {
            return Ok(Run::PlainForGood);
        }
        let position = self.met.iter().position(|met| met.unit == unit);
        let Some(position) = position.or_else(|| self.meet(context, unit)) else { return Ok(Run::PlainForGood) };
        let met = &mut self.met[position];
        let Some(tape) = &mut met.tape else { return Ok(Run::Plain) };
        let slice = Some(self.sample / LANES);
        if std::mem::replace(&mut met.slice, slice) != slice {
            let Some(cost) = tape.run(&self.values, &context.state) else { return Ok(Run::PlainForGood) };
            context.budget.place = context.program.chunks[unit.0 as usize].span;
            context.pay(cost)?;
        }
        tape.deliver(self.sample % LANES, &mut context.state);
        Ok(Run::Done)
    }

    /// Adds a unit to those that have been met, and gives its position. `None` if it could spoil a tape.
    #[cold]
    fn meet(&mut self, context: &mut Context, unit: Unit) -> Option<usize> {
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
        self.met.push(Met { unit, tape, slice: None });
        self.assumed.is_disjoint(&self.written).then_some(self.met.len() - 1)
    }
}

/// The samples of some borrowed variables.
pub struct Samples<'a, const N: usize, Values: Fn(usize) -> [f64; N]> {
    pub vars: [Var; N],
    pub count: usize,
    /// Gives the variables' values for each sample, by its number.
    pub values: Values,
    /// Other variables that the caller sets meanwhile.
    pub also_set: &'a [Var],
}

impl<const N: usize, Values: Fn(usize) -> [f64; N]> Samples<'_, N, Values> {
    /// Calls `visit` for each sample in turn, with its values, while the variables hold them.
    #[inline]
    pub fn each<H: HasMachine>(
        self,
        holder: &mut H,
        mut visit: impl FnMut(&mut H, [f64; N]) -> Outcome<()>,
    ) -> Outcome<()> {
        let vm = holder.machine();
        let is_sliced = self.count >= FEWEST_SAMPLES && shortcuts::are_on() && vm.context.trace.is_none();
        vm.slices = is_sliced.then(|| {
            let inputs = self.vars.map(slot);
            Box::new(Slices {
                inputs: inputs.into(),
                count: self.count,
                unnamed_writes: vm.context.unnamed_writes,
                values: vec![[0.0; LANES]; N],
                sample: 0,
                met: Vec::new(),
                assumed: inputs.into_iter().collect(),
                written: self.also_set.iter().copied().map(slot).collect(),
            })
        });
        let outcome = (0..self.count).try_for_each(|sample| {
            let vm = holder.machine();
            if let Some(slices) = &mut vm.slices {
                slices.sample = sample;
                if sample % LANES == 0 {
                    self.fill(&mut slices.values, sample);
                }
            }
            let values = (self.values)(sample);
            for (var, value) in self.vars.into_iter().zip(values) {
                vm.lend(var, value);
            }
            visit(holder, values)
        });
        holder.machine().slices = None;
        outcome
    }

    /// Gives a slice its inputs. The last is filled up with its last sample.
    fn fill(&self, inputs: &mut [Lanes], first: usize) {
        for lane in 0..LANES {
            for (input, value) in inputs.iter_mut().zip((self.values)((first + lane).min(self.count - 1))) {
                input[lane] = value;
            }
        }
    }
}
