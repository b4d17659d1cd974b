//! Plane geometry for outlines: arcs, clipping, and whether a point is inside or near.

use std::f32::consts::FRAC_PI_2;

use escena_lang::primitives::Rect;
use glam::{DVec2, Vec2, vec2};

/// Coordinates beyond this lose too much in single precision, so outlines are cut there.
const FAR: f64 = 30_000.0;

/// How many chords make an arc look round, even in an enlarged window.
pub fn chords(radius: f64, angle: f64) -> usize {
    (angle.abs() * (radius.abs() * 3.0).sqrt()).clamp(2.0, 4000.0) as usize + 1
}

/// The outline of a box with rounded corners.
pub fn rounded_box(rect: Rect, radius: f32) -> Vec<Vec2> {
    let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
    if radius.is_nan() || radius <= 0.0 {
        return rect.corners().into();
    }
    let count = chords(radius.into(), FRAC_PI_2.into());
    let centers = rect.inset(radius).corners();
    let turn = Vec2::from_angle(FRAC_PI_2 / count as f32);
    let mut outline = vec![Vec2::ZERO; 4 * (count + 1)];
    let mut offset = Vec2::NEG_X * radius;
    for step in 0..=count {
        for (corner, turned) in [offset, offset.perp(), -offset, -offset.perp()].into_iter().enumerate() {
            outline[corner * (count + 1) + step] = centers[corner] + turned;
        }
        // The last point is exact, so that the sides are straight.
        offset = if step + 1 == count { Vec2::NEG_Y * radius } else { turn.rotate(offset) };
    }
    outline
}

/// How many times an outline goes round a point.
pub fn winding(outline: &[Vec2], point: Vec2) -> i32 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = edges.filter(|(a, b)| (a.y <= point.y) != (b.y <= point.y));
    crossings
        .filter(|(a, b)| a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x)
        .map(|(a, b)| if b.y > a.y { 1 } else { -1 })
        .sum()
}

/// Whether a line passes within `reach` of a point.
pub fn is_near(line: &[Vec2], point: Vec2, reach: f32) -> bool {
    line.windows(2).any(|pair| {
        let along = pair[1] - pair[0];
        let share = ((point - pair[0]).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance(pair[0] + share * along) <= reach
    })
}

/// Whether any part of a line lies in a box.
pub fn crosses(line: &[Vec2], is_closed: bool, rect: Rect) -> bool {
    let closing = line.first().filter(|_| is_closed);
    line.iter().zip(line.iter().skip(1).chain(closing)).any(|(&from, &to)| {
        let sides = rect.corners().map(|corner| (to - from).perp_dot(corner - from));
        let misses = sides.iter().all(|side| *side > 0.0) || sides.iter().all(|side| *side < 0.0);
        !misses && Rect::bounding(&[from, to]).meets(rect)
    })
}

/// Clips an outline to where `height` is not negative. `between` interpolates along a side.
pub fn cut<P: Copy>(
    outline: &[P],
    is_closed: bool,
    height: impl Fn(P) -> f64,
    between: impl Fn(P, P, f64) -> P,
) -> Vec<P> {
    let mut kept = Vec::with_capacity(outline.len() + 2);
    cut_into(&mut kept, outline, is_closed, height, between);
    kept
}

/// Like `cut`, but writes into the caller's buffer.
#[inline]
pub fn cut_into<P: Copy>(
    kept: &mut Vec<P>,
    outline: &[P],
    is_closed: bool,
    height: impl Fn(P) -> f64,
    between: impl Fn(P, P, f64) -> P,
) {
    kept.clear();
    for (index, &point) in outline.iter().enumerate() {
        let next = outline.get(index + 1).or(outline.first().filter(|_| is_closed)).copied().unwrap_or(point);
        let (here, there) = (height(point), height(next));
        if here >= 0.0 {
            kept.push(point);
        }
        if here * there < 0.0 {
            kept.push(between(point, next, here / (here - there)));
        }
    }
}

/// Converts points to single precision. Those that are not numbers are dropped, and far parts are replaced by a path
/// along a distant border.
pub fn near_points(points: &[DVec2], is_closed: bool) -> Vec<Vec2> {
    if points.iter().all(|point| point.x.abs() <= FAR && point.y.abs() <= FAR) {
        return points.iter().map(|point| point.as_vec2()).collect();
    }
    let finite = points.iter().filter(|point| point.is_finite()).map(|point| point.clamp_length_max(1e15));
    let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
    let inside = sides.fold(finite.collect::<Vec<_>>(), |points, side| {
        cut(&points, is_closed, |point| FAR - point.dot(side), DVec2::lerp)
    });
    inside.iter().map(|point| point.as_vec2()).collect()
}

/// The points that lie at these fractions of a box's width and height.
pub fn points_in(rect: Rect, shares: &[(f32, f32)]) -> Vec<Vec2> {
    shares.iter().map(|(x, y)| rect.corner() + rect.size() * vec2(*x, *y)).collect()
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_line_to_a_very_far_point_keeps_its_direction() {
        let points = near_points(&[dvec2(1.0, 1.0), dvec2(f64::NAN, 0.0), dvec2(2e12 + 1.0, 1e12 + 1.0)], false);
        assert_eq!(points, [vec2(1.0, 1.0), vec2(30_000.0, 15_000.5)]);
    }
}
