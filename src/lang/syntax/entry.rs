//! A typed view of a file's tree: its scenes, entries and attributes, whose values are still text.

use std::collections::HashMap;

use super::dialect::Dialect;
use super::snippet::Snippet;
use crate::diagnostic::{FileId, Span};

/// One `name=value`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Snippet,
    pub value: Snippet,
}

/// One `<param>`, or one entry of a scene file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// From the label to the end of the last attribute, or all of a `<param>` tag.
    pub span: Span,
    pub label: Snippet,
    pub dialect: Dialect,
    pub short_form: Option<ShortForm>,
    pub attributes: Vec<Attribute>,
    /// The whole value of a `<param>`, for those that are not lists of attributes.
    pub value: Option<Snippet>,
    /// The entry has an error node, so some of its attributes may be lost or misread.
    pub has_errors: bool,
}

impl Entry {
    /// An entry that has only a label and attributes.
    pub fn new(span: Span, label: Snippet, dialect: Dialect, attributes: Vec<Attribute>) -> Self {
        Self { span, label, dialect, short_form: None, attributes, value: None, has_errors: false }
    }

    /// Makes its spans those of another copy of its file.
    pub fn move_to(&mut self, file: FileId) {
        self.span.file = file;
        let in_short_form = match &mut self.short_form {
            Some(ShortForm::Constant { id, value } | ShortForm::Formula { id, value }) => vec![id, value],
            Some(ShortForm::Function { id, body } | ShortForm::Algorithm { id, body, .. }) => vec![id, body],
            Some(ShortForm::When { id, condition, body }) => vec![id, condition, body],
            Some(ShortForm::Item { id }) => vec![id],
            None => Vec::new(),
        };
        let in_attributes = self.attributes.iter_mut().flat_map(|own| [&mut own.name, &mut own.value]);
        for snippet in in_attributes.chain(in_short_form).chain(&mut self.value).chain([&mut self.label]) {
            snippet.move_to(file);
        }
    }
}

/// An auxiliary that is declared without attributes. An `id` is a name, or a signature such as `f(a, b)`.
#[derive(Clone, Debug)]
pub enum ShortForm {
    /// `n := 3`
    Constant { id: Snippet, value: Snippet },
    /// `a = 2*n` or `f(x) := 2*x`
    Formula { id: Snippet, value: Snippet },
    /// `f(x) { … }`
    Function { id: Snippet, body: Snippet },
    /// `item card(word, group)`
    Item { id: Snippet },
    /// `start { … }` or `tally always { … }`
    Algorithm { id: Snippet, always: bool, body: Snippet },
    /// `when (n > 3) { … }`, whose `id` is the word `when`.
    When { id: Snippet, condition: Snippet, body: Snippet },
}

impl ShortForm {
    pub fn id(&self) -> &Snippet {
        let (Self::Constant { id, .. }
        | Self::Formula { id, .. }
        | Self::Function { id, .. }
        | Self::Item { id }
        | Self::Algorithm { id, .. }
        | Self::When { id, .. }) = self;
        id
    }
}

/// One scene's entries, with the size that its HTML element gives it.
#[derive(Debug, Default)]
pub struct Applet {
    pub span: Span,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// The element's `code` names the kind of Descartes that sets a scene inside a lesson's text.
    pub is_lesson: bool,
    pub entries: Vec<Entry>,
}

impl Applet {
    /// The last `<param>` with exactly this name.
    pub fn param(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.value.is_some() && &*entry.label == name)
    }
}

/// A page or a scene file.
#[derive(Debug, Default)]
pub struct Document {
    pub dialect: Dialect,
    pub applets: Vec<Applet>,
    /// The page's `<script type="descartes/…">` elements, by id.
    pub embedded: HashMap<String, Snippet>,
}
