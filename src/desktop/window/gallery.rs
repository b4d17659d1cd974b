//! The gallery of bundled scenes, which opens when no scene is named.

use std::rc::Rc;

use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::{Image, Layer, List, Source, Typesetter};
use escena_player::{Cursor, Input};
use glam::{Vec2, vec2};

use super::buttons::{Chooser, PushButton};
use super::look::{self, PALE, Pen};
use crate::context::App;
use crate::words::{DesktopLabel, Phrase};
use crate::{bundled, playing};

pub const SIZE: Vec2 = vec2(1100.0, 640.0);
const MARGIN: f32 = 28.0;
const CARD: Vec2 = vec2(196.0, 246.0);
const GAP: f32 = 16.0;
const COLUMNS: usize = 5;

/// What a card's buttons offer to do with its scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Play,
    Share,
    CopyAndEdit,
}

/// What the user has chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// The name of a bundled scene.
    pub scene: &'static str,
    pub offer: Offer,
}

struct Card {
    scene: &'static str,
    rect: Rect,
    title: String,
    /// The scene's first picture.
    picture: Rc<Layer>,
}

impl Card {
    fn of(app: &App, index: usize, scene: &'static str) -> Option<Self> {
        let path = bundled::path_of(scene);
        let player = playing::read_only(app, &path, &app.read(&path).ok()?, 0);
        let title = player.title().split(['—', ':']).next().unwrap_or_default().trim().to_owned();
        let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let rect = Rect::at(vec2(MARGIN, 82.0) + (CARD + GAP) * place, CARD);
        Some(Self { scene, rect, title, picture: Layer::of(player.picture()?, player.size()) })
    }

    fn buttons(&self, language: Language) -> [PushButton<Choice>; 3] {
        let button = |offer, label, rect: Rect| {
            PushButton::new(Choice { scene: self.scene, offer }, rect.moved(self.rect.corner()), label)
        };
        let play = button(Offer::Play, DesktopLabel::Play.words(language), Rect::new(10.0, 170.0, 76.0, 30.0));
        [
            // A click anywhere on a card plays its scene, except on the other buttons.
            PushButton { reach: self.rect, ..play.main() },
            button(Offer::Share, Phrase::Share.words(language), Rect::new(92.0, 170.0, 94.0, 30.0)),
            button(Offer::CopyAndEdit, DesktopLabel::CopyAndEdit.words(language), Rect::new(10.0, 206.0, 176.0, 30.0)),
        ]
    }
}

pub struct Gallery {
    cards: Vec<Card>,
    buttons: Vec<PushButton<Choice>>,
    chooser: Chooser<Choice>,
    typesetter: Typesetter,
    language: Language,
    /// What the bottom line says in place of the help.
    message: Option<String>,
}

impl Gallery {
    pub fn new(app: &App) -> Self {
        let cards: Vec<_> =
            bundled::NAMES.into_iter().enumerate().filter_map(|(index, scene)| Card::of(app, index, scene)).collect();
        Self {
            buttons: cards.iter().flat_map(|card| card.buttons(app.language)).collect(),
            cards,
            chooser: Chooser::default(),
            typesetter: Typesetter::new(app.fonts.clone()),
            language: app.language,
            message: None,
        }
    }

    /// The title on a bundled scene's card.
    pub fn title_of(&self, scene: &str) -> String {
        self.cards.iter().find(|card| card.scene == scene).map(|card| card.title.clone()).unwrap_or_default()
    }

    pub fn show_message(&mut self, message: &str) {
        self.message = Some(message.replace('\n', " "));
    }

    pub fn cursor(&self) -> Cursor {
        self.chooser.cursor()
    }

    /// Handles an input, and returns what the user has chosen with it, if anything.
    pub fn input(&mut self, input: Input) -> Option<Choice> {
        self.chooser.input(&self.buttons, input)
    }

    pub fn picture(&self) -> List {
        let mut list = List::new(SIZE);
        let pen = |size, ink| Pen::new(&self.typesetter, size, ink);
        let footer = self.message.clone().unwrap_or_else(|| DesktopLabel::GalleryHelp.words(self.language));
        pen(36.0, Rgba::WHITE).bold().line(&mut list, "escena", vec2(MARGIN, 54.0), SIZE.x);
        pen(17.0, PALE).line(&mut list, &DesktopLabel::GalleryMotto.words(self.language), vec2(170.0, 53.0), SIZE.x);
        pen(14.0, PALE).line(&mut list, &footer, vec2(MARGIN, 620.0), SIZE.x - 2.0 * MARGIN);
        for card in &self.cards {
            self.draw_card(&mut list, card);
        }
        self.chooser.draw(&mut list, &self.typesetter, &self.buttons);
        list
    }

    fn draw_card(&self, list: &mut List, card: &Card) {
        let Card { scene, rect, title, picture } = card;
        let is_current = self.chooser.current.is_some_and(|choice| choice.scene == *scene);
        list.rounded(*rect, 12.0, if is_current { Rgba::rgb(0x2b4463) } else { look::CARD });
        let place = Rect::new(rect.x + 10.0, rect.y + 10.0, CARD.x - 20.0, 126.0);
        let scale = (place.size() / picture.size).min_element();
        let fitted = Rect::around(place.center(), (scale * picture.size / 2.0).round());
        list.image(Image { radius: 6.0, ..Image::filling(Source::Layer(picture.clone()), fitted) });
        let pen = Pen::new(&self.typesetter, 16.0, Rgba::WHITE).bold().fitting(title, place.w);
        pen.line(list, title, vec2(place.x, rect.y + 159.0), place.w);
    }
}
