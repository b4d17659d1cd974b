//! Carries "has fired" across a reload for a `when` whose condition was edited.
//!
//! A `when` has no id, so its key is its condition, and after such an edit it would seem to be a new event.

use std::collections::BTreeSet;

use escena_lang::scene::Key;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::command::Action;
use escena_lang::syntax::{Kind, Name};

use crate::stage::Stage;

/// What identifies an event in the next version of its scene.
pub struct EditedEvent {
    key: Key,
    /// A digest of the event's statements, if its action runs any.
    statements: Option<u64>,
    /// The names in the event's condition.
    names: BTreeSet<Name>,
    /// The event's position among the auxiliaries.
    index: usize,
    has_fired: bool,
}

pub fn events_of(stage: &Stage) -> Vec<EditedEvent> {
    let code = &stage.scene.code;
    let mut events = Vec::new();
    for (index, (auxiliary, latch)) in stage.scene.auxiliaries.iter().zip(&stage.latches).enumerate() {
        let (AuxiliaryKind::Event { condition, action, .. }, Some(latch)) = (&auxiliary.kind, latch) else { continue };
        let mut names = BTreeSet::new();
        if let Some(tree) = code.formula(*condition) {
            tree.walk(&mut |node| {
                if let Kind::Name(name) | Kind::Element(name, _) | Kind::Call(name, _) = &node.kind {
                    names.insert(name.clone());
                }
            });
        }
        let statements =
            if let Some(Action::Calculate(unit)) = action { Some(code.fingerprint([*unit])) } else { None };
        events.push(EditedEvent {
            key: auxiliary.key.clone(),
            statements,
            names,
            index,
            has_fired: stage.vm.get(*latch) > 0.0,
        });
    }
    events
}

/// Marks as fired each new event that replaces a fired event of `earlier`. A new event replaces a vanished one that has the
/// same statements or, failing that, tests the same names.
pub fn inherit(stage: &mut Stage, earlier: &[EditedEvent]) {
    let present = events_of(stage);
    let is_among = |event: &EditedEvent, others: &[EditedEvent]| others.iter().any(|other| other.key == event.key);
    let mut vanished: Vec<_> = earlier.iter().filter(|event| !is_among(event, &present)).collect();
    let mut new: Vec<_> = present.iter().filter(|event| !is_among(event, earlier)).collect();
    let likenesses: [fn(&EditedEvent, &EditedEvent) -> bool; 3] = [
        |old, new| old.statements == new.statements && old.names == new.names,
        |old, new| old.statements.is_some() && old.statements == new.statements,
        |old, new| old.names == new.names,
    ];
    for are_alike in likenesses {
        new.retain(|event| {
            let Some(position) = vanished.iter().position(|old| are_alike(old, event)) else { return true };
            if let (true, Some(latch)) = (vanished.remove(position).has_fired, stage.latches[event.index]) {
                stage.vm.set(latch, 1.0);
            }
            false
        });
    }
}
