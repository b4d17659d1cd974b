//! `Player`: one scene as a platform sees it, kept playing through reloads. Times are in milliseconds.

mod assist;
mod browser;
mod inspecting;
mod progress;
mod touch;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use escena_lang::assets::{Assets, hash_of};
use escena_lang::diagnostic::{Language, Sources, Span, Worded};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::{Body, Scene};
use escena_lang::syntax::Name;
use escena_vm::Data;
use glam::{Vec2, vec2};

use super::fingers::Fingers;
use super::host::Host;
use super::input::{Cursor, Input};
use super::inspector::Inspector;
use super::interaction;
use super::live::{Live, LoadedScene};
use super::outline::{
    Item, {self},
};
use super::outside::Outside;
use super::overlay::Overlay;
use super::parts::dialogs::{Discard, Purpose};
use super::parts::keeps::Haste;
use super::parts::news::Restart;
use super::reload::{IfUnsaved, Reloaded, Reloader};
use super::saved_game::SavedGame;
use super::world::{SceneText, World};
use crate::paint::{List, Typesetter};
use crate::words::Label;

/// The size of a window that has only errors to show.
const EMPTY_SIZE: Vec2 = vec2(640.0, 420.0);
/// What shows round a scene that does not fill its window.
const MARGIN_COLOR: Rgba = Rgba::rgb(0x10161d);
const MOST_TITLE_CHARACTERS: usize = 200;

/// Who is looking at a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Every warning is shown.
    Author,
    /// Of the warnings, only those are shown that tell why a browser cannot play the scene whole.
    Pupil,
}

/// What a platform gives a player.
pub struct Setup {
    pub host: Rc<dyn Host>,
    /// The files round the scene's own.
    pub assets: Assets,
    pub typesetter: Rc<Typesetter>,
    pub language: Language,
    /// The text of the input script, if there is one.
    pub script: Sources,
    /// The name of the scene's file, as messages show it.
    pub name: String,
    /// Which scene of a page, from 0.
    pub index: usize,
    pub seed: u64,
    pub audience: Audience,
}

pub struct Player {
    world: Rc<World>,
    name: String,
    index: usize,
    pub audience: Audience,
    now: f64,
    /// The last version that could be played.
    live: Option<Live>,
    reloader: Reloader,
    /// What the latest text has read, whether or not it could be played.
    assets: Rc<Assets>,
    /// The errors of the latest text.
    errors: Vec<Worded>,
    /// The latest text, if it waits for leave to discard unsaved work.
    waiting: Option<String>,
    overlay: Overlay,
    /// Only an author has one.
    inspector: Option<Inspector>,
    fingers: Fingers,
    /// How many of the scene's pixels make a point of the screen.
    point_size: f32,
    /// What the terminal has not been told yet.
    unreported: Vec<Worded>,
    /// The latest text has shown that only a browser could play all of it.
    needs_browser: bool,
    wants_quit: bool,
    /// The game that `attempt` last made a line of, and that line.
    last_attempt: Option<(SavedGame, String)>,
}

// Starting and reloading.
impl Player {
    pub fn new(setup: Setup, text: &str) -> Self {
        let Setup { host, mut assets, typesetter, language, script, name, index, seed, audience } = setup;
        let outside = Rc::new(Outside::new(host, assets.disk.clone()));
        assets.disk = outside.clone();
        let world = Rc::new(World {
            outside,
            language,
            typesetter,
            script,
            finger_scale: Cell::new(None),
            passes: Cell::new(0),
            is_paused: Cell::new(false),
        });
        let mut player = Self {
            reloader: Reloader::new(world.clone(), seed),
            world,
            name,
            index,
            audience,
            now: 0.0,
            live: None,
            assets: assets.into(),
            errors: Vec::new(),
            waiting: None,
            overlay: Overlay::default(),
            inspector: None,
            fingers: Fingers::default(),
            point_size: 1.0,
            unreported: Vec::new(),
            needs_browser: false,
            wants_quit: false,
            last_attempt: None,
        };
        player.load(text, IfUnsaved::Discard);
        player.overlay.withdraw_text();
        if audience == Audience::Author && player.scene().is_some_and(|scene| scene.habits.opens_without_warnings) {
            player.overlay.close_notice();
        }
        player.take_news();
        if let Some(count) = player.several_scenes() {
            player.announce_at_length(Label::NextScene { number: index + 1, count });
        }
        player
    }

    /// Takes a new text of the scene, if it can be played.
    pub fn reload(&mut self, text: &str, if_unsaved: IfUnsaved) {
        self.assets = self.assets.renewed().into();
        if let Some(inspector) = &mut self.inspector {
            inspector.journal.forget_faults();
        }
        self.load(text, if_unsaved);
        self.take_news();
        self.tell_if_blank();
    }

    fn load(&mut self, text: &str, if_unsaved: IfUnsaved) {
        self.errors.clear();
        self.waiting = None;
        self.needs_browser = false;
        self.overlay.close_notice();
        let source = SceneText { name: &self.name, text, index: self.index };
        match self.reloader.load(source, self.assets.clone(), &mut self.live, self.now, if_unsaved) {
            Reloaded::Refused(diagnostics) => {
                // A pupil cannot mend the text, and is better off with the version that plays.
                if self.audience == Audience::Author || self.live.is_none() {
                    self.errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
                }
                self.unreported.extend(diagnostics);
            }
            Reloaded::Waiting => self.waiting = Some(text.into()),
            Reloaded::Accepted { notice, warnings } => {
                let notice = if self.audience == Audience::Pupil { Label::Updated } else { notice };
                self.overlay.announce(notice, self.now);
                self.overlay.forget_warnings_except(&warnings);
                self.report(warnings);
            }
        }
    }

    /// Follows each start from nothing, whether F5 or the `init` action asked for it. `Live::restart` has done the work.
    fn restarted(&mut self, cause: Restart) {
        self.reloader.forget_games();
        if cause == Restart::ByUser {
            self.overlay.announce(Label::Restarted, self.now);
        }
    }

    /// Whether the latest text is the one that plays.
    pub fn is_current(&self) -> bool {
        self.errors.is_empty() && self.waiting.is_none()
    }

    /// A digest of what has changed on disk among the things that the scene uses, other than its own file.
    pub fn changes(&self) -> Option<u64> {
        let changes: Vec<_> = self.all_assets().iter().filter_map(|assets| assets.changes()).collect();
        (!changes.is_empty()).then(|| hash_of(changes))
    }

    /// What has been read by the latest text, by the version that plays, and by its frames.
    pub fn all_assets(&self) -> Vec<Rc<Assets>> {
        let mut all = vec![self.assets.clone()];
        all.extend(self.scenes().into_iter().map(|loaded| loaded.assets));
        all.dedup_by(|a, b| Rc::ptr_eq(a, b));
        all
    }
}

// Input and time.
impl Player {
    /// Lets `work` use the running scene, and then takes up its news.
    fn with_live<T>(&mut self, work: impl FnOnce(&mut Live) -> T) -> Option<T> {
        let result = work(self.live.as_mut()?);
        self.take_news();
        Some(result)
    }

    /// The same for something that the user has done, whose outcome a crash must not lose.
    fn act<T>(&mut self, work: impl FnOnce(&mut Live) -> T) -> Option<T> {
        self.with_live(|live| {
            let result = work(live);
            live.keep(Haste::Now);
            result
        })
    }

    fn take_news(&mut self) {
        let Some(live) = &mut self.live else { return };
        live.keep(Haste::Soon);
        let news = std::mem::take(&mut live.news);
        self.now = live.clock.now;
        self.wants_quit |= news.wants_quit;
        self.unreported.extend(news.already_shown);
        self.report(news.diagnostics);
        match news.notice {
            Some(text @ Label::SavedIn { .. }) => self.announce_at_length(text),
            Some(text) => self.overlay.announce(text, self.now),
            None => {}
        }
        if let Some(cause) = news.restart {
            self.restarted(cause);
        }
        self.withdraw_blank_notice_if_outdated();
        if news.may_reload
            && let Some(text) = self.waiting.take()
        {
            self.reload(&text, IfUnsaved::Discard);
        }
    }

    pub fn input(&mut self, input: Input) {
        if self.offer_to_inspector(input) {
            return;
        }
        match input {
            Input::Touch(touch) => return self.touch(touch),
            // Some systems move the mouse along with a finger.
            Input::Move(_) if self.fingers.are_down() => return,
            Input::Press(_) => {
                self.forget_fingers();
                self.world.finger_scale.set(None);
            }
            _ => {}
        }
        self.play(input);
    }

    /// Gives an input to the overlay or the scene.
    fn play(&mut self, input: Input) {
        match input {
            Input::Move(point) => self.overlay.follow_pointer(point),
            Input::Press(_) if self.overlay.takes_press() => return,
            Input::Close if self.live.is_none() => self.wants_quit = true,
            _ => {}
        }
        let give = |live: &mut Live| interaction::input(live, input);
        if matches!(input, Input::Move(_) | Input::Pinch(_)) {
            self.with_live(give);
        } else {
            self.act(give);
        }
    }

    /// When `advance` will next have something to do.
    pub fn next_due(&self) -> Option<f64> {
        let scene = self.live.as_ref().and_then(interaction::next_due);
        let keeping = self.live.as_ref().and_then(Live::keeping_due);
        let inspecting = self.open_inspector().and_then(|inspector| inspector.due(self.now));
        let films = self.live.as_ref().and_then(Live::films_due);
        [scene, keeping, inspecting, films, self.overlay.due(), self.fingers.due()]
            .into_iter()
            .flatten()
            .min_by(f64::total_cmp)
    }

    /// Sets the clock, and does once whatever has come due.
    pub fn advance(&mut self, now: f64) {
        self.now = now;
        self.overlay.advance(now);
        self.with_live(|live| interaction::advance(live, now));
        for input in self.fingers.advance(now) {
            self.play(input);
        }
        self.refresh_inspector();
    }

    /// Goes forward in time, stopping at each moment that something is due.
    pub fn wait(&mut self, milliseconds: f64) {
        let end = self.now + milliseconds;
        while let Some(due) = self.next_due().filter(|due| *due <= end + 1e-6) {
            self.advance(due.max(self.now));
        }
        self.advance(end.max(self.now));
    }

    /// Goes to the animation's next step, or runs a pass if it is not playing.
    pub fn tick(&mut self) {
        self.with_live(interaction::tick);
    }

    /// Evaluates something from a script. It has no value if it was abandoned, or the scene is not playing.
    pub fn evaluate(&mut self, body: &Body, span: Span) -> Option<Data> {
        self.act(|live| live.evaluate(body, span)).flatten()
    }

    /// Gives the scene what the user has chosen in the system's dialog for files.
    pub fn file_picked(&mut self, path: Option<PathBuf>) {
        self.act(|live| {
            live.with_waiting_call(&|live, call| path.clone().map_or(Ok(()), |path| live.finish_call(call, path)))
        });
    }

    pub fn has_unsaved_work(&mut self) -> bool {
        self.with_live(|live| live.would_lose_work(&Discard::Quit)).unwrap_or(false)
    }

    /// Whether the scene has quit, or has agreed to close.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// The same, and forgets it, for a window that may go on showing the scene.
    pub fn take_wants_quit(&mut self) -> bool {
        std::mem::take(&mut self.wants_quit)
    }

    /// Whether the user has yet to answer if the scene may close.
    pub fn is_asking_to_quit(&self) -> bool {
        let is_quit = |purpose: &Purpose| matches!(purpose, Purpose::Discard(Discard::Quit));
        self.live.as_ref().is_some_and(|live| live.popups.has(is_quit))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // A panic may have left the values half changed, so those that were last written stand.
        if let Some(live) = self.live.as_mut().filter(|_| !std::thread::panicking()) {
            live.keep(Haste::Now);
        }
    }
}

// Faults and notices.
impl Player {
    fn report(&mut self, diagnostics: Vec<Worded>) {
        for diagnostic in diagnostics {
            if !diagnostic.is_error() && (self.audience == Audience::Author || diagnostic.calls_for_a_pack()) {
                self.overlay.warn_once(&diagnostic);
            }
            self.unreported.push(diagnostic);
        }
    }

    /// What keeps the scene from playing.
    pub fn errors(&self) -> &[Worded] {
        self.live.as_ref().and_then(Live::fault).map_or(&self.errors, std::slice::from_ref)
    }

    /// The errors and warnings since the last call, for the terminal.
    pub fn take_diagnostics(&mut self) -> Vec<Worded> {
        if let Some(inspector) = &mut self.inspector {
            inspector.journal.add_faults(&self.unreported, self.world.language);
        }
        self.needs_browser |= self.unreported.iter().any(Worded::calls_for_a_browser);
        std::mem::take(&mut self.unreported)
    }

    /// Whether any of the diagnostics taken of the latest text is of something that only a browser can play.
    pub fn needs_browser(&self) -> bool {
        self.needs_browser
    }

    /// What `_Print_` has written since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        let lines = self.live.as_mut().map(|live| live.stage.vm.take_log()).unwrap_or_default();
        if let Some(inspector) = &mut self.inspector {
            inspector.journal.add_printed(&lines);
        }
        lines
    }

    /// Shows an error that is not in the scene's text, such as that its file cannot be read.
    pub fn fail(&mut self, error: Worded) {
        self.errors = vec![error.clone()];
        self.unreported.push(error);
    }

    /// Shows a fault that leaves the scene as it was.
    pub fn warn(&mut self, fault: Worded) {
        self.overlay.warn(fault);
    }

    /// Shows a notice for long enough to read a path in it.
    pub fn announce_at_length(&mut self, text: Label) {
        self.overlay.announce_at_length(text, self.now);
    }
}

// What is playing, and how it looks.
impl Player {
    /// Whether a scene is running, and not paused by an error.
    pub fn is_playing(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.fault().is_none())
    }

    pub fn language(&self) -> Language {
        self.world.language
    }

    /// The last version that could be played.
    pub fn scene(&self) -> Option<&Scene> {
        self.live.as_ref().map(|live| &*live.stage.scene)
    }

    /// That version, and then the pages in its frames.
    pub fn scenes(&self) -> Vec<LoadedScene> {
        self.live.as_ref().map(Live::scenes).unwrap_or_default()
    }

    /// Every variable that has a value.
    pub fn dump(&self) -> BTreeMap<Name, Data> {
        self.live.as_ref().map(|live| live.stage.vm.dump()).unwrap_or_default()
    }

    /// The instructions of the version that plays.
    pub fn listing(&self) -> Option<String> {
        self.live.as_ref().map(|live| live.stage.vm.listing(&live.stage.scene.sources))
    }

    /// Which scene of its page it is, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The index of the scene after this one, going round, if its page has several.
    pub fn next_index(&self) -> Option<usize> {
        self.several_scenes().map(|count| (self.index + 1) % count)
    }

    /// How many scenes its page has, if more than one.
    fn several_scenes(&self) -> Option<usize> {
        self.scene().map(|scene| scene.siblings).filter(|count| *count > 1)
    }

    pub fn size(&self) -> Vec2 {
        self.live.as_ref().map_or(EMPTY_SIZE, |live| live.stage.size)
    }

    /// Whether it takes the window's size, instead of being scaled to it. Beside the inspector it keeps the size it had.
    pub fn covers(&self) -> bool {
        self.scene().is_some_and(|scene| scene.settings.covers) && self.open_inspector().is_none()
    }

    /// The scene's title or its file's name, fit for a title bar.
    pub fn title(&self) -> String {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let title = self.live.as_ref().and_then(Live::title).unwrap_or(file);
        let characters = title.chars().take(MOST_TITLE_CHARACTERS);
        characters.map(|character| if character.is_control() { ' ' } else { character }).collect()
    }

    pub fn cursor(&self) -> Cursor {
        let over_inspector = self.open_inspector().and_then(Inspector::cursor);
        over_inspector.or(self.live.as_ref().map(interaction::cursor)).unwrap_or(Cursor::Arrow)
    }

    /// The picture of the last pass, with its pop-up but with no panel or notice.
    pub fn picture(&self) -> Option<List> {
        self.live.as_ref().map(Live::compose)
    }

    /// All that is shown, in the order in which a screen reader should read it.
    pub fn outline(&self) -> Vec<Item> {
        let mut items = self.live.as_ref().map(outline::outline).unwrap_or_default();
        let fault = self.live.as_ref().and_then(Live::fault).filter(|_| self.errors.is_empty());
        items.extend(self.overlay.outline(fault.map_or(&self.errors[..], std::slice::from_ref), self.world.language));
        if let Some(inspector) = self.open_inspector() {
            inspector.add_to_outline(&mut items);
        }
        items
    }

    /// All that a window of this size shows: the scene with its corner at `corner`, under the panel and the notice.
    /// `paper` is what shows through a scene that is not opaque.
    pub fn frame(&mut self, window: Vec2, corner: Vec2, paper: Rgba) -> List {
        let mut list = List::new(window);
        let place = Rect::at(corner, self.size());
        if place != list.bounds || self.live.is_none() {
            list.rect(Rect::sized(window.ceil()), MARGIN_COLOR);
        }
        if let Some(picture) = self.picture() {
            let mut sheet = List::new(place.size());
            sheet.rect(sheet.bounds, paper);
            sheet.group(picture, sheet.bounds);
            list.group(sheet, place);
        }
        if self.open_inspector().is_some() {
            self.draw_with_inspector(&mut list, corner);
        } else {
            self.draw_overlay(&mut list, corner);
        }
        list
    }

    /// Adds the panel of errors and the notice.
    pub fn draw_overlay(&mut self, list: &mut List, corner: Vec2) {
        let (errors, advice) = match self.live.as_ref().map(Live::fault) {
            None => (&self.errors[..], Label::WaitingForSave),
            Some(Some(fault)) if self.errors.is_empty() => (std::slice::from_ref(fault), Label::Paused),
            Some(_) => (&self.errors[..], Label::StillPlaying),
        };
        let advice = if self.audience == Audience::Pupil { Label::TellTheAuthor } else { advice };
        self.overlay.draw(list, corner, errors, &advice, &self.world);
    }
}
