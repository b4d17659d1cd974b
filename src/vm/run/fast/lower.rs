//! Choosing the handler and the operands of each instruction.

use std::marker::PhantomData;

use escena_lang::scene::builtins::Math;

use super::calls::{Call, Eval, Formula, Return, SmallCall};
use super::dispatch::{Handled, Handler};
use super::handler::{Operands, Step};
use super::instructions::*;
use crate::code::op::Op;
use crate::code::program::Program;
use crate::values::value::{Slot, TEMPORARIES, Value};

/// A step that leaves its instruction to `slow`.
pub const STOP: Step = Step { run: Stop::ALONE, operands: Operands::NONE };

/// The step for `op`, which may do the `next` instruction too.
pub fn step(program: &Program, op: Op, next: Op) -> Step {
    lower(program, op, First { program, next })
}

/// A visitor that `lower` calls with the instruction type of an `Op`. Every pair of `common` instructions gets a handler of its
/// own, so few instructions may be common.
trait Lowering {
    type Output;

    fn common<I: Handled>(self, operands: Operands) -> Self::Output;
    fn other<I: Handled>(self, operands: Operands) -> Self::Output;
}

/// Makes the step of the first of two instructions.
struct First<'a> {
    program: &'a Program,
    next: Op,
}

/// Chooses the handler for `A` and the instruction after it.
struct After<A>(PhantomData<A>);

impl Lowering for First<'_> {
    type Output = Step;

    fn common<A: Handled>(self, operands: Operands) -> Step {
        Step { run: lower(self.program, self.next, After::<A>(PhantomData)), operands }
    }

    fn other<A: Handled>(self, operands: Operands) -> Step {
        Step { run: A::ALONE, operands }
    }
}

impl<A: Handled> Lowering for After<A> {
    type Output = Handler;

    fn common<B: Handled>(self, _: Operands) -> Handler {
        A::before::<B>()
    }

    fn other<B: Handled>(self, _: Operands) -> Handler {
        A::ALONE
    }
}

/// Packs an instruction's operands. `None` if a slot does not fit in 16 bits.
fn operands(slots: &[Slot], others: &[u32]) -> Option<Operands> {
    let mut operands = Operands::NONE;
    for (target, slot) in operands.slots.iter_mut().zip(slots) {
        *target = u16::try_from(*slot).ok()?;
    }
    operands.others[..others.len()].copy_from_slice(others);
    Some(operands)
}

fn lower<L: Lowering>(program: &Program, op: Op, lowering: L) -> L::Output {
    macro_rules! with {
        ($kind:ident $name:ident $(<$($size:literal),*>)? [$($slot:expr),*] $([$($other:expr),*])?) => {
            match operands(&[$($slot),*], &[$($($other),*)?]) {
                Some(operands) => lowering.$kind::<$name $(<$($size),*>)?>(operands),
                None => lowering.other::<Stop>(Operands::NONE),
            }
        };
    }
    let small_count = |function, count| program.small_functions.get(&function).copied().filter(|own| *own == count);
    let row = |slot: Slot| slot - TEMPORARIES;
    match op {
        Op::Move { d, a } => with!(common Move [d, a]),
        Op::Pass { d, a } => with!(common Pass [d, a]),
        Op::Store { d, a, .. } => with!(common Store [d, a]),
        Op::Add { d, a, b } => with!(common Add [d, a, b]),
        Op::Subtract { d, a, b } => with!(common Subtract [d, a, b]),
        Op::Multiply { d, a, b } => with!(common Multiply [d, a, b]),
        Op::Divide { d, a, b } => with!(common Divide [d, a, b]),
        Op::Modulo { d, a, b } => with!(common Modulo [d, a, b]),
        Op::Power { d, a, b } => with!(other Power [d, a, b]),
        Op::MultiplyAdd { d, a, b, c } => with!(common MultiplyAdd [d, a, b, c]),
        Op::MultiplySubtract { d, a, b, c } => with!(common MultiplySubtract [d, a, b, c]),
        Op::AddProduct { d, a, b, c } => with!(common AddProduct [d, a, b, c]),
        Op::SubtractProduct { d, a, b, c } => with!(common SubtractProduct [d, a, b, c]),
        Op::Negate { d, a } => with!(other Negate [d, a]),
        Op::Math { function: Math::Sqrt, d, a } => with!(common Sqrt [d, a]),
        Op::Math { function: Math::Ent, d, a } => with!(common Ent [d, a]),
        Op::Math { function: Math::Abs, d, a } => with!(other Abs [d, a]),
        Op::Math { function: Math::Floor, d, a } => with!(other Floor [d, a]),
        Op::Math { function: Math::Sin, d, a } => with!(other Sin [d, a]),
        Op::Math { function: Math::Cos, d, a } => with!(other Cos [d, a]),
        Op::Math { function, d, a } => with!(other Function [d, a] [function as u32]),
        Op::Atan2 { d, a, b } => with!(other Atan2 [d, a, b]),
        Op::Inlined { a, definition, .. } => with!(common Inlined [a] [definition]),
        Op::Min { d, a, b } => with!(other Min [d, a, b]),
        Op::Max { d, a, b } => with!(other Max [d, a, b]),
        Op::Less { d, a, b } => with!(other Less [d, a, b]),
        Op::AtMost { d, a, b } => with!(other AtMost [d, a, b]),
        Op::Equal { when: true, d, a, b } => with!(other Equal [d, a, b]),
        Op::Equal { when: false, d, a, b } => with!(other Differ [d, a, b]),
        Op::Random { d } => with!(other Random [d]),
        Op::Push { a } => with!(other Push [a]),
        Op::Jump { to } => with!(common Jump [] [to]),
        // For numbers, `!(a <= b)` is `b < a`, and `!(a < b)` is `b <= a`.
        Op::IfLess { when: true, a, b, to } | Op::IfAtMost { when: false, a: b, b: a, to } => {
            with!(common IfLess [a, b] [to])
        }
        Op::IfAtMost { when: true, a, b, to } | Op::IfLess { when: false, a: b, b: a, to } => {
            with!(common IfAtMost [a, b] [to])
        }
        Op::IfEqual { when: true, a, b, to } => with!(common IfEqual [a, b] [to]),
        Op::IfEqual { when: false, a, b, to } => with!(common UnlessEqual [a, b] [to]),
        Op::IfPositive { when: true, a, to } => with!(other IfPositive [a, a] [to]),
        Op::IfPositive { when: false, a, to } => with!(common UnlessPositive [a, a] [to]),
        Op::IfTruthy { when: true, a, to } => with!(other IfTruthy [a, a] [to]),
        Op::IfTruthy { when: false, a, to } => with!(other UnlessTruthy [a, a] [to]),
        Op::Loop { to, cost } => with!(common Loop [] [to, cost.0]),
        Op::Again { count, to, cost } => with!(common Again [count] [to, cost.0]),
        Op::ForStart { counter, slots, to } => {
            with!(other ForStart [counter, slots.limit(), slots.end(), slots.step()] [to])
        }
        Op::ForNext { counter, slots, to, cost } => {
            with!(common ForNext [counter, slots.limit(), slots.step()] [to, cost.0])
        }
        Op::ForNextExact { counter, slots, to, cost } => with!(other ForNextExact [counter, slots.0] [to, cost.0]),
        Op::Get { d, vector, i } => with!(common Get [d, row(vector), i]),
        Op::Set { vector, i, a } => with!(common Set [row(vector), i, a]),
        Op::GetItem { d, vector, i } => with!(common GetItem [d, vector, i, row(vector)]),
        Op::SetItem { vector, i, a, .. } => with!(common SetItem [vector, i, a, row(vector)]),
        Op::Cell { d, a, i } => with!(other Cell [d, a, i]),
        Op::Length { d, vector, otherwise } => with!(other Length [d, vector, otherwise]),
        Op::Get2 { d, matrix, i, j } => with!(common Get2 [d, row(matrix), i, j]),
        Op::Set2 { matrix, i, j, a } => with!(common Set2 [row(matrix), i, j, a]),
        Op::Bind { d, a } => with!(other Bind [d, a]),
        Op::Unbind { count } => with!(other Unbind [] [count]),
        Op::Call { live, function, count, d } => match (live, small_count(function, count)) {
            (0, Some(1)) => with!(common SmallCall<0, 1> [d] [function]),
            (1, Some(1)) => with!(common SmallCall<1, 1> [d] [function]),
            (2, Some(1)) => with!(other SmallCall<2, 1> [d] [function]),
            (0, Some(2)) => with!(common SmallCall<0, 2> [d] [function]),
            (1, Some(2)) => with!(common SmallCall<1, 2> [d] [function]),
            (2, Some(2)) => with!(other SmallCall<2, 2> [d] [function]),
            (0, Some(3)) => with!(other SmallCall<0, 3> [d] [function]),
            (1, Some(3)) => with!(other SmallCall<1, 3> [d] [function]),
            _ => with!(common Call [d, live.into(), count] [function]),
        },
        Op::Formula { live, d, a } => with!(other Formula [d, live.into(), a]),
        Op::Return { a } => with!(common Return [a]),
        Op::Eval { is_pasted: false, live, d, a } => with!(other Eval [d, live.into(), a]),
        Op::LateNumber { d, number } => {
            let bits = Value::from(number).bits();
            with!(other LateNumber [d] [bits as u32, (bits >> 32) as u32])
        }
        Op::Domain { a } => with!(other Domain [a]),
        Op::LateText { .. }
        | Op::Eval { is_pasted: true, .. }
        | Op::Checkpoint
        | Op::RollBack { .. }
        | Op::StoreGuarded { .. }
        | Op::Builtin { .. }
        | Op::Points { .. }
        | Op::Missing
        | Op::Halt => with!(other Stop []),
    }
}
