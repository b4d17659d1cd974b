//! Expressions: folding, operands, conditions as jumps, assignments and calls.

use super::Compiler;
use crate::diagnostic::Span;
use crate::scene::builtins::{self, Builtin, Math};
use crate::syntax::{Binary, Dialect, Expr, Kind, Name, Unary};
use crate::vm::number;
use crate::vm::op::{Address, Op};
use crate::vm::slow::arithmetic;
use crate::vm::value::Slot;

/// How deep formulas are compiled into one another.
const MOST_INLINING: usize = 2;

/// The two notions of truth.
#[derive(Clone, Copy)]
pub enum Truth {
    Positive,
    NotZero,
}

fn product(tree: &Expr) -> Option<&[Expr; 2]> {
    match &tree.kind {
        Kind::Binary(Binary::Multiply, factors) => Some(factors),
        _ => None,
    }
}

impl Compiler<'_> {
    /// What a call of `name` means, unless the scene defines it.
    fn builtin(&self, name: &Name) -> Option<Builtin> {
        if self.machine.function_of.contains_key(name) {
            return None;
        }
        self.machine
            .methods
            .get(name)
            .map(|method| Builtin::Method(*method))
            .or_else(|| builtins::function(name, self.dialect))
    }

    /// The value of a tree that is arithmetic on literals.
    fn folded(&self, tree: &Expr) -> Option<f64> {
        match &tree.kind {
            Kind::Number(number) => Some(number.0),
            Kind::Unary(Unary::Negate, inner) => self.folded(inner).map(|number| -number),
            Kind::Binary(operator, sides) if !operator.is_logic() && !operator.is_comparison() => {
                let right = self.folded(&sides[1])?;
                Some(arithmetic(*operator, self.folded(&sides[0])?, right))
            }
            Kind::Call(name, arguments) if arguments.len() == 1 => {
                match (self.folded(&arguments[0])?, self.builtin(name)?) {
                    (argument, Builtin::Math(function)) => Some(number::math(function, argument)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn is_formula(&self, name: &Name) -> bool {
        self.machine
            .slot_of
            .get(name)
            .is_some_and(|slot| self.machine.about[*slot as usize].may_be_formula && !self.bound.contains(slot))
    }

    /// Whether evaluating it could assign a variable.
    fn may_assign(&self, tree: &Expr) -> bool {
        tree.any(|node| match &node.kind {
            Kind::Assign(_) => true,
            Kind::Name(name) => self.is_formula(name),
            Kind::Call(name, _) => matches!(self.builtin(name), None | Some(Builtin::Eval | Builtin::File(_))),
            _ => false,
        })
    }

    /// A slot that holds the tree's value: its own if it is a variable or a constant, else a reserved temporary.
    pub(super) fn operand(&mut self, tree: &Expr) -> Slot {
        if let Some(number) = self.folded(tree) {
            return self.constant(number.into(), tree.span);
        }
        match &tree.kind {
            Kind::Name(name) if &**name != "rnd" && !self.is_formula(name) => self.name(name),
            Kind::Text(text) => {
                let text = self.machine.new_text(&**text);
                self.constant(text, tree.span)
            }
            _ => self.temporary(tree),
        }
    }

    pub(super) fn temporary(&mut self, tree: &Expr) -> Slot {
        self.put(tree, self.top);
        self.reserve()
    }

    /// Operands from left to right. A variable is copied if one further right could assign it.
    pub(super) fn operand_list(&mut self, trees: &[&Expr]) -> Vec<Slot> {
        let last_assigning = (1..trees.len()).rev().find(|index| self.may_assign(trees[*index])).unwrap_or(0);
        let operand = |(index, tree): (usize, &&Expr)| match tree.kind {
            Kind::Name(_) if index < last_assigning => self.temporary(tree),
            _ => self.operand(tree),
        };
        trees.iter().enumerate().map(operand).collect()
    }

    pub(super) fn operands<const N: usize>(&mut self, trees: [&Expr; N]) -> [Slot; N] {
        let slots = self.operand_list(&trees);
        std::array::from_fn(|index| slots[index])
    }

    /// Evaluates `tree` into `d`, which is written last and so may also be read by the tree.
    pub(super) fn put(&mut self, tree: &Expr, d: Slot) {
        let top = self.top;
        let op = self.last_step(tree, d);
        if let Some(op) = op {
            self.emit(op, tree.span);
        }
        self.top = top;
    }

    /// A short formula is compiled in place, behind a check that the name still means it.
    fn formula(&mut self, name: &Name, d: Slot, span: Span) -> Option<Op> {
        let (live, a) = (self.top as u16, self.name(name));
        let short = self
            .machine
            .short_formulas
            .get(name)
            .filter(|(_, dialect, _)| *dialect == self.dialect && self.inlining < MOST_INLINING);
        let Some((definition, _, tree)) = short.cloned() else { return Some(Op::Formula { live, d, a }) };
        let check = self.emit(Op::Inlined { live, d, a, definition, to: 0 }, span);
        self.inlining += 1;
        self.put(&tree, d);
        self.inlining -= 1;
        self.land([check]);
        None
    }

    /// Emits all but the instruction that writes `d`, unless there are several of those.
    fn last_step(&mut self, tree: &Expr, d: Slot) -> Option<Op> {
        let span = tree.span;
        let moved = |a| (a != d).then_some(Op::Move { d, a });
        if self.folded(tree).is_some() {
            return moved(self.operand(tree));
        }
        Some(match &tree.kind {
            Kind::Name(name) if &**name == "rnd" => Op::Random { d },
            Kind::Name(name) if self.is_formula(name) => return self.formula(name, d, span),
            Kind::Number(_) | Kind::Text(_) | Kind::Name(_) => return moved(self.operand(tree)),
            // A missing operand in the index of a read spoils only that read.
            Kind::Element(..) if tree.any(|node| matches!(node.kind, Kind::Missing)) => {
                return moved(self.constant(0.0.into(), span));
            }
            Kind::Element(name, indices) => match self.operand_list(&indices.iter().collect::<Vec<_>>())[..] {
                [i, j] => Op::Get2 { d, matrix: self.name(name), i, j },
                ref one => Op::Get { d, vector: self.name(name), i: one[0] },
            },
            Kind::Call(name, arguments) => return self.call(name, arguments, d, span),
            Kind::Unary(Unary::Negate, inner) => Op::Negate { d, a: self.operand(inner) },
            Kind::Binary(operator, sides) if !operator.is_logic() => self.binary(*operator, sides, d),
            Kind::Unary(..) | Kind::Binary(..) => {
                self.choose(tree, &Expr::number(1.0, span), &Expr::number(0.0, span), d);
                return None;
            }
            Kind::Choice(parts) => {
                self.choose(&parts[0], &parts[1], &parts[2], d);
                return None;
            }
            Kind::Assign(parts) => return moved(self.assign(&parts[0], &parts[1])),
            Kind::Points(points) => {
                points.iter().flatten().for_each(|item| self.push(item));
                self.machine.shapes.push(points.iter().map(|point| point.len() as u32).collect());
                Op::Points { shape: self.machine.shapes.len() as u32 - 1, d }
            }
            Kind::Missing => Op::Missing,
        })
    }

    fn choose(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr, d: Slot) {
        let unmet = self.jump_if(condition, false, Truth::Positive);
        self.put(then, d);
        let done = self.emit(Op::Jump { to: 0 }, condition.span);
        self.land(unmet);
        self.put(otherwise, d);
        self.land([done]);
    }

    fn push(&mut self, tree: &Expr) {
        let top = self.top;
        let a = self.operand(tree);
        self.emit(Op::Push { a }, tree.span);
        self.top = top;
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[Expr; 2], d: Slot) -> Op {
        let is_sum = matches!(operator, Binary::Add | Binary::Subtract);
        if let Some([b, c]) = product(right).filter(|_| is_sum && self.folded(right).is_none()) {
            let [a, b, c] = self.operands([left, b, c]);
            return if operator == Binary::Add {
                Op::AddProduct { d, a, b, c }
            } else {
                Op::SubtractProduct { d, a, b, c }
            };
        }
        if let Some([a, b]) = product(left).filter(|_| is_sum && self.folded(left).is_none() && !self.may_assign(right))
        {
            let [a, b, c] = self.operands([a, b, right]);
            return if operator == Binary::Add {
                Op::MultiplyAdd { d, a, b, c }
            } else {
                Op::MultiplySubtract { d, a, b, c }
            };
        }
        let [a, b] = self.operands([left, right]);
        match operator {
            Binary::Add => Op::Add { d, a, b },
            Binary::Subtract => Op::Subtract { d, a, b },
            Binary::Multiply => Op::Multiply { d, a, b },
            Binary::Divide => Op::Divide { d, a, b },
            Binary::Modulo => Op::Modulo { d, a, b },
            Binary::Power => Op::Power { d, a, b },
            Binary::Less => Op::Less { d, a, b },
            Binary::AtMost => Op::AtMost { d, a, b },
            Binary::Greater => Op::Less { d, a: b, b: a },
            Binary::AtLeast => Op::AtMost { d, a: b, b: a },
            _ => Op::Equal { when: operator == Binary::Equal, d, a, b },
        }
    }

    /// Emits jumps that are taken when the tree's truth is `when`. The caller lands them.
    pub(super) fn jump_if(&mut self, tree: &Expr, when: bool, truth: Truth) -> Vec<Address> {
        let (top, to) = (self.top, 0);
        let op = match &tree.kind {
            Kind::Unary(Unary::Not, inner) => return self.jump_if(inner, !when, Truth::NotZero),
            Kind::Unary(Unary::NotWord, inner) => return self.jump_if(inner, !when, Truth::Positive),
            Kind::Binary(operator, sides) if operator.is_logic() => {
                let truth = if matches!(operator, Binary::And | Binary::Or) { Truth::NotZero } else { Truth::Positive };
                // The truth of the left side that settles the whole.
                let settles = matches!(operator, Binary::Or | Binary::OrWord);
                let mut early = self.jump_if(&sides[0], settles, truth);
                let late = self.jump_if(&sides[1], when, truth);
                if settles != when {
                    self.land(std::mem::take(&mut early));
                }
                early.extend(late);
                return early;
            }
            Kind::Binary(operator, sides) if operator.is_comparison() => {
                let [a, b] = self.operands([&sides[0], &sides[1]]);
                match operator {
                    Binary::Less => Op::IfLess { when, a, b, to },
                    Binary::AtMost => Op::IfAtMost { when, a, b, to },
                    Binary::Greater => Op::IfLess { when, a: b, b: a, to },
                    Binary::AtLeast => Op::IfAtMost { when, a: b, b: a, to },
                    _ => Op::IfEqual { when: when == (*operator == Binary::Equal), a, b, to },
                }
            }
            _ => match (self.operand(tree), truth) {
                (a, Truth::Positive) => Op::IfPositive { when, a, to },
                (a, Truth::NotZero) => Op::IfTruthy { when, a, to },
            },
        };
        self.top = top;
        vec![self.emit(op, tree.span)]
    }

    /// Whether the value could be a matrix or a vector, which an assignment must copy or share by name.
    fn may_be_collection(&self, tree: &Expr) -> bool {
        self.machine.may_be_matrix(tree)
            || match &tree.kind {
                _ if self.dialect == Dialect::Page => false,
                Kind::Call(name, _) => {
                    !matches!(self.builtin(name), Some(Builtin::Math(_) | Builtin::Min | Builtin::Max))
                }
                Kind::Choice(parts) => parts[1..].iter().any(|part| self.may_be_collection(part)),
                Kind::Name(_) | Kind::Element(..) | Kind::Assign(_) => true,
                _ => false,
            }
    }

    /// Returns the slot that holds the assignment's own value.
    pub(super) fn assign(&mut self, target: &Expr, value: &Expr) -> Slot {
        let (span, copies) = (target.span, self.dialect == Dialect::Scene);
        let (Kind::Name(name) | Kind::Element(name, _)) = &target.kind else { return self.operand(value) };
        let d = self.name(name);
        if let Kind::Element(_, indices) = &target.kind {
            let slots = self.operand_list(&std::iter::once(value).chain(indices).collect::<Vec<_>>());
            let (a, i) = (slots[0], slots[1]);
            self.emit(slots.get(2).map_or(Op::Set { vector: d, i, a }, |&j| Op::Set2 { matrix: d, i, j, a }), span);
            return a;
        }
        let (is_bound, is_collection) = (self.bound.contains(&d), self.may_be_collection(value));
        let about = &mut self.machine.about[d as usize];
        about.is_stored |= !is_bound;
        about.is_scalar |= !is_bound && !copies && !is_collection;
        if about.refuses_assignment && !is_bound {
            let a = self.temporary(value);
            self.emit(Op::StoreGuarded { copies, d, a }, span);
            return a;
        }
        if is_collection {
            let a = self.operand(value);
            self.emit(Op::Store { copies, d, a }, span);
        } else {
            self.put(value, d);
        }
        d
    }

    fn call(&mut self, name: &Name, arguments: &[Expr], d: Slot, span: Span) -> Option<Op> {
        let (live, count) = (self.top as u16, arguments.len() as u32);
        if let Some(&function) = self.machine.function_of.get(name) {
            for argument in arguments {
                self.temporary(argument);
            }
            return Some(Op::Call { live, function, count, d });
        }
        Some(match (self.builtin(name), arguments) {
            (Some(Builtin::Math(Math::Sqrt)), [a]) => Op::Sqrt { d, a: self.operand(a) },
            (Some(Builtin::Math(Math::Ent)), [a]) => Op::Ent { d, a: self.operand(a) },
            (Some(Builtin::Math(function)), [a]) => Op::Math { function, d, a: self.operand(a) },
            (Some(extreme @ (Builtin::Min | Builtin::Max)), [_, _, ..]) if count <= 8 => {
                let slots = self.operand_list(&arguments.iter().collect::<Vec<_>>());
                let op = |d, a, b| if extreme == Builtin::Min { Op::Min { d, a, b } } else { Op::Max { d, a, b } };
                let (mut best, so_far) = (slots[0], self.reserve());
                for &next in &slots[1..slots.len() - 1] {
                    self.emit(op(so_far, std::mem::replace(&mut best, so_far), next), span);
                }
                op(d, best, slots[slots.len() - 1])
            }
            (Some(Builtin::Atan2), [a, b]) => {
                let [a, b] = self.operands([a, b]);
                Op::Atan2 { d, a, b }
            }
            (Some(Builtin::Ind), [test]) => {
                let denied = Expr { kind: Kind::Unary(Unary::Not, test.clone().into()), span };
                self.choose(&denied, &Expr::number(0.0, span), &Expr::number(1.0, span), d);
                return None;
            }
            (Some(Builtin::Eval), [_, ..]) => {
                Op::Eval { live, d, a: self.operand_list(&arguments.iter().collect::<Vec<_>>())[0] }
            }
            (Some(builtin), _) => {
                arguments.iter().for_each(|argument| self.push(argument));
                let known = self.machine.builtins.iter().position(|other| *other == builtin);
                let index = known.unwrap_or_else(|| {
                    self.machine.builtins.push(builtin);
                    self.machine.builtins.len() - 1
                });
                Op::Builtin { index: index as u32, count, d }
            }
            (None, _) => {
                arguments.iter().for_each(|argument| self.put(argument, self.top));
                // A slot that is never set, so that a trace shows the call.
                Op::Move { d, a: self.name(&format!("{name}()").into()) }
            }
        })
    }
}
