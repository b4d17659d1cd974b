//! Starting a version on a copy of a game. Nothing outside the trial changes until the version is accepted.

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::Worded;
use escena_lang::scene::Scene;
use escena_vm::{Fault, Outcome};

use crate::live::Live;
use crate::outside::OutsideChange;
use crate::parts::dialogs::{Discard, Purpose};
use crate::parts::playback::Playbacks;
use crate::parts::pointer::Pointer;
use crate::saved_game::SavedGame;
use crate::stage::{Changes, Game, Stage};
use crate::world::World;

/// A game as it stood, with the version under which it was played.
pub struct Snapshot {
    pub game: Game,
    scene: Rc<Scene>,
    playback: Playbacks,
    taken_at: f64,
}

impl Snapshot {
    pub fn of(live: &Live) -> Self {
        Self {
            game: Game::of(&live.stage),
            scene: live.stage.scene.clone(),
            playback: live.playback.clone(),
            taken_at: live.clock.now,
        }
    }
}

/// What is needed to take back one reload: the game before it, and what it changed in that game.
pub struct Undo {
    pub snapshot: Snapshot,
    pub changes: Changes,
    /// The reload changed the animation, or whether it plays.
    pub restores_playback: bool,
}

/// What a reloaded version starts from.
#[derive(Clone, Copy)]
pub struct Inheritance<'a> {
    /// The version that plays, whose traces, saves and clock go on.
    pub old: &'a Live,
    pub snapshot: &'a Snapshot,
    /// The reloads to take back in `snapshot`, the latest first.
    pub undos: &'a [&'a Undo],
    /// Start-up takes every file and folder to be unchanged.
    pub ignores_files: bool,
}

impl<'a> Inheritance<'a> {
    pub fn of(old: &'a Live, snapshot: &'a Snapshot) -> Self {
        Self { old, snapshot, undos: &[], ignores_files: false }
    }

    /// Hands the inheritance to a version in which nothing has run. Gives the scene whose animation goes on.
    fn hand_to(self, live: &mut Live) -> Outcome<&'a Scene> {
        self.snapshot.game.hand_to(&mut live.stage)?;
        live.stage.ledger.ignores_files = self.ignores_files;
        let mut animated = self.snapshot;
        for undo in self.undos {
            undo.snapshot.game.revert(&undo.changes, &mut live.stage)?;
            if undo.restores_playback {
                animated = &undo.snapshot;
            }
        }
        let now = live.clock.now;
        live.playback =
            animated.playback.delayed(now - animated.taken_at).inherited(&animated.scene, &live.stage.scene, now);
        live.stage.container = self.old.stage.container;
        live.stage.page = self.old.stage.page;
        live.painter.inherit(&live.stage, &self.old.painter, &self.old.stage);
        live.storage.saves = self.old.storage.saves.clone();
        live.storage.keeps = self.old.storage.keeps.clone();
        live.scoring = self.old.scoring.clone();
        live.user.keyboard = self.old.user.keyboard.clone();
        live.stage.vm.set_held_keys(self.old.stage.vm.held_keys().to_vec());
        live.clock.started = self.old.clock.started;
        Ok(&animated.scene)
    }
}

/// A text that has compiled, with all that is needed to start it.
pub struct Version {
    pub world: Rc<World>,
    pub scene: Rc<Scene>,
    pub assets: Rc<Assets>,
    pub seed: u64,
    pub now: f64,
}

impl Version {
    /// Takes the version through start-up and one pass.
    pub fn start(&self, inheritance: Option<Inheritance>) -> Result<Trial, Box<Worded>> {
        let worded = |fault: Fault| Box::new(fault.word(&self.scene.sources, self.world.language));
        let stage = Stage::new(self.scene.clone(), self.assets.clone(), self.seed).map_err(worded)?;
        let mut live = Live::new(self.world.clone(), stage, self.now, 0);
        let old_scene = inheritance.map(|inheritance| inheritance.hand_to(&mut live)).transpose().map_err(worded)?;
        let effects = self.world.outside.hold_effects(|| live.guarded(|live| live.start(old_scene)));
        Ok(Trial { live, effects })
    }

    /// Starts the version only to see what it makes of a game. `None` if that ends in an error.
    pub fn try_on(&self, inheritance: Inheritance) -> Option<Live> {
        let trial = self.start(Some(inheritance)).ok()?;
        trial.live.fault().is_none().then_some(trial.live)
    }
}

/// A version that has started, but has not been accepted.
pub struct Trial {
    pub live: Live,
    /// The writes and sounds that wait until the version is accepted.
    effects: Vec<OutsideChange>,
}

impl Trial {
    /// Whether this version has dropped work that `old` marks as unsaved.
    pub fn would_lose_work(&mut self, old: &mut Live) -> bool {
        if !old.would_lose_work(&Discard::Reload) {
            return false;
        }
        let kept = self.live.stage.vm.dump();
        let is_kept = SavedGame::of(&old.stage).values.iter().all(|(name, data)| kept.get(&**name) == Some(data));
        !is_kept || !self.live.would_lose_work(&Discard::Reload)
    }

    /// Carries out the waiting effects, and takes over the user's drag, focus and dialogs from `old`.
    pub fn accept(self, old: Option<Live>) -> Live {
        let Self { mut live, effects } = self;
        live.painter.release_traces();
        if let Some(old) = old {
            take_over(&mut live, old);
        }
        for failure in live.world.outside.carry_out(effects) {
            let refusal = live.storage.saves.write_failed(&failure.path, &failure.error);
            live.news.notice = None;
            live.tell_user(refusal);
        }
        live
    }
}

fn take_over(live: &mut Live, mut old: Live) {
    if has_same_entries(&live.stage.scene, &old.stage.scene) {
        live.user.pointer = old.user.pointer.carried_over(&old.stage.scene, &live.stage.scene);
        live.user.focus = old.user.focus;
        live.user.focus.follow(&live.stage, &live.painter);
        live.frames.keep_pages(&mut old.frames, is_unchanged);
    } else {
        live.user.pointer = Pointer::resting_at(old.user.pointer.at());
        // A question about the user's work stands whatever has become of the scene.
        old.user.popups.withdraw(|purpose| !matches!(purpose, Purpose::Discard(_) | Purpose::Replace(_)));
    }
    live.user.popups.put_after(old.user.popups);
}

/// Whether both scenes have the same controls and spaces in the same order, and equally many fields and dialogs.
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
