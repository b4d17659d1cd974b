//! Finds the file of a macro or a library, and goes through its entries.

use super::draft::Draft;
use crate::diagnostic::{Diagnostic, Hint, Message};
use crate::scene::class::Class;
use crate::syntax::keywords::keyword;
use crate::syntax::{self, Dialect, Entry, Snippet};

/// How deep macros and libraries may include others.
const MOST_INCLUDES: usize = 16;
/// How many entries they may bring in, all together.
const MOST_INCLUDED_ENTRIES: usize = 50_000;

/// Calls `read` on each entry of the file that `file` names.
pub fn include(draft: &mut Draft, file: &Snippet, mut read: impl FnMut(&mut Draft, &Entry)) {
    let name = file.trim();
    let is_too_much = draft.including.len() >= MOST_INCLUDES || draft.included_entries > MOST_INCLUDED_ENTRIES;
    if is_too_much || draft.including.iter().any(|outer| outer == name) {
        let error = Diagnostic::error(file.span(), Message::IncludesItself { file: name.into() });
        draft.report.push(error.hint(Hint::CheckRecursion));
        return;
    }
    let Some(text) = contents(draft, file) else { return };
    draft.including.push(name.into());
    // A library may be written as a scene file is. A macro's names need a prefix, which blocks do not take.
    if draft.prefix.is_empty() && text.lines().any(|line| line.starts_with("A_")) {
        let document = syntax::document(&text, draft.report);
        for entry in document.applets.iter().flat_map(|applet| &applet.entries) {
            if Class::of(entry) == Some(Class::Auxiliary) {
                draft.included_entries += 1;
                read(draft, entry);
            }
        }
    } else {
        for line in text.lines() {
            draft.included_entries += 1;
            if let Some(entry) = entry_of_line(&text.part(line.trim())) {
                read(draft, &entry);
            }
        }
    }
    draft.including.pop();
}

/// The text of a file, embedded or not. One that cannot be had is reported.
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
    Some(Entry { label: attributes[0].name.clone(), dialect: Dialect::Page, attributes, value: None })
}
