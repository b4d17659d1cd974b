//! Statements that compare and do nothing else, which were probably meant to assign.

use super::ast::{Binary, Expr, Kind};
use crate::diagnostic::{Diagnostic, Hint, Message};

/// Whether a statement is a comparison such as `a == 1`, or like `(a = 1) + (b = 2)` compares and has no effect.
pub fn looks_like_assignment(text: &str, tree: &Expr) -> bool {
    let is_comparison = |node: &Expr| matches!(node.kind, Kind::Binary(Binary::Equal, _));
    let has_effect = tree.any(|node| matches!(node.kind, Kind::Assign(_) | Kind::Call(..)));
    is_comparison(tree) || (!has_effect && tree.any(is_comparison) && !text.contains("=="))
}

pub fn warning(statement: &Expr) -> Diagnostic {
    Diagnostic::warning(statement.span, Message::IdleComparison).hint(Hint::AssignWithEquals)
}
