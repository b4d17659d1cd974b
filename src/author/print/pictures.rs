//! The pictures of a PDF: files at the size that they are printed, and the commands that only a rasteriser can draw.

use std::collections::HashMap;
use std::sync::Arc;

use escena_lang::assets::{Picture, PictureKind};
use escena_player::paint::{Depth, Draw, List};
use escena_player::raster::software::Rasterizer;
use escena_player::raster::{Placing, flood};
use glam::{UVec2, Vec2};
use jpeg_encoder::{ColorType, Encoder};
use krilla::image::Image;

/// Pixels for each point: about 220 to the inch.
const DENSITY: f32 = 3.0;
const LONGEST_SIDE: f32 = 2400.0;
const JPEG_QUALITY: u8 = 88;

/// Each picture goes into the file once, however many copies show it.
#[derive(Default)]
pub struct Pictures(HashMap<(u64, UVec2), Option<Image>>);

impl Pictures {
    /// `points` is the size at which the picture is printed.
    pub fn of(&mut self, picture: &Arc<Picture>, points: Vec2) -> Option<Image> {
        let natural = picture.natural_size();
        // Sizes that are near one another share one picture.
        let longest = (DENSITY * points.max_element()).max(1.0).log2().mul_add(2.0, 1.0).floor() / 2.0;
        let zoom = longest.exp2().min(LONGEST_SIDE) / natural.max_element();
        let zoom = if picture.kind == PictureKind::Vector { zoom } else { zoom.min(1.0) };
        let size = (natural * zoom).round().as_uvec2().max(UVec2::ONE);
        self.0.entry((picture.id, size)).or_insert_with(|| embedded(picture, size)).clone()
    }
}

fn embedded(picture: &Picture, size: UVec2) -> Option<Image> {
    let mut channels = escena_media::pixels_of(picture, size)?.into_raw();
    let pixels = channels.as_chunks_mut::<4>().0;
    if picture.kind == PictureKind::Raster && pixels.iter().all(|[.., alpha]| *alpha == 255) {
        let mut jpeg = Vec::new();
        Encoder::new(&mut jpeg, JPEG_QUALITY).encode(&channels, size.x as u16, size.y as u16, ColorType::Rgba).ok()?;
        return Image::from_jpeg(jpeg.into(), true).ok();
    }
    // The decoder multiplies each colour by its opacity, and a PDF does not.
    for [colors @ .., alpha] in pixels {
        *colors = colors.map(|color| (255 * u32::from(color) / u32::from(*alpha).max(1)).min(255) as u8);
    }
    Some(Image::from_rgba8(channels, size.x, size.y))
}

/// If the commands from `first` on use the depth buffer, or lead to a flood fill: how many do, and their picture, which
/// covers the list.
pub fn rasterized(list: &List, first: usize) -> Option<(usize, Option<Image>)> {
    let rest = &list.draws[first..];
    let (count, draws) = match rest[0] {
        Draw::Depth(_) => {
            let count = rest
                .iter()
                .position(|draw| matches!(draw, Draw::Depth(Depth::Off)))
                .map_or(rest.len(), |last| last + 1);
            (count, &rest[..count])
        }
        Draw::Flood { .. } => (1, &list.draws[..first]),
        _ => return None,
    };
    let scale = (LONGEST_SIDE / list.bounds.size().max_element()).min(2.0);
    let size = (list.bounds.size() * scale).ceil().max(Vec2::ONE);
    let mut rasterizer = Rasterizer::default();
    rasterizer.start(size);
    draws.iter().for_each(|draw| _ = rasterizer.draw(list, draw, Placing::filling(size, scale)));
    let mut channels = rasterizer.finish().to_vec();
    if let Draw::Flood { at, color } = rest[0] {
        // Only the region that the flood reaches is kept, since the shapes round it are drawn as shapes.
        let before = channels.clone();
        let pixels = channels.as_chunks_mut::<4>().0;
        flood::fill(pixels, size.x as usize, (at * scale).as_uvec2(), color.0);
        pixels
            .iter_mut()
            .zip(before.as_chunks().0)
            .filter(|(now, was)| *now == *was)
            .for_each(|(now, _)| *now = [0; 4]);
    }
    Some((count, Some(Image::from_rgba8(channels, size.x as u32, size.y as u32))))
}
