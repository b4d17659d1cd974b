//! Draws the glyphs and rules of formulas, as paths: plain, outlined or blurred.

use escena_lang::assets::PathStep;
use escena_player::paint::{Ends, GlyphEffect, Traced};
use escena_player::raster::Placing;

use super::surface::{Ink, Surface};
use super::text::LEAST_DEVIATION;

pub fn draw(surface: &mut Surface, traced: &Traced, ink: &Ink, placing: Placing) {
    let fill = |surface: &mut Surface| {
        trace(surface, traced, placing);
        surface.context.fill();
    };
    match traced.effect {
        GlyphEffect::Outline(width) if width > 0.0 => {
            trace(surface, traced, placing);
            surface.set_stroke(ink, width * placing.scale, Ends::Round);
            surface.context.stroke();
        }
        GlyphEffect::Outline(_) => {}
        GlyphEffect::Blur(deviation) if deviation * placing.scale >= LEAST_DEVIATION => {
            surface.blurred(
                traced.brush.color(),
                deviation * placing.scale,
                placing.rect(traced.extent()).bottom(),
                fill,
            );
        }
        GlyphEffect::Plain | GlyphEffect::Blur(_) => {
            surface.set_fill(ink);
            fill(surface);
        }
    }
}

/// Makes the outline the context's path.
fn trace(surface: &Surface, traced: &Traced, placing: Placing) {
    let context = &surface.context;
    let (origin, em) = (placing.origin_of(traced), traced.size * placing.scale);
    let placed = |point: glam::Vec2| (origin + point * em).as_dvec2();
    context.begin_path();
    for step in &traced.outline.steps {
        match *step {
            PathStep::Move(to) => context.move_to(placed(to).x, placed(to).y),
            PathStep::Line(to) => context.line_to(placed(to).x, placed(to).y),
            PathStep::Quadratic(points) => {
                let [control, to] = points.map(placed);
                context.quadratic_curve_to(control.x, control.y, to.x, to.y);
            }
            PathStep::Cubic(points) => {
                let [first, second, to] = points.map(placed);
                context.bezier_curve_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathStep::Close => context.close_path(),
        }
    }
}
