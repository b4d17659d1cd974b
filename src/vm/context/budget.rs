//! The count of steps that stops a runaway scene, and tells where the steps went.
//!
//! The steps of a pass are handed out in shares. Whenever a share runs out, the running place is sampled, as by a profiler. So
//! the error points at the costly code, and not at whatever happens to take the last step.

use std::collections::BTreeMap;

use escena_lang::diagnostic::{Diagnostic, Hint, Span};

use crate::bounds::fault::{Fault, Outcome};
use crate::bounds::limits;
use crate::bounds::steps::Steps;
use crate::code::op::Address;
use crate::stack::Frame;
use crate::words::{VmHint, VmMessage};

const SHARE: i64 = limits::STEPS / 200;
/// Steps allowed past the limit, to see which loop is the one that never ends.
const GRACE: i64 = limits::STEPS / 10;
/// The most call addresses in one sample, counted from the outermost call.
const SAMPLED_CALLS: usize = 32;

/// What was running when a share ran out.
#[derive(Clone)]
struct Sample {
    steps: i64,
    place: Span,
    /// The instruction, and the calls that led to it.
    addresses: Vec<Address>,
    /// What to advise if this place is blamed.
    hint: Hint,
}

/// A running loop. Outer loops compare as less than inner ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Loop {
    call_depth: usize,
    start: Address,
    end: Address,
    place: Span,
}

#[derive(Clone)]
pub struct Budget {
    /// What is left of the present share. While it is below 0, the inner loop leaves every call and loop to `slow`.
    pub fuel: i64,
    /// Where a fault raised now is reported.
    pub place: Span,
    /// The instruction that is running, if any.
    pub address: Option<Address>,
    /// The size of the present share, which `fuel` started from.
    share: i64,
    /// The steps used in the earlier shares.
    spent: i64,
    samples: Vec<Sample>,
    /// The outermost loop that has gone round since the steps ran out.
    endless: Option<Loop>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            fuel: SHARE,
            place: Span::default(),
            address: None,
            share: SHARE,
            spent: 0,
            samples: Vec::new(),
            endless: None,
        }
    }
}

impl Budget {
    /// Deducts steps. Only the next `check` finds out whether the limit has been passed.
    #[inline]
    pub fn charge(&mut self, steps: Steps) {
        self.fuel -= i64::from(steps.0);
    }

    /// The steps of this pass so far.
    pub fn used(&self) -> i64 {
        self.spent + self.share - self.fuel
    }

    #[inline]
    pub fn check(&mut self, frames: &[Frame]) -> Outcome<()> {
        if self.fuel >= 0 { Ok(()) } else { self.end_share(frames, None) }
    }

    /// Pays for a round of the loop that starts at `start`, and ends at the instruction that is running.
    pub fn pay_for_round(&mut self, cost: Steps, start: Address, frames: &[Frame]) -> Outcome<()> {
        self.charge(cost);
        if self.spent >= limits::STEPS {
            let this = Loop { call_depth: frames.len(), start, end: self.address.unwrap_or(start), place: self.place };
            self.endless = Some(self.endless.map_or(this, |other| other.min(this)));
        }
        if self.fuel >= 0 { Ok(()) } else { self.end_share(frames, Some(VmHint::CheckTheEnd.into())) }
    }

    #[cold]
    fn end_share(&mut self, frames: &[Frame], hint: Option<Hint>) -> Outcome<()> {
        let steps = self.share - self.fuel;
        // Past the limit every instruction ends a share, so only large charges are worth a sample.
        if self.spent < limits::STEPS || steps >= SHARE {
            let calls = frames.iter().take(SAMPLED_CALLS).map(|frame| frame.back - 1);
            let is_recursion = frames.len() > 1 && steps < 2 * SHARE;
            let hint = hint.unwrap_or(if is_recursion { Hint::CheckRecursion } else { Hint::CheckTheSize });
            let addresses = calls.chain(self.address).collect();
            self.samples.push(Sample { steps, place: self.place, addresses, hint });
        }
        self.spent += steps;
        self.share = if self.spent < limits::STEPS { SHARE } else { -1 };
        self.fuel = self.share;
        if self.spent > limits::STEPS + GRACE { Err(self.blame()) } else { Ok(()) }
    }

    /// The runaway error, at the place where most of the steps went.
    fn blame(&self) -> Fault {
        let is_most = |steps: i64| 2 * steps >= self.spent;
        // A sample of two shares or more is one large piece of work, such as reading a table. No loop is at fault for that.
        let bulk = self.heaviest(|sample| sample.steps >= 2 * SHARE).filter(|(steps, _)| is_most(*steps));
        let endless = self.endless.filter(|endless| {
            let is_inside = |address: &Address| (endless.start..=endless.end).contains(address);
            let inside = self.samples.iter().filter(|sample| sample.addresses.iter().any(is_inside));
            is_most(inside.map(|sample| sample.steps).sum())
        });
        let (place, hint) = match (bulk, endless, self.heaviest(|_| true)) {
            (Some((_, sample)), ..) => (sample.place, Hint::CheckTheSize),
            (None, Some(endless), _) => (endless.place, VmHint::CheckTheEnd.into()),
            (None, None, Some((_, sample))) => (sample.place, sample.hint.clone()),
            (None, None, None) => (self.place, Hint::CheckTheSize),
        };
        Box::new(Diagnostic::error(place, VmMessage::Runaway { millions: limits::STEPS / 1_000_000 }).hint(hint))
    }

    /// Adds up the wanted samples by place. Gives the largest total, and one sample from that place.
    fn heaviest(&self, is_wanted: impl Fn(&Sample) -> bool) -> Option<(i64, &Sample)> {
        let mut by_place: BTreeMap<Span, (i64, &Sample)> = BTreeMap::new();
        for sample in self.samples.iter().filter(|sample| is_wanted(sample)) {
            by_place.entry(sample.place).or_insert((0, sample)).0 += sample.steps;
        }
        by_place.into_values().max_by_key(|(steps, _)| *steps)
    }
}
