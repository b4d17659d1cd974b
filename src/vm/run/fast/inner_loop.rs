//! A program's code as the inner loop runs it, and the way in and out of that loop.

use rustc_hash::FxHashSet;

use super::dispatch::run_from;
use super::handler::{Running, Step};
use super::{calls, lower};
use crate::bounds::limits;
use crate::code::op::{Address, Op};
use crate::code::program::Program;
use crate::context::Context;

#[derive(Default)]
pub struct InnerLoop {
    steps: Vec<Step>,
    /// The steps that run during a trace. Each one stops for `slow`, unless its address is in `allowed`.
    traced_steps: Vec<Step>,
    allowed: FxHashSet<Address>,
}

impl InnerLoop {
    /// Runs from `address`, and gives the address of the first instruction that the inner loop cannot run.
    #[inline]
    pub fn run(&mut self, context: &mut Context, address: Address) -> Address {
        if self.steps.len() != context.program.code.len() {
            self.follow(&context.program);
        }
        let steps = if context.trace.is_some() { &self.traced_steps } else { &self.steps };
        let calls_left = limits::CALLS - context.stack.frames.len();
        let depth_limit = if context.program.has_far_slots() { 0 } else { calls::DEEPEST.min(calls_left) };
        let mut slots = std::mem::take(&mut context.state.slots.values);
        let mut running = Running { context, steps, depth: 0, depth_limit, spilled_frames: 0 };
        let stop = match slots.first_chunk_mut() {
            Some(near) => (steps.len() - run_from(&mut running, address, near).steps_left()) as Address,
            None => address,
        };
        if running.spilled_frames > 0 {
            calls::order_spilled_frames(&mut running);
        }
        // The placeholder that `take` left is empty, so forgetting it leaks nothing and saves a drop.
        std::mem::forget(std::mem::replace(&mut context.state.slots.values, slots));
        stop
    }

    /// Brings the steps up to date with the program: lowers new code, and drops the steps of dropped code.
    #[cold]
    pub fn follow(&mut self, program: &Program) {
        let code = &program.code;
        self.steps.truncate(code.len());
        for address in self.steps.len()..code.len() {
            let next = code.get(address + 1).copied().unwrap_or(Op::Halt);
            self.steps.push(lower::step(program, code[address], next));
        }
        self.traced_steps.resize(code.len(), lower::STOP);
    }

    pub fn allows(&self, address: Address) -> bool {
        self.allowed.contains(&address)
    }

    /// Lets the inner loop run an instruction that the trace need not see again.
    pub fn allow(&mut self, program: &Program, address: Address) {
        if let Some(step) = self.traced_steps.get_mut(address as usize) {
            *step = lower::step(program, program.code[address as usize], Op::Halt);
            self.allowed.insert(address);
        }
    }

    /// Stops at every instruction again, for the next trace.
    pub fn forget_trace(&mut self) {
        for address in self.allowed.drain() {
            if let Some(step) = self.traced_steps.get_mut(address as usize) {
                *step = lower::STOP;
            }
        }
    }
}
