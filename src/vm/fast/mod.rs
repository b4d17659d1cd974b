//! The inner loop. It runs instructions for as long as all is numbers, and stops before the first that needs more.
//!
//! Most of an interpreter's time goes in jumping from one instruction's code to the next's. So each instruction is
//! lowered to a step with a function of its own, which ends by calling the next step's, a call that the compiler makes
//! a plain jump; and where two common instructions are neighbours, one function does both.

mod calls;
mod instructions;

use self::instructions::{Instruction, Lowering, Stop, Then, lower};
use super::op::Op;
use super::value::Value;
use super::{Machine, limits};

/// The slots that a step can name. A 16-bit index into these needs no check, and any other slot is left to `slow`.
pub const NEAR_SLOTS: usize = 1 << 16;
/// After this many steps the chain of calls unwinds, which bounds the stack even where they are not made jumps.
const CHAIN: u32 = 250;

type Slots = [Value; NEAR_SLOTS];

/// It is given the steps from its own on.
type Handler = for<'a> fn(&mut Running<'a>, &'a [Step], &mut Slots, u32) -> Exit;

/// Why a chain of handlers ended, packed so that it comes back in one register.
#[derive(Clone, Copy)]
struct Exit(isize);

impl Exit {
    /// The chain has only grown long.
    fn pausing(before: &[Step]) -> Self {
        Self(2 * before.len() as isize)
    }

    fn to_slow(at: &[Step]) -> Self {
        Self(2 * at.len() as isize + 1)
    }

    /// The innermost call has ended, with its result in `slot`.
    fn returning(slot: u16) -> Self {
        Self(isize::MIN + 2 * slot as isize + 1)
    }

    fn is_pause(self) -> bool {
        self.0 & 1 == 0
    }

    /// How many steps there are from the one that must be run next.
    fn steps_left(self) -> usize {
        self.0 as usize / 2
    }

    fn result(self) -> Option<usize> {
        (self.0 < 0).then_some(usize::from((self.0 >> 1) as u16))
    }
}

#[derive(Clone, Copy, Default)]
struct Operands {
    slots: [u16; 4],
    /// An address, a cost or a count.
    others: [u32; 2],
}

#[derive(Clone, Copy)]
pub struct Step {
    run: Handler,
    operands: Operands,
}

struct Running<'a> {
    vm: &'a mut Machine,
    steps: &'a [Step],
    /// How many handlers led to the calls that are open with no frame, and how many may.
    depth: usize,
    deepest: usize,
    /// How many of those calls have left a frame on the way out.
    frames_left: usize,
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
fn run_from(running: &mut Running, pc: usize, slots: &mut Slots) -> Exit {
    let mut exit = go_on(running, &running.steps[pc..], slots, CHAIN);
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

fn one<'a, A: Instruction>(running: &mut Running<'a>, steps: &'a [Step], slots: &mut Slots, chain: u32) -> Exit {
    if steps.len() < 2 {
        return Exit::to_slow(steps);
    }
    perform!(A, running, steps, slots, chain);
    go_on(running, &steps[1..], slots, chain)
}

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

/// Lowers an instruction, given the one after it.
struct First<'a>(Op, &'a dyn Fn(u32, u32) -> bool);

/// Chooses the handler for `A` and the instruction after it.
struct After<A>(std::marker::PhantomData<A>);

impl Lowering for First<'_> {
    type Output = Step;

    fn common<A: Instruction>(self, operands: Operands) -> Step {
        Step { run: lower(self.0, self.1, After::<A>(std::marker::PhantomData)), operands }
    }

    fn other<A: Instruction>(self, operands: Operands) -> Step {
        Step { run: one::<A>, operands }
    }
}

impl<A: Instruction> Lowering for After<A> {
    type Output = Handler;

    fn common<B: Instruction>(self, _: Operands) -> Handler {
        two::<A, B>
    }

    fn other<B: Instruction>(self, _: Operands) -> Handler {
        one::<A>
    }
}

impl Step {
    pub const STOP: Self = Self { run: one::<Stop>, operands: Operands { slots: [0; 4], others: [0; 2] } };

    /// A step that does nothing but this instruction.
    pub fn alone(op: Op) -> Self {
        lower(op, &|_, _| false, First(Op::Halt, &|_, _| false))
    }
}

impl Machine {
    /// Runs from `pc`, and returns the address of the instruction that it did not run.
    #[inline]
    pub(super) fn spin(&mut self, pc: usize) -> usize {
        if self.steps.len() != self.code.len() {
            self.lower_new_code();
        }
        let is_tracing = self.tracer.is_on();
        let steps = std::mem::take(if is_tracing { &mut self.tracer.steps } else { &mut self.steps });
        let mut slots = std::mem::take(&mut self.slots);
        let deepest = if self.binds_far { 0 } else { calls::DEEPEST.min(limits::CALLS - self.frames.len()) };
        let mut running = Running { vm: self, steps: &steps, depth: 0, deepest, frames_left: 0 };
        let pc =
            slots.first_chunk_mut().map_or(pc, |slots| steps.len() - run_from(&mut running, pc, slots).steps_left());
        if running.frames_left > 0 {
            running.settle_frames();
        }
        // What stands in their place is empty, and has nothing to free.
        std::mem::forget(std::mem::replace(&mut self.slots, slots));
        std::mem::forget(std::mem::replace(if is_tracing { &mut self.tracer.steps } else { &mut self.steps }, steps));
        pc
    }

    #[cold]
    fn lower_new_code(&mut self) {
        let next = |pc: usize| self.code.get(pc + 1).copied().unwrap_or(Op::Halt);
        let is_small = |function, count| self.small_functions.get(&function) == Some(&Some(count));
        self.steps.extend(
            (self.steps.len()..self.code.len()).map(|pc| lower(self.code[pc], &is_small, First(next(pc), &is_small))),
        );
        self.tracer.steps.resize(self.code.len(), Step::STOP);
    }
}
