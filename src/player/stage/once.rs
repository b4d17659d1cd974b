//! Entries that are evaluated once. After a reload each runs again only if it would now give something else.
//!
//! Where the ledger cannot tell, the entry is rehearsed: run on a copy of the state, with the inputs and the random
//! numbers that it had before. If it gives what it gave then, the edit has changed no value, and the game goes on.

use std::collections::HashMap;
use std::rc::Rc;

use escena_lang::arrange::Arrange;
use escena_lang::holds;
use escena_lang::scene::{Key, Var};
use escena_lang::syntax::Name;
use escena_vm::{Footprint, Outcome};

use super::ledger::{Moment, Occasion, Record, Validity};
use super::{Stage, kept};

/// A new entry is compared with no more than this many that have vanished, since each takes a rehearsal.
const MOST_CANDIDATES: usize = 4;

/// What kind of entry is evaluated.
#[derive(Clone, Copy)]
pub enum OnceKind {
    /// A constant, a vector or a matrix, which creates this variable.
    Declaration(Var),
    Algorithm,
    /// A control's value or a space's view.
    Setting,
}

pub struct Once<'a> {
    occasion: Occasion,
    /// A digest of all that is written in the entry.
    fingerprint: u64,
    role: OnceKind,
    evaluate: &'a dyn Fn(&mut Stage) -> Outcome<()>,
}

impl<'a> Once<'a> {
    pub fn new(
        key: &Key,
        moment: Moment,
        fingerprint: u64,
        role: OnceKind,
        evaluate: &'a dyn Fn(&mut Stage) -> Outcome<()>,
    ) -> Self {
        Self { occasion: Occasion { key: key.clone(), moment }, fingerprint, role, evaluate }
    }

    /// Runs the entry if it is due, and tells whether it was.
    pub fn run_if_due(&self, stage: &mut Stage) -> Outcome<bool> {
        let is_due = self.is_due(stage);
        if is_due {
            self.run(stage)?;
        }
        Ok(is_due)
    }

    /// Whether the entry must run. If it need not, its earlier results count as produced by this start-up.
    pub fn is_due(&self, stage: &mut Stage) -> bool {
        if !holds::SCENE_FILES {
            return true;
        }
        let confirmed = match stage.ledger.records.get(&self.occasion).cloned() {
            Some(record) => self.confirm_own(stage, record),
            None => self.adopt_vanished(stage),
        };
        let Some(record) = confirmed else { return true };
        stage.ledger.store(&self.occasion, record);
        false
    }

    /// The entry's own record, brought up to date, if the entry need not run.
    fn confirm_own(&self, stage: &mut Stage, record: Rc<Record>) -> Option<Rc<Record>> {
        match stage.ledger.validity(&record, self.fingerprint, &stage.vm) {
            Validity::Valid => Some(record),
            Validity::Uncertain if record.has_something_to_lose(&stage.vm) => self.rehearse(stage, &record),
            Validity::Uncertain | Validity::Invalid => None,
        }
    }

    /// The record of an auxiliary that has just vanished, if this entry is that auxiliary renamed.
    fn adopt_vanished(&self, stage: &mut Stage) -> Option<Rc<Record>> {
        if matches!(self.role, OnceKind::Setting) {
            return None;
        }
        let ledger = &stage.ledger;
        let occasions = ledger.vanished.iter().map(|key| Occasion { key: key.clone(), moment: self.occasion.moment });
        let mut candidates: Vec<_> =
            occasions.filter_map(|occasion| Some((ledger.records.get(&occasion)?.clone(), occasion))).collect();
        candidates.arrange_by_key(|(record, _)| record.fingerprint != self.fingerprint);
        for (record, occasion) in candidates.into_iter().take(MOST_CANDIDATES) {
            // Two constants with one formula are not one entry, since each sets its own name.
            let is_alike = matches!(self.role, OnceKind::Algorithm) && occasion.key.kind == self.occasion.key.kind;
            let confirmed = match stage.ledger.validity(&record, self.fingerprint, &stage.vm) {
                Validity::Valid if is_alike => Some(record),
                Validity::Valid | Validity::Uncertain => self.rehearse(stage, &record),
                Validity::Invalid => None,
            };
            if confirmed.is_some() {
                stage.ledger.records.remove(&occasion);
                return confirmed;
            }
        }
        None
    }

    /// Repeats the run `earlier` with this version's code, and gives a new record if the results are the same. No value
    /// changes.
    fn rehearse(&self, stage: &mut Stage, earlier: &Record) -> Option<Rc<Record>> {
        let rehearsal = stage.vm.start_rehearsal(&earlier.footprint);
        let inputs = stage.ledger.unchanged_inputs(earlier);
        let has_inputs = inputs.iter().all(|(name, value)| stage.vm.set_by_name(name, value).is_ok());
        let (outcome, footprint) = self.trace(stage);
        stage.vm.end_rehearsal(rehearsal);
        let is_same = has_inputs && outcome.is_ok() && footprint.has_same_results(&earlier.footprint);
        is_same.then(|| stage.ledger.record_of(self.fingerprint, footprint))
    }

    fn trace(&self, stage: &mut Stage) -> (Outcome<()>, Footprint) {
        stage.vm.start_trace();
        let outcome = (self.evaluate)(stage);
        (outcome, stage.vm.end_trace())
    }

    /// Runs the entry, and records what it did.
    pub fn run(&self, stage: &mut Stage) -> Outcome<()> {
        if !holds::SCENE_FILES {
            let outcome = (self.evaluate)(stage);
            return stage.tolerate(outcome);
        }
        let earlier = stage.ledger.records.get(&self.occasion).cloned();
        let written_before = earlier.iter().flat_map(|record| record.footprint.written_names());
        let before: HashMap<&Name, _> = written_before.map(|name| (name, stage.vm.digest(name))).collect();
        let (outcome, footprint) = self.trace(stage);

        let declared = match self.role {
            OnceKind::Declaration(var) => Some(stage.scene.code.name(var)),
            OnceKind::Algorithm | OnceKind::Setting => None,
        };
        // Any other entry that wrote in one of these variables must run again, unless the variable is just as it was.
        for name in footprint.created.iter().chain(declared) {
            if before.get(name).is_none_or(|digest| *digest != stage.vm.digest(name)) {
                stage.ledger.note_creation(name);
            }
        }
        kept::after_entry(stage, &footprint)?;
        let ledger = &mut stage.ledger;
        ledger.ran.push(self.occasion.clone());
        if earlier.is_some() {
            ledger.ran_again.insert(self.occasion.clone());
        }
        ledger.store(&self.occasion, ledger.record_of(self.fingerprint, footprint));
        stage.tolerate(outcome)
    }
}
