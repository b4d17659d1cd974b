//! One version of a text, with its entries.

use std::cell::OnceCell;
use std::ops::Range;

use escena_lang::diagnostic::{FileId, Report, Span};
use escena_lang::scene::attributes::{self, AttributeName, Row};
use escena_lang::scene::{Class, ValueKind};
use escena_lang::syntax::keywords::english_name;
use escena_lang::syntax::{self, Attribute, Dialect, Entry, Snippet, SyntaxKind};

use crate::words::Word;

/// Puts a text in place of some bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// A text after some edits, which are in order and do not overlap.
    pub fn apply(edits: &[Self], text: &str) -> String {
        let (mut edited, mut copied) = (String::new(), 0);
        for edit in edits {
            edited.extend([&text[copied..edit.range.start], &edit.text]);
            copied = edit.range.end;
        }
        edited + &text[copied..]
    }
}

pub fn range_of(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

pub struct Document {
    pub text: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) comments: Vec<Range<usize>>,
    /// Finding them takes most of the time, and not every question needs them.
    pub(crate) words: OnceCell<Vec<Word>>,
}

impl Document {
    pub fn new(text: String) -> Self {
        let source = Snippet::normalized(FileId::default(), &text);
        let tree = syntax::file_tree(&source);
        let mut comments = Vec::new();
        tree.walk(&mut |node| comments.extend(node.is(SyntaxKind::Comment).then(|| range_of(node.span))));
        let applets = syntax::document_of(&tree, &source, &mut Report::default()).applets;
        let entries = applets.into_iter().flat_map(|applet| applet.entries).collect();
        Self { text, entries, comments, words: OnceCell::new() }
    }

    /// The number of the last entry that starts at an offset or before it.
    pub(crate) fn entry_before(&self, offset: usize) -> Option<usize> {
        self.entries.partition_point(|entry| entry.span.start as usize <= offset).checked_sub(1)
    }

    pub(crate) fn entry_at(&self, offset: usize) -> Option<&Entry> {
        Some(&self.entries[self.entry_before(offset)?]).filter(|entry| offset <= entry.span.end as usize)
    }

    /// The bytes of the entry at an offset.
    pub fn extent_of_entry(&self, offset: usize) -> Option<Range<usize>> {
        self.entry_at(offset).map(|entry| range_of(entry.span))
    }

    /// The `id` of each entry of a class.
    pub(crate) fn ids_of(&self, class: Class) -> impl Iterator<Item = &str> {
        let entries = self.entries.iter().filter(move |entry| Class::of(entry) == Some(class));
        entries.filter_map(|entry| value_of(entry, "id")).map(|id| id.trim())
    }

    /// Whether more of its entries say `tipo` than `type`, or `None` if that does not tell.
    pub(crate) fn is_in_spanish(&self) -> Option<bool> {
        let count =
            |name| self.entries.iter().flat_map(|entry| &entry.attributes).filter(|own| &*own.name == name).count();
        let (spanish, english) = (count("tipo"), count("type"));
        (spanish != english).then_some(spanish > english)
    }
}

/// An entry's attribute, by its English name.
pub fn attribute_of<'a>(entry: &'a Entry, key: &str) -> Option<&'a Attribute> {
    entry.attributes.iter().rfind(|attribute| english_name(&attribute.name, entry.dialect) == key)
}

pub fn value_of<'a>(entry: &'a Entry, key: &str) -> Option<&'a Snippet> {
    attribute_of(entry, key).map(|attribute| &attribute.value)
}

/// Whether an entry's `type` is a keyword, in any spelling.
pub fn has_type(entry: &Entry, keyword: &str) -> bool {
    value_of(entry, "type").is_some_and(|value| english_name(value.trim(), entry.dialect) == keyword)
}

/// The row of the table of attributes that a written name means.
pub fn row_of(class: Class, written: &str, dialect: Dialect) -> Option<&'static Row> {
    attributes::find(class, &AttributeName::parse(written, dialect).word, dialect)
}

/// What an attribute takes. Those of an activity set its constants, which are mostly texts.
pub fn kind_of(class: Class, written: &str, dialect: Dialect) -> Option<ValueKind> {
    match row_of(class, written, dialect) {
        Some(row) => row.kind,
        None if class != Class::Activity => None,
        None if matches!(written, "with" | "con") => Some(ValueKind::Statements),
        None if matches!(written, "count" | "cantidad") => Some(ValueKind::Number),
        None => Some(ValueKind::Text),
    }
}
