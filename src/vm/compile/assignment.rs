//! Assignments to a name, or to a cell of a vector or a matrix.

use super::emitter::Emitter;
use super::expression::{operand, operand_list, put, temporary};
use super::names::may_be_matrix;
use crate::diagnostic::Span;
use crate::scene::builtins::Builtin;
use crate::syntax::{Expr, Kind};
use crate::vm::op::Op;
use crate::vm::value::Slot;

/// Gives the slot that holds the assignment's own value.
pub fn compile(out: &mut Emitter, target: &Expr, value: &Expr) -> Slot {
    match &target.kind {
        Kind::Name(name) => {
            let slot = out.program.variable(name);
            to_name(out, slot, value, target.span)
        }
        Kind::Element(name, indices) => {
            let slot = out.program.variable(name);
            to_cell(out, slot, indices, value, target.span)
        }
        _ => operand(out, value),
    }
}

fn to_cell(out: &mut Emitter, slot: Slot, indices: &[Expr], value: &Expr, span: Span) -> Slot {
    out.has_effects = true;
    let operands = operand_list(out, &std::iter::once(value).chain(indices).collect::<Vec<_>>());
    let (mut a, i) = (operands[0], operands[1]);
    // The value of `v[0] := v` is what `v` was before.
    if a == slot && out.has_lists() {
        a = temporary(out, value);
    }
    let op = match operands.get(2) {
        Some(&j) => Op::Set2 { matrix: slot, i, j, a },
        None if out.may_index_list(slot) => Op::SetItem { live: out.top as u16, vector: slot, i, a },
        None => Op::Set { vector: slot, i, a },
    };
    out.emit(op, span);
    a
}

fn to_name(out: &mut Emitter, d: Slot, value: &Expr, span: Span) -> Slot {
    let copies = out.copies_vectors();
    let is_matrix = may_be_matrix(out.program, value);
    if !out.is_bound(d) {
        out.has_effects = true;
        out.program.note_assignment(d);
        let info = out.program.info_mut(d);
        info.is_scalar |= !copies && !is_matrix;
        if info.may_refuse_assignment || info.length_of.is_some() {
            let a = temporary(out, value);
            out.emit(Op::StoreGuarded { copies, d, a }, span);
            return a;
        }
    }
    if is_matrix || (out.has_lists() && may_be_vector(out, value)) {
        let a = operand(out, value);
        out.emit(Op::Store { copies, d, a }, span);
    } else {
        put(out, value, d);
    }
    d
}

/// Whether the value could be a vector, whose new holder an assignment must note.
fn may_be_vector(out: &Emitter, tree: &Expr) -> bool {
    match &tree.kind {
        Kind::Call(name, _) => !matches!(out.builtin(name), Some(Builtin::Math(_) | Builtin::Min | Builtin::Max)),
        Kind::Choice(parts) => parts[1..].iter().any(|part| may_be_vector(out, part)),
        Kind::Name(_) | Kind::Element(..) | Kind::Assign(_) => true,
        _ => false,
    }
}
