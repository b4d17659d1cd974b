//! `Player`: one scene as a platform sees it, kept playing through reloads. Times are in milliseconds.
//!
//! This file starts and reloads the scene. The rest of what a platform can ask is grouped by subject:
//!
//! | Module | Subject |
//! |---|---|
//! | `input`, `time`, `events` | What the platform tells the player |
//! | `picture`, `messages` | What the platform shows |
//! | `contents` | The scene, its files and its values |
//! | `marks`, `progress` | The pupil's mark and replies; the attempt to carry on with, and unsaved work |
//! | `double_tap` | The second half of a double tap |
//! | `preview`, `fitting` | A fluid scene at other sizes, and what does not fit there |
//! | `pointing` | From the picture to the entries, and back, for the studio |
//! | `inspecting` | The author's inspector |

mod contents;
mod double_tap;
mod events;
mod fitting;
mod input;
mod inspecting;
mod marks;
mod messages;
mod picture;
mod pointing;
mod preview;
mod progress;
mod time;

use std::cell::Cell;
use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Language, Sources, Worded};
pub use events::Event;
pub use pointing::Pointed;
pub use preview::SCREENS;

use super::attempt::Attempt;
use super::fingers::Fingers;
use super::host::Host;
use super::inspector::Inspector;
use super::interaction;
use super::live::Live;
use super::outside::Outside;
use super::overlay::Overlay;
use super::parts::keeps::Flush;
use super::parts::news::Restart;
use super::reload::{IfUnsaved, Reloaded, Reloader};
use super::world::{SceneText, World};
use crate::paint::Typesetter;
use crate::words::Label;

/// Who is looking at a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Every warning is shown.
    Author,
    /// The only warnings shown are those that say why a browser cannot play all of the scene.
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
    /// The latest text, if it is waiting for permission to discard unsaved work.
    waiting: Option<String>,
    overlay: Overlay,
    /// Only an author has an inspector.
    inspector: Option<Inspector>,
    fingers: Fingers,
    last_tap: Option<double_tap::Tap>,
    preview: preview::Preview,
    /// How many of the scene's pixels make a point of the screen.
    point_size: f32,
    /// The diagnostics that `take_diagnostics` has not returned yet.
    unreported: Vec<Worded>,
    /// A diagnostic has said that only a browser could play all of the latest text.
    needs_browser: bool,
    wants_quit: bool,
    /// What `attempt` last made a line of, and that line.
    last_attempt: Option<(Attempt, String)>,
}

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
            lead: Default::default(),
        });
        let mut player = Self {
            reloader: Reloader::new(world.clone(), seed, audience == Audience::Author),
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
            last_tap: None,
            preview: preview::Preview::default(),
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

    /// Repeats the first start, now that the pictures which it lacked have come. The text is not read again.
    pub fn start_again_with_pictures(&mut self) {
        self.assets.forget_missing_pictures();
        self.unreported.retain(|earlier| !earlier.is_about_a_file);
        let mut faults = self.reloader.start_again(&mut self.live, self.now);
        faults.retain(|fault| !self.unreported.iter().any(|earlier| earlier.span == fault.span));
        self.report(faults);
        self.take_news();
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

    /// Lets `work` use the running scene, and then handles the scene's `News`.
    fn with_live<T>(&mut self, work: impl FnOnce(&mut Live) -> T) -> Option<T> {
        let live = self.live.as_mut()?;
        live.catch_up_on_kept_values();
        let result = work(live);
        interaction::follow_focus(live);
        self.take_news();
        Some(result)
    }

    /// Like `with_live`, for something that the user has done. Kept values are written at once, so a crash cannot lose
    /// them.
    fn act<T>(&mut self, work: impl FnOnce(&mut Live) -> T) -> Option<T> {
        self.with_live(|live| {
            let result = work(live);
            live.keep(Flush::Now);
            result
        })
    }

    fn take_news(&mut self) {
        let Some(live) = &mut self.live else { return };
        live.keep(Flush::Throttled);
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
}

impl Drop for Player {
    fn drop(&mut self) {
        // A panic may have left the values half changed, so the file keeps the values that were last written.
        if let Some(live) = self.live.as_mut().filter(|_| !std::thread::panicking()) {
            live.keep(Flush::Now);
        }
    }
}
