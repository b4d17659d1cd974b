//! The geometry of scrollbars and sliders: where the thumb is for a value, and the value for a place.

use escena_lang::primitives::Rect;
use glam::Vec2;

use super::parts::Parts;

const NARROW_END: f32 = 15.0;

/// The bar along which a thumb moves.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub bar: Rect,
    /// 0 if the track is horizontal, and 1 if it is vertical.
    pub axis: usize,
    /// The length of the thumb.
    pub thumb: f32,
    /// The length of each end button.
    pub end: f32,
    /// Whether the maximum is at the start.
    is_reversed: bool,
}

impl Track {
    pub fn new(parts: &Parts, size: Vec2, is_slider: bool) -> Self {
        let bar = parts.main;
        let axis = usize::from(size.x < size.y);
        let (length, thickness) = (bar.size()[axis], bar.size()[1 - axis]);
        if parts.has_narrow_ends && !is_slider {
            let thumb = ((length - 2.0 * NARROW_END) / 10.0).trunc().max(15.0);
            return Self { bar, axis, thumb, end: NARROW_END, is_reversed: axis == 1 };
        }
        let run = length - 2.0 * thickness - if axis == 1 { parts.label.h + parts.field.h } else { 0.0 };
        let thumb = if is_slider {
            thickness
        } else {
            if run > 2.0 * thickness { thickness } else { (run / 10.0).trunc() }.max(15.0)
        };
        // On a short bar the buttons give way, so that the thumb has somewhere to go.
        let end = if is_slider { 0.0 } else { thickness.min(((length - thumb) / 2.5).floor().max(0.0)) };
        Self { bar, axis, thumb, end, is_reversed: axis == 1 && !is_slider }
    }

    /// How far the thumb can move.
    fn travel(&self) -> f32 {
        (self.bar.size()[self.axis] - 2.0 * self.end - self.thumb).max(1.0)
    }

    /// A stretch of the bar, from its start.
    pub fn stretch(&self, from: f32, length: f32) -> Rect {
        if self.axis == 0 {
            Rect { x: self.bar.x + from, w: length, ..self.bar }
        } else {
            Rect { y: self.bar.y + from, h: length, ..self.bar }
        }
    }

    /// The thumb, for a value between its limits.
    pub fn thumb_at(&self, value: f64, [min, max]: [f64; 2]) -> Rect {
        let share =
            Some(((value - min) / (max - min)) as f32).filter(|share| share.is_finite()).unwrap_or(0.0).clamp(0.0, 1.0);
        self.stretch(
            self.end + (self.travel() * if self.is_reversed { 1.0 - share } else { share }).trunc(),
            self.thumb,
        )
    }

    /// The fraction of the range for a thumb whose centre is at a point. The result is not clamped to 0 and 1.
    pub fn share_at(&self, center: Vec2) -> f64 {
        let share =
            f64::from((center - self.bar.corner())[self.axis] - self.end - self.thumb / 2.0) / f64::from(self.travel());
        if self.is_reversed { 1.0 - share } else { share }
    }

    /// Whether a point of the bar is on one of its end buttons.
    pub fn is_on_end(&self, point: Vec2) -> bool {
        !self.stretch(self.end, self.bar.size()[self.axis] - 2.0 * self.end).contains(point)
    }
}
