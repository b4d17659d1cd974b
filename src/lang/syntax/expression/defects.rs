//! Words what is wrong with an expression.

use super::operators::compound_assignment;
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report, Span};
use crate::syntax::dialect::Dialect;
use crate::syntax::foreign::own_operator;
use crate::syntax::tokens::{Rule, Token};

/// Reports the first defect of an expression. Any others usually follow from the first.
pub struct Defects<'r> {
    dialect: Dialect,
    /// The span of the whole expression.
    extent: Span,
    report: &'r mut Report,
    is_silenced: bool,
}

impl<'r> Defects<'r> {
    pub fn new(dialect: Dialect, extent: Span, report: &'r mut Report) -> Self {
        Self { dialect, extent, report, is_silenced: false }
    }

    pub fn report(&mut self, span: Span, message: Message, hint: Hint) {
        if !self.is_silenced {
            self.report.push(self.dialect.fault(span, message).hint(hint).damaging(self.extent, Precedence::Code));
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

    fn report_foreign(&mut self, span: Span, word: &str, own: &str) {
        self.report(span, Message::NotOurWord { word: word.into() }, Hint::DidYouMean { name: own.into() });
    }

    /// Reports a pair of signs that is an operator in other languages, such as `<>`.
    pub fn check_operators(&mut self, tokens: &[Token]) {
        for (index, pair) in tokens.windows(2).enumerate() {
            // In `5--3` the second is the sign of what follows.
            let is_last = tokens.get(index + 2).is_none_or(|next| matches!(next.rule, Rule::comma | Rule::stray));
            let is_sign = matches!(pair[1].rule, Rule::plus | Rule::minus) && !is_last;
            if !pair[0].touches(&pair[1]) || pair[0].rule == Rule::name || is_sign {
                continue;
            }
            let signs = [pair[0].text, pair[1].text].concat();
            if let Some(own) = own_operator(&signs).filter(|_| self.dialect == Dialect::Scene) {
                self.report_foreign(pair[0].span.to(pair[1].span), &signs, own);
            }
        }
    }

    /// Reports an unknown character or an unclosed string, after which nothing is evaluated. A `;` only ends the expression.
    pub fn check_readable(&mut self, tokens: &[Token]) -> bool {
        for token in tokens {
            match (token.rule, token.first_char()) {
                (Rule::unclosed_string, _) => {
                    self.report(token.span.first_byte(), Message::UnclosedQuote, Hint::AddClosing { text: '\'' });
                    return false;
                }
                (Rule::stray, character @ '°') => {
                    self.report(token.span, Message::StrayCharacter { character }, Hint::DegreesOrRadians);
                    return false;
                }
                (Rule::stray, _) if let Some(own) = own_operator(token.text) => {
                    self.report_foreign(token.span, token.text, own);
                    return false;
                }
                (Rule::length, character) if self.dialect == Dialect::Page => {
                    self.report(token.span.first_byte(), Message::StrayCharacter { character }, Hint::DecimalPoint);
                    return false;
                }
                (Rule::stray, character) if character != ';' => {
                    let hint = match character {
                        '"' | '“' | '”' | '«' | '»' | '`' | '´' => Hint::SingleQuotes,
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
        let expected = match bracket {
            '(' => ')',
            '[' => ']',
            bar => bar,
        };
        if group.closer != Some(expected) {
            let hint = Hint::AddClosing { text: expected };
            self.report(group.span.first_byte(), Message::UnclosedBracket { bracket }, hint);
        }
    }

    /// Reports that an expression ends before its run of tokens does. `count` of them are left over.
    pub fn leftover(&mut self, tokens: &[Token], count: usize) {
        let (before, rest) = tokens.split_at(tokens.len() - count);
        let Some(token) = rest.first() else { return };
        let is_scene = self.dialect == Dialect::Scene;
        let (last, next) = (before.last(), rest.get(1));
        if token.rule == Rule::closer {
            self.report(token.span, Message::SurplusBracket { bracket: token.first_char() }, Hint::RemoveIt);
            return;
        }
        if let Some((word, own)) = word_meant_as_operator(before, rest).filter(|_| is_scene) {
            self.report_foreign(word.span, word.text, own);
            return;
        }
        let hint = match token.rule {
            _ if last.is_some_and(|last| lacks_times(last, token)) => product_hint(tokens),
            Rule::name if is_scene && starts_assignment(rest) => Hint::SemicolonBetween,
            Rule::group if is_scene && token.text == "[" && last.is_some_and(|last| last.rule == Rule::string) => {
                Hint::Write { example: "charAt('abc', i)" }
            }
            Rule::name if last.is_some_and(|last| last.rule == Rule::name) => Hint::QuoteOrOperator,
            Rule::comma if next.is_some_and(|next| next.rule == Rule::number) => Hint::DecimalPoint,
            // A space has ended the attribute.
            Rule::comma if is_scene && next.is_none() => Hint::Write { example: "expression=A,B  expression=\"A, B\"" },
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

    /// Warns of the `m` of `n = 0 m = 1`, which lacks a `;` before it. `value` is what follows the first `=`.
    pub fn warn_of_run_on_statement(&mut self, value: &[Token]) {
        let runs_on = |at: &usize| {
            let (number, name) = (&value[at - 1], &value[*at]);
            number.rule == Rule::number && !number.touches(name) && starts_assignment(&value[*at..])
        };
        if let Some(at) = (1..value.len()).find(runs_on).filter(|_| self.dialect == Dialect::Scene) {
            let warning = Diagnostic::warning(value[at].span, Message::RunOnStatement { name: value[at].text.into() });
            self.report.push(warning.hint(Hint::SemicolonBetween).damaging(self.extent, Precedence::Code));
        }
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

/// The word at which an expression breaks off, such as the `y` of `a > 1 y b > 2`, with the operator that it stands for.
fn word_meant_as_operator<'t>(before: &'t [Token], rest: &'t [Token]) -> Option<(&'t Token<'t>, &'static str)> {
    let is_operand =
        |token: &Token| matches!(token.rule, Rule::name | Rule::number | Rule::string) || token.text == "(";
    let operator = |word: &'t Token, next: Option<&Token>| {
        let stands_apart = word.rule == Rule::name && next.is_some_and(|next| is_operand(next) && !word.touches(next));
        Some((word, own_operator(word.text).filter(|_| stands_apart)?))
    };
    // The word has been taken for a value if a number is before it, or nothing.
    let taken = match before {
        [.., number, word] if number.rule == Rule::number && !number.touches(word) => operator(word, rest.first()),
        [.., word] => operator(word, rest.first()).filter(|(_, own)| *own == "not"),
        [] => None,
    };
    taken.or_else(|| operator(rest.first()?, rest.get(1)))
}

/// Whether these tokens start as `n = `, `n += ` or `v[i] = ` do.
fn starts_assignment(tokens: &[Token]) -> bool {
    let Some((name, rest)) = tokens.split_first() else { return false };
    let rest = &rest[rest.iter().take_while(|token| token.text == "[").count()..];
    let has_sign = rest.first().is_some_and(|sign| matches!(sign.rule, Rule::equals | Rule::assign));
    let is_name = name.rule == Rule::name && !matches!(name.text, "and" | "or" | "not");
    is_name && (has_sign || compound_assignment(rest, Dialect::Scene).is_some())
}

/// Whether school notation would multiply these two, as in `(x+1)(x-2)` and `(x+1)x`. Points are no factors.
fn lacks_times(left: &Token, right: &Token) -> bool {
    let is_factor = |token: &Token| token.text == "(" && token.inner.iter().all(|inner| inner.rule != Rule::comma);
    is_factor(left) && (is_factor(right) || (left.touches(right) && matches!(right.rule, Rule::name | Rule::number)))
}

/// Shows a run of tokens with the `*` that it lacks, or an example if that would be long.
pub fn product_hint(tokens: &[Token]) -> Hint {
    const MOST_SHOWN: usize = 60;
    let mut product = String::from(tokens.first().map_or("", |first| first.written));
    for pair in tokens.windows(2) {
        if lacks_times(&pair[0], &pair[1]) {
            product.push('*');
        } else if !pair[0].touches(&pair[1]) {
            product.push(' ');
        }
        product += pair[1].written;
    }
    Hint::Multiply { product: if product.len() > MOST_SHOWN { "(a+b)*(c+d)".into() } else { product } }
}
