//! Evaluating a unit more often than its author asked for, without the scene noticing.

use super::compile::is_harmless;
use super::machine::Machine;
use super::program::Defined;
use crate::scene::builtins::{self, Builtin};
use crate::scene::{Body, Code, Unit};
use crate::syntax::{Expr, Kind};

impl Machine {
    /// Whether a unit, with all that it calls, only gives a value. It may still draw random numbers.
    pub fn only_gives_a_value(&self, code: &Code, unit: Unit) -> bool {
        let program = &self.context.program;
        let source = &code.units[unit.0 as usize];
        let has_effect = |node: &Expr| match &node.kind {
            Kind::Assign(_) => true,
            Kind::Name(name) => program
                .find(name)
                .is_some_and(|slot| program.info(slot).may_be_formula && !is_harmless(program, Defined::Formula(slot))),
            Kind::Call(name, _) => match program.function_numbers.get(name) {
                Some(number) => !is_harmless(program, Defined::Function(*number)),
                None => builtins::function(name, source.dialect).is_none_or(Builtin::has_effects),
            },
            _ => false,
        };
        matches!(&source.body, Body::Formula(tree) if !tree.any(has_effect))
    }

    /// Does some work, and then puts back the random numbers that it drew.
    pub fn keeping_random_numbers<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let random = self.context.state.random.clone();
        let result = work(self);
        self.context.state.random = random;
        result
    }
}
