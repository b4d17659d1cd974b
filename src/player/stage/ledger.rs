//! What each once-evaluated entry read and produced, from which a reload tells which may have to run again.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use escena_lang::scene::{Key, Symbol};
use escena_lang::syntax::Name;
use escena_vm::{Data, Footprint, Machine};

/// The moments of start-up at which an entry can be evaluated. One entry may be evaluated at several.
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
    /// For each name that the entry read, a digest of the value that start-up had given it by then, if any.
    seen: HashMap<Symbol, Option<u64>>,
}

impl Record {
    /// Whether running the entry again could give other values than the present ones, even with no edit.
    pub fn has_something_to_lose(&self, vm: &Machine) -> bool {
        let footprint = &self.footprint;
        let reads_what_it_writes = footprint.written_names().any(|name| self.has_read(name));
        let is_played = || footprint.writes.iter().any(|write| vm.digest(&write.of) != Some(write.digest));
        footprint.is_random() || footprint.has_output() || reads_what_it_writes || is_played()
    }

    fn has_read(&self, name: &Name) -> bool {
        self.seen.contains_key(&Symbol::Variable(name.clone()))
    }

    /// Whether the two runs found different numbers or texts in some variable because of an edit, and not because of play.
    pub fn had_other_inputs_than(&self, other: &Self) -> bool {
        let others: HashMap<_, _> = other.footprint.inputs.iter().map(|(name, value)| (name, value)).collect();
        self.footprint.inputs.iter().any(|(name, value)| {
            let symbol = Symbol::Variable(name.clone());
            others.get(name).is_some_and(|own| *own != value) && self.seen.get(&symbol) != other.seen.get(&symbol)
        })
    }
}

/// The latest run of each entry. The records of vanished entries stay, in case the entries come back.
pub type Records = HashMap<Occasion, Rc<Record>>;

/// Whether a record is still true of the version that is starting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    /// Nothing that the entry depends on has changed.
    Valid,
    /// Something that the entry depends on has changed, but the entry may still give the same.
    Uncertain,
    /// What the entry wrote is gone.
    Invalid,
}

#[derive(Default)]
pub struct Ledger {
    pub records: Records,
    /// The auxiliaries of the previous version that this one lacks. A new entry may be one of them, renamed.
    pub vanished: Vec<Key>,
    /// What this start-up has run.
    pub ran: Vec<Occasion>,
    /// The part of `ran` that an earlier version had run too.
    pub ran_again: HashSet<Occasion>,
    /// Takes every file and folder to be unchanged, for a trial of a version whose files may be gone.
    pub ignores_files: bool,
    /// A digest of the value that this start-up has given each name so far, whatever play has made of it.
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

    /// Whether start-up now gives a name another value than it did for the record. A vanished name is no change.
    fn has_changed(&self, symbol: &Symbol, record: &Record) -> bool {
        self.produced.get(symbol).is_some_and(|now| record.seen.get(symbol) != Some(&Some(*now)))
    }

    pub fn validity(&self, record: &Record, fingerprint: u64, vm: &Machine) -> Validity {
        let footprint = &record.footprint;
        if footprint.written_names().any(|name| self.created.contains(name) || !vm.has_value(name)) {
            return Validity::Invalid;
        }
        let mut requests = footprint.requests.iter().filter(|_| !self.ignores_files);
        let has_changed = record.fingerprint != fingerprint
            || footprint.reads.iter().any(|symbol| self.has_changed(symbol, record))
            || requests.any(|request| vm.assets().answer(&request.of) != request.digest);
        if has_changed { Validity::Uncertain } else { Validity::Valid }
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

    /// Stores an entry's latest run, and counts what it wrote as produced by this start-up.
    pub fn store(&mut self, occasion: &Occasion, record: Rc<Record>) {
        for write in &record.footprint.writes {
            self.produced.insert(Symbol::Variable(write.of.clone()), write.digest);
        }
        self.records.insert(occasion.clone(), record);
    }

    /// The variables that the entries in `ran` wrote.
    pub fn names_written(&self) -> impl Iterator<Item = &Name> {
        let records = self.ran.iter().filter_map(|occasion| self.records.get(occasion));
        records.flat_map(|record| record.footprint.written_names())
    }

    /// The footprints of the entries in `ran_again`.
    pub fn footprints_of_reruns(&self) -> impl Iterator<Item = &Footprint> {
        self.ran_again.iter().filter_map(|occasion| self.records.get(occasion)).map(|record| &record.footprint)
    }

    /// The ids of the entries that start-up ran, each named once.
    pub fn ids_run(&self) -> Vec<Name> {
        let mut seen = HashSet::new();
        let ids = self.ran.iter().map(|occasion| &occasion.key.id);
        ids.filter(|id| !id.is_empty() && seen.insert(*id)).cloned().collect()
    }
}
