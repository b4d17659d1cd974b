//! Libraries, whose entries count as if they were written where the library is named.

use super::draft::Draft;
use super::include::{Included, include};
use super::reader::read_entry;
use crate::diagnostic::{Diagnostic, Message};
use crate::scene::class::Class;
use crate::syntax::Entry;
use crate::syntax::keywords::keyword;

/// Whether an `A_` entry has `type=library`.
pub fn is_library(entry: &Entry) -> bool {
    let spells = |text: &str, name| {
        keyword(text, entry.dialect).or_else(|| keyword(&text.to_lowercase(), entry.dialect)) == Some(name)
    };
    entry.attributes.iter().rfind(|own| spells(&own.name, "type")).is_some_and(|own| spells(&own.value, "library"))
}

/// The entries of the library that an entry names, with those of its own libraries in their places. An entry whose
/// label is unknown has no class.
pub fn entries(draft: &mut Draft, library: &Entry) -> Vec<(Option<Class>, Entry)> {
    let file = read_entry(draft, Class::Auxiliary, library, |reader| {
        reader.skip("type");
        reader.skip("id");
        let file = reader.text("file");
        if file.is_none() {
            reader.lacks("file", "type=library file=tools.txt");
        }
        file
    });
    let mut all = Vec::new();
    let Some(file) = file else { return all };
    include(draft, &file, |draft, included| {
        let (class, entry) = match included {
            Included::Labelled(entry) => (Class::of(&entry), entry),
            Included::Line(entry) => (Some(Class::Auxiliary), entry),
        };
        match class {
            Some(Class::Auxiliary) if is_library(&entry) => all.extend(entries(draft, &entry)),
            Some(Class::Scene) if !entry.attributes.iter().all(|own| matches!(&*own.name, "saves" | "keeps")) => {
                draft.report.push(Diagnostic::warning(entry.label.span(), Message::NotInALibrary));
            }
            _ => all.push((class, entry)),
        }
    });
    all
}
