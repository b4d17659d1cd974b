//! The text of an expression to tokens nested by brackets.

use pest::Parser;
use pest::iterators::Pair;

use super::{Dialect, Snippet, outside_strings};
use crate::diagnostic::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/expression.pest"]
struct Grammar;

#[derive(Debug)]
pub struct Token<'a> {
    pub rule: Rule,
    /// For a group, its opening bracket.
    pub text: &'a str,
    pub span: Span,
    /// What a group holds.
    pub inner: Vec<Token<'a>>,
    /// A group's closing bracket, if it has one.
    pub closer: Option<(&'a str, Span)>,
}

pub fn is_name(text: &str) -> bool {
    Grammar::parse(Rule::whole_name, text).is_ok()
}

pub fn tokenize(text: &Snippet) -> Vec<Token<'_>> {
    let pairs = Grammar::parse(Rule::expression, text).into_iter().flatten();
    pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| token(text, pair)).collect()
}

fn token<'a>(text: &Snippet, pair: Pair<'a, Rule>) -> Token<'a> {
    let span = text.span_of(pair.as_span().start()..pair.as_span().end());
    let mut result = Token { rule: pair.as_rule(), text: pair.as_str(), span, inner: Vec::new(), closer: None };
    for part in pair.into_inner().map(|part| token(text, part)) {
        match part.rule {
            Rule::opener => result.text = part.text,
            Rule::closer => result.closer = Some((part.text, part.span)),
            _ => result.inner.push(part),
        }
    }
    result
}

/// Brings every way of quoting a string to `'…'`.
pub fn with_plain_quotes(text: &Snippet, dialect: Dialect) -> Snippet {
    let text = if dialect == Dialect::Scene { without_typography(text) } else { text.clone() };
    if !text.contains('|') {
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

/// Straightens the quotes and dashes that word processors put in, and turns a doubled quote into its escape.
pub fn without_typography(text: &Snippet) -> Snippet {
    const APOSTROPHE: &str = "\\u0027";
    if text.is_ascii() && !text.contains("''") {
        return text.clone();
    }
    // Inside a string: whether it opened with a curly quote.
    let mut open: Option<bool> = None;
    let after_last_straight = text.rfind('\'').map_or(0, |at| text.len() - at);
    text.rewrite(|rest| {
        let character = rest.chars().next()?;
        let replacement = match (open, character) {
            (Some(false), '\'') if rest.starts_with("''") => return Some((2, APOSTROPHE)),
            (None, '\'' | '‘' | '’') => {
                open = Some(character != '\'');
                "'"
            }
            (Some(true), '’') if rest[3..].starts_with(char::is_alphabetic) => return None,
            (Some(_), '\'') | (Some(true), '’') => {
                open = None;
                "'"
            }
            // Word curls the quote that is typed again, and leaves the other straight.
            (Some(false), '’') if rest.len() < after_last_straight && !rest[3..].starts_with(char::is_alphabetic) => {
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
    unescaped(&literal[1..literal.len() - 1], true)
}

/// The text of a menu's option, in which a comma or a bracket can only be written as an escape.
pub fn option_text(option: &str) -> String {
    unescaped(option.trim(), false)
}

fn unescaped(mut rest: &str, needs_space: bool) -> String {
    let mut value = String::new();
    while let Some((before, after)) = rest.split_once("\\u") {
        value += before;
        let code = after.get(..4).and_then(|digits| u32::from_str_radix(digits, 16).ok()).and_then(char::from_u32);
        let (decoded, used) = match code {
            Some('\'') => ("'".into(), 4),
            Some(character) if after[4..].starts_with(' ') => (character.to_string(), 5),
            Some(character) if !needs_space => (character.to_string(), 4),
            _ => ("\\u".into(), 0),
        };
        value += &decoded;
        rest = &after[used..];
    }
    value + rest
}
