//! Gets outlines ready to be drawn, once they are in a target's pixels.

use glam::Vec2;

/// How far simplifying may move an outline, in pixels.
pub const TOLERANCE: f32 = 0.12;

/// Leaves out the points that lie nearly on the line through those before.
pub fn simplify(points: &mut Vec<Vec2>) {
    let Some(&last) = points.last() else { return };
    let mut kept = 1;
    // The direction from the last point kept, or zero while the later points are too close to it to give one.
    let mut direction = Vec2::ZERO;
    let mut previous = points[0];
    for index in 1..points.len() {
        let point = points[index];
        let offset = point - points[kept - 1];
        if direction != Vec2::ZERO
            && (direction.perp_dot(offset).abs() > TOLERANCE || direction.dot(point - previous) < 0.0)
        {
            points[kept] = previous;
            direction = Vec2::ZERO;
            kept += 1;
        }
        let offset = point - points[kept - 1];
        if direction == Vec2::ZERO && offset.length_squared() > TOLERANCE * TOLERANCE {
            direction = offset.normalize();
        }
        previous = point;
    }
    points.truncate(kept);
    if direction != Vec2::ZERO {
        points.push(last);
    }
}

/// The winding of a convex outline: positive if it runs clockwise. `None` if the outline is not convex.
pub fn convex_turn(points: &[Vec2]) -> Option<f32> {
    let side = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
    let corners = || (0..points.len()).map(|index| (side(index), side(index + 1)));
    let total = corners().map(|(a, b)| a.perp_dot(b)).sum::<f32>();
    let goes_round_once = corners().filter(|(a, b)| (a.y < 0.0) != (b.y < 0.0)).count() <= 2;
    (goes_round_once && corners().all(|(a, b)| a.perp_dot(b) * total >= 0.0)).then_some(total)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn simplifying_keeps_corners_and_turnings_back() {
        let mut points =
            [(0, 0), (0, 0), (5, 0), (9, 0), (4, 0), (4, 3), (4, 7)].map(|(x, y)| vec2(x as f32, y as f32)).to_vec();
        simplify(&mut points);
        assert_eq!(points, [vec2(0.0, 0.0), vec2(9.0, 0.0), vec2(4.0, 0.0), vec2(4.0, 7.0)]);
    }
}
