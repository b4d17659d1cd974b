//! Tokens to a tree: precedence, assignment, point lists, and what a page makes of each defect.

use super::tokens::{Rule, Token, string_value, tokenize, with_plain_quotes};
use super::{Binary, Dialect, Expr, Kind, MOST_NESTING, Snippet, Unary, outside_strings, overflow, too_deep};
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

/// Operators in a row make a tree as deep as the row is long, and later stages recurse over it.
const MOST_DEPTH: usize = 3000;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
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

/// Which `=` assigns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Equals {
    /// None: a formula.
    Compares,
    /// The first `=` or `:=` at any depth: a statement of Descartes.
    First,
    /// The one after the name or element that starts the text: a statement in a block.
    Leading,
}

/// Parses a formula, in which `=` compares. One that is empty or unreadable is 0.
pub fn formula(text: &Snippet, dialect: Dialect, report: &mut Report) -> Expr {
    parse(text, dialect, Equals::Compares, report).unwrap_or_else(|| Expr::number(0.0, text.span()))
}

/// `None` if there is nothing to evaluate.
pub fn parse(text: &Snippet, dialect: Dialect, equals: Equals, report: &mut Report) -> Option<Expr> {
    let text = with_plain_quotes(text, dialect);
    if let Some(at) = overflow(outside_strings(&text), MOST_NESTING) {
        report.push(too_deep(text.span_of(at..at + 1), MOST_NESTING));
        return None;
    }
    let starts_word = |at: &usize| text[..*at].ends_with(' ') && text[at + 1..].starts_with(char::is_alphabetic);
    for at in outside_strings(&text)
        .filter(|(_, character)| dialect == Dialect::Scene && *character == '#')
        .map(|(at, _)| at)
        .filter(starts_word)
    {
        report.push(Diagnostic::warning(text.span_of(at..at + 1), Message::HashCompares).hint(Hint::SpaceAfterHash));
    }
    super::with_deep_stack(|| {
        let tokens = tokenize(&text);
        let mut parser = Parser { dialect, equals, report, depth: 0, faulty: false, too_deep: false };
        let tree = parser.whole(&tokens);
        if parser.too_deep {
            report.push(too_deep(text.trimmed().span(), MOST_DEPTH));
            return None;
        }
        tree
    })
}

struct Parser<'r> {
    dialect: Dialect,
    equals: Equals,
    report: &'r mut Report,
    depth: usize,
    /// After one defect, the others in the same expression are usually its echoes.
    faulty: bool,
    too_deep: bool,
}

/// What is left of a run of tokens, and where the last one taken was.
struct Cursor<'a> {
    rest: &'a [Token<'a>],
    last: Span,
}

impl<'a> Cursor<'a> {
    fn peek(&self) -> Option<&'a Token<'a>> {
        self.rest.first()
    }

    fn take_if(&mut self, test: impl FnOnce(&Token) -> bool) -> Option<&'a Token<'a>> {
        let token = self.peek().filter(|token| test(token))?;
        self.rest = &self.rest[1..];
        self.last = token.span;
        Some(token)
    }

    fn take(&mut self, rule: Rule) -> Option<&'a Token<'a>> {
        self.take_if(|token| token.rule == rule)
    }
}

/// A tree, with what its parent needs to know about how it was written.
struct Parsed {
    tree: Expr,
    height: usize,
    /// An `&` or `|` that no bracket encloses.
    loose_logic: Option<Span>,
    is_ordering: bool,
}

impl Parsed {
    fn new(kind: Kind, span: Span, height: usize) -> Self {
        Self { tree: Expr { kind, span }, height, loose_logic: None, is_ordering: false }
    }

    fn number(value: f64, span: Span) -> Self {
        Self::new(Expr::number(value, span).kind, span, 0)
    }
}

fn first_char(text: &str) -> char {
    text.chars().next().unwrap_or(' ')
}

impl Parser<'_> {
    fn defect(&mut self, span: Span, message: Message, hint: Hint) {
        if !std::mem::replace(&mut self.faulty, true) {
            self.report.push(self.dialect.fault(span, message).hint(hint));
        }
    }

    fn whole(&mut self, tokens: &[Token]) -> Option<Expr> {
        if !self.is_readable(tokens) {
            return None;
        }
        let mut cursor = Cursor { rest: tokens, last: tokens.first()?.span };
        while let Some(closer) = cursor.take(Rule::closer) {
            self.leftover(closer, None);
        }
        let first = cursor.peek()?;
        if self.infix(first).is_some() && !matches!(first.rule, Rule::plus | Rule::minus | Rule::name) {
            self.defect(first.span, Message::MissingOperand, Hint::CompleteIt);
            return None;
        }
        let tree = self.points(&mut cursor).unwrap_or_else(|| self.expression(&mut cursor, Level::Any).tree);
        if let Some(token) = cursor.peek() {
            self.leftover(token, cursor.rest.get(1));
        }
        Some(tree)
    }

    /// An unknown character or an unclosed string anywhere spoils the whole text. A `;` only ends it.
    fn is_readable(&mut self, tokens: &[Token]) -> bool {
        tokens.iter().all(|token| match (token.rule, first_char(token.text)) {
            (Rule::unclosed_string, _) => {
                let quote = Span { end: token.span.start + 1, ..token.span };
                self.defect(
                    quote,
                    Message::UnclosedQuote,
                    if self.dialect == Dialect::Scene { Hint::CloseOrDouble } else { Hint::AddClosing { text: '\'' } },
                );
                false
            }
            (Rule::stray, character) if character != ';' => {
                let hint = match character {
                    '"' | '“' | '”' | '`' | '´' => Hint::SingleQuotes,
                    '.' => Hint::DecimalPoint,
                    _ => Hint::TextInQuotes,
                };
                self.defect(token.span, Message::StrayCharacter { character }, hint);
                false
            }
            _ => self.is_readable(&token.inner),
        })
    }

    fn leftover(&mut self, token: &Token, next: Option<&Token>) {
        let unexpected = Message::Leftover { text: token.text.chars().take(40).collect() };
        let (message, hint) = match token.rule {
            Rule::closer => (Message::SurplusBracket { bracket: first_char(token.text) }, Hint::RemoveIt),
            Rule::comma if next.is_some_and(|next| next.rule == Rule::number) => (unexpected, Hint::DecimalPoint),
            Rule::comma => (unexpected, Hint::Write { example: "(x,y)  (x1,y1)(x2,y2)  vector(1,2,3)" }),
            Rule::colon => (unexpected, Hint::Write { example: "n > 0 ? a : b" }),
            Rule::group if token.text == "[" => (unexpected, Hint::Write { example: "row = v[i]; row[j]" }),
            Rule::stray => (unexpected, Hint::CommaBetween),
            _ => (unexpected, Hint::OperatorBetween),
        };
        self.defect(token.span, message, hint);
    }

    /// A text made wholly of bracketed groups is a list of points, unless it is a lone `(x)`.
    fn points(&mut self, cursor: &mut Cursor) -> Option<Expr> {
        let (groups, after) = cursor.rest.split_at(cursor.rest.iter().take_while(|t| t.rule == Rule::group).count());
        let (first, last) = (groups.first()?, groups.last()?);
        let is_operand = after.first().is_some_and(|next| next.rule == Rule::question || self.infix(next).is_some());
        let has_comma = first.inner.iter().any(|token| token.rule == Rule::comma);
        if is_operand || (groups.len() == 1 && first.text == "(" && !has_comma && !first.inner.is_empty()) {
            return None;
        }
        cursor.rest = after;
        let points = groups.iter().map(|group| self.items(group).0).collect();
        Some(Expr { kind: Kind::Points(points), span: first.span.to(last.span) })
    }

    /// The items of a group, and the height of the tallest.
    fn items(&mut self, group: &Token) -> (Vec<Expr>, usize) {
        let opener = Span { end: group.span.start + 1, ..group.span };
        let expected = if group.text == "(" { ')' } else { ']' };
        if group.closer.is_none_or(|(closer, _)| first_char(closer) != expected) {
            let message = Message::UnclosedBracket { bracket: first_char(group.text) };
            self.defect(opener, message, Hint::AddClosing { text: expected });
        }
        let (mut items, mut height) = (Vec::new(), 0);
        for tokens in group.inner.split(|token| token.rule == Rule::comma) {
            if tokens.is_empty() {
                if !group.inner.is_empty() {
                    self.defect(group.span, Message::MissingOperand, Hint::Write { example: "(a,b)" });
                }
                continue;
            }
            let mut cursor = Cursor { rest: tokens, last: opener };
            let item = self.expression(&mut cursor, Level::Any);
            if let Some(token) = cursor.peek() {
                self.leftover(token, None);
            }
            height = height.max(item.height + 1);
            items.push(item.tree);
        }
        (items, height)
    }

    fn is_word(&self, token: &Token, word: &str) -> bool {
        self.dialect == Dialect::Scene && token.rule == Rule::name && token.text == word
    }

    fn infix(&self, token: &Token) -> Option<(Binary, Level)> {
        Some(match token.rule {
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
            _ if self.is_word(token, "and") => (Binary::AndWord, Level::AndWord),
            _ if self.is_word(token, "or") => (Binary::OrWord, Level::OrWord),
            _ => return None,
        })
    }

    /// Takes all that binds tighter than `floor`.
    fn expression(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed {
        self.depth += 1;
        let before = cursor.rest;
        let mut left = if self.depth > 3 * MOST_NESTING { self.give_up(cursor) } else { self.prefixed(cursor) };
        while let Some(token) = cursor.peek() {
            if left.height > MOST_DEPTH {
                left = self.give_up(cursor);
                break;
            }
            let previous = before.len().checked_sub(cursor.rest.len() + 1).map(|index| before[index].rule);
            let follows_number = matches!(previous, Some(Rule::number | Rule::square | Rule::cube));
            left = match self.infix(token) {
                Some((operator, level)) if level > floor => self.binary(cursor, left, operator, level),
                None if token.rule == Rule::question && Level::Choice > floor => self.choice(cursor, left),
                None if follows_number && (token.rule == Rule::name || token.text == "(") && Level::Product > floor => {
                    let right = self.expression(cursor, Level::Product);
                    join(Binary::Multiply, left, right)
                }
                _ => break,
            };
        }
        self.depth -= 1;
        left
    }

    fn give_up(&mut self, cursor: &mut Cursor) -> Parsed {
        (self.too_deep, self.faulty) = (true, true);
        cursor.rest = &[];
        Parsed::number(0.0, cursor.last)
    }

    fn binary(&mut self, cursor: &mut Cursor, left: Parsed, operator: Binary, level: Level) -> Parsed {
        let Some(token) = cursor.take_if(|_| true) else { return left };
        if matches!(token.rule, Rule::equals | Rule::assign) {
            self.equals = Equals::Compares;
        }
        let right = match token.rule {
            Rule::square => Parsed::number(2.0, token.span),
            Rule::cube => Parsed::number(3.0, token.span),
            _ => self.expression(cursor, level),
        };
        let is_ordering = operator.is_comparison() && !matches!(operator, Binary::Equal | Binary::Differ);
        let loose_logic = left.loose_logic.or(right.loose_logic);
        let slip = match loose_logic {
            Some(span) if operator.is_comparison() => Some((span, Message::LooseLogic)),
            None if is_ordering && left.is_ordering => Some((token.span, Message::ChainedComparison)),
            _ => None,
        };
        if let Some((span, message)) = slip {
            let hint = if self.dialect == Dialect::Scene {
                Hint::Write { example: "a > 1 and b > 2" }
            } else {
                Hint::BracketComparisons
            };
            self.report.push(Diagnostic::warning(span, message).hint(hint));
        }
        let mut joined = join(operator, left, right);
        joined.is_ordering = is_ordering && loose_logic.is_none();
        joined.loose_logic = match operator {
            Binary::And | Binary::Or => Some(token.span),
            _ => loose_logic.filter(|_| level > Level::Comparison),
        };
        joined
    }

    fn choice(&mut self, cursor: &mut Cursor, condition: Parsed) -> Parsed {
        cursor.take(Rule::question);
        let then = self.expression(cursor, Level::Any);
        let otherwise = match cursor.take(Rule::colon) {
            Some(_) => self.expression(cursor, Level::Choice),
            None => Parsed::number(0.0, cursor.last),
        };
        if let Some(next) = cursor.peek().filter(|next| next.rule == Rule::question && self.dialect == Dialect::Scene) {
            self.report.push(
                Diagnostic::warning(next.span, Message::ChainedChoice)
                    .hint(Hint::Write { example: "a ? b : (c ? d : e)" }),
            );
        }
        let height = condition.height.max(then.height).max(otherwise.height) + 1;
        let span = condition.tree.span.to(otherwise.tree.span);
        Parsed::new(Kind::Choice(Box::new([condition.tree, then.tree, otherwise.tree])), span, height)
    }

    fn prefixed(&mut self, cursor: &mut Cursor) -> Parsed {
        let is_prefix = |token: &Token| matches!(token.rule, Rule::plus | Rule::minus | Rule::not);
        let starts_operand = |token: &Token| {
            is_prefix(token) || token.text == "(" || matches!(token.rule, Rule::name | Rule::number | Rule::string)
        };
        let is_not_word = matches!(cursor.rest, [word, next, ..] if self.is_word(word, "not") && starts_operand(next));
        let Some(token) = cursor.take_if(|token| is_not_word || is_prefix(token)) else { return self.operand(cursor) };
        let (operator, level) = match token.rule {
            Rule::plus => (None, Level::Product),
            Rule::minus => (Some(Unary::Negate), Level::Product),
            Rule::not => (Some(Unary::Not), Level::Modulo),
            _ => (Some(Unary::NotWord), Level::NotWord),
        };
        let doubled_sign = level == Level::Product && cursor.peek().is_some_and(is_prefix);
        self.forget_leading();
        let inner = self.expression(cursor, level);
        let span = token.span.to(inner.tree.span);
        match operator {
            _ if doubled_sign => self.missing(token.span),
            Some(operator) => Parsed::new(Kind::Unary(operator, Box::new(inner.tree)), span, inner.height + 1),
            None => inner,
        }
    }

    fn missing(&mut self, span: Span) -> Parsed {
        self.defect(span, Message::MissingOperand, Hint::CompleteIt);
        Parsed::new(Kind::Missing, span, 0)
    }

    /// Ends the start of a block's statement. Tells whether that is where we were.
    fn forget_leading(&mut self) -> bool {
        let leading = self.equals == Equals::Leading;
        if leading {
            self.equals = Equals::Compares;
        }
        leading
    }

    fn operand(&mut self, cursor: &mut Cursor) -> Parsed {
        let leading = self.forget_leading();
        let Some(token) = cursor.take_if(|t| matches!(t.rule, Rule::number | Rule::string | Rule::name | Rule::group))
        else {
            if cursor.peek().is_some_and(|next| next.rule == Rule::equals && next.span.start == cursor.last.end) {
                self.defect(
                    cursor.last,
                    Message::MissingOperand,
                    Hint::Write { example: "n = n + 1    a <= b    a >= b" },
                );
            }
            return self.missing(cursor.last);
        };
        let operand = match token.rule {
            Rule::number => return Parsed::number(token.text.parse().unwrap_or(f64::NAN), token.span),
            Rule::string => return Parsed::new(Kind::Text(string_value(token.text).into()), token.span, 0),
            Rule::group => self.grouped(token),
            _ => self.named(token, cursor),
        };
        while let Some(extra) = cursor.take(Rule::group) {
            self.leftover(extra, None);
        }
        let assigns = |next: &Token| {
            next.rule == Rule::assign || (next.rule == Rule::equals && (leading || self.equals == Equals::First))
        };
        let is_target = token.rule == Rule::name && matches!(operand.tree.kind, Kind::Name(_) | Kind::Element(..));
        if is_target && cursor.take_if(assigns).is_some() {
            self.equals = Equals::Compares;
            let value = self.expression(cursor, Level::Any);
            let height = operand.height.max(value.height) + 1;
            let Expr { kind, span } = Expr::assign(operand.tree, value.tree);
            return Parsed::new(kind, span, height);
        }
        operand
    }

    /// A group inside a larger expression gives its first item.
    fn grouped(&mut self, group: &Token) -> Parsed {
        let (items, height) = self.items(group);
        if group.text == "[" {
            self.defect(group.span, Message::Leftover { text: "[".into() }, Hint::Write { example: "2*(a+b)" });
        } else if items.len() > 1 {
            self.report.push(Diagnostic::warning(group.span, Message::ListAsValue).hint(Hint::DecimalPoint));
        }
        match items.into_iter().next() {
            Some(first) => Parsed::new(first.kind, first.span, height),
            None => self.missing(group.span),
        }
    }

    fn named(&mut self, name: &Token, cursor: &mut Cursor) -> Parsed {
        let Some(group) = cursor.take(Rule::group) else {
            return Parsed::new(Kind::Name(name.text.into()), name.span, 0);
        };
        let (mut items, height) = self.items(group);
        let span = name.span.to(group.span);
        if group.text == "(" {
            return Parsed::new(Kind::Call(name.text.into(), items), span, height);
        }
        if items.is_empty() {
            return self.missing(group.span);
        }
        if items.len() > 2 {
            self.defect(items[2].span, Message::Leftover { text: ",".into() }, Hint::Write { example: "v[i]  M[i,j]" });
            items.truncate(2);
        }
        Parsed::new(Kind::Element(name.text.into(), items), span, height)
    }
}

fn join(operator: Binary, left: Parsed, right: Parsed) -> Parsed {
    let height = left.height.max(right.height) + 1;
    let Expr { kind, span } = Expr::binary(operator, left.tree, right.tree);
    Parsed::new(kind, span, height)
}
