//! One instruction at a time, for any values: the definition of what each does.

use std::cmp::Ordering;
use std::rc::Rc;

use rand::RngExt;

use super::heap::Object;
use super::number::{self, TOLERANCE};
use super::op::{Address, Op};
use super::value::{Kind, Slot, Value};
use super::{Machine, Outcome};
use crate::diagnostic::{Diagnostic, Hint, Message};
use crate::scene::builtins::{Builtin, Math};
use crate::syntax::Binary;
use crate::vm::cost;

/// The steps that leaving the inner loop costs.
const DETOUR: i64 = 30;
const USUAL_ITERATIONS: f64 = 100_000.0;

pub fn arithmetic(operator: Binary, a: f64, b: f64) -> f64 {
    match operator {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        Binary::Modulo => number::modulo(a, b),
        _ => number::power(a, b),
    }
}

impl Machine {
    /// Runs from `entry` to its `Halt`. A fault leaves every bound name as it was before.
    #[inline]
    pub(super) fn execute(&mut self, entry: Address) -> Outcome<()> {
        let mut pc = entry as usize;
        loop {
            pc = match () {
                #[cfg(test)]
                () if self.only_slow => pc,
                () => self.spin(pc),
            };
            if matches!(self.code[pc], Op::Halt) {
                if !self.saved.is_empty() {
                    self.restore_to(0);
                }
                return Ok(());
            }
            pc = self.step(pc).inspect_err(|_| {
                self.restore_to(0);
                self.frames.clear();
                self.stack.clear();
            })?;
        }
    }

    pub(super) fn at(&self, slot: Slot) -> Value {
        self.slots[slot as usize]
    }

    fn number_at(&self, slot: Slot) -> f64 {
        self.to_number(self.at(slot))
    }

    fn operate(&mut self, operator: Binary, a: Value, b: Value) -> Outcome<Value> {
        if operator == Binary::Add && (self.as_text(a).is_some() || self.as_text(b).is_some()) {
            let (a, b) = (self.to_text(a), self.to_text(b));
            self.check_text(a.plain.len() + b.plain.len())?;
            return Ok(self.new_text(a.joined(&b)));
        }
        match self.operate_on_matrices(operator, a, b)? {
            Some(matrix) => Ok(matrix),
            None => Ok(arithmetic(operator, self.to_number(a), self.to_number(b)).into()),
        }
    }

    fn order(&self, a: Slot, b: Slot) -> Option<Ordering> {
        match (self.as_text(self.at(a)), self.as_text(self.at(b))) {
            (Some(a), Some(b)) => Some(a.plain.encode_utf16().cmp(b.plain.encode_utf16())),
            _ => self.number_at(a).partial_cmp(&self.number_at(b)),
        }
    }

    /// Vectors are equal when their cells are.
    pub(super) fn equal(&self, a: Value, b: Value) -> bool {
        if let Some((a, b)) = self.cells(a).zip(self.cells(b)) {
            return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.equal(*a, *b));
        }
        match (self.as_text(a), self.as_text(b)) {
            (None, None) => (self.to_number(a) - self.to_number(b)).abs() < TOLERANCE,
            (a, b) => a.zip(b).is_some_and(|(a, b)| a.plain == b.plain),
        }
    }

    /// Runs the instruction at `pc`, and returns the address of the next.
    #[inline(never)]
    fn step(&mut self, pc: usize) -> Outcome<usize> {
        let op = self.code[pc];
        self.place = self.spans[pc];
        self.fuel -= DETOUR;
        self.tidy()?;
        self.trace_instruction(pc);
        let (op, pc) = match op {
            Op::Inlined { live, d, a, definition, to } if self.at(a).formula() != Some(definition) => {
                (Op::Formula { live, d, a }, to as usize - 1)
            }
            _ => (op, pc),
        };
        if let Op::Equal { a, b, .. } | Op::IfEqual { a, b, .. } = op
            && self.at(a).is_vector()
            && self.at(b).is_vector()
        {
            self.pay_for(self.at(a), cost::COMPARED_CELLS)?;
        }
        self.charge_for_texts(&op)?;
        let jump = |taken: bool, to: Address| Ok(if taken { to as usize } else { pc + 1 });
        let binary = |machine: &mut Self, operator, a, b| machine.operate(operator, machine.at(a), machine.at(b));
        let (d, value) = match op {
            Op::Move { d, a } => (d, self.at(a)),
            Op::Late { d, index } => (d, self.late.constants[index as usize]),
            Op::Add { d, a, b } => (d, binary(self, Binary::Add, a, b)?),
            Op::Subtract { d, a, b } => (d, binary(self, Binary::Subtract, a, b)?),
            Op::Multiply { d, a, b } => (d, binary(self, Binary::Multiply, a, b)?),
            Op::Divide { d, a, b } => (d, binary(self, Binary::Divide, a, b)?),
            Op::Modulo { d, a, b } => (d, binary(self, Binary::Modulo, a, b)?),
            Op::Power { d, a, b } => (d, binary(self, Binary::Power, a, b)?),
            Op::MultiplyAdd { d, a, b, c } | Op::MultiplySubtract { d, a, b, c } => {
                let product = binary(self, Binary::Multiply, a, b)?;
                (
                    d,
                    self.operate(
                        if matches!(op, Op::MultiplyAdd { .. }) { Binary::Add } else { Binary::Subtract },
                        product,
                        self.at(c),
                    )?,
                )
            }
            Op::AddProduct { d, a, b, c } | Op::SubtractProduct { d, a, b, c } => {
                let product = binary(self, Binary::Multiply, b, c)?;
                (
                    d,
                    self.operate(
                        if matches!(op, Op::AddProduct { .. }) { Binary::Add } else { Binary::Subtract },
                        self.at(a),
                        product,
                    )?,
                )
            }
            Op::Negate { d, a } => (d, (-self.number_at(a)).into()),
            Op::Sqrt { d, a } => (d, number::math(Math::Sqrt, self.number_at(a)).into()),
            Op::Ent { d, a } => (d, number::ent(self.number_at(a)).into()),
            Op::Math { function, d, a } => (d, number::math(function, self.number_at(a)).into()),
            Op::Atan2 { d, a, b } => (d, self.number_at(a).atan2(self.number_at(b)).into()),
            Op::Inlined { .. } => return Ok(pc + 1),
            Op::Min { d, a, b } => (d, self.builtin(Builtin::Min, &[self.at(a), self.at(b)])?),
            Op::Max { d, a, b } => (d, self.builtin(Builtin::Max, &[self.at(a), self.at(b)])?),
            Op::Random { d } => (d, Value(self.random.random())),
            Op::Less { d, a, b } => (d, self.order(a, b).is_some_and(Ordering::is_lt).into()),
            Op::AtMost { d, a, b } => (d, self.order(a, b).is_some_and(Ordering::is_le).into()),
            Op::Equal { when, d, a, b } => (d, (self.equal(self.at(a), self.at(b)) == when).into()),

            Op::Jump { to } => return jump(true, to),
            Op::IfLess { when, a, b, to } => return jump(self.order(a, b).is_some_and(Ordering::is_lt) == when, to),
            Op::IfAtMost { when, a, b, to } => return jump(self.order(a, b).is_some_and(Ordering::is_le) == when, to),
            Op::IfEqual { when, a, b, to } => return jump(self.equal(self.at(a), self.at(b)) == when, to),
            Op::IfPositive { when, a, to } => return jump((self.number_at(a) > 0.0) == when, to),
            Op::IfTruthy { when, a, to } => return jump(self.is_truthy(self.at(a)) == when, to),
            Op::Loop { to, cost } => return self.pay(cost, Some(to)).and(jump(true, to)),
            Op::Again { count, to, cost } => {
                return self.pay(cost, Some(to)).and_then(|()| jump(self.may_repeat(count), to));
            }
            Op::ForStart { counter, end, to } => return jump(!self.is_within(self.number_at(counter), end), to),
            Op::ForNext { counter, end, to, cost } => {
                self.pay(cost, Some(to))?;
                let next = self.number_at(counter) + self.number_at(end + 1);
                self.slots[counter as usize] = next.into();
                return jump(self.is_within(next, end), to);
            }

            Op::Get { d, vector, i } => {
                (d, self.vectors[vector as usize].get(self.number_at(i) as usize).copied().unwrap_or_default())
            }
            Op::Get2 { d, matrix, i, j } => {
                let column = self.matrix(matrix).get(self.number_at(i) as usize);
                (d, column.and_then(|column| column.get(self.number_at(j) as usize)).copied().unwrap_or_default())
            }
            Op::Set { vector, i, a } => return self.set_cell(vector, self.number_at(i), self.at(a)).and(Ok(pc + 1)),
            Op::Set2 { matrix, i, j, a } => {
                return self.set_matrix_cell(matrix, [i, j].map(|i| self.number_at(i)), self.at(a)).and(Ok(pc + 1));
            }
            Op::StoreGuarded { d, a, .. } if self.refuses(d) => (a, Value::ZERO),
            Op::Store { copies, d, a } | Op::StoreGuarded { copies, d, a } => {
                return self.store(d, self.at(a), copies).and(Ok(pc + 1));
            }
            Op::Bind { d, a } => {
                let value = self.detached(self.at(a))?;
                return self.bind(d, value, true).and(Ok(pc + 1));
            }
            Op::Unbind { count } => {
                self.restore_to(self.saved.len() - count as usize);
                return Ok(pc + 1);
            }

            Op::Call { live, function, count, d } => return self.call(function, live, count, d, pc),
            Op::Formula { live, d, a } => match self.at(a).formula() {
                Some(definition) => return self.enter(self.definitions[definition as usize].0, live, d, pc),
                None => (d, self.at(a)),
            },
            Op::Eval { live, d, a } => return self.eval(self.at(a), live, d, pc),
            Op::Return { a } => return self.leave(self.at(a)),
            Op::Domain { a } => {
                self.in_domain = self.is_truthy(self.at(a));
                return Ok(pc + 1);
            }
            Op::Push { a } => {
                self.stack.push(self.at(a));
                return Ok(pc + 1);
            }
            Op::Builtin { index, count, d } => {
                let mut stack = std::mem::take(&mut self.stack);
                let first = stack.len() - count as usize;
                let result = self.builtin(self.builtins[index as usize], &stack[first..])?;
                stack.truncate(first);
                self.stack = stack;
                (d, result)
            }
            Op::Points { shape, d } => {
                let shape = self.shapes[shape as usize].clone();
                let mut values =
                    self.stack.split_off(self.stack.len() - shape.iter().sum::<u32>() as usize).into_iter();
                let points = shape.iter().map(|count| values.by_ref().take(*count as usize).collect()).collect();
                (d, Value::of(Kind::Object(self.heap.add(Object::Points(Rc::new(points))))))
            }
            Op::Missing => {
                return Err(Box::new(Diagnostic::warning(self.place, Message::Abandoned).hint(Hint::CompleteIt)));
            }
            Op::Halt => return Ok(pc),
        };
        self.slots[d as usize] = value;
        Ok(pc + 1)
    }

    /// Comparing or reading a long text takes time in proportion, and a run of such steps need not pass a loop's test.
    fn charge_for_texts(&mut self, op: &Op) -> Outcome<()> {
        if self.heap.longest_text > 1000 {
            let operands = op.accesses().0.into_iter().filter_map(|slot| self.as_text(self.at(slot)));
            self.fuel -= operands.map(|text| text.plain.len() as i64 / 2).sum::<i64>();
        }
        self.check_grace()
    }

    /// Whether a `for` goes on with its counter at `value`.
    fn is_within(&self, value: f64, end: Slot) -> bool {
        if self.number_at(end + 1) < 0.0 { value >= self.number_at(end) } else { value <= self.number_at(end) }
    }

    fn may_repeat(&mut self, count: Slot) -> bool {
        let limit =
            Some(self.number_at(self.iteration_limit)).filter(|limit| limit.abs() > 0.0).unwrap_or(USUAL_ITERATIONS);
        self.slots[count as usize].0 += 1.0;
        let goes_on = self.at(count).0 <= limit;
        if !goes_on {
            self.report.push(Diagnostic::warning(self.place, Message::LoopCutOff).hint(Hint::CheckTheEnd));
        }
        goes_on
    }

    /// A name that holds a formula or a list of points cannot be assigned.
    fn refuses(&self, slot: Slot) -> bool {
        match self.at(slot).kind() {
            Kind::Formula(_) => true,
            Kind::Object(index) => matches!(self.object(index), Object::Points(_)),
            _ => false,
        }
    }
}
