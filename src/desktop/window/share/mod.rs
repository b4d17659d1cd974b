//! The Share panel, which fills the window until the user goes back. A class that is started here outlasts the panel.
//!
//! | Module | Job |
//! |---|---|
//! | `choices`, `class_view`, `files_view` | Its screens: the four ways of sharing, a class that is playing, and what is given out |
//! | `jobs` | Doing each of the four |

mod choices;
mod class_view;
mod files_view;
mod jobs;

use std::ffi::OsStr;
use std::time::{Duration, Instant};

use escena_author::App;
use escena_author::pack::{Inventory, USUAL_MAX_GRADE};
use escena_author::paths::folder_of;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::keystroke::{Key, Shortcut};
use escena_player::paint::{List, Typesetter};
use escena_player::{Cursor, Input};
use glam::{Vec2, vec2};

pub use self::jobs::Subject;
use self::jobs::{Choices, Job, Output, WAYS, Way};
use super::buttons::{Chooser, PushButton};
use super::look::{AMBER, PALE, Pen};
use crate::serve::Server;
use crate::words::Phrase;

pub const SIZE: Vec2 = vec2(900.0, 736.0);
const MARGIN: f32 = 28.0;
/// The scales on which schools give grades, for a package's full mark.
const MAX_GRADES: [u8; 5] = [USUAL_MAX_GRADE, 10, 20, 7, 5];
/// The numbers of different copies that a worksheet can have.
const COPIES: [usize; 8] = [1, 2, 4, 20, 25, 30, 35, 40];
/// How often the panel polls a job or a class.
const POLL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Back,
    Start(Way),
    AnotherMaxGrade,
    MoreCopies,
    ToggleKey,
    Open(Way),
    ShowInFolder(Way),
    ShowChoices,
    ShowClass,
    ShowFiles(Way),
    PreviousPage,
    NextPage,
    AnotherAddress,
    SeeMarks,
    ShowSheet,
    EndClass,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Screen {
    Closed,
    Choices,
    Class,
    /// The files that one way of sharing gives out. Pages count from 0.
    Files {
        way: Way,
        page: usize,
    },
}

/// A class that is playing.
struct Class {
    server: Server,
    /// The server's addresses, as of the last poll.
    addresses: Vec<String>,
    /// How many times the teacher has asked for the next address.
    address_choice: usize,
}

pub struct Share {
    app: App,
    typesetter: Typesetter,
    screen: Screen,
    subject: Subject,
    /// One for each of `WAYS`.
    jobs: [Job; WAYS.len()],
    choices: Choices,
    class: Option<Class>,
    chooser: Chooser<Action>,
    /// What the bottom line says in place of the help.
    message: Option<Phrase>,
    next_look: Instant,
}

fn next_of<T: Copy + PartialEq>(all: &[T], present: T) -> T {
    all[all.iter().position(|own| *own == present).map_or(0, |place| place + 1) % all.len()]
}

impl Share {
    pub fn new(app: &App) -> Self {
        Self {
            app: app.clone(),
            typesetter: Typesetter::new(app.fonts.clone()),
            screen: Screen::Closed,
            subject: Subject::default(),
            jobs: Default::default(),
            choices: Choices { max_grade: MAX_GRADES[0], copies: COPIES[0], has_key: true },
            class: None,
            chooser: Chooser::default(),
            message: None,
            next_look: Instant::now(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.screen != Screen::Closed
    }

    pub fn open(&mut self, subject: Subject) {
        let is_same = (&subject.path, subject.index) == (&self.subject.path, self.subject.index);
        // Earlier results may come from an earlier version of the scene.
        for job in self.jobs.iter_mut().filter(|job| !(is_same && job.is_working())) {
            *job = Job::NotAsked;
        }
        self.subject = subject;
        self.show(if is_same && self.class.is_some() { Screen::Class } else { Screen::Choices });
    }

    pub fn close(&mut self) {
        self.show(Screen::Closed);
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.chooser.current = None;
        self.message = None;
    }

    pub fn has_class(&self) -> bool {
        self.class.is_some()
    }

    /// Whether the window may close. If that would stop a class, the first try only says so.
    pub fn allows_quitting(&mut self) -> bool {
        if self.class.is_none() || self.is_warning_of_quitting() {
            return true;
        }
        self.show(Screen::Class);
        self.message = Some(Phrase::ClassIsOn);
        false
    }

    /// Whether the panel has just warned that closing the window would stop a class.
    pub fn is_warning_of_quitting(&self) -> bool {
        self.message == Some(Phrase::ClassIsOn)
    }

    pub fn input(&mut self, input: Input) {
        let action = match input {
            Input::Key(stroke) if stroke.key == Key::Escape || stroke.shortcut() == Some(Shortcut::Share) => {
                Some(Action::Back)
            }
            Input::Key(stroke) if stroke.key == Key::PageUp => Some(Action::PreviousPage),
            Input::Key(stroke) if stroke.key == Key::PageDown => Some(Action::NextPage),
            _ => self.chooser.input(&self.buttons(), input),
        };
        if let Some(action) = action {
            self.message = None;
            if matches!(action, Action::MoreCopies | Action::ToggleKey) {
                self.jobs[Way::Worksheet as usize] = Job::NotAsked;
            }
            self.perform(action);
        }
    }

    fn perform(&mut self, action: Action) {
        let made = |way: Way| self.jobs[way as usize].output().map(|output| output.path.clone());
        let server = self.class.as_ref().map(|class| &class.server);
        match action {
            Action::Back => match self.screen {
                Screen::Files { way: Way::Class, .. } => self.show(Screen::Class),
                Screen::Files { .. } => self.show(Screen::Choices),
                _ => self.close(),
            },
            Action::ShowFiles(way) => self.show(Screen::Files { way, page: 0 }),
            Action::PreviousPage => self.turn_page(-1),
            Action::NextPage => self.turn_page(1),
            Action::Start(way) => {
                self.jobs[way as usize] = Job::start(way, &self.subject, self.choices, &self.app.locale)
            }
            Action::AnotherMaxGrade => self.choices.max_grade = next_of(&MAX_GRADES, self.choices.max_grade),
            Action::MoreCopies => self.choices.copies = next_of(&COPIES, self.choices.copies),
            Action::ToggleKey => self.choices.has_key = !self.choices.has_key,
            Action::Open(way) => self.open_outside(made(way)),
            Action::ShowInFolder(way) => self.open_outside(made(way).as_deref().map(folder_of)),
            Action::ShowChoices => self.show(Screen::Choices),
            Action::ShowClass => self.show(Screen::Class),
            Action::SeeMarks => self.open_outside(server.and_then(Server::teachers_address)),
            Action::ShowSheet => {
                self.open_outside(server.and_then(Server::class_summary).map(|summary| summary.folder.clone()))
            }
            Action::AnotherAddress => {
                if let Some(class) = &mut self.class {
                    class.address_choice += 1;
                }
            }
            Action::EndClass => self.end_class(),
        }
    }

    fn turn_page(&mut self, by: isize) {
        if let (Screen::Files { way, .. }, Some((inventory, page))) = (self.screen, self.shown_files()) {
            let page = page.saturating_add_signed(by).min(files_view::page_count(&inventory) - 1);
            self.screen = Screen::Files { way, page };
        }
    }

    /// Hands a file, a folder or an address to whatever opens it on this system.
    fn open_outside(&mut self, place: Option<impl AsRef<OsStr>>) {
        if let Some(place) = place.filter(|place| open::that_detached(place).is_err()) {
            self.message = Some(Phrase::CannotOpen { place: place.as_ref().to_string_lossy().into() });
        }
    }

    /// Ends the class. Its card then says where the sheet of marks is.
    fn end_class(&mut self) {
        let Some(Class { server, .. }) = self.class.take() else { return };
        let sheet = server.class_summary().and_then(|summary| summary.newest_file());
        server.end_class();
        self.jobs[Way::Class as usize] =
            sheet.map_or(Job::NotAsked, |path| Job::Made(Output { path, warning: None, inventory: None }));
        self.show(Screen::Choices);
    }

    /// When `update` should next be called.
    pub fn due(&self) -> Option<Instant> {
        let follows_class = matches!(self.screen, Screen::Class | Screen::Files { way: Way::Class, .. });
        (follows_class || self.jobs.iter().any(Job::is_working)).then_some(self.next_look)
    }

    /// Polls the jobs and the class. Returns whether the picture may have changed.
    pub fn update(&mut self) -> bool {
        if self.due().is_none_or(|due| due > Instant::now()) {
            return false;
        }
        self.next_look = Instant::now() + POLL;
        for way in WAYS {
            let job = &mut self.jobs[way as usize];
            let was_working = job.is_working();
            if let Some(server) = job.collect() {
                self.class = Some(Class { server, addresses: Vec::new(), address_choice: 0 });
                self.show(Screen::Class);
            } else if was_working && job.output().is_some() && self.chooser.current == Some(Action::Start(way)) {
                self.chooser.current = Some(Action::Open(way));
            }
        }
        if let Some(class) = &mut self.class {
            class.addresses = class.server.network_addresses();
        }
        self.is_open()
    }

    pub fn cursor(&self) -> Cursor {
        self.chooser.cursor()
    }

    fn words(&self, phrase: Phrase) -> String {
        phrase.words(self.app.language)
    }

    fn pen(&self, size: f32, ink: Rgba) -> Pen<'_> {
        Pen::new(&self.typesetter, size, ink)
    }

    fn shown_class(&self) -> Option<&Class> {
        self.class.as_ref().filter(|_| self.screen == Screen::Class)
    }

    /// The list of files that is on the screen, and its page. A class's list may have shrunk since the page was chosen.
    fn shown_files(&self) -> Option<(Inventory, usize)> {
        let Screen::Files { way, page } = self.screen else { return None };
        let inventory = match way {
            Way::Class => self.class.as_ref()?.server.inventory(),
            _ => self.jobs[way as usize].output()?.inventory.clone()?,
        };
        let page = page.min(files_view::page_count(&inventory) - 1);
        Some((inventory, page))
    }

    fn buttons(&self) -> Vec<PushButton<Action>> {
        let mut buttons = match (self.shown_files(), self.shown_class()) {
            (Some((inventory, page)), _) => files_view::buttons(self, &inventory, page),
            (None, Some(class)) => class_view::buttons(self, class),
            (None, None) => choices::buttons(self),
        };
        let corner = Rect::new(SIZE.x - MARGIN - 100.0, 24.0, 100.0, 36.0);
        buttons.push(PushButton::new(Action::Back, corner, self.words(Phrase::Back)));
        buttons
    }

    pub fn picture(&self) -> List {
        let mut list = List::new(SIZE);
        let (heading, help) = match (self.shown_files(), self.shown_class()) {
            (Some((inventory, page)), _) => {
                files_view::draw(&mut list, self, &inventory, page);
                (inventory.summary(self.app.language), Phrase::FilesHelp)
            }
            (None, Some(class)) => {
                class_view::draw(&mut list, self, class);
                (class.server.title(), Phrase::ClassHelp)
            }
            (None, None) => {
                choices::draw(&mut list, self);
                (format!("{}: {}", self.words(Phrase::Share), self.subject.title), Phrase::ShareHelp)
            }
        };
        let room = SIZE.x - 2.0 * MARGIN;
        self.pen(26.0, Rgba::WHITE).bold().line(&mut list, &heading, vec2(MARGIN, 52.0), room - 120.0);
        let ink = if self.message.is_some() { AMBER } else { PALE };
        let footer = self.words(self.message.clone().unwrap_or(help));
        self.pen(14.0, ink).line(&mut list, &footer, vec2(MARGIN, SIZE.y - 20.0), room);
        self.chooser.draw(&mut list, &self.typesetter, &self.buttons());
        list
    }
}
