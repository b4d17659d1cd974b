//! Splits an expression into tokens, nested by their brackets.

use escena_grammar::expression::Grammar;
pub use escena_grammar::expression::Rule;
use pest::Parser;
use pest::iterators::Pair;

use super::dialect::Notation;
use super::nesting::{MOST_NESTING, first_too_deep, with_deep_stack};
use super::quotes::outside_strings;
use super::snippet::Snippet;
use super::tree::{SyntaxKind, SyntaxNode};
use crate::diagnostic::Span;

/// A word or a sign, or a bracketed group of them.
#[derive(Debug)]
pub struct Token<'a> {
    pub rule: Rule,
    /// The token's text. For a group, only its opening bracket.
    pub text: &'a str,
    /// The token's full text, with a group's contents.
    pub written: &'a str,
    pub span: Span,
    /// A group's contents.
    pub inner: Vec<Token<'a>>,
    /// A group's closing bracket, if it has one.
    pub closer: Option<char>,
}

impl Token<'_> {
    pub fn first_char(&self) -> char {
        self.text.chars().next().unwrap_or(' ')
    }

    /// Whether `next` follows this token with no space between.
    pub fn touches(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }
}

/// Whether an expression could spell `text` as one name.
pub fn is_name(text: &str) -> bool {
    Grammar::parse(Rule::whole_name, text).is_ok()
}

pub fn tokenize(text: &Snippet, notation: Notation) -> Vec<Token<'_>> {
    let pairs = pairs(text, notation).filter(|pair| !matches!(pair.as_rule(), Rule::EOI | Rule::COMMENT));
    pairs.map(|pair| token(text, pair)).collect()
}

/// The lossless tree of an expression: its tokens, nested by their brackets.
pub fn expression_tree(text: &Snippet, notation: Notation) -> SyntaxNode<'_> {
    if first_too_deep(outside_strings(text), MOST_NESTING).is_some() {
        return SyntaxNode::root(SyntaxKind::TooDeep, text, std::iter::empty());
    }
    let parts = || pairs(text, notation).map(|pair| SyntaxNode::of_pair(text, pair));
    with_deep_stack(|| SyntaxNode::root(SyntaxKind::Root, text, parts()))
}

fn pairs(text: &str, notation: Notation) -> impl Iterator<Item = Pair<'_, Rule>> {
    let start = if notation == Notation::School { Rule::school } else { Rule::descartes };
    Grammar::parse(start, text).into_iter().flatten()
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
            Rule::COMMENT => {}
            _ => result.inner.push(part),
        }
    }
    result
}
