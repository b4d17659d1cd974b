//! Runs a program on a state. The inner loop runs all the instructions that it can, and `slow` runs each of the others.

use super::fast::InnerLoop;
use super::{calls, slow};
use crate::bounds::fault::Outcome;
use crate::code::op::{Address, Op};
use crate::context::Context;
use crate::watching::trace::{Footprint, Trace};

#[derive(Default)]
pub struct Interpreter {
    inner_loop: InnerLoop,
    #[cfg(test)]
    pub substitute: Option<Substitute>,
}

/// What a test can put in the place of the inner loop, to compare the two.
#[cfg(test)]
pub enum Substitute {
    /// Every instruction goes through `slow`.
    Nothing,
    AsInBrowsers(super::fast_as_in_browsers::InnerLoop),
}

impl Interpreter {
    /// Runs from `entry` to its `Halt`. A fault leaves every bound name as it was before.
    #[inline]
    pub fn execute(&mut self, context: &mut Context, entry: Address) -> Outcome<()> {
        let mut address = entry;
        loop {
            address = self.run_inner_loop(context, address);
            if matches!(context.program.code[address as usize], Op::Halt) {
                // A `return` outside any function halts with its locals still bound.
                if !context.stack.hidden.is_empty() {
                    context.stack.restore_to(&mut context.state.slots, 0);
                }
                return Ok(());
            }
            address = self.step(context, address)?;
        }
    }

    #[inline]
    fn run_inner_loop(&mut self, context: &mut Context, address: Address) -> Address {
        #[cfg(test)]
        match &mut self.substitute {
            Some(Substitute::Nothing) => return address,
            Some(Substitute::AsInBrowsers(inner_loop)) => return inner_loop.run(context, address),
            None => {}
        }
        self.inner_loop.run(context, address)
    }

    #[inline(never)]
    fn step(&mut self, context: &mut Context, address: Address) -> Outcome<Address> {
        let Context { program, state, stack, trace, .. } = context;
        if let Some(trace) = trace
            && !self.inner_loop.allows(address)
            && trace.visit(program.code[address as usize], program, state, stack)
        {
            self.inner_loop.allow(program, address);
        }
        let next = slow::step(context, address);
        context.budget.address = None;
        next.inspect_err(|_| calls::unwind(context))
    }

    /// Drops the code that was compiled while playing, if there is much of it. Nothing may be running.
    pub fn drop_excess_code(&mut self, context: &mut Context) {
        if context.program.drop_excess_code() {
            context.recent_texts.clear();
            context.reaches.forget();
        }
        self.inner_loop.follow(&context.program);
    }

    pub fn start_trace(&mut self, context: &mut Context) {
        self.inner_loop.forget_trace();
        context.trace = Some(Box::new(Trace::new(&context.state)));
    }

    /// What has been done since `start_trace`.
    pub fn end_trace(&mut self, context: &mut Context) -> Footprint {
        let trace = context.trace.take().map_or_else(|| Trace::new(&context.state), |trace| *trace);
        trace.finish(&context.program, &context.state)
    }
}
