//! Texts that have a `fill`, and so stand on a box of their own.

use escena_lang::primitives::Rect;
use escena_lang::scene::Unit;
use escena_lang::scene::graphic::{Graphic, Plate};
use escena_vm::Outcome;
use glam::{DVec2, Vec2, vec2};

use crate::paint::canvas::Canvas;
use crate::paint::colors;
use crate::paint::text::Caption;

/// The usual padding and corner radius of a text's box, as fractions of the font's size.
const PLATE_PADDING: Vec2 = vec2(0.65, 0.4);
const PLATE_RADIUS: f32 = 0.45;
/// With `fit`, the usual padding takes no more than this fraction of the box on each side.
const MOST_PADDING_OF_FIT: f32 = 0.08;

/// Draws a text on a rounded box. `fit` gives the box's size, and without it the box goes round the text.
pub fn boxed_text(canvas: &mut Canvas, graphic: &Graphic, at: Unit, plate: &Plate) -> Outcome<()> {
    let Some(text) = &graphic.text else { return Ok(()) };
    let at = canvas.position(graphic, at)?.trunc().as_vec2();
    let vm = &mut canvas.stage.vm;
    let font_size = vm.number(text.size)? as f32;
    let given = |length: f64| Some(length.max(0.0) as f32).filter(|_| !length.is_nan());
    let padding = given(vm.number(plate.padding)?).map(Vec2::splat);
    let radius = given(vm.number(plate.radius)?).unwrap_or(PLATE_RADIUS * font_size);
    let fit = text.fit.map(|unit| vm.point::<2>(unit)).transpose()?.map(|(size, _)| DVec2::from(size).as_vec2());
    let padding = match fit {
        Some(size) => padding.unwrap_or((PLATE_PADDING * font_size).min(size * MOST_PADDING_OF_FIT)),
        None => padding.unwrap_or(PLATE_PADDING * font_size),
    };
    let ink = canvas.ink(graphic)?;
    let room = fit.map(|size| (size - 2.0 * padding).max(Vec2::ZERO));
    let caption = Caption::within(canvas.stage, canvas.typesetter, text, ink, [0.0; 2], room)?;
    let (rect, text_at) = match fit {
        Some(size) => (Rect::at(at, size), at + padding),
        None => {
            let extent = caption.extent(at);
            (Rect::at((extent.corner() - padding).round(), (extent.size() + 2.0 * padding).round()), at)
        }
    };
    let fill = colors::brush(canvas.stage, &plate.fill)?;
    canvas.list.rounded(rect, radius, fill);
    canvas.draw_caption(&caption, text_at);
    Ok(())
}
