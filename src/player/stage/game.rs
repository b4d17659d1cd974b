//! The game that a stage hands on to the next version of its scene, as plain data that needs neither version's code.

mod edited_events;

use std::collections::{HashMap, HashSet};

use escena_lang::scene::Key;
use escena_lang::syntax::Name;
use escena_vm::{Outcome, State};

use super::ledger::{Ledger, Occasion, Records};
use super::{ControlState, SpaceState, Stage};

/// A game as it stood at one moment.
pub struct Game {
    pub values: State,
    pub records: Records,
    controls: HashMap<Key, ControlState>,
    spaces: HashMap<Key, SpaceState>,
    auxiliaries: Vec<Key>,
    events: Vec<edited_events::EditedEvent>,
    retyped: Vec<Retyped>,
}

/// A field of the editable strip that the user has typed over.
struct Retyped {
    index: usize,
    source: String,
    typed: String,
}

/// What a reload changed in a game.
pub struct Changes {
    pub names: HashSet<Name>,
    /// The once-evaluated entries that ran.
    pub occasions: HashSet<Occasion>,
    /// The menus whose options changed, and the spaces whose size changed.
    pub entries: HashSet<Key>,
}

impl Game {
    pub fn of(stage: &Stage) -> Self {
        let scene = &stage.scene;
        let controls = scene.controls.iter().zip(&stage.controls);
        let spaces = scene.spaces.iter().zip(&stage.spaces);
        let fields = scene.strip.iter().zip(&stage.strip).enumerate();
        let fields = fields.map(|(index, (field, typed))| Retyped {
            index,
            source: field.source.to_string(),
            typed: typed.clone(),
        });
        Self {
            values: stage.vm.state().clone(),
            records: stage.ledger.records.clone(),
            controls: controls.map(|(control, state)| (control.key.clone(), state.inherited())).collect(),
            spaces: spaces.map(|(space, state)| (space.key.clone(), state.inherited())).collect(),
            auxiliaries: scene.auxiliaries.iter().map(|auxiliary| auxiliary.key.clone()).collect(),
            events: edited_events::events_of(stage),
            retyped: fields.filter(|field| field.source != field.typed).collect(),
        }
    }

    /// Gives a stage on which nothing has run a copy of the whole game. Start-up comes next.
    pub fn hand_to(&self, stage: &mut Stage) -> Outcome<()> {
        let scene = stage.scene.clone();
        stage.vm.take_values(&self.values, |_| true)?;
        edited_events::inherit(stage, &self.events);
        let present: HashSet<_> = scene.auxiliaries.iter().map(|auxiliary| &auxiliary.key).collect();
        let vanished = self.auxiliaries.iter().filter(|key| !present.contains(key)).cloned().collect();
        stage.ledger = Ledger::with_records(self.records.clone(), vanished);
        for (space, state) in scene.spaces.iter().zip(&mut stage.spaces) {
            *state = self.spaces.get(&space.key).cloned().unwrap_or_default();
        }
        for (control, state) in scene.controls.iter().zip(&mut stage.controls) {
            *state = self.controls.get(&control.key).cloned().unwrap_or_default();
        }
        for Retyped { index, source, typed } in &self.retyped {
            if scene.strip.get(*index).is_some_and(|field| *field.source == **source) {
                stage.strip[*index].clone_from(typed);
            }
        }
        Ok(())
    }

    /// The menus that have other options on `stage`, and the spaces that have another size there. A 3D space whose size
    /// changes resets its eye, so the eye can come back only with the earlier size.
    pub fn entries_changed_in(&self, stage: &Stage) -> HashSet<Key> {
        let controls = stage.scene.controls.iter().map(|control| &control.key).zip(&stage.controls);
        let spaces = stage.scene.spaces.iter().map(|space| &space.key).zip(&stage.spaces);
        let menus = controls.filter(|(key, now)| self.controls.get(key).is_some_and(|own| own.options != now.options));
        let resized =
            spaces.filter(|(key, now)| self.spaces.get(key).is_some_and(|own| own.rect.size() != now.rect.size()));
        menus.map(|(key, _)| key).chain(resized.map(|(key, _)| key)).cloned().collect()
    }

    /// Puts what `changes` lists back as it was in this game, on a stage that has just been handed a later game.
    pub fn revert(&self, changes: &Changes, stage: &mut Stage) -> Outcome<()> {
        stage.vm.take_values(&self.values, |name| changes.names.contains(name))?;
        for occasion in &changes.occasions {
            match self.records.get(occasion) {
                Some(record) => stage.ledger.records.insert(occasion.clone(), record.clone()),
                None => stage.ledger.records.remove(occasion),
            };
        }
        for (control, state) in stage.scene.controls.iter().zip(&mut stage.controls) {
            if let Some(kept) = self.controls.get(&control.key).filter(|_| changes.entries.contains(&control.key)) {
                state.clone_from(kept);
            }
        }
        for (space, state) in stage.scene.spaces.iter().zip(&mut stage.spaces) {
            if let Some(kept) = self.spaces.get(&space.key).filter(|_| changes.entries.contains(&space.key)) {
                state.clone_from(kept);
            }
        }
        Ok(())
    }
}
