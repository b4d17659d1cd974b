//! Reports the likely slips that only the whole scene shows: names never set, unknown functions, calls that do nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::hints::Hinter;
use super::names::Names;
use super::{calls, unused};
use crate::arrange::Arrange;
use crate::diagnostic::{Diagnostic, Message, Report, Span};
use crate::holds;
use crate::scene::code::{Code, Symbol};
use crate::scene::habits::Habits;
use crate::scene::name_use::NameUse;
use crate::syntax::Dialect;

/// Looking for the nearest name takes time in proportion to all names, so only the first slips get a hint.
const MOST_HINTS: usize = 50;

pub fn check(code: &Code, report: &mut Report) -> NameUse {
    if !holds::AUTHORS_TOOLS {
        return NameUse::of(code);
    }
    calls::check(code, report);
    let names = Names::of(code);
    // Each slip is reported once, where it first appears.
    let mut slips: HashMap<Message, (Span, Dialect)> = HashMap::new();
    code.each_expr(&mut |tree, dialect| {
        tree.walk(&mut |node| {
            if let Some(message) = names.slip(node, dialect, code) {
                let first = slips.entry(message).or_insert((node.span, dialect));
                *first = if node.span < first.0 { (node.span, dialect) } else { *first };
            }
        });
    });
    let mut slips: Vec<_> = slips.into_iter().collect();
    slips.arrange_by_key(|(_, (span, _))| *span);
    let name_use = NameUse::of(code);
    let hinter = Hinter { code, names: &names, name_use: &name_use };
    let mut unknown = BTreeMap::new();
    let mut unknown_owners = HashSet::new();
    let mut warnings = Vec::new();
    for (index, (message, (span, dialect))) in slips.into_iter().enumerate() {
        let symbol = match &message {
            Message::NeverSet { name } => Some(Symbol::Variable(name.as_str().into())),
            Message::UnknownFunction { name } => Some(Symbol::Function(name.as_str().into())),
            _ => None,
        };
        let warning = Diagnostic::warning(span, message);
        let warning = if index < MOST_HINTS { hinter.add_hint(warning, dialect) } else { warning };
        let owner = symbol.as_ref().and_then(|symbol| names.unknown_owner(symbol.name()));
        if owner.is_none_or(|owner| unknown_owners.insert(owner.to_owned())) {
            warnings.push(warning.clone());
        }
        if let Some(symbol) = symbol.filter(|_| !Habits::of_code(dialect).forgives_loose_code) {
            unknown.insert(symbol, warning);
        }
    }
    if !names.is_open && !code.habits.ignores_likely_slips {
        let unused = unused::check(code, &names, &name_use);
        // A name that a hint points to has been reported already.
        let is_new = |own: &Diagnostic| warnings.iter().all(|warning| warning.origin != Some(own.span));
        warnings.extend(unused.into_iter().filter(is_new).collect::<Vec<_>>());
    }
    for warning in warnings {
        report.push(warning);
    }
    NameUse { unknown, ..name_use }
}
