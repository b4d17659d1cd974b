//! Points, segments, arrows, polygons, rectangles, arcs, curves, sequences, texts and flood fills.

use std::f64::consts::{PI, TAU};

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::color::Color;
use escena_lang::scene::graphic::{self, Arc, Dash, Graphic, Radius, Sweep};
use escena_lang::scene::{Unit, Var};
use escena_vm::{Machine, Outcome, cost, number};
use glam::{DVec2, Vec2, dvec2, vec2};

use super::branches::{CurveSample, branches};
use super::{constructions, labels};
use crate::paint::areas::Spot;
use crate::paint::brush::Brush;
use crate::paint::canvas::{Canvas, rounded};
use crate::paint::geometry::{chords, near_points, rounded_box};
use crate::paint::list::{Ends, List, Rule};
use crate::paint::text::{Caption, Stand};
use crate::paint::{colors, dashes};
use crate::stage::sample::Range;

/// From the middle of a segment or an arrow to its label.
const LABEL_OFFSET: DVec2 = dvec2(-3.0, 3.0);

/// How a figure is outlined and filled, once evaluated.
pub(super) struct Pen {
    pub ink: Brush,
    pub width: f32,
    dash: Dash,
    pub fill: Option<Brush>,
}

impl Pen {
    pub fn evaluate(canvas: &mut Canvas, graphic: &Graphic, pen: &graphic::Pen) -> Outcome<Self> {
        let width = canvas.stage.vm.number(pen.width)?;
        let width = if canvas.coordinates.is_exact { width } else { number::round(width) } as f32;
        let mut fill = colors::optional_brush(canvas.stage, pen.fill.as_ref())?;
        // A shape with handlers is hit inside, even where it is not filled.
        if fill.is_none() && graphic.handlers.any() {
            fill = Some(Rgba::CLEAR.into());
        }
        Ok(Self { ink: canvas.ink(graphic)?, width, dash: pen.dash, fill })
    }

    pub fn line(&self, list: &mut List, points: &[Vec2], ends: Ends) {
        dashes::line(list, points, self.width, self.dash, ends, &self.ink);
    }

    /// Fills what the points enclose, and draws the open line through them.
    fn outline(&self, list: &mut List, points: &[DVec2], rule: Rule) {
        if let Some(fill) = &self.fill {
            list.fill(&near_points(points, true), rule, fill.clone());
        }
        self.line(list, &near_points(points, false), Ends::Round);
    }
}

/// Draws a graphic's text, if it has one, at a pixel. `stand` is for the older players.
#[inline]
fn label(canvas: &mut Canvas, graphic: &Graphic, at: DVec2, stand: Stand) -> Outcome<()> {
    let Some(text) = &graphic.text else { return Ok(()) };
    let ink = canvas.ink(graphic)?;
    let mut caption = Caption::new(canvas.stage, canvas.typesetter, text, ink, [0.0; 2])?;
    caption.stand(canvas.stage, text, stand);
    if graphic.handlers.any() {
        canvas.list.rect(caption.extent(at.as_vec2()), Rgba::CLEAR);
    }
    canvas.draw_caption(&caption, at.as_vec2());
    Ok(())
}

/// Draws a graphic's text at one of the `spots` if it places itself, and otherwise at a pixel.
pub(super) fn label_at(
    canvas: &mut Canvas,
    graphic: &Graphic,
    at: DVec2,
    spots: impl FnOnce() -> Vec<Spot>,
) -> Outcome<()> {
    if labels::add(canvas, graphic, spots)? { Ok(()) } else { label(canvas, graphic, at, Stand::Below) }
}

#[inline]
pub fn point(canvas: &mut Canvas, graphic: &Graphic, at: Unit, size: Unit) -> Outcome<()> {
    let at = canvas.position(graphic, at)?;
    let at = canvas.coordinates.settled(at);
    let radius = number::round(canvas.stage.vm.number(size)?);
    let ink = canvas.ink(graphic)?;
    canvas.list.disc(at.as_vec2(), radius as f32, ink);
    if labels::add(canvas, graphic, || labels::round_point(at.as_vec2(), radius as f32, labels::usual_direction()))? {
        return Ok(());
    }
    label(canvas, graphic, at, Stand::Beside(vec2(radius as f32 + 2.0, -1.0 - radius as f32)))
}

pub fn segment(
    canvas: &mut Canvas,
    graphic: &Graphic,
    ends: Unit,
    size: Unit,
    pen: &graphic::Pen,
    marks: Option<Unit>,
) -> Outcome<()> {
    let [from, to, ..] = canvas.corners(graphic, ends)?[..] else { return Ok(()) };
    let pen = Pen::evaluate(canvas, graphic, pen)?;
    let radius = canvas.stage.vm.number(size)? as f32;
    // A line of odd width is sharp along the middles of pixels.
    let nudge = if pen.width % 2.0 == 1.0 { canvas.coordinates.nudge() } else { 0.0 };
    pen.line(&mut canvas.list, &near_points(&[from + nudge, to + nudge], false), Ends::Round);
    for end in [from, to] {
        canvas.list.disc(end.as_vec2(), radius, pen.ink.clone());
    }
    let marks = constructions::count_of_marks(canvas, marks)?;
    let reach = constructions::ticks(canvas, &pen, [from, to], marks);
    if labels::add(canvas, graphic, || labels::along(from.as_vec2(), to.as_vec2(), reach))? {
        return Ok(());
    }
    label(canvas, graphic, from.midpoint(to).trunc() + LABEL_OFFSET, Stand::Beside(vec2(11.0, -11.0)))
}

pub fn arrow(
    canvas: &mut Canvas,
    graphic: &Graphic,
    ends: Unit,
    width: Unit,
    spear: Unit,
    inside: &Color,
) -> Outcome<()> {
    let [tail, tip, ..] = canvas.corners(graphic, ends)?[..] else { return Ok(()) };
    let width = canvas.stage.vm.number(width)?.max(0.0);
    let spear = canvas.stage.vm.number(spear)?.max(0.0);
    let length = tail.distance(tip);
    let half = (width / 2.0).ceil();
    // One side of an arrow that lies along the x axis, from its tail to its point.
    let side = [(-half, half), (length - spear - width, half), (length - 2.0 * spear, spear + half), (length, 0.0)]
        .map(|(x, y)| dvec2(x, y).floor());
    let other_side = side.into_iter().rev().skip(1).map(|point| point * dvec2(1.0, -1.0));
    let along = (tip - tail).normalize_or(DVec2::X);
    let corners = side.into_iter().chain(other_side).chain([side[0]]);
    let outline = near_points(&corners.map(|point| tail + along.rotate(point)).collect::<Vec<_>>(), true);
    let ink = canvas.ink(graphic)?;
    let inside = colors::brush(canvas.stage, inside)?;
    canvas.list.stroke(&outline, 2.0, Ends::Round, ink);
    canvas.list.fill(&outline, Rule::NonZero, inside);
    if labels::add(canvas, graphic, || labels::along(tail.as_vec2(), tip.as_vec2(), half as f32))? {
        return Ok(());
    }
    label(canvas, graphic, tail.midpoint(tip).trunc() + LABEL_OFFSET, Stand::Beside(Vec2::ZERO))
}

pub fn polygon(
    canvas: &mut Canvas,
    graphic: &Graphic,
    corners: Unit,
    is_closed: bool,
    pen: &graphic::Pen,
) -> Outcome<()> {
    let mut corners = canvas.corners(graphic, corners)?;
    if is_closed {
        if corners.iter().any(|corner| corner.is_nan()) {
            return Ok(());
        }
        corners.extend(corners.first().copied());
    }
    let mut pen = Pen::evaluate(canvas, graphic, pen)?;
    if pen.width > 0.0 {
        for corner in &mut corners {
            *corner += canvas.coordinates.nudge();
        }
    }
    if let (Some(fill), Some(trace_color)) = (&mut pen.fill, &canvas.trace_color) {
        *fill = trace_color.clone();
    }
    pen.outline(&mut canvas.list, &corners, Rule::NonZero);
    Ok(())
}

pub fn rectangle(
    canvas: &mut Canvas,
    graphic: &Graphic,
    bounds: Unit,
    radius: Unit,
    pen: &graphic::Pen,
) -> Outcome<()> {
    let ([x, y, w, h], count) = canvas.stage.vm.point::<4>(bounds)?;
    let pen = Pen::evaluate(canvas, graphic, pen)?;
    let radius = canvas.stage.vm.number(radius)? as f32;
    let size = if count < 4 { dvec2(150.0, 100.0) } else { dvec2(w, h).max(DVec2::ZERO) };
    let size = rounded(size * canvas.coordinates.scale(graphic));
    let mut corner = rounded(canvas.coordinates.pixel(graphic, dvec2(x, y)));
    if !graphic.absolute {
        corner.y -= size.y;
    }
    if pen.width > 0.0 {
        corner += 0.5;
    }
    if (corner + size).is_nan() {
        return Ok(());
    }
    let near = |point: DVec2| point.clamp(DVec2::splat(-3e4), DVec2::splat(3e4)).as_vec2();
    let rect = Rect::at(near(corner), near(corner + size) - near(corner));
    if let Some(fill) = &pen.fill {
        canvas.list.rounded(rect, radius, fill.clone());
    }
    if pen.width > 0.0 {
        pen.line(&mut canvas.list, &rounded_box(rect, radius), Ends::Closed);
    }
    Ok(())
}

/// The angles of an arc, in radians and in its own coordinates.
struct Angles {
    start: f64,
    turn: f64,
}

fn arc_angles(vm: &mut Machine, arc: &Arc, center: DVec2, is_absolute: bool) -> Outcome<Angles> {
    let (from, from_count) = vm.point::<2>(arc.ends[0])?;
    let (to, to_count) = vm.point::<2>(arc.ends[1])?;
    let are_degrees = from_count < 2 || to_count < 2;
    if are_degrees {
        let turn = (to[0] - from[0]).abs().to_radians().min(TAU);
        return Ok(Angles { start: from[0].min(to[0]).to_radians(), turn });
    }
    let origin = if arc.directions { DVec2::ZERO } else { center };
    let [start, end] = [from, to].map(|end| (DVec2::from(end) - origin).to_angle());
    let turn = (end - start).rem_euclid(TAU);
    let goes_back = if arc.directed { is_absolute && turn > 0.0 } else { turn > PI };
    Ok(Angles { start, turn: if goes_back { turn - TAU } else { turn } })
}

pub fn arc(canvas: &mut Canvas, graphic: &Graphic, arc: &Arc) -> Outcome<()> {
    let vm = &mut canvas.stage.vm;
    let ([x, y, own_radius], count) = vm.point::<3>(arc.center)?;
    let own_center = dvec2(x, y);
    let radius = match arc.radius {
        // A compass may be opened to a segment, or to a point.
        Radius::Length(length) if canvas.coordinates.is_exact => match vm.point::<4>(length)? {
            ([x, y, to_x, to_y], 4) => dvec2(x, y).distance(dvec2(to_x, to_y)),
            ([x, y, ..], 2) => own_center.distance(dvec2(x, y)),
            ([length, ..], _) => length,
        },
        Radius::Length(length) => vm.number(length)?,
        Radius::Through(point) => own_center.distance(vm.point::<2>(point)?.0.into()),
        Radius::OfCenter if count == 3 => own_radius,
        Radius::OfCenter => 1.0,
    };
    if canvas.coordinates.is_exact && (own_center + radius).is_nan() {
        return Ok(());
    }
    let radius = radius.max(0.0) * canvas.coordinates.scale(graphic);
    let Angles { start, turn } = arc_angles(vm, arc, own_center, graphic.absolute)?;
    let pen = Pen::evaluate(canvas, graphic, &arc.pen)?;
    let count = chords(radius, turn);
    canvas.stage.vm.spend(cost::SAMPLES.times(count), graphic.span)?;

    let center = canvas.coordinates.settled(canvas.coordinates.pixel(graphic, own_center));
    let start = start + canvas.coordinates.placement.x_axis.to_angle();
    let flip = dvec2(1.0, if graphic.absolute { 1.0 } else { -1.0 });
    let mut points: Vec<_> = (0..=count)
        .map(|step| center + radius * flip * DVec2::from_angle(start + turn * step as f64 / count as f64))
        .collect();
    let rim = near_points(&points, false);
    let is_circle = turn.abs() >= TAU && radius < 1e4;
    match pen.fill.clone() {
        Some(fill) if is_circle => canvas.list.disc(center.as_vec2(), radius as f32, fill),
        Some(fill) => {
            points.push(center);
            canvas.list.fill(&near_points(&points, true), Rule::NonZero, fill);
        }
        None => {}
    }
    pen.line(&mut canvas.list, &rim, if is_circle { Ends::Closed } else { Ends::Round });
    label(canvas, graphic, center, Stand::Beside(vec2(4.0, -2.0)))
}

pub fn curve(canvas: &mut Canvas, graphic: &Graphic, point: Unit, sweep: &Sweep, pen: &graphic::Pen) -> Outcome<()> {
    let scene = canvas.stage.scene.clone();
    let vm = &mut canvas.stage.vm;
    let coordinates = canvas.coordinates;
    let pixel = |point| coordinates.pixel(graphic, point) + 0.5;
    let range = Range::of_sweep(vm, sweep, graphic.span)?;
    let mut samples = Vec::new();
    range.points(vm, point, |point| samples.push(CurveSample { t: range.value(samples.len()), at: pixel(point) }))?;
    let points: Vec<_> = samples.iter().filter(|sample| sample.is_in_reach()).map(|sample| sample.at).collect();
    if scene.habits.joins_curves_across_poles {
        Pen::evaluate(canvas, graphic, pen)?.outline(&mut canvas.list, &points, Rule::EvenOdd);
        return Ok(());
    }
    let branches = if vm.only_gives_a_value(&scene.code, point) {
        let probe = |vm: &mut Machine, t| range.point_at(vm, point, t, graphic.span).map(pixel);
        vm.keeping_random_numbers(|vm| branches(&samples, Some(&mut |t| probe(vm, t))))?
    } else {
        branches(&samples, None)?
    };
    let pen = Pen::evaluate(canvas, graphic, pen)?;
    if let Some(fill) = &pen.fill {
        canvas.list.fill(&near_points(&points, true), Rule::EvenOdd, fill.clone());
    }
    for branch in branches {
        pen.line(&mut canvas.list, &near_points(&branch, false), Ends::Round);
    }
    Ok(())
}

/// Draws a dot for each term. A macro moves a sequence, but does not turn it.
pub fn sequence(canvas: &mut Canvas, graphic: &Graphic, point: Unit, var: Var, range: Unit, size: Unit) -> Outcome<()> {
    let (ends, _) = canvas.stage.vm.point::<2>(range)?;
    let radius = (canvas.stage.vm.number(size)? - 0.4).ceil() as f32;
    let ink = canvas.ink(graphic)?;
    let vm = &mut canvas.stage.vm;
    let coordinates = canvas.coordinates;
    Range::by_ones(vm, var, ends, graphic.span)?.points(vm, point, |point| {
        let at = point + coordinates.placement.translation;
        let at = if graphic.absolute { at } else { coordinates.view.pixel(at) };
        canvas.list.disc(rounded(at).as_vec2(), radius, ink.clone());
    })
}

pub fn text(canvas: &mut Canvas, graphic: &Graphic, at: Unit) -> Outcome<()> {
    let ([x, y, width, height], count) = canvas.stage.vm.point::<4>(at)?;
    let stand = if count < 4 { Stand::Below } else { Stand::Inside(dvec2(width, height).as_vec2()) };
    label(canvas, graphic, canvas.coordinates.pixel(graphic, dvec2(x, y)).trunc(), stand)
}

pub fn flood(canvas: &mut Canvas, graphic: &Graphic, at: Unit) -> Outcome<()> {
    let at = canvas.position(graphic, at)?.trunc();
    let color = canvas.ink(graphic)?.color();
    canvas.list.flood(at.as_vec2() + 0.5, color);
    Ok(())
}
