//! Textures for glyphs, gradients and pictures. Small ones share pages, so that they are drawn in one batch.

use std::rc::Rc;

use etagere::{BucketedAtlasAllocator, size2};
use glam::{Vec2, vec2};
use glium::backend::Context;
use glium::texture::{MipmapsOption, RawImage2d, Texture2d, UncompressedFloatFormat};
use rustc_hash::FxHashMap;

use super::Failure;
use crate::assets::Pixels;
use crate::primitives::Rect;

const PAGE: u32 = 1024;
const MOST_SHARED: u32 = 300;
const MOST_PAGES: usize = 8;
/// Each item's edge is repeated this far, so that sampling never reaches its neighbour.
const GUTTER: u32 = 2;
/// Past this, the large textures that the last frame did not use are dropped.
const KEPT_BYTES: usize = 48 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// The face, the glyph, its offset in quarter pixels, and the bits of its size and effect.
    Glyph(u64, u16, u8, [u32; 3]),
    /// The picture and its size.
    Picture(u64, [u32; 2]),
    /// These two are sampled past their edges, so they share no page.
    Pattern(u64),
    Gradient(u64),
}

#[derive(Clone)]
pub struct Tile {
    pub texture: Rc<Texture2d>,
    /// In texture coordinates.
    pub area: Rect,
    pub size: Vec2,
    /// From a glyph's place on the baseline to its corner.
    pub offset: Vec2,
}

pub struct Atlas {
    context: Rc<Context>,
    pages: Vec<(Rc<Texture2d>, BucketedAtlasAllocator)>,
    /// With the frame that used each last. `None` has nothing to draw.
    tiles: FxHashMap<Key, (Option<Tile>, u64)>,
    large_bytes: usize,
    frame: u64,
}

pub fn blank_texture(context: &Rc<Context>, width: u32, height: u32) -> Result<Texture2d, Failure> {
    Ok(Texture2d::empty_with_format(
        context,
        UncompressedFloatFormat::U8U8U8U8,
        MipmapsOption::NoMipmap,
        width,
        height,
    )?)
}

pub fn upload(texture: &Texture2d, [left, bottom]: [u32; 2], pixels: Pixels) {
    let (width, height) = pixels.dimensions();
    texture.write(
        glium::Rect { left, bottom, width, height },
        RawImage2d::from_raw_rgba(pixels.into_raw(), (width, height)),
    );
}

impl Atlas {
    pub fn new(context: Rc<Context>) -> Self {
        Self { context, pages: Vec::new(), tiles: FxHashMap::default(), large_bytes: 0, frame: 0 }
    }

    pub fn start_frame(&mut self) {
        if self.pages.len() > MOST_PAGES || self.large_bytes > KEPT_BYTES || self.tiles.len() > 100_000 {
            self.pages.clear();
            let frame = self.frame;
            self.tiles.retain(|_, (tile, used)| *used == frame && tile.as_ref().is_some_and(|tile| tile.area.w == 1.0));
            self.large_bytes = 0;
        }
        self.frame += 1;
    }

    /// The outer option tells whether it has been added.
    #[inline]
    pub fn get(&mut self, key: &Key) -> Option<Option<Tile>> {
        let (tile, used) = self.tiles.get_mut(key)?;
        *used = self.frame;
        Some(tile.clone())
    }

    /// Any size of a picture.
    pub fn any_of(&self, picture: u64) -> Option<Key> {
        self.tiles.keys().copied().find(|key| matches!(key, Key::Picture(own, _) if *own == picture))
    }

    pub fn add(&mut self, key: Key, content: Option<(Pixels, Vec2)>) -> Result<Option<Tile>, Failure> {
        let content = content.filter(|(pixels, _)| !pixels.is_empty());
        let tile = content
            .map(|(pixels, offset)| self.place(pixels, offset, matches!(key, Key::Pattern(_) | Key::Gradient(_))))
            .transpose()?;
        self.tiles.insert(key, (tile.clone(), self.frame));
        Ok(tile)
    }

    fn place(&mut self, pixels: Pixels, offset: Vec2, is_alone: bool) -> Result<Tile, Failure> {
        let (width, height) = pixels.dimensions();
        let size = vec2(width as f32, height as f32);
        if is_alone || width.max(height) > MOST_SHARED {
            let texture = blank_texture(&self.context, width, height)?;
            self.large_bytes += pixels.len() + 20_000;
            upload(&texture, [0, 0], pixels);
            return Ok(Tile { texture: texture.into(), area: Rect::sized(Vec2::ONE), size, offset });
        }
        let inner = |at: u32, side: u32| at.saturating_sub(GUTTER).min(side - 1);
        let padded = Pixels::from_fn(width + 2 * GUTTER, height + 2 * GUTTER, |x, y| {
            *pixels.get_pixel(inner(x, width), inner(y, height))
        });
        loop {
            if let Some((texture, allocator)) = self.pages.last_mut()
                && let Some(place) = allocator.allocate(size2(padded.width() as i32, padded.height() as i32))
            {
                let corner = [place.rectangle.min.x as u32, place.rectangle.min.y as u32];
                upload(texture, corner, padded);
                let area =
                    Rect::at(Vec2::from(corner.map(|at| (at + GUTTER) as f32)) / PAGE as f32, size / PAGE as f32);
                return Ok(Tile { texture: texture.clone(), area, size, offset });
            }
            self.pages.push((
                blank_texture(&self.context, PAGE, PAGE)?.into(),
                BucketedAtlasAllocator::new(size2(PAGE as i32, PAGE as i32)),
            ));
        }
    }
}
