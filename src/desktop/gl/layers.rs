//! The texture that holds each layer from one frame to the next.

use std::rc::{Rc, Weak};

use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::Layer;
use escena_player::raster::Quad;
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::batches::{Batches, Texture, Tile};
use super::textures::Textures;

/// A layer as far as it has been drawn.
#[derive(Clone, Copy)]
pub struct LayerCopy {
    pub texture: Texture,
    /// How many of the layer's lists it holds.
    pub drawn: usize,
    /// How many of its pixels make one of the layer's.
    pub scale: f32,
}

impl LayerCopy {
    pub fn tile(self) -> Tile {
        Tile::of_target(self.texture)
    }
}

struct Kept {
    /// Tells when the layer is gone, and keeps its address from going to another meanwhile.
    layer: Weak<Layer>,
    copy: LayerCopy,
}

#[derive(Default)]
pub struct LayerCopies {
    kept: FxHashMap<*const Layer, Kept>,
    /// The textures of layers that are gone, which serve this frame's new ones.
    spare: Vec<Texture>,
    /// The textures of layers that have changed size, which this frame may still draw from.
    outgrown: Vec<Texture>,
}

impl LayerCopies {
    pub fn start_frame(&mut self, textures: &mut Textures) {
        for texture in self.spare.drain(..).chain(self.outgrown.drain(..)) {
            textures.delete(texture);
        }
        let gone = self.kept.extract_if(|_, kept| kept.layer.strong_count() == 0);
        self.spare.extend(gone.map(|(_, kept)| kept.copy.texture));
    }

    /// Drops the copies that can be drawn again, since they may lack a picture that has now been decoded.
    pub fn redraw_all(&mut self) {
        let is_whole = |kept: &Kept| kept.layer.upgrade().is_none_or(|layer| layer.pile().dropped == 0);
        self.spare.extend(self.kept.extract_if(|_, kept| is_whole(kept)).map(|(_, kept)| kept.copy.texture));
    }

    /// The scale below which a layer's copy must not shrink with the window. Once a layer has dropped lists, its copy is
    /// all that is left of them.
    pub fn least_scale(&self, layer: &Rc<Layer>) -> f32 {
        let pile = layer.pile();
        match self.kept.get(&Rc::as_ptr(layer)) {
            Some(kept) if pile.dropped > 0 => kept.copy.scale,
            _ if pile.lists.len() > 1 => 1.0,
            _ => 0.0,
        }
    }

    /// Takes out a layer's copy at the size of `batches`. If it has to be a new one, the batches get it ready.
    pub fn take(&mut self, layer: &Rc<Layer>, scale: f32, batches: &mut Batches, textures: &mut Textures) -> LayerCopy {
        let size = batches.size.as_uvec2();
        let old = self.kept.remove(&Rc::as_ptr(layer)).map(|kept| kept.copy);
        if let Some(old) = old.filter(|old| old.texture.size == size) {
            return old;
        }
        let whole = Rect::sized(batches.size);
        batches.clear(whole, Rgba::CLEAR);
        let mut drawn = 0;
        if let Some(old) = old {
            self.outgrown.push(old.texture);
            // What can no longer be drawn again is stretched.
            if layer.pile().dropped > 0 {
                batches.mesh.color = Rgba::WHITE;
                batches.tile(whole, &old.tile(), Rect::sized(Vec2::ONE), Quad::upright(Vec2::ZERO, whole.size()));
                drawn = old.drawn;
            }
        }
        let texture = match self.spare.iter().position(|texture| texture.size == size) {
            Some(index) => self.spare.swap_remove(index),
            None => textures.create(size),
        };
        LayerCopy { texture, drawn, scale }
    }

    pub fn put_back(&mut self, layer: &Rc<Layer>, copy: LayerCopy) {
        layer.mark_drawn(copy.drawn);
        self.kept.insert(Rc::as_ptr(layer), Kept { layer: Rc::downgrade(layer), copy });
    }
}
