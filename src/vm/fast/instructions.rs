//! What each instruction does while its operands are numbers.

use rand::RngExt;

use super::calls::{Call, Formula, Return, SmallCall};
use super::{Exit, Operands, Running, Slots, Step};
use crate::scene::builtins::Math;
use crate::vm::Machine;
use crate::vm::number::{self, TOLERANCE};
use crate::vm::op::{Address, Op};
use crate::vm::value::{Slot, Value};

pub enum Then {
    Next,
    To(Address),
    /// Nothing has changed, and the instruction is left to `slow`.
    Slow,
    Leave(Exit),
}

pub trait Instruction {
    /// Performs the first of `steps`.
    fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, chain: u32) -> Then;
}

/// Is told which instruction an `Op` is. There is a handler for every pair of common ones, so they must be few.
pub trait Lowering {
    type Output;

    fn common<I: Instruction>(self, operands: Operands) -> Self::Output;
    fn other<I: Instruction>(self, operands: Operands) -> Self::Output;
}

/// Defines an instruction, whose body gives `None` for `Then::Slow`. Its slots are named first, and its other operands
/// after them.
macro_rules! instruction {
    ($name:ident [$($slot:ident),*] [$($other:ident),*] |$vm:pat_param, $slots:pat_param| $body:expr) => {
        pub struct $name;

        impl Instruction for $name {
            #[inline(always)]
            fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, _: u32) -> Then {
                #[inline(always)]
                fn body($vm: &mut Machine, $slots: &mut Slots, operands: &Operands) -> Option<Then> {
                    let Operands { slots: [$($slot,)* ..], others: [$($other,)* ..] } = *operands;
                    $(let $slot = usize::from($slot);)*
                    $body
                }
                body(running.vm, slots, &steps[0].operands).unwrap_or(Then::Slow)
            }
        }
    };
}

/// Whatever is not a number is a NaN, so only a NaN result can hide one.
macro_rules! arithmetic {
    ($($name:ident($($operand:ident),*) $result:expr;)*) => {$(
        instruction!($name [d, $($operand),*] [] |_, slots| {
            $(let $operand = slots[$operand].0;)*
            let result: f64 = $result;
            if result.is_nan() { None } else { put(&mut slots[d], Value(result)) }
        });
    )*};
}

/// Here a NaN among the operands would not show in the result.
macro_rules! selections {
    ($($name:ident($a:ident, $b:ident) $result:expr;)*) => {$(
        instruction!($name [d, $a, $b] [] |_, slots| {
            let ($a, $b) = numbers(slots[$a], slots[$b])?;
            put(&mut slots[d], Value($result))
        });
    )*};
}

macro_rules! branches {
    ($($name:ident($a:ident, $b:ident) $test:expr;)*) => {$(
        instruction!($name [$a, $b] [to] |_, slots| {
            let ($a, $b) = numbers(slots[$a], slots[$b])?;
            jump_if($test, to)
        });
    )*};
}

#[inline(always)]
fn put(place: &mut Value, value: Value) -> Option<Then> {
    *place = value;
    Some(Then::Next)
}

#[inline(always)]
fn numbers(Value(a): Value, Value(b): Value) -> Option<(f64, f64)> {
    if a.is_nan() || b.is_nan() {
        std::hint::cold_path();
        return None;
    }
    Some((a, b))
}

/// Floored, and 0 if it is negative.
#[inline(always)]
fn index(Value(number): Value) -> Option<usize> {
    (!number.is_nan()).then_some(number as u32 as usize)
}

/// A vector must be copied before it is stored, which is for `slow`.
#[inline(always)]
fn plain(value: Value) -> Option<Value> {
    (!value.is_vector()).then_some(value)
}

#[inline(always)]
fn jump_if(test: bool, to: Address) -> Option<Then> {
    Some(if test { Then::To(to) } else { Then::Next })
}

impl Machine {
    #[inline(always)]
    pub(super) fn take_fuel(&mut self, cost: u32) -> Option<()> {
        (self.fuel >= 0).then(|| self.fuel -= i64::from(cost))
    }

    /// Whether `put_back` can do all that the end of a binding needs.
    #[inline(always)]
    pub(super) fn has_plain_bindings(&self) -> bool {
        self.shadows.is_empty() && !self.binds_far
    }

    #[inline(always)]
    pub(super) fn put_back(&mut self, slots: &mut Slots, mark: usize) {
        while self.saved.len() > mark
            && let Some((slot, value)) = self.saved.pop()
        {
            slots[usize::from(slot as u16)] = value;
        }
    }
}

arithmetic! {
    Store(a) a;
    Add(a, b) a + b;
    Subtract(a, b) a - b;
    Multiply(a, b) a * b;
    Divide(a, b) a / b;
    Modulo(a, b) number::modulo(a, b);
    Power(a, b) number::power(a, b);
    MultiplyAdd(a, b, c) a * b + c;
    MultiplySubtract(a, b, c) a * b - c;
    AddProduct(a, b, c) a + b * c;
    SubtractProduct(a, b, c) a - b * c;
    Negate(a) -a;
    Sqrt(a) a.sqrt();
    Ent(a) number::ent(a);
    Abs(a) a.abs();
    Atan2(a, b) a.atan2(b);
    Floor(a) number::floor(a);
    Sin(a) a.sin();
    Cos(a) a.cos();
}

selections! {
    Min(a, b) if b < a { b } else { a };
    Max(a, b) if b > a { b } else { a };
    Less(a, b) (a < b).into();
    AtMost(a, b) (a <= b).into();
    Equal(a, b) ((a - b).abs() < TOLERANCE).into();
    Differ(a, b) 1.0 - f64::from((a - b).abs() < TOLERANCE);
}

branches! {
    IfLess(a, b) a < b;
    IfAtMost(a, b) a <= b;
    IfEqual(a, b) (a - b).abs() < TOLERANCE;
    UnlessEqual(a, b) (a - b).abs().partial_cmp(&TOLERANCE) != Some(std::cmp::Ordering::Less);
    IfPositive(a, _b) a > 0.0;
    UnlessPositive(a, _b) a <= 0.0;
    IfTruthy(a, _b) a != 0.0;
    UnlessTruthy(a, _b) a == 0.0;
}

instruction!(Stop [] [] |_, _| None);
instruction!(Move [d, a] [] |_, slots| {
    slots[d] = slots[a];
    Some(Then::Next)
});
instruction!(Function [d, a] [which] |_, slots| {
    let result = number::math(*Math::ALL.get(which as usize)?, slots[a].0);
    if result.is_nan() { None } else { put(&mut slots[d], Value(result)) }
});
instruction!(Random [d] [] |vm, slots| put(&mut slots[d], Value(vm.random.random())));
instruction!(Push [a] [] |vm, slots| {
    vm.stack.push(slots[a]);
    Some(Then::Next)
});

instruction!(Jump [] [to] |_, _| Some(Then::To(to)));
instruction!(Loop [] [to, cost] |vm, _| vm.take_fuel(cost).map(|()| Then::To(to)));
instruction!(Again [count] [to, cost] |vm, slots| {
    let runs = Some(slots[count].0 + 1.0).filter(|runs| slots.get(vm.iteration_limit as usize).is_some_and(|limit| *runs <= limit.0))?;
    vm.take_fuel(cost)?;
    slots[count] = Value(runs);
    Some(Then::To(to))
});
instruction!(ForStart [counter, end, step] [to] |_, slots| {
    let ((from, end), (step, _)) = (numbers(slots[counter], slots[end])?, numbers(slots[step], slots[step])?);
    jump_if(if step < 0.0 { from < end } else { from > end }, to)
});
instruction!(ForNext [counter, end, step] [to, cost] |vm, slots| {
    let (next, end) = numbers(Value(slots[counter].0 + slots[step].0), slots[end])?;
    vm.take_fuel(cost)?;
    slots[counter] = Value(next);
    jump_if(if slots[step].0 < 0.0 { next >= end } else { next <= end }, to)
});

// An absent cell reads as 0, and only `slow` makes one.
instruction!(Get [d, vector, i] [] |vm, slots| {
    let value = vm.vectors.get(vector)?.get(index(slots[i])?).copied();
    put(&mut slots[d], value.unwrap_or_default())
});
instruction!(Set [vector, i, a] [] |vm, slots| put(vm.vectors.get_mut(vector)?.get_mut(index(slots[i])?)?, plain(slots[a])?));
instruction!(Get2 [d, matrix, i, j] [] |vm, slots| {
    let (columns, i, j) = (vm.matrices.get(*vm.matrix_of.get(matrix)? as usize)?, index(slots[i])?, index(slots[j])?);
    put(&mut slots[d], columns.get(i).and_then(|column| column.get(j)).copied().unwrap_or_default())
});
instruction!(Set2 [matrix, i, j, a] [] |vm, slots| {
    let columns = vm.matrices.get_mut(*vm.matrix_of.get(matrix)? as usize)?;
    put(columns.get_mut(index(slots[i])?)?.get_mut(index(slots[j])?)?, plain(slots[a])?)
});

instruction!(Bind [d, a] [] |vm, slots| {
    // Asking for room here spares the handler a call that would spill its registers.
    let value = plain(slots[a]).filter(|_| vm.saved.len() < vm.saved.capacity())?;
    vm.saved.push((d as Slot, slots[d]));
    put(&mut slots[d], value)
});
instruction!(Unbind [] [count] |vm, slots| {
    vm.has_plain_bindings().then(|| vm.put_back(slots, vm.saved.len() - count as usize))?;
    Some(Then::Next)
});
instruction!(Inlined[a][definition] | _, slots | (slots[a].formula() == Some(definition)).then_some(Then::Next));

/// `is_small` tells whether a function is defined with this many parameters and no locals.
pub fn lower<L: Lowering>(op: Op, is_small: &dyn Fn(u32, u32) -> bool, lowering: L) -> L::Output {
    macro_rules! with {
        ($kind:ident $name:ident $(<$($size:literal),*>)? [$($slot:expr),*] $([$($other:expr),*])?) => {{
            let (slots, others): (&[Slot], &[u32]) = (&[$($slot),*], &[$($($other),*)?]);
            if slots.iter().any(|slot| u16::try_from(*slot).is_err()) {
                return lowering.other::<Stop>(Operands::default());
            }
            let slots = std::array::from_fn(|index| slots.get(index).map_or(0, |slot| *slot as u16));
            lowering.$kind::<$name $(<$($size),*>)?>(Operands { slots, others: std::array::from_fn(|index| others.get(index).copied().unwrap_or(0)) })
        }};
    }
    match op {
        Op::Move { d, a } => with!(common Move [d, a]),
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
        Op::Sqrt { d, a } => with!(common Sqrt [d, a]),
        Op::Ent { d, a } => with!(common Ent [d, a]),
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
        // Between numbers, one of these is the opposite of the other with its sides swapped.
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
        Op::Loop { to, cost } => with!(common Loop [] [to, cost]),
        Op::Again { count, to, cost } => with!(common Again [count] [to, cost]),
        Op::ForStart { counter, end, to } => with!(other ForStart [counter, end, end + 1] [to]),
        Op::ForNext { counter, end, to, cost } => with!(common ForNext [counter, end, end + 1] [to, cost]),
        Op::Get { d, vector, i } => with!(common Get [d, vector, i]),
        Op::Set { vector, i, a } => with!(common Set [vector, i, a]),
        Op::Get2 { d, matrix, i, j } => with!(common Get2 [d, matrix, i, j]),
        Op::Set2 { matrix, i, j, a } => with!(common Set2 [matrix, i, j, a]),
        Op::Bind { d, a } => with!(other Bind [d, a]),
        Op::Unbind { count } => with!(other Unbind [] [count]),
        Op::Call { live: 0, function, count: 1, d } if is_small(function, 1) => {
            with!(common SmallCall<0, 1> [d] [function])
        }
        Op::Call { live: 1, function, count: 1, d } if is_small(function, 1) => {
            with!(common SmallCall<1, 1> [d] [function])
        }
        Op::Call { live: 2, function, count: 1, d } if is_small(function, 1) => {
            with!(other SmallCall<2, 1> [d] [function])
        }
        Op::Call { live: 0, function, count: 2, d } if is_small(function, 2) => {
            with!(common SmallCall<0, 2> [d] [function])
        }
        Op::Call { live: 1, function, count: 2, d } if is_small(function, 2) => {
            with!(common SmallCall<1, 2> [d] [function])
        }
        Op::Call { live: 2, function, count: 2, d } if is_small(function, 2) => {
            with!(other SmallCall<2, 2> [d] [function])
        }
        Op::Call { live: 0, function, count: 3, d } if is_small(function, 3) => {
            with!(other SmallCall<0, 3> [d] [function])
        }
        Op::Call { live: 1, function, count: 3, d } if is_small(function, 3) => {
            with!(other SmallCall<1, 3> [d] [function])
        }
        Op::Call { live, function, count, d } => with!(common Call [d, live.into(), count] [function]),
        Op::Formula { live, d, a } => with!(other Formula [d, live.into(), a]),
        Op::Return { a } => with!(common Return [a]),
        Op::Late { .. }
        | Op::StoreGuarded { .. }
        | Op::Eval { .. }
        | Op::Domain { .. }
        | Op::Builtin { .. }
        | Op::Points { .. }
        | Op::Missing
        | Op::Halt => with!(other Stop []),
    }
}
