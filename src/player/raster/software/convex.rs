//! Rasterises boxes and convex polygons. As in the desktop's shader, a pixel's coverage comes from its distance to the
//! edge.

use escena_lang::primitives::Rect;
use glam::{Vec2, vec2};

use super::bitmap::{Bitmap, center, greater, lesser};

/// A hard edge goes from no coverage to all of it within this fraction of a pixel.
const HARD_FADE: f32 = 1.0 / 1024.0;

pub fn rounded_box(bitmap: &mut Bitmap, rect: Rect, radius: f32) {
    let middle = rect.center();
    let straight = rect.size() / 2.0 - radius;
    let most = lesser(rect.w, rect.h);
    let columns = bitmap.columns(rect.x - 0.5, rect.right() + 0.5);
    for row in bitmap.rows(rect.y - 0.5, rect.bottom() + 0.5) {
        let past_y = (center(row) - middle.y).abs() - straight.y;
        bitmap.cover(row, columns.clone(), |column| {
            let past_x = (center(column) - middle.x).abs() - straight.x;
            let past =
                if past_x > 0.0 && past_y > 0.0 { vec2(past_x, past_y).length() } else { greater(past_x, past_y) };
            lesser(radius + 0.5 - past, most)
        });
    }
}

/// The coverage that one side of a polygon allows: `slope.dot(point) + level`.
#[derive(Clone, Copy)]
pub struct HalfPlane {
    slope: Vec2,
    level: f32,
    /// How far along a row the coverage grows by one.
    run: f32,
    /// The coverage at the left edge of the current row.
    at_left_edge: f32,
}

/// Whether a polygon's edge is anti-aliased.
#[derive(Clone, Copy)]
pub enum Edge {
    /// Each pixel is in or out.
    Hard,
    /// The edge is moved outward by `grow`, and fades over one pixel.
    Smooth { grow: f32 },
}

/// Fills a convex polygon whose area is not zero. `sides` is a scratch buffer.
pub fn polygon(bitmap: &mut Bitmap, corners: &[Vec2], edge: Edge, sides: &mut Vec<HalfPlane>) {
    let ends = || corners.iter().zip(corners[1..].iter().chain(corners));
    let area = ends().map(|(from, to)| (from - corners[0]).perp_dot(to - corners[0])).sum::<f32>() / 2.0;
    let extent = Rect::bounding(corners);
    // A sliver covers no more of a pixel than it is thick.
    let thickness = 1.5 * area.abs() / extent.size().length();
    let (steepness, on_side, most) = match edge {
        Edge::Hard => (1.0 / HARD_FADE, 1.0, 1.0),
        Edge::Smooth { grow } => (1.0, 0.5 + grow, thickness + 2.0 * grow),
    };
    sides.clear();
    for (from, to) in ends().filter(|(from, to)| from.distance_squared(**to) > 1e-6) {
        let slope = (to - from).perp() * (steepness.copysign(area) / from.distance(*to));
        sides.push(HalfPlane { slope, level: on_side - slope.dot(*from), run: 1.0 / slope.x, at_left_edge: 0.0 });
    }
    let reach = on_side / steepness;
    for row in bitmap.rows(extent.y - reach, extent.bottom() + reach) {
        let mut touched = [extent.x - reach, extent.right() + reach];
        let mut whole = touched;
        for side in sides.iter_mut() {
            side.at_left_edge = side.slope.y * center(row) + side.level;
            side.narrow(&mut touched, 0.0);
            side.narrow(&mut whole, 1.0);
        }
        let touched = bitmap.columns(touched[0], touched[1]);
        let whole = bitmap.columns(whole[0], whole[1]);
        let coverage = |column: usize| {
            sides.iter().fold(most, |least, side| lesser(least, side.at_left_edge + side.slope.x * center(column)))
        };
        if whole.len() < 4 {
            bitmap.cover(row, touched, coverage);
        } else {
            bitmap.cover(row, touched.start..whole.start, coverage);
            bitmap.cover(row, whole.end..touched.end, coverage);
            bitmap.cover_evenly(row, whole, most);
        }
    }
}

impl HalfPlane {
    /// Narrows a stretch of the current row to where this side allows at least this coverage.
    #[inline]
    fn narrow(&self, [left, right]: &mut [f32; 2], coverage: f32) {
        let crossing = (coverage - self.at_left_edge) * self.run;
        if self.slope.x > 0.0 {
            *left = greater(*left, crossing);
        } else if self.slope.x < 0.0 {
            *right = lesser(*right, crossing);
        } else if self.at_left_edge < coverage {
            *right = f32::MIN;
        }
    }
}
