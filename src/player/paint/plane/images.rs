//! Pictures: placed, scaled, turned, clipped, and fitted to a box.

use escena_lang::primitives::Rect;
use escena_lang::scene::Unit;
use escena_lang::scene::graphic::{self, Fit, Graphic};
use escena_lang::scene::space::Placing;
use escena_lang::scene::text::FileName;
use escena_vm::{Machine, Outcome};
use glam::{DVec2, Vec2, vec2};

use crate::paint::brush::Brush;
use crate::paint::canvas::{Canvas, rounded};
use crate::paint::list::{Image, Source};
use crate::paint::pictures;

/// What is shown of a picture, and how large, before any scale that its position gives.
struct Cutout {
    /// The part that is shown, in the picture's pixels.
    part: Rect,
    /// The size at which the part is drawn.
    size: Vec2,
    /// The size of the box in which the part is centred.
    frame: Vec2,
}

fn rect_of(vm: &mut Machine, unit: Unit) -> Outcome<Rect> {
    let [x, y, w, h] = vm.point::<4>(unit)?.0.map(|number| number as f32);
    Ok(Rect::new(x, y, w, h))
}

/// Evaluates an image's `clip`, `fit` and `piece`, which apply in that order.
#[inline]
fn cutout(vm: &mut Machine, image: &graphic::Image, natural_size: Vec2) -> Outcome<Cutout> {
    let mut part = image.clip.map_or(Ok(Rect::sized(natural_size)), |clip| rect_of(vm, clip))?;
    let mut size = part.size();
    let mut frame = size;
    if let Some((unit, fit)) = image.fit {
        frame = DVec2::from(vm.point::<2>(unit)?.0).as_vec2();
        let ratios = frame / part.size();
        size = if fit == Fit::Contain { part.size() * ratios.min_element() } else { frame };
        if fit == Fit::Cover {
            part = Rect::around(part.center(), frame / ratios.max_element() / 2.0);
        }
    }
    if let Some(unit) = image.piece {
        let piece = rect_of(vm, unit)?;
        part = Rect::at(part.corner() + piece.corner() / size * part.size(), piece.size() / size * part.size());
        size = piece.size();
        frame = size;
    }
    Ok(Cutout { part, size, frame })
}

/// Draws an image. A position of two numbers is the image's corner. A longer position is its centre and its scale.
pub fn image(canvas: &mut Canvas, graphic: &Graphic, image: &graphic::Image) -> Outcome<()> {
    let ([x, y, scale_x, scale_y], count) = canvas.stage.vm.point::<4>(image.at)?;
    let Some(source) = canvas.source(&image.file)? else { return Ok(()) };
    let vm = &mut canvas.stage.vm;
    let natural_size = source.size();
    let Cutout { part, size, frame } = cutout(vm, image, natural_size)?;
    let mut number_or = |unit: Option<Unit>, absent: f64| unit.map_or(Ok(absent), |unit| vm.number(unit));
    let turn = number_or(image.turn, 0.0)? as f32;
    let opacity = number_or(image.opacity, 1.0)? as f32;
    let radius = number_or(image.radius, 0.0)? as f32;

    let at = canvas.coordinates.pixel(graphic, DVec2::new(x, y));
    // A fitted picture may move by less than a pixel, and pictures side by side leave no seams.
    let at = if image.fit.is_some() { at } else { rounded(at) }.as_vec2();
    let (center, scale) = match count {
        0..=2 => (at + frame / 2.0, Vec2::ONE),
        3 => (at, Vec2::splat(scale_x as f32)),
        _ => (at, vec2(scale_x as f32, scale_y as f32)),
    };
    let half = size * scale / 2.0;
    let along = if turn == 0.0 { Vec2::X } else { Vec2::from_angle(-turn.to_radians()) };
    let part = Rect::at(part.corner() / natural_size, part.size() / natural_size);
    if half.is_finite() && !part.is_empty() {
        let axes = [along * half.x, along.perp() * half.y];
        canvas.list.image(Image { source, part, center, axes, radius, opacity });
    }
    Ok(())
}

/// Draws the picture behind a space.
pub fn background_picture(canvas: &mut Canvas, file: &FileName, placing: Placing) -> Outcome<()> {
    let Some(picture) = pictures::picture(canvas.stage, file)? else { return Ok(()) };
    let bounds = canvas.list.bounds;
    let size = picture.natural_size();
    let rect = match placing {
        Placing::TopLeft => Rect::sized(size),
        Placing::Stretch => bounds,
        Placing::Center => Rect::at(((bounds.size() - size) / 2.0).round(), size),
        Placing::Tile => {
            canvas.list.rect(bounds, Brush::Pattern(picture));
            return Ok(());
        }
    };
    canvas.list.image(Image::filling(Source::File(picture), rect));
    Ok(())
}
