//! Where two figures meet.

use glam::DVec2;

use super::figure::{Absence, Circle, Figure, Line, SLACK, sides};
use crate::arrange::Arrange;

/// The points where two figures meet. One that a segment or a ray does not reach is `None`, so that the other keeps its number.
///
/// Those on a line are in the line's direction. Of two circles, the first lies on the left of the way from the first
/// centre to the second. Those of a polygon and a circle are in the order of the sides.
pub fn crossings(first: &Figure, second: &Figure) -> Result<Vec<Option<DVec2>>, Absence> {
    Ok(match (first, second) {
        (Figure::Polygon(corners), other) | (other, Figure::Polygon(corners)) => {
            let of_side = |side| crossings(&Figure::Line(side), other).unwrap_or_default();
            let mut points: Vec<_> = sides(corners).flat_map(of_side).flatten().collect();
            // A corner belongs to two sides.
            points.dedup_by(|point, before| are_same(*point, *before));
            if points.len() > 1 && are_same(points[0], points[points.len() - 1]) {
                points.pop();
            }
            if let Figure::Line(line) = other {
                points.arrange_by(|a, b| line.share_of(*a).total_cmp(&line.share_of(*b)));
            }
            points.into_iter().map(Some).collect()
        }
        (Figure::Point(point), other) | (other, Figure::Point(point)) => {
            vec![Some(*point).filter(|point| are_same(*point, other.nearest(*point)))]
        }
        (Figure::Line(first), Figure::Line(second)) => {
            vec![Some(of_lines(first, second)?).filter(|point| first.reaches(*point) && second.reaches(*point))]
        }
        (Figure::Line(line), Figure::Circle(circle)) | (Figure::Circle(circle), Figure::Line(line)) => {
            let foot = line.at(line.share_of(circle.center));
            let step = half_chord(circle.radius, foot.distance(circle.center))? * line.direction()?.normalize();
            [foot - step, foot + step].map(|point| line.reaches(point).then_some(point)).into()
        }
        (Figure::Circle(first), Figure::Circle(second)) => of_circles(first, second)?.map(Some).into(),
    })
}

fn are_same(first: DVec2, second: DVec2) -> bool {
    first.distance(second) <= SLACK * first.length().max(1.0)
}

fn of_lines(first: &Line, second: &Line) -> Result<DVec2, Absence> {
    let (u, v) = (first.direction()?, second.direction()?);
    if u.perp_dot(v).abs() <= SLACK * u.length() * v.length() {
        return Err(Absence::Parallel);
    }
    Ok(first.from + u * (second.from - first.from).perp_dot(v) / u.perp_dot(v))
}

fn of_circles(first: &Circle, second: &Circle) -> Result<[DVec2; 2], Absence> {
    let between = Line::segment(first.center, second.center).direction().or(Err(Absence::Apart))?;
    let to_chord = (between.length_squared() + first.radius.powi(2) - second.radius.powi(2)) / (2.0 * between.length());
    let foot = first.center + to_chord * between.normalize();
    let step = half_chord(first.radius, to_chord.abs())? * between.normalize().perp();
    Ok([foot + step, foot - step])
}

/// Half the chord at this distance from a circle's centre. A tangent touches, though rounding may leave it a hair away.
fn half_chord(radius: f64, distance: f64) -> Result<f64, Absence> {
    match radius - distance {
        depth if depth < -SLACK * radius => Err(Absence::Apart),
        depth if depth < 1e-12 * radius => Ok(0.0),
        depth => Ok((depth * (radius + distance)).sqrt()),
    }
}
