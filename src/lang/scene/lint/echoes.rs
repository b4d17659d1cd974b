//! One slip, one message: removes the faults of a scene file that only follow from others.
//!
//! Each attribute is read by itself, so that one fault hides no other. The price is that a lost quote also leaves words
//! that are no attribute, an entry that lacks one, and names that seem never to be set. Those are its *echoes*.

use std::collections::HashMap;

use super::blame;
use crate::diagnostic::{Diagnostic, FileId, Hint, Message, Severity, Sources, Span};
use crate::syntax::keywords::english_name;
use crate::syntax::{Attribute, Dialect, Entry};

/// A fault, with what surrounds it.
struct Placed<'a> {
    fault: Diagnostic,
    line: usize,
    entry: Option<&'a Entry>,
    /// From the entry's label to that of the next.
    entry_span: Span,
    /// The attribute that holds it. Text that could not be read as one has none.
    attribute: Option<&'a Attribute>,
}

/// Whether the message says that some text could not be taken apart.
fn is_malformed(message: &Message) -> bool {
    use Message::*;
    is_about_quotes(message)
        || is_about_layout(message)
        || matches!(
            message,
            UnknownLabel { .. }
                | NotADeclaration { .. }
                | UnclosedBracket { .. }
                | SurplusBracket { .. }
                | StrayCharacter { .. }
                | MissingOperand
                | Leftover { .. }
                | NotOurWord { .. }
                | BracketsInText { .. }
                | BadName { .. }
                | HashCompares
                | RunOnStatement { .. }
        )
}

fn is_about_quotes(message: &Message) -> bool {
    matches!(message, Message::UnclosedQuote | Message::UnopenedQuote)
}

/// Whether it is about where blocks and values end, which a slip on any line of an entry can upset.
fn is_about_layout(message: &Message) -> bool {
    matches!(
        message,
        Message::UnclosedBracket { bracket: '{' }
            | Message::SurplusBracket { bracket: '}' }
            | Message::NotAnAttribute { .. }
            | Message::BadStatement { .. }
            | Message::OutsideLoop { .. }
    )
}

/// The name that a fault finds missing or misused, as far as its first point.
fn name_in(message: &Message) -> Option<&str> {
    let name = match message {
        Message::BadValue { name, value } if name == "like" => value,
        Message::NeverSet { name }
        | Message::UnknownColor { name }
        | Message::NeverRead { name }
        | Message::ListedButUnused { name }
        | Message::UnknownFunction { name }
        | Message::TooFewArguments { name, .. }
        | Message::TooManyArguments { name, .. }
        | Message::UnknownSpace { name }
        | Message::UnknownScreen { name } => name,
        _ => return None,
    };
    name.split('.').next()
}

fn is_named(written: &str, keywords: &[&str]) -> bool {
    keywords.contains(&&*english_name(written, Dialect::Scene))
}

impl<'a> Placed<'a> {
    fn new(fault: Diagnostic, entries: &'a [Entry], sources: &Sources) -> Self {
        let span = fault.span;
        let count = entries.partition_point(|entry| entry.label.span().start <= span.start);
        let entry = entries[..count].last().filter(|_| span.file == FileId::default());
        let start = entry.map_or(0, |entry| entry.label.span().start);
        let end = entries.get(count).map_or(sources.first().1.len() as u32, |next| next.label.span().start);
        let holds_it = |attribute: &&Attribute| attribute.name.span().to(attribute.value.span()).covers(span);
        let attribute = entry.and_then(|entry| entry.attributes.iter().rfind(holds_it));
        Self { line: sources.place(span).line, entry, entry_span: Span { start, end, ..span }, attribute, fault }
    }

    fn message(&self) -> &Message {
        &self.fault.message
    }

    /// Faults are weighed in this order, so that a cause comes before its echoes.
    fn rank(&self) -> (u8, Span) {
        let rank = match self.message() {
            Message::UnknownLabel { .. } | Message::NotADeclaration { .. } => 0,
            message if is_about_quotes(message) => 1,
            // Whatever has swallowed the `}` is further on.
            Message::UnclosedBracket { bracket: '{' } => 3,
            message if is_malformed(message) => 2,
            Message::UnknownAttribute { .. } => 4,
            Message::BadValue { .. } | Message::BadFormula { .. } => 5,
            Message::MissingAttribute { .. } | Message::MisplacedAttribute { .. } => 6,
            _ => 7,
        };
        (rank, self.fault.span)
    }

    /// Whether it leaves its entry other than the author meant, so that attributes may seem lacking or idle.
    fn spoils_entry(&self) -> bool {
        match self.message() {
            Message::UnknownAttribute { .. } => true,
            Message::MissingAttribute { .. } => self.fault.is_error(),
            Message::BadValue { name, .. } => is_named(name, &["type", "gui", "like"]),
            message => is_malformed(message),
        }
    }

    /// The text from the start of `from` to the end of the entry.
    fn rest_of_entry<'t>(&self, from: Span, text: &'t str) -> Option<&'t str> {
        text.get(from.start as usize..self.entry_span.end as usize).filter(|_| from.file == FileId::default())
    }

    /// The names that the scene would have had but for this fault.
    fn lost_names<'s>(&'s self, text: &'s str) -> Vec<&'s str> {
        let mut lost: Vec<&str> = match (self.message(), self.attribute) {
            (Message::MisplacedAttribute { name }, _) => Vec::from_iter(name.rsplit_once('.').map(|(owner, _)| owner)),
            (Message::UnknownLabel { .. }, _) => Vec::from_iter(self.rest_of_entry(self.fault.span, text)),
            (Message::UnknownAttribute { .. }, Some(attribute)) => vec![&attribute.value],
            (message, _) if let Some(name) = name_in(message) => match message {
                Message::BadValue { .. } | Message::UnknownSpace { .. } | Message::UnknownScreen { .. } => vec![name],
                _ => Vec::new(),
            },
            (message, Some(attribute)) if is_malformed(message) && !is_about_layout(message) => vec![&attribute.value],
            _ if self.spoils_entry() => Vec::from_iter(self.rest_of_entry(self.entry_span, text)),
            _ => Vec::new(),
        };
        if let (Message::BadName { .. }, Some(Hint::DidYouMean { name })) = (self.message(), &self.fault.hint) {
            lost.push(name);
        }
        if let Some(entry) = self.entry.filter(|_| self.spoils_entry()) {
            let declaring = entry.attributes.iter().filter(|attribute| is_named(&attribute.name, &["id", "family"]));
            lost.extend(declaring.map(|attribute| &*attribute.value));
        }
        lost.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).collect()
    }

    /// Whether `other`, which is in the same entry, follows from it.
    fn explains(&self, other: &Self) -> bool {
        let is_same_attribute = self.attribute.zip(other.attribute).is_some_and(|(a, b)| std::ptr::eq(a, b));
        let is_guessed = |placed: &Self| matches!(placed.fault.hint, Some(Hint::DidYouMean { .. }));
        match (self.message(), other.message()) {
            (_, Message::UnknownLabel { label }) => label.starts_with('}') && is_malformed(self.message()),
            (Message::MisplacedAttribute { .. }, Message::MisplacedAttribute { .. }) => {
                self.fault.hint.is_some() && self.fault.hint == other.fault.hint
            }
            (_, Message::MissingAttribute { .. } | Message::MisplacedAttribute { .. }) => self.spoils_entry(),
            (Message::BadFormula { .. }, Message::UnknownLatex { .. }) => self.fault.span.covers(other.fault.span),
            (own, _) if !is_malformed(own) => false,
            // A line that is no entry counts as a part of the entry above it, and says nothing of that.
            (Message::UnknownLabel { .. }, _) => other.fault.span > self.fault.span,
            (Message::NotADeclaration { .. }, _) => true,
            (_, message) if is_about_layout(message) => true,
            // The rest of a value that has been cut short is read as attributes.
            (_, Message::UnknownAttribute { .. } | Message::RepeatedAttribute { .. }) => !is_guessed(other),
            (own, message) if is_same_attribute => {
                let is_upset = is_about_layout(own) || matches!(own, Message::UnclosedBracket { .. });
                self.line == other.line || !is_malformed(message) || is_upset
            }
            (_, message) => {
                let is_cut = self.attribute.is_none() || other.attribute.is_none();
                is_cut && (self.line == other.line || is_malformed(message)) && !is_guessed(other)
            }
        }
    }

    /// Whether it may be lacking only what `like` should have brought from a spoilt entry.
    fn may_be_inherited(&self) -> bool {
        matches!(self.message(), Message::MissingAttribute { .. } | Message::MisplacedAttribute { .. })
            && self.entry.is_some_and(|entry| entry.attributes.iter().any(|attribute| &*attribute.name == "like"))
    }
}

/// Leaves only the faults that are not echoes. `entries` are those of the scene's own file, in order.
///
/// A warning becomes an error if one of its echoes was, so the same texts are refused as with all the faults.
pub fn remove(faults: &mut Vec<Diagnostic>, entries: &[Entry], sources: &Sources) {
    /// A fault is weighed against no more than this many others of its entry.
    const MOST_WEIGHED: usize = 20;
    let (_, text) = sources.first();
    let mut all: Vec<_> = faults.drain(..).map(|fault| Placed::new(fault, entries, sources)).collect();
    all.sort_by_key(Placed::rank);

    let mut is_error: Vec<_> = all.iter().map(|placed| placed.fault.is_error()).collect();
    let mut kept = Vec::new();
    let mut kept_by_entry: HashMap<Span, Vec<usize>> = HashMap::new();
    let mut loser_of: HashMap<&str, usize> = HashMap::new();
    let mut spoiler_of_model = None;
    for (index, placed) in all.iter().enumerate() {
        let neighbours = kept_by_entry.entry(placed.entry_span).or_default();
        let cause = (neighbours.iter().rev().take(MOST_WEIGHED).copied())
            .find(|cause| placed.entry.is_some() && all[*cause].explains(placed))
            .or_else(|| loser_of.get(name_in(placed.message())?).copied())
            .or(spoiler_of_model.filter(|_| placed.may_be_inherited()));
        match cause {
            Some(cause) => is_error[cause] |= placed.fault.is_error(),
            None => {
                neighbours.push(index);
                kept.push(index);
            }
        }
        let cause = cause.unwrap_or(index);
        if neighbours.len() <= MOST_WEIGHED {
            for name in placed.lost_names(text) {
                loser_of.entry(name).or_insert(cause);
            }
        }
        if placed.spoils_entry() {
            spoiler_of_model.get_or_insert(cause);
        }
    }
    for index in kept {
        let severity = if is_error[index] { Severity::Error } else { Severity::Warning };
        let fault = Diagnostic { severity, ..all[index].fault.clone() };
        faults.push(blame::closer_to_the_slip(fault, all[index].entry_span, entries, sources));
    }
}
