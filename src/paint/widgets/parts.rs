//! How a control's box is shared among its label, field, arrows and bar.

use glam::{Vec2, Vec2Swizzles};

use crate::primitives::Rect;
use crate::scene::control::Arrows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Label,
    Field,
    Plus,
    Minus,
    /// A button's face, a menu's list, a bar, a checkbox's box, or a text area's switch.
    Main,
}

/// In the control's own pixels. A part that it lacks is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    pub label: Rect,
    pub field: Rect,
    pub plus: Rect,
    pub minus: Rect,
    pub main: Rect,
}

/// The widths that a control's texts ask for. An absent text asks for 0.
#[derive(Clone, Copy)]
pub struct Wants {
    pub label: f32,
    pub field: f32,
}

/// Boxes of these widths, side by side.
fn row<const N: usize>(widths: [f32; N], height: f32) -> [Rect; N] {
    let mut x = 0.0;
    widths.map(|width| {
        let rect = Rect::new(x, 0.0, width.max(0.0), height);
        x = rect.right();
        rect
    })
}

impl Wants {
    fn label_width(self, start: f32, room: f32) -> f32 {
        if self.label == 0.0 { 0.0 } else { start.max(self.label).min(room - self.field).max(0.0) }
    }
}

impl Parts {
    pub fn at(&self, point: Vec2) -> Part {
        let parts =
            [(self.plus, Part::Plus), (self.minus, Part::Minus), (self.main, Part::Main), (self.field, Part::Field)];
        parts.into_iter().find(|(rect, _)| rect.contains(point)).map_or(Part::Label, |(_, part)| part)
    }

    pub fn spinner(Vec2 { x: w, y: h }: Vec2, wants: Wants, arrows: Arrows) -> Self {
        let is_stacked = matches!(arrows, Arrows::StackedLeft | Arrows::StackedRight);
        let both = if is_stacked { 2.0 + (h / 2.0).trunc() } else { 2.0 * h };
        let label = wants.label_width(if wants.field == 0.0 { w - both } else { ((w - both) / 2.0).trunc() }, w - both);
        let rest = if wants.field == 0.0 { 0.0 } else { w - both - label };
        // How much of the arrows comes before the field.
        let before = match arrows {
            Arrows::StackedLeft | Arrows::Left => both,
            Arrows::StackedRight | Arrows::Right => 0.0,
            Arrows::Around => h,
        };
        let [label, _, field] = row([label, before, rest], h);
        let x = |offset: f32| label.w + offset + if offset < before { 0.0 } else { field.w };
        let split = (h / 2.0).trunc() + 1.0;
        let (minus, plus) = match is_stacked {
            true => (Rect::new(x(0.0), split, both, h - split), Rect::new(x(0.0), 0.0, both, split)),
            false => (Rect::new(x(0.0), 0.0, h, h), Rect::new(x(h), 0.0, h, h)),
        };
        Self { label, field, plus, minus, main: Rect::default() }
    }

    pub fn field(Vec2 { x: w, y: h }: Vec2, wants: Wants) -> Self {
        let label = wants.label_width(if wants.field == 0.0 { w } else { (w / 2.0).trunc() }, w);
        let [label, field] = row([label, w - label], h);
        Self { label, field, ..Self::default() }
    }

    /// A label, a list or a bar, and a field. The middle one claims `least`, first from the label and then from the field.
    pub fn three(Vec2 { x: w, y: h }: Vec2, wants: Wants, least: f32) -> Self {
        let label = wants.label.min(w - least - wants.field).max(0.0);
        let field = wants.field.min(w - least - label).max(0.0);
        let [label, main, field] = row([label, w - label - field, field], h);
        Self { label, field, main, ..Self::default() }
    }

    pub fn upright_bar(Vec2 { x: w, y: h }: Vec2, wants: Wants) -> Self {
        let [field, label] =
            [wants.field, wants.label].map(|want| if want > 0.0 { (14.0 + h / 20.0).trunc() } else { 0.0 });
        let [field, main, label] =
            row([field, h - field - label, label], w).map(|rect| Rect::at(rect.corner().yx(), rect.size().yx()));
        Self { label, field, main, ..Self::default() }
    }

    pub fn checkbox(Vec2 { x: w, y: h }: Vec2, on_right: bool) -> Self {
        let [first, second] = row(if on_right { [w - h, h] } else { [h, w - h] }, h);
        let (main, label) = if on_right { (second, first) } else { (first, second) };
        Self { label, main, ..Self::default() }
    }
}

/// The way of a scrollbar's or a slider's thumb.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub bar: Rect,
    /// 0 if it lies across, 1 if it is upright.
    pub axis: usize,
    pub thumb: f32,
    /// The length of each end button.
    pub end: f32,
    /// The maximum is at the start.
    is_reversed: bool,
}

impl Track {
    pub fn new(parts: &Parts, size: Vec2, is_slider: bool) -> Self {
        let (bar, axis) = (parts.main, usize::from(size.x < size.y));
        let (length, thickness) = (bar.size()[axis], bar.size()[1 - axis]);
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

    /// The share of the range for a thumb whose centre is at a point. It is not kept within 0 and 1.
    pub fn share_at(&self, center: Vec2) -> f64 {
        let share =
            f64::from((center - self.bar.corner())[self.axis] - self.end - self.thumb / 2.0) / f64::from(self.travel());
        if self.is_reversed { 1.0 - share } else { share }
    }

    pub fn is_on_end(&self, point: Vec2) -> bool {
        !self.stretch(self.end, self.bar.size()[self.axis] - 2.0 * self.end).contains(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spinner_is_shared_out_as_in_descartes() {
        let parts = Parts::spinner(Vec2::new(200.0, 30.0), Wants { label: 30.0, field: 40.0 }, Arrows::StackedLeft);
        assert_eq!((parts.label.w, parts.plus, parts.field.x), (91.0, Rect::new(91.0, 0.0, 17.0, 16.0), 108.0));
    }
}
