//! Strings inside expressions: their quotes and escapes, and the text outside them.

use super::dialect::Notation;
use super::snippet::Snippet;
use crate::diagnostic::{Diagnostic, Hint, Message};

/// The characters of `text` that are not inside `'…'`, with their offsets.
pub fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume = 0;
    text.char_indices().filter(move |&(at, character)| {
        if at >= resume && character == '\'' {
            resume = text[at + 1..].find('\'').map_or(at + 1, |length| at + length + 2);
        }
        at >= resume
    })
}

/// The error for an expression in which a quote has no partner.
///
/// From that quote on, texts and code have changed places, so it is seldom the last. The error is at the first that
/// stands where no text could start, or whose partner stands where none could end.
pub fn unpaired_quote(text: &Snippet) -> Option<Diagnostic> {
    let code =
        outside_strings(text).find(|(at, _)| text[*at..].starts_with("//")).map_or(&**text, |(at, _)| &text[..at]);
    let is_alone = |quote: char| outside_strings(code).filter(|(_, character)| *character == quote).count() == 1;
    let unopened = |at: usize, quote| {
        Diagnostic::error(text.span_of(at..at + 1), Message::UnopenedQuote).hint(Hint::AddOpening { text: quote })
    };
    let quotes: Vec<_> = code.match_indices('\'').map(|(at, _)| at).collect();
    if quotes.len() % 2 == 0 || code.len() < text.len() {
        let code = code.trim_end();
        return (code.ends_with('"') && is_alone('"')).then(|| unopened(code.len() - 1, '"'));
    }
    let is_logic = |word: Option<&str>| matches!(word, Some("and" | "or" | "not"));
    let can_start = |at: usize| {
        let before = code[..at].trim_end();
        before.is_empty()
            || before.ends_with(['(', '[', ',', '=', '+', '?', ':', '<', '>'])
            || is_logic(before.rsplit(' ').next())
    };
    let can_end = |at: usize| {
        let after = code[at + 1..].trim_start();
        after.is_empty()
            || after.starts_with([')', ']', ',', '=', '+', '?', ':', '!'])
            || is_logic(after.split(' ').next())
    };
    let pair = quotes.chunks(2).find(|pair| !can_start(pair[0]) || !pair.get(1).is_some_and(|end| can_end(*end)))?;
    let start = pair[0];
    Some(if can_start(start) {
        Diagnostic::error(text.span_of(start..start + 1), Message::UnclosedQuote).hint(Hint::CloseOrDouble)
    } else {
        unopened(start, '\'')
    })
}

/// Cuts `text` at each `separator` that is outside brackets and strings.
pub fn split_outside_brackets(text: &Snippet, separator: char) -> Vec<Snippet> {
    let mut depth = 0usize;
    let mut start = 0;
    let mut pieces = Vec::new();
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

/// Brings every way of quoting a string to `'…'`.
pub fn with_plain_quotes(text: &Snippet, notation: Notation) -> Snippet {
    let text = if notation == Notation::Page { text.clone() } else { without_typography(text) };
    if notation == Notation::School || !text.contains('|') {
        return text;
    }
    let follows_equals =
        |quote: &str| outside_strings(&text).any(|(at, c)| c == '=' && text[at + 1..].starts_with(quote));
    let trimmed = text.trim();
    if follows_equals("|*") {
        text.replacing(&[("|*", "'"), ("*|", "'")])
    } else if follows_equals("|") || (trimmed.starts_with('|') && trimmed.ends_with('|')) {
        text.replacing(&[("|", "'")])
    } else {
        text
    }
}

/// The kind of quote that opened a string.
#[derive(Clone, Copy)]
enum Quote {
    Straight,
    Curly,
}

/// Straightens the quotes and dashes that word processors put in, and turns a doubled quote into its escape.
pub fn without_typography(text: &Snippet) -> Snippet {
    const APOSTROPHE: &str = "\\u0027";
    if text.is_ascii() && !text.contains("''") {
        return text.clone();
    }
    let mut open = None;
    let after_last_straight = text.rfind('\'').map_or(0, |at| text.len() - at);
    text.rewrite(|rest| {
        let character = rest.chars().next()?;
        let replacement = match (open, character) {
            (Some(Quote::Straight), '\'') if rest.starts_with("''") => return Some((2, APOSTROPHE)),
            (None, '\'' | '‘' | '’') => {
                open = Some(if character == '\'' { Quote::Straight } else { Quote::Curly });
                "'"
            }
            (Some(Quote::Curly), '’') if rest[3..].starts_with(char::is_alphabetic) => return None,
            (Some(_), '\'') | (Some(Quote::Curly), '’') => {
                open = None;
                "'"
            }
            // Word curls the quote that is typed again, and leaves the other straight.
            (Some(Quote::Straight), '’')
                if rest.len() < after_last_straight && !rest[3..].starts_with(char::is_alphabetic) =>
            {
                open = None;
                "'"
            }
            (None, '–' | '—') => "-",
            (None, '…') => "..",
            _ => return None,
        };
        Some((character.len_utf8(), replacement))
    })
}

/// The text of a string literal. `\u0027` is an apostrophe; other escapes count only before a space, which they consume.
pub fn string_value(literal: &str) -> String {
    unescaped(&literal[1..literal.len() - 1], Escapes::BeforeSpace)
}

/// The text of a menu's option, in which a comma or a bracket can only be written as an escape.
pub fn option_text(option: &str) -> String {
    unescaped(option.trim(), Escapes::Anywhere)
}

/// Where a `\uXXXX` other than an apostrophe's is an escape.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Escapes {
    BeforeSpace,
    Anywhere,
}

fn unescaped(mut rest: &str, escapes: Escapes) -> String {
    let mut value = String::new();
    while let Some((before, after)) = rest.split_once("\\u") {
        value += before;
        // The older editors left out the zeros at the start, as in `\ub3 `.
        let length = after.bytes().take(4).take_while(u8::is_ascii_hexdigit).count();
        let code = u32::from_str_radix(&after[..length], 16).ok().and_then(char::from_u32);
        let (decoded, used) = match code {
            Some(character) if length > 1 && after[length..].starts_with(' ') && !after.starts_with("0027") => {
                (character.to_string(), length + 1)
            }
            Some(character) if length == 4 && (character == '\'' || escapes == Escapes::Anywhere) => {
                (character.to_string(), 4)
            }
            _ => ("\\u".into(), 0),
        };
        value += &decoded;
        rest = &after[used..];
    }
    value + rest
}
