//! Text that is being edited, and the boxes that show it: a field of one line, or an area of many.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::list::List;
use super::text::Typesetter;
use crate::assets::Font;
use crate::primitives::{Rect, Rgba};

pub const ACCENT: Rgba = Rgba::rgb(0x3f88fb);

/// The caret and the other end of the selection are byte offsets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Editor {
    pub text: String,
    pub caret: usize,
    pub anchor: usize,
}

impl Editor {
    /// With all of it selected.
    pub fn new(text: String) -> Self {
        Self { caret: text.len(), anchor: 0, text }
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }
}

#[derive(Clone, Copy)]
pub struct TextBox<'a> {
    pub typesetter: &'a Typesetter,
    pub rect: Rect,
    pub font: Font,
    pub size: f32,
    pub is_centered: bool,
    /// An area has this, and wraps.
    pub scroll: Option<f32>,
}

impl TextBox<'_> {
    const AREA_MARGIN: f32 = 8.0;

    fn width(&self, text: &str) -> f32 {
        self.typesetter.fonts.width(text, self.font, self.size)
    }

    pub fn lines(&self, text: &str) -> Vec<Range<usize>> {
        let (mut lines, mut start, mut end, mut width) = (Vec::new(), 0, 0, 0.0);
        for word in text.split_inclusive([' ', '\n']).filter(|_| self.scroll.is_some()) {
            if end > start && width + self.width(word.trim_end()) > self.rect.w - 2.0 * Self::AREA_MARGIN {
                lines.push(start..end - 1);
                (start, width) = (end, 0.0);
            }
            (end, width) = (end + word.len(), width + self.width(word));
            if word.ends_with('\n') {
                lines.push(start..end - 1);
                (start, width) = (end, 0.0);
            }
        }
        lines.push(start..text.len());
        lines
    }

    /// The top left corner of the first line, from the box's. A field slides to keep its caret in sight.
    fn origin(&self, text: &str, caret: usize) -> Vec2 {
        if let Some(scroll) = self.scroll {
            return vec2(Self::AREA_MARGIN, Self::AREA_MARGIN - scroll);
        }
        let spare = self.rect.w - 6.0 - self.width(text);
        let shift = if spare < 0.0 {
            (self.rect.w - 6.0 - self.width(&text[..caret])).min(0.0)
        } else {
            f32::from(self.is_centered) * spare / 2.0
        };
        vec2(3.0 + shift, (self.rect.h - self.size) / 2.0)
    }

    /// The top of the caret, in the same pixels as the box.
    pub fn caret_at(&self, editor: &Editor) -> Vec2 {
        let lines = self.lines(&editor.text);
        let row = lines.iter().rposition(|line| line.start <= editor.caret).unwrap_or(0);
        self.rect.corner()
            + self.origin(&editor.text, editor.caret)
            + vec2(self.width(&editor.text[lines[row].start..editor.caret]), row as f32 * self.size)
    }

    /// The place in the text that is nearest to a point.
    pub fn offset_at(&self, editor: &Editor, point: Vec2) -> usize {
        let (point, lines) =
            (point - self.rect.corner() - self.origin(&editor.text, editor.caret), self.lines(&editor.text));
        let line = lines[((point.y / self.size) as usize).min(lines.len() - 1)].clone();
        let text = &editor.text[line.clone()];
        let stops: Vec<_> = text.char_indices().map(|(at, character)| at..at + character.len_utf8()).collect();
        let passed = stops
            .partition_point(|stop| self.width(&text[..stop.start]).midpoint(self.width(&text[..stop.end])) < point.x);
        line.start + stops.get(passed).map_or(text.len(), |stop| stop.start)
    }

    /// How far an area can be scrolled.
    pub fn overflow(&self, text: &str) -> f32 {
        (self.lines(text).len() as f32 * self.size + 2.0 * Self::AREA_MARGIN - self.rect.h).max(0.0)
    }

    /// With an editor it has the focus, and shows the editor's text.
    pub fn draw(&self, list: &mut List, text: &str, editor: Option<&Editor>, is_active: bool) {
        let text = editor.map_or(text, |editor| &editor.text);
        let mut inner = List::new(self.rect.size());
        inner.rect(inner.bounds, if is_active { Rgba::WHITE } else { Rgba::rgb(0xe3e3e3) });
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
        if let Some((scroll, overflow)) =
            self.scroll.map(|scroll| (scroll, self.overflow(text))).filter(|(_, overflow)| *overflow > 0.0)
        {
            let share = self.rect.h / (self.rect.h + overflow);
            inner.rounded(
                Rect::new(self.rect.w - 7.0, scroll * share + 2.0, 4.0, self.rect.h * share - 4.0),
                2.0,
                Rgba::BLACK.faded(0.35),
            );
        }
        let (width, color) = if editor.is_some() { (2.0, ACCENT) } else { (1.0, Rgba::rgb(0x666666)) };
        inner.frame(inner.bounds, 0.0, width, color);
        if !self.rect.is_empty() {
            list.group(inner, self.rect);
        }
    }
}
