//! The name of a file that a scene uses.

use crate::diagnostic::Span;
use crate::scene::code::Unit;
use crate::syntax::Name;

/// A file's name, with the span to report if the file cannot be read.
#[derive(Clone, Debug)]
pub enum FileName {
    Literal(Name, Span),
    /// An expression that gives the name.
    Computed(Unit, Span),
}

impl FileName {
    pub fn span(&self) -> Span {
        match self {
            Self::Literal(_, span) | Self::Computed(_, span) => *span,
        }
    }
}
