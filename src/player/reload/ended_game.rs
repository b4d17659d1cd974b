//! A game that a reload has ended: what the reload destroyed, and whether a later version can play the game as it stood.
//!
//! A reload ends a game if it destroys something that undoing the edit would not make again, such as a score or a
//! shuffle. Only what that reload changed comes back, so undoing an edit to a view does not rewind the score.

use std::collections::HashSet;

use escena_lang::assets::hash_of;
use escena_lang::scene::Scene;
use escena_lang::scene::settings::is_published;
use escena_lang::syntax::Name;
use escena_vm::Digests;

use super::trial::{Inheritance, Snapshot, Undo, Version};
use crate::live::Live;
use crate::stage::{Changes, Stage};

pub struct EndedGame {
    pub undo: Undo,
    loss: Loss,
    edit: Edit,
}

/// How a reload destroyed a game, and in which variables.
enum Loss {
    /// The once-evaluated entries that set these variables ran again.
    Restarted(HashSet<Name>),
    /// Something else set them, such as a new algorithm, an event or a control's new limit.
    Overwritten(HashSet<Name>),
}

impl EndedGame {
    /// The game in `snapshot`, if the reload from `old` to `new` ends it. `old_version` is the version that `old` plays.
    pub fn of(snapshot: Snapshot, old: &Live, old_version: &Version, new: &Live) -> Option<Self> {
        if new.fault().is_some() {
            return None;
        }
        let (before, after) = (&old.stage, &new.stage);
        let occasions: HashSet<_> = after.ledger.ran.iter().cloned().collect();
        let replaced = || occasions.iter().filter_map(|occasion| before.ledger.records.get(occasion));
        let (mut restarted, mut reproducible) = (HashSet::new(), HashSet::new());
        for record in replaced() {
            let names = if record.has_something_to_lose(&before.vm) { &mut restarted } else { &mut reproducible };
            names.extend(record.footprint.written_names().cloned());
        }
        let mut changed = changed_names(before, after);
        let is_same_animation = old.playback.is_like(&before.scene, &new.playback, &after.scene);
        // Until the loss is known, `undo` takes back only the reproducible reruns. It is completed below.
        let changes = Changes { names: reproducible, occasions, entries: HashSet::new() };
        let mut undo = Undo { snapshot, changes, restores_playback: false };

        let loss = if !restarted.is_empty() {
            Loss::Restarted(restarted)
        } else if is_same_animation && changed.is_subset(&undo.changes.names) {
            return None;
        } else {
            Loss::Overwritten(overwritten_for_good(&undo, old, old_version, new)?)
        };
        changed.extend(after.ledger.names_written().cloned());
        undo.changes.names = changed;
        undo.changes.entries = undo.snapshot.game.entries_changed_in(after);
        undo.restores_playback = !is_same_animation;
        Some(Self { undo, loss, edit: Edit::between(&before.scene, &after.scene) })
    }

    /// Whether `version` can play this game as it stood. `plain` is that version, started on the game of `old`.
    pub fn fits(&self, version: &Version, old: &Live, plain: &Live) -> bool {
        if plain.fault().is_none() && !self.may_fit(&plain.stage) {
            return false;
        }
        let Some(Live { stage, .. }) = version.try_on(Inheritance::of(old, &self.undo.snapshot)) else { return false };
        match &self.loss {
            Loss::Restarted(names) => !stage.ledger.names_written().any(|name| names.contains(name)),
            Loss::Overwritten(names) => {
                let (kept, played) = (Digests::of(&self.undo.snapshot.game.values), Digests::of(stage.vm.state()));
                !kept.differences(&played).any(|name| names.contains(name))
            }
        }
    }

    /// A cheap filter for `fits`: whether the version on `plain` may have undone the edit. It spares most trials, each
    /// of which costs a whole start-up.
    fn may_fit(&self, plain: &Stage) -> bool {
        let Loss::Restarted(names) = &self.loss else { return self.edit.may_be_undone_in(&plain.scene) };
        let mut restarts = plain.ledger.ran.iter().filter_map(|occasion| {
            let kept = self.undo.snapshot.game.records.get(occasion)?;
            let is_restart = kept.footprint.written_names().any(|name| names.contains(name));
            is_restart.then_some((kept, plain.ledger.records.get(occasion)?))
        });
        match restarts.next() {
            Some((kept, latest)) => !latest.had_other_inputs_than(kept),
            // No entry restarted these variables, so the present game fits this version too. The ended one comes back
            // only if the edit is exactly undone. Otherwise deleting an entry would swap the two games.
            None => self.edit.is_undone_in(&plain.scene),
        }
    }
}

/// The scene's own variables that differ between two stages.
fn changed_names(before: &Stage, after: &Stage) -> HashSet<Name> {
    let (before, after) = (Digests::of(before.vm.state()), Digests::of(after.vm.state()));
    before.differences(&after).filter(|name| !is_published(name)).cloned().collect()
}

/// The variables that going back from `new` to `old_version` would not put right, or `None` if there are none.
///
/// The earlier data files may be gone, so the entries that the reload ran are not run here. `reruns` puts back their
/// values and records from before the reload.
fn overwritten_for_good(reruns: &Undo, old: &Live, old_version: &Version, new: &Live) -> Option<HashSet<Name>> {
    let changed_by_start_on = |snapshot, undos| {
        let started = old_version.try_on(Inheritance { old, snapshot, undos, ignores_files: true });
        started.map(|started| changed_names(&old.stage, &started.stage))
    };
    let (edited, undos) = (Snapshot::of(new), [reruns]);
    let mut names = changed_by_start_on(&edited, &undos).unwrap_or_else(|| changed_names(&old.stage, &new.stage));
    if !names.is_empty() {
        // A variable that every pass changes, such as a count of passes, is no loss.
        names = &names - &changed_by_start_on(&reruns.snapshot, &[]).unwrap_or_default();
    }
    (!names.is_empty()).then_some(names)
}

/// The digests of the lines that an edit added to the scene's file, and of those that it removed.
struct Edit {
    added: HashSet<u64>,
    removed: HashSet<u64>,
}

fn lines(scene: &Scene) -> HashSet<u64> {
    let (_, text) = scene.sources.first();
    text.lines().map(|line| hash_of(line.trim())).collect()
}

impl Edit {
    fn between(before: &Scene, after: &Scene) -> Self {
        let (before, after) = (lines(before), lines(after));
        Self { added: &after - &before, removed: &before - &after }
    }

    fn is_in_another_file(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }

    /// Whether every edited line is in `scene` as it was before the edit.
    fn is_undone_in(&self, scene: &Scene) -> bool {
        let now = lines(scene);
        !self.is_in_another_file() && self.added.is_disjoint(&now) && self.removed.is_subset(&now)
    }

    /// Whether `scene` lacks some of the edit. An edit to another file may always have been undone.
    fn may_be_undone_in(&self, scene: &Scene) -> bool {
        let now = lines(scene);
        self.is_in_another_file() || !self.added.is_subset(&now) || !self.removed.is_disjoint(&now)
    }
}
