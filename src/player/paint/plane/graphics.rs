//! Goes through the graphics of a flat space, with their families, traces and macros. `draw_shape` lists every kind.

use escena_lang::scene::Unit;
use escena_lang::scene::graphic::{Graphic, Shape};
use escena_lang::scene::text::Template;
use escena_vm::Outcome;
use glam::DAffine2;

use super::{constructions, equations, figures, images, plates};
use crate::paint::areas::{Description, MOST_LISTED, OwnedDraws, Owner, cargo_of};
use crate::paint::canvas::{Canvas, Side};
use crate::paint::{colors, weight};
use crate::stage::{Format, sample, words};

/// Draws the graphics that belong on one side of a space.
pub fn graphics<'a>(canvas: &mut Canvas, graphics: impl IntoIterator<Item = &'a Graphic>, side: Side) -> Outcome<()> {
    for graphic in graphics {
        if has_part_on(graphic, side) && canvas.stage.is_on_screen(graphic.screen) {
            draw_trace(canvas, graphic, side)?;
            draw_family(canvas, graphic, side)?;
        }
    }
    Ok(())
}

/// Draws one copy of a graphic.
#[inline]
fn draw_copy(canvas: &mut Canvas, graphic: &Graphic, side: Side) -> Outcome<()> {
    // An equation tests `draw-if` itself, at each of its points.
    if !matches!(graphic.shape, Shape::Equation { .. }) && !canvas.stage.vm.holds(graphic.draw_if)? {
        return Ok(());
    }
    draw_shape(canvas, graphic, side)
}

/// Draws one copy of a graphic whose `draw-if` has been found to hold.
#[inline]
pub fn draw_shape(canvas: &mut Canvas, graphic: &Graphic, side: Side) -> Outcome<()> {
    match &graphic.shape {
        Shape::Point { at, size } => figures::point(canvas, graphic, *at, *size),
        Shape::Segment { ends, size, pen, marks } => figures::segment(canvas, graphic, *ends, *size, pen, *marks),
        Shape::Line { through, is_ray, pen } => constructions::line(canvas, graphic, *through, *is_ray, pen),
        Shape::Angle { points, radius, pen, marks, is_directed } => {
            constructions::angle(canvas, graphic, *points, *radius, pen, *marks, *is_directed)
        }
        Shape::Arrow { ends, width, spear, inside } => figures::arrow(canvas, graphic, *ends, *width, *spear, inside),
        Shape::Polygon { corners, is_closed, pen } => figures::polygon(canvas, graphic, *corners, *is_closed, pen),
        Shape::Rectangle { bounds, radius, pen } => figures::rectangle(canvas, graphic, *bounds, *radius, pen),
        Shape::Arc(arc) => figures::arc(canvas, graphic, arc),
        Shape::Curve { point, sweep, pen } => figures::curve(canvas, graphic, *point, sweep, pen),
        Shape::Sequence { point, var, range, size } => figures::sequence(canvas, graphic, *point, *var, *range, *size),
        Shape::Text { at, plate: None } => figures::text(canvas, graphic, *at),
        Shape::Text { at, plate: Some(plate) } => plates::boxed_text(canvas, graphic, *at, plate),
        Shape::Flood { at } => figures::flood(canvas, graphic, *at),
        Shape::Equation { equation, width, dash, fills } => {
            equations::equation(canvas, graphic, equation, *width, *dash, fills)
        }
        Shape::Image(image) => images::image(canvas, graphic, image),
        Shape::Macro { members, turn, shift } => draw_macro(canvas, members, *turn, *shift, side),
    }
}

pub fn has_part_on(graphic: &Graphic, side: Side) -> bool {
    match &graphic.shape {
        Shape::Macro { members, .. } => members.iter().any(|member| has_part_on(member, side)),
        _ => graphic.background == (side == Side::Back),
    }
}

/// Draws every copy of a graphic, and notes those that answer the pointer.
pub fn draw_family(canvas: &mut Canvas, graphic: &Graphic, side: Side) -> Outcome<()> {
    canvas.list.attribute_to(Some(graphic.span));
    let has_handlers = graphic.handlers.any();
    sample::copies(canvas, graphic.family.as_ref(), graphic.span, |canvas, value| {
        let first = canvas.list.draws.len();
        draw_copy(canvas, graphic, side)?;
        if has_handlers {
            let copy = graphic.family.map(|family| (family.var, value));
            let owner = Owner { handlers: graphic.handlers, span: graphic.span, copy };
            let draws = first..canvas.list.draws.len();
            let cargo = graphic
                .handlers
                .carries
                .filter(|_| !draws.is_empty())
                .map_or(Ok(None), |unit| cargo_of(canvas.stage, unit))?;
            canvas.areas.graphics.push(OwnedDraws { owner, cargo, draws });
        }
        if let Some(spoken_name) = &graphic.spoken_name {
            describe(canvas, spoken_name, first)?;
        }
        weight::check(canvas.list.weight, graphic.span)
    })
}

/// Notes the `spoken` name of the commands from number `first` on, if there are any.
fn describe(canvas: &mut Canvas, spoken_name: &Template, first: usize) -> Outcome<()> {
    let draws = first..canvas.list.draws.len();
    if !draws.is_empty() && canvas.areas.descriptions.len() < MOST_LISTED {
        let words = words::evaluate(canvas.stage, spoken_name, Format::BRIEF)?;
        canvas.areas.descriptions.push(Description { words, draws });
    }
    Ok(())
}

/// Draws every copy of a graphic among the traces, in one colour, if it leaves a trace in this pass.
pub fn draw_trace(canvas: &mut Canvas, graphic: &Graphic, side: Side) -> Outcome<()> {
    let Some(color) = graphic.trace.as_ref().filter(|_| !matches!(graphic.shape, Shape::Macro { .. })) else {
        return Ok(());
    };
    // The graphic, and any macro that holds it, must be drawn in every pass.
    canvas.stage.vm.forbid_reuse();
    let Some(traces) = canvas.traces.take() else { return Ok(()) };
    let front = std::mem::replace(&mut canvas.list, traces);
    canvas.list.attribute_to(Some(graphic.span));
    let outcome = sample::copies(canvas, graphic.family.as_ref(), graphic.span, |canvas, _| {
        canvas.trace_color = Some(colors::brush(canvas.stage, color)?);
        draw_copy(canvas, graphic, side)?;
        weight::check(canvas.list.weight, graphic.span)
    });
    canvas.trace_color = None;
    canvas.traces = Some(std::mem::replace(&mut canvas.list, front));
    outcome
}

fn draw_macro(canvas: &mut Canvas, members: &[Graphic], turn: Unit, shift: Unit, side: Side) -> Outcome<()> {
    let turn = canvas.stage.vm.number(turn)?.to_radians();
    let (shift, _) = canvas.stage.vm.point::<2>(shift)?;
    let outer = canvas.coordinates.placement;
    canvas.coordinates.placement = outer * DAffine2::from_angle_translation(turn, shift.into());
    let outcome = graphics(canvas, members, side);
    canvas.coordinates.placement = outer;
    outcome
}
