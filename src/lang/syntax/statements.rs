//! Statement attributes, such as `do`: cutting them into pieces, and telling them from blocks.

use super::ast::{Expr, Stmt};
use super::dialect::{Dialect, Notation};
use super::expression::{self, Equals};
use super::quotes::outside_strings;
use super::snippet::Snippet;
use super::{block, idle, recovery};
use crate::diagnostic::Report;
use crate::holds;

/// Parses a statement attribute. In a scene file it may be a block.
pub fn statements(text: &Snippet, notation: Notation, report: &mut Report) -> Stmt {
    if holds::SCENE_FILES && notation.dialect() == Dialect::Scene && block::is_block(text) {
        return block::parse(text, notation, report);
    }
    let mut statements = Vec::new();
    for piece in pieces(text) {
        let Some(tree) = parse_piece(text, piece, notation, report) else { continue };
        if notation == Notation::School && idle::looks_like_assignment(piece, &tree) {
            report.push(idle::warning(&tree));
        }
        statements.push(Stmt::Expr(tree));
    }
    Stmt::Block(statements)
}

/// Parses plain statements, and keeps their positions: one that is unreadable is `None`.
pub fn statement_pieces(text: &Snippet, notation: Notation, report: &mut Report) -> Vec<Option<Expr>> {
    pieces(text).into_iter().map(|piece| parse_piece(text, piece, notation, report)).collect()
}

/// The pieces between `;`, `\n` and line breaks, less those that are empty.
fn pieces(text: &str) -> Vec<&str> {
    let cuts = outside_strings(text).filter_map(|(at, character)| match character {
        ';' if text[..at].ends_with("&sup2") || text[..at].ends_with("&sup3") => None,
        ';' | '\n' => Some(at..at + 1),
        '\\' if text[at + 1..].starts_with('n') => Some(at..at + 2),
        _ => None,
    });
    let mut start = 0;
    let mut pieces = Vec::new();
    for cut in cuts.chain(std::iter::once(text.len()..text.len())) {
        if !text[start..cut.start].trim().is_empty() {
            pieces.push(&text[start..cut.start]);
        }
        start = cut.end;
    }
    pieces
}

fn parse_piece(text: &Snippet, piece: &str, notation: Notation, report: &mut Report) -> Option<Expr> {
    let equals = if notation == Notation::School { Equals::Unused } else { Equals::First };
    let earlier = report.pending().len();
    let tree = expression::parse(&text.part(piece), notation, equals, report);
    recovery::extend_damage(&mut report.pending()[earlier..], text, piece);
    tree
}
