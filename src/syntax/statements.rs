//! Statement fields, such as `do`: cutting them into pieces, and telling them from blocks.

use super::expression::{Equals, parse};
use super::{Dialect, Expr, Snippet, Stmt, block, outside_strings};
use crate::diagnostic::Report;

/// Parses a statement field. In a scene file it may be a block.
pub fn statements(text: &Snippet, dialect: Dialect, report: &mut Report) -> Stmt {
    if dialect == Dialect::Scene && block::is_block(text) {
        return block::parse(text, report);
    }
    Stmt::Block(statement_pieces(text, dialect, report).into_iter().flatten().map(Stmt::Expr).collect())
}

/// The pieces between `;`, `\n` and line breaks. A piece that is unreadable is `None`; an empty one is dropped.
pub fn statement_pieces(text: &Snippet, dialect: Dialect, report: &mut Report) -> Vec<Option<Expr>> {
    let cuts = outside_strings(text).filter_map(|(at, character)| match character {
        ';' if text[..at].ends_with("&sup2") || text[..at].ends_with("&sup3") => None,
        ';' | '\n' => Some(at..at + 1),
        '\\' if text[at + 1..].starts_with('n') => Some(at..at + 2),
        _ => None,
    });
    let mut start = 0;
    let mut pieces = Vec::new();
    for cut in cuts.chain(std::iter::once(text.len()..text.len())) {
        let piece = text.slice(start..cut.start);
        if !piece.trim().is_empty() {
            pieces.push(parse(&piece, dialect, Equals::First, report));
        }
        start = cut.end;
    }
    pieces
}

/// Cuts `text` at each `separator` that is outside brackets and strings.
pub fn split_outside_brackets(text: &Snippet, separator: char) -> Vec<Snippet> {
    let (mut depth, mut start, mut pieces) = (0usize, 0, Vec::new());
    for (at, character) in outside_strings(text) {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if character == separator && depth == 0 => {
                pieces.push(text.slice(start..at));
                start = at + separator.len_utf8();
            }
            _ => {}
        }
    }
    pieces.push(text.slice(start..text.len()));
    pieces
}
