//! Statements: blocks, branches, loops and returns.

use escena_lang::diagnostic::Span;
use escena_lang::scene::builtins::Builtin;
use escena_lang::syntax::{Expr, Kind, Stmt};

use super::emitter::{Emitter, OpenLoop};
use super::expression::{Truth, assignment, folded, jump_if, operand, put, temporary};
use crate::code::op::{Address, LoopSlots, Op};
use crate::values::value::Slot;

/// Compiles a statement. `span` is the place of the instructions that have no expression of their own.
pub fn compile(out: &mut Emitter, statement: &Stmt, span: Span) {
    let top = out.top;
    match statement {
        Stmt::Expr(Expr { kind: Kind::Assign(parts), .. }) => _ = assignment::compile(out, &parts[0], &parts[1]),
        Stmt::Expr(tree) => put(out, tree, top),
        Stmt::Block(body) => {
            let bound = out.bound.len();
            for inner in body {
                compile(out, inner, span);
            }
            end_scope(out, bound, span);
        }
        Stmt::If { arms, otherwise } => branches(out, arms, otherwise.as_deref(), span),
        Stmt::For { counter, from, to, by, body } => {
            for_loop(out, counter, [from, to, by.as_ref().unwrap_or(&Expr::number(1.0, span))], body);
        }
        Stmt::ForEach { item, items, body } => for_each_loop(out, item, items, body),
        Stmt::While { condition, body } => while_loop(out, condition, body, span),
        Stmt::Repeat { body, condition } => algorithm_loop(out, condition, body, span),
        Stmt::Return(value) => emit_return(out, value),
        Stmt::Local(name, value) => {
            let a = operand(out, value);
            bind(out, name, a);
        }
        Stmt::Break => leave_round(out, |open| &mut open.breaks, span),
        Stmt::Continue => leave_round(out, |open| &mut open.continues, span),
    }
    out.top = top;
}

/// Returns a value. Each arm of a choice returns by itself, which saves a move and a jump.
pub fn emit_return(out: &mut Emitter, value: &Expr) {
    if let Kind::Choice(parts) = &value.kind {
        let unmet = jump_if(out, &parts[0], false, Truth::Positive);
        emit_return(out, &parts[1]);
        out.land(unmet);
        return emit_return(out, &parts[2]);
    }
    let top = out.top;
    let a = operand(out, value);
    out.emit(if out.in_function { Op::Return { a } } else { Op::Halt }, value.span);
    out.top = top;
}

fn branches(out: &mut Emitter, arms: &[(Expr, Stmt)], otherwise: Option<&Stmt>, span: Span) {
    let mut done = Vec::new();
    for (index, (condition, body)) in arms.iter().enumerate() {
        let unmet = jump_if(out, condition, false, Truth::Positive);
        compile(out, body, span);
        if index + 1 < arms.len() || otherwise.is_some() {
            done.push(out.emit(Op::Jump { to: 0 }, span));
        }
        out.land(unmet);
    }
    if let Some(body) = otherwise {
        compile(out, body, span);
    }
    out.land(done);
}

/// Binds a name to the value in `a` until the end of the scope. Gives the name's slot.
fn bind(out: &mut Emitter, name: &Expr, a: Slot) -> Slot {
    let Kind::Name(text) = &name.kind else { return a };
    let d = out.program.variable(text);
    out.emit(Op::Bind { d, a }, name.span);
    out.bound.push(d);
    d
}

/// Emits the instruction that undoes every binding but the first `bound`.
fn unbind_to(out: &mut Emitter, bound: usize, span: Span) {
    if out.bound.len() > bound {
        out.emit(Op::Unbind { count: (out.bound.len() - bound) as u32 }, span);
    }
}

fn end_scope(out: &mut Emitter, bound: usize, span: Span) {
    unbind_to(out, bound, span);
    out.bound.truncate(bound);
}

/// `break` or `continue`, whose jump is added to the list that `jumps` chooses.
fn leave_round(out: &mut Emitter, jumps: fn(&mut OpenLoop) -> &mut Vec<Address>, span: Span) {
    let Some(mut open) = out.loops.pop() else { return };
    unbind_to(out, open.bound, span);
    jumps(&mut open).push(out.emit(Op::Jump { to: 0 }, span));
    out.loops.push(open);
}

/// Compiles a loop's body, and gives the jumps of its `break` statements.
fn loop_body(out: &mut Emitter, body: &Stmt, span: Span) -> Vec<Address> {
    out.loops.push(OpenLoop { bound: out.bound.len(), ..OpenLoop::default() });
    compile(out, body, span);
    let open = out.loops.pop().unwrap_or_default();
    out.land(open.continues);
    open.breaks
}

fn while_loop(out: &mut Emitter, condition: &Expr, body: &Stmt, span: Span) {
    let to = out.here();
    let unmet = jump_if(out, condition, false, Truth::Positive);
    let breaks = loop_body(out, body, span);
    out.emit(Op::Loop { to, cost: out.cost_since(to) }, condition.span);
    out.land(unmet.into_iter().chain(breaks));
}

/// The loop of a Descartes algorithm. A function that is cut off at the iteration limit gives 0.
fn algorithm_loop(out: &mut Emitter, condition: &Expr, body: &Stmt, span: Span) {
    let zero = Expr::number(0.0, condition.span);
    let count = temporary(out, &zero);
    let to = out.here();
    compile(out, body, span);
    let unmet = jump_if(out, condition, false, Truth::Positive);
    out.emit(Op::Again { count, to, cost: out.cost_since(to) }, condition.span);
    if out.in_function {
        emit_return(out, &zero);
    }
    out.land(unmet);
}

fn for_loop(out: &mut Emitter, name: &Expr, [from, end, step]: [&Expr; 3], body: &Stmt) {
    let span = name.span.to(end.span);
    let slots = LoopSlots(temporary(out, from));
    temporary(out, end);
    temporary(out, step);
    let has_whole_step = folded(out, step).is_some_and(|step| step.fract() == 0.0);
    if !has_whole_step {
        let first = out.reserve();
        out.emit(Op::Move { d: first, a: slots.limit() }, span);
        temporary(out, &Expr::number(0.0, span));
    }

    let bound = out.bound.len();
    let counter = bind(out, name, slots.limit());
    let empty = out.emit(Op::ForStart { counter, slots, to: 0 }, span);
    let to = out.here();
    let breaks = loop_body(out, body, span);
    let cost = out.cost_since(to);
    let next = if has_whole_step {
        Op::ForNext { counter, slots, to, cost }
    } else {
        Op::ForNextExact { counter, slots, to, cost }
    };
    out.emit(next, span);
    out.land(breaks.into_iter().chain([empty]));
    end_scope(out, bound, span);
}

/// A loop over the items that a value has when the loop starts, even if the body changes the value.
fn for_each_loop(out: &mut Emitter, name: &Expr, items: &Expr, body: &Stmt) {
    let span = name.span.to(items.span);
    let list = temporary(out, items);
    out.emit_builtin(Builtin::Items, &[list], list, span);
    let [zero, one] = [0.0, 1.0].map(|number| Expr::number(number, span));
    let position = temporary(out, &zero);
    let slots = LoopSlots(temporary(out, &zero));
    let end = temporary(out, &zero);
    let step = temporary(out, &one);
    out.emit(Op::Length { d: end, vector: list, otherwise: position }, span);
    out.emit(Op::Subtract { d: end, a: end, b: step }, span);
    let item = out.reserve();

    let empty = out.emit(Op::ForStart { counter: position, slots, to: 0 }, span);
    let to = out.here();
    let bound = out.bound.len();
    out.loops.push(OpenLoop { bound, ..OpenLoop::default() });
    out.emit(Op::Cell { d: item, a: list, i: position }, span);
    bind(out, name, item);
    compile(out, body, span);
    end_scope(out, bound, span);
    let open = out.loops.pop().unwrap_or_default();
    out.land(open.continues);
    out.emit(Op::ForNext { counter: position, slots, to, cost: out.cost_since(to) }, span);
    out.land(open.breaks.into_iter().chain([empty]));
}
