//! What each once-evaluated entry read and produced, from which a reload tells which may have to run again.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use escena_lang::scene::{Key, Symbol};
use escena_lang::syntax::Name;
use escena_vm::{Data, Footprint, Machine};

/// An entry can be evaluated at several moments of start-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Creation,
    AfterAuxiliaries,
    AfterAlgorithms,
}

/// One evaluation of an entry in start-up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Occasion {
    pub key: Key,
    pub moment: Moment,
}

/// What an entry did when it last ran.
pub struct Record {
    /// A digest of the entry as it was then written.
    pub fingerprint: u64,
    pub footprint: Footprint,
    /// For each name that it read, the digest with which start-up had produced it by then, if it had.
    seen: HashMap<Symbol, Option<u64>>,
}

impl Record {
    /// Whether running the entry again could give other values than those that stand, even if it is unchanged.
    pub fn has_something_to_lose(&self, vm: &Machine) -> bool {
        let footprint = &self.footprint;
        let reads_what_it_writes = footprint.written_names().any(|name| self.has_read(name));
        let is_played = || footprint.writes.iter().any(|write| vm.digest(&write.of) != Some(write.digest));
        footprint.is_random() || footprint.has_output() || reads_what_it_writes || is_played()
    }

    fn has_read(&self, name: &Name) -> bool {
        self.seen.contains_key(&Symbol::Variable(name.clone()))
    }

    /// Whether both runs read some number or text that the scene itself made differ, and not play.
    pub fn had_other_inputs_than(&self, other: &Self) -> bool {
        let others: HashMap<_, _> = other.footprint.inputs.iter().map(|(name, value)| (name, value)).collect();
        self.footprint.inputs.iter().any(|(name, value)| {
            let symbol = Symbol::Variable(name.clone());
            others.get(name).is_some_and(|own| *own != value) && self.seen.get(&symbol) != other.seen.get(&symbol)
        })
    }
}

/// Those of entries that have vanished stay, in case the entries come back.
pub type Records = HashMap<Occasion, Rc<Record>>;

/// How a record stands with the version that is starting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// Nothing that the entry depends on has changed.
    Sound,
    /// Something has, but the entry may still give the same.
    Doubtful,
    /// What the entry wrote is gone.
    Void,
}

#[derive(Default)]
pub struct Ledger {
    pub records: Records,
    /// The auxiliaries of the previous version that this one lacks. A new entry may be one of them, renamed.
    pub vanished: Vec<Key>,
    /// What this start-up has run.
    pub ran: Vec<Occasion>,
    /// Those of them that an earlier version had run too.
    pub ran_again: HashSet<Occasion>,
    /// A digest of each name's value as this start-up has produced it so far, whatever play has made of it.
    produced: HashMap<Symbol, u64>,
    /// The names that this start-up has given a new value, vector or matrix.
    created: HashSet<Name>,
}

impl Ledger {
    pub fn with_records(records: Records, vanished: Vec<Key>) -> Self {
        Self { records, vanished, ..Self::default() }
    }

    pub fn produce(&mut self, symbol: Symbol, digest: u64) {
        self.produced.insert(symbol, digest);
    }

    pub fn note_creation(&mut self, name: &Name) {
        self.created.insert(name.clone());
    }

    /// Whether start-up has now produced a name otherwise than the record saw it. One that has vanished is no change.
    fn has_changed(&self, symbol: &Symbol, record: &Record) -> bool {
        self.produced.get(symbol).is_some_and(|now| record.seen.get(symbol) != Some(&Some(*now)))
    }

    pub fn standing(&self, record: &Record, fingerprint: u64, vm: &Machine) -> Standing {
        let footprint = &record.footprint;
        if footprint.written_names().any(|name| self.created.contains(name) || !vm.has_value(name)) {
            return Standing::Void;
        }
        let has_changed = record.fingerprint != fingerprint
            || footprint.reads.iter().any(|symbol| self.has_changed(symbol, record))
            || footprint.requests.iter().any(|request| vm.assets().answer(&request.of) != request.digest);
        if has_changed { Standing::Doubtful } else { Standing::Sound }
    }

    /// The numbers and texts that the record's run read, other than those that now start out differently.
    pub fn unchanged_inputs(&self, record: &Record) -> Vec<(Name, Data)> {
        let is_unchanged = |name: &Name| !self.has_changed(&Symbol::Variable(name.clone()), record);
        record.footprint.inputs.iter().filter(|(name, _)| is_unchanged(name)).cloned().collect()
    }

    /// The record of a run that has just ended.
    pub fn record_of(&self, fingerprint: u64, footprint: Footprint) -> Rc<Record> {
        let seen = footprint.reads.iter().map(|symbol| (symbol.clone(), self.produced.get(symbol).copied())).collect();
        Rc::new(Record { fingerprint, footprint, seen })
    }

    /// Makes a record that of this occasion. What it wrote counts as produced.
    pub fn enter(&mut self, occasion: &Occasion, record: Rc<Record>) {
        for write in &record.footprint.writes {
            self.produced.insert(Symbol::Variable(write.of.clone()), write.digest);
        }
        self.records.insert(occasion.clone(), record);
    }

    /// What the entries did that an earlier version had run too.
    pub fn footprints_of_second_runs(&self) -> impl Iterator<Item = &Footprint> {
        self.ran_again.iter().filter_map(|occasion| self.records.get(occasion)).map(|record| &record.footprint)
    }

    /// The ids of the entries that start-up ran, each named once.
    pub fn ids_run(&self) -> Vec<Name> {
        let mut seen = HashSet::new();
        let ids = self.ran.iter().map(|occasion| &occasion.key.id);
        ids.filter(|id| !id.is_empty() && seen.insert(*id)).cloned().collect()
    }
}
