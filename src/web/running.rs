//! The scene that this instance plays: its clock, and when it is drawn. While it is still or unseen, nothing runs.

use std::cell::RefCell;
use std::rc::Rc;

use escena_lang::diagnostic::{Diagnostic, Hint, Message, Worded};
use escena_player::shell::{KeysDown, Wake, next_wake};
use escena_player::words::Label;
use escena_player::{Event, Input, Player, Recipient};
use glam::Vec2;
use js_sys::Function;
use wasm_bindgen_futures::spawn_local;
use web_sys::console;

use super::access::{Cause, Mirror};
use super::embeds::Embeds;
use super::files::Source;
use super::host::BrowserHost;
use super::view::View;
use super::{callbacks, dom, messages, pictures};
use crate::words::{WebLabel, WebMessage};

/// What is due within this many milliseconds waits for the screen's next frame, and not for a timer.
const ONE_FRAME: f64 = 17.0;
/// A browser's timer cannot count further.
const LONGEST_TIMER: f64 = i32::MAX as f64;
/// While a scene changes by itself, its mirror is at most this many milliseconds behind.
const MIRROR_DELAY: f64 = 250.0;

thread_local! {
    static SCENE: RefCell<Option<Running>> = const { RefCell::new(None) };
}

/// How time passes.
#[derive(Clone, Copy)]
pub enum Clock {
    /// The scene's time is the page's, plus this.
    Real { offset: f64 },
    /// Time passes only in a script's `wait`.
    Script,
}

pub struct Running {
    pub player: Player,
    pub view: View,
    pub host: Rc<BrowserHost>,
    pub embeds: Embeds,
    pub mirror: Mirror,
    pub clock: Clock,
    /// Where the mouse last was, in the scene's pixels.
    pub pointer: Vec2,
    /// The keys that are down, by the `code` of their events.
    pub keys_down: KeysDown<String>,
    /// Some of the scene's box is in the window.
    pub is_seen: bool,
    /// The picture may have changed since it was drawn.
    is_stale: bool,
    is_frame_requested: bool,
    /// A timer will bring the mirror up to date.
    is_mirror_due: bool,
    timer: Option<i32>,
    /// What a frame of the screen, and the timer, call.
    on_frame: Function,
    on_timer: Function,
    has_warned_of_pixels: bool,
}

pub fn install(player: Player, view: View, mirror: Mirror, host: Rc<BrowserHost>, clock: Clock) {
    let mut scene = Running {
        embeds: Embeds::default(),
        pointer: Vec2::NEG_ONE,
        keys_down: KeysDown::default(),
        is_seen: true,
        is_stale: true,
        is_frame_requested: false,
        is_mirror_due: false,
        timer: None,
        on_frame: callbacks::lasting(|_| _ = look(Running::next_frame)),
        on_timer: callbacks::lasting(|_| _ = look(Running::schedule)),
        has_warned_of_pixels: false,
        player,
        view,
        mirror,
        host,
        clock,
    };
    scene.follow_window();
    SCENE.set(Some(scene));
}

/// Lets `work` use the scene, with no redrawing. `None` if the scene is already in use, which happens when a call to
/// the page raises an event at once.
pub fn look<T>(work: impl FnOnce(&mut Running) -> T) -> Option<T> {
    SCENE.with(|scene| Some(work(scene.try_borrow_mut().ok()?.as_mut()?)))
}

/// Lets `work` change the scene, at the present time. The scene is drawn again with the screen's next frame.
pub fn change<T>(work: impl FnOnce(&mut Running) -> T) -> Option<T> {
    change_at(dom::now(), work)
}

/// Like `change`, at an earlier time of the page. The scene's clock never goes back.
pub fn change_at<T>(time: f64, work: impl FnOnce(&mut Running) -> T) -> Option<T> {
    look(|scene| {
        scene.advance_to(time);
        let result = work(scene);
        scene.changed();
        result
    })
}

/// Waits for the pictures that the scene shows, which would otherwise make its first drawing be done twice.
pub async fn decode_pictures() {
    callbacks::now(|| {
        look(|scene| {
            scene.view.fit(&scene.player);
            // One level of layers has the backgrounds. A picture that lies deeper is decoded when it is drawn.
            pictures::decode_all_in(&scene.player.frame(scene.view.size, Vec2::ZERO, scene.view.paper()), 1);
        })
    });
    pictures::settled().await;
}

/// Draws the scene at once, and again when its pictures have come.
pub async fn draw_whole() {
    loop {
        let Some(Some(fetching)) = callbacks::now(|| look(|scene| scene.draw_and_fetch())) else { return };
        let has_come = fetching.await;
        if has_come {
            callbacks::now(|| change(|scene| scene.player.handle(Event::PicturesArrived)));
        } else if pictures::is_decoding() {
            pictures::settled().await;
        } else {
            callbacks::now(|| look(|scene| scene.update_mirror(Cause::Scene)));
            return;
        }
    }
}

pub fn log(diagnostics: &[Worded]) {
    for diagnostic in diagnostics {
        let Worded { file, line, column, .. } = diagnostic;
        console::warn_1(&format!("escena: {file}:{line}:{column}: {}", diagnostic.sentences()).into());
    }
}

impl Running {
    /// Brings the scene's time up to the page's.
    pub fn catch_up(&mut self) {
        self.advance_to(dom::now());
    }

    fn advance_to(&mut self, time: f64) {
        if let Clock::Real { offset } = self.clock {
            self.player.advance((time + offset).max(self.player.now()));
        }
    }

    /// Lets the page's time go on from the scene's, which a script may have moved ahead.
    pub fn follow_scene_time(&mut self) {
        if let Clock::Real { offset } = &mut self.clock {
            *offset = offset.max(self.player.now() - dom::now());
        }
    }

    /// Takes the size that the window and the page have now.
    pub fn follow_window(&mut self) {
        self.view.measure_page();
        self.player.input(Input::Resize(self.view.room_for(&self.player)));
        self.view.fit(&self.player);
        super::saves_menu::keep_clear(&self.view.element, &self.player);
        self.player.handle(Event::ScreenScale(self.view.scale_on_screen()));
    }

    /// Passes on the scene's diagnostics, printed lines and calls, and schedules a redraw.
    pub fn changed(&mut self) {
        log(&self.player.take_diagnostics());
        for line in self.player.take_log() {
            console::log_1(&line.into());
        }
        if self.player.take_wants_quit() {
            let text = WebLabel::HowToLeave.words(self.player.language());
            self.player.announce_at_length(Label::OfThePlatform { text });
        }
        let calls = self.player.take_calls_outside();
        // A hidden frame must load and hear its calls even while nothing is drawn.
        if calls.iter().any(|(recipient, _)| matches!(recipient, Recipient::Frame(_))) {
            self.embeds.follow(&mut self.player, &self.view, &self.host);
        }
        for (recipient, call) in calls {
            match recipient {
                Recipient::Parent => messages::tell_parent(&messages::of_call(&call)),
                Recipient::Frame(space) => self.embeds.tell(space, messages::of_call(&call)),
            }
        }
        callbacks::tell_of_change(self.player.reply_count());
        self.is_stale = true;
        self.schedule();
    }

    /// Asks the browser to call when there is next something to do.
    pub fn schedule(&mut self) {
        let window = dom::window();
        if let Some(timer) = self.timer.take() {
            window.clear_timeout_with_handle(timer);
        }
        if !self.is_seen || self.is_frame_requested {
            return;
        }
        let delay = match self.clock {
            _ if self.is_stale => 0.0,
            Clock::Script => return,
            Clock::Real { offset } => match next_wake(&self.player, dom::now() + offset) {
                Wake::Now => 0.0,
                Wake::After(delay) => delay.as_secs_f64() * 1000.0,
                Wake::OnInput => return,
            },
        };
        // A hidden tab gets no frames, so its scene pauses too.
        if delay < ONE_FRAME {
            self.is_frame_requested = window.request_animation_frame(&self.on_frame).is_ok();
        } else {
            let delay = (delay - ONE_FRAME / 2.0).min(LONGEST_TIMER) as i32;
            self.timer = window.set_timeout_with_callback_and_timeout_and_arguments_0(&self.on_timer, delay).ok();
        }
    }

    pub fn update_mirror(&mut self, cause: Cause) {
        self.mirror.update(&self.player, self.view.scale, cause);
    }

    fn update_mirror_soon(&mut self) {
        if !std::mem::replace(&mut self.is_mirror_due, true) {
            callbacks::after(MIRROR_DELAY, || {
                look(|scene| {
                    scene.is_mirror_due = false;
                    scene.update_mirror(Cause::Scene);
                });
            });
        }
    }

    fn next_frame(&mut self) {
        if let Clock::Real { offset } = self.clock
            && next_wake(&self.player, dom::now() + offset) == Wake::Now
        {
            self.catch_up();
            self.changed();
        }
        if self.is_stale {
            let fetching = self.draw_and_fetch();
            self.update_mirror_soon();
            spawn_local(async {
                if fetching.await {
                    callbacks::now(|| change(|scene| scene.player.handle(Event::PicturesArrived)));
                }
                if pictures::is_decoding() {
                    pictures::settled().await;
                    callbacks::now(|| look(Running::changed));
                }
            });
        }
        self.is_frame_requested = false;
        self.schedule();
    }

    /// Draws, and fetches the pictures that the scene asked for and did not get. The future returns whether any
    /// arrived.
    fn draw_and_fetch(&mut self) -> impl Future<Output = bool> + use<> {
        self.draw();
        let fetching = match &self.host.files.source {
            Source::Remote(remote) if remote.wants_any() => Some(remote.fetch_wanted()),
            _ => None,
        };
        async move {
            match fetching {
                Some(fetching) => fetching.await,
                None => false,
            }
        }
    }

    fn draw(&mut self) {
        self.is_stale = false;
        self.view.fit(&self.player);
        let list = self.player.frame(self.view.size, Vec2::ZERO, self.view.paper());
        let drawn = self.view.surface.draw(list, self.view.scale);
        self.embeds.follow(&mut self.player, &self.view, &self.host);
        if drawn.could_not_read_pixels && !std::mem::replace(&mut self.has_warned_of_pixels, true) {
            self.warn(WebMessage::BrowserCannotReadPixels.into(), Hint::PackForWeb);
            self.draw();
        }
    }

    /// Shows a fault of the scene as a whole.
    pub fn warn(&mut self, message: Message, hint: Hint) {
        let Some(scene) = self.player.scene() else { return };
        let warning =
            Diagnostic::warning(scene.settings.span, message).hint(hint).word(&scene.sources, self.player.language());
        log(std::slice::from_ref(&warning));
        self.player.warn(warning);
    }
}
