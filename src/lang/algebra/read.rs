//! Parses tokens by the conventions of school: a product needs no sign, and a function needs no brackets.

use super::doubt::Doubt;
use super::notation::Notation;
use super::tokens::{Kind, TermFinder, Token, tokens};
use super::tree::{Connective, Expr, Function, Relation, Sign, Statement};
use crate::holds;

/// How deeply operations may be nested.
const MOST_DEPTH: usize = 40;
/// How many sides a chain of relations may have.
const MOST_SIDES: usize = 20;

type Reading<T> = Result<T, Doubt>;

pub fn read(text: &str, notation: &Notation) -> Reading<Statement> {
    if !holds::SCENE_FILES {
        return Err(Doubt::Empty);
    }
    let read = |text: &str| parse(&tokens(text, notation, &|_| None)?, notation.has_ratios);
    match read(text) {
        Err(Doubt::BadNumber) if notation.expects_several || notation.unknowns.is_none() => {
            read(&text.replace(',', ";"))
        }
        reading => reading,
    }
}

/// Reads a text of a scene's author, in which `find_term` tells the scene's own names from letters.
pub fn read_with_terms(text: &str, find_term: TermFinder) -> Reading<Statement> {
    if !holds::SCENE_FILES {
        return Err(Doubt::Empty);
    }
    parse(&tokens(text, &Notation::default(), find_term)?, false)
}

fn parse(tokens: &[Token], has_ratios: bool) -> Reading<Statement> {
    if tokens.is_empty() {
        return Err(Doubt::Empty);
    }
    if has_ratios && let Some(terms) = terms_of_ratio(tokens) {
        let terms: Reading<_> = terms.into_iter().map(|term| parse(term, false)).collect();
        return Ok(Statement::List(Connective::Ratio, terms?));
    }
    let mut parser = Parser { tokens, next: 0, depth: 0, is_in_bars: false };
    let statement = parser.alternatives()?;
    match tokens.get(parser.next) {
        None => Ok(statement),
        Some(Token { kind: Kind::Close(_), .. }) => Err(Doubt::Unopened),
        Some(token) => Err(Doubt::MissingBefore(token.text.clone())),
    }
}

/// The terms of `1:2:3`. Beside other arithmetic, as in `1+6:2`, a colon divides.
fn terms_of_ratio(tokens: &[Token]) -> Option<Vec<&[Token]>> {
    let mut terms = Vec::new();
    let (mut start, mut depth) = (0, 0);
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth -= 1,
            _ if depth > 0 => {}
            Kind::Colon if token.text != "÷" => {
                terms.push(&tokens[start..at]);
                start = at + 1;
            }
            Kind::Sign(_) if at == start => {}
            Kind::Operand(_) | Kind::Over | Kind::Root(_) | Kind::Caret | Kind::Unit(_) => {}
            _ => return None,
        }
    }
    terms.push(&tokens[start..]);
    (terms.len() > 1 && terms.iter().all(|term| !term.is_empty())).then_some(terms)
}

struct Parser<'a> {
    tokens: &'a [Token],
    next: usize,
    depth: usize,
    /// Inside an absolute value, where a `|` after an operand closes it and does not open another.
    is_in_bars: bool,
}

fn product_of(mut factors: Vec<Expr>) -> Expr {
    if factors.len() == 1 { factors.remove(0) } else { Expr::Product(factors) }
}

fn joined(connective: Connective, mut items: Vec<Statement>) -> Statement {
    if items.len() == 1 { items.remove(0) } else { Statement::List(connective, items) }
}

fn closing(open: char) -> char {
    match open {
        '[' => ']',
        '{' => '}',
        _ => ')',
    }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Kind> {
        self.tokens.get(self.next).map(|token| &token.kind)
    }

    fn eat(&mut self, kind: &Kind) -> bool {
        let is_there = self.peek() == Some(kind);
        self.next += usize::from(is_there);
        is_there
    }

    /// Runs `read` one level deeper, and fails past `MOST_DEPTH`.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Reading<T>) -> Reading<T> {
        if self.depth >= MOST_DEPTH {
            return Err(Doubt::TooLong);
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// One item, or several. "Or" binds less tightly than "and" and commas.
    fn alternatives(&mut self) -> Reading<Statement> {
        let mut items = vec![self.list()?];
        let mut connective = Connective::Commas;
        while let Some(&Kind::Or(word)) = self.peek() {
            self.next += 1;
            connective = Connective::Or(word);
            items.push(self.list()?);
        }
        Ok(joined(connective, items))
    }

    fn list(&mut self) -> Reading<Statement> {
        let mut items = vec![self.item()?];
        let mut connective = Connective::Commas;
        while let Some(kind @ (Kind::Separator | Kind::And(_))) = self.peek() {
            self.next += 1;
            if let Kind::And(word) = kind {
                connective = Connective::And(word);
            }
            items.push(self.item()?);
        }
        Ok(joined(connective, items))
    }

    fn item(&mut self) -> Reading<Statement> {
        if self.skip_to_set() {
            return self.sets();
        }
        let mut sides = vec![self.side()?];
        let mut relations = Vec::new();
        while let Some(&Kind::Relation(relation)) = self.peek() {
            self.next += 1;
            if sides.len() == MOST_SIDES {
                return Err(Doubt::TooLong);
            }
            relations.push(relation);
            sides.push(self.side()?);
        }
        Ok(if relations.is_empty() { Statement::Expr(sides.remove(0)) } else { Statement::Chain(sides, relations) })
    }

    /// Whether a point or a set comes next. If so, it skips any name before it, as in `P(1,2)`, `S={1,2}` and `x∈[0,1]`.
    fn skip_to_set(&mut self) -> bool {
        let mut at = self.next;
        let kind = |at: usize| self.tokens.get(at).map(|token| &token.kind);
        if matches!(kind(at), Some(Kind::Operand(Expr::Letter(_)))) {
            at += 1 + usize::from(matches!(kind(at + 1), Some(Kind::Relation(Relation::Equal) | Kind::Belongs)));
        }
        let is_set = matches!(kind(at), Some(Kind::OpenList(_) | Kind::Reals | Kind::EmptySet));
        if is_set {
            self.next = at;
        }
        is_set
    }

    /// A point or a set, a union or a difference of sets, or `(x,y)=(1,2)`.
    fn sets(&mut self) -> Reading<Statement> {
        let mut sets = vec![self.set()?];
        while self.eat(&Kind::Union) {
            sets.push(self.set()?);
        }
        let first = joined(Connective::Union, sets);
        if self.eat(&Kind::Without) {
            return Ok(Statement::List(Connective::Without, vec![first, self.nested(Self::sets)?]));
        }
        if !self.eat(&Kind::Relation(Relation::Equal)) {
            return Ok(first);
        }
        let second = self.set()?;
        let (names, values) = (first.expressions(), second.expressions());
        if names.len() != values.len() {
            return Err(Doubt::UnnamedValues);
        }
        let equation =
            |(name, value): (&Expr, &Expr)| Statement::Chain(vec![name.clone(), value.clone()], vec![Relation::Equal]);
        Ok(Statement::List(Connective::Commas, names.into_iter().zip(values).map(equation).collect()))
    }

    fn set(&mut self) -> Reading<Statement> {
        if self.eat(&Kind::Reals) {
            let ends = [f64::NEG_INFINITY, f64::INFINITY].map(|end| Statement::Expr(Expr::number(end)));
            return Ok(Statement::List(Connective::Brackets('(', ')'), ends.into()));
        }
        if self.eat(&Kind::EmptySet) {
            return Ok(Statement::List(Connective::Brackets('{', '}'), Vec::new()));
        }
        let Some(&Kind::OpenList(open)) = self.peek() else { return Err(self.missing()) };
        self.next += 1;
        let items = if open == '{' && self.peek() == Some(&Kind::CloseList('}')) {
            Vec::new()
        } else {
            match self.nested(Self::alternatives)? {
                Statement::List(Connective::Commas, items) => items,
                other => vec![other],
            }
        };
        let Some(&Kind::CloseList(close)) = self.peek() else { return Err(Doubt::Unclosed) };
        self.next += 1;
        let is_infinite =
            |end: Option<&Statement>| matches!(end, Some(Statement::Expr(end)) if *end.unsigned() == Expr::Infinity);
        if (open == '[' && is_infinite(items.first())) || (close == ']' && is_infinite(items.last())) {
            return Err(Doubt::ClosedAtInfinity);
        }
        Ok(Statement::List(Connective::Brackets(open, close), items))
    }

    /// One side of a relation, with any units: `3/4 kg`, `$5` or `1 h 30 min`.
    fn side(&mut self) -> Reading<Expr> {
        if let Some(Kind::Unit(currency)) = self.peek() {
            self.next += 1;
            return Ok(Expr::Measure(Box::new(self.sum()?), currency.clone()));
        }
        let mut amount = self.sum()?;
        let mut measures = Vec::new();
        while let Some(Kind::Unit(unit)) = self.peek() {
            self.next += 1;
            measures.push(Expr::Measure(Box::new(amount), unit.clone()));
            let starts_amount = |at: usize| {
                matches!(
                    self.tokens.get(at..at + 2),
                    Some([Token { kind: Kind::Operand(Expr::Number { .. }), .. }, Token { kind: Kind::Unit(_), .. }])
                )
            };
            // The "and" of `1 h and 30 min` adds, while that of `2 cm and 3 cm` lists.
            let changes_unit =
                self.tokens.get(self.next + 2).is_some_and(|token| token.kind != Kind::Unit(unit.clone()));
            if matches!(self.peek(), Some(Kind::And(_))) && starts_amount(self.next + 1) && changes_unit {
                self.next += 1;
            } else if !starts_amount(self.next) {
                return match self.peek() {
                    Some(Kind::Operand(_)) => Err(Doubt::MissingUnit),
                    _ if measures.len() == 1 => Ok(measures.remove(0)),
                    _ => Ok(Expr::Sum(measures)),
                };
            }
            amount = self.operand()?;
        }
        Ok(amount)
    }

    fn sum(&mut self) -> Reading<Expr> {
        let mut terms = vec![self.signed(Self::product)?];
        while let Some(Kind::Sign(sign)) = self.peek() {
            self.next += usize::from(*sign == Sign::Plus);
            terms.push(self.signed(Self::product)?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { Expr::Sum(terms) })
    }

    /// Reads any leading signs, and then calls `read` for what they apply to.
    fn signed(&mut self, read: fn(&mut Self) -> Reading<Expr>) -> Reading<Expr> {
        let Some(&Kind::Sign(sign)) = self.peek() else { return read(self) };
        self.next += 1;
        Ok(Expr::Signed(sign, Box::new(self.nested(|parser| parser.signed(read))?)))
    }

    /// Products and quotients go from the left, so `1/2x` is half of x.
    fn product(&mut self) -> Reading<Expr> {
        let mut factors = vec![self.power()?];
        loop {
            if self.eat(&Kind::Times) {
                factors.push(self.signed(Self::power)?);
            } else if self.eat(&Kind::Over) {
                factors = vec![Expr::quotient(product_of(factors), self.signed(Self::power)?)];
            } else if self.eat(&Kind::Colon) {
                factors = vec![Expr::quotient(product_of(factors), self.divisor()?)];
            } else if self.starts_factor()? {
                factors.push(self.power()?);
            } else {
                return Ok(product_of(factors));
            }
        }
    }

    /// Reads the divisor after a colon. The divisor may be a fraction, so `3/4 : 1/2` is 3/2.
    fn divisor(&mut self) -> Reading<Expr> {
        let above = self.signed(Self::power)?;
        Ok(if self.eat(&Kind::Over) { Expr::quotient(above, self.signed(Self::power)?) } else { above })
    }

    /// Whether what comes next multiplies the operand before it, with no sign between them.
    fn starts_factor(&self) -> Reading<bool> {
        let Some(token) = self.tokens.get(self.next) else { return Ok(false) };
        let before = &self.tokens[self.next - 1];
        Ok(match (&before.kind, &token.kind) {
            (Kind::Operand(Expr::Number { .. }), Kind::Operand(Expr::Number { .. })) => {
                return Err(Doubt::NumbersSideBySide);
            }
            (Kind::Operand(Expr::Letter(_) | Expr::E), Kind::Operand(Expr::Number { .. })) if !token.follows_space => {
                return Err(Doubt::NumberAfterLetter { letter: before.text.clone(), number: token.text.clone() });
            }
            (_, Kind::Operand(_) | Kind::Open(_) | Kind::Function(..) | Kind::Root(_) | Kind::Logarithm(_)) => true,
            (_, Kind::Bar) => !self.is_in_bars,
            _ => false,
        })
    }

    /// Powers go from the right, so `2^3^2` is 2 to the ninth.
    fn power(&mut self) -> Reading<Expr> {
        let mut base = self.operand()?;
        while let Some(&Kind::Suffix(suffix)) = self.peek() {
            self.next += 1;
            base = Expr::Suffixed(suffix, Box::new(base));
        }
        if !self.eat(&Kind::Caret) {
            return Ok(base);
        }
        Ok(Expr::power(base, self.nested(|parser| parser.signed(Self::power))?))
    }

    /// The doubt to report when an operand is missing at this position.
    fn missing(&self) -> Doubt {
        match self.next.checked_sub(1) {
            Some(last) => Doubt::MissingAfter(self.tokens[last].text.clone()),
            None => Doubt::MissingBefore(self.tokens[0].text.clone()),
        }
    }

    fn operand(&mut self) -> Reading<Expr> {
        let token = self.tokens.get(self.next).ok_or_else(|| self.missing())?;
        self.next += 1;
        match token.kind {
            Kind::Operand(ref operand) => Ok(self.mixed_number(operand).unwrap_or_else(|| operand.clone())),
            Kind::Open(open) => Ok(Expr::Brackets(Box::new(self.enclosed(&Kind::Close(closing(open)))?))),
            Kind::Bar => Ok(Expr::Call(Function::Abs, "abs", Box::new(self.enclosed(&Kind::Bar)?))),
            Kind::Root(index) => Ok(Expr::Root(Box::new([Expr::number(index.into()), self.nested(Self::radicand)?]))),
            Kind::Logarithm(base) => Ok(Expr::Logarithm(Box::new([Expr::number(base), self.nested(Self::argument)?]))),
            Kind::Function(function, name) => self.nested(|parser| parser.call(function, name)),
            _ => {
                self.next -= 1;
                Err(self.missing())
            }
        }
    }

    /// Reads the rest of a mixed number such as `2 1/2` or `2½`, if a fraction follows the whole number `whole`.
    fn mixed_number(&mut self, whole: &Expr) -> Option<Expr> {
        let kinds: Vec<_> = self.tokens[self.next..].iter().take(4).map(|token| &token.kind).collect();
        let is_exponent = self.next >= 2 && matches!(self.tokens[self.next - 2].kind, Kind::Caret | Kind::Over);
        whole.as_whole_number().filter(|_| !is_exponent)?;
        let (fraction, length) = match kinds[..] {
            [Kind::Operand(fraction @ Expr::Quotient(_)), ..] => (fraction.clone(), 1),
            [_, _, _, Kind::Caret] => return None,
            [Kind::Operand(above), Kind::Over, Kind::Operand(below), ..]
                if above.as_whole_number()? < below.as_whole_number()? =>
            {
                (Expr::quotient(above.clone(), below.clone()), 3)
            }
            _ => return None,
        };
        self.next += length;
        Some(Expr::Mixed(Box::new([whole.clone(), fraction])))
    }

    /// Reads from just after an opening bracket or bar up to and including `end`.
    fn enclosed(&mut self, end: &Kind) -> Reading<Expr> {
        let was_in_bars = std::mem::replace(&mut self.is_in_bars, *end == Kind::Bar);
        let inner = self.nested(Self::sum)?;
        self.is_in_bars = was_in_bars;
        if self.eat(end) { Ok(inner) } else { Err(Doubt::Unclosed) }
    }

    /// Reads what a root sign covers, which is one factor: `√2x` is x times the root of 2.
    fn radicand(&mut self) -> Reading<Expr> {
        if matches!(self.peek(), Some(Kind::Open(_))) { self.operand() } else { self.signed(Self::power) }
    }

    /// Reads what follows the name of a function: perhaps a base or a power, and then the argument.
    fn call(&mut self, function: Function, name: &'static str) -> Reading<Expr> {
        if function == Function::Log && self.eat(&Kind::Underscore) {
            return Ok(Expr::Logarithm(Box::new([self.operand()?, self.argument()?])));
        }
        let exponent = if self.eat(&Kind::Caret) { Some(self.signed(Self::operand)?) } else { None };
        let argument = Box::new(self.argument()?);
        let is_inverse = exponent.as_ref().and_then(Expr::as_number) == Some(-1.0);
        Ok(match (function, exponent) {
            (Function::Sin, _) if is_inverse => Expr::Call(Function::Asin, "arcsin", argument),
            (Function::Cos, _) if is_inverse => Expr::Call(Function::Acos, "arccos", argument),
            (Function::Tan, _) if is_inverse => Expr::Call(Function::Atan, "arctan", argument),
            (_, Some(exponent)) => Expr::power(Expr::Call(function, name, argument), exponent),
            (_, None) => Expr::Call(function, name, argument),
        })
    }

    /// Reads a function's argument. With no brackets it is the next numbers and letters: `sin 2x cos x` is sin(2x)·cos(x).
    fn argument(&mut self) -> Reading<Expr> {
        if matches!(self.peek(), Some(Kind::Open(_))) {
            return self.operand();
        }
        let mut factors = vec![self.signed(Self::power)?];
        while matches!(self.peek(), Some(Kind::Operand(_))) && self.starts_factor()? {
            factors.push(self.power()?);
        }
        Ok(product_of(factors))
    }
}
