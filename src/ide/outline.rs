//! The list of a scene's entries, with those of each screen under it.

use std::ops::Range;

use escena_lang::scene::Class;
use escena_lang::syntax::Entry;

use crate::document::{Document, range_of, value_of};

const MOST_CHARACTERS: usize = 50;

pub struct Heading {
    pub name: String,
    pub class: Class,
    pub range: Range<usize>,
    pub label: Range<usize>,
    pub children: Vec<Self>,
}

/// An entry's label, and whatever tells it from its neighbours.
fn name_of(entry: &Entry) -> String {
    let of_attributes =
        ["id", "type", "key", "title", "name", "text", "file"].into_iter().filter_map(|key| value_of(entry, key));
    let parts = std::iter::once(&entry.label)
        .chain(entry.short_form.as_ref().map(|form| form.id()))
        .chain(of_attributes.take(2));
    let words: Vec<_> = parts.flat_map(|part| part.split_whitespace()).collect();
    words.join(" ").chars().take(MOST_CHARACTERS).collect()
}

impl Document {
    pub(crate) fn outline(&self) -> Vec<Heading> {
        let is_a_section = |class| matches!(class, Class::Screen | Class::Paper);
        let mut headings: Vec<Heading> = Vec::new();
        for (entry, class) in self.entries.iter().filter_map(|entry| Some((entry, Class::of(entry)?))) {
            let (range, label) = (range_of(entry.span), range_of(entry.label.span()));
            let heading = Heading { name: name_of(entry), class, range, label, children: Vec::new() };
            match headings.last_mut().filter(|last| is_a_section(last.class) && !is_a_section(class)) {
                Some(section) => {
                    section.range.end = heading.range.end;
                    section.children.push(heading);
                }
                None => headings.push(heading),
            }
        }
        headings
    }
}
