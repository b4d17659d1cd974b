//! Reloading: a new text is compiled, started on trial beside the version that plays, and takes over if it is sound.

use std::rc::Rc;

use super::live::Live;
use super::outside::Effect;
use super::parts::dialogs::{Discard, Purpose};
use super::parts::pointer::Pointer;
use super::saved_game::SavedGame;
use super::world::{Compiled, SceneText, World};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Label, Severity, Worded};
use crate::scene::Scene;
use crate::stage::Stage;
use crate::syntax::Name;

/// A notice names no more than this many of the entries that a reload ran.
const MOST_NAMED: usize = 8;

/// What a reload does when it would lose unsaved work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfUnsaved {
    Ask,
    Discard,
}

/// What came of a text.
pub enum Reloaded {
    /// It has errors, which are among these diagnostics.
    Refused(Vec<Worded>),
    /// It would lose work, and the user is being asked.
    Waiting,
    /// It is now what plays.
    Accepted { notice: Label, warnings: Vec<Worded> },
}

/// Turns each text of one scene into a version that plays.
pub struct Reloader {
    world: Rc<World>,
    seed: u64,
}

impl Reloader {
    pub fn new(world: Rc<World>, seed: u64) -> Self {
        Self { world, seed }
    }

    /// Puts the version that `source` describes in the place of `playing`, if it can be played.
    pub fn load(
        &self,
        source: SceneText,
        assets: Rc<Assets>,
        playing: &mut Option<Live>,
        now: f64,
        if_unsaved: IfUnsaved,
    ) -> Reloaded {
        if let Some(old) = playing {
            // A newer text takes the place of one that waits for leave.
            old.popups.withdraw(|purpose| matches!(purpose, Purpose::Discard(Discard::Reload)));
        }
        let Compiled { scene, mut diagnostics } = self.world.compile(source, &assets);
        let Some(scene) = scene else { return Reloaded::Refused(diagnostics) };
        let mut trial = match self.start_on_trial(scene, assets, playing.as_ref(), now) {
            Ok(trial) => trial,
            Err(error) => {
                diagnostics.push(*error);
                return Reloaded::Refused(diagnostics);
            }
        };
        diagnostics.append(&mut trial.live.news.diagnostics);
        let has_slips = playing.as_ref().is_some_and(|old| trial.promote_costly_slips(old, &mut diagnostics));
        if has_slips || trial.live.fault().is_some() {
            return Reloaded::Refused(diagnostics);
        }
        if let Some(old) = playing
            && if_unsaved == IfUnsaved::Ask
            && trial.would_lose_work(old)
        {
            old.ask_now(Discard::Reload);
            return Reloaded::Waiting;
        }
        let notice = if playing.is_some() { notice_of(&trial.live.stage.ran()) } else { Label::Reloaded };
        *playing = Some(trial.accept(playing.take()));
        Reloaded::Accepted { notice, warnings: diagnostics }
    }

    /// Takes a scene through start-up and one pass, on a copy of the state of `old`. Nothing outside the result
    /// changes, so it can be dropped with no trace.
    fn start_on_trial(
        &self,
        scene: Rc<Scene>,
        assets: Rc<Assets>,
        old: Option<&Live>,
        now: f64,
    ) -> Result<Trial, Box<Worded>> {
        let stage = Stage::new(scene.clone(), assets, self.seed)
            .map_err(|error| error.word(&scene.sources, self.world.language))?;
        let mut live = Live::new(self.world.clone(), stage, now, 0);
        if let Some(old) = old {
            live.stage.inherit(&old.stage);
            live.painter.inherit(&live.stage, &old.painter, &old.stage);
            live.playback = old.playback.inherited(&old.stage.scene, &scene, now);
            live.saves = old.saves.clone();
            live.clock.started = old.clock.started;
        }
        let old_scene = old.map(|old| &*old.stage.scene);
        let effects = self.world.outside.hold_effects(|| live.guarded(|live| live.start(old_scene)));
        Ok(Trial { live, effects })
    }
}

/// A version that has started, but has not been accepted.
struct Trial {
    live: Live,
    /// What it would have done to the world outside.
    effects: Vec<Effect>,
}

impl Trial {
    /// Makes errors of the warnings whose slips would spoil the game of `old`, and tells whether there were any.
    fn promote_costly_slips(&self, old: &Live, diagnostics: &mut [Worded]) -> bool {
        let mut has_slips = false;
        for slip in self.live.stage.costly_slips(&old.stage) {
            let warning = self.live.word(slip);
            if let Some(found) = diagnostics.iter_mut().find(|other| **other == warning) {
                *found = self.live.word(&Diagnostic { severity: Severity::Error, ..slip.clone() });
                has_slips = true;
            }
        }
        has_slips
    }

    /// Whether it has dropped work that `old` marks as unsaved.
    fn would_lose_work(&mut self, old: &mut Live) -> bool {
        if !old.would_lose_work(&Discard::Reload) {
            return false;
        }
        let kept = self.live.stage.vm.dump();
        let is_kept = SavedGame::of(&old.stage).values.iter().all(|(name, data)| kept.get(&**name) == Some(data));
        !is_kept || !self.live.would_lose_work(&Discard::Reload)
    }

    /// Carries out its effects, and takes what the user was in the middle of with `old`.
    fn accept(self, old: Option<Live>) -> Live {
        let Self { mut live, effects } = self;
        live.painter.release_traces();
        if let Some(old) = old {
            take_over(&mut live, old);
        }
        for failure in live.world.outside.carry_out(effects) {
            let refusal = live.saves.write_failed(&failure.path, &failure.error);
            live.news.notice = None;
            live.tell_user(refusal);
        }
        live
    }
}

/// The notice of a reload in which these entries ran again.
fn notice_of(ran_again: &[Name]) -> Label {
    if ran_again.is_empty() {
        return Label::Reloaded;
    }
    let mut names: Vec<&str> = ran_again.iter().take(MOST_NAMED).map(|name| &**name).collect();
    if ran_again.len() > MOST_NAMED {
        names.push("…");
    }
    Label::RanAgain { names: names.join(", ") }
}

fn take_over(live: &mut Live, mut old: Live) {
    if has_same_entries(&live.stage.scene, &old.stage.scene) {
        live.pointer = old.pointer.carried_over(&old.stage.scene, &live.stage.scene);
        live.focus = old.focus;
        live.focus.follow(&live.stage, &live.painter);
        live.frames.keep_pages(&mut old.frames, is_unchanged);
    } else {
        live.pointer = Pointer::resting_at(old.pointer.at());
        // A question about the user's work stands whatever has become of the scene.
        old.popups.withdraw(|purpose| !matches!(purpose, Purpose::Discard(_) | Purpose::Replace(_)));
    }
    live.popups.put_after(old.popups);
}

/// Whether the number of each control, space, field and dialog still means the same one.
fn has_same_entries(new: &Scene, old: &Scene) -> bool {
    new.controls.iter().map(|control| &control.key).eq(old.controls.iter().map(|control| &control.key))
        && new.spaces.iter().map(|space| &space.key).eq(old.spaces.iter().map(|space| &space.key))
        && new.strip.len() == old.strip.len()
        && new.dialogs.len() == old.dialogs.len()
}

/// Whether the page in a frame has the same text and files as before, so that it can go on where it was.
fn is_unchanged(old: &Live, new: &Live) -> bool {
    let (_, old_text) = old.stage.scene.sources.first();
    let (_, new_text) = new.stage.scene.sources.first();
    old_text == new_text && old.scenes().iter().all(|loaded| loaded.assets.changes().is_none())
}
