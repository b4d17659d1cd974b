//! The size at which a renderer caches a picture's pixels, and the colour that it shows for a picture without any.

use escena_lang::assets::{Picture, PictureKind};
use escena_lang::primitives::Rgba;
use glam::{UVec2, Vec2};

/// Stands in for a picture that has no pixels to show.
pub const NO_PICTURE: Rgba = Rgba::rgb(0xb0b8c0);

/// The size for a picture that appears `zoom` times its natural size. Sizes go in steps, so that a small change of zoom
/// reuses the cached pixels.
pub fn size_for(picture: &Picture, zoom: f32, most_side: f32) -> UVec2 {
    let level = zoom.max(1e-4).log2() - 0.01;
    let factor = match picture.kind {
        PictureKind::Vector => ((2.0 * level).ceil() / 2.0).exp2(),
        PictureKind::Raster => level.ceil().exp2().min(1.0),
    };
    let natural = picture.natural_size();
    (natural * factor.min(most_side / natural.max_element())).round().max(Vec2::ONE).as_uvec2()
}
