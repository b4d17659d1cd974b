//! The fault of a file that cannot be found or read.

use crate::diagnostic::{Diagnostic, Hint, Message, Span};

/// Why a file that a scene named cannot be used. It has no span, since several entries may name the same file.
#[derive(Clone, Debug)]
pub struct Missing {
    pub message: Message,
    pub hint: Option<Hint>,
}

impl Missing {
    pub fn new(message: impl Into<Message>, hint: impl Into<Option<Hint>>) -> Self {
        Self { message: message.into(), hint: hint.into() }
    }

    /// A warning at the entry that named the file.
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::warning(span, self.message).hint(self.hint)
    }
}
