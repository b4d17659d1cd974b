//! Keeps a drawn copy of each layer from one frame to the next, so that a frame draws only the layer's new lists.
//!
//! A copy lives on a `Target` of the renderer's own kind: a texture on the desktop, and a canvas in a browser.

use std::rc::{Rc, Weak};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::placing::Placing;
use crate::paint::{Layer, List};

/// A layer as far as it has been drawn.
pub struct LayerCopy<Target> {
    pub target: Target,
    /// Tells when the layer is gone, and until then keeps its address from being reused.
    layer: Weak<Layer>,
    placing: Placing,
    /// How many of the layer's lists have been drawn with nothing left out.
    drawn: usize,
    /// Later lists have been drawn too, but without a picture that was still being decoded.
    pub lacks_pictures: bool,
    /// This frame has already brought the copy up to date.
    is_current: bool,
}

impl<Target> LayerCopy<Target> {
    /// Has `draw` draw each list that the copy lacks. `draw` returns false if it had to leave out a picture.
    pub fn update(&mut self, layer: &Layer, mut draw: impl FnMut(&mut Target, &List) -> bool) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.lacks_pictures = false;
        let pile = layer.pile();
        for (index, list) in pile.lists.iter().enumerate().skip(self.drawn.saturating_sub(pile.dropped)) {
            self.lacks_pictures |= !draw(&mut self.target, list);
            if !self.lacks_pictures {
                self.drawn = pile.dropped + index + 1;
            }
        }
    }
}

pub struct LayerCopies<Target> {
    copies: FxHashMap<*const Layer, LayerCopy<Target>>,
    /// The copies of layers that are gone. This frame's new copies reuse their targets.
    spare: Vec<LayerCopy<Target>>,
    /// The copies that this frame has replaced. They are not reused, since queued drawing may still read them.
    replaced: Vec<LayerCopy<Target>>,
}

impl<Target> Default for LayerCopies<Target> {
    fn default() -> Self {
        Self { copies: FxHashMap::default(), spare: Vec::new(), replaced: Vec::new() }
    }
}

/// Where a layer's lists lie on a copy at `scale`, or at a smaller scale if a side would exceed `most_side`.
pub fn placing_of(layer: &Layer, scale: f32, most_side: f32) -> Placing {
    let scale = scale.min(most_side / layer.size.max_element());
    Placing::filling((layer.size * scale).round().max(Vec2::ONE), scale)
}

impl<Target> LayerCopies<Target> {
    pub fn start_frame(&mut self) {
        self.retire(|copy| copy.layer.strong_count() == 0);
        for copy in self.copies.values_mut() {
            copy.is_current = false;
        }
    }

    /// Hands over the targets that no copy uses any more, for the renderer to free once the frame has been drawn.
    pub fn drain_unused(&mut self) -> impl Iterator<Item = Target> {
        self.spare.drain(..).chain(self.replaced.drain(..)).map(|copy| copy.target)
    }

    /// Forgets the copies whose layers still have all their lists, so that they are drawn again.
    pub fn redraw_all(&mut self) {
        self.retire(|copy| copy.layer.upgrade().is_none_or(|layer| layer.pile().dropped == 0));
    }

    fn retire(&mut self, is_retired: impl Fn(&LayerCopy<Target>) -> bool) {
        self.spare.extend(self.copies.extract_if(|_, copy| is_retired(copy)).map(|(_, copy)| copy));
    }

    /// The scale below which a layer's copy must not shrink with the window. Once a layer has dropped lists, its copy is
    /// all that is left of them.
    pub fn least_scale(&self, layer: &Rc<Layer>) -> f32 {
        let pile = layer.pile();
        match self.copies.get(&Rc::as_ptr(layer)) {
            Some(copy) if pile.dropped > 0 => copy.placing.scale,
            _ if pile.lists.len() > 1 => 1.0,
            _ => 0.0,
        }
    }

    /// Takes a layer's copy out of the cache, since drawing on it may need the copies of other layers.
    ///
    /// If a new copy is needed, `prepare` makes its blank target, or fails. Its first argument is a spare target of the
    /// right size. Its second is an older copy to stretch over the new one, given when dropped lists cannot be redrawn.
    pub fn take(
        &mut self,
        layer: &Rc<Layer>,
        placing: Placing,
        prepare: impl FnOnce(Option<Target>, Option<&Target>) -> Option<Target>,
    ) -> Option<LayerCopy<Target>> {
        let can_redraw = layer.pile().dropped == 0;
        let fits = |copy: &LayerCopy<Target>| copy.placing.clip == placing.clip;
        let mut old = self.copies.remove(&Rc::as_ptr(layer));
        if let Some(copy) = old.take_if(|old| fits(old) && (old.is_current || !old.lacks_pictures || !can_redraw)) {
            return Some(copy);
        }
        let spare = self.spare.iter().position(fits).map(|index| self.spare.swap_remove(index).target);
        let stretched = old.as_ref().filter(|_| !can_redraw);
        let target = prepare(spare, stretched.map(|old| &old.target))?;
        let drawn = stretched.map_or(0, |old| old.drawn);
        self.replaced.extend(old);
        Some(LayerCopy {
            target,
            layer: Rc::downgrade(layer),
            placing,
            drawn,
            lacks_pictures: false,
            is_current: false,
        })
    }

    pub fn put_back(&mut self, layer: &Rc<Layer>, copy: LayerCopy<Target>) {
        layer.mark_drawn(if copy.lacks_pictures { 0 } else { copy.drawn });
        self.copies.insert(Rc::as_ptr(layer), copy);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_lacks_a_picture_is_drawn_again_in_the_next_frame() {
        let layer = Layer::of(List::new(Vec2::ONE), Vec2::ONE);
        let mut copies = LayerCopies::default();
        // Shows the layer twice in one frame, and counts the lists that are drawn.
        let mut frame = |has_pictures: bool| {
            let mut drawn = 0;
            copies.start_frame();
            for _ in 0..2 {
                let mut copy = copies.take(&layer, placing_of(&layer, 1.0, 100.0), |_, _| Some(())).unwrap();
                copy.update(&layer, |(), _| {
                    drawn += 1;
                    has_pictures
                });
                copies.put_back(&layer, copy);
            }
            drawn
        };
        assert_eq!([false, true, true].map(&mut frame), [1, 1, 0]);
        layer.add(List::new(Vec2::ONE).into());
        assert_eq!([false, true, true].map(&mut frame), [1, 2, 0]);
    }
}
