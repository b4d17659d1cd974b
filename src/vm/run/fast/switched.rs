//! How one step passes control to the next, in WebAssembly.
//!
//! In WebAssembly an indirect call is checked, and not every browser can make it a jump. So all the instructions are arms of
//! one loop, which is quicker than a chain of handlers, and far smaller.

use super::calls::{Call, Eval, Formula, Return, SmallCall};
use super::handler::{Exit, Instruction, Running, Slots, Then};
use super::instructions::*;
use super::texts;
use crate::code::op::Address;

/// An instruction that has an arm of the loop.
pub trait Handled: Instruction {
    const ALONE: Handler;

    /// The handler to use when `Next` is the following instruction.
    fn before<Next: Handled>() -> Handler {
        Self::ALONE
    }
}

/// The loop takes as much of the stack as this many handlers of one instruction would.
pub fn stacked_handlers(_chain: u32) -> usize {
    8
}

// Each alias gives the number of live temporaries, and then the number of parameters.
type SmallCall0With1 = SmallCall<0, 1>;
type SmallCall0With2 = SmallCall<0, 2>;
type SmallCall0With3 = SmallCall<0, 3>;
type SmallCall1With1 = SmallCall<1, 1>;
type SmallCall1With2 = SmallCall<1, 2>;
type SmallCall1With3 = SmallCall<1, 3>;
type SmallCall2With1 = SmallCall<2, 1>;
type SmallCall2With2 = SmallCall<2, 2>;

macro_rules! handlers {
    ($($instruction:ident)*) => {
        #[derive(Clone, Copy)]
        pub enum Handler {
            $($instruction),*
        }

        $(impl Handled for $instruction {
            const ALONE: Handler = Handler::$instruction;
        })*

        /// Runs until a call ends or an instruction needs `slow`.
        pub fn run_from(running: &mut Running, mut address: Address, slots: &mut Slots) -> Exit {
            loop {
                let exit = run_on_numbers(running, address, slots);
                if exit.result().is_some() {
                    return exit;
                }
                match texts::perform(running, exit.steps_left(), slots) {
                    Some(next) => address = next,
                    None => return exit,
                }
            }
        }

        #[inline(always)]
        fn run_on_numbers(running: &mut Running, address: Address, slots: &mut Slots) -> Exit {
            let all = running.steps;
            let mut steps = &all[address as usize..];
            while let [step, _, ..] = steps {
                match step.run {
                    $(Handler::$instruction => match $instruction::run(running, steps, slots, 0) {
                        Then::Next => steps = &steps[1..],
                        Then::To(to) if (to as usize) < all.len() => steps = &all[to as usize..],
                        Then::Leave(exit) => return exit,
                        Then::To(_) | Then::Slow => break,
                    }),*
                }
            }
            Exit::to_slow(steps)
        }
    };
}

handlers! {
    Move Pass Store Add Subtract Multiply Divide Modulo Power MultiplyAdd MultiplySubtract AddProduct SubtractProduct
    Negate Sqrt Ent Abs Floor Sin Cos Function Atan2 Inlined Min Max Less AtMost Equal Differ Random Push Jump IfLess
    IfAtMost IfEqual UnlessEqual IfPositive UnlessPositive IfTruthy UnlessTruthy Loop Again ForStart ForNext
    ForNextExact Get Set GetItem SetItem Cell Length Get2 Set2 Bind Unbind Call Formula Return Stop
    Eval LateNumber Domain SmallCall0With1
    SmallCall0With2 SmallCall0With3 SmallCall1With1 SmallCall1With2 SmallCall1With3 SmallCall2With1 SmallCall2With2
}
