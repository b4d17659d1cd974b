//! Input and elapsed time to passes. `Live` plays one version of a scene; `Player` keeps one playing through reloads.

mod animation;
mod editor;
mod effects;
mod frames;
mod host;
mod keys;
mod live;
mod operate;
mod pointer;
mod popup;
pub mod saved_game;
mod saving;
mod spaces;

use std::collections::HashSet;
use std::rc::Rc;

use glam::{Vec2, vec2};

pub use host::{Host, Picked, Progress, SoundCommand};
pub use live::{Button, Cursor, Input, Live, World};

use self::popup::Deed;
use crate::assets::{Assets, hash_of};
use crate::diagnostic::{Label, Worded};
use crate::paint::{List, notices};
use crate::primitives::{Rect, Rgba};

/// How long a notice with no warnings stays, in milliseconds.
const NOTICE_TIME: f64 = 1700.0;
/// The size of a window that has only errors to show.
const EMPTY_SIZE: Vec2 = vec2(640.0, 420.0);

#[derive(Default)]
struct Notice {
    text: Option<Label>,
    warnings: Vec<Worded>,
    until: f64,
}

pub struct Player {
    world: Rc<World>,
    /// Of the scene's file, as messages show it.
    name: String,
    index: usize,
    seed: u64,
    /// What the latest text has read, whether or not it could be played.
    assets: Rc<Assets>,
    pub live: Option<Live>,
    /// Those of the latest text.
    errors: Vec<Worded>,
    /// A text that waits for leave to discard unsaved work.
    waiting: Option<String>,
    notice: Option<Notice>,
    /// The warnings that have been shown, wherever in the file they were.
    shown: HashSet<String>,
    /// What the terminal has not been told yet.
    unreported: Vec<Worded>,
    now: f64,
    /// The panel and the notice as last drawn, and the pointer, in the scene's pixels.
    covered: [Rect; 2],
    pointer: Vec2,
}

impl Player {
    pub fn new(world: Rc<World>, assets: Assets, name: &str, text: &str, index: usize, seed: u64) -> Self {
        let (live, errors, waiting, notice, shown, unreported, covered, pointer) = Default::default();
        let mut player = Self {
            world,
            name: name.into(),
            index,
            seed,
            assets: assets.into(),
            live,
            errors,
            waiting,
            notice,
            shown,
            unreported,
            now: 0.0,
            covered,
            pointer,
        };
        player.load(text, false);
        // Whoever opens a page has come to play it, and its old slips are for the terminal.
        let is_page = player.live.as_ref().is_some_and(|live| live.stage.scene.habits.opens_without_warnings);
        player.notice = player
            .notice
            .take()
            .filter(|notice| !is_page && !notice.warnings.is_empty())
            .map(|notice| Notice { text: None, ..notice });
        if let Some(count) = player.several_scenes() {
            player.announce_at_length(Label::NextScene { number: index + 1, count });
        }
        player
    }

    /// The index of the scene after this one, going round, if its page has several.
    pub fn next_index(&self) -> Option<usize> {
        self.several_scenes().map(|count| (self.index + 1) % count)
    }

    /// How many scenes its page has, if more than one.
    fn several_scenes(&self) -> Option<usize> {
        self.live.as_ref().map(|live| live.stage.scene.siblings).filter(|count| *count > 1)
    }

    /// Takes a new text of the scene, if it can be played. With `asks`, unsaved work is not lost without leave.
    pub fn reload(&mut self, text: &str, asks: bool) {
        self.assets = self.assets.renewed().into();
        self.load(text, asks);
    }

    fn load(&mut self, text: &str, asks: bool) {
        let (live, diagnostics) = Live::load(
            &self.world,
            self.assets.clone(),
            (&self.name, text, self.index),
            self.seed,
            self.now,
            self.live.as_ref(),
        );
        self.errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
        (self.notice, self.waiting) = (None, None);
        self.live.iter_mut().for_each(Live::withdraw_question);
        let Some(mut live) = live else { return self.unreported.extend(diagnostics) };
        if let Some(old) = &mut self.live {
            if asks && old.would_lose_work(&mut live) {
                self.waiting = Some(text.into());
                return old.ask_to_discard(Label::AskDiscardByReload, Deed::Reload);
            }
            live.take_over(old);
        }
        let ran = live.stage.ran();
        let names =
            ran.iter().take(8).map(|name| &**name).chain((ran.len() > 8).then_some("…")).collect::<Vec<_>>().join(", ");
        let text = if ran.is_empty() || self.live.is_none() { Label::Reloaded } else { Label::RanAgain { names } };
        self.notice = Some(Notice { text: Some(text), warnings: Vec::new(), until: self.now + NOTICE_TIME });
        self.live = Some(live);
        let current: HashSet<_> = diagnostics.iter().map(|warning| warning.message.clone()).collect();
        self.shown.retain(|message| current.contains(message));
        self.tell(diagnostics);
    }

    fn tell(&mut self, diagnostics: Vec<Worded>) {
        for diagnostic in diagnostics {
            if !diagnostic.is_error() && self.shown.insert(diagnostic.message.clone()) {
                self.notice.get_or_insert_default().warnings.push(diagnostic.clone());
            }
            self.unreported.push(diagnostic);
        }
    }

    /// Lets `work` use the running scene, and then takes up what it has to say.
    pub fn with_live<T>(&mut self, work: impl FnOnce(&mut Live) -> T) -> Option<T> {
        let live = self.live.as_mut()?;
        let result = work(live);
        self.now = live.now;
        let (diagnostics, text, reloads) =
            (std::mem::take(&mut live.diagnostics), live.notice.take(), std::mem::take(&mut live.wants_reload));
        self.unreported.append(&mut live.already_shown);
        text.into_iter().for_each(|text| self.announce(text));
        self.tell(diagnostics);
        if let Some(text) = self.waiting.take_if(|_| reloads) {
            self.reload(&text, false);
        }
        Some(result)
    }

    pub fn input(&mut self, input: Input) {
        if let Input::Move(point) = input {
            self.pointer = point;
        }
        let [panel, notice] = self.covered.map(|rect| rect.contains(self.pointer) && matches!(input, Input::Press(_)));
        if notice && self.notice.take().is_some_and(|notice| !notice.warnings.is_empty()) || panel {
            return;
        }
        self.with_live(|live| live.input(&input));
    }

    /// When `advance` will next have something to do.
    pub fn next_due(&self) -> Option<f64> {
        let notice = self.notice.as_ref().filter(|notice| notice.warnings.is_empty()).map(|notice| notice.until);
        self.live.as_ref().and_then(Live::next_due).into_iter().chain(notice).min_by(f64::total_cmp)
    }

    /// Sets the clock, in milliseconds, and does once whatever has come due.
    pub fn advance(&mut self, now: f64) {
        self.now = now;
        self.notice.take_if(|notice| notice.warnings.is_empty() && notice.until <= now);
        self.with_live(|live| live.advance(now));
    }

    /// Goes forward in time, stopping at each moment that something is due.
    pub fn wait(&mut self, milliseconds: f64) {
        let end = self.now + milliseconds;
        while let Some(due) = self.next_due().filter(|due| *due <= end + 1e-6) {
            self.advance(due.max(self.now));
        }
        self.advance(end.max(self.now));
    }

    pub fn take_diagnostics(&mut self) -> Vec<Worded> {
        std::mem::take(&mut self.unreported)
    }

    /// Whether a scene is running, and not paused by an error.
    pub fn is_playing(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.fault.is_none())
    }

    pub fn size(&self) -> Vec2 {
        self.live.as_ref().map_or(EMPTY_SIZE, |live| live.stage.size)
    }

    pub fn title(&self) -> String {
        let own = self.live.as_ref().and_then(|live| live.title.clone());
        own.unwrap_or_else(|| self.name.rsplit(['/', '\\']).next().unwrap_or_default().into())
    }

    /// A digest of what has changed on disk among the things that the scene uses, other than its own file.
    pub fn changes(&self) -> Option<u64> {
        let changes: Vec<_> = self.all_assets().iter().filter_map(|assets| assets.changes()).collect();
        (!changes.is_empty()).then(|| hash_of(changes))
    }

    /// Whether the latest text is the one that plays.
    pub fn is_current(&self) -> bool {
        self.errors.is_empty() && self.waiting.is_none()
    }

    pub fn all_assets(&self) -> Vec<Rc<Assets>> {
        let mut all = vec![self.assets.clone()];
        all.extend(self.live.iter().flat_map(Live::scenes).map(|(_, assets)| assets));
        all.dedup_by(|a, b| Rc::ptr_eq(a, b));
        all
    }

    /// Shows a fault that is not in the scene's text, such as that its file cannot be read.
    pub fn fail(&mut self, error: Worded) {
        self.errors = vec![error.clone()];
        self.unreported.push(error);
    }

    /// For a text with a path in it, which takes a while to read.
    pub fn announce_at_length(&mut self, text: Label) {
        self.announce(text);
        self.notice.iter_mut().for_each(|notice| notice.until += 4.0 * NOTICE_TIME);
    }

    fn announce(&mut self, text: Label) {
        let notice = self.notice.get_or_insert_default();
        (notice.text, notice.until) = (Some(text), self.now + NOTICE_TIME);
    }

    /// Shows a fault that leaves the scene as it was.
    pub fn warn(&mut self, fault: Worded) {
        self.notice.get_or_insert_default().warnings.push(fault);
    }

    /// The scene with its corner at `corner` of a window, under the panel and the notice.
    pub fn frame(&mut self, window: Vec2, corner: Vec2) -> List {
        let (mut list, scene) = (List::new(window), Rect::at(corner, self.size()));
        if scene != list.bounds || self.live.is_none() {
            list.rect(Rect::sized(window.ceil()), Rgba::rgb(0x10161d));
        }
        if let Some(live) = &self.live {
            let mut own = List::new(scene.size());
            own.rect(own.bounds, Rgba::WHITE);
            own.group(live.compose(), own.bounds);
            list.group(own, scene);
        }
        let (typesetter, language) = (&self.world.typesetter, self.world.language);
        let (errors, advice) = match &self.live {
            None => (&self.errors[..], Label::WaitingForSave),
            Some(Live { fault: Some(fault), .. }) if self.errors.is_empty() => {
                (std::slice::from_ref(fault), Label::Paused)
            }
            Some(_) => (&self.errors[..], Label::StillPlaying),
        };
        let panel = (!errors.is_empty()).then(|| notices::panel(&mut list, typesetter, errors, &advice, language));
        let notice = self
            .notice
            .as_ref()
            .map(|notice| notices::notice(&mut list, typesetter, notice.text.as_ref(), &notice.warnings, language));
        self.covered = [panel, notice].map(|rect| rect.unwrap_or_default().moved(-corner));
        list
    }
}
