//! Where a scene reads and assigns its names.

use std::collections::{BTreeMap, HashSet};

use super::code::{Code, Symbol};
use crate::diagnostic::{Diagnostic, Message, Span, suggest};
use crate::syntax::{Expr, Kind, Name};

/// How a scene uses its names. A reload compares two versions, to tell whether an edit has misspelt a name.
#[derive(Default)]
pub struct NameUse {
    /// What a scene file uses and never sets or defines, each with its warning.
    pub unknown: BTreeMap<Symbol, Diagnostic>,
    /// Where the code assigns each name.
    pub assignments: BTreeMap<Name, Vec<Span>>,
    /// The names that the code reads, or that entries hand to the player.
    pub read: HashSet<Name>,
}

impl NameUse {
    /// Where `code` reads and assigns its names. `unknown` is left empty, for the lints to fill.
    pub(super) fn of(code: &Code) -> Self {
        let mut name_use = Self { read: code.vars.iter().cloned().collect(), ..Self::default() };
        code.each_expr(&mut |tree, _| name_use.note(tree));
        name_use
    }

    fn note(&mut self, tree: &Expr) {
        match &tree.kind {
            Kind::Assign(parts) if let Some(name) = parts[0].assigned_name() => {
                self.assignments.entry(name.clone()).or_default().push(parts[0].span);
                parts[0].each_part(|index| self.note(index));
                return self.note(&parts[1]);
            }
            Kind::Name(name) | Kind::Element(name, _) => {
                self.read.insert(name.clone());
                self.read.extend(name.strip_suffix(".long").map(Name::from));
            }
            _ => {}
        }
        tree.each_part(|part| self.note(part));
    }

    fn count_of_assignments(&self, name: &str) -> usize {
        self.assignments.get(name).map_or(0, Vec::len)
    }

    /// The warning for `name`, if nothing reads it and it seems to be a misspelling of a name that `before` assigned.
    pub fn misspelt_assignment(&self, name: &Name, before: &Self) -> Option<Diagnostic> {
        let place = *self.assignments.get(name).filter(|_| !self.read.contains(name))?.first()?;
        let has_lost_one = |other: &&Name| self.count_of_assignments(other) < before.count_of_assignments(other);
        let candidates = before.assignments.keys().filter(has_lost_one).filter(|other| self.read.contains(*other));
        let hint = suggest(name, candidates.map(|other| &**other))?;
        Some(Diagnostic::warning(place, Message::NeverRead { name: name.to_string() }).hint(hint))
    }
}
