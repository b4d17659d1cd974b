//! The gallery's New: it takes a list or a folder, and shows each activity that suits it with that content.

use std::path::{Path, PathBuf};

use escena_author::paths::folder_of;
use escena_author::short_scene::{self, Suggestion};
use escena_author::words::NewLabel;
use escena_author::{App, Done, playing};
use escena_lang::assets::splitting::stem;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_player::paint::{List, Typesetter};
use escena_player::{Cursor, Input};
use glam::{Vec2, vec2};
use tempfile::TempDir;

use super::buttons::{Chooser, PushButton};
use super::gallery::SIZE;
use super::look::{self, AMBER, PALE, Pen, Preview};
use crate::disk::{documents_folder, free_path};

const MARGIN: f32 = 28.0;
const CARD: Vec2 = vec2(196.0, 232.0);
const GAP: f32 = 16.0;
const COLUMNS: usize = 5;
/// The window in which each activity is pictured, small so that its words can be read on a card.
const PREVIEW: Vec2 = vec2(480.0, 470.0);

/// What the teacher asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Pick(Picking),
    Paste,
    NextSheet,
    Back,
    /// To make the activity on this card.
    Make(usize),
}

/// What the system's dialog is to choose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picking {
    List,
    Folder,
}

struct Card {
    suggestion: Suggestion,
    picture: Preview,
}

pub struct Starter {
    app: App,
    /// The list or the folder.
    content: PathBuf,
    /// Where a pasted list waits until an activity is chosen.
    scratch: Option<TempDir>,
    /// The names of a workbook's sheets if it has several, with the one that is shown first.
    sheets: Vec<String>,
    cards: Vec<Card>,
    /// How the list was read or, with no cards, why it gives none.
    message: String,
    chooser: Chooser<Wish>,
    typesetter: Typesetter,
}

fn place_of(index: usize) -> Rect {
    Rect::at(vec2(MARGIN, 176.0) + (CARD + GAP) * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32), CARD)
}

impl Starter {
    pub fn new(app: &App) -> Self {
        Self {
            app: app.clone(),
            content: PathBuf::new(),
            scratch: None,
            sheets: Vec::new(),
            cards: Vec::new(),
            message: String::new(),
            chooser: Chooser::default(),
            typesetter: Typesetter::new(app.fonts.clone()),
        }
    }

    fn name(&self) -> String {
        self.content.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Shows what can be made of a list or a folder.
    pub fn offer(&mut self, content: &Path) {
        self.content = std::path::absolute(content).unwrap_or(content.into());
        self.scratch.take_if(|scratch| !content.starts_with(scratch.path()));
        self.sheets = self.app.assets(&self.content).sheet_names(&self.name());
        if self.sheets.len() == 1 {
            self.sheets.clear();
        }
        self.make_cards();
    }

    pub fn show_next_sheet(&mut self) {
        self.sheets.rotate_left(1);
        self.make_cards();
    }

    fn make_cards(&mut self) {
        let (app, name, scene) = (&self.app, self.name(), self.content.with_file_name("new.scene"));
        let sheet = self.sheets.first().map_or("", String::as_str);
        let found = short_scene::suggestions(&app.assets(&scene), &name, sheet, app.language);
        self.message = match &found {
            Ok(_) => NewLabel::NothingSuits { file: name }.words(app.language),
            Err(missing) => app.error(Path::new(""), missing.message.clone(), missing.hint.clone()).sentences(),
        };
        self.cards.clear();
        for suggestion in found.unwrap_or_default() {
            let mut player = playing::read_only(app, &scene, &suggestion.text, 0);
            player.input(Input::Resize(PREVIEW));
            let Some(picture) = Preview::of(&player) else { continue };
            if self.cards.is_empty() {
                self.message = playing::list_notes(&player).join(". ");
            }
            self.cards.push(Card { suggestion, picture });
        }
    }

    /// Shows what can be made of the clipboard's text.
    pub fn paste(&mut self, text: Option<String>) {
        let file = format!("{}.txt", NewLabel::ListName.words(self.app.language));
        let stored = text.filter(|text| !text.trim().is_empty()).and_then(|text| {
            let scratch = TempDir::new().ok()?;
            std::fs::write(scratch.path().join(&file), format!("\u{feff}{text}")).ok().map(|()| scratch)
        });
        match stored.as_ref().map(|scratch| scratch.path().join(&file)) {
            Some(path) => {
                self.scratch = stored;
                self.offer(&path);
            }
            None => self.show_message(&NewLabel::NothingCopied.words(self.app.language)),
        }
    }

    pub fn show_message(&mut self, message: &str) {
        self.message = message.into();
    }

    /// Writes the scene of a card beside its content, and gives its path. A pasted list gets a folder among the documents.
    pub fn make(&self, index: usize) -> Done<PathBuf> {
        let (app, Suggestion { kind, text }) = (&self.app, &self.cards[index].suggestion);
        let write = |path: PathBuf, bytes: &[u8]| {
            app.disk.write(&path, bytes).map_err(|error| app.unwritable(&path, error)).map(|()| path)
        };
        if self.scratch.is_none() {
            let name = format!("{}-{}", stem(&self.name()), kind.name);
            return write(free_path(folder_of(&self.content), &name, ".scene"), text.as_bytes());
        }
        let folder = free_path(&documents_folder(), &kind.name, "");
        let list = std::fs::read(&self.content).map_err(|error| app.unwritable(&folder, error))?;
        write(folder.join(self.name()), &list)?;
        write(folder.join(format!("{}.scene", kind.name)), text.as_bytes())
    }

    fn buttons(&self) -> Vec<PushButton<Wish>> {
        let button = |wish, label: NewLabel, x, width| {
            PushButton::new(wish, Rect::new(x, 76.0, width, 38.0), label.words(self.app.language))
        };
        let mut buttons = vec![
            button(Wish::Pick(Picking::List), NewLabel::ChooseList, MARGIN, 196.0),
            button(Wish::Pick(Picking::Folder), NewLabel::ChooseFolder, 240.0, 280.0),
            button(Wish::Paste, NewLabel::Paste, 536.0, 280.0),
            button(Wish::Back, NewLabel::Back, SIZE.x - MARGIN - 120.0, 120.0),
        ];
        if !self.sheets.is_empty() {
            buttons.push(button(Wish::NextSheet, NewLabel::NextSheet, 828.0, 112.0));
        }
        for (index, card) in self.cards.iter().enumerate() {
            let (reach, name) = (place_of(index), &card.suggestion.kind.name);
            let rect = Rect::new(reach.x + 10.0, reach.y + CARD.y - 40.0, CARD.x - 20.0, 30.0);
            buttons.push(PushButton { reach, ..PushButton::new(Wish::Make(index), rect, name.clone()).main() });
        }
        buttons
    }

    pub fn cursor(&self) -> Cursor {
        self.chooser.cursor()
    }

    pub fn input(&mut self, input: Input) -> Option<Wish> {
        match input {
            Input::Key(stroke) if stroke.key == Key::Escape => Some(Wish::Back),
            Input::Key(stroke) if Keystroke::parse("Ctrl+v").is_some_and(|paste| paste.matches(&stroke)) => {
                Some(Wish::Paste)
            }
            _ => self.chooser.input(&self.buttons(), input),
        }
    }

    pub fn picture(&self) -> List {
        let (mut list, language) = (List::new(SIZE), self.app.language);
        let pen = |size, ink| Pen::new(&self.typesetter, size, ink);
        pen(30.0, Rgba::WHITE).bold().line(&mut list, &NewLabel::New.words(language), vec2(MARGIN, 52.0), SIZE.x);
        pen(17.0, PALE).line(&mut list, &NewLabel::Invitation.words(language), vec2(290.0, 51.0), SIZE.x);
        let width = SIZE.x - 2.0 * MARGIN;
        let ink = if self.cards.is_empty() { AMBER } else { PALE };
        pen(15.0, ink).paragraph(&mut list, &self.message, Rect::new(MARGIN, 128.0, width, 44.0));
        if self.cards.is_empty() {
            let plate = Rect::new(MARGIN, 176.0, width, 2.0 * CARD.y + GAP);
            look::card(&mut list, plate, false);
            pen(20.0, PALE).paragraph(
                &mut list,
                &NewLabel::Help.words(language),
                Rect::around(plate.center(), vec2(380.0, 60.0)),
            );
        }
        for (index, card) in self.cards.iter().enumerate() {
            let rect = place_of(index);
            look::card(&mut list, rect, self.chooser.current == Some(Wish::Make(index)));
            card.picture.draw(&mut list, Rect::new(rect.x + 10.0, rect.y + 10.0, CARD.x - 20.0, CARD.y - 58.0));
        }
        self.chooser.draw(&mut list, &self.typesetter, &self.buttons());
        list
    }
}
