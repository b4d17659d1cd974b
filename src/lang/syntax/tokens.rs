//! The text of an expression to tokens nested by brackets.

use escena_grammar::expression::Grammar;
pub use escena_grammar::expression::Rule;
use pest::Parser;
use pest::iterators::Pair;

use super::dialect::Notation;
use super::snippet::Snippet;
use crate::diagnostic::Span;

/// A word or a sign, or a bracketed group of them.
#[derive(Debug)]
pub struct Token<'a> {
    pub rule: Rule,
    /// Its text, or a group's opening bracket.
    pub text: &'a str,
    /// All of it, with what a group holds.
    pub written: &'a str,
    pub span: Span,
    /// What a group holds.
    pub inner: Vec<Token<'a>>,
    /// A group's closing bracket, if it has one.
    pub closer: Option<char>,
}

impl Token<'_> {
    pub fn first_char(&self) -> char {
        self.text.chars().next().unwrap_or(' ')
    }

    /// Whether `next` follows it with no space between.
    pub fn touches(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }
}

/// Whether an expression could spell `text` as one name.
pub fn is_name(text: &str) -> bool {
    Grammar::parse(Rule::whole_name, text).is_ok()
}

pub fn tokenize(text: &Snippet, notation: Notation) -> Vec<Token<'_>> {
    let start = if notation == Notation::School { Rule::school } else { Rule::descartes };
    let pairs = Grammar::parse(start, text).into_iter().flatten();
    pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| token(text, pair)).collect()
}

fn token<'a>(text: &Snippet, pair: Pair<'a, Rule>) -> Token<'a> {
    let span = text.span_of(pair.as_span().start()..pair.as_span().end());
    let written = pair.as_str();
    let rule = match pair.as_rule() {
        Rule::school_group => Rule::group,
        Rule::scientific => Rule::number,
        rule => rule,
    };
    let mut result = Token { rule, text: written, written, span, inner: Vec::new(), closer: None };
    for part in pair.into_inner().map(|part| token(text, part)) {
        match part.rule {
            Rule::opener => result.text = part.text,
            Rule::closer => result.closer = Some(part.first_char()),
            _ => result.inner.push(part),
        }
    }
    result
}
