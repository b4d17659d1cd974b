//! Steps, and what the handler of an instruction is given and gives back.

use super::dispatch::Handler;
use crate::code::op::Address;
use crate::context::Context;
use crate::stack::Hidden;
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
    /// The instruction has changed nothing, and must be run by `slow`.
    Slow,
    Leave(Exit),
}

/// Why a chain of handlers ended, packed so that it comes back in one register.
#[derive(Clone, Copy)]
pub struct Exit(isize);

impl Exit {
    /// The chain has reached its length limit, and a new one can start at the first of these steps.
    #[cfg(not(target_arch = "wasm32"))]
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

    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_pause(self) -> bool {
        self.0 & 1 == 0
    }

    /// The number of steps from the one that must run next to the end of the code.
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
    /// The context, without its slots: the handlers get those as a separate argument.
    pub context: &'a mut Context,
    pub steps: &'a [Step],
    /// How many handlers may be on the native stack, under the open calls that have no `Frame`.
    pub depth: usize,
    /// The `depth` at which further calls must go through `slow`.
    pub depth_limit: usize,
    /// How many native calls have spilled a `Frame` while unwinding.
    pub spilled_frames: usize,
}

/// Deducts `cost` from the fuel. `None` if the share has run out, so that `slow` can sample what is running.
#[inline(always)]
pub fn take_fuel(context: &mut Context, cost: u32) -> Option<()> {
    (context.budget.fuel >= 0).then(|| context.budget.fuel -= i64::from(cost))
}

/// Restores every hidden value but the first `mark`. The program must have no far slots.
#[inline(always)]
pub fn put_back(hidden: &mut Vec<Hidden>, slots: &mut Slots, mark: usize) {
    while hidden.len() > mark
        && let Some(Hidden { slot, value }) = hidden.pop()
    {
        slots[usize::from(slot as u16)] = value;
    }
}
