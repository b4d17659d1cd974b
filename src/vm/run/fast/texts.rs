//! Instructions on texts, performed without leaving the inner loop or unwinding its native calls.
//!
//! Some live values are in the handlers' locals, where the collector would not see them. So once a collection is due, and in
//! any unusual case, the instruction is left to `slow`.

use escena_lang::scene::builtins::{Builtin, Topic};

use super::handler::{Running, Slots};
use crate::bounds::cost;
use crate::code::op::{Address, Op};
use crate::context::{Context, nan};
use crate::values::value::{Kind, Slot, Value};
use crate::{builtins, shortcuts};

/// Performs an instruction that its handler refused, and gives the next address. `None`, with nothing changed, if the
/// instruction needs `slow`.
#[inline]
pub fn perform(running: &mut Running, steps_left: usize, slots: &mut Slots) -> Option<Address> {
    let address = running.steps.len() - steps_left;
    // Once a call has spilled its frame, the inner loop is unwinding and must run nothing more.
    if running.spilled_frames > 0 || matches!(running.context.program.code[address], Op::Halt) {
        return None;
    }
    perform_at(running.context, address, slots)
}

#[inline(never)]
fn perform_at(context: &mut Context, address: usize, slots: &mut Slots) -> Option<Address> {
    let is_usual = context.trace.is_none() && context.budget.fuel >= 0 && !context.state.heap.is_collection_due();
    if !is_usual || context.program.has_far_slots() || !shortcuts::are_on() {
        return None;
    }
    let at = |slot: Slot| slots[usize::from(slot as u16)];
    let next = address as Address + 1;
    let (d, result) = match context.program.code[address] {
        Op::Store { d, a, .. } if at(a).is_text() => (d, at(a)),
        Op::Add { d, a, b } if at(a).is_text() || at(b).is_text() => (d, context.join_texts(at(a), at(b)).ok()?),
        Op::AddProduct { d, a, b, c } if at(a).is_text() => {
            let product = Some(at(b).0 * at(c).0).filter(|product| !product.is_nan())?;
            (d, context.join_texts(at(a), Value(product)).ok()?)
        }
        Op::Equal { when, d, a, b } => (d, (are_equal(context, at(a), at(b))? == when).into()),
        Op::IfEqual { when, a, b, to } => {
            return Some(if are_equal(context, at(a), at(b))? == when { to } else { next });
        }
        Op::Builtin { index, count, d } => (d, call(context, context.program.builtins[index as usize], count)?),
        _ => return None,
    };
    slots[usize::from(d as u16)] = result;
    Some(next)
}

fn are_equal(context: &mut Context, a: Value, b: Value) -> Option<bool> {
    let (a, b) = (context.state.as_str(a)?, context.state.as_str(b)?);
    context.budget.charge(cost::COMPARED_BYTES.times(a.len().min(b.len())));
    Some(a == b)
}

/// Calls a built-in function of texts. Two cases are left to `slow`: measuring a text, which may use up the budget, and a NaN
/// result, whose origin must be recorded.
fn call(context: &mut Context, function: Builtin, count: u32) -> Option<Value> {
    if !matches!(function.row().topic, Topic::Texts | Topic::Colors) || function == Builtin::Width {
        return None;
    }
    if let Some(result) = call_on_ascii(context, function, count) {
        context.stack.arguments.truncate(context.stack.arguments.len() - count as usize);
        return Some(result);
    }
    let mut arguments = std::mem::take(&mut context.stack.arguments);
    let first = arguments.len() - count as usize;
    let result = builtins::call(context, function, &arguments[first..]).ok().filter(|result| !nan::is_nan(*result));
    if result.is_some() {
        arguments.truncate(first);
    }
    context.stack.arguments = arguments;
    result
}

/// A fast path for the length and the characters of an ASCII text, which are what a loop over a text calls.
#[inline]
fn call_on_ascii(context: &mut Context, function: Builtin, count: u32) -> Option<Value> {
    let Context { stack, state, budget, .. } = context;
    let arguments = &stack.arguments[stack.arguments.len() - count as usize..];
    let Kind::Text(prefix) = arguments.first().filter(|text| state.is_ascii(**text))?.kind() else { return None };
    budget.charge(cost::ARGUMENTS.times(0));
    match (function, arguments) {
        (Builtin::Length, _) => Some(Value(prefix.length as f64)),
        (Builtin::CharAt, [_, Value(index)]) if (0.0..prefix.length as f64).contains(index) => {
            let text = Some(state.heap.texts[prefix.buffer].text.clone()).filter(|text| text.is_the_authors())?;
            let empty = state.heap.start_text().ok()?;
            let character = state.heap.extend_text(empty, &text.plain[*index as usize..][..1].into(), true).ok()?;
            Some(Value::of(Kind::Text(character)))
        }
        _ => None,
    }
}
