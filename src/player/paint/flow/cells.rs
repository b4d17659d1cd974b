//! The equal cells of a grid, as large as will fit.

use escena_lang::primitives::Rect;
use glam::{Vec2, vec2};

use super::node::Grid;

/// The shape that a cell with no `aspect` comes as near to as it can.
const PLEASING_ASPECT: f32 = 1.3;

impl Grid {
    /// The least height that `count` cells need in this width, if none is to be less than `least` either way.
    pub fn least_height(&self, count: usize, width: f32, least: f32) -> f32 {
        let aspect = self.aspect.unwrap_or(PLEASING_ASPECT);
        let cell = vec2(least * aspect.max(1.0), least / aspect.min(1.0));
        let columns = self.columns.unwrap_or(((width + self.gap) / (cell.x + self.gap)) as usize).max(1);
        // With fixed columns a cell may have to be narrower, and is then lower too.
        let height = self.aspect.map_or(cell.y, |aspect| cell.y.min(self.share(width, columns) / aspect));
        (count.div_ceil(columns) as f32 * (height + self.gap) - self.gap).max(0.0).ceil()
    }

    /// What each of `count` cells gets of a length.
    fn share(&self, length: f32, count: usize) -> f32 {
        ((length + self.gap) / count as f32 - self.gap).max(0.0)
    }

    /// The boxes of `count` cells inside `rect`, by rows.
    pub fn cells(&self, count: usize, rect: Rect) -> Vec<Rect> {
        let room_of = |columns: usize| vec2(self.share(rect.w, columns), self.share(rect.h, count.div_ceil(columns)));
        let height_of = |columns| (room_of(columns) / vec2(self.aspect.unwrap_or(PLEASING_ASPECT), 1.0)).min_element();
        // Of equally large cells, those in fewer columns fill their last row better.
        let best = (1..=count).rev().max_by(|a, b| height_of(*a).total_cmp(&height_of(*b)));
        let Some(columns) = self.columns.or(best).filter(|_| count > 0) else { return Vec::new() };
        let size = self.aspect.map_or(room_of(columns), |aspect| vec2(aspect, 1.0) * height_of(columns)).floor();
        let whole = (size + self.gap) * vec2(columns as f32, count.div_ceil(columns) as f32) - self.gap;
        let corner = (rect.corner() + (rect.size() - whole) * Vec2::from(self.anchor)).round();
        let place = |number: usize| vec2((number % columns) as f32, (number / columns) as f32);
        (0..count).map(|number| Rect::at(corner + place(number) * (size + self.gap), size)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARES: Grid = Grid { gap: 10.0, anchor: [0.5; 2], columns: None, aspect: Some(1.0) };

    #[test]
    fn squares_are_as_large_as_will_fit_and_centred() {
        let cells = SQUARES.cells(6, Rect::new(0.0, 0.0, 400.0, 210.0));
        assert_eq!((cells[0], cells[5]), (Rect::new(40.0, 0.0, 100.0, 100.0), Rect::new(260.0, 110.0, 100.0, 100.0)));
    }

    #[test]
    fn the_least_height_leaves_every_cell_large_enough() {
        for count in 1..200 {
            let rect = Rect::new(0.0, 0.0, 334.0, SQUARES.least_height(count, 334.0, 44.0));
            assert!(SQUARES.cells(count, rect).iter().all(|cell| cell.w >= 44.0), "{count}");
        }
    }
}
