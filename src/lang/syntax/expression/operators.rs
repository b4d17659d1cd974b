//! The operators that tokens spell, and how tightly each binds.

use crate::syntax::ast::Binary;
use crate::syntax::dialect::{Dialect, Notation};
use crate::syntax::tokens::{Rule, Token};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Any,
    Choice,
    OrWord,
    AndWord,
    NotWord,
    Comparison,
    Sum,
    Product,
    Modulo,
    Power,
}

/// An operator that stands between its operands.
#[derive(Clone, Copy)]
pub struct Infix {
    pub operator: Binary,
    pub level: Level,
}

/// Whether a token is the operator `and`, `or` or `not`. In a page those are ordinary names.
pub fn is_word(token: &Token, word: &str, dialect: Dialect) -> bool {
    dialect == Dialect::Scene && token.rule == Rule::name && token.text == word
}

pub fn infix(token: &Token, notation: Notation) -> Option<Infix> {
    let (dialect, is_school) = (notation.dialect(), notation == Notation::School);
    let (operator, level) = match token.rule {
        Rule::modulo if is_school => (Binary::Modulo, Level::Product),
        Rule::and if is_school => (Binary::And, Level::AndWord),
        Rule::or if is_school => (Binary::Or, Level::OrWord),
        Rule::power | Rule::square | Rule::cube => (Binary::Power, Level::Power),
        Rule::modulo => (Binary::Modulo, Level::Modulo),
        Rule::times => (Binary::Multiply, Level::Product),
        Rule::divide => (Binary::Divide, Level::Product),
        Rule::and => (Binary::And, Level::Product),
        Rule::plus => (Binary::Add, Level::Sum),
        Rule::minus => (Binary::Subtract, Level::Sum),
        Rule::or => (Binary::Or, Level::Sum),
        Rule::less => (Binary::Less, Level::Comparison),
        Rule::at_most => (Binary::AtMost, Level::Comparison),
        Rule::greater => (Binary::Greater, Level::Comparison),
        Rule::at_least => (Binary::AtLeast, Level::Comparison),
        Rule::same | Rule::equals | Rule::assign => (Binary::Equal, Level::Comparison),
        Rule::differ => (Binary::Differ, Level::Comparison),
        _ if is_word(token, "and", dialect) => (Binary::AndWord, Level::AndWord),
        _ if is_word(token, "or", dialect) => (Binary::OrWord, Level::OrWord),
        _ => return None,
    };
    Some(Infix { operator, level })
}

/// The operator of the `+=`, `-=`, `*=` or `/=` that these tokens start with. Pages have none.
pub fn compound_assignment(tokens: &[Token], dialect: Dialect) -> Option<Binary> {
    let [sign, equals, ..] = tokens else { return None };
    if dialect == Dialect::Page || equals.rule != Rule::equals || equals.span.start != sign.span.end {
        return None;
    }
    let operator = infix(sign, Notation::School)?.operator;
    matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide).then_some(operator)
}
