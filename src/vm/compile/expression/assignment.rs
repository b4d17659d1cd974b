//! Assignments to a name, or to a cell of a vector or a matrix.

use escena_lang::diagnostic::Span;
use escena_lang::scene::builtins::Builtin;
use escena_lang::syntax::{Expr, Kind};

use super::{element_read, operand, operand_list, operation, put, temporary};
use crate::code::op::Op;
use crate::compile::emitter::Emitter;
use crate::compile::names::may_be_matrix;
use crate::values::value::Slot;

/// Compiles `target = value`, and gives the slot that holds the value of the assignment as an expression.
pub fn compile(out: &mut Emitter, target: &Expr, value: &Expr) -> Slot {
    match (&target.kind, &target.chain_start().kind) {
        (Kind::Name(name), _) => {
            let slot = out.program.variable(name);
            to_name(out, slot, value, target.span)
        }
        (_, Kind::Element(name, indices)) => {
            let slot = out.program.variable(name);
            to_cell(out, &TargetCell { slot, indices, inner_indices: inner_indices(target), span: target.span }, value)
        }
        _ => operand(out, value),
    }
}

/// A cell that is assigned, such as `grid[i][j]`.
struct TargetCell<'a> {
    slot: Slot,
    /// The indices into the name's own vector or matrix: here `i`.
    indices: &'a [Expr],
    /// The indices into the nested vectors, outermost first: here `j`.
    inner_indices: Vec<&'a Expr>,
    span: Span,
}

fn inner_indices(mut target: &Expr) -> Vec<&Expr> {
    let mut indices = Vec::new();
    while let Kind::Index(parts) = &target.kind {
        indices.insert(0, &parts[1]);
        target = &parts[0];
    }
    indices
}

/// Assigns a cell. The value is evaluated first, and then each index once. Vectors are values, so a nested vector is replaced
/// by a changed copy.
fn to_cell(out: &mut Emitter, cell: &TargetCell, value: &Expr) -> Slot {
    let TargetCell { slot, span, .. } = *cell;
    out.has_effects = true;
    let (operator, value) = match &value.kind {
        Kind::Binary(operator, sides) if matches!(sides[0].kind, Kind::Current) => (Some(*operator), &sides[1]),
        _ => (None, value),
    };
    let operands =
        operand_list(out, std::iter::once(value).chain(cell.indices).chain(cell.inner_indices.iter().copied()));
    let (indices, inner_indices) = operands[1..].split_at(cell.indices.len());
    let mut result = operands[0];
    // The value of `v[0] := v` is what `v` was before.
    if result == slot && out.has_lists() {
        result = temporary(out, value);
    }

    // The current values of `grid[i]`, `grid[i][j]` and so on, to the depth that the assignment needs.
    let mut held: Vec<Slot> = Vec::new();
    for depth in 0..inner_indices.len() + usize::from(operator.is_some()) {
        let d = out.reserve();
        let read = match held.last() {
            Some(&a) => Op::Cell { d, a, i: inner_indices[depth - 1] },
            None => element_read(out, slot, indices, d),
        };
        out.emit(read, span);
        held.push(d);
    }
    if let (Some(operator), Some(&current)) = (operator, held.last()) {
        out.emit(operation(operator, current, current, result), span);
        result = current;
    }
    let mut a = result;
    for (&vector, &index) in held.iter().zip(inner_indices).rev() {
        out.emit_builtin(Builtin::WithCell, &[vector, index, a], vector, span);
        a = vector;
    }
    let write = match *indices {
        [i, j] => Op::Set2 { matrix: slot, i, j, a },
        _ if out.may_index_list(slot) => Op::SetItem { live: out.top as u16, vector: slot, i: indices[0], a },
        _ => Op::Set { vector: slot, i: indices[0], a },
    };
    out.emit(write, span);
    result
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

/// Whether the value could be a vector. Assigning a vector needs `Op::Store`, which records the vector's new holder.
fn may_be_vector(out: &Emitter, tree: &Expr) -> bool {
    match &tree.kind {
        Kind::Call(name, _) => !matches!(out.builtin(name), Some(Builtin::Math(_) | Builtin::Min | Builtin::Max)),
        Kind::Choice(parts) => parts[1..].iter().any(|part| may_be_vector(out, part)),
        Kind::Name(_) | Kind::Element(..) | Kind::Index(_) | Kind::Assign(_) => true,
        _ => false,
    }
}
