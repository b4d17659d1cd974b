//! A file taken apart into scenes, entries and attributes, whose values are still text.

use std::collections::HashMap;

use super::dialect::Dialect;
use super::snippet::Snippet;
use crate::diagnostic::Span;

/// One `name=value`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Snippet,
    pub value: Snippet,
}

/// One `<param>`, or one entry of a scene file.
#[derive(Clone, Debug)]
pub struct Entry {
    pub label: Snippet,
    pub dialect: Dialect,
    pub attributes: Vec<Attribute>,
    /// The whole value of a `<param>`, for those that are not lists of attributes.
    pub value: Option<Snippet>,
}

/// One scene's entries, with the size that its HTML element gives it.
#[derive(Debug, Default)]
pub struct Applet {
    pub span: Span,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Its `code` names the kind of Descartes that sets a scene inside a lesson's text.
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
