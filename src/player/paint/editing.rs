//! Text that is being edited, and the boxes that show it: a field of one line, or an area of many.

use std::ops::Range;

use escena_lang::assets::Font;
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::list::List;
use super::text::Typesetter;

pub const ACCENT: Rgba = Rgba::rgb(0x3f88fb);

/// A field is white in every theme, with this ink and this edge.
pub const FIELD_INK: Rgba = Rgba::rgb(0x1c2833);
pub const FIELD_EDGE: Rgba = Rgba::rgb(0x8794a1);

/// No more than this many bytes can be typed or pasted.
const MOST_TYPED: usize = 100_000;

/// A text that is being edited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Editor {
    pub text: String,
    /// A byte offset in the text.
    pub caret: usize,
    /// The other end of the selection.
    anchor: usize,
}

impl Editor {
    /// An editor with all its text selected.
    pub fn new(text: String) -> Self {
        Self { caret: text.len(), anchor: 0, text }
    }

    pub fn with_caret_at_end(text: String) -> Self {
        Self { caret: text.len(), anchor: text.len(), text }
    }

    /// An editor with as much of a text as could be typed, and the bytes from `anchor` to `caret` selected.
    pub fn with_selection(text: &str, anchor: usize, caret: usize) -> Self {
        let mut editor = Self::default();
        editor.insert(text);
        editor.anchor = editor.text.floor_char_boundary(anchor);
        editor.caret = editor.text.floor_char_boundary(caret);
        editor
    }

    /// A copy with spaces in place of line ends.
    pub fn on_one_line(&self) -> Self {
        Self::with_selection(&self.text.replace('\n', " "), self.anchor, self.caret)
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn select_all(&mut self) {
        self.anchor = 0;
        self.caret = self.text.len();
    }

    /// Moves the caret, and leaves nothing selected.
    pub fn place_caret(&mut self, offset: usize) {
        self.anchor = offset;
        self.caret = offset;
    }

    /// Moves the caret, and the selection's end with it.
    pub fn select_to(&mut self, offset: usize) {
        self.caret = offset;
    }

    /// Replaces the selection, with as much of a text as fits. Control characters other than line ends become spaces.
    pub fn insert(&mut self, text: &str) {
        let text =
            text.replace("\r\n", "\n").replace(|character: char| character.is_control() && character != '\n', " ");
        let selection = self.selection();
        let room = (MOST_TYPED + selection.len()).saturating_sub(self.text.len());
        let text = &text[..text.floor_char_boundary(room)];
        self.text.replace_range(selection.clone(), text);
        self.place_caret(selection.start + text.len());
    }
}

/// Where and how a text that can be edited is shown.
#[derive(Clone, Copy)]
pub struct TextBox<'a> {
    pub typesetter: &'a Typesetter,
    pub rect: Rect,
    pub font: Font,
    pub size: f32,
    pub is_centered: bool,
    /// The padding at each end of a field.
    pub margin: f32,
    /// How far an area is scrolled, or `None` for a field. Only an area wraps its text.
    pub scroll: Option<f32>,
    /// The radius of its corners, if it has the look of a theme.
    pub radius: Option<f32>,
}

impl TextBox<'_> {
    const AREA_MARGIN: f32 = 8.0;
    pub const FIELD_MARGIN: f32 = 3.0;

    pub fn is_area(&self) -> bool {
        self.scroll.is_some()
    }

    fn width(&self, text: &str) -> f32 {
        self.typesetter.fonts.width(text, self.font, self.size)
    }

    /// The bytes of each line, without the space or line end at which it breaks.
    pub fn lines(&self, text: &str) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let mut line = 0..0;
        let mut width = 0.0;
        if self.is_area() {
            let room = self.rect.w - 2.0 * Self::AREA_MARGIN;
            for word in text.split_inclusive([' ', '\n']) {
                if !line.is_empty() && width + self.width(word.trim_end()) > room {
                    lines.push(line.start..line.end - 1);
                    line.start = line.end;
                    width = 0.0;
                }
                line.end += word.len();
                width += self.width(word);
                if word.ends_with('\n') {
                    lines.push(line.start..line.end - 1);
                    line.start = line.end;
                    width = 0.0;
                }
            }
        }
        lines.push(line.start..text.len());
        lines
    }

    /// The top left corner of the first line, relative to the box's corner. A field scrolls sideways to keep its caret
    /// in sight.
    fn origin(&self, text: &str, caret: usize) -> Vec2 {
        if let Some(scroll) = self.scroll {
            return vec2(Self::AREA_MARGIN, Self::AREA_MARGIN - scroll);
        }
        let room = self.rect.w - 2.0 * self.margin;
        let spare = room - self.width(text);
        let shift = if spare < 0.0 {
            (room - self.width(&text[..caret])).min(0.0)
        } else if self.is_centered {
            spare / 2.0
        } else {
            0.0
        };
        vec2(self.margin + shift, (self.rect.h - self.size) / 2.0)
    }

    /// The top of the caret, in the coordinates of `rect`.
    pub fn caret_at(&self, editor: &Editor) -> Vec2 {
        let lines = self.lines(&editor.text);
        let row = lines.iter().rposition(|line| line.start <= editor.caret).unwrap_or(0);
        self.rect.corner()
            + self.origin(&editor.text, editor.caret)
            + vec2(self.width(&editor.text[lines[row].start..editor.caret]), row as f32 * self.size)
    }

    /// How many pixels the caret is below the visible part of an area. Negative if it is above, and 0 if it is in
    /// sight.
    pub fn caret_overshoot(&self, editor: &Editor) -> f32 {
        let top = self.caret_at(editor).y;
        let inside = self.rect.inset(4.0);
        (top - inside.y).min(0.0) + (top + self.size - inside.bottom()).max(0.0)
    }

    /// The byte offset of the caret position that is nearest to a point.
    pub fn offset_at(&self, editor: &Editor, point: Vec2) -> usize {
        let point = point - self.rect.corner() - self.origin(&editor.text, editor.caret);
        let lines = self.lines(&editor.text);
        let line = lines[((point.y / self.size) as usize).min(lines.len() - 1)].clone();
        let text = &editor.text[line.clone()];
        let stops: Vec<_> = text.grapheme_indices(true).map(|(at, letter)| at..at + letter.len()).collect();
        let passed = stops
            .partition_point(|stop| self.width(&text[..stop.start]).midpoint(self.width(&text[..stop.end])) < point.x);
        line.start + stops.get(passed).map_or(text.len(), |stop| stop.start)
    }

    /// How far an area can be scrolled.
    pub fn overflow(&self, text: &str) -> f32 {
        (self.lines(text).len() as f32 * self.size + 2.0 * Self::AREA_MARGIN - self.rect.h).max(0.0)
    }

    /// Draws the box. If `editor` is given, the box has the focus, and shows the editor's text in place of `text`.
    pub fn draw(&self, list: &mut List, text: &str, editor: Option<&Editor>, is_active: bool) {
        let text = editor.map_or(text, |editor| &editor.text);
        let mut inner = List::new(self.rect.size());
        let radius = self.radius.unwrap_or_default();
        inner.rounded(inner.bounds, radius, if is_active { Rgba::WHITE } else { Rgba::rgb(0xe3e3e3) });
        let origin = self.origin(text, editor.map_or(0, |editor| editor.caret));
        for (row, line) in self.lines(text).into_iter().enumerate() {
            let corner = origin + vec2(0.0, row as f32 * self.size);
            if corner.y + self.size < 0.0 || corner.y > self.rect.h {
                continue;
            }
            if let Some(selection) = editor.map(Editor::selection) {
                let [from, to] = [selection.start, selection.end]
                    .map(|at| self.width(&text[line.start..at.clamp(line.start, line.end)]));
                inner.rect(Rect::new(corner.x + from, corner.y - 1.0, to - from, self.size + 2.0), Rgba::rgb(0xb3d4fc));
            }
            self.typesetter.write(
                &mut inner,
                &text[line],
                vec2(corner.x, (corner.y + 0.85 * self.size).round()),
                self.font,
                self.size,
                Rgba::BLACK,
            );
        }
        if let Some(editor) = editor {
            inner.rect(
                Rect::at((self.caret_at(editor) - self.rect.corner()).round() - Vec2::Y, vec2(1.0, self.size + 2.0)),
                Rgba::BLACK,
            );
        }
        if let Some(scroll) = self.scroll
            && let overflow = self.overflow(text)
            && overflow > 0.0
        {
            let share = self.rect.h / (self.rect.h + overflow);
            inner.rounded(
                Rect::new(self.rect.w - 7.0, scroll * share + 2.0, 4.0, self.rect.h * share - 4.0),
                2.0,
                Rgba::BLACK.faded(0.35),
            );
        }
        let (width, color) = if editor.is_some() {
            (2.0, ACCENT)
        } else {
            (1.0, self.radius.map_or(Rgba::rgb(0x666666), |_| FIELD_EDGE))
        };
        inner.frame(inner.bounds, radius, width, color);
        if !self.rect.is_empty() {
            list.group(inner, self.rect);
        }
    }
}
