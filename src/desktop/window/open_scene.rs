//! A scene in the window: its player, the clock that drives it, and the watcher that reloads it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Instant;

use escena_author::terminal::Terminal;
use escena_author::{App, Done, Stop, bundled, pack, playing};
use escena_player::shell::{Wake, next_wake};
use escena_player::words::Label;
use escena_player::{Host, IfUnsaved, Input, Player, script};

use super::browser_offer::BrowserOffer;
use crate::cli::Playing;
use crate::watcher::Watcher;
use crate::words::DesktopLabel;
use crate::{desktop, recent, rescue};

pub struct OpenScene {
    path: PathBuf,
    pub player: Player,
    watcher: Watcher,
    browser_offer: BrowserOffer,
    started: Instant,
    /// The user has done something in the scene, which a panic could lose.
    is_used: bool,
    /// How the scene's lists were read, as the author was last told.
    list_notes: Vec<String>,
}

impl Drop for OpenScene {
    fn drop(&mut self) {
        if std::thread::panicking() && self.is_used {
            rescue::rescue(&mut self.player, &self.path);
        }
    }
}

/// The milliseconds since the first call.
fn stopwatch() -> f64 {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    STARTED.elapsed().as_secs_f64() * 1000.0
}

impl OpenScene {
    /// Starts a scene. `on_change` is called from another thread when one of its files may have changed.
    pub fn new(
        app: &App,
        host: Rc<dyn Host>,
        path: &Path,
        playing: &Playing,
        on_change: impl Fn() + Send + 'static,
    ) -> Done<Self> {
        let path = app.locate(path);
        let text = app.read(&path).map_err(Stop::Fault)?;
        let mut player = Player::new(playing::setup(app, host, &path, playing.index, playing.seed_or_any()), &text);
        if pack::packed_scene().is_none() {
            if bundled::name_of(&path).is_none() {
                recent::note(app, &path);
            }
            player.allow_inspector(stopwatch);
        }
        rescue::offer(&mut player, &path);
        let watcher = Watcher::new(&path, text, on_change);
        let mut scene = Self {
            list_notes: Vec::new(),
            path,
            player,
            watcher,
            browser_offer: BrowserOffer::default(),
            started: Instant::now(),
            is_used: false,
        };
        scene.tell_of_lists();
        Ok(scene)
    }

    /// Tells the author how the scene's lists have been read, if that has changed.
    fn tell_of_lists(&mut self) {
        let notes = playing::list_notes(&self.player);
        let new: Vec<_> = notes.iter().filter(|note| !self.list_notes.contains(note)).cloned().collect();
        if !new.is_empty() && bundled::name_of(&self.path).is_none() {
            self.player.announce_at_length(Label::OfThePlatform { text: new.join(". ") });
        }
        self.list_notes = notes;
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The time on the player's clock, in milliseconds.
    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64() * 1000.0
    }

    pub fn input(&mut self, app: &App, input: Input) {
        if self.browser_offer.is_accepted_by(input) {
            return self.browser_offer.accept(app, &self.path, &mut self.player);
        }
        self.is_used |= matches!(input, Input::Press(_) | Input::Key(_) | Input::Touch(_));
        self.player.advance(self.now());
        self.player.input(input);
    }

    pub fn disk_changed(&mut self) {
        self.watcher.wake();
    }

    /// Does what is due, and tells whether the picture may have changed.
    pub fn update(&mut self, app: &App) -> bool {
        let now = self.now();
        let was_due = next_wake(&self.player, now) == Wake::Now;
        self.player.advance(now);
        let is_reloaded =
            self.watcher.due() <= Instant::now() && self.watcher.poll(app, &mut self.player, IfUnsaved::Ask);
        if is_reloaded {
            self.tell_of_lists();
        }
        // A scene that cannot play stays in the window, under its errors.
        _ = script::check(&mut self.player, &mut Terminal);
        let offers_browser = self.browser_offer.follow(app, &self.path, &mut self.player);
        was_due || is_reloaded || offers_browser
    }

    /// When `update` should next be called.
    pub fn due(&self) -> Instant {
        match next_wake(&self.player, self.now()) {
            Wake::Now => Instant::now(),
            Wake::After(time) => self.watcher.due().min(Instant::now() + time),
            Wake::OnInput => self.watcher.due(),
        }
    }

    /// Opens the scene's file in a text editor.
    pub fn edit(&mut self) {
        let file = self.path.display().to_string();
        let notice = if desktop::edit(&self.path).is_ok() {
            DesktopLabel::Editing { file }
        } else {
            DesktopLabel::NoEditor { file }
        };
        self.player.announce_at_length(Label::OfThePlatform { text: notice.words(self.player.language()) });
    }
}
