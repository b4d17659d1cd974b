//! Tells the bars of an absolute value, as in `2|x - 1|`, from those that mean "or", as in `a > 1 | b > 2`.

use std::collections::VecDeque;

use super::operators::{Level, infix};
use crate::diagnostic::Span;
use crate::syntax::dialect::Notation;
use crate::syntax::nesting::MOST_NESTING;
use crate::syntax::tokens::{Rule, Token};

/// Makes a group, whose bracket is `|`, of what each pair of bars encloses.
pub fn paired(tokens: Vec<Token>) -> Vec<Token> {
    let mut rest = VecDeque::from(tokens);
    let mut done = Vec::new();
    // Where each bar that is still open stands in `done`.
    let mut open: Vec<usize> = Vec::new();
    while let Some(mut token) = rest.pop_front() {
        if token.rule != Rule::or {
            token.inner = paired(token.inner);
            done.push(token);
            continue;
        }
        let follows_value = done.last().is_some_and(ends_value);
        let closes = follows_value && !open.is_empty();
        let opens = !follows_value || (!closes && token.text == "|" && is_factor(rest.make_contiguous()));
        if token.text == "||" && (opens || closes) {
            rest.push_front(one_bar(&token, 1));
            token = one_bar(&token, 0);
        }
        if let Some(start) = open.pop_if(|_| closes) {
            enclose(&mut done, start, Some(token.span));
            continue;
        }
        if opens && open.len() < MOST_NESTING {
            open.push(done.len());
        }
        done.push(token);
    }
    for start in open.into_iter().rev() {
        enclose(&mut done, start, None);
    }
    done
}

/// The first or the second bar of a `||`.
fn one_bar<'a>(both: &Token<'a>, index: u32) -> Token<'a> {
    let start = (both.span.start + index).min(both.span.end);
    let span = Span { start, end: (start + 1).min(both.span.end), ..both.span };
    Token { rule: Rule::or, text: "|", written: "|", span, inner: Vec::new(), closer: None }
}

/// Turns the bar at `start` into a group of the tokens after it. `closer` is its closing bar, if it has one.
fn enclose(tokens: &mut Vec<Token>, start: usize, closer: Option<Span>) {
    let inner = tokens.split_off(start + 1);
    let bar = &mut tokens[start];
    bar.rule = Rule::group;
    bar.span = bar.span.to(closer.or(inner.last().map(|last| last.span)).unwrap_or(bar.span));
    bar.closer = closer.map(|_| '|');
    bar.inner = inner;
}

fn is_logic_word(token: &Token) -> bool {
    token.rule == Rule::name && matches!(token.text, "and" | "or" | "not")
}

fn starts_value(token: &Token) -> bool {
    matches!(token.rule, Rule::number | Rule::name | Rule::string | Rule::group | Rule::not) && !is_logic_word(token)
}

fn ends_value(token: &Token) -> bool {
    matches!(token.rule, Rule::length | Rule::cell | Rule::square | Rule::cube)
        || (starts_value(token) && token.rule != Rule::not)
}

/// Whether a bar that follows a value, and has these tokens after it, opens a factor. It does if plain arithmetic leads
/// to another bar, which has no value after it and so cannot be an "or".
fn is_factor(after: &[Token]) -> bool {
    let is_arithmetic = |token: &Token| {
        !matches!(token.rule, Rule::comma | Rule::question | Rule::colon)
            && infix(token, Notation::School).is_none_or(|own| own.level > Level::Comparison)
    };
    let length = after.iter().take_while(|token| is_arithmetic(token)).count();
    match &after[length..] {
        [closer, rest @ ..] if length > 0 && closer.rule == Rule::or => {
            !rest.first().is_some_and(starts_value) || (closer.text == "||" && after[length - 1].touches(closer))
        }
        _ => false,
    }
}
