//! Textures for glyphs, gradients and pictures. Small ones share pages, so that they are drawn in one batch.

use escena_lang::assets::FontFile;
use escena_lang::primitives::Rect;
use escena_media::Pixels;
use etagere::{BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2, uvec2};
use rustc_hash::FxHashMap;

use super::batches::{Texture, Tile};
use super::textures::Textures;

/// The side of a page, in pixels.
const PAGE: u32 = 1024;
/// The longest side of an item that shares a page.
const MOST_SHARED: u32 = 300;
const MOST_PAGES: usize = 8;
const MOST_ITEMS: usize = 100_000;
/// Each item's edge is repeated this far, so that sampling never reaches its neighbour.
const GUTTER: u32 = 2;
/// Once unshared textures take this many bytes, those that the last frame did not use are dropped.
const KEPT_BYTES: usize = 48 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TileKey {
    /// `quarters` is its offset in quarter pixels, and `style` the bits of its size and effect.
    Glyph {
        file: FontFile,
        id: u16,
        quarters: u8,
        style: [u32; 3],
    },
    /// A part of a formula. Its offset, in quarter pixels, is both right and down.
    Outline {
        id: u64,
        quarters: [u8; 2],
        style: [u32; 3],
    },
    Picture {
        id: u64,
        size: UVec2,
    },
    /// A picture, by its id, that is tiled.
    Pattern(u64),
    /// A gradient, by the digest of its stops.
    Gradient(u64),
}

/// Pixels that are to become a tile.
pub struct Sprite {
    pub pixels: Pixels,
    /// The offset from a glyph's origin on the baseline to the top left corner of its pixels.
    pub offset: Vec2,
}

impl From<Pixels> for Sprite {
    fn from(pixels: Pixels) -> Self {
        Self { pixels, offset: Vec2::ZERO }
    }
}

struct CachedTile {
    /// `None` if there is nothing to draw.
    tile: Option<Tile>,
    /// The number of the last frame that used the item.
    used: u64,
}

impl CachedTile {
    /// The item's texture, unless that is a shared page.
    fn own_texture(&self) -> Option<Texture> {
        self.tile.filter(|tile| tile.area.w == 1.0).map(|tile| tile.texture)
    }
}

struct Page {
    texture: Texture,
    allocator: BucketedAtlasAllocator,
}

#[derive(Default)]
pub struct Atlas {
    pages: Vec<Page>,
    items: FxHashMap<TileKey, CachedTile>,
    /// The size of the unshared textures made since the last clearing.
    large_bytes: usize,
    frame: u64,
}

impl Atlas {
    pub fn is_overgrown(&self) -> bool {
        self.pages.len() > MOST_PAGES || self.large_bytes > KEPT_BYTES || self.items.len() > MOST_ITEMS
    }

    /// If the atlas is overgrown, drops everything but the unshared textures that the last frame used. That waits for a
    /// frame that was drawn whole, since a partial one does not use all that is in sight.
    pub fn start_frame(&mut self, textures: &mut Textures, was_last_whole: bool) {
        if self.is_overgrown() && was_last_whole {
            for page in self.pages.drain(..) {
                textures.delete(page.texture);
            }
            let dropped = self.items.extract_if(|_, item| item.used != self.frame || item.own_texture().is_none());
            for texture in dropped.filter_map(|(_, item)| item.own_texture()) {
                textures.delete(texture);
            }
            self.large_bytes = 0;
        }
        self.frame += 1;
    }

    pub fn contains(&self, key: &TileKey) -> bool {
        self.items.contains_key(key)
    }

    /// The tile for a key. `make` supplies its pixels if the key is new. `None` if there is nothing to draw.
    #[inline]
    pub fn tile(
        &mut self,
        textures: &mut Textures,
        key: TileKey,
        make: impl FnOnce() -> Option<Sprite>,
    ) -> Option<Tile> {
        if let Some(item) = self.items.get_mut(&key) {
            item.used = self.frame;
            return item.tile;
        }
        self.add(textures, key, make())
    }

    /// A picture's tile at any size that is cached, to show while the right size is being decoded.
    pub fn any_size_of(&mut self, picture: u64) -> Option<Tile> {
        let (_, item) =
            self.items.iter_mut().find(|(key, _)| matches!(key, TileKey::Picture { id, .. } if *id == picture))?;
        item.used = self.frame;
        item.tile
    }

    fn add(&mut self, textures: &mut Textures, key: TileKey, sprite: Option<Sprite>) -> Option<Tile> {
        let is_sampled_past_its_edges = matches!(key, TileKey::Pattern(_) | TileKey::Gradient(_));
        let tile = sprite.filter(|sprite| !sprite.pixels.is_empty()).map(|sprite| {
            if is_sampled_past_its_edges || sprite.pixels.width().max(sprite.pixels.height()) > MOST_SHARED {
                self.place_alone(textures, sprite)
            } else {
                self.place_on_page(textures, &sprite)
            }
        });
        self.items.insert(key, CachedTile { tile, used: self.frame });
        tile
    }

    fn place_alone(&mut self, textures: &mut Textures, Sprite { pixels, offset }: Sprite) -> Tile {
        let texture = textures.create(pixels.dimensions().into());
        self.large_bytes += pixels.len() + 20_000;
        textures.upload(texture, UVec2::ZERO, pixels);
        Tile { texture, area: Rect::sized(Vec2::ONE), size: texture.size.as_vec2(), offset }
    }

    fn place_on_page(&mut self, textures: &mut Textures, sprite: &Sprite) -> Tile {
        let padded = with_gutter(&sprite.pixels);
        let size = UVec2::from(sprite.pixels.dimensions()).as_vec2();
        loop {
            if let Some(page) = self.pages.last_mut()
                && let Some(place) = page.allocator.allocate(size2(padded.width() as i32, padded.height() as i32))
            {
                let corner = uvec2(place.rectangle.min.x as u32, place.rectangle.min.y as u32);
                textures.upload(page.texture, corner, padded);
                let area = Rect::at((corner + GUTTER).as_vec2() / PAGE as f32, size / PAGE as f32);
                return Tile { texture: page.texture, area, size, offset: sprite.offset };
            }
            self.pages.push(Page {
                texture: textures.create(UVec2::splat(PAGE)),
                allocator: BucketedAtlasAllocator::new(size2(PAGE as i32, PAGE as i32)),
            });
        }
    }
}

fn with_gutter(pixels: &Pixels) -> Pixels {
    let (width, height) = pixels.dimensions();
    let inner = |at: u32, side: u32| at.saturating_sub(GUTTER).min(side - 1);
    Pixels::from_fn(width + 2 * GUTTER, height + 2 * GUTTER, |x, y| {
        *pixels.get_pixel(inner(x, width), inner(y, height))
    })
}
