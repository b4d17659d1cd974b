//! A small rasteriser with a depth buffer, for shapes of one colour.

mod bitmap;
mod convex;
mod lines;
mod stretches;
#[cfg(test)]
mod tests;

use escena_lang::primitives::Rect;
use glam::Vec2;
pub use stretches::{pixel_bounds, stretch_from};

use self::bitmap::Bitmap;
use self::convex::{Edge, HalfPlane};
use self::lines::Mask;
use super::outline::{convex_turn, simplify};
use super::{Placing, is_crisp};
use crate::paint::{Depth, Draw, Ends, List, Rule};

/// A bent face whose diagonals are shorter than this is drawn as two triangles.
const SMALL_FACE: f32 = 20.0;

/// Draws commands into a bitmap. It keeps its buffers from one drawing to the next.
#[derive(Default)]
pub struct Rasterizer {
    bitmap: Bitmap,
    mask: Mask,
    sides: Vec<HalfPlane>,
    /// The points of the current stroke or fill, in the bitmap's pixels.
    points: Vec<Vec2>,
}

impl Rasterizer {
    /// Starts a transparent picture.
    pub fn start(&mut self, size: Vec2) {
        self.bitmap.reset(size);
    }

    /// Draws a command. Returns false for one that it cannot draw, such as a text: pass that one's pixels to `overlay`.
    pub fn draw(&mut self, list: &List, draw: &Draw, placing: Placing) -> bool {
        if let Draw::Depth(depth) = draw {
            self.bitmap.set_depth(match *depth {
                Depth::Write(nearness) => Depth::Write(placing.nearness(nearness)),
                Depth::Test(nearness) => Depth::Test(placing.nearness(nearness)),
                other => other,
            });
            return true;
        }
        let Some(color) = stretches::color_of(draw) else { return false };
        self.bitmap.set_color(color);
        match draw {
            Draw::Box { rect, radius, .. } => {
                let rect = if is_crisp(*rect, *radius, 0.0) { placing.snapped(*rect) } else { placing.rect(*rect) };
                convex::rounded_box(&mut self.bitmap, rect, radius * placing.scale);
            }
            Draw::Stroke { points, width, ends, .. } => {
                self.place(list.points(points), placing);
                self.mask.stroke(&mut self.bitmap, &self.points, width * placing.scale, *ends);
            }
            Draw::Fill { points, rule, grow, .. } => {
                self.place(list.points(points), placing);
                self.fill(*rule, *grow);
            }
            _ => return false,
        }
        true
    }

    /// Blends pixels that are not premultiplied over an area of the picture, where they pass the depth test.
    pub fn overlay(&mut self, area: Rect, channels: &[u8]) {
        for (row, colors) in (area.y as usize..).zip(channels.as_chunks().0.chunks_exact(area.w as usize)) {
            self.bitmap.overlay(row, area.x as usize, colors);
        }
    }

    /// Ends the picture, and gives its channels in rows from the top, not premultiplied.
    pub fn finish(&mut self) -> &[u8] {
        self.bitmap.finish()
    }

    #[inline]
    fn place(&mut self, points: &[Vec2], placing: Placing) {
        self.points.clear();
        self.points.extend(points.iter().map(|point| placing.point(*point)));
        if points.len() > 4 {
            simplify(&mut self.points);
        }
    }

    fn fill(&mut self, rule: Rule, grow: f32) {
        let Self { bitmap, mask, sides, points } = self;
        let edge = if bitmap.writes_depth() { Edge::Hard } else { Edge::Smooth { grow } };
        let is_flat = |pair: &[Vec2]| (pair[0] - points[0]).perp_dot(pair[1] - points[0]).abs() < 0.01;
        if points[1..].windows(2).all(is_flat) {
            // A face that has collapsed into a line still shows as one.
            if grow > 0.0 && !bitmap.writes_depth() {
                mask.stroke(bitmap, points, (2.0 * grow).max(0.4), Ends::Flat);
            }
            return;
        }
        match points[..] {
            [_, _, _] => convex::polygon(bitmap, points, edge, sides),
            _ if convex_turn(points).is_some() => convex::polygon(bitmap, points, edge, sides),
            [a, b, c, d] if grow > 0.0 && a.distance(c).max(b.distance(d)) < SMALL_FACE => {
                for triangle in [[a, b, c], [a, c, d]].iter().filter(|corners| !is_flat(&corners[1..])) {
                    convex::polygon(bitmap, triangle, edge, sides);
                }
            }
            _ if bitmap.writes_depth() => mask.fill(bitmap, points, rule, -0.5),
            _ => mask.fill(bitmap, points, rule, grow),
        }
    }
}
