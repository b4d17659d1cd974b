//! What a shape is painted with: a colour, a gradient or a pattern.

use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::Picture;
use escena_lang::primitives::Rgba;
use glam::Vec2;

#[derive(Clone)]
pub enum Brush {
    Solid(Rgba),
    Gradient(Rc<Gradient>),
    /// Tiled from the list's corner.
    Pattern(Arc<Picture>),
}

impl From<Rgba> for Brush {
    fn from(color: Rgba) -> Self {
        Self::Solid(color)
    }
}

impl Brush {
    /// A single colour that approximates the brush.
    pub fn color(&self) -> Rgba {
        match self {
            Self::Solid(color) => *color,
            Self::Gradient(gradient) => gradient.color_at(0.5),
            Self::Pattern(_) => Rgba::rgb(0x808080),
        }
    }
}

/// The colour of a gradient at one position along its line.
#[derive(Clone, Copy, PartialEq)]
pub struct Stop {
    pub share: f32,
    pub color: Rgba,
}

/// Colours that change along the line between two points.
#[derive(PartialEq)]
pub struct Gradient {
    pub ends: [Vec2; 2],
    /// In order, from 0 to 1. There is at least one.
    pub stops: Vec<Stop>,
}

impl Gradient {
    /// How far along the gradient's line a point is: 0 at the first end, and 1 at the second.
    pub fn share_at(&self, point: Vec2) -> f32 {
        let along = self.ends[1] - self.ends[0];
        (point - self.ends[0]).dot(along) / along.length_squared().max(1e-6)
    }

    pub fn color_at(&self, share: f32) -> Rgba {
        let after = self.stops.partition_point(|stop| stop.share <= share);
        let Stop { share: from, color: low } = self.stops[after.saturating_sub(1)];
        let Stop { share: to, color: high } = self.stops[after.min(self.stops.len() - 1)];
        let mix = if to > from { (share - from) / (to - from) } else { 0.0 };
        Rgba(std::array::from_fn(|channel| {
            (f32::from(low.0[channel]) * (1.0 - mix) + f32::from(high.0[channel]) * mix + 0.5) as u8
        }))
    }
}
