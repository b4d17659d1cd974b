//! Evaluating a unit more often than its author asked for, without the scene noticing.

use escena_lang::diagnostic::{Report, Span};
use escena_lang::scene::builtins::{self, Builtin};
use escena_lang::scene::{Body, Code, Unit};
use escena_lang::syntax::{Dialect, Expr, Kind};

use super::Machine;
use crate::code::program::Defined;
use crate::compile::is_harmless;
use crate::context::Context;
use crate::context::budget::Budget;
use crate::context::nan::NanOrigin;
use crate::values::state::{Random, State};

/// A position in the sequence of random numbers.
#[derive(Clone, PartialEq)]
pub struct RandomNumbers(Random);

/// All that is needed to undo a run that is only being tried, other than its warnings.
pub struct Rehearsal {
    pub(crate) state: State,
    pub(crate) budget: Budget,
    /// How many effects and printed lines were waiting.
    pub(crate) effects: usize,
    pub(crate) log: usize,
}

impl Rehearsal {
    pub(crate) fn of(context: &Context) -> Self {
        let Context { state, budget, effects, log, .. } = context;
        Self { state: state.clone(), budget: budget.clone(), effects: effects.len(), log: log.len() }
    }
}

/// All that is needed to undo what a machine does next, with its warnings.
pub struct MachineSnapshot {
    rehearsal: Rehearsal,
    report: Report,
}

impl Machine {
    /// Whether a unit, with all that it calls, only gives a value. It may still draw random numbers.
    pub fn only_gives_a_value(&self, code: &Code, unit: Unit) -> bool {
        let source = &code.units[unit.0 as usize];
        matches!(&source.body, Body::Formula(tree) if self.is_harmless(tree, source.dialect))
    }

    /// Whether an expression, with all that it calls, only gives a value.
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

    /// Copies the machine's state. The work that follows gets a full budget of steps and a report of its own.
    pub fn snapshot(&mut self) -> MachineSnapshot {
        let rehearsal = Rehearsal::of(&self.context);
        self.context.budget = Default::default();
        MachineSnapshot { rehearsal, report: std::mem::take(&mut self.context.report) }
    }

    /// Undoes all the work since a snapshot, and drops its warnings.
    pub fn restore(&mut self, snapshot: MachineSnapshot) {
        self.end_rehearsal(snapshot.rehearsal);
        self.context.report = snapshot.report;
    }

    /// Keeps the work since a snapshot, with its warnings.
    pub fn forget(&mut self, snapshot: MachineSnapshot) {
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

impl Machine {
    /// How many NaNs have been made so far.
    pub fn nans_made(&self) -> u64 {
        self.context.nan_origins.count
    }

    /// The first NaN that has been made since `nans_made` gave `count`.
    pub fn first_nan_since(&self, count: u64) -> Option<&NanOrigin> {
        self.context.nan_origins.first_since(count)
    }

    /// The latest NaN that the operation at `span` has made.
    pub fn nan_made_at(&self, span: Span) -> Option<&NanOrigin> {
        self.context.nan_origins.latest_at(span)
    }
}
