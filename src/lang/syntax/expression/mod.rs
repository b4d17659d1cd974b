//! The text of an expression to a tree: precedence, assignment, point lists, and what a page makes of each defect.

mod bars;
mod cursor;
mod defects;
mod equals;
mod operators;
mod parser;

use defects::Defects;
pub use equals::Equals;

use super::ast::Expr;
use super::dialect::{Dialect, Notation};
use super::nesting::{MOST_NESTING, first_too_deep, too_deep, with_deep_stack};
use super::quotes::{outside_strings, unpaired_quote, with_plain_quotes};
use super::snippet::Snippet;
use super::tokens::tokenize;
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report};

/// Parses a formula, in which `=` compares. One that is empty or unreadable is 0.
pub fn formula(text: &Snippet, notation: Notation, report: &mut Report) -> Expr {
    parse(text, notation, Equals::Compares, report).unwrap_or_else(|| Expr::number(0.0, text.span()))
}

/// Parses an expression, or gives `None` if there is nothing to evaluate.
pub fn parse(text: &Snippet, notation: Notation, equals: Equals, report: &mut Report) -> Option<Expr> {
    let text = with_plain_quotes(text, notation);
    if let Some(at) = first_too_deep(outside_strings(&text), MOST_NESTING) {
        report.push(too_deep(text.span_of(at..at + 1), text.span(), MOST_NESTING));
        return None;
    }
    if notation.dialect() == Dialect::Scene {
        if let Some(fault) = unpaired_quote(&text) {
            report.push(fault.damaging(text.span(), Precedence::Quote));
            return None;
        }
        warn_of_false_comments(&text, report);
    }
    let tree = with_deep_stack(|| {
        let mut tokens = tokenize(&text, notation);
        if notation == Notation::School && text.contains('|') {
            tokens = bars::paired(tokens);
        }
        parser::parse(&tokens, notation, equals, Defects::new(notation.dialect(), text.span(), report))
    });
    tree.unwrap_or_else(|parser::TooDeep(limit)| {
        report.push(too_deep(text.trimmed().span(), text.span(), limit));
        None
    })
}

/// Warns of each `#` that looks like the start of a comment, as in `3 #note`, but means `!=`.
fn warn_of_false_comments(text: &Snippet, report: &mut Report) {
    for (at, character) in outside_strings(text) {
        if character == '#' && text[..at].ends_with(' ') && text[at + 1..].starts_with(char::is_alphabetic) {
            let warning = Diagnostic::warning(text.span_of(at..at + 1), Message::HashCompares);
            report.push(warning.hint(Hint::SpaceAfterHash).damaging(text.span(), Precedence::Code));
        }
    }
}
