//! Expands a macro: a file of graphics and auxiliaries, whose names get a prefix.

use super::auxiliary;
use super::include::include;
use super::reader::{Choices, Reader, read_entry};
use crate::scene::class::Class;
use crate::syntax::keywords::keyword;
use crate::syntax::{Dialect, Entry};

/// The types of spaces and controls, which a macro may hold and which are left out.
const SKIPPED_TYPES: [&str; 5] = ["R2", "R3", "numeric", "graphic", "checkbox"];

/// Reads the macro that the entry names, and gives back its graphics: the lines whose type is among `types`, each read
/// with `read`. Its other lines become auxiliaries of the scene.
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
    include(reader.draft, &file, |draft, entry| match type_of(entry) {
        Some(own) if types.iter().any(|(name, _)| *name == own) => {
            members.extend(read_entry(draft, class, entry, read));
        }
        Some(own) if SKIPPED_TYPES.contains(&own) => {}
        _ => read_entry(draft, Class::Auxiliary, entry, auxiliary::add),
    });
    reader.draft.prefix = outer_prefix;
    Some(members)
}

/// The English name of an entry's `type`.
fn type_of(entry: &Entry) -> Option<&'static str> {
    let attribute =
        entry.attributes.iter().find(|attribute| keyword(&attribute.name, Dialect::Page) == Some("type"))?;
    keyword(&attribute.value, Dialect::Page)
}
