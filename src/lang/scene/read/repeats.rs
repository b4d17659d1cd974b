//! What has been parsed of the bundled files. Each activity of a lesson reads the same library, as a file of its own, so a copy
//! with other spans serves in place of parsing it again. Those files have no faults to report.

use std::collections::HashMap;

use crate::diagnostic::FileId;
use crate::syntax::{Entry, Expr, Snippet, Stmt};

/// Something parsed, whose spans can be made those of another copy of its file.
pub trait InFile: Clone {
    fn move_to(&mut self, file: FileId);
}

impl InFile for Expr {
    fn move_to(&mut self, file: FileId) {
        self.span.file = file;
        self.each_part_mut(|part| part.move_to(file));
    }
}

impl InFile for Stmt {
    fn move_to(&mut self, file: FileId) {
        self.each_tree_mut(&mut |tree| tree.move_to(file));
    }
}

impl InFile for Vec<Entry> {
    fn move_to(&mut self, file: FileId) {
        self.iter_mut().for_each(|entry| entry.move_to(file));
    }
}

/// The results of one parser, by the text and the offset at which that stands.
pub struct Parsed<T>(HashMap<(String, u32), T>);

impl<T> Default for Parsed<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: InFile> Parsed<T> {
    /// What `parse` makes of a text. Unless the text `may_repeat`, nothing is kept.
    pub fn get(&mut self, text: &Snippet, may_repeat: bool, parse: impl FnOnce() -> T) -> T {
        if !may_repeat {
            return parse();
        }
        let span = text.span();
        let mut copy = self.0.entry((text.to_string(), span.start)).or_insert_with(parse).clone();
        copy.move_to(span.file);
        copy
    }
}

#[derive(Default)]
pub struct Repeats {
    pub libraries: Parsed<Vec<Entry>>,
    pub formulas: Parsed<Expr>,
    pub blocks: Parsed<Stmt>,
}
