//! Caches the pixels of pictures, at the sizes at which they have lately been shown.

use escena_lang::assets::{GifFrame, Picture};
use escena_player::raster::pictures::size_for;
use glam::UVec2;
use js_sys::Reflect;
use rustc_hash::FxHashMap;
use web_sys::HtmlImageElement;

use super::surface::{MOST_SIDE, Surface};
use crate::pictures::{self, Decoded};

/// After each frame, the least recently shown pictures are evicted until this many pixels are left.
const KEPT_PIXELS: usize = 12_000_000;
/// Past this many pixels, pictures are evicted even in the middle of a frame.
const MOST_PIXELS: usize = 48_000_000;
/// The fixed memory cost of a canvas, counted in pixels.
const OVERHEAD: usize = 4000;

/// The result of looking a picture up.
pub enum Lookup<'a> {
    NotYet,
    Pixels(&'a Surface),
    Damaged,
}

struct CachedPicture {
    surface: Surface,
    /// The number of the last frame that showed it.
    frame: u64,
}

#[derive(Default)]
pub struct PictureCache {
    /// Keyed by the picture's id and the size of its pixels.
    kept: FxHashMap<(u64, UVec2), CachedPicture>,
    pixels: usize,
    frame: u64,
}

impl PictureCache {
    /// The pixels of a picture that appears `zoom` times its natural size.
    pub fn find(&mut self, picture: &Picture, zoom: f32) -> Lookup<'_> {
        let size = size_for(picture, zoom, MOST_SIDE);
        let key = (picture.id, size);
        if !self.kept.contains_key(&key) {
            let surface = match picture.content::<GifFrame>() {
                Some(frame) => of_frame(frame, picture.size),
                None => match pictures::decoded(picture) {
                    Decoded::NotYet => return Lookup::NotYet,
                    Decoded::Image(image) => resized(&image, size),
                    Decoded::Damaged => None,
                },
            };
            let Some(surface) = surface else { return Lookup::Damaged };
            self.trim(MOST_PIXELS, u64::MAX);
            self.pixels += cost(&surface);
            self.kept.insert(key, CachedPicture { surface, frame: self.frame });
        }
        self.kept.get_mut(&key).map_or(Lookup::Damaged, |kept| {
            kept.frame = self.frame;
            Lookup::Pixels(&kept.surface)
        })
    }

    pub fn end_frame(&mut self) {
        self.trim(KEPT_PIXELS, self.frame);
        self.frame += 1;
    }

    /// Evicts the least recently shown pictures until at most `most_pixels` are left. Those shown in `before_frame` or
    /// later stay.
    fn trim(&mut self, most_pixels: usize, before_frame: u64) {
        while self.pixels > most_pixels
            && let Some((&key, oldest)) = self.kept.iter().min_by_key(|(_, kept)| kept.frame)
            && oldest.frame < before_frame
            && let Some(CachedPicture { surface, .. }) = self.kept.remove(&key)
        {
            self.pixels -= cost(&surface);
            surface.discard();
        }
    }
}

fn cost(surface: &Surface) -> usize {
    surface.pixel_count() + OVERHEAD
}

/// A frame of a GIF, at its natural size.
fn of_frame(frame: &GifFrame, size: UVec2) -> Option<Surface> {
    let surface = Surface::offscreen(size.as_vec2()).ok()?;
    surface.write(&frame.channels()?, size.x as f32);
    Some(surface)
}

fn resized(image: &HtmlImageElement, size: UVec2) -> Option<Surface> {
    let surface = Surface::offscreen(size.as_vec2()).ok()?;
    let context = &surface.context;
    _ = Reflect::set(context, &"imageSmoothingQuality".into(), &"high".into());
    context.draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, size.x.into(), size.y.into()).ok()?;
    Some(surface)
}
