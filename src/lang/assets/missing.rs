//! The fault of a file that cannot be had.

use crate::diagnostic::{Diagnostic, Hint, Message, Span};

/// Why something that a scene named cannot be had. It has no place, since several entries may name the same thing.
#[derive(Clone, Debug)]
pub struct Missing {
    pub message: Message,
    pub hint: Option<Hint>,
}

impl Missing {
    pub fn new(message: impl Into<Message>, hint: impl Into<Option<Hint>>) -> Self {
        Self { message: message.into(), hint: hint.into() }
    }

    /// A warning for the entry that named it.
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::warning(span, self.message).hint(self.hint)
    }
}
