//! The gallery of bundled scenes, which opens when no scene is named.

use std::rc::Rc;

use glam::{Vec2, vec2};

use crate::app::context::App;
use crate::app::{bundled, playing};
use crate::assets::{Family, Font};
use crate::diagnostic::{Label, Language};
use crate::paint::{Image, Layer, List, Source, Typesetter};
use crate::player::{Button, Cursor, Input, TouchPhase};
use crate::primitives::{Rect, Rgba};
use crate::scene::keystroke::Key;

pub const SIZE: Vec2 = vec2(900.0, 640.0);
const CARD: Vec2 = vec2(268.0, 236.0);
const COLUMNS: usize = 3;
const BOLD: Font = Font { bold: true, ..Font::plain(Family::Sans) };
const PALE: Rgba = Rgba::rgb(0xa9b8c9);

/// What a card's buttons offer to do with its scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Play,
    CopyAndEdit,
}

/// In the order of a card's buttons.
const OFFERS: [Offer; 2] = [Offer::Play, Offer::CopyAndEdit];

/// What the user has chosen.
pub struct Choice {
    /// The name of a bundled scene.
    pub scene: &'static str,
    pub offer: Offer,
}

/// One button of one card.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CardButton {
    card: usize,
    offer: Offer,
}

impl CardButton {
    fn rect(self) -> Rect {
        let card = card_rect(self.card);
        match self.offer {
            Offer::Play => Rect::new(card.x + 12.0, card.bottom() - 42.0, 80.0, 30.0),
            Offer::CopyAndEdit => Rect::new(card.x + 100.0, card.bottom() - 42.0, 156.0, 30.0),
        }
    }
}

fn card_rect(index: usize) -> Rect {
    let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
    Rect::at(vec2(28.0, 92.0) + (CARD + 20.0) * place, CARD)
}

struct Card {
    scene: &'static str,
    title: String,
    /// The scene's first picture.
    picture: Rc<Layer>,
}

impl Card {
    fn of(app: &App, scene: &'static str) -> Option<Self> {
        let path = bundled::path_of(scene);
        let player = playing::read_only(app, &path, &app.read(&path).ok()?, 0);
        let title = player.title().split(['—', ':']).next().unwrap_or_default().trim().to_owned();
        Some(Self { scene, title, picture: Layer::of(player.picture()?, player.size()) })
    }
}

pub struct Gallery {
    cards: Vec<Card>,
    typesetter: Typesetter,
    language: Language,
    /// The button that a click or Enter would press.
    current: Option<CardButton>,
    /// What the bottom line says in place of the help.
    message: Option<String>,
}

impl Gallery {
    pub fn new(app: &App) -> Self {
        Self {
            cards: bundled::NAMES.into_iter().filter_map(|scene| Card::of(app, scene)).collect(),
            typesetter: Typesetter::new(app.fonts.clone()),
            language: app.language,
            current: None,
            message: None,
        }
    }

    pub fn show_message(&mut self, message: &str) {
        self.message = Some(message.replace('\n', " "));
    }

    pub fn cursor(&self) -> Cursor {
        if self.current.is_some() { Cursor::Hand } else { Cursor::Arrow }
    }

    /// Takes an input, and tells if the user has chosen with it.
    pub fn input(&mut self, input: Input) -> Option<Choice> {
        const ROW: isize = (OFFERS.len() * COLUMNS) as isize;
        match input {
            Input::Move(at) => self.current = self.button_at(at),
            Input::Release(Button::Left) => return self.choice(),
            Input::Touch(touch) => {
                self.current = self.button_at(touch.at).filter(|_| touch.phase != TouchPhase::Cancel);
                return self.choice().filter(|_| touch.phase == TouchPhase::End);
            }
            Input::Key(stroke) => match stroke.key {
                Key::Enter | Key::Space => return self.choice(),
                Key::Tab if stroke.shift => self.step(-1),
                Key::ArrowLeft => self.step(-1),
                Key::Tab | Key::ArrowRight => self.step(1),
                Key::ArrowUp => self.step(-ROW),
                Key::ArrowDown => self.step(ROW),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn choice(&self) -> Option<Choice> {
        self.current.map(|button| Choice { scene: self.cards[button.card].scene, offer: button.offer })
    }

    /// The button that a point stands for. All of a card plays its scene, but for the other button.
    fn button_at(&self, point: Vec2) -> Option<CardButton> {
        let card = (0..self.cards.len()).find(|card| card_rect(*card).contains(point))?;
        let copy = CardButton { card, offer: Offer::CopyAndEdit };
        Some(if copy.rect().contains(point) { copy } else { CardButton { card, offer: Offer::Play } })
    }

    /// Moves on by some buttons, going round. From none, it goes to the first.
    fn step(&mut self, by: isize) {
        let buttons: Vec<_> =
            (0..self.cards.len()).flat_map(|card| OFFERS.map(|offer| CardButton { card, offer })).collect();
        let next = match buttons.iter().position(|button| Some(*button) == self.current) {
            Some(place) => (place as isize + by).rem_euclid(buttons.len() as isize) as usize,
            None => 0,
        };
        self.current = buttons.get(next).copied();
    }

    /// All that a window of this size shows, with the gallery's corner at `corner`.
    pub fn frame(&self, window: Vec2, corner: Vec2) -> List {
        let mut list = List::new(SIZE);
        let motto = Label::GalleryMotto.words(self.language);
        let footer = self.message.clone().unwrap_or_else(|| Label::GalleryHelp.words(self.language));
        self.typesetter.write(&mut list, "escena", vec2(28.0, 56.0), BOLD, 36.0, Rgba::WHITE);
        self.typesetter.write(&mut list, &motto, vec2(170.0, 55.0), Font::default(), 17.0, PALE);
        self.typesetter.write(&mut list, &footer, vec2(28.0, 618.0), Font::default(), 14.0, PALE);
        for index in 0..self.cards.len() {
            self.draw_card(&mut list, index);
        }
        let mut whole = List::new(window);
        whole.rect(Rect::sized(window.ceil()), Rgba::rgb(0x16263a));
        whole.group(list, Rect::at(corner, SIZE));
        whole
    }

    fn draw_card(&self, list: &mut List, index: usize) {
        let Card { title, picture, .. } = &self.cards[index];
        let rect = card_rect(index);
        let is_current = self.current.is_some_and(|button| button.card == index);
        list.rounded(rect, 12.0, Rgba::rgb(if is_current { 0x2f4a6b } else { 0x223650 }));
        // The middle of the picture fills its place, and what is left over is cut off.
        let place = Rect::new(rect.x + 12.0, rect.y + 12.0, CARD.x - 24.0, 146.0);
        let scales = place.size() / picture.size;
        let part = Rect::around(Vec2::splat(0.5), scales / scales.max_element() / 2.0);
        list.image(Image { radius: 7.0, part, ..Image::filling(Source::Layer(picture.clone()), place) });
        self.typesetter.write(list, title, vec2(rect.x + 12.0, rect.y + 183.0), BOLD, 17.0, Rgba::WHITE);
        for offer in OFFERS {
            self.draw_button(list, CardButton { card: index, offer });
        }
    }

    fn draw_button(&self, list: &mut List, button: CardButton) {
        let (label, resting, lit) = match button.offer {
            Offer::Play => (Label::Play, 0x1f9d8b, 0x27bda7),
            Offer::CopyAndEdit => (Label::CopyAndEdit, 0x3d587a, 0x5578a5),
        };
        let rect = button.rect();
        list.rounded(rect, 6.0, Rgba::rgb(if self.current == Some(button) { lit } else { resting }));
        let text = label.words(self.language);
        let at = vec2(rect.center().x - self.typesetter.fonts.width(&text, BOLD, 14.0) / 2.0, rect.y + 20.0);
        self.typesetter.write(list, &text, at, BOLD, 14.0, Rgba::WHITE);
    }
}
