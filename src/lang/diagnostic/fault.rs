//! A fault that was found in a scene: where it is, what it is, and what might mend it.

use super::catalogue::{Hint, Message};
use super::damage::{Damage, Precedence};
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
    /// A second place that may be the one to mend, such as the declaration of the name that is at fault.
    pub origin: Option<Span>,
    /// Present if the fault left some text unread or misread.
    pub damage: Option<Damage>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), hint: None, origin: None, damage: None }
    }

    pub fn warning(span: Span, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Warning, span, message: message.into(), hint: None, origin: None, damage: None }
    }

    /// Adds a hint, if one is given.
    pub fn hint(mut self, hint: impl Into<Option<Hint>>) -> Self {
        self.hint = hint.into().or(self.hint);
        self
    }

    /// Marks this fault as a syntax error that makes the text at `extent` unreliable.
    pub fn damaging(self, extent: Span, precedence: Precedence) -> Self {
        Self { damage: Some(Damage { extent, precedence }), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Words the diagnostic in `language`, and finds its line and column.
    pub fn word(&self, sources: &Sources, language: Language) -> Worded {
        let (span, origin) = self.places_for_author(sources);
        let worded =
            Worded::new(self.severity, span, &sources.place(span), &self.message, self.hint.as_ref(), language);
        match origin {
            Some(origin) => worded.with_origin(origin, &sources.place(origin)),
            None => worded,
        }
    }

    /// The span and the origin to show. A fault inside a bundled activity, or in the content of any, is shown where the
    /// activity is used, since that is what its user can mend.
    fn places_for_author(&self, sources: &Sources) -> (Span, Option<Span>) {
        let origin = self.origin.filter(|origin| !sources.is_bundled(*origin));
        let mut span = self.span;
        while let Some(used_at) = sources.owner_of(span).used_at
            && (sources.is_bundled(span) || self.message.is_about_content())
        {
            match origin.filter(|origin| sources.owner_of(*origin).part != sources.owner_of(span).part) {
                Some(origin) => return (origin, None),
                None => span = used_at,
            }
        }
        (span, origin.filter(|_| span == self.span))
    }
}
