//! Glyphs as pictures: plain, outlined or blurred.

use glam::{Vec2, vec2};
use image::{GrayImage, Luma, imageops};
use swash::scale::{Render, ScaleContext, Source};
use swash::zeno::{Join, Stroke, Vector};

use crate::assets::{Glyph, Pixels};
use crate::paint::Effect;

/// A larger glyph is drawn at this size and stretched.
pub const MOST_SIZE: f32 = 600.0;

/// In white, with the offset of its corner. `shift` moves it right by part of a pixel.
pub fn rasterize(
    context: &mut ScaleContext,
    glyph: &Glyph,
    size: f32,
    shift: f32,
    effect: Effect,
) -> Option<(Pixels, Vec2)> {
    let mut render = Render::new(&[Source::Outline]);
    render.offset(Vector::new(shift, 0.0));
    if let Effect::Outline(width) = effect {
        render.style(*Stroke::new(width.min(MOST_SIZE)).join(Join::Round));
    }
    let image = render.render(&mut context.builder(glyph.face).size(size).hint(false).build(), glyph.id)?;
    let mut mask = GrayImage::from_raw(image.placement.width, image.placement.height, image.data)
        .filter(|mask| !mask.is_empty())?;
    let mut corner = vec2(image.placement.left as f32, -image.placement.top as f32);
    if let Effect::Blur(deviation @ 0.3..) = effect {
        let margin = (3.0 * deviation.min(60.0)).ceil();
        let mut wider = GrayImage::new(mask.width() + 2 * margin as u32, mask.height() + 2 * margin as u32);
        imageops::replace(&mut wider, &mask, margin as i64, margin as i64);
        (mask, corner) = (imageops::blur(&wider, margin / 3.0), corner - margin);
    }
    let white = |x, y| {
        let Luma([coverage]) = mask[(x, y)];
        [coverage; 4].into()
    };
    Some((Pixels::from_fn(mask.width(), mask.height(), white), corner))
}
