//! Tells what a display list has at a point. It is geometry alone, and needs no pixels.

use std::ops::Range;

use glam::Vec2;

use super::brush::Brush;
use super::geometry::{is_near, winding};
use super::list::{Draw, Image, List, Source, Text};
use crate::diagnostic::Span;
use crate::primitives::{Rect, Rgba};

/// How near, in pixels, the pointer must be to something thin or small.
pub const REACH: f32 = 4.0;

/// Whether one of these commands of a list covers a point, or nearly does if it is thin.
pub fn touches(list: &List, draws: Range<usize>, point: Vec2) -> bool {
    list.draws[draws].iter().any(|draw| is_shape_at(list, draw, point))
}

fn is_shape_at(list: &List, draw: &Draw, point: Vec2) -> bool {
    match draw {
        Draw::Box { rect, radius, .. } => {
            let outside = ((point - rect.center()).abs() - rect.size() / 2.0 + *radius).max(Vec2::ZERO);
            outside.length() <= if *radius > 0.0 { radius.max(REACH) } else { 0.0 }
        }
        Draw::Stroke { points, width, .. } => is_near(list.points(points), point, (width / 2.0).max(REACH)),
        Draw::Fill { points, .. } => winding(list.points(points), point) != 0,
        Draw::Image(image) => {
            image.axes.iter().all(|axis| (point - image.center).dot(*axis).abs() <= axis.length_squared())
        }
        Draw::Text(_) | Draw::Outline(_) | Draw::Flood { .. } | Draw::Group { .. } | Draw::Depth(_) => false,
    }
}

/// The box that holds these commands of a list, if any of them is a shape or a text.
pub fn extent(list: &List, draws: Range<usize>) -> Option<Rect> {
    let extents = list.draws[draws].iter().filter_map(|draw| match draw {
        Draw::Box { rect, .. } => Some(*rect),
        Draw::Stroke { points, width, .. } => Some(Rect::bounding(list.points(points)).inset(-width / 2.0)),
        Draw::Fill { points, .. } => Some(Rect::bounding(list.points(points))),
        Draw::Image(image) => Some(Rect::around(image.center, image.axes[0].abs() + image.axes[1].abs())),
        Draw::Text(text) => Some(text_extent(text)),
        Draw::Outline(traced) => Some(traced.extent()),
        _ => None,
    });
    extents.reduce(Rect::joined)
}

fn text_extent(text: &Text) -> Rect {
    Rect::new(text.at.x, text.at.y - text.size, text.shaped.width * text.size, 1.25 * text.size)
}

/// The span of the entry that drew the topmost thing at a point. A picture counts as a whole, clear parts too, and a
/// flood fill not at all.
#[cfg_attr(not(test), expect(dead_code, reason = "no command shows the line of a pixel"))]
pub fn span_at(list: &List, point: Vec2) -> Option<Span> {
    match topmost(list, point)? {
        Found::Entry(span) => Some(span),
        Found::Unowned => None,
    }
}

/// What lies at a point.
enum Found {
    Entry(Span),
    /// Something of the player's own, such as a dialog.
    Unowned,
}

/// Searches a list from the top. A group or a layer that has an entry is not entered, since it may show another scene.
fn topmost(list: &List, point: Vec2) -> Option<Found> {
    list.draws.iter().enumerate().rev().find_map(|(index, draw)| {
        if !is_seen_at(list, draw, point) {
            return None;
        }
        match (list.span_of(index), draw) {
            (Some(span), _) => Some(Found::Entry(span)),
            (None, Draw::Group { list, rect }) => topmost(list, point - rect.corner()),
            (None, Draw::Image(image @ Image { source: Source::Layer(layer), .. })) => {
                let point = source_pixel(image, point);
                layer.pile().lists.iter().rev().find_map(|list| topmost(list, point))
            }
            (None, _) => Some(Found::Unowned),
        }
    })
}

fn is_seen_at(list: &List, draw: &Draw, point: Vec2) -> bool {
    match draw {
        Draw::Box { brush: Brush::Solid(Rgba([.., 0])), .. }
        | Draw::Fill { brush: Brush::Solid(Rgba([.., 0])), .. } => false,
        Draw::Text(text) => text_extent(text).contains(point),
        Draw::Outline(traced) => traced.extent().contains(point),
        Draw::Group { rect, .. } => rect.contains(point),
        _ => is_shape_at(list, draw, point),
    }
}

/// The pixel of an image's source that is shown at a point.
fn source_pixel(image: &Image, point: Vec2) -> Vec2 {
    let from_center = Vec2::from(image.axes.map(|axis| (point - image.center).dot(axis) / axis.length_squared()));
    (image.part.center() + from_center * image.part.size() / 2.0) * image.source.size()
}
