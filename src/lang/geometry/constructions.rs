//! Measures, and the classic constructions.

use glam::DVec2;

use super::figure::{Absence, Circle, Line, SLACK, sides};

/// The directions of an angle's two arms, each of length 1.
fn arms([first, vertex, last]: [DVec2; 3]) -> Result<[DVec2; 2], Absence> {
    let arm = |end| Line::segment(vertex, end).direction().map(DVec2::normalize);
    Ok([arm(first)?, arm(last)?])
}

/// The angle at the middle point, in degrees from 0 to 180.
pub fn angle(points: [DVec2; 3]) -> Result<f64, Absence> {
    let [first, last] = arms(points)?;
    Ok(first.perp_dot(last).abs().atan2(first.dot(last)).to_degrees())
}

/// The line that halves the angle at the middle point.
pub fn angle_bisector(points: [DVec2; 3]) -> Result<Line, Absence> {
    let [first, last] = arms(points)?;
    // Towards a straight angle the sum of the arms vanishes, and their difference is the more exact.
    let direction = if first.dot(last) > 0.0 { first + last } else { (first - last).perp() };
    let is_outward = direction.dot(first + last) < -SLACK;
    Line::along(points[1], if is_outward { -direction.normalize() } else { direction.normalize() })
}

/// The perpendicular through the middle of a segment.
pub fn bisector(segment: Line) -> Result<Line, Absence> {
    Line::along(segment.at(0.5), segment.direction()?.perp())
}

pub fn circle_through([first, second, third]: [DVec2; 3]) -> Result<Circle, Absence> {
    let [u, v] = [second - first, third - first];
    if u.perp_dot(v).abs() <= SLACK * u.length() * v.length() {
        return Err(Absence::Aligned);
    }
    let to_center = (u * v.length_squared() - v * u.length_squared()).perp() / (2.0 * u.perp_dot(v));
    Ok(Circle { center: first + to_center, radius: to_center.length() })
}

/// The two tangents from a point: first the one that touches on the left, as the centre sees the point.
pub fn tangents(circle: Circle, point: DVec2) -> Result<[Line; 2], Absence> {
    let outward = point - circle.center;
    if outward.length() < circle.radius * (1.0 - SLACK) {
        return Err(Absence::Inside);
    }
    let turn =
        if outward.length() > circle.radius * (1.0 + SLACK) { (circle.radius / outward.length()).acos() } else { 0.0 };
    let radial = Line::segment(circle.center, point).direction()?.normalize();
    let tangent = |side: f64| Line::along(point, side * DVec2::from_angle(side * turn).rotate(radial).perp());
    Ok([tangent(1.0)?, tangent(-1.0)?])
}

/// The area of a polygon whose sides do not cross.
pub fn area(corners: &[DVec2]) -> f64 {
    sides(corners).map(|side| (side.from - corners[0]).perp_dot(side.to - corners[0])).sum::<f64>().abs() / 2.0
}

pub fn perimeter(corners: &[DVec2]) -> f64 {
    sides(corners).map(|side| side.from.distance(side.to)).sum()
}
