//! Statements: blocks, branches, loops and returns.

use super::Compiler;
use super::expression::Truth;
use crate::diagnostic::Span;
use crate::syntax::{Expr, Kind, Stmt};
use crate::vm::op::{Address, Op};
use crate::vm::value::Slot;

#[derive(Default)]
pub struct OpenLoop {
    /// How many names were bound when its body began.
    bound: usize,
    breaks: Vec<Address>,
    continues: Vec<Address>,
}

impl Compiler<'_> {
    /// `span` places the instructions that have no expression of their own.
    pub(super) fn statement(&mut self, statement: &Stmt, span: Span) {
        let top = self.top;
        match statement {
            Stmt::Expr(Expr { kind: Kind::Assign(parts), .. }) => _ = self.assign(&parts[0], &parts[1]),
            Stmt::Expr(tree) => self.put(tree, top),
            Stmt::Block(body) => {
                let bound = self.bound.len();
                body.iter().for_each(|inner| self.statement(inner, span));
                self.unbind_to(bound, span);
                self.bound.truncate(bound);
            }
            Stmt::If { arms, otherwise } => {
                let mut done = Vec::new();
                for (index, (condition, body)) in arms.iter().enumerate() {
                    let unmet = self.jump_if(condition, false, Truth::Positive);
                    self.statement(body, span);
                    if index + 1 < arms.len() || otherwise.is_some() {
                        done.push(self.emit(Op::Jump { to: 0 }, span));
                    }
                    self.land(unmet);
                }
                otherwise.iter().for_each(|body| self.statement(body, span));
                self.land(done);
            }
            Stmt::For { counter, from, to, by, body } => {
                self.count(counter, [from, to, by.as_ref().unwrap_or(&Expr::number(1.0, span))], body)
            }
            Stmt::While { condition, body } => {
                let to = self.here();
                let unmet = self.jump_if(condition, false, Truth::Positive);
                let breaks = self.loop_body(body, span);
                self.emit(Op::Loop { to, cost: self.cost_since(to) }, condition.span);
                self.land(unmet.into_iter().chain(breaks));
            }
            Stmt::Repeat { body, condition } => {
                let zero = Expr::number(0.0, condition.span);
                let (count, to) = (self.temporary(&zero), self.here());
                self.statement(body, span);
                let unmet = self.jump_if(condition, false, Truth::Positive);
                self.emit(Op::Again { count, to, cost: self.cost_since(to) }, condition.span);
                if self.in_function {
                    self.give_back(&zero);
                }
                self.land(unmet);
            }
            Stmt::Return(value) => self.give_back(value),
            Stmt::Local(name, value) => {
                let a = self.operand(value);
                self.bind(name, a);
            }
            Stmt::Break | Stmt::Continue => {
                self.unbind_to(self.loops.last().map_or(0, |open| open.bound), span);
                let jump = self.emit(Op::Jump { to: 0 }, span);
                if let Some(open) = self.loops.last_mut() {
                    if matches!(statement, Stmt::Break) { &mut open.breaks } else { &mut open.continues }.push(jump);
                }
            }
        }
        self.top = top;
    }

    fn bind(&mut self, name: &Expr, a: Slot) -> Slot {
        let Kind::Name(text) = &name.kind else { return a };
        let d = self.name(text);
        self.emit(Op::Bind { d, a }, name.span);
        self.bound.push(d);
        d
    }

    fn unbind_to(&mut self, bound: usize, span: Span) {
        if self.bound.len() > bound {
            self.emit(Op::Unbind { count: (self.bound.len() - bound) as u32 }, span);
        }
    }

    /// Returns the jumps of its `break`s.
    fn loop_body(&mut self, body: &Stmt, span: Span) -> Vec<Address> {
        self.loops.push(OpenLoop { bound: self.bound.len(), ..OpenLoop::default() });
        self.statement(body, span);
        let open = self.loops.pop().unwrap_or_default();
        self.land(open.continues);
        open.breaks
    }

    fn count(&mut self, name: &Expr, bounds: [&Expr; 3], body: &Stmt) {
        let [from, end, _] = bounds.map(|bound| self.temporary(bound));
        let (bound, span) = (self.bound.len(), name.span.to(bounds[1].span));
        let counter = self.bind(name, from);
        let empty = self.emit(Op::ForStart { counter, end, to: 0 }, span);
        let to = self.here();
        let breaks = self.loop_body(body, span);
        self.emit(Op::ForNext { counter, end, to, cost: self.cost_since(to) }, span);
        self.land(breaks.into_iter().chain([empty]));
        self.unbind_to(bound, span);
        self.bound.truncate(bound);
    }

    /// Each arm of a choice returns by itself, which saves a move and a jump.
    pub(super) fn give_back(&mut self, value: &Expr) {
        if let Kind::Choice(parts) = &value.kind {
            let unmet = self.jump_if(&parts[0], false, Truth::Positive);
            self.give_back(&parts[1]);
            self.land(unmet);
            return self.give_back(&parts[2]);
        }
        let top = self.top;
        let a = self.operand(value);
        self.emit(if self.in_function { Op::Return { a } } else { Op::Halt }, value.span);
        self.top = top;
    }
}
