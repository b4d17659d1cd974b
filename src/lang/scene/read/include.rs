//! Finds the file of a macro or a library, and goes through its entries.

use super::draft::Draft;
use crate::diagnostic::{Diagnostic, Hint, Message};
use crate::scene::class::Class;
use crate::syntax::keywords::keyword;
use crate::syntax::{self, Dialect, Entry, Snippet};

/// The deepest that macros and libraries may nest.
const MOST_INCLUDES: usize = 16;
/// The most entries that all macros and libraries together may add.
const MOST_INCLUDED_ENTRIES: usize = 50_000;

/// An entry of a macro or a library.
pub enum Included {
    /// An entry of a file in the spelling of scene files.
    Labelled(Entry),
    /// A line as Descartes writes them, which has attributes and no label.
    Line(Entry),
}

/// Calls `read` on each entry of the file that `file` names.
pub fn include(draft: &mut Draft, file: &Snippet, mut read: impl FnMut(&mut Draft, Included)) {
    let name = file.trim();
    let refusal = |message, hint| Diagnostic::error(file.span(), message).hint(hint);
    if draft.including.iter().any(|outer| outer == name) {
        return draft.report.push(refusal(Message::IncludesItself { file: name.into() }, Hint::CheckRecursion));
    }
    if draft.including.len() >= MOST_INCLUDES {
        let message = Message::IncludesTooDeep { file: name.into(), limit: MOST_INCLUDES };
        return draft.report.push(refusal(message, Hint::CheckRecursion));
    }
    // Passing the limit has been reported already.
    if draft.included_entries > MOST_INCLUDED_ENTRIES {
        return;
    }
    let Some(text) = contents(draft, file) else { return };
    let entries = entries_of(&text, draft);
    draft.included_entries += entries.len().max(1);
    if draft.included_entries > MOST_INCLUDED_ENTRIES {
        let message = Message::IncludesTooMuch { file: name.into(), limit: MOST_INCLUDED_ENTRIES };
        return draft.report.push(refusal(message, Hint::MakeItSmaller));
    }
    draft.including.push(name.into());
    for entry in entries {
        read(draft, entry);
    }
    draft.including.pop();
}

fn entries_of(text: &Snippet, draft: &mut Draft) -> Vec<Included> {
    let starts_with_label = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        word.split_once('_').is_some_and(|(letter, _)| Class::named(&letter.to_uppercase()).is_some())
            && !word.contains('=')
    };
    if text.lines().any(starts_with_label) {
        let applets = syntax::document(text, draft.report).applets;
        return applets.into_iter().flat_map(|applet| applet.entries).map(Included::Labelled).collect();
    }
    text.lines().filter_map(|line| entry_of_line(&text.part(line.trim()))).map(Included::Line).collect()
}

/// The text of a file, embedded or not. A file that cannot be read is reported.
fn contents(draft: &mut Draft, file: &Snippet) -> Option<Snippet> {
    let name = file.trim();
    if let Some(text) = draft.embedded.get(name) {
        return Some(text.clone());
    }
    match draft.assets.text(name) {
        Ok(text) => {
            let path = draft.assets.folder().join(name);
            Some(Snippet::whole(draft.sources.add(&path.to_string_lossy(), &text), &text))
        }
        Err(missing) => {
            draft.report.push(missing.at(file.span()));
            None
        }
    }
}

/// The entry on one line of a Descartes macro or library, which has attributes and no label.
fn entry_of_line(line: &Snippet) -> Option<Entry> {
    let attributes = syntax::param_attributes(&line.without_entities());
    let has_id_or_type =
        attributes.iter().any(|attribute| matches!(keyword(&attribute.name, Dialect::Page), Some("id" | "type")));
    if attributes.len() < 2 || !has_id_or_type {
        return None;
    }
    Some(Entry::new(line.span(), attributes[0].name.clone(), Dialect::Page, attributes))
}
