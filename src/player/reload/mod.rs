//! Reloading: a new text is compiled, started on trial beside the version that plays, and takes over if it has no error.

mod ended_game;
mod history;
mod questions;
mod slips;
mod trial;

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Diagnostic, Worded};
use escena_lang::holds;
use escena_lang::scene::part::Part;
use escena_lang::syntax::{Name, with_deep_stack};

use self::ended_game::EndedGame;
use self::history::History;
use self::slips::AcceptedNames;
use self::trial::{Inheritance, Snapshot, Trial, Version};
use super::live::Live;
use super::parts::dialogs::{Discard, Purpose};
use super::world::{Compiled, SceneText, World};
use crate::words::Label;

/// A notice names no more than this many of the entries that a reload ran.
const MOST_NAMED: usize = 8;

/// What a reload does when it would lose unsaved work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfUnsaved {
    Ask,
    Discard,
}

/// The result of loading a text.
pub enum Reloaded {
    /// The text has errors, which are among these diagnostics.
    Refused(Vec<Worded>),
    /// The text would lose unsaved work, and the user is being asked.
    Waiting,
    /// The text is now playing.
    Accepted { notice: Label, warnings: Vec<Worded> },
}

/// Turns each text of one scene into a version that plays.
pub struct Reloader {
    world: Rc<World>,
    seed: u64,
    /// Checking the questions takes a second start-up, which a pupil need not wait for.
    checks_questions: bool,
    history: History,
    accepted_names: AcceptedNames,
}

impl Reloader {
    pub fn new(world: Rc<World>, seed: u64, checks_questions: bool) -> Self {
        Self { world, seed, checks_questions, history: History::default(), accepted_names: AcceptedNames::default() }
    }

    /// Forgets the ended games, so that none comes back after a start from nothing.
    pub fn forget_games(&mut self) {
        self.history = History::default();
    }

    /// Puts the version that `source` describes in the place of `playing`, if it can be played.
    pub fn load(
        &mut self,
        source: SceneText,
        assets: Rc<Assets>,
        playing: &mut Option<Live>,
        now: f64,
        if_unsaved: IfUnsaved,
    ) -> Reloaded {
        if let Some(old) = playing {
            // A newer text takes the place of one that waits for the user's answer.
            old.user.popups.withdraw(|purpose| matches!(purpose, Purpose::Discard(Discard::Reload)));
        }
        let Compiled { scene, mut diagnostics } = self.world.compile(source, &assets);
        let Some(scene) = scene else { return Reloaded::Refused(diagnostics) };
        let version = Version { world: self.world.clone(), scene, assets, seed: self.seed, now };
        let started = match playing {
            Some(old) if holds::SCENE_FILES => self.start_beside(old, &version, if_unsaved, &mut diagnostics),
            _ => self.start_alone(&version, &mut diagnostics),
        };
        match started {
            Ok(Started { trial, notice }) => {
                self.accepted_names.accept(&version.scene);
                *playing = Some(trial.accept(playing.take()));
                Reloaded::Accepted { notice, warnings: diagnostics }
            }
            Err(Stopped::Refused) => Reloaded::Refused(diagnostics),
            Err(Stopped::Waiting) => Reloaded::Waiting,
        }
    }

    /// Starts the version that plays once more from nothing, with the same seed, and gives the faults of that start.
    pub fn start_again(&self, playing: &mut Option<Live>, now: f64) -> Vec<Worded> {
        let mut diagnostics = Vec::new();
        if let Some(Live { stage, .. }) = playing {
            let (scene, assets) = (stage.scene.clone(), stage.vm.assets().clone());
            let version = Version { world: self.world.clone(), scene, assets, seed: self.seed, now };
            if let Ok(Started { trial, .. }) = self.start_alone(&version, &mut diagnostics) {
                *playing = Some(trial.accept(None));
            }
        }
        diagnostics
    }

    /// Starts a version on the game of `old`, and brings back each ended game that the version can play. If the version
    /// may take over and ends the present game, that game goes into the history.
    fn start_beside(
        &mut self,
        old: &mut Live,
        version: &Version,
        if_unsaved: IfUnsaved,
        diagnostics: &mut Vec<Worded>,
    ) -> Result<Started, Stopped> {
        let present = Snapshot::of(old);
        let inheritance = Inheritance::of(old, &present);
        let plain = start(version, Some(inheritance), diagnostics)?;
        let games = &self.history.games;
        let fitting: Vec<_> = (0..games.len()).filter(|index| games[*index].fits(version, old, &plain.live)).collect();
        let undos: Vec<_> = fitting.iter().map(|index| &games[*index].undo).collect();
        let restored = (!undos.is_empty()).then(|| version.start(Some(Inheritance { undos: &undos, ..inheritance })));
        let (mut trial, plain_if_restored) = match restored {
            Some(Ok(restored)) if restored.live.fault().is_none() => (restored, Some(plain.live)),
            _ => (plain, None),
        };
        // The user is told that a game is back only if a value shows it.
        let differs_from = |other: &Live| {
            let mut names = undos.iter().flat_map(|undo| &undo.changes.names);
            names.any(|name| trial.live.stage.vm.digest(name) != other.stage.vm.digest(name))
        };
        let is_back = plain_if_restored.as_ref().is_some_and(|plain| differs_from(plain) && differs_from(old));

        diagnostics.append(&mut trial.live.news.diagnostics);
        let has_slips = self.accepted_names.refuse_costly(old, &trial.live, diagnostics);
        if has_slips || self.has_error(version, &trial.live, diagnostics) {
            return Err(Stopped::Refused);
        }
        if if_unsaved == IfUnsaved::Ask && trial.would_lose_work(old) {
            old.ask_now(Discard::Reload);
            return Err(Stopped::Waiting);
        }

        if plain_if_restored.is_some() {
            self.history.forget(&fitting);
        }
        // The loss is judged on the trial without undos. Otherwise the values that a restored game replaces would be
        // kept as another ended game.
        let edited = plain_if_restored.as_ref().unwrap_or(&trial.live);
        let old_version = Version {
            world: self.world.clone(),
            scene: old.stage.scene.clone(),
            assets: old.stage.vm.assets().clone(),
            ..*version
        };
        if let Some(ended) = EndedGame::of(present, old, &old_version, edited) {
            self.history.keep(ended);
        }
        let notice = if is_back {
            Label::GameIsBack
        } else {
            notice_of(&trial.live.stage.ledger.ids_run(), &trial.live.stage.scene.parts)
        };
        Ok(Started { trial, notice })
    }

    /// Starts a version when none is playing.
    fn start_alone(&self, version: &Version, diagnostics: &mut Vec<Worded>) -> Result<Started, Stopped> {
        let mut trial = start(version, None, diagnostics)?;
        diagnostics.append(&mut trial.live.news.diagnostics);
        if self.has_error(version, &trial.live, diagnostics) {
            return Err(Stopped::Refused);
        }
        Ok(Started { trial, notice: Label::Reloaded })
    }

    /// Whether the start has ended in an error, or the questions have one. Their faults go among the diagnostics.
    fn has_error(&self, version: &Version, started: &Live, diagnostics: &mut Vec<Worded>) -> bool {
        if started.fault().is_some() || !self.checks_questions {
            return started.fault().is_some();
        }
        let faults = with_deep_stack(|| questions::faults(version, &started.scoring.key));
        diagnostics.extend(faults.iter().map(|fault| started.word(fault)));
        faults.iter().any(Diagnostic::is_error)
    }
}

/// A version that may take over.
struct Started {
    trial: Trial,
    notice: Label,
}

/// Why a version may not take over.
enum Stopped {
    Refused,
    Waiting,
}

fn start(version: &Version, inheritance: Option<Inheritance>, diagnostics: &mut Vec<Worded>) -> Result<Trial, Stopped> {
    version.start(inheritance).map_err(|error| {
        diagnostics.push(*error);
        Stopped::Refused
    })
}

/// The notice of a reload whose start-up ran these entries, whether new or run again.
fn notice_of(ids_run: &[Name], parts: &[Part]) -> Label {
    if ids_run.is_empty() {
        return Label::Reloaded;
    }
    // An activity is named as a whole, since its insides are not the teacher's.
    let mut names: Vec<&str> = Vec::new();
    for id in ids_run {
        let activity = parts.iter().find(|part| id.strip_prefix(&*part.id).is_some_and(|rest| rest.starts_with('.')));
        let name = &**activity.map_or(id, |part| &part.id);
        names.extend((names.len() <= MOST_NAMED && !names.contains(&name)).then_some(name));
    }
    if names.len() > MOST_NAMED {
        names.truncate(MOST_NAMED);
        names.push("…");
    }
    Label::RanAgain { names: names.join(", ") }
}
