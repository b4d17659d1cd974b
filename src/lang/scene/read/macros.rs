//! Expands a macro: a file of graphics, auxiliaries and controls, whose names get a prefix.

use super::draft::{Draft, MacroControl, Place};
use super::include::{Included, include};
use super::reader::{Choices, Reader, read_entry};
use super::{auxiliary, library};
use crate::diagnostic::{Diagnostic, Hint, Message};
use crate::scene::class::Class;
use crate::syntax::keywords::keyword;
use crate::syntax::{Dialect, Entry};

/// The types of spaces and controls, which a macro of Descartes may hold and which are left out.
const SKIPPED_TYPES: [&str; 5] = ["R2", "R3", "numeric", "graphic", "checkbox"];

/// Reads the macro that the entry names, and gives back its graphics, each read with `read`: the entries of `class`, or in
/// a macro of Descartes the lines whose type is among `types`. Its auxiliaries and controls become the scene's.
pub fn expand<K, T>(
    reader: &mut Reader,
    class: Class,
    types: &Choices<K>,
    read: fn(&mut Reader) -> Option<T>,
) -> Option<Vec<T>> {
    let Some(file) = reader.text("expresion") else {
        reader.lacks("expresion", "type=macro expression=arrow.txt name=m");
        return None;
    };
    let outer_prefix = reader.draft.prefix.clone();
    if let Some(name) = reader.word("name") {
        reader.draft.prefix = format!("{outer_prefix}{name}.");
    }
    let mut members = Vec::new();
    include(reader.draft, &file, |draft, included| {
        let (own_class, entry) = match included {
            Included::Labelled(entry) => (Class::of(&entry), entry),
            Included::Line(entry) => match type_of(&entry) {
                Some(own) if types.iter().any(|(name, _)| *name == own) => (Some(class), entry),
                Some(own) if SKIPPED_TYPES.contains(&own) => return,
                _ => (Some(Class::Auxiliary), entry),
            },
        };
        let is_library = own_class == Some(Class::Auxiliary) && library::is_library(&entry);
        for (own_class, entry) in if is_library { library::entries(draft, &entry) } else { vec![(own_class, entry)] } {
            if own_class == Some(class) {
                members.extend(read_entry(draft, class, &entry, read));
            } else {
                add_to_scene(draft, own_class, entry);
            }
        }
    });
    reader.draft.prefix = outer_prefix;
    Some(members)
}

/// Adds an entry of a macro that is not one of its graphics.
fn add_to_scene(draft: &mut Draft, class: Option<Class>, entry: Entry) {
    match class {
        Some(Class::Auxiliary) => read_entry(draft, Class::Auxiliary, &entry, auxiliary::add),
        Some(Class::Control) => {
            draft.macro_controls.push(MacroControl {
                entry,
                prefix: draft.prefix.clone(),
                place: Place { order: None, ..draft.place.clone() },
            });
        }
        _ => draft.report.push(Diagnostic::error(entry.label.span(), Message::NotInAMacro).hint(Hint::MoveToScene)),
    }
}

/// The English name of an entry's `type`.
fn type_of(entry: &Entry) -> Option<&'static str> {
    let attribute =
        entry.attributes.iter().find(|attribute| keyword(&attribute.name, Dialect::Page) == Some("type"))?;
    keyword(&attribute.value, Dialect::Page)
}
