//! Statements that compare and do nothing else, which were probably meant to assign.

use super::tree::{Binary, Expr, Kind};
use crate::diagnostic::{Diagnostic, Hint, Message};

/// Whether a statement such as `(a = 1) + (b = 2)` compares with a single `=`, and has no effect.
pub fn looks_like_assignment(text: &str, tree: &Expr) -> bool {
    !tree.any(|node| matches!(node.kind, Kind::Assign(_) | Kind::Call(..)))
        && tree.any(|node| matches!(node.kind, Kind::Binary(Binary::Equal, _)))
        && !text.contains("==")
}

pub fn warning(statement: &Expr) -> Diagnostic {
    Diagnostic::warning(statement.span, Message::IdleComparison).hint(Hint::Write { example: "x = 2" })
}
