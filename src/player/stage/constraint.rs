//! Keeps a graphic control on its curve, or inside its region.

use escena_lang::scene::control::{Constraint, Handle};
use escena_lang::scene::graphic::Form;
use escena_vm::{Machine, Outcome};
use glam::{DVec2, dvec2};

use super::sample::{self, EquationSampler};
use super::{Stage, layout};

const NEWTON_STEPS: usize = 16;
/// The step over which a gradient is measured.
const NUDGE: f64 = 1e-6;

pub(super) fn keep_on_constraint(stage: &mut Stage, handle: &Handle, space: usize) -> Outcome<()> {
    let Some(constraint) = &handle.constraint else { return Ok(()) };
    let start = DVec2::from(handle.position.map(|var| stage.vm.get(var)));
    let pixel = 1.0 / layout::view(stage, space).scale;
    let moved = sample::with_equation(&mut stage.vm, &constraint.equation, |vm, sampler| {
        nearest(vm, sampler, constraint, start, pixel)
    })?;
    let [x, y] = handle.position;
    stage.vm.set(x, moved.x);
    stage.vm.set(y, moved.y);
    Ok(())
}

/// A point near this one that meets the constraint, to within `tolerance`.
fn nearest(
    vm: &mut Machine,
    sampler: &EquationSampler,
    constraint: &Constraint,
    mut point: DVec2,
    tolerance: f64,
) -> Outcome<DVec2> {
    let mut value = sampler.at(vm, point)?;
    match constraint.equation.form {
        Form::Graph => return Ok(dvec2(point.x, value)),
        Form::Sideways => return Ok(dvec2(value, point.y)),
        Form::Implicit if constraint.sign.is_some_and(|sign| sign * value >= 0.0) => return Ok(point),
        Form::Implicit => {}
    }
    for _ in 0..NEWTON_STEPS {
        let beside = dvec2(sampler.at(vm, point + NUDGE * DVec2::X)?, sampler.at(vm, point + NUDGE * DVec2::Y)?);
        let gradient = (beside - value) / NUDGE;
        let step = -value * gradient / gradient.length_squared();
        if !step.is_finite() {
            break;
        }
        point += step;
        if step.length() < tolerance {
            break;
        }
        value = sampler.at(vm, point)?;
    }
    Ok(point)
}
