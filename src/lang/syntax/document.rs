//! Tells a page from a scene file, and reads it.

use super::entry::Document;
use super::nesting::with_deep_stack;
use super::snippet::Snippet;
use super::{page, scene_file};
use crate::diagnostic::Report;

/// Reads a page or a scene file. The content decides which it is.
pub fn document(source: &Snippet, report: &mut Report) -> Document {
    with_deep_stack(|| {
        if !scene_file::starts_like_one(source)
            && let Some(page) = page::parse(source, report)
        {
            return page;
        }
        scene_file::parse(source, report)
    })
}
