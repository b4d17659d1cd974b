//! The gallery of bundled scenes and of the teacher's recent ones, which opens when no scene is named.

use std::path::PathBuf;

use escena_author::paths::lesson_name;
use escena_author::words::NewLabel;
use escena_author::{App, bundled, playing};
use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::{List, Typesetter};
use escena_player::{Cursor, Input};
use glam::{Vec2, vec2};

use super::buttons::{Chooser, PushButton};
use super::look::{self, PALE, Pen, Preview};
use crate::recent;
use crate::words::{DesktopLabel, Phrase};

pub const SIZE: Vec2 = vec2(1100.0, 680.0);
const MARGIN: f32 = 28.0;
const CARD: Vec2 = vec2(164.0, 246.0);
const GAP: f32 = 12.0;
const COLUMNS: usize = 6;
/// The first of the buttons of recent scenes, and how many fit in their row.
const RECENT: Rect = Rect { x: 90.0, y: 604.0, w: 157.0, h: 30.0 };
const MOST_RECENT: usize = 6;

/// What a card's buttons offer to do with its scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Play,
    Share,
    CopyAndEdit,
}

/// What the user has chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// A bundled scene, by its name.
    Bundled(&'static str, Offer),
    New,
    /// A recent scene, by its place among them.
    Recent(usize),
}

struct Card {
    scene: &'static str,
    rect: Rect,
    title: String,
    picture: Preview,
}

impl Card {
    fn of(app: &App, index: usize, scene: &'static str) -> Option<Self> {
        let path = bundled::path_of(scene);
        let player = playing::read_only(app, &path, &app.read(&path).ok()?, 0);
        let title = player.title().split(['—', ':']).next().unwrap_or_default().trim().to_owned();
        let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let rect = Rect::at(vec2(MARGIN, 82.0) + (CARD + GAP) * place, CARD);
        Some(Self { scene, rect, title, picture: Preview::of(&player)? })
    }

    fn buttons(&self, language: Language) -> [PushButton<Choice>; 3] {
        let button = |offer, label, rect: Rect| {
            PushButton::new(Choice::Bundled(self.scene, offer), rect.moved(self.rect.corner()), label)
        };
        let play = button(Offer::Play, DesktopLabel::Play.words(language), Rect::new(8.0, 170.0, 58.0, 30.0));
        [
            // A click anywhere on a card plays its scene, except on the other buttons.
            PushButton { reach: self.rect, ..play.main() },
            button(Offer::Share, Phrase::Share.words(language), Rect::new(72.0, 170.0, 84.0, 30.0)),
            button(Offer::CopyAndEdit, DesktopLabel::CopyAndEdit.words(language), Rect::new(8.0, 206.0, 148.0, 30.0)),
        ]
    }
}

pub struct Gallery {
    cards: Vec<Card>,
    pub recent: Vec<PathBuf>,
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
        let mut buttons: Vec<_> = cards.iter().flat_map(|card| card.buttons(app.language)).collect();
        let recent: Vec<_> = recent::scenes(app).into_iter().take(MOST_RECENT).collect();
        for (index, path) in recent.iter().enumerate() {
            let rect = RECENT.moved(vec2(index as f32 * (RECENT.w + 8.0), 0.0));
            buttons.push(PushButton::new(Choice::Recent(index), rect, lesson_name(path).chars().take(26).collect()));
        }
        let corner = Rect::new(SIZE.x - MARGIN - CARD.x, 22.0, CARD.x, 42.0);
        buttons.push(PushButton::new(Choice::New, corner, format!("+  {}", NewLabel::New.words(app.language))).main());
        Self {
            buttons,
            recent,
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
        pen(14.0, PALE).line(&mut list, &footer, vec2(MARGIN, 662.0), SIZE.x - 2.0 * MARGIN);
        if !self.recent.is_empty() {
            pen(14.0, Rgba::WHITE).line(
                &mut list,
                &NewLabel::Recent.words(self.language),
                vec2(MARGIN, 624.0),
                RECENT.x,
            );
        }
        for card in &self.cards {
            self.draw_card(&mut list, card);
        }
        self.chooser.draw(&mut list, &self.typesetter, &self.buttons);
        list
    }

    fn draw_card(&self, list: &mut List, card: &Card) {
        let Card { scene, rect, title, picture } = card;
        look::card(list, *rect, matches!(self.chooser.current, Some(Choice::Bundled(current, _)) if current == *scene));
        let place = Rect::new(rect.x + 10.0, rect.y + 10.0, CARD.x - 20.0, 126.0);
        picture.draw(list, place);
        let pen = Pen::new(&self.typesetter, 16.0, Rgba::WHITE).bold().fitting(title, place.w);
        pen.line(list, title, vec2(place.x, rect.y + 159.0), place.w);
    }
}
