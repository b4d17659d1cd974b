//! A fault that was found in a scene: where it is, what it is, and what might mend it.

use super::catalogue::{Hint, Message};
use super::language::Language;
use super::render::Worded;
use super::severity::Severity;
use super::source::{Sources, Span};

/// An error or a warning, not yet in any language.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: Message,
    pub hint: Option<Hint>,
    /// Another place that may be the one to mend: where the name that is at fault here is written.
    pub origin: Option<Span>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), hint: None, origin: None }
    }

    pub fn warning(span: Span, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Warning, span, message: message.into(), hint: None, origin: None }
    }

    /// Adds a hint, if one is given.
    pub fn hint(mut self, hint: impl Into<Option<Hint>>) -> Self {
        self.hint = hint.into().or(self.hint);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Puts it into words, with its line and column.
    pub fn word(&self, sources: &Sources, language: Language) -> Worded {
        let worded = Worded::new(self.severity, &sources.place(self.span), &self.message, self.hint.as_ref(), language);
        match self.origin {
            Some(origin) => worded.with_origin(&sources.place(origin)),
            None => worded,
        }
    }
}
