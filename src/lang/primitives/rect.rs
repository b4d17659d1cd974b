//! An axis-aligned rectangle, in pixels.

use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    #[inline]
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    pub fn sized(size: Vec2) -> Self {
        Self::at(Vec2::ZERO, size)
    }

    pub fn around(center: Vec2, reach: Vec2) -> Self {
        Self::at(center - reach, 2.0 * reach)
    }

    #[inline]
    pub fn bounding(points: &[Vec2]) -> Self {
        let (low, high) =
            points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), point| (low.min(*point), high.max(*point)));
        Self::at(low, (high - low).max(Vec2::ZERO))
    }

    #[inline]
    pub fn corner(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    pub fn center(self) -> Vec2 {
        self.corner() + self.size() / 2.0
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.corner(), vec2(self.right(), self.y), vec2(self.right(), self.bottom()), vec2(self.x, self.bottom())]
    }

    pub fn is_empty(self) -> bool {
        !(self.w > 0.0 && self.h > 0.0)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self::at(self.corner() + by, self.size())
    }

    #[inline]
    pub fn inset(self, by: f32) -> Self {
        Self::at(self.corner() + by, (self.size() - 2.0 * by).max(Vec2::ZERO))
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        let (low, high) =
            (self.corner().max(other.corner()), (self.corner() + self.size()).min(other.corner() + other.size()));
        Self::at(low, (high - low).max(Vec2::ZERO))
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self::bounding(&[self.corner(), self.corner() + self.size(), other.corner(), other.corner() + other.size()])
    }

    /// Whether two boxes overlap or touch. False if either holds a NaN.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.x <= other.right() && other.x <= self.right() && self.y <= other.bottom() && other.y <= self.bottom()
    }
}
