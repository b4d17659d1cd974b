//! What each once-evaluated entry read and produced, from which a reload tells which must run again.

use std::collections::{HashMap, HashSet};

use super::Stage;
use crate::diagnostic::Diagnostic;
use crate::scene::Key;
use crate::syntax::Name;
use crate::vm::{Footprint, Outcome};

/// An entry can be evaluated at several moments of start-up, and each has its own record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Creation,
    AfterAuxiliaries,
    AfterAlgorithms,
}

#[derive(Clone)]
struct Record {
    fingerprint: u64,
    footprint: Footprint,
    /// How each name that it read had been produced by then.
    seen: Vec<Option<u64>>,
}

#[derive(Default)]
pub struct Ledger {
    /// Those of entries that have vanished stay.
    records: HashMap<(Key, Moment), std::rc::Rc<Record>>,
    /// A digest of each name's value as this start-up has produced it so far, whatever play has made of it.
    produced: HashMap<Name, u64>,
    created: HashSet<Name>,
    /// The ids of the entries that this start-up ran.
    pub ran: Vec<Name>,
    /// What was read by those of them that an earlier version had run too.
    read_again: HashSet<Name>,
}

impl Ledger {
    pub fn for_next_version(&self) -> Self {
        Self { records: self.records.clone(), ..Self::default() }
    }

    pub fn reads(&self, key: &Key) -> &[Name] {
        self.records.get(&(key.clone(), Moment::Creation)).map_or(&[], |record| &record.footprint.reads)
    }

    pub fn produce(&mut self, name: Name, digest: u64) {
        self.produced.insert(name, digest);
    }

    pub fn note_creation(&mut self, name: &Name) {
        self.created.insert(name.clone());
    }
}

impl Stage {
    /// Whether an entry has yet to run as it now stands. If not, what it produced before counts as produced again.
    pub(super) fn is_due(&mut self, key: &Key, moment: Moment, fingerprint: u64) -> bool {
        let Self { ledger, vm, .. } = self;
        let Some(record) = ledger.records.get(&(key.clone(), moment)) else { return true };
        let Footprint { reads, writes, requests, .. } = &record.footprint;
        let differs =
            |(name, seen): (&Name, &Option<u64>)| ledger.produced.get(name).is_some_and(|now| Some(*now) != *seen);
        let is_due = record.fingerprint != fingerprint
            || reads.iter().zip(&record.seen).any(differs)
            || writes.iter().any(|(name, _)| ledger.created.contains(name) || !vm.has_value(name))
            || requests.iter().any(|(request, answer)| vm.assets.answer(request) != *answer);
        if !is_due {
            ledger.produced.extend(writes.iter().cloned());
        }
        is_due
    }

    pub(super) fn record(
        &mut self,
        key: &Key,
        moment: Moment,
        fingerprint: u64,
        run: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        self.vm.start_trace();
        let outcome = run(self);
        let (footprint, ledger) = (self.vm.end_trace(), &mut self.ledger);
        let seen = footprint.reads.iter().map(|name| ledger.produced.get(name).copied()).collect();
        ledger.produced.extend(footprint.writes.iter().cloned());
        ledger.created.extend(footprint.created.iter().cloned());
        ledger.ran.push(key.id.clone());
        if ledger.records.contains_key(&(key.clone(), moment)) {
            ledger.read_again.extend(footprint.reads.iter().cloned());
        }
        ledger.records.insert((key.clone(), moment), Record { fingerprint, footprint, seen }.into());
        self.tolerate(outcome)
    }

    /// Runs something that is evaluated once, if it is due, and tells whether it was.
    pub(super) fn once(
        &mut self,
        key: &Key,
        moment: Moment,
        fingerprint: u64,
        run: impl FnOnce(&mut Self) -> Outcome<()>,
    ) -> Outcome<bool> {
        let is_due = self.is_due(key, moment, fingerprint);
        if is_due {
            self.record(key, moment, fingerprint, run)?;
        }
        Ok(is_due)
    }

    /// The warnings of misspelt names, new since `old`, that made an entry run again and so would spoil the game.
    pub fn costly_slips(&self, old: &Stage) -> impl Iterator<Item = &Diagnostic> {
        let is_costly =
            |name: &Name| self.ledger.read_again.contains(name) && !old.scene.name_use.unknown.contains_key(name);
        self.scene.name_use.unknown.iter().filter(move |(name, _)| is_costly(name)).map(|(_, slip)| slip)
    }

    /// The entries that start-up ran, each named once.
    pub fn ran(&self) -> Vec<Name> {
        let mut seen = HashSet::new();
        self.ledger.ran.iter().filter(|id| !id.is_empty() && seen.insert(*id)).cloned().collect()
    }
}
