//! Rasterises strokes and polygons of any shape, by first marking how near each pixel is to their outline.

use std::ops::Range;

use escena_lang::primitives::Rect;
use glam::{Vec2, vec2};

use super::bitmap::{Bitmap, center, greater, lesser};
use crate::paint::{Ends, Rule};

/// Pixels up to this far from a polygon's edge are marked, which leaves room for the polygon to grow by a pixel.
const POLYGON_REACH: f32 = 1.5;

/// Coverage that is gathered before any blending, so that a pixel which two segments share is blended once.
#[derive(Default)]
pub struct Mask {
    /// For each pixel of the bitmap, the reach minus its distance from the outline, if positive. All are 0 between
    /// shapes.
    marks: Vec<f32>,
    /// For each row of the bitmap, one bit for each block of columns that has marks. All are 0 between shapes.
    blocks: Vec<u64>,
    /// The base-2 logarithm of the number of columns in a block.
    block_bits: u32,
}

impl Mask {
    /// Draws a line. Its corners are round, and so are its ends unless they are flat.
    pub fn stroke(&mut self, bitmap: &mut Bitmap, points: &[Vec2], width: f32, ends: Ends) {
        self.fit(bitmap);
        let reach = width / 2.0 + 0.5;
        for (index, pair) in points.windows(2).enumerate() {
            let flat_ends = [index == 0, index + 2 == points.len()].map(|is_end| is_end && ends == Ends::Flat);
            self.mark(bitmap, [pair[0], pair[1]], reach, flat_ends);
        }
        if ends == Ends::Closed || (ends == Ends::Round && points.len() == 1) {
            self.mark(bitmap, [points[points.len() - 1], points[0]], reach, [false; 2]);
        }
        let extent = Rect::bounding(points);
        for row in bitmap.rows(extent.y - reach, extent.bottom() + reach) {
            let marks = &mut self.marks[row * bitmap.width..][..bitmap.width];
            let mut blocks = std::mem::take(&mut self.blocks[row]);
            while blocks != 0 {
                let first = (blocks.trailing_zeros() as usize) << self.block_bits;
                let columns = first..(first + (1 << self.block_bits)).min(bitmap.width);
                bitmap.cover(row, columns, |column| lesser(std::mem::take(&mut marks[column]), width));
                blocks &= blocks - 1;
            }
        }
    }

    /// Fills a polygon, with its edge moved outward by `grow`.
    pub fn fill(&mut self, bitmap: &mut Bitmap, corners: &[Vec2], rule: Rule, grow: f32) {
        self.fit(bitmap);
        let sides = || corners.iter().zip(corners[1..].iter().chain(corners));
        for (from, to) in sides() {
            self.mark(bitmap, [*from, *to], POLYGON_REACH, [false; 2]);
        }
        let extent = Rect::bounding(corners);
        let columns = bitmap.columns(extent.x - POLYGON_REACH - 1.0, extent.right() + POLYGON_REACH + 1.0);
        let mut crossings = Vec::new();
        for row in bitmap.rows(extent.y - POLYGON_REACH - 1.0, extent.bottom() + POLYGON_REACH + 1.0) {
            let y = center(row);
            crossings.clear();
            for (from, to) in sides().filter(|(from, to)| (from.y <= y) != (to.y <= y)) {
                let x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
                crossings.push((x, if to.y > from.y { 1 } else { -1 }));
            }
            crossings.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            let marks = &mut self.marks[row * bitmap.width..][..bitmap.width];
            self.blocks[row] = 0;
            let mut winding = 0;
            bitmap.cover(row, columns.clone(), |column| {
                while let Some((_, turn)) = crossings.pop_if(|(x, _)| *x < center(column)) {
                    winding += turn;
                }
                let is_inside = if rule == Rule::EvenOdd { winding % 2 != 0 } else { winding != 0 };
                let distance = POLYGON_REACH - std::mem::take(&mut marks[column]);
                0.5 + grow + if is_inside { distance } else { -distance }
            });
        }
    }

    fn fit(&mut self, bitmap: &Bitmap) {
        self.marks.resize(bitmap.width * bitmap.height, 0.0);
        self.blocks.resize(bitmap.height, 0);
        self.block_bits = bitmap.width.div_ceil(u64::BITS as usize).next_power_of_two().ilog2();
    }

    /// Marks the pixels within `reach` of a segment, but none past an end that is flat.
    #[inline]
    fn mark(&mut self, bitmap: &Bitmap, [from, to]: [Vec2; 2], reach: f32, flat_ends: [bool; 2]) {
        let length = from.distance(to);
        let direction = if length > 0.0 { (to - from) / length } else { Vec2::X };
        let [before, after] = flat_ends.map(|is_flat| if is_flat { 0.5 } else { f32::MAX });
        let (low, high) = (from.min(to) - reach, from.max(to) + reach);
        let run = direction.x / direction.y;
        let half_row = reach / direction.y.abs();
        for row in bitmap.rows(low.y, high.y) {
            let down = center(row) - from.y;
            // For a horizontal segment these are NaN or infinite, so the whole width of its box is used.
            let crossing = from.x + down * run;
            let (left, right) = (crossing - half_row, crossing + half_row);
            let columns = bitmap.columns(greater(left, low.x), lesser(right, high.x));
            if columns.is_empty() {
                continue;
            }
            self.blocks[row] |= self.blocks_of(&columns);
            for (column, mark) in columns.clone().zip(&mut self.marks[row * bitmap.width..][columns]) {
                let offset = vec2(center(column) - from.x, down);
                let along = offset.dot(direction);
                let distance = (offset - direction * lesser(greater(along, 0.0), length)).length();
                let within = lesser(reach - distance, lesser(before + along, after + (length - along)));
                *mark = greater(within, *mark);
            }
        }
    }

    #[inline]
    fn blocks_of(&self, columns: &Range<usize>) -> u64 {
        let (first, last) = (columns.start >> self.block_bits, (columns.end - 1) >> self.block_bits);
        (u64::MAX << first) & (u64::MAX >> (63 - last))
    }
}
