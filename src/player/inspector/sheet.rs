//! Draws the parts of the inspector's panel, and notes where each is. Lengths are those of a panel that is not enlarged.

use std::rc::Rc;

use escena_lang::assets::{Family, Font};
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, vec2};

use super::{PanelPart, SIZE};
use crate::outline::Role;
use crate::paint::editing::{Editor, TextBox};
use crate::paint::{GlyphEffect, List, Setting, Typesetter};

pub const PAPER: Rgba = Rgba::rgb(0xf7f8fa);
pub const SHADE: Rgba = Rgba::rgb(0xe9edf2);
pub const RULE: Rgba = Rgba::rgb(0xc9d1db);
pub const INK: Rgba = Rgba::rgb(0x1c2733);
pub const PALE: Rgba = Rgba::rgb(0x5a6878);
pub const BLUE: Rgba = Rgba::rgb(0x0b62b8);
pub const GREEN: Rgba = Rgba::rgb(0x1a8a4a);
pub const AMBER: Rgba = Rgba::rgb(0x9a5b00);
pub const RED: Rgba = Rgba::rgb(0xc0262d);

const MONOSPACE: Font = Font::plain(Family::Monospace);

#[derive(Clone, Copy)]
pub struct Style {
    font: Font,
    size: f32,
    ink: Rgba,
}

impl Style {
    pub const PLAIN: Self = Self { font: Font::plain(Family::Sans), size: 13.0, ink: INK };
    pub const BOLD: Self = Self { font: Font { bold: true, ..Font::plain(Family::Sans) }, ..Self::PLAIN };
    pub const CODE: Self = Self { font: MONOSPACE, ..Self::PLAIN };

    pub fn colored(self, ink: Rgba) -> Self {
        Self { ink, ..self }
    }

    pub fn italic(self) -> Self {
        Self { font: Font { italic: true, ..self.font }, ..self }
    }
}

/// A part as it was drawn, in the scene's pixels.
pub struct Cell {
    pub part: PanelPart,
    pub rect: Rect,
    pub role: Role,
    /// What a screen reader says for the part.
    pub name: String,
}

/// How many times a panel in this box is enlarged.
pub fn zoom_of(place: Rect) -> f32 {
    place.w / SIZE.x
}

/// A field whose box is given in the scene's pixels.
pub fn field_box(typesetter: &Typesetter, rect: Rect, zoom: f32) -> TextBox<'_> {
    TextBox {
        typesetter,
        rect,
        font: MONOSPACE,
        size: 13.0 * zoom,
        is_centered: false,
        margin: 6.0 * zoom,
        scroll: None,
        radius: None,
    }
}

/// A box to draw in: the whole panel, or a part of it that clips what it holds.
pub struct PanelSheet {
    typesetter: Rc<Typesetter>,
    zoom: f32,
    /// The sheet's box in the scene's pixels.
    place: Rect,
    pub list: List,
    pub cells: Vec<Cell>,
}

impl PanelSheet {
    pub fn of_panel(typesetter: Rc<Typesetter>, place: Rect) -> Self {
        Self { typesetter, zoom: zoom_of(place), place, list: List::new(place.size()), cells: Vec::new() }
    }

    pub fn size(&self) -> Vec2 {
        self.place.size() / self.zoom
    }

    fn enlarged(&self, rect: Rect) -> Rect {
        Rect::at((rect.corner() * self.zoom).round(), (rect.size() * self.zoom).round())
    }

    /// A new sheet for a box inside this one. `add` draws it here.
    pub fn inner(&self, rect: Rect) -> Self {
        let place = self.enlarged(rect).moved(self.place.corner());
        Self { zoom: self.zoom, ..Self::of_panel(self.typesetter.clone(), place) }
    }

    pub fn add(&mut self, inner: Self) {
        self.list.group(inner.list, inner.place.moved(-self.place.corner()));
        self.cells.extend(inner.cells);
    }

    /// Records a part, if any of it is visible.
    pub fn note(&mut self, part: PanelPart, role: Role, name: &str, rect: Rect) {
        let rect = self.enlarged(rect).moved(self.place.corner()).within(self.place);
        if !rect.is_empty() {
            self.cells.push(Cell { part, rect, role, name: name.into() });
        }
    }

    pub fn fill(&mut self, rect: Rect, radius: f32, color: Rgba) {
        self.list.rounded(self.enlarged(rect), radius * self.zoom, color);
    }

    pub fn width(&self, text: &str, style: Style) -> f32 {
        self.typesetter.fonts.width(text, style.font, style.size)
    }

    /// Writes one line at the left of a box, centred vertically. What does not fit is replaced by an ellipsis.
    pub fn line(&mut self, text: &str, rect: Rect, style: Style) {
        let mut shown = text.to_owned();
        if self.width(text, style) > rect.w + 0.5 {
            let ends: Vec<_> = text.char_indices().map(|(end, _)| end).collect();
            let cut_at = |end: usize| format!("{}…", &text[..end]);
            let fitting = ends.partition_point(|end| self.width(&cut_at(*end), style) <= rect.w);
            shown = cut_at(ends[fitting.saturating_sub(1)]);
        }
        let baseline = (vec2(rect.x, rect.center().y + 0.35 * style.size) * self.zoom).round();
        self.typesetter.write(&mut self.list, &shown, baseline, style.font, style.size * self.zoom, style.ink);
    }

    /// Like `line`, but at the right of the box. Returns the text's width.
    pub fn line_at_right(&mut self, text: &str, rect: Rect, style: Style) -> f32 {
        let width = self.width(text, style).min(rect.w);
        self.line(text, Rect { x: rect.right() - width, w: width, ..rect }, style);
        width
    }

    fn setting(&self, width: f32, style: Style) -> Setting {
        Setting { wrap: width * self.zoom, ..Setting::new(style.font, style.size * self.zoom) }
    }

    pub fn height_of(&self, text: &str, width: f32, style: Style) -> f32 {
        (self.typesetter.plain(text, self.setting(width, style)).full_height / self.zoom).ceil()
    }

    /// Writes wrapped lines from a box's corner.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Style) {
        let block = self.typesetter.plain(text, self.setting(rect.w, style));
        block.draw(&mut self.list, (rect.corner() * self.zoom).round(), GlyphEffect::Plain, &style.ink.into());
    }

    /// Draws a field, which shows its `purpose` while it is empty.
    pub fn field(&mut self, part: PanelPart, editor: &Editor, has_focus: bool, purpose: &str, rect: Rect) {
        let text_box = field_box(&self.typesetter, self.enlarged(rect), self.zoom);
        text_box.draw(&mut self.list, &editor.text, has_focus.then_some(editor), true);
        if editor.text.is_empty() {
            self.line(purpose, Rect { x: rect.x + 8.0, w: rect.w - 16.0, ..rect }, Style::PLAIN.colored(PALE));
        }
        self.note(part, Role::TextBox, purpose, rect);
    }

    /// Draws the bar that shows how far rows of this height are scrolled, if they do not all fit.
    pub fn scroll_bar(&mut self, height: f32, scroll: f32) {
        let size = self.size();
        if height > size.y {
            let length = (size.y * size.y / height).max(20.0);
            let top = scroll / (height - size.y) * (size.y - length);
            self.fill(Rect::new(size.x - 6.0, top, 4.0, length), 2.0, INK.faded(0.35));
        }
    }
}
