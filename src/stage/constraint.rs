//! Keeps a graphic control on its curve, or inside its region.

use glam::{DVec2, dvec2};

use super::Stage;
use crate::scene::control::{Constraint, Handle};
use crate::scene::graphic::{Equation, Form};
use crate::vm::Outcome;

const NEWTON_STEPS: usize = 16;

impl Stage {
    /// Evaluates an equation's unit at a point. The caller has borrowed its variables.
    #[inline]
    pub fn equation_at(&mut self, equation: &Equation, point: DVec2) -> Outcome<f64> {
        self.vm.lend(equation.vars[0], point.x);
        self.vm.lend(equation.vars[1], point.y);
        self.vm.number(equation.unit)
    }

    fn nearest(&mut self, Constraint { equation, sign }: &Constraint, mut point: DVec2, pixel: f64) -> Outcome<DVec2> {
        const NUDGE: f64 = 1e-6;
        let mut value = self.equation_at(equation, point)?;
        match equation.form {
            Form::Graph => return Ok(dvec2(point.x, value)),
            Form::Sideways => return Ok(dvec2(value, point.y)),
            Form::Implicit if sign.is_some_and(|sign| sign * value >= 0.0) => return Ok(point),
            Form::Implicit => {}
        }
        for _ in 0..NEWTON_STEPS {
            let beside = dvec2(
                self.equation_at(equation, point + NUDGE * DVec2::X)?,
                self.equation_at(equation, point + NUDGE * DVec2::Y)?,
            );
            let gradient = (beside - value) / NUDGE;
            let step = -value * gradient / gradient.length_squared();
            if !step.is_finite() {
                break;
            }
            point += step;
            if step.length() < pixel {
                break;
            }
            value = self.equation_at(equation, point)?;
        }
        Ok(point)
    }
}

pub(super) fn keep_on_constraint(stage: &mut Stage, handle: &Handle, space: usize) -> Outcome<()> {
    let Some(constraint) = &handle.constraint else { return Ok(()) };
    let start = DVec2::from(handle.position.map(|var| stage.vm.get(var)));
    stage.vm.borrow(&constraint.equation.vars);
    let moved = stage.nearest(constraint, start, 1.0 / stage.view(space).scale);
    stage.vm.take_back(&constraint.equation.vars);
    handle.position.iter().zip(moved?.to_array()).for_each(|(var, number)| stage.vm.set(*var, number));
    Ok(())
}
