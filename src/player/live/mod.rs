//! One version of a scene while it plays. It holds the parts, and makes them work together: its start, its passes,
//! and the actions and requests that a pass leads to.

mod files;
mod films;
mod pages;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Diagnostic, Span, Worded};
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::command::Action;
use escena_lang::scene::settings::Published;
use escena_lang::scene::{Body, Key, Scene, Unit, mentioned_names};
use escena_lang::syntax::{Name, with_deep_stack};
use escena_vm::{Data, Outcome, cost};
use glam::Vec2;

use super::host::{Host, Link};
use super::parts::carry::{
    Carry, {self},
};
use super::parts::dialogs::{
    Discard, Prompt, {self},
};
use super::parts::focus::{
    FocusState, {self},
};
use super::parts::frames::Frames;
use super::parts::gesture::Gesture;
use super::parts::keeps::Keeps;
use super::parts::keyboard::Keyboard;
use super::parts::menus::OpenMenu;
use super::parts::news::{News, Restart};
use super::parts::playback::{
    Playback, {self},
};
use super::parts::pointer::Pointer;
use super::parts::popups::Popups;
use super::parts::saves::{
    Saves, {self},
};
use super::parts::sounds::Sounds;
use super::requests::{
    Request, {self},
};
use super::world::World;
use crate::paint::popups::Sizing;
use crate::paint::{GraphicId, List, Painter, Ui};
use crate::stage::controls::refresh_controls;
use crate::stage::mark::Mark;
use crate::stage::{MOST_SIDE, Stage, startup, words};
use crate::words::Label;

/// How often requests may lead to more requests, as when a frame and its parent keep calling each other.
const MOST_ROUNDS: usize = 20;

/// The time in milliseconds, as the player was last told it.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: f64,
    /// When the scene was last started from nothing.
    pub started: f64,
}

/// A scene, with all that it has read.
pub struct LoadedScene {
    pub scene: Rc<Scene>,
    pub assets: Rc<Assets>,
}

pub struct Live {
    pub world: Rc<World>,
    pub stage: Stage,
    pub painter: Painter,
    pub clock: Clock,

    pub pointer: Pointer,
    pub keyboard: Keyboard,
    /// The graphic that is being dragged, or is gliding to its place.
    pub carry: Option<Carry>,
    pub focus: FocusState,
    pub gesture: Gesture,
    pub popups: Popups,
    pub playback: Playback,
    pub sounds: Sounds,
    pub saves: Saves,
    pub keeps: Keeps,
    pub frames: Frames<Live>,
    pub news: News,

    /// As of the last pass.
    pub mark: Mark,
    title: Option<String>,
    /// The names in its code, once they have been asked for.
    mentioned: OnceCell<HashSet<Name>>,
    /// The error that has paused it.
    fault: Option<Worded>,
    /// The `init` action has run, and takes effect once the work in hand is done.
    wants_restart: bool,
}

// Starting, and running with faults caught.
impl Live {
    /// A version in which nothing has run, inside `depth` frames. `start` comes next.
    pub fn new(world: Rc<World>, stage: Stage, now: f64, depth: usize) -> Self {
        Self {
            painter: Painter::new(&stage, world.typesetter.clone(), world.language),
            clock: Clock { now, started: now },
            pointer: Pointer::default(),
            keyboard: Keyboard::default(),
            carry: None,
            focus: FocusState::default(),
            gesture: Gesture::default(),
            popups: Popups::default(),
            playback: Playback::default(),
            sounds: Sounds::new(world.outside.clone(), &stage.scene),
            saves: Saves::default(),
            keeps: Keeps::default(),
            frames: Frames::new(&stage.scene, depth),
            news: News::default(),
            mark: Mark::default(),
            title: None,
            mentioned: OnceCell::new(),
            fault: None,
            wants_restart: false,
            world,
            stage,
        }
    }

    /// Goes through start-up and the first pass. `old` is the version whose state it has inherited, if any.
    pub fn start(&mut self, old: Option<&Scene>) -> Outcome<()> {
        self.stage.publish_text(Published::Language, self.world.language.code());
        self.publish_surroundings()?;
        self.keeps.open(&self.stage, &*self.world.outside);
        self.stage.kept = self.keeps.values_for(&self.stage);
        let starts_animation = self.playback.starts_by_itself(&self.stage.scene, old);
        startup::start(&mut self.stage, old.is_none(), starts_animation)?;
        if starts_animation {
            self.playback.resume(&mut self.stage, self.clock.now)?;
        }
        if old.is_none() {
            let drawn = refresh_controls(&mut self.stage).and_then(|()| self.paint());
            self.stage.tolerate(drawn)?;
            self.sounds.autoplay(&mut self.stage)?;
        } else {
            self.sounds.carry_on(&self.stage);
        }
        self.pass()
    }

    /// Sets the variables that tell of the device.
    pub fn publish_surroundings(&mut self) -> Outcome<()> {
        for (name, value) in self.world.outside.surroundings() {
            self.stage.vm.set_by_name(&name, &value)?;
        }
        Ok(())
    }

    /// Forgets all state, and starts again. Only the random stream goes on, and what the scene `keeps`.
    fn restart(&mut self, cause: Restart) {
        self.sounds.stop_all();
        if self.fault.is_none() {
            self.keeps.note(&self.stage);
        }
        let seed = self.stage.vm.peek_seed();
        let Ok(mut stage) = Stage::new(self.stage.scene.clone(), self.stage.vm.assets().clone(), seed) else { return };
        stage.container = self.stage.container;
        *stage.vm.diagnostics() = std::mem::take(self.stage.vm.diagnostics());
        *self = Self {
            pointer: Pointer::resting_at(self.pointer.at()),
            keyboard: std::mem::take(&mut self.keyboard),
            keeps: std::mem::take(&mut self.keeps),
            news: News { restart: Some(cause), ..std::mem::take(&mut self.news) },
            ..Self::new(self.world.clone(), stage, self.clock.now, self.frames.depth())
        };
        self.catch_faults(|live| live.start(None));
        // A scene that restarts itself as it starts would never be seen.
        self.wants_restart = false;
    }

    pub fn restart_if_wanted(&mut self) {
        if self.wants_restart {
            self.restart(Restart::ByScene);
        }
    }

    /// Runs something that evaluates the scene, unless it is paused. Every event comes through here.
    pub fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        if self.fault.is_none() {
            self.catch_faults(work);
        }
        self.restart_if_wanted();
    }

    /// Runs `work` with a full allowance of steps. An error pauses the scene, and a warning only abandons the work.
    fn catch_faults(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        self.stage.vm.refuel();
        self.stage.publish(Published::Time, (self.clock.now - self.clock.started) / 1000.0);
        let outcome = with_deep_stack(|| {
            work(self)?;
            self.playback.wake(&mut self.stage, self.clock.now)
        });
        if let Err(fault) = outcome {
            self.stage.vm.take_effects();
            if fault.is_error() && self.fault.is_none() {
                self.fault = Some(self.word(&fault));
            }
            self.stage.vm.report(*fault);
        }
        for diagnostic in self.stage.vm.diagnostics().take() {
            if !self.stage.scene.has_foretold(&diagnostic) {
                self.news.diagnostics.push(self.word(&diagnostic));
            }
        }
    }

    pub fn word(&self, diagnostic: &Diagnostic) -> Worded {
        self.stage.scene.explained(diagnostic).word(&self.stage.scene.sources, self.world.language)
    }

    /// The error that has paused it.
    pub fn fault(&self) -> Option<&Worded> {
        self.fault.as_ref()
    }
}

// Passes, and the picture.
impl Live {
    pub fn pass(&mut self) -> Outcome<()> {
        self.sounds.publish(&mut self.stage);
        self.stage.run_auxiliaries()?;
        self.perform_requests()?;
        refresh_controls(&mut self.stage)?;
        let scene = self.stage.scene.clone();
        for (index, auxiliary) in scene.auxiliaries.iter().enumerate() {
            if let AuxiliaryKind::Event { action, .. } = &auxiliary.kind
                && self.stage.fires(index)?
                && let Some(action) = action
            {
                self.act(action, &auxiliary.key)?;
            }
        }
        refresh_controls(&mut self.stage)?;
        self.paint()
    }

    pub fn run_then_pass(&mut self, unit: Unit) -> Outcome<()> {
        self.stage.vm.run(unit)?;
        self.perform_requests()?;
        self.pass()
    }

    /// One step of the animation.
    pub fn step(&mut self) -> Outcome<()> {
        let step = self.playback.begin_step(&mut self.stage, self.clock.now);
        let outcome = playback::run_step(&mut self.stage).and_then(|()| self.pass());
        let owes_pass = self.playback.end_step(step, outcome, &mut self.stage, self.clock.now)?;
        if owes_pass { self.pass() } else { Ok(()) }
    }

    /// Evaluates something from a script. Statements are followed by a pass.
    pub fn evaluate(&mut self, body: &Body, span: Span) -> Option<Data> {
        let mut result = None;
        self.guarded(|live| {
            result = Some(live.stage.vm.evaluate(body, live.stage.scene.dialect, span)?);
            live.perform_requests()?;
            if matches!(body, Body::Statements(_)) { live.pass() } else { Ok(()) }
        });
        result
    }

    /// Takes the size of the window, or of the frame that holds it.
    pub fn resize(&mut self, size: Vec2) {
        if self.stage.container == Some(size.round()) {
            return;
        }
        self.stage.container = Some(size.round().clamp(Vec2::ONE, Vec2::splat(MOST_SIDE as f32)));
        if self.stage.scene.settings.covers {
            self.guarded(Self::pass);
        }
    }

    fn paint(&mut self) -> Outcome<()> {
        self.world.passes.update(|count| count + 1);
        self.world.outside.painting_starts();
        let painted = self.painter.paint(&mut self.stage, self.pointer.held());
        self.world.outside.painting_ends();
        painted?;
        let scene = self.stage.scene.clone();
        self.title = scene.settings.title.as_ref().map(|title| words::plain(&mut self.stage, title)).transpose()?;
        self.mark = Mark::of(&mut self.stage)?;
        self.carry = self.carry.take().and_then(|carry| carry.follow(&self.stage, &self.painter));
        self.focus.follow(&self.stage, &self.painter);
        self.focus.grant_request(&mut self.stage, &self.painter)?;
        self.sounds.follow_screen(&mut self.stage)?;
        self.open_frames()?;
        self.perform_requests()
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Whether its code reads or assigns a variable.
    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.get_or_init(|| mentioned_names(&self.stage.scene.code)).contains(name)
    }

    /// The graphics that Tab stops at, for dragging with the keys.
    pub fn graphic_stops(&self) -> Vec<GraphicId> {
        carry::stops(&self.painter.pieces(&self.stage), self.carry.as_ref())
    }

    /// What the user is doing, as far as it shows.
    pub fn ui(&self) -> Ui {
        Ui {
            hover: self.pointer.over(),
            pressed: self.pointer.pressed(),
            focus: self.focus.current(),
            editor: self.focus.editor().cloned(),
            shows_panel: self.focus.shows_panel(),
            finger_scale: self.world.finger_scale.get(),
            shows_letters: self.focus.shows_letters(),
            carried: self.carry.as_ref().map(|carry| carry.view(self.clock.now)),
        }
    }

    /// The picture of the last pass, with its frames and its pop-up. It evaluates nothing.
    pub fn compose(&self) -> List {
        self.compose_from(0)
    }

    /// The same, less the spaces before `first_space`.
    pub fn compose_from(&self, first_space: usize) -> List {
        let mut list = self.painter.compose(&self.stage, first_space, &self.ui(), &|space| self.compose_frame(space));
        self.wind_films(&list);
        self.popups.draw(&mut list, &self.world.typesetter);
        list
    }
}

// Actions and requests, each handed to the part that it concerns.
impl Live {
    /// Carries out the action of the control or event `entry`.
    pub fn act(&mut self, action: &Action, entry: &Key) -> Outcome<()> {
        let language = self.world.language;
        let sender = |stage: &Stage| dialogs::sender(&stage.scene, entry);
        match action {
            Action::Calculate(unit) => self.stage.vm.run(*unit)?,
            Action::Animate => self.playback.toggle(&mut self.stage, self.clock.now)?,
            Action::InitAnimation => playback::run_init(&mut self.stage)?,
            Action::Restart if self.would_lose_work(&Discard::Restart) => {
                self.show(Prompt::discard(Discard::Restart, language));
            }
            Action::Restart => self.wants_restart = true,
            Action::Clear => self.painter.clear(),
            Action::Play(file) => self.sounds.toggle_file(&mut self.stage, file)?,
            Action::Open { address, target, is_scene, span } => {
                let address = words::plain(&mut self.stage, address)?;
                let size = is_scene.then_some(self.stage.size);
                self.open_link(Link { address, target: target.to_string(), size }, *span);
            }
            Action::Message(text) => {
                let text = words::label(&mut self.stage, text)?;
                self.show(Prompt::message(text, sender(&self.stage), language));
            }
            Action::ShowSource => self.show(Prompt::source(&self.stage.scene, sender(&self.stage), language)),
            Action::ShowCredits => {
                let text = Label::Credits { version: env!("CARGO_PKG_VERSION") }.words(language);
                self.show(Prompt::message(text, sender(&self.stage), language));
            }
        }
        self.perform_requests()
    }

    /// Carries out the calls that statements have made.
    pub fn perform_requests(&mut self) -> Outcome<()> {
        for _ in 0..MOST_ROUNDS {
            let calls = self.stage.vm.take_effects();
            if calls.is_empty() {
                break;
            }
            for call in calls {
                self.stage.vm.spend(cost::REQUEST, call.span)?;
                let request = Request::read(call.method, &call.arguments, &self.stage.scene.habits);
                self.perform(request, call.span)?;
            }
        }
        Ok(())
    }

    pub fn perform(&mut self, request: Request, span: Span) -> Outcome<()> {
        let stage = &mut self.stage;
        match request {
            Request::SetOptions { control, list } => requests::set_options(stage, control, &list),
            Request::InsertText { control, text } => self.focus.insert_in_area(control, &text, stage),
            Request::ScrollTo { control, pixels } => {
                let further = pixels - stage.controls[control].scroll;
                focus::scroll_area(stage, &self.painter, control, further);
            }
            Request::Play { control } => self.sounds.play(stage, control)?,
            Request::PlayFile { name } => self.sounds.play_file(stage, &name, span),
            Request::Focus { control } => self.focus.ask_for(control),
            Request::Sound { control, command } => self.sounds.command(stage, control, command),
            Request::StopSounds => {
                self.sounds.stop_all();
                self.playback.end();
            }
            Request::CallFrame { space, call } => self.call_frame(space, call, span)?,
            Request::CallParent(call) => self.frames.call_parent(call, &self.world),
            Request::ShowDialog(index) => {
                let prompt = Prompt::of_scene(stage, index, self.world.language)?;
                self.show(prompt);
            }
            Request::ShowMenu => self.show_commands()?,
            Request::Quit => self.quit(),
            Request::Save { name } => self.use_saves(|saves, stage| saves.save(stage, &name, span))?,
            Request::Load { name } if self.saves.has_unsaved_work(stage) => {
                self.show(Prompt::discard(Discard::Load { name, span }, self.world.language));
            }
            Request::Load { name } => self.use_saves(|saves, stage| saves.load(stage, &name, span))?,
            Request::Export { name, text } => self.use_saves(|saves, stage| saves.export(stage, &name, text, span))?,
            Request::SaveAs { name, text } => self.pick_file_to_save(saves::offered_name(&name), text, span)?,
            Request::Open { function } => self.pick_file_to_open(function, span)?,
            Request::Unsupported => stage.vm.report(requests::unsupported(&stage.scene, span)),
            Request::Nothing => {}
        }
        Ok(())
    }

    fn quit(&mut self) {
        if self.would_lose_work(&Discard::Quit) {
            self.show(Prompt::discard(Discard::Quit, self.world.language));
        } else {
            self.news.wants_quit = true;
        }
    }

    pub fn open_link(&mut self, link: Link, span: Span) {
        if let Err(message) = self.gesture.open_link(link, &*self.world.outside, self.stage.vm.assets()) {
            self.stage.vm.report(Diagnostic::warning(span, message));
        }
    }

    /// How large a pop-up that opens now should be.
    pub fn popup_sizing(&self) -> Sizing {
        self.world.finger_scale.get().map(|scale| Sizing::for_finger(scale, self.stage.size)).unwrap_or_default()
    }

    /// Shows a dialog, once those before it have been answered.
    fn show(&mut self, mut prompt: Prompt) {
        prompt.dialog.choices.sizing = self.popup_sizing();
        self.pointer.interrupt();
        if !self.popups.push(prompt) {
            self.news.notice = Some(Label::TooManyDialogs);
        }
    }

    pub fn show_menu(&mut self, menu: Option<OpenMenu>) {
        if let Some(menu) = menu {
            self.pointer.interrupt();
            self.popups.open_menu(menu);
        }
    }

    pub fn show_commands(&mut self) -> Outcome<()> {
        let sizing = self.popup_sizing();
        let menu = OpenMenu::of_commands(&mut self.stage, self.pointer.at(), sizing, self.world.language)?;
        self.show_menu(menu);
        Ok(())
    }
}
