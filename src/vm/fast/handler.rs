//! Steps, and how one passes control to the next.
//!
//! Most of an interpreter's time goes in jumping from one instruction's code to the next's. So each instruction is
//! lowered to a step with a handler of its own, which ends by calling the next step's, a call that the compiler makes a
//! plain jump; and where two common instructions are neighbours, one handler does both.

use crate::vm::context::Context;
use crate::vm::op::Address;
use crate::vm::stack::Hidden;
use crate::vm::value::{NEAR_SLOTS, Value};

/// After this many steps the chain of handlers unwinds, which bounds the stack even where calls are not made jumps.
pub const CHAIN: u32 = 250;

pub type Slots = [Value; NEAR_SLOTS];

/// It is given the steps from its own on, and how many more the chain may take.
pub type Handler = for<'a> fn(&mut Running<'a>, &'a [Step], &mut Slots, u32) -> Exit;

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
    fn pausing(before: &[Step]) -> Self {
        Self(2 * before.len() as isize)
    }

    fn to_slow(at: &[Step]) -> Self {
        Self(2 * at.len() as isize + 1)
    }

    /// The innermost call has ended, with its result in `slot`.
    pub fn returning(slot: u16) -> Self {
        Self(isize::MIN + 2 * slot as isize + 1)
    }

    fn is_pause(self) -> bool {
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
    pub deepest: usize,
    /// How many of those calls have left a frame on the way out.
    pub frames_left: usize,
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

#[inline(always)]
fn go_on<'a>(running: &mut Running<'a>, steps: &'a [Step], slots: &mut Slots, chain: u32) -> Exit {
    match (steps.first(), chain.checked_sub(1)) {
        (Some(step), Some(chain)) => (step.run)(running, steps, slots, chain),
        _ => Exit::pausing(steps),
    }
}

/// Runs one chain after another, until a call ends or an instruction needs `slow`.
#[inline(always)]
pub fn run_from(running: &mut Running, address: Address, slots: &mut Slots) -> Exit {
    let mut exit = go_on(running, &running.steps[address as usize..], slots, CHAIN);
    while exit.is_pause() {
        std::hint::cold_path();
        exit = go_on(running, &running.steps[running.steps.len() - exit.steps_left()..], slots, CHAIN);
    }
    exit
}

/// Performs the first of `steps`, and returns from the handler unless the next one follows.
macro_rules! perform {
    ($instruction:ident, $running:ident, $steps:expr, $slots:ident, $chain:ident) => {
        match $instruction::run($running, $steps, $slots, $chain) {
            Then::Next => {}
            Then::To(to) if (to as usize) < $running.steps.len() => {
                return go_on($running, &$running.steps[to as usize..], $slots, $chain)
            }
            Then::Leave(exit) => return exit,
            Then::To(_) | Then::Slow => return Exit::to_slow($steps),
        }
    };
}

/// The handler of one instruction.
pub fn one<'a, A: Instruction>(running: &mut Running<'a>, steps: &'a [Step], slots: &mut Slots, chain: u32) -> Exit {
    if steps.len() < 2 {
        return Exit::to_slow(steps);
    }
    perform!(A, running, steps, slots, chain);
    go_on(running, &steps[1..], slots, chain)
}

/// The handler of an instruction and the one after it.
pub fn two<'a, A: Instruction, B: Instruction>(
    running: &mut Running<'a>,
    steps: &'a [Step],
    slots: &mut Slots,
    chain: u32,
) -> Exit {
    if steps.len() < 3 {
        return Exit::to_slow(steps);
    }
    perform!(A, running, steps, slots, chain);
    perform!(B, running, &steps[1..], slots, chain);
    go_on(running, &steps[2..], slots, chain)
}
