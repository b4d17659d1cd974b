//! One version of a scene while it plays: its start, its passes, and what becomes of its faults.

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use glam::Vec2;

use super::animation::Playback;
use super::frames::Frame;
use super::host::Host;
use super::pointer::Pointer;
use super::popup::Popup;
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Label, Language, Report, Severity, Sources, Span, Worded};
use crate::paint::{List, Painter, Typesetter, Ui};
use crate::scene::auxiliary::AuxiliaryKind;
use crate::scene::keystroke::Keystroke;
use crate::scene::settings::Published;
use crate::scene::{self, Body, Scene};
use crate::stage::Stage;
use crate::syntax::with_deep_stack;
use crate::vm::{Data, Effect, Outcome};

/// What all the scenes of one run share.
pub struct World {
    pub host: Rc<dyn Host>,
    pub language: Language,
    pub typesetter: Rc<Typesetter>,
    /// Holds the input script, if there is one.
    pub script: Sources,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// In the scene's pixels.
    Move(Vec2),
    Press(Button),
    Release(Button),
    /// In notches, positive away from the user.
    Wheel(f64),
    Key(Keystroke),
    /// The window has this size, in the scene's pixels.
    Resize(Vec2),
    /// The user asks to close the window.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Arrow,
    Hand,
    Text,
}

pub struct Live {
    pub(super) world: Rc<World>,
    pub stage: Stage,
    pub(super) painter: Painter,
    pub(super) ui: Ui,
    pub(super) pointer: Pointer,
    pub(super) playback: Playback,
    pub(super) popup: Option<Popup>,
    pub(super) frames: Vec<Option<Frame>>,
    /// How many frames enclose it.
    pub(super) depth: usize,
    /// Calls to `parent.…`.
    pub(super) outbox: Vec<Effect>,
    /// What the field that has the focus showed when it was last looked at.
    pub(super) field_text: String,
    /// The files that this run has loaded or written, which are replaced without asking.
    pub(super) own_files: HashSet<PathBuf>,
    /// In milliseconds.
    pub(super) now: f64,
    started: f64,
    /// The user has just clicked or pressed a key, so a link may open.
    pub(super) may_open_link: bool,
    pub(super) wants_restart: bool,
    pub(super) wants_reload: bool,
    pub wants_quit: bool,
    pub title: Option<String>,
    /// The error that has paused it.
    pub fault: Option<Worded>,
    pub(super) diagnostics: Vec<Worded>,
    /// Faults that the user has seen in a dialog.
    pub(super) already_shown: Vec<Worded>,
    pub(super) notice: Option<Label>,
}

impl Live {
    /// Compiles and starts scene number `index` of a file, or goes on from a copy of the state of `old`.
    pub(super) fn load(
        world: &Rc<World>,
        assets: Rc<Assets>,
        file: (&str, &str, usize),
        seed: u64,
        now: f64,
        old: Option<&Live>,
    ) -> (Option<Self>, Vec<Worded>) {
        let (scene, mut diagnostics) = Self::compile(world, &assets, file);
        let live = scene
            .and_then(|scene| Self::new(world, scene, assets, seed, now).map_err(|error| diagnostics.push(*error)).ok())
            .map(|mut live| {
                old.into_iter().for_each(|old| live.inherit(old));
                live.guarded(|live| live.start(old));
                diagnostics.append(&mut live.diagnostics);
                old.into_iter().for_each(|old| live.refuse_costly_slips(old, &mut diagnostics));
                live
            });
        (live.filter(|live| live.fault.is_none()), diagnostics)
    }

    /// Makes errors of the warnings whose slips would spoil the game of `old`.
    fn refuse_costly_slips(&mut self, old: &Live, diagnostics: &mut [Worded]) {
        for slip in self.stage.costly_slips(&old.stage) {
            let warning = self.word(slip);
            if let Some(own) = diagnostics.iter_mut().find(|own| **own == warning) {
                *own = self.word(&Diagnostic { severity: Severity::Error, ..slip.clone() });
                self.fault = Some(own.clone());
            }
        }
    }

    pub(super) fn compile(
        world: &World,
        assets: &Assets,
        (name, text, index): (&str, &str, usize),
    ) -> (Option<Rc<Scene>>, Vec<Worded>) {
        let mut report = Report::default();
        let loaded = scene::load(name, text, index, assets, world.language, &mut report);
        let sources = loaded.as_ref().map_or_else(|sources| sources, |scene| &scene.sources);
        let diagnostics = report.take().iter().map(|diagnostic| diagnostic.word(sources, world.language)).collect();
        let with_script = |mut scene: Scene| {
            scene.sources.share_script(&world.script);
            scene.into()
        };
        (loaded.ok().map(with_script), diagnostics)
    }

    pub(super) fn new(
        world: &Rc<World>,
        scene: Rc<Scene>,
        assets: Rc<Assets>,
        seed: u64,
        now: f64,
    ) -> Result<Self, Box<Worded>> {
        let stage =
            Stage::new(scene.clone(), assets, seed).map_err(|error| error.word(&scene.sources, world.language))?;
        Ok(Self {
            world: world.clone(),
            painter: Painter::new(&stage, world.typesetter.clone(), world.language),
            stage,
            ui: Ui::default(),
            pointer: Pointer::default(),
            playback: Playback::default(),
            popup: None,
            frames: scene.spaces.iter().map(|_| None).collect(),
            depth: 0,
            outbox: Vec::new(),
            field_text: String::new(),
            own_files: HashSet::new(),
            now,
            started: now,
            may_open_link: false,
            wants_restart: false,
            wants_reload: false,
            wants_quit: false,
            title: None,
            fault: None,
            diagnostics: Vec::new(),
            already_shown: Vec::new(),
            notice: None,
        })
    }

    fn inherit(&mut self, old: &Live) {
        self.stage.inherit(&old.stage);
        self.painter.inherit(&self.stage, &old.painter, &old.stage);
        (self.started, self.own_files) = (old.started, old.own_files.clone());
    }

    /// Once it has proved itself, takes what the user was in the middle of with the previous version.
    pub(super) fn take_over(&mut self, old: &mut Live) {
        let (scene, old_scene) = (self.stage.scene.clone(), old.stage.scene.clone());
        let has_same_controls =
            scene.controls.iter().map(|control| &control.key).eq(old_scene.controls.iter().map(|control| &control.key));
        let has_same_spaces =
            scene.spaces.iter().map(|space| &space.key).eq(old_scene.spaces.iter().map(|space| &space.key));
        self.pointer.at = old.pointer.at;
        if has_same_controls
            && has_same_spaces
            && (scene.strip.len(), scene.dialogs.len()) == (old_scene.strip.len(), old_scene.dialogs.len())
        {
            (self.ui, self.field_text) = (old.ui.clone(), old.field_text.clone());
            self.pointer = old.pointer.carried_over(&old_scene, &scene);
            self.popup = old.popup.take().filter(|popup| matches!(popup, Popup::Dialog(..)));
            self.keep_frames(old);
            self.follow_field();
        }
    }

    pub(super) fn start(&mut self, old: Option<&Live>) -> Outcome<()> {
        self.stage.publish_text(Published::Language, self.world.language.code());
        let starts_animation = self.inherit_playback(old);
        self.stage.start(old.is_none(), starts_animation)?;
        if starts_animation {
            self.resume()?;
        }
        if old.is_none() {
            let drawn = self.stage.refresh_controls().and_then(|()| self.paint());
            self.stage.tolerate(drawn)?;
            self.autoplay()?;
        }
        self.pass()
    }

    /// Forgets all state. Only the random stream goes on.
    pub(super) fn restart(&mut self) {
        self.world.host.stop_sounds();
        let (seed, assets) = (self.stage.vm.peek_seed(), self.stage.vm.assets.clone());
        if let Ok(mut fresh) = Self::new(&self.world, self.stage.scene.clone(), assets, seed, self.now) {
            (fresh.depth, fresh.stage.container, fresh.pointer.at) =
                (self.depth, self.stage.container, self.pointer.at);
            (fresh.diagnostics, fresh.stage.vm.report) =
                (std::mem::take(&mut self.diagnostics), std::mem::take(&mut self.stage.vm.report));
            *self = fresh;
            self.attempt(|live| live.start(None));
            // A scene that restarts itself as it starts would never be seen.
            self.wants_restart = false;
        }
    }

    pub(super) fn word(&self, diagnostic: &Diagnostic) -> Worded {
        diagnostic.word(&self.stage.scene.sources, self.world.language)
    }

    /// Runs something that evaluates the scene. An error pauses it.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        self.stage.vm.refuel();
        self.stage.publish(Published::Time, (self.now - self.started) / 1000.0);
        let outcome = with_deep_stack(|| work(self).and_then(|()| self.wake()));
        if let Err(fault) = outcome {
            self.stage.vm.effects.clear();
            self.fault = self.fault.take().or(fault.is_error().then(|| self.word(&fault)));
            self.stage.vm.report.push(*fault);
        }
        for diagnostic in self.stage.vm.report.take() {
            self.diagnostics.push(self.word(&diagnostic));
        }
    }

    /// Every event comes through here, unless the scene is paused.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        if self.fault.is_none() {
            self.attempt(work);
        }
        if self.wants_restart {
            self.restart();
        }
    }

    pub(super) fn pass(&mut self) -> Outcome<()> {
        self.publish_sounds();
        self.stage.run_auxiliaries()?;
        self.perform_effects()?;
        self.stage.refresh_controls()?;
        let scene = self.stage.scene.clone();
        for (index, auxiliary) in scene.auxiliaries.iter().enumerate() {
            if let AuxiliaryKind::Event { action, .. } = &auxiliary.kind
                && self.stage.fires(index)?
            {
                action.iter().try_for_each(|action| self.act(action))?;
            }
        }
        self.stage.refresh_controls()?;
        self.paint()
    }

    fn paint(&mut self) -> Outcome<()> {
        self.world.host.painting(true);
        let painted = self.painter.paint(&mut self.stage, self.pointer.held());
        self.world.host.painting(false);
        painted?;
        let scene = self.stage.scene.clone();
        self.title = scene.settings.title.as_ref().map(|title| self.stage.plain(title)).transpose()?;
        self.follow_field();
        self.open_frames()?;
        self.perform_effects()
    }

    fn yield_to_popup(&mut self) {
        if self.popup.is_some() && self.pointer.grab.is_some() {
            self.guarded(Self::let_go);
        }
    }

    pub fn input(&mut self, input: &Input) {
        self.yield_to_popup();
        self.may_open_link = matches!(input, Input::Press(_) | Input::Release(_) | Input::Key(_));
        match input {
            Input::Close => self.ask_to_quit(),
            Input::Key(key) if key.name == "F5" => self.ask_to_restart(),
            Input::Resize(size) if self.stage.container != Some(size.round()) => {
                self.stage.container = Some(size.round().clamp(Vec2::ONE, Vec2::splat(crate::stage::MOST_SIDE as f32)));
                if self.stage.scene.settings.covers {
                    self.guarded(Self::pass);
                }
            }
            Input::Resize(_) => {}
            _ if self.popup.is_some() => self.popup_input(input),
            Input::Move(point) => self.guarded(|live| live.pointer_moves(*point)),
            Input::Press(button) => self.guarded(|live| live.press(*button)),
            Input::Release(button) => self.guarded(|live| live.release(*button)),
            Input::Wheel(notches) => self.guarded(|live| live.wheel(*notches)),
            Input::Key(key) => self.guarded(|live| live.key(key)),
        }
        self.may_open_link = false;
        self.yield_to_popup();
    }

    pub(super) fn next_due(&self) -> Option<f64> {
        let frames = self.frames.iter().flatten().filter_map(|frame| frame.live.as_ref()?.next_due());
        self.playback
            .due()
            .into_iter()
            .chain(self.pointer.repeat)
            .chain(frames)
            .min_by(f64::total_cmp)
            .filter(|_| self.fault.is_none())
    }

    pub(super) fn advance(&mut self, now: f64) {
        self.now = now;
        if self.playback.due().is_some_and(|due| due <= now) {
            self.guarded(Self::step);
        }
        if self.pointer.repeat.is_some_and(|due| due <= now) {
            self.guarded(Self::repeat);
        }
        for index in 0..self.frames.len() {
            if self.with_frame(index, |frame| frame.advance(now)) {
                self.guarded(Self::hear_frames);
            }
        }
    }

    /// An animation step, or a pass if there is no animation.
    pub fn tick(&mut self) {
        match self.playback.due() {
            Some(due) => self.advance(due),
            None => self.guarded(Self::pass),
        }
    }

    /// Evaluates something from a script. Statements are followed by a pass.
    pub fn evaluate(&mut self, body: &Body, span: Span) -> Option<Data> {
        let mut result = None;
        self.guarded(|live| {
            result = Some(live.stage.vm.evaluate(body, live.stage.scene.dialect, span)?);
            live.perform_effects()?;
            if matches!(body, Body::Statements(_)) { live.pass() } else { Ok(()) }
        });
        result
    }

    pub fn compose(&self) -> List {
        let mut list = self.painter.compose(&self.stage, &self.ui, &|space| self.compose_frame(space));
        match &self.popup {
            Some(Popup::Menu(menu, _)) => menu.draw(&mut list, &self.world.typesetter),
            Some(Popup::Dialog(dialog, _)) => dialog.draw(&mut list, &self.world.typesetter),
            None => {}
        }
        list
    }
}
