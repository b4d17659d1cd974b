//! Hit testing: which commands of a display list lie at a point or in a box. It uses geometry alone, and no pixels.

use std::ops::Range;

use escena_lang::primitives::{Rect, Rgba};
use glam::Vec2;

use super::brush::Brush;
use super::geometry::{crosses, is_near, winding};
use super::list::{Draw, Ends, List};

/// How near, in pixels, the pointer must be to something thin or small.
pub const REACH: f32 = 4.0;

/// Whether any of a range of commands covers a point. A thin or small shape counts if it is within `REACH`.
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

/// The box round the shapes, texts and images among a range of commands. `None` if there are none.
pub fn extent(list: &List, draws: Range<usize>) -> Option<Rect> {
    list.draws[draws].iter().filter_map(|draw| list.extent(draw)).reduce(Rect::joined)
}

/// The brush that a command is painted with. Images, floods and groups have none.
pub fn brush_of(draw: &Draw) -> Option<&Brush> {
    match draw {
        Draw::Box { brush, .. } | Draw::Stroke { brush, .. } | Draw::Fill { brush, .. } => Some(brush),
        Draw::Text(text) => Some(&text.brush),
        Draw::Outline(traced) => Some(&traced.brush),
        Draw::Image(_) | Draw::Flood { .. } | Draw::Group { .. } | Draw::Depth(_) => None,
    }
}

/// Whether a command is fully transparent, and so draws nothing wherever it lies.
pub fn is_clear(draw: &Draw) -> bool {
    let has_no_alpha = |Rgba([.., alpha]): Rgba| alpha == 0;
    match (draw, brush_of(draw)) {
        (_, Some(Brush::Solid(color))) | (Draw::Flood { color, .. }, _) => has_no_alpha(*color),
        (_, Some(Brush::Gradient(gradient))) => gradient.stops.iter().all(|stop| has_no_alpha(stop.color)),
        (Draw::Image(image), _) => image.opacity.is_nan() || image.opacity <= 0.0,
        _ => matches!(draw, Draw::Depth(_)),
    }
}

/// Whether command number `index` draws anything inside a box.
pub fn is_seen_in(list: &List, index: usize, view: Rect) -> bool {
    match &list.draws[index] {
        draw if is_clear(draw) => false,
        Draw::Stroke { points, width, ends, .. } => {
            crosses(list.points(points), *ends == Ends::Closed, view.inset(-width / 2.0))
        }
        Draw::Fill { points, .. } => {
            crosses(list.points(points), true, view) || winding(list.points(points), view.center()) != 0
        }
        Draw::Flood { at, .. } => view.contains(*at),
        draw => list.extent(draw).is_some_and(|extent| !extent.within(view).is_empty()),
    }
}

/// Whether command number `index` draws at or near a point. An image counts even where its pixels are transparent.
pub fn is_seen_at(list: &List, index: usize, point: Vec2) -> bool {
    match &list.draws[index] {
        draw if is_clear(draw) => false,
        draw @ (Draw::Text(_) | Draw::Outline(_)) => list.extent(draw).is_some_and(|extent| extent.contains(point)),
        Draw::Stroke { points, ends: Ends::Closed, width, .. } => {
            let points = list.points(points);
            is_near(&[points, &points[..1]].concat(), point, (width / 2.0).max(REACH))
        }
        draw => is_shape_at(list, draw, point),
    }
}
