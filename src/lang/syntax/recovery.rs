//! How far a syntax error in a statement reaches, and where a bracket or a brace was really lost.
//!
//! A parser stops where the text can no longer be right, which may be lines after the slip.

use super::snippet::Snippet;
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence};

/// Extends the damage of the faults that were found in `statement`, which is a slice of `text`. A bracket that a `;`
/// cuts off, as in `max(a; b)`, is reported at the `;` instead.
///
/// A slip may have cut one statement in two, so all of its line is unreliable. After a bracket that is not closed, so
/// are the later lines.
pub fn extend_damage(faults: &mut [Diagnostic], text: &Snippet, statement: &str) {
    let end = text.offset_of(statement) + statement.len();
    for fault in faults {
        let Some(damage) = fault.damage else { continue };
        let start = text[..text.offset_of(statement)].rfind('\n').map_or(0, |at| at + 1);
        let rest_of_line = text[end..].split('\n').next().unwrap_or_default();
        let mut reach = end + rest_of_line.len();
        if let Message::UnclosedBracket { bracket } = fault.message {
            reach = text.len();
            // In `max(a; b)`, as a Spanish spreadsheet has it, the `;` ends the statement before the bracket closes.
            if bracket == '(' && rest_of_line.starts_with(';') && closes_a_bracket(rest_of_line) && fault.is_error() {
                let semicolon = text.span_of(end..end + 1);
                *fault = Diagnostic::error(semicolon, Message::Leftover { text: ";".into() }).hint(Hint::CommaBetween);
            }
        }
        *fault = fault.clone().damaging(text.span_of(start..reach), damage.precedence);
    }
}

/// Whether `text` closes a round bracket that was opened before it.
fn closes_a_bracket(text: &str) -> bool {
    let mut depth = 0;
    text.chars().any(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth < 0
    })
}

/// A line of an entry that is not blank or a comment.
struct Line {
    indent: usize,
    starts_with_brace: bool,
    /// The braces outside quotes, each with its offset in the entry.
    braces: Vec<(usize, char)>,
}

fn lines_of(entry: &Snippet) -> Vec<Line> {
    let mut lines = Vec::new();
    for line in entry.lines() {
        let code = line.trim_start();
        let mut quote = None;
        let mut braces = Vec::new();
        for (at, character) in line.char_indices() {
            match (quote, character) {
                (None, '#') if line[at..].starts_with("# ") => break,
                (None, '{' | '}') => braces.push((entry.offset_of(line) + at, character)),
                (None, '\'' | '"') => quote = Some(character),
                _ if quote == Some(character) => quote = None,
                _ => {}
            }
        }
        if !code.is_empty() && !code.starts_with('#') {
            lines.push(Line { indent: line.len() - code.len(), starts_with_brace: code.starts_with('}'), braces });
        }
    }
    lines
}

/// The error for the brace that has no partner, if an entry's braces do not balance and its indentation shows which.
///
/// A block should be closed by the first line that is indented no more than the line that opened it, and not before.
pub fn lone_brace(entry: &Snippet) -> Option<Diagnostic> {
    let lines = lines_of(entry);
    let count = |brace| lines.iter().flat_map(|line| &line.braces).filter(|(_, own)| *own == brace).count();
    let (lacks_closing, lacks_opening) = (count('{') > count('}'), count('}') > count('{'));
    let error = |at: usize, message| {
        Diagnostic::error(entry.span_of(at..at + 1), message).damaging(entry.span(), Precedence::EntryLayout)
    };
    // The offset of each open brace, and the number of its line.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        if let Some(&(at, opener)) = open.last().filter(|_| lacks_closing)
            && line.indent + usize::from(line.starts_with_brace) <= lines[opener].indent
        {
            return Some(error(at, Message::UnclosedBracket { bracket: '{' }).hint(Hint::AddClosing { text: '}' }));
        }
        for &(at, brace) in &line.braces {
            if brace == '{' {
                open.push((at, number));
                continue;
            }
            let is_early = open.pop().is_none_or(|(_, opener)| {
                opener < number && lines.get(number + 1).is_some_and(|next| next.indent > lines[opener].indent)
            });
            if lacks_opening && is_early {
                return Some(error(at, Message::SurplusBracket { bracket: '}' }).hint(Hint::RemoveIt));
            }
        }
    }
    None
}
