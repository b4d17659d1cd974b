//! Tells what a display list has at a point. It is geometry alone, and needs no pixels.

use std::ops::Range;

use glam::Vec2;

use super::geometry::{is_near, winding};
use super::list::{Draw, List};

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
        Draw::Text(_) | Draw::Flood { .. } | Draw::Group { .. } | Draw::Depth(_) => false,
    }
}
