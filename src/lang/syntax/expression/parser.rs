//! Tokens to a tree, by precedence climbing.

use super::cursor::Cursor;
use super::defects::{Defects, product_hint};
use super::equals::Equals;
use super::operators::{Infix, Level, compound_assignment, infix, is_word};
use crate::diagnostic::{Hint, Message, Span};
use crate::syntax::ast::{Binary, Expr, Kind, Unary};
use crate::syntax::dialect::{Dialect, Notation};
use crate::syntax::nesting::MOST_NESTING;
use crate::syntax::quotes::string_value;
use crate::syntax::tokens::{Rule, Token};

/// How tall a tree may be. Operators in a row make one as tall as the row is long, and later stages recurse over it.
const MOST_HEIGHT: usize = 3000;
/// How deep the parser itself may recurse.
const MOST_DEPTH: usize = 3 * MOST_NESTING;

/// An expression went past this limit.
pub struct TooDeep(pub usize);

/// The tree of `tokens`, or `None` if there is nothing to evaluate.
pub fn parse(tokens: &[Token], notation: Notation, equals: Equals, defects: Defects) -> Result<Option<Expr>, TooDeep> {
    let mut parser = Parser { notation, equals, defects, depth: 0, passed_limit: None };
    let tree = parser.whole(tokens);
    parser.passed_limit.map_or(Ok(tree), |limit| Err(TooDeep(limit)))
}

struct Parser<'r> {
    notation: Notation,
    /// Which `=` assigns. This becomes `Compares` once the parser has passed the one that could.
    equals: Equals,
    defects: Defects<'r>,
    depth: usize,
    passed_limit: Option<usize>,
}

/// What a part of an expression is there for, which decides whether an `=` after its first name assigns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Its value is used.
    Value,
    /// The first operand under [`Equals::Leading`].
    Leading,
    /// Only its effect is wanted, under [`Equals::Unused`].
    Statement,
    /// The operand after a statement's `and` or `or`, which is a statement too unless more of the condition follows.
    AfterCondition,
}

impl Role {
    /// Whether the last operands of a part in this role are statements too.
    fn is_statement(self) -> bool {
        matches!(self, Self::Statement | Self::AfterCondition)
    }
}

/// A tree, with what its parent needs to know about how it was written.
struct Parsed {
    tree: Expr,
    height: usize,
    /// An `&` or `|` that no bracket encloses.
    loose_logic: Option<Span>,
    /// The root is a `<`, `<=`, `>` or `>=` that no bracket encloses.
    is_ordering: bool,
}

impl Parsed {
    fn new(tree: Expr, height: usize) -> Self {
        Self { tree, height, loose_logic: None, is_ordering: false }
    }

    fn leaf(kind: Kind, span: Span) -> Self {
        Self::new(Expr { kind, span }, 0)
    }

    fn number(value: f64, span: Span) -> Self {
        Self::new(Expr::number(value, span), 0)
    }

    fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::new(Expr::binary(operator, left.tree, right.tree), left.height.max(right.height) + 1)
    }
}

/// The comma-separated expressions in a pair of brackets.
struct Items {
    trees: Vec<Expr>,
    /// The height of a node that has them as its parts.
    height: usize,
}

fn has_comma(group: &Token) -> bool {
    group.inner.iter().any(|token| token.rule == Rule::comma)
}

/// Whether a token is a group that can be a factor: `(x+1)` or `|x|`, but neither `(1,2)` nor `[1]`.
fn is_factor(group: &Token) -> bool {
    matches!(group.text, "(" | "|") && group.rule == Rule::group && !has_comma(group) && !group.inner.is_empty()
}

/// Whether these tokens start as `(a ? u : v)[0]` or `(v).long` do: with one value in round brackets, which is no point.
fn is_indexed_value(tokens: &[Token]) -> bool {
    let [value, next, ..] = tokens else { return false };
    value.text == "("
        && !has_comma(value)
        && (matches!(next.rule, Rule::length | Rule::cell) || (next.text == "[" && !has_comma(next)))
}

/// Whether the expression, or a branch of its `?:`, ends before these tokens.
fn is_end(rest: &[Token]) -> bool {
    rest.first().is_none_or(|next| next.rule == Rule::colon)
}

impl Parser<'_> {
    fn infix(&self, token: &Token) -> Option<Infix> {
        infix(token, self.notation)
    }

    fn is_school(&self) -> bool {
        self.notation == Notation::School
    }

    fn whole(&mut self, tokens: &[Token]) -> Option<Expr> {
        if !self.defects.check_readable(tokens) {
            return None;
        }
        self.defects.check_operators(tokens);
        let mut cursor = Cursor { rest: tokens, last: tokens.first()?.span };
        while cursor.take(Rule::closer).is_some() {
            self.defects.leftover(tokens, cursor.rest.len() + 1);
        }
        let first = cursor.peek()?;
        if self.infix(first).is_some() && !matches!(first.rule, Rule::plus | Rule::minus | Rule::name) {
            self.defects.report(first.span, Message::MissingOperand, Hint::CompleteIt);
            return None;
        }
        let role = if self.equals == Equals::Unused { Role::Statement } else { Role::Value };
        let parsed = if self.is_point_list(&cursor) {
            self.points(&mut cursor, role)
        } else {
            self.expression(&mut cursor, Level::Any, role)
        };
        self.defects.leftover(tokens, cursor.rest.len());
        Some(parsed.tree)
    }

    /// Whether a whole text is a list of points: it is made of bracketed groups, and is not a lone `(x)`.
    fn is_point_list(&self, cursor: &Cursor) -> bool {
        let (groups, after) = cursor.split_groups();
        let is_operand = after.first().is_some_and(|next| next.rule == Rule::question || self.infix(next).is_some());
        let is_lone_value = matches!(groups, [only] if only.text == "(" && !has_comma(only) && !only.inner.is_empty());
        let is_indexed = self.notation.dialect() == Dialect::Scene && is_indexed_value(cursor.rest);
        let is_product =
            self.is_school() && (groups.iter().all(is_factor) || groups.iter().any(|group| group.text == "|"));
        !groups.is_empty() && !is_operand && !is_lone_value && !is_indexed && !is_product
    }

    /// Takes the groups that come next as a list of points.
    fn points(&mut self, cursor: &mut Cursor, role: Role) -> Parsed {
        let start = cursor.peek().map_or(cursor.last, |first| first.span);
        let (groups, after) = cursor.split_groups();
        if groups.len() > 1 && after.is_empty() && groups.iter().all(|group| group.text == "(" && !has_comma(group)) {
            self.defects.warn(start.to(groups[groups.len() - 1].span), Message::ListOfPoints, product_hint(groups));
        }
        let mut points = Vec::new();
        let mut height = 0;
        while let Some(group) = cursor.take(Rule::group) {
            let items = self.items(group, role);
            height = height.max(items.height);
            points.push(items.trees);
        }
        Parsed::new(Expr { kind: Kind::Points(points), span: start.to(cursor.last) }, height)
    }

    /// Parses what a group holds between its commas.
    fn items(&mut self, group: &Token, role: Role) -> Items {
        self.defects.check_closed(group);
        self.defects.check_operators(&group.inner);
        let mut items = Items { trees: Vec::new(), height: 0 };
        if group.inner.is_empty() {
            return items;
        }
        for tokens in group.inner.split(|token| token.rule == Rule::comma) {
            if tokens.is_empty() {
                self.defects.report(group.span, Message::MissingOperand, Hint::Write { example: "(a,b)" });
                continue;
            }
            let mut cursor = Cursor { rest: tokens, last: group.span.first_byte() };
            let item = self.expression(&mut cursor, Level::Any, role);
            self.defects.leftover(tokens, cursor.rest.len());
            items.height = items.height.max(item.height + 1);
            items.trees.push(item.tree);
        }
        items
    }

    /// Takes all that binds tighter than `floor`.
    fn expression(&mut self, cursor: &mut Cursor, floor: Level, role: Role) -> Parsed {
        self.depth += 1;
        let tokens = cursor.rest;
        let mut left =
            if self.depth > MOST_DEPTH { self.give_up(cursor, MOST_NESTING) } else { self.prefixed(cursor, role) };
        while let Some(token) = cursor.peek() {
            if left.height > MOST_HEIGHT {
                left = self.give_up(cursor, MOST_HEIGHT);
                break;
            }
            let taken = &tokens[..tokens.len() - cursor.rest.len()];
            left = match self.infix(token) {
                Some(infix) if infix.level > floor && infix.level == Level::Comparison && self.is_school() => {
                    self.comparisons(cursor, left)
                }
                Some(infix) if infix.level > floor => self.binary(cursor, left, infix, role),
                None if token.rule == Rule::question && Level::Choice > floor => self.choice(cursor, left, role),
                None if self.is_implied_product(taken, token) && Level::Product > floor => {
                    let right = self.expression(cursor, Level::Product, Role::Value);
                    Parsed::binary(Binary::Multiply, left, right)
                }
                _ => break,
            };
        }
        self.depth -= 1;
        left
    }

    /// Whether `next` multiplies the tokens before it with no sign between, as in `2pi` and `3(x+1)`. At school it also
    /// does so after a bracket, as in `(x+1)(x-2)` and `(x+1)x`.
    fn is_implied_product(&self, before: &[Token], next: &Token) -> bool {
        let Some(last) = before.last() else { return false };
        let is_bars = next.rule == Rule::group && next.text == "|";
        match last.rule {
            Rule::number | Rule::square | Rule::cube => next.rule == Rule::name || next.text == "(" || is_bars,
            Rule::group if self.is_school() && last.text != "[" => {
                is_factor(next) || (next.rule == Rule::name && last.touches(next))
            }
            _ => is_bars,
        }
    }

    /// Takes the comparisons that come next. Several in a row, as in `1 < x < 3`, must all hold.
    fn comparisons(&mut self, cursor: &mut Cursor, first: Parsed) -> Parsed {
        let (start, mut height) = (first.tree.span, first.height);
        let (mut operators, mut sides) = (Vec::new(), vec![first.tree]);
        let comparison = |token: &Token| infix(token, Notation::School).filter(|own| own.level == Level::Comparison);
        while let Some(token) = cursor.take_if(|token| comparison(token).is_some()) {
            if matches!(token.rule, Rule::equals | Rule::assign) {
                self.equals = Equals::Compares;
            }
            let side = self.expression(cursor, Level::Comparison, Role::Value);
            height = height.max(side.height);
            operators.extend(comparison(token).map(|own| own.operator));
            sides.push(side.tree);
        }
        if sides.len() > MOST_NESTING {
            return self.give_up(cursor, MOST_NESTING);
        }
        let span = start.to(sides[sides.len() - 1].span);
        let kind = match <Box<[Expr; 2]>>::try_from(sides) {
            Ok(pair) => Kind::Binary(operators[0], pair),
            Err(sides) => Kind::Comparisons(operators, sides),
        };
        Parsed::new(Expr { kind, span }, height + 1)
    }

    fn give_up(&mut self, cursor: &mut Cursor, limit: usize) -> Parsed {
        self.passed_limit.get_or_insert(limit);
        self.defects.silence();
        cursor.rest = &[];
        Parsed::number(0.0, cursor.last)
    }

    /// Takes the operator that comes next, and its right operand.
    fn binary(&mut self, cursor: &mut Cursor, left: Parsed, Infix { operator, level }: Infix, role: Role) -> Parsed {
        let Some(token) = cursor.take_if(|_| true) else { return left };
        if matches!(token.rule, Rule::equals | Rule::assign) {
            self.equals = Equals::Compares;
        }
        if token.rule == Rule::modulo && cursor.rest.is_empty() {
            self.defects.report(token.span, Message::MissingOperand, Hint::Remainder);
        }
        let is_guard = role.is_statement() && matches!(operator, Binary::AndWord | Binary::OrWord);
        let right = match token.rule {
            Rule::square => Parsed::number(2.0, token.span),
            Rule::cube => Parsed::number(3.0, token.span),
            // At school `2^3^2` is `2^(3^2)`, so the exponent takes any power that follows.
            Rule::power if self.is_school() => self.expression(cursor, Level::Modulo, Role::Value),
            _ => self.expression(cursor, level, if is_guard { Role::AfterCondition } else { Role::Value }),
        };
        let is_ordering = operator.is_comparison() && !matches!(operator, Binary::Equal | Binary::Differ);
        let loose_logic = left.loose_logic.or(right.loose_logic);
        match loose_logic {
            Some(span) if operator.is_comparison() => {
                self.defects.warn_of_joined_comparisons(span, Message::LooseLogic);
            }
            None if is_ordering && left.is_ordering => {
                self.defects.warn_of_joined_comparisons(token.span, Message::ChainedComparison);
            }
            _ => {}
        }
        Parsed {
            is_ordering: is_ordering && loose_logic.is_none(),
            loose_logic: match operator {
                Binary::And | Binary::Or => Some(token.span),
                _ => loose_logic.filter(|_| level > Level::Comparison),
            },
            ..Parsed::binary(operator, left, right)
        }
    }

    /// Takes `? a : b`. The branches have the role of the whole.
    fn choice(&mut self, cursor: &mut Cursor, condition: Parsed, role: Role) -> Parsed {
        cursor.take(Rule::question);
        let then = self.expression(cursor, Level::Any, role);
        let otherwise = match cursor.take(Rule::colon) {
            Some(_) if self.is_school() => self.expression(cursor, Level::Any, role),
            Some(_) => self.expression(cursor, Level::Choice, role),
            None => Parsed::number(0.0, cursor.last),
        };
        if self.notation == Notation::ConvertedPage
            && let Some(next) = cursor.peek().filter(|next| next.rule == Rule::question)
        {
            self.defects.warn(next.span, Message::ChainedChoice, Hint::Write { example: "a ? b : (c ? d : e)" });
        }
        let height = condition.height.max(then.height).max(otherwise.height) + 1;
        let span = condition.tree.span.to(otherwise.tree.span);
        Parsed::new(Expr { kind: Kind::Choice(Box::new([condition.tree, then.tree, otherwise.tree])), span }, height)
    }

    /// Takes an operand, with the signs before it.
    fn prefixed(&mut self, cursor: &mut Cursor, mut role: Role) -> Parsed {
        if self.equals == Equals::Leading {
            role = Role::Leading;
            self.equals = Equals::Compares;
        }
        let is_sign = |token: &Token| matches!(token.rule, Rule::plus | Rule::minus | Rule::not);
        let starts_operand = |token: &Token| {
            is_sign(token)
                || token.text == "("
                || is_factor(token)
                || matches!(token.rule, Rule::name | Rule::number | Rule::string)
        };
        let is_not_word = matches!(cursor.rest, [word, next, ..] if is_word(word, "not", self.notation.dialect()) && starts_operand(next));
        let Some(token) = cursor.take_if(|token| is_not_word || is_sign(token)) else {
            return self.operand(cursor, role);
        };
        let (operator, level) = match token.rule {
            Rule::plus => (None, Level::Product),
            Rule::minus => (Some(Unary::Negate), Level::Product),
            Rule::not => (Some(Unary::Not), Level::Modulo),
            _ => (Some(Unary::NotWord), Level::NotWord),
        };
        let is_doubled = level == Level::Product && cursor.peek().is_some_and(is_sign);
        let inner = self.expression(cursor, level, Role::Value);
        if is_doubled {
            return self.missing(token.span);
        }
        let Some(operator) = operator else { return inner };
        let span = token.span.to(inner.tree.span);
        Parsed::new(Expr { kind: Kind::Unary(operator, Box::new(inner.tree)), span }, inner.height + 1)
    }

    fn missing(&mut self, span: Span) -> Parsed {
        self.defects.report(span, Message::MissingOperand, Hint::CompleteIt);
        Parsed::leaf(Kind::Missing, span)
    }

    /// Takes a number, a text, a group, a name, a call, an element, or an assignment to a name or an element.
    fn operand(&mut self, cursor: &mut Cursor, role: Role) -> Parsed {
        let is_operand = |token: &Token| matches!(token.rule, Rule::number | Rule::string | Rule::name | Rule::group);
        let tokens = cursor.rest;
        let Some(token) = cursor.take_if(is_operand) else {
            // A `+=` in a page, `%=` and the like.
            if cursor.peek().is_some_and(|next| next.rule == Rule::equals && next.span.start == cursor.last.end) {
                let hint = Hint::Write { example: "n = n + 1    a <= b    a >= b" };
                self.defects.report(cursor.last, Message::MissingOperand, hint);
            }
            return self.missing(cursor.last);
        };
        let mut operand = match token.rule {
            Rule::number => return Parsed::number(number_value(token.text), token.span),
            Rule::string => return Parsed::leaf(Kind::Text(string_value(token.text).into()), token.span),
            Rule::group if token.text == "|" => self.absolute_value(token),
            Rule::group if role.is_statement() && is_end(cursor.rest) => self.grouped(token, Role::Statement),
            Rule::group => self.grouped(token, Role::Value),
            _ => self.named(token, cursor),
        };
        if self.notation.dialect() == Dialect::Scene {
            operand = self.indexed(operand, cursor);
        }
        let taken = &tokens[..tokens.len() - cursor.rest.len()];
        while cursor.take_if(|next| next.rule == Rule::group && !self.is_implied_product(taken, next)).is_some() {
            self.defects.leftover(tokens, cursor.rest.len() + 1);
        }
        let is_target = token.rule == Rule::name && operand.tree.assigned_name().is_some();
        if is_target && let Some(operator) = compound_assignment(cursor.rest, self.notation.dialect()) {
            return self.compound_assignment(cursor, operand, operator);
        }
        let assigns = match cursor.peek().map(|next| next.rule) {
            Some(Rule::assign) => true,
            Some(Rule::equals) => self.equals_assigns(cursor, role),
            _ => false,
        };
        if is_target && assigns { self.assignment(cursor, operand) } else { operand }
    }

    /// Takes any `[i]`, `.long` and named cell that follow a value. The name of a cell keeps its point.
    fn indexed(&mut self, mut value: Parsed, cursor: &mut Cursor) -> Parsed {
        while let Some(token) =
            cursor.take_if(|next| next.text == "[" || matches!(next.rule, Rule::length | Rule::cell))
        {
            if value.height > MOST_NESTING {
                return self.give_up(cursor, MOST_NESTING);
            }
            let span = value.tree.span.to(token.span);
            if token.rule == Rule::length {
                let kind = Kind::Unary(Unary::Length, Box::new(value.tree));
                value = Parsed::new(Expr { kind, span }, value.height + 1);
                continue;
            }
            if token.rule == Rule::cell {
                let kind = Kind::Index(Box::new([value.tree, Expr::name(token.text, token.span)]));
                value = Parsed::new(Expr { kind, span }, value.height + 1);
                continue;
            }
            let Items { trees, height } = self.items(token, Role::Value);
            if let Some(second) = trees.get(1) {
                let hint = Hint::Write { example: "rows[i][j]" };
                self.defects.report(second.span, Message::Leftover { text: ",".into() }, hint);
            }
            let Some(index) = trees.into_iter().next() else { return self.missing(token.span) };
            let kind = Kind::Index(Box::new([value.tree, index]));
            value = Parsed::new(Expr { kind, span }, height.max(value.height + 1));
        }
        value
    }

    /// Takes the `+=` or the like that comes next, and the value after it.
    fn compound_assignment(&mut self, cursor: &mut Cursor, target: Parsed, operator: Binary) -> Parsed {
        cursor.take_if(|_| true);
        cursor.take(Rule::equals);
        self.equals = Equals::Compares;
        self.defects.warn_of_run_on_statement(cursor.rest);
        let current = match target.tree.kind {
            Kind::Name(_) => target.tree.clone(),
            _ => Expr { kind: Kind::Current, span: target.tree.span },
        };
        let change = self.expression(cursor, Level::Any, Role::Value);
        let value = Expr::binary(operator, current, change.tree);
        Parsed::new(Expr::assign(target.tree, value), target.height.max(change.height) + 2)
    }

    /// Whether the `=` that comes next assigns, after a name or an element with this role.
    fn equals_assigns(&self, cursor: &Cursor, role: Role) -> bool {
        match role {
            Role::Value => self.equals == Equals::First,
            Role::Leading | Role::Statement => true,
            Role::AfterCondition => {
                let goes_on = |token: &Token| {
                    token.rule == Rule::question || self.infix(token).is_some_and(|next| next.level <= Level::AndWord)
                };
                !cursor.rest.iter().take_while(|token| token.rule != Rule::colon).any(goes_on)
            }
        }
    }

    /// Takes the `=` or `:=` that comes next, and the value after it.
    fn assignment(&mut self, cursor: &mut Cursor, target: Parsed) -> Parsed {
        if let [sign, literal, question, ..] = cursor.rest
            && (sign.rule, question.rule) == (Rule::assign, Rule::question)
            && matches!(literal.rule, Rule::number | Rule::string)
        {
            self.defects.warn(sign.span, Message::AssignsInCondition, Hint::CompareWithEquals);
        }
        cursor.take_if(|_| true);
        self.equals = Equals::Compares;
        self.defects.warn_of_run_on_statement(cursor.rest);
        let (groups, after) = cursor.split_groups();
        let is_points = !groups.is_empty() && is_end(after) && groups.iter().all(|it| it.text == "(" && has_comma(it));
        let value = if self.is_school() && is_points {
            self.points(cursor, Role::Value)
        } else {
            self.expression(cursor, Level::Any, Role::Value)
        };
        Parsed::new(Expr::assign(target.tree, value.tree), target.height.max(value.height) + 1)
    }

    /// Parses a group inside a larger expression. At school `(a, b)` is a point, and elsewhere it gives its first item.
    fn grouped(&mut self, group: &Token, role: Role) -> Parsed {
        let items = self.items(group, role);
        if self.is_school() && group.text == "(" && items.trees.len() > 1 {
            return Parsed::new(Expr { kind: Kind::Points(vec![items.trees]), span: group.span }, items.height);
        }
        if group.text == "[" {
            self.defects.report(group.span, Message::Leftover { text: "[".into() }, Hint::Write { example: "2*(a+b)" });
        } else if items.trees.len() > 1 {
            self.defects.warn(group.span, Message::ListAsValue, Hint::DecimalPoint);
        }
        match items.trees.into_iter().next() {
            Some(first) => Parsed::new(first, items.height),
            None => self.missing(group.span),
        }
    }

    fn absolute_value(&mut self, bars: &Token) -> Parsed {
        let Parsed { tree, height, .. } = self.grouped(bars, Role::Value);
        Parsed::new(Expr { kind: Kind::Call("abs".into(), vec![tree]), span: bars.span }, height + 1)
    }

    /// Parses a name, with the arguments or the indices that come next.
    fn named(&mut self, name: &Token, cursor: &mut Cursor) -> Parsed {
        let Some(group) = cursor.take_if(|next| next.rule == Rule::group && next.text != "|") else {
            return Parsed::leaf(Kind::Name(name.text.into()), name.span);
        };
        let Items { mut trees, height } = self.items(group, Role::Value);
        let span = name.span.to(group.span);
        if group.text == "(" {
            return Parsed::new(Expr { kind: Kind::Call(name.text.into(), trees), span }, height);
        }
        if trees.is_empty() {
            return self.missing(group.span);
        }
        if let Some(third) = trees.get(2) {
            let hint = Hint::Write { example: "v[i]  M[i,j]" };
            self.defects.report(third.span, Message::Leftover { text: ",".into() }, hint);
            trees.truncate(2);
        }
        Parsed::new(Expr { kind: Kind::Element(name.text.into(), trees), span }, height)
    }
}

/// The value of a number, whose exponent may have a typographer's minus.
fn number_value(digits: &str) -> f64 {
    digits.parse().or_else(|_| digits.replace('−', "-").parse()).unwrap_or(f64::NAN)
}
