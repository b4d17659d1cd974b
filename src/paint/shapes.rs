//! Plane geometry for outlines: arcs, dashes, clipping, and whether a point is inside or near.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, Vec2, vec2};

use super::list::{Brush, Ends, List, Rule};
use crate::primitives::Rect;
use crate::scene::graphic::Dash;

/// Coordinates beyond this lose too much in single precision, so outlines are cut there.
const FAR: f64 = 30_000.0;

/// How many chords make an arc look round, even in an enlarged window.
pub fn chords(radius: f64, angle: f64) -> usize {
    (angle.abs() * (radius.abs() * 3.0).sqrt()).clamp(2.0, 4000.0) as usize + 1
}

pub fn rounded_box(rect: Rect, radius: f32) -> Vec<Vec2> {
    let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0);
    if radius.is_nan() || radius <= 0.0 {
        return rect.corners().into();
    }
    let count = chords(radius.into(), FRAC_PI_2.into());
    let corner = |(index, center): (usize, Vec2)| {
        (0..=count).map(move |step| {
            center + radius * Vec2::from_angle(FRAC_PI_2 * (index as f32 + 2.0 + step as f32 / count as f32))
        })
    };
    rect.inset(radius).corners().into_iter().enumerate().flat_map(corner).collect()
}

pub fn winding(outline: &[Vec2], point: Vec2) -> i32 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = edges.filter(|(a, b)| (a.y <= point.y) != (b.y <= point.y));
    crossings
        .filter(|(a, b)| a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x)
        .map(|(a, b)| if b.y > a.y { 1 } else { -1 })
        .sum()
}

pub fn is_near(line: &[Vec2], point: Vec2, reach: f32) -> bool {
    line.windows(2).any(|pair| {
        let along = pair[1] - pair[0];
        let share = ((point - pair[0]).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance(pair[0] + share * along) <= reach
    })
}

/// The part of an outline where `height` is not negative.
pub fn cut<P: Copy>(
    outline: &[P],
    is_closed: bool,
    height: impl Fn(P) -> f64,
    between: impl Fn(P, P, f64) -> P,
) -> Vec<P> {
    let mut kept = Vec::with_capacity(outline.len() + 2);
    for (index, &point) in outline.iter().enumerate() {
        let next = outline.get(index + 1).or(outline.first().filter(|_| is_closed)).copied().unwrap_or(point);
        let (here, there) = (height(point), height(next));
        kept.extend((here >= 0.0).then_some(point));
        kept.extend((here * there < 0.0).then(|| between(point, next, here / (here - there))));
    }
    kept
}

/// The points that are numbers, with whatever goes very far replaced by a path along a distant border.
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

impl List {
    pub fn line(&mut self, points: &[Vec2], width: f32, dash: Dash, ends: Ends, brush: &Brush) {
        let lengths: &[f32] = match dash {
            Dash::Solid => return self.stroke(points, width, ends, brush.clone()),
            Dash::Dot => &[1.0, 1.0],
            Dash::Long => &[4.0, 3.0],
            Dash::LongAndDot => &[4.0, 2.0, 1.0, 2.0],
        };
        let unit = width.max(0.5);
        let (mut phase, mut left) = (0, lengths[0] * unit);
        let mut piece: Vec<_> = points.first().copied().into_iter().collect();
        for &point in points.iter().skip(1).chain(points.first().filter(|_| ends == Ends::Closed)) {
            let from = piece[piece.len() - 1];
            let (length, mut done) = (from.distance(point), 0.0);
            while length - done > left && self.weight < super::MOST_WEIGHT {
                done += left;
                let end = from.lerp(point, done / length);
                piece.push(end);
                self.weight += 1;
                if phase % 2 == 0 {
                    self.stroke(&piece, width, Ends::Flat, brush.clone());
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
            self.stroke(&piece, width, Ends::Flat, brush.clone());
        }
    }

    /// Lines through points given as shares of a box.
    pub fn sign(&mut self, rect: Rect, shares: &[(f32, f32)], width: Option<f32>, brush: impl Into<Brush>) {
        let points: Vec<_> = shares.iter().map(|(x, y)| rect.corner() + rect.size() * vec2(*x, *y)).collect();
        match width {
            Some(width) => self.stroke(&points, width, Ends::Round, brush),
            None => self.fill(&points, Rule::NonZero, brush),
        }
    }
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
