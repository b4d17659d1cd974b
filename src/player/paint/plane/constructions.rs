//! Lines, rays, angles, and the marks of equality.

use std::f64::consts::{FRAC_PI_2, TAU};

use escena_lang::diagnostic::{Diagnostic, Hint};
use escena_lang::primitives::Rgba;
use escena_lang::scene::Unit;
use escena_lang::scene::graphic::{self, Graphic};
use escena_vm::Outcome;
use glam::DVec2;

use super::figures::{self, Pen};
use super::labels;
use crate::paint::areas::Spot;
use crate::paint::canvas::Canvas;
use crate::paint::geometry::{chords, near_points};
use crate::paint::list::{Ends, Rule};
use crate::words::PlayerMessage;

/// An angle is marked as right if it would be shown as 90.0°.
const RIGHT_ANGLE_SLACK: f64 = 0.05_f64.to_radians();
const MOST_MARKS: f64 = 5.0;
/// An angle under this may have no room for its measure.
const NARROW: f64 = 30_f64.to_radians();
/// The opacity, out of 255, of the inside of an angle that has no `fill`.
const TINT: u8 = 48;

pub fn count_of_marks(canvas: &mut Canvas, marks: Option<Unit>) -> Outcome<u8> {
    marks.map_or(Ok(0), |unit| Ok(canvas.stage.vm.number(unit)?.clamp(0.0, MOST_MARKS) as u8))
}

/// Draws ticks across the middle of a segment, and gives how far they reach from it.
pub fn ticks(canvas: &mut Canvas, pen: &Pen, [from, to]: [DVec2; 2], count: u8) -> f32 {
    let Some(along) = (to - from).try_normalize().filter(|_| count > 0) else { return pen.width / 2.0 };
    let (reach, apart) = (4.0 + 1.5 * f64::from(pen.width), 2.5 + 1.5 * f64::from(pen.width));
    for number in 0..count {
        let middle = from.midpoint(to) + apart * (f64::from(number) - f64::from(count - 1) / 2.0) * along;
        let ends = [-reach, reach].map(|side| middle + side * along.perp());
        canvas.list.stroke(&near_points(&ends, false), pen.width, Ends::Round, pen.ink.clone());
    }
    reach as f32
}

pub fn line(canvas: &mut Canvas, graphic: &Graphic, through: Unit, is_ray: bool, pen: &graphic::Pen) -> Outcome<()> {
    let [from, to, ..] = canvas.corners(graphic, through)?[..] else { return Ok(()) };
    let Some(along) = (to - from).try_normalize() else { return Ok(()) };
    // How far along the line it enters and leaves the view. It is drawn a little further, so that its ends are not seen.
    let size = canvas.coordinates.view.size;
    let within = |margin: f64| {
        let (near, far) = ((-margin - from) / along, (size + margin - from) / along);
        let start = near.min(far).max_element();
        [if is_ray { start.max(0.0) } else { start }, near.max(far).min_element()]
    };
    let pen = Pen::evaluate(canvas, graphic, pen)?;
    let [start, end] = within(f64::from(pen.width));
    if start >= end {
        // The inspector draws with no bounds, and must find something there.
        pen.line(&mut canvas.list, &near_points(&[from, to], false), Ends::Round);
        return Ok(());
    }
    let [first, last] = [start, end].map(|distance| from + distance * along);
    pen.line(&mut canvas.list, &near_points(&[first, last], false), Ends::Round);
    // A line's name goes near one of its ends, where the figure is less busy.
    let near_ends = || [[0.72, 1.0], [0.28, 0.0]].map(|shares| shares.map(|share| first.lerp(last, share).as_vec2()));
    let spots = || near_ends().into_iter().flat_map(|[from, to]| labels::along(from, to, pen.width)).collect();
    figures::label_at(canvas, graphic, first.midpoint(last), spots)
}

pub fn angle(
    canvas: &mut Canvas,
    graphic: &Graphic,
    points: Unit,
    radius: Unit,
    pen: &graphic::Pen,
    marks: Option<Unit>,
    is_directed: bool,
) -> Outcome<()> {
    let corners = canvas.corners(graphic, points)?;
    let [first, vertex, last, ..] = corners[..] else {
        let (numbers, count) = canvas.stage.vm.point::<1>(points)?;
        if numbers[0].is_finite() && (count > 1 || numbers[0] != 0.0) {
            let warning = Diagnostic::warning(canvas.stage.scene.code.span(points), PlayerMessage::AngleNeedsPoints);
            canvas.stage.vm.report(warning.hint(Hint::Write { example: "type=angle expression=B,A,C" }));
        }
        return Ok(());
    };
    let (Some(from), Some(to)) = ((first - vertex).try_normalize(), (last - vertex).try_normalize()) else {
        return Ok(());
    };
    let radius = canvas.stage.vm.number(radius)?.clamp(0.0, 1000.0);
    let (pen, marks) = (Pen::evaluate(canvas, graphic, pen)?, count_of_marks(canvas, marks)?);
    // Pixels count downward, so a negative turn is seen as anticlockwise.
    let turn = if is_directed { -to.angle_to(from).rem_euclid(TAU) } else { from.angle_to(to) };
    let is_right = (turn.abs() - FRAC_PI_2).abs() < RIGHT_ANGLE_SLACK;
    let rim = |radius: f64| -> Vec<DVec2> {
        if is_right {
            return [from, from + to, to].map(|corner| vertex + 0.65 * radius * corner).into();
        }
        let count = chords(radius, turn);
        (0..=count)
            .map(|step| vertex + radius * DVec2::from_angle(turn * step as f64 / count as f64).rotate(from))
            .collect()
    };
    let Rgba([red, green, blue, alpha]) = pen.ink.color();
    let fill = pen.fill.clone().unwrap_or(Rgba([red, green, blue, alpha.min(TINT)]).into());
    canvas.list.fill(&near_points(&[rim(radius), vec![vertex]].concat(), true), Rule::NonZero, fill);
    for number in 0..if is_right { 1 } else { marks.max(1) } {
        let inner = radius - f64::from(number) * (2.5 + f64::from(pen.width));
        pen.line(&mut canvas.list, &near_points(&rim(inner.max(0.0)), false), Ends::Round);
    }
    // A measure is read as that of the angle in which it stands. So it goes inside, near the vertex, or, if the angle is
    // narrow, in the equal one that is opposite.
    let towards = DVec2::from_angle(turn / 2.0).rotate(from);
    let furthest = radius.max(0.4 * first.distance(vertex).min(last.distance(vertex)));
    let spot =
        |reach: f64, towards: DVec2| Spot { at: (vertex + reach * towards).as_vec2(), towards: towards.as_vec2() };
    let reaches = (0..8).map(|step| radius * (1.0 + f64::from(step) / 3.0)).filter(|reach| *reach <= furthest);
    let across = |reach| [0.5, 0.3, 0.7].map(|share| spot(reach, DVec2::from_angle(turn * share).rotate(from)));
    let opposite = [0.5, 1.0, 1.5].map(|share| spot(share * radius, -towards));
    let spots = || reaches.flat_map(across).chain(opposite.into_iter().filter(|_| turn.abs() < NARROW)).collect();
    figures::label_at(canvas, graphic, vertex + radius * towards, spots)
}
