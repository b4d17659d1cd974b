//! The colours and the lettering of the program's own screens: the gallery, New and the Share panel.

use std::rc::Rc;

use escena_lang::assets::{Family, Font};
use escena_lang::primitives::{Rect, Rgba};
use escena_player::Player;
use escena_player::paint::{GlyphEffect, Image, Layer, List, Setting, Source, Typesetter};
use glam::{Vec2, vec2};

pub const BACKGROUND: Rgba = Rgba::rgb(0x16263a);
pub const CARD: Rgba = Rgba::rgb(0x223650);
pub const PALE: Rgba = Rgba::rgb(0xb4c2d2);
pub const GREEN: Rgba = Rgba::rgb(0x5fe0c8);
pub const AMBER: Rgba = Rgba::rgb(0xffd166);
pub const RED: Rgba = Rgba::rgb(0xff9a8f);

/// How some text is written.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    typesetter: &'a Typesetter,
    font: Font,
    size: f32,
    ink: Rgba,
}

impl<'a> Pen<'a> {
    pub fn new(typesetter: &'a Typesetter, size: f32, ink: Rgba) -> Self {
        Self { typesetter, font: Font::plain(Family::Sans), size, ink }
    }

    pub fn bold(self) -> Self {
        Self { font: Font { bold: true, ..self.font }, ..self }
    }

    fn width(&self, text: &str) -> f32 {
        self.typesetter.fonts.width(text, self.font, self.size)
    }

    /// This pen, with its size reduced if `text` would be wider than `room`.
    pub fn fitting(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// Writes a line from a point on its baseline. One that is wider than `room` loses its middle.
    pub fn line(&self, list: &mut List, text: &str, at: Vec2, room: f32) {
        let characters: Vec<_> = text.chars().collect();
        let shortened = (0..characters.len() / 2).rev().map(|kept| {
            let (start, end) = (&characters[..kept], &characters[characters.len() - kept..]);
            start.iter().chain(&['…']).chain(end).collect::<String>()
        });
        let fitting = std::iter::once(text.to_owned()).chain(shortened).find(|text| self.width(text) <= room + 0.5);
        self.typesetter.write(list, &fitting.unwrap_or_default(), at, self.font, self.size, self.ink);
    }

    pub fn centered(&self, list: &mut List, text: &str, rect: Rect) {
        let at = rect.center() + vec2(-self.width(text) / 2.0, 0.35 * self.size);
        self.line(list, text, at.round(), rect.w);
    }

    /// Writes wrapped lines in a box, smaller if they would not fit, and gives the height that they take.
    pub fn paragraph(&self, list: &mut List, text: &str, rect: Rect) -> f32 {
        let lay_out = |size| self.typesetter.plain(text, Setting { wrap: rect.w, ..Setting::new(self.font, size) });
        let mut block = lay_out(self.size);
        for share in [0.9, 0.8, 0.7] {
            if block.full_height > rect.h {
                block = lay_out(share * self.size);
            }
        }
        let mut lines = List::new(rect.size());
        block.draw(&mut lines, Vec2::ZERO, GlyphEffect::Plain, &self.ink.into());
        list.group(lines, rect);
        block.full_height.min(rect.h)
    }
}

/// All that a window of this size shows, with the corner of a `screen` at `corner`.
pub fn in_window(screen: List, window: Vec2, corner: Vec2) -> List {
    let mut whole = List::new(window);
    whole.rect(Rect::sized(window.ceil()), BACKGROUND);
    let place = Rect::at(corner, screen.bounds.size());
    whole.group(screen, place);
    whole
}

/// A scene's first picture, for a card.
pub struct Preview(Rc<Layer>);

impl Preview {
    pub fn of(player: &Player) -> Option<Self> {
        Some(Self(Layer::of(player.picture()?, player.size())))
    }

    /// Draws the picture as large as fits in `place`.
    pub fn draw(&self, list: &mut List, place: Rect) {
        let scale = (place.size() / self.0.size).min_element();
        let fitted = Rect::around(place.center(), (scale * self.0.size / 2.0).round());
        list.image(Image { radius: 6.0, ..Image::filling(Source::Layer(self.0.clone()), fitted) });
    }
}

/// Draws the plate of a card, which is lighter under the pointer.
pub fn card(list: &mut List, rect: Rect, is_current: bool) {
    list.rounded(rect, 12.0, if is_current { Rgba::rgb(0x2b4463) } else { CARD });
}
