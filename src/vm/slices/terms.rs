//! The terms of a tape under construction. A term that is the same for all samples is folded to a constant, and no step is
//! written twice.

use escena_lang::scene::builtins::Math;
use rustc_hash::FxHashMap;

use super::tape::{Guarded, Operator, Register, Step};
use crate::values::number;
use crate::values::value::{Kind, Value};

#[derive(Clone, Copy)]
pub enum Term {
    /// A value of any kind that is the same for every sample.
    Uniform(Value),
    /// A number that differs from sample to sample.
    Varying(Register),
}

impl Term {
    pub fn of(number: f64) -> Self {
        Self::Uniform(number.into())
    }

    pub fn uniform_number(self) -> Option<f64> {
        let Self::Uniform(value) = self else { return None };
        if let Kind::Number(number) = value.kind() { Some(number) } else { None }
    }

    /// The term's register, or `None` if the term is uniform.
    pub fn as_guard(self) -> Option<Register> {
        if let Self::Varying(register) = self { Some(register) } else { None }
    }

    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Uniform(a), Self::Uniform(b)) => a.bits() == b.bits(),
            (Self::Varying(a), Self::Varying(b)) => a == b,
            _ => false,
        }
    }
}

/// Builds the steps of a tape. Each operation gives `None` if an operand is not a number.
#[derive(Default)]
pub struct Terms {
    pub steps: Vec<Guarded>,
    registers: FxHashMap<Guarded, Register>,
    /// The guard that new steps get.
    pub guard: Option<Register>,
}

impl Terms {
    fn add(&mut self, step: Step) -> Register {
        let for_all = Guarded { step, guard: None };
        let is_for_all = matches!(step, Step::Constant(_)) || self.registers.contains_key(&for_all);
        let guarded = if is_for_all { for_all } else { Guarded { step, guard: self.guard } };
        *self.registers.entry(guarded).or_insert_with(|| {
            self.steps.push(guarded);
            self.steps.len() - 1
        })
    }

    /// Computes which samples take a path. The result must be right for every sample, so its step has no guard.
    pub fn combine_masks(&mut self, operator: Operator, a: Term, b: Term) -> Option<Term> {
        let guard = self.guard.take();
        let result = self.binary(operator, a, b);
        self.guard = guard;
        result
    }

    pub fn varying(&mut self, step: Step) -> Term {
        Term::Varying(self.add(step))
    }

    pub fn register(&mut self, term: Term) -> Option<Register> {
        match term {
            Term::Varying(register) => Some(register),
            Term::Uniform(_) => Some(self.add(Step::Constant(term.uniform_number()?.to_bits()))),
        }
    }

    pub fn binary(&mut self, operator: Operator, a: Term, b: Term) -> Option<Term> {
        match (a.uniform_number(), b.uniform_number()) {
            (Some(a), Some(b)) => Some(Term::of(operator.apply(a, b))),
            (_, Some(2.0)) if matches!(operator, Operator::Power | Operator::RealPower) => {
                self.binary(Operator::Multiply, a, a)
            }
            _ => {
                let step = Step::Binary(operator, [self.register(a)?, self.register(b)?]);
                Some(self.varying(step))
            }
        }
    }

    pub fn math(&mut self, function: Math, a: Term) -> Option<Term> {
        match a {
            Term::Uniform(_) => Some(Term::of(number::math(function, a.uniform_number()?))),
            Term::Varying(register) => Some(self.varying(Step::Math(function, register))),
        }
    }

    /// Logical negation: 1 for 0, and 0 for 1.
    pub fn opposite(&mut self, truth: Term) -> Option<Term> {
        self.binary(Operator::Subtract, Term::of(1.0), truth)
    }

    pub fn select(&mut self, test: Term, then: Term, otherwise: Term) -> Option<Term> {
        if then.is(otherwise) {
            return Some(then);
        }
        let step = Step::Select([self.register(test)?, self.register(then)?, self.register(otherwise)?]);
        Some(self.varying(step))
    }
}
