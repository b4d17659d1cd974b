//! Collects the diagnostics of a scene.

use std::collections::HashSet;

use super::catalogue::{Hint, Message};
use super::fault::Diagnostic;
use crate::arrange::Arrange;

/// Diagnostics waiting to be shown. Each is given out once, however often it recurs.
#[derive(Debug, Default)]
pub struct Report {
    pending: Vec<Diagnostic>,
    seen: HashSet<Diagnostic>,
}

/// The key by which repeats are recognised. The files that one expression seeks in a missing folder share a key.
fn identity(diagnostic: &Diagnostic) -> Diagnostic {
    let mut identity = diagnostic.clone();
    if let Message::MissingFile { file } = &mut identity.message
        && matches!(identity.hint, Some(Hint::DidYouMeanFolder { .. } | Hint::FoldersHere { .. }))
    {
        file.truncate(file.rfind('/').unwrap_or(0));
    }
    identity
}

impl Report {
    /// How many different warnings are kept. A scene can make new ones for ever, such as a missing picture on each pass.
    const MOST_WARNINGS: usize = 1000;

    pub fn push(&mut self, diagnostic: Diagnostic) {
        if (diagnostic.is_error() || self.seen.len() < Self::MOST_WARNINGS) && self.seen.insert(identity(&diagnostic)) {
            self.pending.push(diagnostic);
        }
    }

    /// Pushes another report's pending diagnostics.
    pub fn append(&mut self, other: Self) {
        for diagnostic in other.pending {
            self.push(diagnostic);
        }
    }

    /// The diagnostics that have been pushed since the last `take`, in that order.
    pub fn pending(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.pending
    }

    pub fn has_errors(&self) -> bool {
        self.pending.iter().any(Diagnostic::is_error)
    }

    /// Removes the pending diagnostics, and gives them in file order.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        let mut all = std::mem::take(&mut self.pending);
        all.arrange_by_key(|diagnostic| diagnostic.span);
        // An error stops the scene, and must be able to stop it again after a restart.
        for error in all.iter().filter(|diagnostic| diagnostic.is_error()) {
            self.seen.remove(&identity(error));
        }
        all
    }
}
