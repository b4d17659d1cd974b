//! One game that a reload has ended: what of it was lost, and whether a later version can have it back.
//!
//! Nothing here reasons about the code. It starts versions on trial, and compares the values that they leave.

use std::collections::HashSet;
use std::rc::Rc;

use escena_lang::assets::hash_of;
use escena_lang::scene::settings::is_published;
use escena_lang::scene::{Key, Scene};
use escena_lang::syntax::Name;
use escena_vm::Digests;

use super::trial::{Comeback, Snapshot, Version};
use crate::live::Live;
use crate::stage::ledger::{Occasion, Record};
use crate::stage::{LATCH, Part};

pub struct EndedGame {
    pub snapshot: Rc<Snapshot>,
    digests: Digests,
    edit: Edit,
    /// The names that the reload gave another value.
    changed: HashSet<Name>,
    /// The names that would not be as they were, if the edit were simply undone.
    spoiled: HashSet<Name>,
    /// The names that every pass changes, edit or no edit.
    restless: HashSet<Name>,
    displaced: Vec<Displaced>,
    /// The menus whose options the reload changed, and the spaces that it resized.
    entries: HashSet<Key>,
    /// The reload changed the animation, or whether it plays.
    has_playback: bool,
}

/// The record of an entry that the reload ran again, or found to be another.
struct Displaced {
    occasion: Occasion,
    record: Rc<Record>,
    /// Undoing the edit would run the entry again.
    reruns_on_undo: bool,
    /// That run would spoil something. So the game belongs to this entry, and comes back only in place of such a run.
    holds_the_game: bool,
}

/// The lines that an edit added and removed, by their digests.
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

    /// Whether some of it no longer stands in `scene`. Of an edit to another file that cannot be told.
    fn may_be_undone_in(&self, scene: &Scene) -> bool {
        let now = lines(scene);
        let is_elsewhere = self.added.is_empty() && self.removed.is_empty();
        is_elsewhere || !self.added.is_subset(&now) || !self.removed.is_disjoint(&now)
    }
}

fn digests_of(live: &Live) -> Digests {
    Digests::of(live.stage.vm.state())
}

/// The scene's own variables in `before` that are otherwise in `after`.
fn differences(before: &Digests, after: &Digests) -> HashSet<Name> {
    before.variables().filter(|name| !before.agree_on(after, name) && !is_published(name)).cloned().collect()
}

fn has_run(live: &Live, occasion: &Occasion) -> bool {
    live.stage.ledger.ran.contains(occasion)
}

impl EndedGame {
    /// The game of `old`, if going on to `new` and back to `old_version` would not leave it as it is.
    pub fn of(snapshot: Rc<Snapshot>, old: &Live, old_version: &Version, new: &Live) -> Option<Self> {
        if new.fault().is_some() {
            return None;
        }
        let (digests, new_digests) = (Digests::of(&snapshot.game.values), digests_of(new));
        let mut changed = differences(&digests, &new_digests);
        let mut displaced = displaced_records(&snapshot, new);
        let has_playback = !old.playback.is_like(&old.stage.scene, &new.playback, &new.stage.scene);
        if !has_playback && is_made_again_exactly(&changed, &displaced, old) {
            return None;
        }

        let undone = old_version.try_on(old, &Snapshot::of(new));
        let mut spoiled =
            undone.as_ref().map_or_else(|| changed.clone(), |undone| differences(&digests, &digests_of(undone)));
        if spoiled.is_empty() {
            return None;
        }
        let mut restless = HashSet::new();
        if let Some(unedited) = old_version.try_on(old, &snapshot).as_ref().map(digests_of) {
            restless = differences(&digests, &unedited);
            changed.retain(|name| !unedited.agree_on(&new_digests, name));
        }
        spoiled.retain(|name| !restless.contains(name));
        if spoiled.is_empty() {
            return None;
        }
        for entry in &mut displaced {
            entry.reruns_on_undo = undone.as_ref().is_some_and(|undone| has_run(undone, &entry.occasion));
            entry.holds_the_game =
                entry.reruns_on_undo && entry.record.footprint.written_names().any(|name| spoiled.contains(name));
        }
        let entries = changed_entries(&snapshot, new);
        let edit = Edit::between(&old.stage.scene, &new.stage.scene);
        Some(Self { snapshot, digests, edit, changed, spoiled, restless, displaced, entries, has_playback })
    }

    pub fn bytes(&self) -> usize {
        self.snapshot.game.values.bytes()
    }

    fn holders(&self) -> impl Iterator<Item = &Displaced> {
        self.displaced.iter().filter(|entry| entry.holds_the_game)
    }

    /// What of it `version` can have back, if anything. `plain` is that version, started on the game of `old`. The
    /// `settled` entries have their game already.
    pub fn comeback(
        &self,
        version: &Version,
        old: &Live,
        plain: &Live,
        settled: &HashSet<Occasion>,
    ) -> Option<Comeback> {
        // A start that failed may not have reached the entry.
        let is_open = |entry: &Displaced| {
            !settled.contains(&entry.occasion) && (plain.fault().is_some() || has_run(plain, &entry.occasion))
        };
        let is_worth_a_trial = |entry: &Displaced| {
            let latest = plain.stage.ledger.records.get(&entry.occasion).filter(|_| plain.fault().is_none());
            is_open(entry) && latest.is_none_or(|latest| !latest.had_other_inputs_than(&entry.record))
        };
        let has_holder = self.holders().next().is_some();
        let may_fit =
            if has_holder { self.holders().any(is_worth_a_trial) } else { self.edit.may_be_undone_in(&version.scene) };
        if !may_fit {
            return None;
        }

        let fitted = version.try_on(old, &self.snapshot)?;
        let digests = digests_of(&fitted);
        let survives = |name: &Name| self.digests.agree_on(&digests, name) || self.restless.contains(name);
        let (returning, staying): (Vec<_>, Vec<_>) = self
            .displaced
            .iter()
            .partition(|entry| !has_run(&fitted, &entry.occasion) && (!entry.reruns_on_undo || is_open(entry)));
        let fits = if has_holder {
            returning.iter().any(|entry| entry.holds_the_game)
        } else {
            self.spoiled.iter().all(survives)
        };
        if !fits {
            return None;
        }

        let mut names = self.names_to_restore(&returning, &staying);
        names.retain(survives);
        let occasions: HashSet<_> = returning.iter().map(|entry| entry.occasion.clone()).collect();
        let entries = occasions.iter().map(|occasion| &occasion.key).chain(&self.entries).cloned().collect();
        Some(Comeback {
            from: self.snapshot.clone(),
            part: Part { names, occasions, entries },
            with_playback: self.has_playback,
        })
    }

    fn names_to_restore(&self, returning: &[&Displaced], staying: &[&Displaced]) -> HashSet<Name> {
        let written_by = |entries: &[&Displaced]| -> HashSet<Name> {
            entries.iter().flat_map(|entry| entry.record.footprint.written_names()).cloned().collect()
        };
        let mut names = &self.changed - &written_by(staying);
        // If the edit itself spoiled nothing, the present game is that same one, played on. Otherwise it is another,
        // and none of what it has made of these entries' values may stay.
        if self.changed.iter().any(|name| self.spoiled.contains(name) && !name.starts_with(LATCH)) {
            names.extend(written_by(returning));
        }
        names
    }

    /// Forgets a part that has come back, and tells whether any game is left.
    pub fn give_up(&mut self, part: &Part) -> bool {
        self.displaced.retain(|entry| !part.occasions.contains(&entry.occasion));
        self.changed.retain(|name| !part.names.contains(name));
        self.entries.clear();
        self.has_playback = false;
        self.holders().next().is_some()
    }
}

fn displaced_records(snapshot: &Snapshot, new: &Live) -> Vec<Displaced> {
    let mut displaced = Vec::new();
    for (occasion, record) in &snapshot.game.records {
        if new.stage.ledger.records.get(occasion).is_none_or(|latest| !Rc::ptr_eq(latest, record)) {
            let (occasion, record) = (occasion.clone(), record.clone());
            displaced.push(Displaced { occasion, record, reruns_on_undo: false, holds_the_game: false });
        }
    }
    displaced
}

/// Whether all that has changed was made by entries that play has not touched, as when a constant is edited. Running
/// them again would give it back, so no trial is needed.
fn is_made_again_exactly(changed: &HashSet<Name>, displaced: &[Displaced], old: &Live) -> bool {
    let written: HashSet<_> = displaced.iter().flat_map(|entry| entry.record.footprint.written_names()).collect();
    changed.iter().all(|name| written.contains(name))
        && !displaced.iter().any(|entry| entry.record.has_something_to_lose(&old.stage.vm))
}

/// A 3D space whose size changes sets its eye anew, so its earlier size must come back with the eye.
fn changed_entries(snapshot: &Snapshot, new: &Live) -> HashSet<Key> {
    let (before, stage) = (&snapshot.game, &new.stage);
    let mut entries = HashSet::new();
    for (control, state) in stage.scene.controls.iter().zip(&stage.controls) {
        if before.controls.get(&control.key).is_some_and(|before| before.options != state.options) {
            entries.insert(control.key.clone());
        }
    }
    for (space, state) in stage.scene.spaces.iter().zip(&stage.spaces) {
        if before.spaces.get(&space.key).is_some_and(|before| before.rect.size() != state.rect.size()) {
            entries.insert(space.key.clone());
        }
    }
    entries
}
