//! Tells a page from a scene file, and reads it.

use super::entry::Document;
use super::nesting::with_deep_stack;
use super::snippet::Snippet;
use super::tree::{SyntaxKind, SyntaxNode};
use super::{page, scene_file};
use crate::diagnostic::{Diagnostic, Message, Report};
use crate::holds;

/// The lossless tree of a page or a scene file. The content decides which it is.
pub fn file_tree(source: &Snippet) -> SyntaxNode<'_> {
    let page = if scene_file::starts_like_one(source) { None } else { page::tree(source) };
    page.unwrap_or_else(|| with_deep_stack(|| scene_file::tree(source)))
}

/// The entries of a page or a scene file. Each error node is reported, and the entries round it are still read.
pub fn document(source: &Snippet, report: &mut Report) -> Document {
    if holds::SCENE_FILES {
        return document_of(&file_tree(source), source, report);
    }
    let page = page::tree(source).map(|tree| page::read(&tree, source, report));
    page.unwrap_or_else(|| {
        report.push(Diagnostic::error(source.span_of(0..0), Message::NeedsWholePlayer));
        Document::default()
    })
}

/// The same, from the tree of `source`.
pub fn document_of(tree: &SyntaxNode, source: &Snippet, report: &mut Report) -> Document {
    if tree.is(SyntaxKind::Page) { page::read(tree, source, report) } else { scene_file::read(tree, source, report) }
}
