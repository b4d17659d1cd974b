//! Draws boxes, strokes and fills, which are given in the surface's pixels.

use std::f64::consts::{FRAC_PI_2, TAU};

use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::{Ends, Gradient, Rule};
use escena_player::raster::Placing;
use glam::Vec2;
use web_sys::{CanvasRenderingContext2d, CanvasWindingRule};

use super::surface::{Ink, Surface, css_color};

/// The standard deviation of the blur that looks like an even fade over one pixel.
const DEVIATION_OF_A_FADE: f32 = 0.3;

pub fn gradient(surface: &Surface, gradient: &Gradient, placing: Placing) -> Ink {
    let [from, to] = gradient.ends.map(|end| placing.point(end).as_dvec2());
    // A canvas paints nothing with a gradient of no length, and throws at a number that is not finite.
    if from == to || !(to - from).is_finite() {
        return Ink::Color(gradient.color_at(0.0));
    }
    let ink = surface.context.create_linear_gradient(from.x, from.y, to.x, to.y);
    for stop in &gradient.stops {
        _ = ink.add_color_stop(stop.share.clamp(0.0, 1.0), &css_color(stop.color));
    }
    Ink::Gradient(ink)
}

pub fn rounded_box(surface: &mut Surface, rect: Rect, radius: f32, ink: &Ink) {
    surface.set_fill(ink);
    fill_box(&surface.context, rect, radius);
}

/// Draws a box whose edge fades over `blur` pixels.
pub fn blurred_box(surface: &mut Surface, rect: Rect, radius: f32, blur: f32, color: Rgba) {
    let fill = |surface: &mut Surface| fill_box(&surface.context, rect, radius);
    surface.blurred(color, DEVIATION_OF_A_FADE * blur, rect.bottom(), fill);
}

pub fn stroke(surface: &mut Surface, points: &[Vec2], width: f32, ends: Ends, ink: &Ink) {
    // A canvas draws nothing for a line of no length.
    if let [point] = points {
        if ends != Ends::Flat {
            rounded_box(surface, Rect::around(*point, Vec2::splat(width / 2.0)), width / 2.0, ink);
        }
        return;
    }
    trace_line(&surface.context, points);
    if ends == Ends::Closed {
        surface.context.close_path();
    }
    surface.set_stroke(ink, width, ends);
    surface.context.stroke();
}

/// Fills an outline, with its edge moved outward by `grow`.
pub fn fill(surface: &mut Surface, points: &[Vec2], rule: Rule, grow: f32, ink: &Ink) {
    trace_line(&surface.context, points);
    surface.set_fill(ink);
    match rule {
        Rule::NonZero => surface.context.fill(),
        Rule::EvenOdd => surface.context.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd),
    }
    if grow > 0.0 {
        // The inner half of the line adds nothing to an opaque colour, but counts in a translucent one.
        let is_opaque = matches!(ink, Ink::Color(color) if color.is_opaque());
        surface.context.close_path();
        surface.set_stroke(ink, if is_opaque { 2.0 * grow } else { grow }, Ends::Closed);
        surface.context.stroke();
    }
}

/// Makes the outline of a rounded box the context's path.
pub fn trace_box(context: &CanvasRenderingContext2d, rect: Rect, radius: f32) {
    context.begin_path();
    if 2.0 * radius >= rect.w.max(rect.h) {
        let center = rect.center().as_dvec2();
        _ = context.arc(center.x, center.y, radius.into(), 0.0, TAU);
        return;
    }
    for (quarter, center) in rect.inset(radius).corners().into_iter().enumerate() {
        let start = FRAC_PI_2 * (quarter as f64 + 2.0);
        _ = context.arc(center.x.into(), center.y.into(), radius.into(), start, start + FRAC_PI_2);
    }
}

fn fill_box(context: &CanvasRenderingContext2d, rect: Rect, radius: f32) {
    if radius > 0.0 {
        trace_box(context, rect, radius);
        context.fill();
    } else {
        context.fill_rect(rect.x.into(), rect.y.into(), rect.w.into(), rect.h.into());
    }
}

fn trace_line(context: &CanvasRenderingContext2d, points: &[Vec2]) {
    context.begin_path();
    for point in points {
        context.line_to(point.x.into(), point.y.into());
    }
}
