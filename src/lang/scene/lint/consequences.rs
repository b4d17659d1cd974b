//! One slip, one message: drops the faults of a scene file that lie in the damage of another.
//!
//! Each attribute is read by itself, so that one fault hides no other. A lost quote therefore also leaves words that
//! are no attribute, and names that seem never to be set. Each syntax error records the text that it damages. A fault
//! that overlaps that text is its consequence, and so is a complaint that a name in that text is missing. Between two
//! syntax errors, `Precedence` decides which is the cause.

use std::collections::{BTreeMap, HashMap};

use crate::arrange::Arrange;
use crate::diagnostic::{Diagnostic, Hint, Message, Severity, Sources, Span};
use crate::syntax::Entry;

/// Keeps only the faults that follow from no other. `unread` holds the text whose names the scene may have lost: the
/// ids and skipped values of faulty entries, and undeclared family names.
///
/// A warning becomes an error if one of its consequences was, so that the scene is refused all the same.
pub fn remove(faults: &mut Vec<Diagnostic>, unread: &[Span], entries: &[Entry], sources: &Sources) {
    // Causes come first: faults with damage, by precedence and position, then missing ids, then the rest.
    faults.arrange_by_key(|fault| match fault.damage {
        Some(damage) => (0, Some(damage.precedence), Span { end: 0, ..damage.extent }),
        None => (if missing_id(&fault.message).is_some() { 1 } else { 2 }, None, fault.span),
    });
    let mut kept: Vec<Diagnostic> = Vec::new();
    let mut damaged = DamagedText::default();
    // Each name that the scene may have lost, with the index in `kept` of the fault that lost it, if that is known.
    let mut lost: HashMap<&str, Option<usize>> =
        unread.iter().flat_map(|span| words(sources.slice(*span))).map(|word| (word, None)).collect();
    let all = std::mem::take(faults);
    for fault in &all {
        let lost_by = missing_name(&fault.message).and_then(|name| lost.get(name).copied());
        // The name is in unread text, but no fault is known to have lost it. An error must still refuse the scene.
        if lost_by == Some(None) && !fault.is_error() {
            continue;
        }
        let extent = fault.damage.map_or(fault.span, |damage| damage.extent);
        let cause = damaged.cause_at(extent).or(lost_by.flatten()).unwrap_or_else(|| {
            kept.push(fault.clone());
            kept.len() - 1
        });
        if fault.is_error() {
            kept[cause].severity = Severity::Error;
        }
        let mut names = Vec::from_iter(missing_id(&fault.message));
        if fault.damage.is_some() && damaged.add(extent, cause) {
            names.extend(words(sources.slice(extent)));
            // `new game := 1` was meant to declare the `new_game` that its hint offers.
            if let Some(Hint::DidYouMean { name }) = &fault.hint {
                names.push(name);
            }
        }
        lost.extend(names.into_iter().map(|name| (name, Some(cause))));
    }
    faults.extend(kept.into_iter().map(|fault| with_lone_id(fault, entries, sources)));
}

/// Spans that do not overlap, each with the index of the fault that damaged it.
#[derive(Default)]
struct DamagedText(BTreeMap<Span, usize>);

impl DamagedText {
    fn last_overlap(&self, span: Span) -> Option<(Span, usize)> {
        let end = Span { start: span.end.max(span.start + 1), end: 0, ..span };
        let (last, cause) = self.0.range(..end).next_back()?;
        (last.file == span.file && (span.start < last.end || last.covers(span))).then_some((*last, *cause))
    }

    fn cause_at(&self, span: Span) -> Option<usize> {
        self.last_overlap(span).map(|(_, cause)| cause)
    }

    /// Joins `span` with those that it overlaps, and tells whether it held any new text.
    fn add(&mut self, mut span: Span, cause: usize) -> bool {
        if self.last_overlap(span).is_some_and(|(known, _)| known.covers(span)) {
            return false;
        }
        while let Some((known, _)) = self.last_overlap(span) {
            self.0.remove(&known);
            span = span.to(known);
        }
        self.0.insert(span, cause);
        true
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The id of an entry that a fault looked for and did not find. All the uses of such an id are one slip.
fn missing_id(message: &Message) -> Option<&str> {
    match message {
        Message::BadValue { name, value } if name == "like" => Some(value),
        Message::UnknownSpace { name } | Message::UnknownScreen { name } => Some(name),
        _ => None,
    }
}

/// The name whose declaration or use a fault did not find, up to its first `.`.
fn missing_name(message: &Message) -> Option<&str> {
    match message {
        Message::NeverSet { name }
        | Message::UnknownColor { name }
        | Message::NeverRead { name }
        | Message::ListedButUnused { name }
        | Message::UnknownFunction { name }
        | Message::TooFewArguments { name, .. }
        | Message::TooManyArguments { name, .. } => name.split('.').next(),
        _ => missing_id(message),
    }
}

/// If the suggested id occurs only in its declaration, that may be the misspelling, so the fault points there too.
fn with_lone_id(fault: Diagnostic, entries: &[Entry], sources: &Sources) -> Diagnostic {
    let (Some(_), Some(Hint::DidYouMean { name })) = (missing_id(&fault.message), fault.hint.clone()) else {
        return fault;
    };
    let mut attributes = entries.iter().flat_map(|entry| &entry.attributes);
    match attributes.find(|attribute| &*attribute.name == "id" && *attribute.value == name) {
        Some(id) if words(sources.first().1).filter(|word| *word == name).count() == 1 => {
            Diagnostic { origin: Some(id.value.span()), ..fault }.hint(Hint::SpellAlike { name })
        }
        _ => fault,
    }
}
