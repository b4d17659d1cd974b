//! Lines that may be dashed or dotted, which become one stroke for each dash.

use escena_lang::scene::graphic::Dash;
use glam::Vec2;

use super::brush::Brush;
use super::list::{Ends, List};
use super::weight::MOST_WEIGHT;

/// Adds a line to a list.
pub fn line(list: &mut List, points: &[Vec2], width: f32, dash: Dash, ends: Ends, brush: &Brush) {
    // The lengths of a dash, a gap, and so on, in widths of the line.
    let lengths: &[f32] = match dash {
        Dash::Solid => return list.stroke(points, width, ends, brush.clone()),
        Dash::Dot => &[1.0, 1.0],
        Dash::Long => &[4.0, 3.0],
        Dash::LongAndDot => &[4.0, 2.0, 1.0, 2.0],
    };
    let unit = width.max(0.5);
    let mut phase = 0;
    let mut left = lengths[0] * unit;
    let mut piece: Vec<_> = points.first().copied().into_iter().collect();
    for &point in points.iter().skip(1).chain(points.first().filter(|_| ends == Ends::Closed)) {
        let from = piece[piece.len() - 1];
        let length = from.distance(point);
        let mut done = 0.0;
        while length - done > left && list.weight < MOST_WEIGHT {
            done += left;
            let end = from.lerp(point, done / length);
            piece.push(end);
            list.weight += 1;
            if phase % 2 == 0 {
                list.stroke(&piece, width, Ends::Flat, brush.clone());
            }
            piece.clear();
            piece.push(end);
            phase += 1;
            left = lengths[phase % lengths.len()] * unit;
        }
        left -= length - done;
        piece.push(point);
    }
    if phase % 2 == 0 {
        list.stroke(&piece, width, Ends::Flat, brush.clone());
    }
}
