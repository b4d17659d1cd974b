//! Draws a canvas as an image, which may be turned, rounded and faded, or as a repeating pattern.

use escena_lang::primitives::Rect;
use escena_player::raster::pictures::NO_PICTURE;
use escena_player::raster::{PlacedImage, Placing, Quad};
use glam::{Vec2, vec2};
use wasm_bindgen::JsCast;
use web_sys::DomMatrix;

use super::shapes;
use super::surface::{Ink, Surface};

/// Draws part of `source`. Without a source, draws the grey box that stands in for a damaged picture.
pub fn draw(surface: &mut Surface, source: Option<&Surface>, PlacedImage { part, quad }: PlacedImage, opacity: f32) {
    let Quad { center, axes: [across, down], radius } = quad;
    let half = quad.half();
    let is_upright = across.y == 0.0 && across.x > 0.0 && down.y > 0.0;
    let is_plain = is_upright && radius <= 0.0 && opacity >= 1.0;
    if !is_plain {
        surface.save();
        surface.context.set_global_alpha(opacity.clamp(0.0, 1.0).into());
    }
    let to = if is_upright {
        // Edges on whole pixels leave no seam between tiles.
        Placing::filling(surface.size, 1.0).snapped(Rect::around(center, half))
    } else {
        let [x, y, origin] = [across / half.x, down / half.y, center].map(|column| column.as_dvec2());
        _ = surface.context.transform(x.x, x.y, y.x, y.y, origin.x, origin.y);
        Rect::around(Vec2::ZERO, half)
    };
    if radius > 0.0 {
        shapes::trace_box(&surface.context, to, radius.min(to.size().min_element() / 2.0));
        surface.context.clip();
    }
    if let Some(source) = source {
        let from = Rect::at(part.corner() * source.size, part.size() * source.size);
        surface.draw_surface(source, from, to);
    } else {
        shapes::rounded_box(surface, to, 0.0, &Ink::Color(NO_PICTURE));
    }
    if !is_plain {
        surface.restore();
    }
}

/// An ink that repeats `tile` from the list's corner, at a size in the list's pixels.
pub fn pattern(surface: &Surface, tile: &Surface, size: Vec2, placing: Placing) -> Option<Ink> {
    let pattern = surface.context.create_pattern_with_html_canvas_element(&tile.canvas, "repeat").ok()??;
    let stretch = size * placing.scale / tile.size;
    let columns = [vec2(stretch.x, 0.0), vec2(0.0, stretch.y), placing.corner].map(|column| column.to_array());
    let matrix = DomMatrix::new_with_array32(&mut columns.concat()).ok()?;
    pattern.set_transform(matrix.unchecked_ref());
    Some(Ink::Pattern(pattern))
}
