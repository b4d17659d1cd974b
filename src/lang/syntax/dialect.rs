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

/// The rules by which an expression is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// A page's rules. Operators group as in Descartes, `|a|` is a text, the first `=` of a statement assigns
    /// wherever it is, and `p = (3,4)` assigns 3.
    Page,
    /// A page's rules in the spelling of scene files. A scene file with a `Version` has these.
    ConvertedPage,
    /// The rules of any other scene file, in which an expression means what it means at school.
    School,
}

impl Notation {
    pub fn dialect(self) -> Dialect {
        if self == Self::Page { Dialect::Page } else { Dialect::Scene }
    }
}
