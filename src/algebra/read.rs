//! Reads tokens as a school would: a product needs no sign, and a function no brackets.

use super::tokens::{Kind, TermFinder, Token, Unreadable, tokens};
use super::tree::{Expr, Function, Joint, Sign, Statement};

/// How deeply operations may be nested.
const MOST_DEPTH: usize = 40;

type Reading<T> = Result<T, Unreadable>;

pub fn read(text: &str) -> Reading<Statement> {
    read_with_terms(text, &|_| None)
}

/// Reads a text of a scene's author, in which `find_term` tells the scene's own names from letters.
pub fn read_with_terms(text: &str, find_term: TermFinder) -> Reading<Statement> {
    let tokens = tokens(text, find_term)?;
    if tokens.is_empty() {
        return Err(Unreadable::Empty);
    }
    let mut parser = Parser { tokens: &tokens, next: 0, depth: 0, is_in_bars: false };
    let statement = parser.list()?;
    match tokens.get(parser.next) {
        None => Ok(statement),
        Some(Token { kind: Kind::Close(_), .. }) => Err(Unreadable::Unopened),
        Some(token) => Err(Unreadable::MissingBefore(token.text.clone())),
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    next: usize,
    depth: usize,
    /// A `|` after an operand closes an absolute value, and does not open another.
    is_in_bars: bool,
}

fn product_of(mut factors: Vec<Expr>) -> Expr {
    if factors.len() == 1 { factors.remove(0) } else { Expr::Product(factors) }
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

    /// Reads something that is inside something else.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Reading<T>) -> Reading<T> {
        if self.depth >= MOST_DEPTH {
            return Err(Unreadable::TooLong);
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// One item, or several with the same thing between them.
    fn list(&mut self) -> Reading<Statement> {
        let first = self.item()?;
        let (between, joint) = match self.peek() {
            Some(kind @ Kind::Separator) => (kind, Joint::Commas),
            Some(kind @ Kind::Or(word)) => (kind, Joint::Or(word)),
            Some(kind @ Kind::And) => (kind, Joint::And),
            _ => return Ok(first),
        };
        let mut items = vec![first];
        while self.eat(between) {
            items.push(self.item()?);
        }
        Ok(Statement::List(joint, items))
    }

    fn item(&mut self) -> Reading<Statement> {
        if let Some(&Kind::Open(open)) = self.peek()
            && self.opens_a_list()
        {
            self.next += 1;
            let items = match self.nested(Self::list)? {
                Statement::List(Joint::Commas, items) => items,
                other => vec![other],
            };
            let Some(&Kind::Close(close)) = self.peek() else { return Err(Unreadable::Unclosed) };
            self.next += 1;
            return Ok(Statement::List(Joint::Brackets(open, close), items));
        }
        let mut sides = vec![self.sum()?];
        let mut relations = Vec::new();
        while let Some(&Kind::Relation(relation)) = self.peek() {
            self.next += 1;
            relations.push(relation);
            sides.push(self.sum()?);
        }
        Ok(if relations.is_empty() { Statement::Expr(sides.remove(0)) } else { Statement::Chain(sides, relations) })
    }

    /// Whether the bracket that comes next holds several items.
    fn opens_a_list(&self) -> bool {
        let mut depth = 0;
        for token in &self.tokens[self.next..] {
            match token.kind {
                Kind::Open(_) => depth += 1,
                Kind::Close(_) if depth == 1 => return false,
                Kind::Close(_) => depth -= 1,
                Kind::Separator if depth == 1 => return true,
                _ => {}
            }
        }
        false
    }

    fn sum(&mut self) -> Reading<Expr> {
        let mut terms = vec![self.signed(Self::product)?];
        while let Some(Kind::Sign(sign)) = self.peek() {
            self.next += usize::from(*sign == Sign::Plus);
            terms.push(self.signed(Self::product)?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { Expr::Sum(terms) })
    }

    /// What `read` reads, with any signs before it.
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
            } else if self.starts_factor()? {
                factors.push(self.power()?);
            } else {
                return Ok(product_of(factors));
            }
        }
    }

    /// Whether what comes next multiplies the operand before it, with no sign between them.
    fn starts_factor(&self) -> Reading<bool> {
        let Some(token) = self.tokens.get(self.next) else { return Ok(false) };
        let before = &self.tokens[self.next - 1];
        Ok(match (&before.kind, &token.kind) {
            (Kind::Operand(Expr::Number { .. }), Kind::Operand(Expr::Number { .. })) => {
                return Err(Unreadable::NumbersSideBySide);
            }
            (Kind::Operand(Expr::Letter(_) | Expr::E), Kind::Operand(Expr::Number { .. })) if !token.follows_space => {
                return Err(Unreadable::NumberAfterLetter { letter: before.text.clone(), number: token.text.clone() });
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

    fn operand(&mut self) -> Reading<Expr> {
        let missing_after = |parser: &Self| match parser.next.checked_sub(1) {
            Some(last) => Unreadable::MissingAfter(parser.tokens[last].text.clone()),
            None => Unreadable::MissingBefore(parser.tokens[0].text.clone()),
        };
        let token = self.tokens.get(self.next).ok_or_else(|| missing_after(self))?;
        self.next += 1;
        match token.kind {
            Kind::Operand(ref operand) => Ok(self.mixed_number(operand).unwrap_or_else(|| operand.clone())),
            Kind::Open(open) => Ok(Expr::Brackets(Box::new(self.enclosed(&Kind::Close(closing(open)))?))),
            Kind::Bar => Ok(Expr::Call(Function::Abs, "abs", Box::new(self.enclosed(&Kind::Bar)?))),
            Kind::Root(index) => Ok(Expr::Root(Box::new([Expr::number(index.into()), self.nested(Self::radicand)?]))),
            Kind::Logarithm(base) => {
                Ok(Expr::Logarithm(Box::new([Expr::number(base.into()), self.nested(Self::argument)?])))
            }
            Kind::Function(function, name) => self.nested(|parser| parser.call(function, name)),
            _ => {
                self.next -= 1;
                Err(missing_after(self))
            }
        }
    }

    /// `2 1/2` or `2½`, if that is what follows this whole number.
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

    /// What lies between the bracket or bar that has just been taken, and `end`.
    fn enclosed(&mut self, end: &Kind) -> Reading<Expr> {
        let was_in_bars = std::mem::replace(&mut self.is_in_bars, *end == Kind::Bar);
        let inner = self.nested(Self::sum)?;
        self.is_in_bars = was_in_bars;
        if self.eat(end) { Ok(inner) } else { Err(Unreadable::Unclosed) }
    }

    /// A root sign takes one factor, so `√2x` is x times the root of 2.
    fn radicand(&mut self) -> Reading<Expr> {
        if matches!(self.peek(), Some(Kind::Open(_))) { self.operand() } else { self.signed(Self::power) }
    }

    /// What follows the name of a function: perhaps a base or a power, and then its argument.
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

    /// With no brackets it is the numbers and letters that follow, so `sin 2x cos x` is sin(2x)·cos(x).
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
