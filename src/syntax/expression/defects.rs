//! Words what is wrong with an expression.

use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};
use crate::syntax::dialect::Dialect;
use crate::syntax::tokens::{Rule, Token};

/// Reports the first defect of an expression. The others are usually its echoes.
pub struct Defects<'r> {
    dialect: Dialect,
    report: &'r mut Report,
    is_silenced: bool,
}

impl<'r> Defects<'r> {
    pub fn new(dialect: Dialect, report: &'r mut Report) -> Self {
        Self { dialect, report, is_silenced: false }
    }

    pub fn report(&mut self, span: Span, message: Message, hint: Hint) {
        if !self.is_silenced {
            self.report.push(self.dialect.fault(span, message).hint(hint));
        }
        self.silence();
    }

    /// Reports no more defects.
    pub fn silence(&mut self) {
        self.is_silenced = true;
    }

    /// Warns of what is well formed but probably not meant, whatever defects there are.
    pub fn warn(&mut self, span: Span, message: Message, hint: Hint) {
        self.report.push(Diagnostic::warning(span, message).hint(hint));
    }

    /// Reports an unknown character or an unclosed string, which spoils the whole text. A `;` only ends it.
    pub fn check_readable(&mut self, tokens: &[Token]) -> bool {
        for token in tokens {
            match (token.rule, token.first_char()) {
                (Rule::unclosed_string, _) => {
                    let hint = match self.dialect {
                        Dialect::Page => Hint::AddClosing { text: '\'' },
                        Dialect::Scene => Hint::CloseOrDouble,
                    };
                    self.report(token.span.first_byte(), Message::UnclosedQuote, hint);
                    return false;
                }
                (Rule::length, character) if self.dialect == Dialect::Page => {
                    self.report(token.span.first_byte(), Message::StrayCharacter { character }, Hint::DecimalPoint);
                    return false;
                }
                (Rule::stray, character) if character != ';' => {
                    let hint = match character {
                        '"' | '“' | '”' | '`' | '´' => Hint::SingleQuotes,
                        '.' => Hint::DecimalPoint,
                        _ => Hint::TextInQuotes,
                    };
                    self.report(token.span, Message::StrayCharacter { character }, hint);
                    return false;
                }
                _ if !self.check_readable(&token.inner) => return false,
                _ => {}
            }
        }
        true
    }

    /// Reports a group that does not end in the bracket that it should.
    pub fn check_closed(&mut self, group: &Token) {
        let bracket = group.first_char();
        let expected = if bracket == '(' { ')' } else { ']' };
        if group.closer != Some(expected) {
            let hint = Hint::AddClosing { text: expected };
            self.report(group.span.first_byte(), Message::UnclosedBracket { bracket }, hint);
        }
    }

    /// Reports a token that comes after the end of an expression. `next` is the one after that.
    pub fn leftover(&mut self, token: &Token, next: Option<&Token>) {
        if token.rule == Rule::closer {
            self.report(token.span, Message::SurplusBracket { bracket: token.first_char() }, Hint::RemoveIt);
            return;
        }
        let hint = match token.rule {
            Rule::comma if next.is_some_and(|next| next.rule == Rule::number) => Hint::DecimalPoint,
            Rule::comma => Hint::Write { example: "(x,y)  (x1,y1)(x2,y2)  vector(1,2,3)" },
            Rule::colon => Hint::Write { example: "n > 0 ? a : b" },
            Rule::group if token.text == "[" && self.dialect == Dialect::Page => {
                Hint::Write { example: "row = v[i]; row[j]" }
            }
            Rule::stray => Hint::CommaBetween,
            _ => Hint::OperatorBetween,
        };
        self.report(token.span, Message::Leftover { text: token.text.chars().take(40).collect() }, hint);
    }

    /// Warns of comparisons that are joined in a way that does not mean what it seems to.
    pub fn warn_of_joined_comparisons(&mut self, span: Span, message: Message) {
        let hint = match self.dialect {
            Dialect::Page => Hint::BracketComparisons,
            Dialect::Scene => Hint::Write { example: "a > 1 and b > 2" },
        };
        self.warn(span, message, hint);
    }
}
