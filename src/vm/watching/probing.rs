//! Evaluating a unit more often than its author asked for, without the scene noticing.

use escena_lang::diagnostic::Report;
use escena_lang::scene::builtins::{
    Builtin, {self},
};
use escena_lang::scene::{Body, Code, Unit};
use escena_lang::syntax::{Dialect, Expr, Kind};

use super::trace::Rehearsal;
use crate::code::program::Defined;
use crate::compile::is_harmless;
use crate::machine::Machine;
use crate::values::state::Random;

/// How far the random numbers have got.
#[derive(Clone, PartialEq)]
pub struct RandomNumbers(Random);

/// All that is needed to undo what a machine does next.
pub struct Snapshot {
    rehearsal: Rehearsal,
    report: Report,
}

impl Machine {
    /// Whether a unit, with all that it calls, only gives a value. It may still draw random numbers.
    pub fn only_gives_a_value(&self, code: &Code, unit: Unit) -> bool {
        let source = &code.units[unit.0 as usize];
        matches!(&source.body, Body::Formula(tree) if self.is_harmless(tree, source.dialect))
    }

    /// The same for any expression.
    pub fn is_harmless(&self, tree: &Expr, dialect: Dialect) -> bool {
        let program = &self.context.program;
        let has_effect = |node: &Expr| match &node.kind {
            Kind::Assign(_) => true,
            Kind::Name(name) => program
                .find(name)
                .is_some_and(|slot| program.info(slot).may_be_formula && !is_harmless(program, Defined::Formula(slot))),
            Kind::Call(name, _) => match program.function_numbers.get(name) {
                Some(number) => !is_harmless(program, Defined::Function(*number)),
                None => builtins::function(name, dialect).is_none_or(Builtin::has_effects),
            },
            _ => false,
        };
        !tree.any(has_effect)
    }

    pub fn random_numbers(&self) -> RandomNumbers {
        RandomNumbers(self.context.state.random.clone())
    }

    pub fn set_random_numbers(&mut self, numbers: RandomNumbers) {
        self.context.state.random = numbers.0;
    }

    /// Notes how all stands, and gives what follows a full allowance of steps and a report of its own.
    pub fn snapshot(&mut self) -> Snapshot {
        let rehearsal = Rehearsal::of(&self.context);
        self.context.budget = Default::default();
        Snapshot { rehearsal, report: std::mem::take(&mut self.context.report) }
    }

    /// Undoes all since a snapshot, its warnings too.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.end_rehearsal(snapshot.rehearsal);
        self.context.report = snapshot.report;
    }

    /// Lets all since a snapshot stand.
    pub fn forget(&mut self, snapshot: Snapshot) {
        for warning in std::mem::replace(&mut self.context.report, snapshot.report).take() {
            self.report(warning);
        }
    }

    /// Does some work, and then puts back the random numbers that it drew.
    pub fn keeping_random_numbers<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let random = self.context.state.random.clone();
        let result = work(self);
        self.context.state.random = random;
        result
    }
}
