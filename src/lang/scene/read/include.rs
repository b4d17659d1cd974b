//! Finds the file of a macro, a library or an activity, and goes through its entries.

use super::draft::Draft;
use crate::diagnostic::{BUNDLED, Diagnostic, Hint, Message, Owner, Span};
use crate::holds;
use crate::scene::class::Class;
use crate::scene::entries::part::ITSELF;
use crate::syntax::Name;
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
    let Some(name) = path_of(draft, file) else { return };
    let Some(text) = contents(draft, &name, file.span()) else { return };
    let entries = entries_of(&text, draft);
    inside(draft, &name, file.span(), entries.len(), |draft| {
        for entry in entries {
            read(draft, entry);
        }
    });
}

/// The name by which the scene finds a file that the part being read names. `None`, with an error, if that file may not be
/// opened from here.
pub fn path_of(draft: &mut Draft, file: &Snippet) -> Option<Name> {
    let name = draft.scope().own_file(file.trim(), draft.assets).unwrap_or(file.trim().into());
    let message = if draft.including.iter().any(|outer| **outer == *name) {
        Message::IncludesItself { file: name.to_string() }
    } else if draft.including.len() >= MOST_INCLUDES {
        Message::IncludesTooDeep { file: name.to_string(), limit: MOST_INCLUDES }
    } else {
        // Passing the limit of entries has been reported already.
        return Some(name).filter(|_| draft.included_entries <= MOST_INCLUDED_ENTRIES);
    };
    draft.report.push(Diagnostic::error(file.span(), message).hint(Hint::CheckRecursion));
    None
}

/// Runs `work` inside a file that has `count` entries, unless they are too many. `place` is where the file is named.
pub fn inside(draft: &mut Draft, name: &str, place: Span, count: usize, work: impl FnOnce(&mut Draft)) {
    draft.included_entries += count.max(1);
    if draft.included_entries > MOST_INCLUDED_ENTRIES {
        let message = Message::IncludesTooMuch { file: name.into(), limit: MOST_INCLUDED_ENTRIES };
        return draft.report.push(Diagnostic::error(place, message).hint(Hint::MakeItSmaller));
    }
    draft.including.push(name.into());
    work(draft);
    draft.including.pop();
}

fn entries_of(text: &Snippet, draft: &mut Draft) -> Vec<Included> {
    let starts_with_label = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        word.split_once('_').is_some_and(|(letter, _)| Class::named(&letter.to_uppercase()).is_some())
            && !word.contains('=')
    };
    if text.lines().any(starts_with_label) {
        let may_repeat = holds::SCENE_FILES && draft.place.part != ITSELF && draft.sources.is_bundled(text.span());
        let parse =
            || syntax::document(text, draft.report).applets.into_iter().flat_map(|applet| applet.entries).collect();
        return draft.repeats.libraries.get(text, may_repeat, parse).into_iter().map(Included::Labelled).collect();
    }
    text.lines().filter_map(|line| entry_of_line(&text.part(line.trim()))).map(Included::Line).collect()
}

/// The text of a file, embedded or not, for the part being read. A file that cannot be read is reported at `place`.
pub fn contents(draft: &mut Draft, name: &str, place: Span) -> Option<Snippet> {
    if let Some(text) = draft.embedded.get(name) {
        return Some(text.clone());
    }
    let text = draft.assets.text(name).map_err(|missing| draft.report.push(missing.at(place))).ok()?;
    let is_bundled = name.starts_with(BUNDLED);
    let path = if is_bundled { name.into() } else { draft.assets.folder().join(name) };
    let part = draft.place.part;
    let used_at = if part == ITSELF { is_bundled.then_some(place) } else { Some(draft.parts[part].span) };
    Some(Snippet::whole(draft.sources.add_for(Owner { part, used_at }, &path.to_string_lossy(), &text), &text))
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
