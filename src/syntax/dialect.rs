//! The two spellings of the language.

use crate::diagnostic::{Diagnostic, Message, Span};

/// The spelling that an entry was written in, which decides what the parser accepts.
///
/// A `<param>` line pasted into a scene file stays `Page`. How a scene behaves is up to `scene::Habits`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Lenient, and without extensions.
    #[default]
    Page,
    /// Strict, and with extensions.
    Scene,
}

impl Dialect {
    /// The diagnostic for malformed text, which is an error in a scene file and only a warning in a page.
    pub fn fault(self, span: Span, message: Message) -> Diagnostic {
        match self {
            Self::Page => Diagnostic::warning(span, message),
            Self::Scene => Diagnostic::error(span, message),
        }
    }
}

/// How statements are parsed: in which spelling, and with which of the habits of Descartes.
#[derive(Clone, Copy, Debug)]
pub struct StatementRules {
    pub dialect: Dialect,
    /// Outside blocks, the first `=` of a statement assigns wherever it is, and all later ones compare.
    pub first_equals_assigns: bool,
    /// `p = (3,4)` assigns 3, and not the point.
    pub assigns_first_coordinate: bool,
}

impl StatementRules {
    /// The rules of a Descartes page.
    pub const PAGE: Self = Self { dialect: Dialect::Page, first_equals_assigns: true, assigns_first_coordinate: true };
}
