//! Keeps a graphic control on its curve or its figure, or inside its region.

use escena_lang::geometry::Figure;
use escena_lang::scene::control::{Constraint, Handle};
use escena_lang::scene::graphic::Form;
use escena_vm::{Machine, Outcome, Points};
use glam::{DVec2, dvec2};

use super::sample::{self, EquationSampler};
use super::{Stage, layout};

const NEWTON_STEPS: usize = 16;
/// The step over which a gradient is measured.
const NUDGE: f64 = 1e-6;
/// A control is cramped if half a segment, or a twelfth of a circle, is fewer pixels than this.
const LEAST_ROOM: f64 = 12.0;

/// Where a graphic control was last put on its figure.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    position: DVec2,
    /// How far along the figure that was.
    place: f64,
    was_collapsed: bool,
    /// The figure is so small that the control hides the points that make it.
    pub(super) is_cramped: bool,
}

pub(super) fn keep_on_constraint(stage: &mut Stage, index: usize, handle: &Handle) -> Outcome<()> {
    let Some(constraint) = &handle.constraint else { return Ok(()) };
    let start = DVec2::from(handle.position.map(|var| stage.vm.get(var)));
    let pixel = 1.0 / layout::view(stage, stage.space_of(index)).scale;
    let seat = &mut stage.controls[index].seat;
    let moved = sample::with_equation(&mut stage.vm, &constraint.equation, |vm, sampler| {
        let mut points = Points::default();
        if constraint.may_be_a_figure {
            vm.points(constraint.equation.unit, &mut points)?;
        }
        match points.figure() {
            Some(figure) => Ok(on_figure(&figure, start, pixel, seat)),
            None => nearest(vm, sampler, constraint, start, pixel),
        }
    })?;
    let [x, y] = handle.position;
    stage.vm.set(x, moved.x);
    stage.vm.set(y, moved.y);
    Ok(())
}

/// A control that was moved goes to the figure's nearest point. One whose figure was moved rides along, and keeps its place on it.
fn on_figure(figure: &Figure, point: DVec2, pixel: f64, seat: &mut Option<Seat>) -> DVec2 {
    // A figure that has shrunk to a point, now or a moment ago, tells nothing of places.
    let is_collapsed = figure.at(0.0) == figure.at(0.5);
    let is_left_behind = is_collapsed || figure.nearest(point).distance(point) > NUDGE;
    let kept = seat.filter(|seat| seat.position == point && (is_left_behind || seat.was_collapsed));
    let place = kept.map_or_else(|| figure.place_nearest(point), |seat| seat.place);
    let position = figure.at(place);
    if !position.is_finite() {
        return point;
    }
    // Rounding must not make a control that is at rest creep.
    let position = if position.distance(point) < 1e-12 { point } else { position };
    let is_cramped = figure.at(0.0).distance(figure.at(0.5)) < LEAST_ROOM * pixel;
    *seat = Some(Seat { position, place, was_collapsed: is_collapsed, is_cramped });
    position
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
