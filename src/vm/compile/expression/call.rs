//! Calls. The commonest built-in functions have instructions of their own.

use escena_lang::diagnostic::Span;
use escena_lang::scene::builtins::Builtin;
use escena_lang::syntax::{Dialect, Expr, Name};

use super::{Truth, operand, operand_list, operands, push, put_truth, temporary};
use crate::code::op::Op;
use crate::compile::emitter::Emitter;
use crate::values::value::Slot;

/// `min` and `max` of up to this many arguments are compiled into pairs.
const MOST_PAIRED: usize = 8;

/// Evaluates a call into `d`.
pub fn put(out: &mut Emitter, name: &Name, arguments: &[Expr], d: Slot, span: Span) {
    let live = out.top as u16;
    if let Some(&function) = out.program.function_numbers.get(name) {
        for argument in arguments {
            temporary(out, argument);
        }
        out.emit(Op::Call { live, function, count: arguments.len() as u32, d }, span);
    } else if let Some(builtin) = out.builtin(name) {
        put_builtin(out, builtin, arguments, d, span);
    } else if out.source.dialect == Dialect::Page {
        // The page's own scripts may define it.
        for argument in arguments {
            temporary(out, argument);
        }
        out.has_effects = true;
        let function = out.program.unknown_function(name);
        out.emit(Op::Call { live, function, count: arguments.len() as u32, d }, span);
    } else {
        for argument in arguments {
            super::put(out, argument, out.top);
        }
        // An undefined function gives 0. The call is still emitted, so that a reload which defines the function can find its
        // callers.
        let function = out.program.unknown_function(name);
        out.emit(Op::Call { live, function, count: 0, d }, span);
    }
}

fn put_builtin(out: &mut Emitter, builtin: Builtin, arguments: &[Expr], d: Slot, span: Span) {
    out.has_effects |= builtin.has_effects();
    let live = out.top as u16;
    let op = match (builtin, arguments) {
        (Builtin::Math(function), [a]) => Op::Math { function, d, a: operand(out, a) },
        (Builtin::Min | Builtin::Max, [_, _, ..]) if arguments.len() <= MOST_PAIRED => {
            return put_min_or_max(out, builtin, arguments, d, span);
        }
        (Builtin::Atan2, [a, b]) => {
            let [a, b] = operands(out, [a, b]);
            Op::Atan2 { d, a, b }
        }
        (Builtin::Ind, [test]) => return put_truth(out, test, Truth::NotZero, d),
        (Builtin::Eval, [_, ..]) => {
            let is_pasted = out.source.dialect == Dialect::Page && !out.program.habits.descartes_notation;
            Op::Eval { is_pasted, live, d, a: operand_list(out, arguments)[0] }
        }
        _ => {
            for argument in arguments {
                push(out, argument);
            }
            Op::Builtin { index: out.program.builtin_index(builtin), count: arguments.len() as u32, d }
        }
    };
    out.emit(op, span);
}

/// `min` or `max` of two or more arguments.
fn put_min_or_max(out: &mut Emitter, builtin: Builtin, arguments: &[Expr], d: Slot, span: Span) {
    let slots = operand_list(out, arguments);
    let so_far = out.reserve();
    let mut a = slots[0];
    for (index, &b) in slots.iter().enumerate().skip(1) {
        let d = if index + 1 == slots.len() { d } else { so_far };
        out.emit(if builtin == Builtin::Min { Op::Min { d, a, b } } else { Op::Max { d, a, b } }, span);
        a = so_far;
    }
}
