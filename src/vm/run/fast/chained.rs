//! How one step passes control to the next, in machine code.
//!
//! Most of an interpreter's time goes in dispatching from one instruction to the next. So each instruction is lowered to a step
//! with its own handler, which ends in a tail call of the next step's handler. The compiler turns that call into a jump. Where
//! two common instructions are neighbours, one handler performs both.

use super::handler::{Exit, Instruction, Running, Slots, Step, Then};
use super::texts;
use crate::code::op::Address;

/// After this many steps the chain of handlers unwinds, which bounds the stack even where calls are not made jumps.
const CHAIN: u32 = 250;

/// A handler takes the steps from its own onward, and the number of steps that the chain may still take.
pub type Handler = for<'a> fn(&mut Running<'a>, &'a [Step], &mut Slots, u32) -> Exit;

/// An instruction that has handlers.
pub trait Handled: Instruction + Sized {
    const ALONE: Handler = one::<Self>;

    /// The handler to use when `Next` is the following instruction.
    fn before<Next: Handled>() -> Handler {
        two::<Self, Next>
    }
}

impl<I: Instruction> Handled for I {}

/// How many handlers may be on the native stack since the last call, given the steps that are left in the chain.
#[inline(always)]
pub fn stacked_handlers(chain: u32) -> usize {
    (CHAIN - chain) as usize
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
    if exit.result().is_none() {
        std::hint::cold_path();
        exit = resume(running, exit, slots);
    }
    exit
}

/// Resumes after a chain that ended only because of its length, or at an instruction that `texts` can perform.
#[inline(never)]
fn resume(running: &mut Running, mut exit: Exit, slots: &mut Slots) -> Exit {
    while exit.result().is_none() {
        let address = if exit.is_pause() {
            running.steps.len() - exit.steps_left()
        } else if let Some(next) = texts::perform(running, exit.steps_left(), slots) {
            next as usize
        } else {
            break;
        };
        exit = go_on(running, &running.steps[address..], slots, CHAIN);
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
fn one<'a, A: Instruction>(running: &mut Running<'a>, steps: &'a [Step], slots: &mut Slots, chain: u32) -> Exit {
    if steps.len() < 2 {
        return Exit::to_slow(steps);
    }
    perform!(A, running, steps, slots, chain);
    go_on(running, &steps[1..], slots, chain)
}

/// The handler of an instruction and the one after it.
fn two<'a, A: Instruction, B: Instruction>(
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
