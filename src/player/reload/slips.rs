//! A newly misspelt name is only a warning, unless it makes an entry run again and so would end the game.

use std::collections::{BTreeSet, HashSet};

use escena_lang::diagnostic::{Diagnostic, Severity, Worded};
use escena_lang::scene::{Scene, Symbol};
use escena_lang::syntax::Name;

use crate::live::Live;

/// The names that some accepted version has had. They are never slips, so going back to that version is never refused.
#[derive(Default)]
pub struct AcceptedNames {
    /// The names that were read or called, and neither set nor defined.
    unknown: HashSet<Symbol>,
    assigned: HashSet<Name>,
}

impl AcceptedNames {
    pub fn accept(&mut self, scene: &Scene) {
        self.unknown.extend(scene.name_use.unknown.keys().cloned());
        self.assigned.extend(scene.name_use.assignments.keys().cloned());
    }

    /// Puts an error among the diagnostics for each slip by which `new` would end the game, and tells if there were any.
    pub fn refuse_costly(&self, old: &Live, new: &Live, diagnostics: &mut Vec<Worded>) -> bool {
        let slips = self.costly(old, new);
        for slip in &slips {
            let (warning, error) =
                (new.word(slip), new.word(&Diagnostic { severity: Severity::Error, ..slip.clone() }));
            match diagnostics.iter_mut().find(|other| **other == warning) {
                Some(reported) => *reported = error,
                None => diagnostics.push(error),
            }
        }
        !slips.is_empty()
    }

    fn costly(&self, old: &Live, new: &Live) -> Vec<Diagnostic> {
        let (names, ledger) = (&new.stage.scene.name_use, &new.stage.ledger);
        let read: BTreeSet<_> = ledger.footprints_of_reruns().flat_map(|footprint| &footprint.reads).collect();
        let written: BTreeSet<_> =
            ledger.footprints_of_reruns().flat_map(|footprint| footprint.written_names()).collect();
        let new_reads = read.into_iter().filter(|symbol| !self.unknown.contains(symbol));
        let new_writes = written.into_iter().filter(|name| !self.assigned.contains(*name));
        let never_set = new_reads.filter_map(|symbol| names.unknown.get(symbol).cloned());
        let never_read = new_writes.filter_map(|name| names.misspelt_assignment(name, &old.stage.scene.name_use));
        never_set.chain(never_read).collect()
    }
}
