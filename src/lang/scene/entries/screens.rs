//! Screens: groups of entries, of which one exists at a time.

use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::scene::code::{Unit, Var};
use crate::syntax::Name;

/// The variable that names the screen that is shown.
pub const VARIABLE: &str = "scene.screen";

/// The `Screen` entries of a scene that has some. Other entries know their screen by its place in `ids`.
pub struct Screens {
    pub ids: Vec<Name>,
    /// The first entry.
    pub span: Span,
    pub var: Var,
    /// Reads the variable, which the scene may have made a formula.
    pub current: Unit,
    /// The texts that the code gives as ids, and that are none.
    pub misspelt: Vec<Name>,
}

impl Screens {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.iter().position(|own| **own == *id)
    }

    /// The warning for an id that is no screen's.
    pub fn unknown(&self, id: &str, place: Span) -> Diagnostic {
        let ids = || self.ids.iter().map(|id| &**id);
        let hint = suggest(id, ids()).unwrap_or(Hint::OneOf { choices: ids().take(12).collect::<Vec<_>>().join(", ") });
        Diagnostic::warning(place, Message::UnknownScreen { name: id.chars().take(40).collect() }).hint(hint)
    }
}
