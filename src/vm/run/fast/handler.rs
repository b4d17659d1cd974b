//! Steps, and what the handler of an instruction is given and gives back.

use super::dispatch::Handler;
use crate::code::op::Address;
use crate::run::context::Context;
use crate::run::stack::Hidden;
use crate::values::value::{NEAR_SLOTS, Value};

pub type Slots = [Value; NEAR_SLOTS];

#[derive(Clone, Copy)]
pub struct Step {
    pub run: Handler,
    pub operands: Operands,
}

#[derive(Clone, Copy)]
pub struct Operands {
    pub slots: [u16; 4],
    /// An address, a cost or a count.
    pub others: [u32; 2],
}

impl Operands {
    pub const NONE: Self = Self { slots: [0; 4], others: [0; 2] };
}

pub trait Instruction {
    /// Performs the first of `steps`.
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then;
}

/// What follows an instruction.
pub enum Then {
    Next,
    To(Address),
    /// Nothing has changed, and the instruction is left to `slow`.
    Slow,
    Leave(Exit),
}

/// Why a chain of handlers ended, packed so that it comes back in one register.
#[derive(Clone, Copy)]
pub struct Exit(isize);

impl Exit {
    /// The chain has only grown long.
    pub fn pausing(before: &[Step]) -> Self {
        Self(2 * before.len() as isize)
    }

    pub fn to_slow(at: &[Step]) -> Self {
        Self(2 * at.len() as isize + 1)
    }

    /// The innermost call has ended, with its result in `slot`.
    pub fn returning(slot: u16) -> Self {
        Self(isize::MIN + 2 * slot as isize + 1)
    }

    pub fn is_pause(self) -> bool {
        self.0 & 1 == 0
    }

    /// How many steps there are from the one that must be run next.
    pub fn steps_left(self) -> usize {
        self.0 as usize / 2
    }

    /// The slot of the result, if a call has ended.
    pub fn result(self) -> Option<usize> {
        (self.0 < 0).then_some(usize::from((self.0 >> 1) as u16))
    }
}

/// All that a handler can reach, besides the slots.
pub struct Running<'a> {
    /// Its slots have been taken out meanwhile.
    pub context: &'a mut Context,
    pub steps: &'a [Step],
    /// How many handlers led to the calls that are open with no frame.
    pub depth: usize,
    /// How many may.
    pub depth_limit: usize,
    /// How many of those calls have left a frame on the way out.
    pub spilled_frames: usize,
}

/// Pays, unless the budget wants a look at what is running.
#[inline(always)]
pub fn take_fuel(context: &mut Context, cost: u32) -> Option<()> {
    (context.budget.fuel >= 0).then(|| context.budget.fuel -= i64::from(cost))
}

/// Puts back all that has been hidden since there were `mark` hidden values. The program must have no far slots.
#[inline(always)]
pub fn put_back(hidden: &mut Vec<Hidden>, slots: &mut Slots, mark: usize) {
    while hidden.len() > mark
        && let Some(Hidden { slot, value }) = hidden.pop()
    {
        slots[usize::from(slot as u16)] = value;
    }
}
