//! Pop-up menus and dialogs: what they hold, where their parts lie, and their drawing.

use std::rc::Rc;

use escena_lang::assets::Font;
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, vec2};

use super::editing::{ACCENT, Editor, TextBox};
use super::list::{GlyphEffect, List};
use super::text::{Block, Setting, Typesetter};

const INK: Rgba = Rgba::rgb(0x1c2833);
const FAINT: Rgba = Rgba::rgb(0x7d8894);
const STRONG: Rgba = Rgba::rgb(0x2468d8);
const SIZE: f32 = 15.0;
const MARGIN: f32 = 5.0;
pub const LINES_PER_NOTCH: f64 = 3.0;
/// The least height of what a finger has to hit, in points of the screen.
const FINGER: f32 = 44.0;
/// A pop-up is enlarged only while the scene still has this much room for it.
const LEAST_ROOM: Vec2 = vec2(280.0, 230.0);

/// How large a pop-up is drawn.
#[derive(Clone, Copy)]
pub struct Sizing {
    zoom: f32,
    is_for_finger: bool,
}

impl Default for Sizing {
    fn default() -> Self {
        Self { zoom: 1.0, is_for_finger: false }
    }
}

impl Sizing {
    /// The sizing for a finger: tall rows, enlarged as much as the scene is shrunk. `point_size` is how many of the
    /// scene's pixels make a point of the screen.
    pub fn for_finger(point_size: f32, scene: Vec2) -> Self {
        Self { zoom: point_size.min((scene / LEAST_ROOM).min_element()).max(1.0), is_for_finger: true }
    }

    /// A length, enlarged.
    fn of(self, pixels: f32) -> f32 {
        (pixels * self.zoom).round()
    }

    /// The height of something to click, which is `pixels` for a mouse.
    fn target(self, pixels: f32) -> f32 {
        self.of(if self.is_for_finger { FINGER } else { pixels })
    }

    pub fn row(self) -> f32 {
        self.target(26.0)
    }

    fn font_size(self) -> f32 {
        self.of(if self.is_for_finger { 17.0 } else { SIZE })
    }

    /// How far the baseline of a line is below its middle.
    fn drop(self) -> f32 {
        (self.font_size() / 3.0).round()
    }

    /// The shortcut key to show beside a line. A finger has no use for one.
    fn key(self, line: &Line) -> &str {
        if self.is_for_finger { "" } else { &line.key }
    }
}

/// Draws a sheet that floats above the scene.
pub fn card(list: &mut List, rect: Rect, color: Rgba) {
    list.blurred(rect.inset(-2.0).moved(vec2(0.0, 3.0)), 10.0, 14.0, Rgba::BLACK.faded(0.3));
    list.rounded(rect, 7.0, color);
    list.frame(rect, 7.0, 1.0, Rgba::BLACK.faded(0.18));
}

/// One line of a menu or a list.
pub struct Line {
    pub text: String,
    /// The line's shortcut key.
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
    /// The fraction of a line that has been scrolled but not yet applied. A touchpad scrolls a little at a time.
    pub unscrolled: f64,
    /// How large the lines are, and with them the rest of their pop-up.
    pub sizing: Sizing,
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

    /// Moves the choice to the next active line, wrapping round, and scrolls that line into `rect`.
    pub fn step(&mut self, direction: Direction, rect: Rect) {
        let count = self.lines.len();
        let line_after = |steps: usize| match direction {
            Direction::Down => (self.chosen.unwrap_or(count - 1) + steps) % count,
            Direction::Up => (self.chosen.unwrap_or(0) + count - steps) % count,
        };
        self.chosen = (1..=count).map(line_after).find(|line| self.lines[*line].is_active);
        if let Some(chosen) = self.chosen {
            self.first = self.first.min(chosen).max((chosen + 1).saturating_sub(self.rows_in(rect)));
        }
    }

    /// Chooses a line if it is active, and tells whether it is.
    pub fn choose(&mut self, line: usize) -> bool {
        let is_active = self.lines.get(line).is_some_and(|line| line.is_active);
        if is_active {
            self.chosen = Some(line);
        }
        is_active
    }

    /// Scrolls by notches of the wheel.
    pub fn scroll(&mut self, notches: f64, rect: Rect) {
        let wanted = self.unscrolled - LINES_PER_NOTCH * notches;
        self.unscrolled = if wanted.is_finite() { wanted - wanted.round() } else { 0.0 };
        let lines = wanted.round() as isize;
        let furthest = self.lines.len().saturating_sub(self.rows_in(rect));
        self.first = self.first.saturating_add_signed(lines).min(furthest);
    }

    fn rows_in(&self, rect: Rect) -> usize {
        ((rect.h / self.sizing.row()) as usize).max(1)
    }

    /// The part of a line that is in sight, when the lines are shown in `rect`.
    pub fn line_box(&self, rect: Rect, line: usize) -> Rect {
        let row = self.sizing.row();
        Rect { y: (rect.y + (line as f32 - self.first as f32) * row).min(rect.bottom()), h: row, ..rect }.within(rect)
    }

    /// The active line at a point, when the lines are shown in `rect`.
    pub fn line_at(&self, rect: Rect, point: Vec2) -> Option<usize> {
        let line = self.first + ((point.y - rect.y) / self.sizing.row()) as usize;
        self.lines.get(line).is_some_and(|line| line.is_active && rect.contains(point)).then_some(line)
    }

    fn draw(&self, list: &mut List, typesetter: &Typesetter, rect: Rect) {
        let mut inner = List::new(rect.size());
        let rows = self.rows_in(rect);
        let sizing = self.sizing;
        let (height, size, indent) = (sizing.row(), sizing.font_size(), sizing.of(10.0));
        for (row, (index, line)) in self.lines.iter().enumerate().skip(self.first).take(rows).enumerate() {
            let top = row as f32 * height;
            let baseline = top + height / 2.0 + sizing.drop();
            let is_chosen = self.chosen == Some(index);
            if is_chosen {
                inner.rounded(Rect::new(0.0, top, rect.w, height), 4.0, STRONG);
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
            typesetter.write_label(&mut inner, &line.text, vec2(indent, baseline), Font::default(), size, ink(INK));
            let key = sizing.key(line);
            let key_at = vec2(rect.w - indent - typesetter.fonts.width(key, Font::default(), 13.0), baseline);
            typesetter.write(&mut inner, key, key_at, Font::default(), 13.0, ink(FAINT));
        }
        if self.lines.len() > rows {
            let each = rect.h / self.lines.len() as f32;
            inner.rounded(
                Rect::new(
                    rect.w - sizing.of(4.0),
                    self.first as f32 * each,
                    sizing.of(4.0),
                    (rows as f32 * each).max(8.0),
                ),
                2.0,
                FAINT,
            );
        }
        list.group(inner, rect);
    }
}

pub struct Menu {
    pub choices: Choices,
    /// The box that the menu opens from. The menu lies below that box, and is at least as wide.
    pub from: Rect,
}

impl Menu {
    /// The box of the menu's lines, kept inside `bounds`.
    pub fn rect(&self, typesetter: &Typesetter, bounds: Rect) -> Rect {
        let sizing = self.choices.sizing;
        let width = |text: &str| typesetter.label_width(text, Font::default(), sizing.font_size());
        let widest = self
            .choices
            .lines
            .iter()
            .take(200)
            .map(|line| width(&line.text) + if sizing.key(line).is_empty() { 0.0 } else { 24.0 + width(&line.key) })
            .fold(0.0, f32::max);
        let room = bounds.inset(MARGIN + 2.0);
        let size = vec2(
            (widest + sizing.of(24.0)).max(self.from.w - 2.0 * MARGIN).min(room.w),
            sizing.row() * self.choices.lines.len().min(self.choices.rows_in(room)) as f32,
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
    /// The lines are only a text to scroll through, and need a larger dialog.
    pub is_listing: bool,
}

/// Where the parts of a dialog lie.
pub struct DialogParts<'a> {
    pub whole: Rect,
    text: Rc<Block>,
    pub text_box: Rect,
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
        let sizing = self.choices.sizing;
        let padding = sizing.of(18.0);
        let button_size = vec2(sizing.of(96.0), sizing.target(32.0));
        let button_gap = sizing.of(10.0);
        let count = self.buttons.len();
        let least_width = (button_size.x + button_gap) * count as f32 - button_gap;
        let width =
            (bounds.w - 4.0 * padding).clamp(least_width, sizing.of(if self.is_listing { 900.0 } else { 360.0 }));
        let setting = Setting::new(Font::default(), sizing.font_size() + 1.0);
        let text = typesetter.label(&self.text, Setting { wrap: width, ..setting });
        let field_height = if self.editor.is_some() { sizing.target(30.0) + sizing.of(12.0) } else { 0.0 };
        let fixed = field_height + button_size.y + 3.0 * padding;
        let text_height = text.full_height.min(bounds.h - fixed - 8.0).max(0.0);
        let rows_that_fit = ((bounds.h - fixed - text_height - 30.0) / sizing.row()) as usize;
        let rows = self.choices.lines.len().min(rows_that_fit).min(if self.is_listing { 100 } else { 6 });
        let choices_height = if rows > 0 { rows as f32 * sizing.row() + 8.0 } else { 0.0 };
        let size = vec2(width + 2.0 * padding, fixed + text_height + choices_height);
        let whole = Rect::at((bounds.center() - size / 2.0).round(), size.round());
        let row = |top: f32, height: f32| Rect::new(whole.x + padding, whole.y + padding + top, width, height);
        let last_button = Rect::at(whole.corner() + whole.size() - padding - button_size, button_size);
        let button = |index| last_button.moved(Vec2::NEG_X * (button_size.x + button_gap) * (count - 1 - index) as f32);
        let field = TextBox {
            typesetter,
            rect: row(text_height + sizing.of(12.0), sizing.target(30.0)),
            font: Font::default(),
            size: sizing.font_size(),
            is_centered: false,
            margin: TextBox::FIELD_MARGIN,
            scroll: None,
            radius: None,
        };
        DialogParts {
            whole,
            text,
            text_box: row(0.0, text_height),
            field: self.editor.as_ref().map(|_| field),
            choices: row(text_height + field_height + 8.0, rows as f32 * sizing.row()),
            buttons: (0..count).map(button).collect(),
        }
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter) {
        let DialogParts { whole, text, text_box, field, choices, buttons } = self.parts(typesetter, list.bounds);
        list.rect(list.bounds, Rgba::rgb(0x101820).faded(0.4));
        card(list, whole, Rgba::WHITE);
        let mut inner = List::new(text_box.size());
        text.draw(&mut inner, Vec2::ZERO, GlyphEffect::Plain, &INK.into());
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
            let size = self.choices.sizing.font_size();
            let width = typesetter.fonts.width(name, Font::default(), size);
            let at = rect.center() + vec2(-width / 2.0, self.choices.sizing.drop());
            typesetter.write(list, name, at, Font::default(), size, if is_default { Rgba::WHITE } else { INK });
        }
    }
}
