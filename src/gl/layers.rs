//! The renderer's own copy of each layer, and flood fills.

use std::rc::{Rc, Weak};

use glam::{UVec2, Vec2};
use glium::framebuffer::{DepthRenderBuffer, SimpleFrameBuffer};
use glium::texture::{DepthFormat, RawImage2d, Texture2d};

use super::atlas::{Tile, blank_texture, upload};
use super::batches::{Batches, Placing, Step};
use super::{Failure, Renderer};
use crate::assets::Pixels;
use crate::paint::Layer;
use crate::primitives::{Rect, Rgba};

pub struct LayerCopy {
    layer: Weak<Layer>,
    texture: Rc<Texture2d>,
    /// How many of the layer's lists it holds.
    drawn: usize,
}

/// What is drawn on a texture has its top row last.
fn tile_of(texture: &Rc<Texture2d>) -> Tile {
    Tile {
        texture: texture.clone(),
        area: Rect::new(0.0, 1.0, 1.0, -1.0),
        size: UVec2::from(texture.dimensions()).as_vec2(),
        offset: Vec2::ZERO,
    }
}

/// Rows from the bottom.
pub fn read(texture: &Texture2d) -> Pixels {
    let image: RawImage2d<u8> = texture.read();
    Pixels::from_raw(image.width, image.height, image.data.into_owned()).unwrap_or_default()
}

/// Replaces the pixels that equal the seed and touch it through their sides.
fn fill_from(pixels: &mut Pixels, seed: UVec2, color: image::Rgba<u8>) {
    let Some(&old) = pixels.get_pixel_checked(seed.x, seed.y).filter(|old| **old != color) else { return };
    let mut waiting = vec![(seed.x, seed.y)];
    while let Some((x, y)) = waiting.pop() {
        if pixels[(x, y)] != old {
            continue;
        }
        let left = (0..x).rfind(|x| pixels[(*x, y)] != old).map_or(0, |edge| edge + 1);
        let right = (x..pixels.width()).find(|x| pixels[(*x, y)] != old).unwrap_or(pixels.width());
        (left..right).for_each(|x| pixels[(x, y)] = color);
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|y| *y < pixels.height()) {
            waiting.extend(
                (left..right)
                    .filter(|x| pixels[(*x, y)] == old && (*x == left || pixels[(x - 1, y)] != old))
                    .map(|x| (x, y)),
            );
        }
    }
}

pub fn flood(texture: &Texture2d, at: Vec2, Rgba([red, green, blue, alpha]): Rgba) {
    let mut pixels = read(texture);
    let [red, green, blue] =
        [red, green, blue].map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8);
    fill_from(
        &mut pixels,
        UVec2::new(at.x as u32, texture.height().saturating_sub(1 + at.y as u32)),
        [red, green, blue, alpha].into(),
    );
    upload(texture, [0, 0], pixels);
}

impl Renderer {
    /// The textures of layers that are gone serve this frame's new ones.
    pub(super) fn recycle_layers(&mut self) {
        self.spare_textures =
            self.layers.extract_if(|_, copy| copy.layer.strong_count() == 0).map(|(_, copy)| copy.texture).collect();
    }

    pub(super) fn texture_of_size(&mut self, size: UVec2) -> Result<Rc<Texture2d>, Failure> {
        match self.spare_textures.iter().position(|texture| UVec2::from(texture.dimensions()) == size) {
            Some(index) => Ok(self.spare_textures.swap_remove(index)),
            None => Ok(blank_texture(&self.context, size.x, size.y)?.into()),
        }
    }

    /// Brings its copy of a layer up to date.
    pub(super) fn layer(&mut self, layer: &Rc<Layer>, scale: f32) -> Result<Tile, Failure> {
        let scale = scale.min(self.most_side / layer.size.max_element());
        let size = (layer.size * scale).round().max(Vec2::ONE);
        let (whole, pile, mut batches) = (Rect::sized(size), layer.pile(), Batches::new(size));
        let (texture, drawn) = match self.layers.remove(&Rc::as_ptr(layer)) {
            Some(copy) if tile_of(&copy.texture).size == size => (copy.texture, copy.drawn),
            other => {
                batches.clear(whole, Rgba::CLEAR);
                // What can no longer be drawn again is stretched.
                let old = other.filter(|_| pile.dropped > 0);
                batches.mesh.color = Rgba::WHITE;
                old.iter().for_each(|old| {
                    batches.tile(
                        whole,
                        &tile_of(&old.texture),
                        Rect::sized(Vec2::ONE),
                        size / 2.0,
                        [size.with_y(0.0) / 2.0, size.with_x(0.0) / 2.0],
                        0.0,
                    )
                });
                (self.texture_of_size(size.as_uvec2())?, old.map_or(0, |old| old.drawn))
            }
        };
        for list in pile.lists.iter().skip(drawn.saturating_sub(pile.dropped)) {
            self.batch(&mut batches, list, Placing { corner: Vec2::ZERO, scale, clip: whole })?;
        }
        let drawn = pile.dropped + pile.lists.len();
        drop(pile);
        self.draw_on_texture(&batches, &texture)?;
        layer.mark_drawn(drawn);
        let tile = tile_of(&texture);
        self.layers.insert(Rc::as_ptr(layer), LayerCopy { layer: Rc::downgrade(layer), texture, drawn });
        Ok(tile)
    }

    pub(super) fn draw_on_texture(&mut self, batches: &Batches, texture: &Texture2d) -> Result<(), Failure> {
        if !batches.steps.iter().any(|step| matches!(step, Step::ClearDepth)) {
            return self.submit(batches, &mut SimpleFrameBuffer::new(&self.context, texture)?, Some(texture));
        }
        let depth = match self.depth.take().filter(|depth| depth.get_dimensions() == texture.dimensions()) {
            Some(depth) => depth,
            None => DepthRenderBuffer::new(&self.context, DepthFormat::I24, texture.width(), texture.height())?,
        };
        self.submit(
            batches,
            &mut SimpleFrameBuffer::with_depth_buffer(&self.context, texture, &depth)?,
            Some(texture),
        )?;
        self.depth = Some(depth);
        Ok(())
    }
}
