//! Pop-up menus and dialogs: what they hold, where their parts lie, and their drawing.

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::editing::{ACCENT, Editor, TextBox};
use super::list::{Effect, List};
use super::text::{Block, Setting, Typesetter};
use crate::assets::Font;
use crate::primitives::{Rect, Rgba};

const INK: Rgba = Rgba::rgb(0x1c2833);
const FAINT: Rgba = Rgba::rgb(0x7d8894);
const STRONG: Rgba = Rgba::rgb(0x2468d8);
const SIZE: f32 = 15.0;
const ROW: f32 = 26.0;
const MARGIN: f32 = 5.0;
const LINES_PER_NOTCH: f64 = 3.0;

/// Draws a sheet that floats above the scene.
pub fn card(list: &mut List, rect: Rect, color: Rgba) {
    list.blurred(rect.inset(-2.0).moved(vec2(0.0, 3.0)), 10.0, 14.0, Rgba::BLACK.faded(0.3));
    list.rounded(rect, 7.0, color);
    list.frame(rect, 7.0, 1.0, Rgba::BLACK.faded(0.18));
}

/// One line of a menu or a list.
pub struct Line {
    pub text: String,
    /// The key that does the same.
    pub key: String,
    pub is_active: bool,
}

impl Line {
    pub fn plain(text: String) -> Self {
        Self { text, key: String::new(), is_active: true }
    }
}

/// Lines to choose among, which scroll if they do not fit.
#[derive(Default)]
pub struct Choices {
    pub lines: Vec<Line>,
    pub chosen: Option<usize>,
    /// The first line in sight.
    pub first: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Choices {
    /// These lines, with none chosen.
    pub fn of(lines: Vec<Line>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// Moves the choice to the next line that is active, going round, and scrolls that into `rect`.
    pub fn step(&mut self, direction: Direction, rect: Rect) {
        let count = self.lines.len();
        let line_after = |steps: usize| match direction {
            Direction::Down => (self.chosen.unwrap_or(count - 1) + steps) % count,
            Direction::Up => (self.chosen.unwrap_or(0) + count - steps) % count,
        };
        self.chosen = (1..=count).map(line_after).find(|line| self.lines[*line].is_active);
        if let Some(chosen) = self.chosen {
            self.first = self.first.min(chosen).max((chosen + 1).saturating_sub(Self::rows_in(rect)));
        }
    }

    /// Scrolls by notches of the wheel.
    pub fn scroll(&mut self, notches: f64, rect: Rect) {
        let lines = (-LINES_PER_NOTCH * notches).round() as isize;
        let furthest = self.lines.len().saturating_sub(Self::rows_in(rect));
        self.first = self.first.saturating_add_signed(lines).min(furthest);
    }

    fn rows_in(rect: Rect) -> usize {
        ((rect.h / ROW) as usize).max(1)
    }

    /// The active line at a point, when the lines are shown in `rect`.
    pub fn line_at(&self, rect: Rect, point: Vec2) -> Option<usize> {
        let line = self.first + ((point.y - rect.y) / ROW) as usize;
        self.lines.get(line).is_some_and(|line| line.is_active && rect.contains(point)).then_some(line)
    }

    fn draw(&self, list: &mut List, typesetter: &Typesetter, rect: Rect) {
        let mut inner = List::new(rect.size());
        let rows = Self::rows_in(rect);
        for (row, (index, line)) in self.lines.iter().enumerate().skip(self.first).take(rows).enumerate() {
            let top = row as f32 * ROW;
            let is_chosen = self.chosen == Some(index);
            if is_chosen {
                inner.rounded(Rect::new(0.0, top, rect.w, ROW), 4.0, STRONG);
            }
            let ink = |usual| {
                if is_chosen {
                    Rgba::WHITE
                } else if line.is_active {
                    usual
                } else {
                    FAINT.faded(0.7)
                }
            };
            typesetter.write(&mut inner, &line.text, vec2(10.0, top + 18.0), Font::default(), SIZE, ink(INK));
            let key_at = vec2(rect.w - 10.0 - typesetter.fonts.width(&line.key, Font::default(), 13.0), top + 18.0);
            typesetter.write(&mut inner, &line.key, key_at, Font::default(), 13.0, ink(FAINT));
        }
        if self.lines.len() > rows {
            let each = rect.h / self.lines.len() as f32;
            inner.rounded(
                Rect::new(rect.w - 4.0, self.first as f32 * each, 4.0, (rows as f32 * each).max(8.0)),
                2.0,
                FAINT,
            );
        }
        list.group(inner, rect);
    }
}

pub struct Menu {
    pub choices: Choices,
    /// The box that it opens from. It lies below that, and is at least as wide.
    pub from: Rect,
}

impl Menu {
    /// The box of its lines, kept inside `bounds`.
    pub fn rect(&self, typesetter: &Typesetter, bounds: Rect) -> Rect {
        let width = |text: &str| typesetter.fonts.width(text, Font::default(), SIZE);
        let widest = self
            .choices
            .lines
            .iter()
            .take(200)
            .map(|line| width(&line.text) + if line.key.is_empty() { 0.0 } else { 24.0 + width(&line.key) })
            .fold(0.0, f32::max);
        let room = bounds.inset(MARGIN + 2.0);
        let size = vec2(
            (widest + 24.0).max(self.from.w - 2.0 * MARGIN).min(room.w),
            ROW * self.choices.lines.len().min(Choices::rows_in(room)) as f32,
        );
        Rect::at(
            (vec2(self.from.x, self.from.bottom()) + MARGIN)
                .min(room.corner() + room.size() - size)
                .max(room.corner())
                .round(),
            size.round(),
        )
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter) {
        let rect = self.rect(typesetter, list.bounds);
        card(list, rect.inset(-MARGIN), Rgba::WHITE);
        self.choices.draw(list, typesetter, rect);
    }
}

#[derive(Default)]
pub struct Dialog {
    pub text: String,
    pub editor: Option<Editor>,
    pub choices: Choices,
    /// The names of the buttons, from the left. The first one accepts.
    pub buttons: Vec<String>,
    /// The button that Enter presses, which is drawn in colour and with a ring.
    pub default: usize,
    /// The choices are only a text to scroll through, and want room.
    pub is_listing: bool,
}

/// Where the parts of a dialog lie.
pub struct DialogParts<'a> {
    whole: Rect,
    text: Rc<Block>,
    text_box: Rect,
    pub field: Option<TextBox<'a>>,
    pub choices: Rect,
    pub buttons: Vec<Rect>,
}

impl DialogParts<'_> {
    pub fn contains(&self, point: Vec2) -> bool {
        self.whole.contains(point)
    }
}

impl Dialog {
    pub fn parts<'a>(&self, typesetter: &'a Typesetter, bounds: Rect) -> DialogParts<'a> {
        const PADDING: f32 = 18.0;
        const BUTTON: Vec2 = vec2(96.0, 32.0);
        let count = self.buttons.len();
        let width = (bounds.w - 4.0 * PADDING)
            .clamp((BUTTON.x + 10.0) * count as f32 - 10.0, if self.is_listing { 900.0 } else { 360.0 });
        let text = typesetter.plain(&self.text, Setting { wrap: width, ..Setting::new(Font::default(), 16.0) });
        let field_height = if self.editor.is_some() { 42.0 } else { 0.0 };
        let fixed = field_height + BUTTON.y + 3.0 * PADDING;
        let text_height = text.full_height.min(bounds.h - fixed - 8.0).max(0.0);
        let rows = self
            .choices
            .lines
            .len()
            .min(((bounds.h - fixed - text_height - 30.0) / ROW) as usize)
            .min(if self.is_listing { 100 } else { 6 });
        let choices_height = if rows > 0 { rows as f32 * ROW + 8.0 } else { 0.0 };
        let size = vec2(width + 2.0 * PADDING, fixed + text_height + choices_height);
        let whole = Rect::at((bounds.center() - size / 2.0).round(), size.round());
        let row = |top: f32, height: f32| Rect::new(whole.x + PADDING, whole.y + PADDING + top, width, height);
        let button = |index| {
            Rect::at(
                whole.corner() + whole.size()
                    - PADDING
                    - BUTTON
                    - Vec2::X * (BUTTON.x + 10.0) * (count - 1 - index) as f32,
                BUTTON,
            )
        };
        let field = TextBox {
            typesetter,
            rect: row(text_height + 12.0, 30.0),
            font: Font::default(),
            size: SIZE,
            is_centered: false,
            scroll: None,
        };
        DialogParts {
            whole,
            text,
            text_box: row(0.0, text_height),
            field: self.editor.as_ref().map(|_| field),
            choices: row(text_height + field_height + 8.0, rows as f32 * ROW),
            buttons: (0..count).map(button).collect(),
        }
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter) {
        let DialogParts { whole, text, text_box, field, choices, buttons } = self.parts(typesetter, list.bounds);
        list.rect(list.bounds, Rgba::rgb(0x101820).faded(0.4));
        card(list, whole, Rgba::WHITE);
        let mut inner = List::new(text_box.size());
        text.draw(&mut inner, Vec2::ZERO, Effect::Plain, &INK.into());
        list.group(inner, text_box);
        if let Some(field) = field {
            field.draw(list, "", self.editor.as_ref(), true);
        }
        self.choices.draw(list, typesetter, choices);
        for (index, (name, rect)) in self.buttons.iter().zip(buttons).enumerate() {
            let is_default = index == self.default;
            list.rounded(rect, 5.0, if is_default { STRONG } else { Rgba::rgb(0xe8ecf0) });
            if is_default && self.editor.is_none() {
                list.frame(rect.inset(-3.0), 8.0, 1.5, ACCENT.faded(0.6));
            }
            let at = vec2(rect.center().x - typesetter.fonts.width(name, Font::default(), SIZE) / 2.0, rect.y + 21.0);
            typesetter.write(list, name, at, Font::default(), SIZE, if is_default { Rgba::WHITE } else { INK });
        }
    }
}
