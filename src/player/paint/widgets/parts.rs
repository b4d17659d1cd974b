//! How a control's box is divided among its label, field, arrows and bar.

use escena_lang::primitives::Rect;
use escena_lang::scene::control::Arrows;
use glam::{Vec2, Vec2Swizzles};

use crate::paint::ui::Part;

/// The boxes of a control's parts, in its own pixels. A missing part is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    pub label: Rect,
    pub field: Rect,
    pub plus: Rect,
    pub minus: Rect,
    pub main: Rect,
    /// `main` is a scrollbar of the older players.
    pub has_narrow_ends: bool,
}

/// The widths that a control's texts ask for. An absent text asks for 0.
#[derive(Clone, Copy)]
pub struct TextWidths {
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

impl TextWidths {
    /// The label's width: at least `start`, as far as `room` holds it beside the field.
    fn label_width(self, start: f32, room: f32) -> f32 {
        if self.label == 0.0 { 0.0 } else { start.max(self.label).min(room - self.field).max(0.0) }
    }
}

impl Parts {
    /// The part at a point.
    pub fn at(&self, point: Vec2) -> Part {
        let parts =
            [(self.plus, Part::Plus), (self.minus, Part::Minus), (self.main, Part::Main), (self.field, Part::Field)];
        parts.into_iter().find(|(rect, _)| rect.contains(point)).map_or(Part::Label, |(_, part)| part)
    }

    pub fn spinner(Vec2 { x: w, y: h }: Vec2, texts: TextWidths, arrows: Arrows) -> Self {
        let is_stacked = matches!(arrows, Arrows::StackedLeft | Arrows::StackedRight);
        let both = if is_stacked { 2.0 + (h / 2.0).trunc() } else { 2.0 * h };
        let label = texts.label_width(if texts.field == 0.0 { w - both } else { ((w - both) / 2.0).trunc() }, w - both);
        let rest = if texts.field == 0.0 { 0.0 } else { w - both - label };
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
        Self { label, field, plus, minus, ..Self::default() }
    }

    pub fn field(Vec2 { x: w, y: h }: Vec2, texts: TextWidths) -> Self {
        let label = texts.label_width(if texts.field == 0.0 { w } else { (w / 2.0).trunc() }, w);
        let [label, field] = row([label, w - label], h);
        Self { label, field, ..Self::default() }
    }

    /// A label that takes no more than it needs, since an answer may be long.
    pub fn math_field(Vec2 { x: w, y: h }: Vec2, texts: TextWidths) -> Self {
        let label = texts.label.min(0.7 * w).round();
        let [label, field] = row([label, w - label], h);
        Self { label, field, ..Self::default() }
    }

    /// A row of a label, a list or a bar, and a field. The list or bar gets at least `least`, which is taken from the
    /// label first and then from the field.
    pub fn label_main_field(Vec2 { x: w, y: h }: Vec2, texts: TextWidths, least: f32) -> Self {
        let label = texts.label.min(w - least - texts.field).max(0.0);
        let field = texts.field.min(w - least - label).max(0.0);
        let [label, main, field] = row([label, w - label - field, field], h);
        Self { label, field, main, ..Self::default() }
    }

    pub fn upright_bar(Vec2 { x: w, y: h }: Vec2, texts: TextWidths) -> Self {
        let [field, label] =
            [texts.field, texts.label].map(|width| if width > 0.0 { (14.0 + h / 20.0).trunc() } else { 0.0 });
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spinner_is_shared_out_as_in_descartes() {
        let parts =
            Parts::spinner(Vec2::new(200.0, 30.0), TextWidths { label: 30.0, field: 40.0 }, Arrows::StackedLeft);
        assert_eq!((parts.label.w, parts.plus, parts.field.x), (91.0, Rect::new(91.0, 0.0, 17.0, 16.0), 108.0));
    }
}
