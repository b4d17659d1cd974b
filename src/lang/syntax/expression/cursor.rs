//! A position in a run of tokens.

use crate::diagnostic::Span;
use crate::syntax::tokens::{Rule, Token};

/// What is left of a run of tokens.
pub struct Cursor<'a> {
    pub rest: &'a [Token<'a>],
    /// Where the last token taken was, which is the place to blame if one is missing.
    pub last: Span,
}

impl<'a> Cursor<'a> {
    pub fn peek(&self) -> Option<&'a Token<'a>> {
        self.rest.first()
    }

    pub fn take_if(&mut self, test: impl FnOnce(&Token) -> bool) -> Option<&'a Token<'a>> {
        let token = self.peek().filter(|token| test(token))?;
        self.rest = &self.rest[1..];
        self.last = token.span;
        Some(token)
    }

    pub fn take(&mut self, rule: Rule) -> Option<&'a Token<'a>> {
        self.take_if(|token| token.rule == rule)
    }

    /// The bracketed groups that come next, and what follows them.
    pub fn split_groups(&self) -> (&'a [Token<'a>], &'a [Token<'a>]) {
        self.rest.split_at(self.rest.iter().take_while(|token| token.rule == Rule::group).count())
    }
}
