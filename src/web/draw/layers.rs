//! The canvas that holds each layer from one frame to the next.

use std::rc::{Rc, Weak};

use escena_player::paint::Layer;
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::surface::Surface;

/// A layer as far as it has been drawn.
pub struct LayerCopy {
    pub surface: Surface,
    /// How many of the layer's lists it holds for good.
    pub drawn: usize,
    /// It also holds later lists, from which a picture was left out that was still being decoded.
    pub lacks_pictures: bool,
    /// This frame has already drawn on it.
    pub is_current: bool,
}

struct Kept {
    /// Tells when the layer is gone, and keeps its address from going to another meanwhile.
    layer: Weak<Layer>,
    copy: LayerCopy,
}

#[derive(Default)]
pub struct LayerCopies {
    kept: FxHashMap<*const Layer, Kept>,
    /// The canvases of layers that are gone, which serve this frame's new ones.
    spare: Vec<Surface>,
}

impl LayerCopies {
    pub fn start_frame(&mut self) {
        let gone = self.kept.extract_if(|_, kept| kept.layer.strong_count() == 0);
        self.spare.extend(gone.map(|(_, kept)| kept.copy.surface));
        for kept in self.kept.values_mut() {
            kept.copy.is_current = false;
        }
    }

    pub fn end_frame(&mut self) {
        for surface in self.spare.drain(..) {
            surface.discard();
        }
    }

    /// Takes out a layer's copy at a size, ready for the lists that it does not hold for good.
    pub fn take(&mut self, layer: &Rc<Layer>, size: Vec2) -> Option<LayerCopy> {
        let can_draw_all = layer.pile().dropped == 0;
        let old = self.kept.remove(&Rc::as_ptr(layer)).map(|kept| kept.copy);
        let serves =
            |old: &LayerCopy| old.surface.size == size && (old.is_current || !old.lacks_pictures || !can_draw_all);
        if old.as_ref().is_some_and(serves) {
            return old;
        }
        let mut copy = LayerCopy { surface: self.blank(size)?, drawn: 0, lacks_pictures: false, is_current: false };
        if let Some(old) = old {
            // What can no longer be drawn again is stretched.
            if !can_draw_all {
                copy.surface.draw_surface(&old.surface, old.surface.bounds(), copy.surface.bounds());
                copy.drawn = old.drawn;
            }
            self.spare.push(old.surface);
        }
        Some(copy)
    }

    pub fn put_back(&mut self, layer: &Rc<Layer>, copy: LayerCopy) {
        layer.mark_drawn(if copy.lacks_pictures { 0 } else { copy.drawn });
        self.kept.insert(Rc::as_ptr(layer), Kept { layer: Rc::downgrade(layer), copy });
    }

    fn blank(&mut self, size: Vec2) -> Option<Surface> {
        let Some(index) = self.spare.iter().position(|surface| surface.size == size) else {
            return Surface::offscreen(size).ok();
        };
        let surface = self.spare.swap_remove(index);
        surface.clear(surface.bounds());
        Some(surface)
    }
}
