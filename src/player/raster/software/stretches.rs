//! Cuts a list into stretches of commands, and chooses those that the rasteriser draws.

use std::ops::Range;

use escena_lang::primitives::{Rect, Rgba};
use glam::Vec2;

use crate::paint::{Brush, Depth, Draw, Ends, List};
use crate::raster::Placing;
use crate::raster::outline::convex_turn;

// Work is measured in the pixels that the rasteriser covers in the same time.
/// What a canvas spends on any shape, however small.
const CANVAS_WORK_FOR_A_SHAPE: f32 = 500.0;
const CANVAS_WORK_FOR_A_POINT: f32 = 150.0;
/// What it costs to clear one pixel of a bitmap and to copy it to the canvas.
const WORK_FOR_A_COPIED_PIXEL: f32 = 0.7;
/// A stretch that costs the canvas less than this is left to the canvas.
const LEAST_CANVAS_WORK: f32 = 100_000.0;
/// Up to this width, a round corner passes for a mitred one.
const THIN: f32 = 1.25;

/// Consecutive commands that are all drawn by the canvas, or all by the rasteriser.
pub struct Stretch {
    pub draws: Range<usize>,
    /// The area of the target that the rasteriser needs for them. `None` if the canvas is to draw them.
    pub rasterized: Option<Rect>,
}

/// The stretch that starts with command number `first`.
pub fn stretch_from(list: &List, first: usize, placing: Placing) -> Stretch {
    let rest = &list.draws[first..];
    let uses_depth = matches!(rest[0], Draw::Depth(_));
    let count = if uses_depth {
        rest.iter().position(|draw| matches!(draw, Draw::Depth(Depth::Off))).map_or(rest.len(), |last| last + 1)
    } else {
        rest.iter().take_while(|draw| is_plain(list, draw)).count()
    };
    let draws = first..first + count.max(1);
    let canvas_work: f32 = rest[..count].iter().map(canvas_work).sum();
    if !uses_depth && canvas_work < LEAST_CANVAS_WORK {
        return Stretch { draws, rasterized: None };
    }
    let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
    let mut own_work = 0.0;
    for draw in &rest[..count] {
        let extent = pixel_bounds(list, draw, placing);
        if !extent.is_empty() {
            low = low.min(extent.corner());
            high = high.max(extent.corner() + extent.size());
            own_work += covered_pixels(list, draw, extent, placing.scale);
        }
    }
    let area = Rect::at(low, (high - low).max(Vec2::ZERO));
    let is_quicker = own_work + WORK_FOR_A_COPIED_PIXEL * area.w * area.h < canvas_work;
    Stretch { draws, rasterized: (uses_depth || is_quicker).then_some(area) }
}

/// The colour of a command that the rasteriser can draw by itself.
#[inline]
pub fn color_of(draw: &Draw) -> Option<Rgba> {
    match draw {
        Draw::Box { brush: Brush::Solid(color), blur: 0.0, .. }
        | Draw::Stroke { brush: Brush::Solid(color), .. }
        | Draw::Fill { brush: Brush::Solid(color), .. } => Some(*color),
        _ => None,
    }
}

/// Whether a command looks the same from the rasteriser as from a canvas.
#[inline]
fn is_plain(list: &List, draw: &Draw) -> bool {
    let has_plain_shape = || match draw {
        Draw::Stroke { ends: Ends::Closed, width, .. } => *width <= THIN,
        Draw::Fill { points, .. } => points.len() <= 4 || convex_turn(list.points(points)).is_some(),
        _ => true,
    };
    color_of(draw).is_some() && has_plain_shape()
}

fn canvas_work(draw: &Draw) -> f32 {
    match draw {
        Draw::Stroke { points, .. } | Draw::Fill { points, .. } => {
            CANVAS_WORK_FOR_A_SHAPE + CANVAS_WORK_FOR_A_POINT * points.len() as f32
        }
        _ => CANVAS_WORK_FOR_A_SHAPE,
    }
}

/// Roughly how many pixels the rasteriser visits for a command.
fn covered_pixels(list: &List, draw: &Draw, extent: Rect, scale: f32) -> f32 {
    let Draw::Stroke { points, width, .. } = draw else { return extent.w * extent.h };
    let length: f32 = list.points(points).windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let across = width * scale + 2.0;
    (length * scale + across * points.len() as f32) * across
}

/// The whole pixels of the target that the rasteriser may change for a command.
#[inline]
pub fn pixel_bounds(list: &List, draw: &Draw, placing: Placing) -> Rect {
    if matches!(draw, Draw::Depth(_) | Draw::Flood { .. }) {
        return Rect::default();
    }
    let bounds = list.ink_bounds(draw);
    let low = (placing.point(bounds.corner()) - 1.0).floor();
    let high = (placing.point(bounds.corner() + bounds.size()) + 1.0).ceil();
    Rect::at(low, high - low).within(placing.clip)
}
