//! The keypad of a maths field, which takes the place of a touch screen's keyboard: its keys, its place and its drawing.

use escena_lang::algebra::{self, Statement};
use escena_lang::arrange::Arrange;
use escena_lang::assets::Font;
use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::syntax::markup;
use glam::{Vec2, vec2};

use super::editing::TextBox;
use super::list::{GlyphEffect, List};
use super::popups::card;
use super::text::{Setting, Typesetter};
use super::widgets::bubble_room;
use crate::stage::Words;
use crate::words::Label;

const COLUMNS: usize = 8;
const ROWS: f32 = 4.0;
/// The size of a key with its margin, in points of the screen, and the least to which it shrinks.
const KEY: Vec2 = vec2(56.0, 48.0);
const LEAST_KEY: Vec2 = vec2(30.0, 28.0);
/// In a scene that is taller than this many points, the bottom edge may be out of sight.
const TALLEST_SCREEN: f32 = 900.0;

/// The keys, by rows. Each `?` is a letter or a sign that the field is likely to need.
const SIGNS: &str = "7 8 9 / ( ) √ ⌫  4 5 6 · ² ^ π abc  1 2 3 - ? ? ← →  0 . = + ? ? ± ⏎";
const LIKELY_KEYS: usize = 4;
const LETTERS: &str = "a b c d e f g ⌫  h i j k l m n 123  o p q r s t u v  w x y z < > | ;";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Type(String),
    Backspace,
    Left,
    Right,
    Enter,
    /// Switches to the letters, or with `false` to the digits and signs.
    ShowLetters(bool),
}

pub struct PadKey {
    pub action: KeyAction,
    pub rect: Rect,
}

pub struct Keypad {
    pub rect: Rect,
    pub keys: Vec<PadKey>,
}

/// What decides a keypad's keys and their size.
#[derive(Clone, Copy)]
pub struct KeypadSetting<'a> {
    /// How many of the scene's pixels make a point of the screen.
    pub point_size: f32,
    pub shows_letters: bool,
    pub decimal_symbol: &'a str,
    /// The field's answer, or its text if it has no answer. The letters in this get keys.
    pub model: Option<&'a Statement>,
}

/// The keys that take the place of each `?`: the signs that the model's kind of answer needs, and then letters.
fn likely_keys(model: Option<&Statement>) -> Vec<String> {
    let signs = model.map(algebra::special_signs).unwrap_or_default();
    let own = model.into_iter().flat_map(Statement::letters);
    let mut letters: Vec<&str> = Vec::new();
    for letter in own.chain(["x", "y", "a", "b"]) {
        if letters.len() + signs.len() < LIKELY_KEYS && !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    // In the order of the alphabet from x.
    letters.arrange_by_key(|letter| (*letter < "x", *letter));
    letters.into_iter().chain(signs).map(String::from).collect()
}

/// Where the keypad goes: below the field and its bubble, or else above them. `None` if neither has room.
pub fn place_by_field(field: &TextBox, scene: Rect, point_size: f32) -> Option<Rect> {
    let (bubble, is_below) = bubble_room(field, scene);
    let top = field.rect.y - if is_below { 4.0 } else { bubble };
    let bottom = field.rect.bottom() + if is_below { bubble } else { 4.0 };
    let [whole, least] = [KEY, LEAST_KEY].map(|key| key * vec2(COLUMNS as f32, ROWS) * point_size);
    let goes_below = scene.h - bottom >= top.min(0.85 * whole.y);
    let size = whole.min(vec2(scene.w, if goes_below { scene.h - bottom } else { top })).floor();
    let y = match goes_below {
        true if scene.h <= TALLEST_SCREEN * point_size => scene.h - size.y,
        true => bottom,
        false => top - size.y,
    };
    let x = (field.rect.center().x - size.x / 2.0).min(scene.w - size.x).max(0.0);
    size.cmpge(least).all().then(|| Rect::at(vec2(x, y).round(), size))
}

/// The edge of a fluid scene's window that the keypad takes from the page: the bottom, or in a low window the right.
pub fn place_at_edge(window: Vec2) -> Rect {
    let whole = KEY * vec2(COLUMNS as f32, ROWS) + 8.0;
    if window.y < 2.5 * whole.y && window.x > window.y {
        let width = (0.45 * window.x).min(whole.x).round();
        Rect::new(window.x - width, 0.0, width, window.y)
    } else {
        let height = whole.y.min(window.y / 2.0).round();
        Rect::new(0.0, window.y - height, window.x, height)
    }
}

impl Keypad {
    pub fn new(rect: Rect, setting: KeypadSetting) -> Self {
        let largest = KEY * vec2(1.25 * COLUMNS as f32, 1.4 * ROWS) * setting.point_size;
        let inside = Rect::around(rect.center(), rect.inset(2.0 * setting.point_size).size().min(largest) / 2.0);
        let size = inside.size() / vec2(COLUMNS as f32, ROWS);
        let mut letters = likely_keys(setting.model).into_iter();
        let mut keys = Vec::new();
        for (index, name) in if setting.shows_letters { LETTERS } else { SIGNS }.split_whitespace().enumerate() {
            let action = match name {
                "⌫" => KeyAction::Backspace,
                "←" => KeyAction::Left,
                "→" => KeyAction::Right,
                "⏎" => KeyAction::Enter,
                "abc" | "123" => KeyAction::ShowLetters(!setting.shows_letters),
                "." => KeyAction::Type(setting.decimal_symbol.into()),
                "?" => KeyAction::Type(letters.next().unwrap_or_default()),
                _ => KeyAction::Type(name.into()),
            };
            let corner = inside.corner() + size * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            keys.push(PadKey { action, rect: Rect::at(corner, size) });
        }
        Self { rect, keys }
    }

    /// The number of the key that is nearest to a point, if the point is on the keypad.
    pub fn key_at(&self, point: Vec2) -> Option<usize> {
        let distance =
            |key: &PadKey| point.distance(point.clamp(key.rect.corner(), key.rect.corner() + key.rect.size()));
        let nearest = (0..self.keys.len()).min_by(|a, b| distance(&self.keys[*a]).total_cmp(&distance(&self.keys[*b])));
        nearest.filter(|_| self.rect.contains(point))
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter, language: Language) {
        card(list, self.rect, Rgba::rgb(0xd8dee6));
        for key in &self.keys {
            key.draw(list, typesetter, language);
        }
    }
}

impl PadKey {
    /// What a screen reader calls the key.
    pub fn name(&self, language: Language) -> String {
        match &self.action {
            KeyAction::Type(text) => text.clone(),
            KeyAction::Backspace => Label::Erase.words(language),
            KeyAction::Left => "←".into(),
            KeyAction::Right => "→".into(),
            KeyAction::Enter => Label::Ok.words(language),
            KeyAction::ShowLetters(true) => "abc".into(),
            KeyAction::ShowLetters(false) => "123".into(),
        }
    }

    fn draw(&self, list: &mut List, typesetter: &Typesetter, language: Language) {
        let unit = self.rect.size().min_element() / KEY.y;
        let dark = Rgba::rgb(0x1c2833);
        let (paper, ink) = match &self.action {
            KeyAction::Enter => (Rgba::rgb(0x2468d8), Rgba::WHITE),
            KeyAction::Type(text) if text.starts_with(|first: char| first.is_ascii_digit() || ".,".contains(first)) => {
                (Rgba::WHITE, dark)
            }
            KeyAction::Type(_) => (Rgba::rgb(0xf0f3f7), dark),
            _ => (Rgba::rgb(0xbcc6d3), dark),
        };
        let face = self.rect.inset(2.5 * unit);
        list.rounded(face.moved(Vec2::Y * unit), 6.0 * unit, Rgba::BLACK.faded(0.22));
        list.rounded(face, 6.0 * unit, paper);

        let icon = Rect::around(face.center(), vec2(11.0, 8.0) * unit);
        let mut stroke = |shares: &[(f32, f32)]| list.stroke_icon(icon, shares, 1.8 * unit, ink);
        let (words, size) = match &self.action {
            KeyAction::Left => return stroke(&[(0.35, 0.1), (0.05, 0.5), (0.95, 0.5), (0.05, 0.5), (0.35, 0.9)]),
            KeyAction::Right => return stroke(&[(0.65, 0.1), (0.95, 0.5), (0.05, 0.5), (0.95, 0.5), (0.65, 0.9)]),
            KeyAction::Backspace => {
                stroke(&[(0.0, 0.5), (0.3, 0.0), (1.0, 0.0), (1.0, 1.0), (0.3, 1.0), (0.0, 0.5)]);
                stroke(&[(0.47, 0.3), (0.76, 0.7)]);
                return stroke(&[(0.47, 0.7), (0.76, 0.3)]);
            }
            KeyAction::Enter | KeyAction::ShowLetters(_) => (Words::literal(&self.name(language)), 17.0),
            KeyAction::Type(text) => (Words::Markup(markup::formula(key_face(text))), 20.0),
        };
        let set = |size: f32| typesetter.block(words.clone(), Setting::new(Font::default(), size.floor()));
        let squeeze = (0.92 * face.w / set(size * unit).size.x).min(1.0);
        let label = set(size * unit * squeeze);
        label.draw(list, label.corner(face.center(), [0.5; 2]).round(), GlyphEffect::Plain, &ink.into());
    }
}

/// The LaTeX on the key that types a text.
fn key_face(text: &str) -> &str {
    match text {
        "/" => "\\div",
        "·" => "\\times",
        "²" => "{\\scriptstyle\\square}^2",
        "^" => "{\\scriptstyle\\square}^n",
        "±" => "\\pm",
        "∪" => "\\cup",
        "∞" => "\\infty",
        "°" => "{\\scriptstyle\\square}^\\circ",
        "$" => "\\$",
        "€" => "\\euro",
        "√" => "\\sqrt{\\scriptstyle\\square}",
        _ => text,
    }
}
