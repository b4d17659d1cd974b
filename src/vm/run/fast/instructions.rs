//! What each instruction does while its operands are numbers.

use std::rc::Rc;

use escena_lang::scene::builtins::Math;
use rand::RngExt;

use super::handler::{Instruction, Operands, Running, Slots, Step, Then, put_back, take_fuel};
use crate::code::op::{Address, LoopSlots};
use crate::context::Context;
use crate::stack::Hidden;
use crate::values::number::{self, Count};
use crate::values::value::{Slot, TEMPORARIES, Value};

/// Defines an instruction, whose body gives `None` for `Then::Slow`. Its slots are named first, and its other operands
/// after them.
macro_rules! instruction {
    ($name:ident [$($slot:ident),*] [$($other:ident),*] |$context:pat_param, $slots:pat_param| $body:expr) => {
        pub struct $name;

        impl Instruction for $name {
            #[inline(always)]
            fn run(running: &mut Running, steps: &[Step], slots: &mut Slots, _: u32) -> Then {
                #[inline(always)]
                fn body($context: &mut Context, $slots: &mut Slots, operands: &Operands) -> Option<Then> {
                    let Operands { slots: [$($slot,)* ..], others: [$($other,)* ..] } = *operands;
                    $(let $slot = usize::from($slot);)*
                    $body
                }
                body(running.context, slots, &steps[0].operands).unwrap_or(Then::Slow)
            }
        }
    };
}

/// Instructions that check only their result: any operand that is not a number is a NaN, and makes the result NaN.
macro_rules! arithmetic {
    ($($name:ident($($operand:ident),*) $result:expr;)*) => {$(
        instruction!($name [d, $($operand),*] [] |_, slots| {
            $(let $operand = slots[$operand].0;)*
            let result: f64 = $result;
            if result.is_nan() { None } else { put(&mut slots[d], Value(result)) }
        });
    )*};
}

/// Instructions that must check their operands, since a NaN operand would not show in the result.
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
fn put(target: &mut Value, value: Value) -> Option<Then> {
    *target = value;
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

#[inline(always)]
fn are_close(context: &Context, a: Value, b: Value) -> Option<bool> {
    numbers(a, b).map(|(a, b)| (a - b).abs() < context.program.tolerance)
}

/// A value as an index: floored, and 0 if negative. `None` if the value is not a number.
#[inline(always)]
fn index(Value(number): Value) -> Option<usize> {
    (!number.is_nan()).then_some(number as u32 as usize)
}

/// The value, unless it is a vector. Storing a vector needs bookkeeping that only `slow` does.
#[inline(always)]
fn plain(value: Value) -> Option<Value> {
    (!value.is_vector()).then_some(value)
}

#[inline(always)]
fn jump_if(test: bool, to: Address) -> Option<Then> {
    Some(if test { Then::To(to) } else { Then::Next })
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
}

branches! {
    IfLess(a, b) a < b;
    IfAtMost(a, b) a <= b;
    IfPositive(a, _b) a > 0.0;
    UnlessPositive(a, _b) a <= 0.0;
    IfTruthy(a, _b) a != 0.0;
    UnlessTruthy(a, _b) a == 0.0;
}

instruction!(Equal [d, a, b] [] |context, slots| {
    let are_equal = are_close(context, slots[a], slots[b])?;
    put(&mut slots[d], are_equal.into())
});
instruction!(Differ [d, a, b] [] |context, slots| {
    let are_equal = are_close(context, slots[a], slots[b])?;
    put(&mut slots[d], (!are_equal).into())
});
instruction!(IfEqual [a, b] [to] |context, slots| jump_if(are_close(context, slots[a], slots[b])?, to));
instruction!(UnlessEqual [a, b] [to] |context, slots| jump_if(!are_close(context, slots[a], slots[b])?, to));

instruction!(Stop [] [] |_, _| None);
instruction!(Move [d, a] [] |_, slots| {
    slots[d] = slots[a];
    Some(Then::Next)
});
instruction!(LateNumber [d] [low, high] |_, slots| {
    put(&mut slots[d], Value(f64::from_bits(u64::from(high) << 32 | u64::from(low))))
});
instruction!(Domain [a] [] |context, slots| {
    context.in_domain = numbers(slots[a], slots[a])?.0 != 0.0;
    Some(Then::Next)
});
instruction!(Pass [d, a] [] |context, slots| {
    if let Some(prefix) = slots[a].list() {
        std::hint::cold_path();
        slots[d] = context.state.heap.pass_list(prefix)?;
    } else {
        slots[d] = slots[a];
    }
    Some(Then::Next)
});
instruction!(Function [d, a] [which] |_, slots| {
    let result = number::math(*Math::ALL.get(which as usize)?, slots[a].0);
    if result.is_nan() { None } else { put(&mut slots[d], Value(result)) }
});
instruction!(Random [d] [] |context, slots| put(&mut slots[d], Value(context.state.random.random())));
instruction!(Push [a] [] |context, slots| {
    context.stack.arguments.push(context.state.heap.pass_on(slots[a]));
    Some(Then::Next)
});

instruction!(Jump [] [to] |_, _| Some(Then::To(to)));
instruction!(Loop [] [to, cost] |context, _| take_fuel(context, cost).map(|()| Then::To(to)));
instruction!(Again [count] [to, cost] |context, slots| {
    let rounds = slots[count].0 + 1.0;
    slots.get(context.iteration_limit as usize).filter(|limit| rounds <= limit.0)?;
    take_fuel(context, cost)?;
    slots[count] = Value(rounds);
    Some(Then::To(to))
});
instruction!(ForStart [counter, limit, end, step] [to] |_, slots| {
    let (from, end) = numbers(slots[counter], slots[end])?;
    let (step, _) = numbers(slots[step], slots[step])?;
    slots[limit] = number::loop_limit(from, end, step).into();
    jump_if(!number::is_within(from, slots[limit].0, step), to)
});
instruction!(ForNext [counter, limit, step] [to, cost] |context, slots| {
    let (next, limit) = numbers(Value(slots[counter].0 + slots[step].0), slots[limit])?;
    take_fuel(context, cost)?;
    slots[counter] = Value(next);
    jump_if(number::is_within(next, limit, slots[step].0), to)
});
instruction!(ForNextExact [counter, first_slot] [to, cost] |context, slots| {
    let own = LoopSlots(first_slot as Slot);
    let [first, rounds, step, end] = [own.first(), own.rounds(), own.step(), own.end()].map(|slot| usize::from(slot as u16));
    let mut count = Count { first: slots[first].0, rounds: slots[rounds].0, step: slots[step].0, end: slots[end].0 };
    let (next, limit) = numbers(Value(count.next(slots[counter].0)), slots[usize::from(own.limit() as u16)])?;
    take_fuel(context, cost)?;
    slots[first] = Value(count.first);
    slots[rounds] = Value(count.rounds);
    slots[counter] = count.shown(next).into();
    jump_if(number::is_within(next, limit, count.step), to)
});

// An absent cell reads as 0. Writing to an absent cell is left to `slow`.
instruction!(Get [d, row, i] [] |context, slots| {
    let value = context.state.named_vectors.get(row)?.get(index(slots[i])?).copied();
    put(&mut slots[d], value.unwrap_or_default())
});
instruction!(Set [row, i, a] [] |context, slots| {
    put(context.state.named_vectors.get_mut(row)?.get_mut(index(slots[i])?)?, plain(slots[a])?)
});
instruction!(GetItem [d, vector, i, row] [] |context, slots| {
    let index = index(slots[i])?;
    let value = match slots[vector].list() {
        Some(prefix) if index < prefix.length => *context.state.heap.lists.get(prefix.buffer)?.cells.get(index)?,
        Some(_) => Value::ZERO,
        None => match context.state.named_vectors.get(row)?.get(index) {
            Some(cell) => *cell,
            // `slow` warns that a text is being indexed.
            None if slots[vector].is_text() => return None,
            None => Value::ZERO,
        },
    };
    put(&mut slots[d], value)
});
instruction!(SetItem [vector, i, a, row] [] |context, slots| {
    let (index, value) = (index(slots[i])?, plain(slots[a])?);
    let cells = match slots[vector].list() {
        Some(prefix) => {
            let list = context.state.heap.lists.get_mut(prefix.buffer).filter(|list| list.writer as usize == vector)?;
            Rc::get_mut(&mut list.cells)?
        }
        None => context.state.named_vectors.get_mut(row)?,
    };
    put(cells.get_mut(index)?, value)
});
instruction!(Cell [d, a, i] [] |context, slots| {
    let (prefix, index) = (slots[a].list()?, index(slots[i])?);
    let cells = context.state.heap.lists.get(prefix.buffer)?.cells.get(..prefix.length)?;
    put(&mut slots[d], cells.get(index).copied().unwrap_or_default())
});
instruction!(Length [d, vector, otherwise] [] |context, slots| {
    let length = match context.state.length(slots[vector]) {
        Some(length) => length,
        None if vector < TEMPORARIES as usize => return None,
        None => slots[otherwise],
    };
    put(&mut slots[d], plain(length)?)
});
instruction!(Get2 [d, row, i, j] [] |context, slots| {
    let columns = context.state.matrices.get(*context.state.matrix_of.get(row)? as usize)?;
    let (i, j) = (index(slots[i])?, index(slots[j])?);
    put(&mut slots[d], columns.get(i).and_then(|column| column.get(j)).copied().unwrap_or_default())
});
instruction!(Set2 [row, i, j, a] [] |context, slots| {
    let columns = context.state.matrices.get_mut(*context.state.matrix_of.get(row)? as usize)?;
    put(columns.get_mut(index(slots[i])?)?.get_mut(index(slots[j])?)?, plain(slots[a])?)
});

instruction!(Bind [d, a] [] |context, slots| {
    let hidden = &mut context.stack.hidden;
    // Checking the capacity first lets `push` compile without a call to grow, which would spill the handler's registers.
    let value = plain(slots[a]).filter(|_| hidden.len() < hidden.capacity())?;
    hidden.push(Hidden { slot: d as Slot, value: slots[d] });
    put(&mut slots[d], value)
});
instruction!(Unbind [] [count] |context, slots| {
    if context.program.has_far_slots() {
        return None;
    }
    let mark = context.stack.hidden.len() - count as usize;
    put_back(&mut context.stack.hidden, slots, mark);
    Some(Then::Next)
});
instruction! { Inlined [a] [definition] |_, slots| (slots[a].formula() == Some(definition)).then_some(Then::Next) }
