//! The gallery of bundled scenes, which opens when no scene is named.

use std::rc::Rc;

use glam::{Vec2, vec2};

use crate::app::{App, bundled};
use crate::assets::Font;
use crate::diagnostic::{Label, Language};
use crate::paint::{Image, Layer, List, Source, Typesetter};
use crate::player::{Button, Input};
use crate::primitives::{Rect, Rgba};

pub const SIZE: Vec2 = vec2(900.0, 640.0);
const CARD: Vec2 = vec2(268.0, 236.0);
const COLUMNS: usize = 3;
const BOLD: Font = Font { bold: true, ..Font::plain(crate::assets::Family::Sans) };

/// A scene, and whether it is to be copied and edited.
pub type Choice = (usize, bool);

pub struct Gallery {
    /// Each scene's name, title and first picture.
    scenes: Vec<(&'static str, String, Rc<Layer>)>,
    typesetter: Typesetter,
    language: Language,
    pub chosen: Option<Choice>,
    pub message: Option<String>,
}

fn card(index: usize) -> Rect {
    Rect::at(vec2(28.0, 92.0) + (CARD + 20.0) * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32), CARD)
}

fn button((index, copies): Choice) -> Rect {
    let card = card(index);
    if copies {
        Rect::new(card.x + 100.0, card.bottom() - 42.0, 156.0, 30.0)
    } else {
        Rect::new(card.x + 12.0, card.bottom() - 42.0, 80.0, 30.0)
    }
}

impl Gallery {
    pub fn new(app: &App) -> Self {
        let scene = |name| {
            let path = bundled::path_of(name);
            let player = app.trial(&path, &app.read(&path).ok()?, 0);
            let title = player.title().split(['—', ':']).next().unwrap_or_default().trim().to_owned();
            player.live.map(|live| (name, title, Layer::of(live.compose(), live.stage.size)))
        };
        Self {
            scenes: bundled::NAMES.into_iter().filter_map(scene).collect(),
            typesetter: Typesetter::new(app.fonts.clone()),
            language: app.language,
            chosen: None,
            message: None,
        }
    }

    /// Gives a scene's name, and whether to copy it, once the user has chosen.
    pub fn input(&mut self, input: &Input) -> Option<(&'static str, bool)> {
        let count = self.scenes.len();
        let stop = self.chosen.map(|(index, copies)| 2 * index + usize::from(copies));
        let by = match input {
            Input::Move(at) => {
                self.chosen = (0..count)
                    .find(|index| card(*index).contains(*at))
                    .map(|index| (index, button((index, true)).contains(*at)));
                return None;
            }
            Input::Key(key) if !matches!(key.name.as_str(), "Enter" | "Space") => match key.name.as_str() {
                "ArrowLeft" => -1,
                "Tab" if key.shift => -1,
                "Tab" | "ArrowRight" => 1,
                "ArrowUp" => -2 * COLUMNS as isize,
                "ArrowDown" => 2 * COLUMNS as isize,
                _ => return None,
            },
            Input::Key(_) | Input::Release(Button::Left) => {
                return self.chosen.map(|(index, copies)| (self.scenes[index].0, copies));
            }
            _ => return None,
        };
        let stop = stop.map_or(0, |stop| (stop as isize + by).rem_euclid(2 * count as isize) as usize);
        self.chosen = (count > 0).then_some((stop / 2, stop % 2 == 1));
        None
    }

    pub fn frame(&self, window: Vec2, corner: Vec2) -> List {
        let (mut whole, mut list, pale) = (List::new(window), List::new(SIZE), Rgba::rgb(0xa9b8c9));
        whole.rect(Rect::sized(window.ceil()), Rgba::rgb(0x16263a));
        let write = |list: &mut List, text: &str, at, font, size, ink: Rgba| {
            self.typesetter.write(list, text, at, font, size, ink)
        };
        write(&mut list, "escena", vec2(28.0, 56.0), BOLD, 36.0, Rgba::WHITE);
        write(&mut list, &Label::GalleryMotto.words(self.language), vec2(170.0, 55.0), Font::default(), 17.0, pale);
        write(
            &mut list,
            self.message.as_ref().unwrap_or(&Label::GalleryHelp.words(self.language)),
            vec2(28.0, 618.0),
            Font::default(),
            14.0,
            pale,
        );
        for (index, (_, title, layer)) in self.scenes.iter().enumerate() {
            let (card, is_chosen) = (card(index), self.chosen.is_some_and(|(own, _)| own == index));
            list.rounded(card, 12.0, Rgba::rgb(if is_chosen { 0x2f4a6b } else { 0x223650 }));
            let room = Rect::new(card.x + 12.0, card.y + 12.0, CARD.x - 24.0, 146.0);
            let part = Rect::around(
                Vec2::splat(0.5),
                room.size() / layer.size / (room.size() / layer.size).max_element() / 2.0,
            );
            list.image(Image { radius: 7.0, part, ..Image::filling(Source::Layer(layer.clone()), room) });
            write(&mut list, title, vec2(card.x + 12.0, card.y + 183.0), BOLD, 17.0, Rgba::WHITE);
            for (copies, label, colors) in
                [(false, Label::Play, [0x1f9d8b, 0x27bda7]), (true, Label::CopyAndEdit, [0x3d587a, 0x5578a5])]
            {
                let (rect, text) = (button((index, copies)), label.words(self.language));
                list.rounded(rect, 6.0, Rgba::rgb(colors[usize::from(self.chosen == Some((index, copies)))]));
                write(
                    &mut list,
                    &text,
                    vec2(rect.center().x - self.typesetter.fonts.width(&text, BOLD, 14.0) / 2.0, rect.y + 20.0),
                    BOLD,
                    14.0,
                    Rgba::WHITE,
                );
            }
        }
        whole.group(list, Rect::at(corner, SIZE));
        whole
    }
}
