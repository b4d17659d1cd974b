//! The syntax tree of an answer. It keeps the brackets and the order that were typed, since an answer's form matters.

use std::collections::BTreeSet;

use super::units::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Function {
    Sin, Cos, Tan, Cot, Sec, Csc, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
    Exp, Ln, Abs, Sign, Floor, Ceil,
    /// `log` with no base, which is decimal.
    Log,
    /// The `f` of a tidied `f(x)`.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    /// `±`
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    Factorial,
    Percent,
    Degrees,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A number, never negative. `digits` is how it is written, with a decimal point and any recurring digits in brackets.
    Number {
        value: f64,
        digits: String,
    },
    /// A letter, with any subscript after a `_`.
    Letter(String),
    /// The source of a value that the scene has yet to put in, or the LaTeX of a value that is not mathematics.
    Term(String),
    Pi,
    E,
    Infinity,
    Brackets(Box<Expr>),
    Signed(Sign, Box<Expr>),
    /// A sum, in which a subtracted term is `Signed`.
    Sum(Vec<Expr>),
    Product(Vec<Expr>),
    Quotient(Box<[Expr; 2]>),
    /// The whole part and the fraction of `2 1/2`.
    Mixed(Box<[Expr; 2]>),
    Power(Box<[Expr; 2]>),
    /// The index and the radicand.
    Root(Box<[Expr; 2]>),
    /// The base and the argument.
    Logarithm(Box<[Expr; 2]>),
    /// A function, the name that it was given, and its argument.
    Call(Function, &'static str, Box<Expr>),
    Suffixed(Suffix, Box<Expr>),
    /// A number with its unit.
    Measure(Box<Expr>, Unit),
}

impl Expr {
    /// A number of either sign.
    pub fn number(value: f64) -> Self {
        let size = value.abs();
        let unsigned =
            if size.is_infinite() { Self::Infinity } else { Self::Number { value: size, digits: size.to_string() } };
        if value < 0.0 { Self::Signed(Sign::Minus, Box::new(unsigned)) } else { unsigned }
    }

    pub fn quotient(above: Self, below: Self) -> Self {
        Self::Quotient(Box::new([above, below]))
    }

    pub fn power(base: Self, exponent: Self) -> Self {
        Self::Power(Box::new([base, exponent]))
    }

    pub fn difference(left: &Self, right: &Self) -> Self {
        Self::Sum(vec![left.clone(), Self::Signed(Sign::Minus, Box::new(right.clone()))])
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Number { .. } | Self::Letter(_) | Self::Term(_) | Self::Pi | Self::E | Self::Infinity => &[],
            Self::Brackets(part)
            | Self::Signed(_, part)
            | Self::Call(_, _, part)
            | Self::Suffixed(_, part)
            | Self::Measure(part, _) => std::slice::from_ref(part),
            Self::Sum(parts) | Self::Product(parts) => parts,
            Self::Quotient(pair) | Self::Mixed(pair) | Self::Power(pair) | Self::Root(pair) | Self::Logarithm(pair) => {
                &pair[..]
            }
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Number { .. } | Self::Letter(_) | Self::Term(_) | Self::Pi | Self::E | Self::Infinity => &mut [],
            Self::Brackets(part)
            | Self::Signed(_, part)
            | Self::Call(_, _, part)
            | Self::Suffixed(_, part)
            | Self::Measure(part, _) => std::slice::from_mut(part),
            Self::Sum(parts) | Self::Product(parts) => parts,
            Self::Quotient(pair) | Self::Mixed(pair) | Self::Power(pair) | Self::Root(pair) | Self::Logarithm(pair) => {
                &mut pair[..]
            }
        }
    }

    /// Visits this expression and then, recursively, its parts.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        for part in self.parts() {
            part.walk(visit);
        }
    }

    /// Applies `change` recursively to the parts, and then to this expression.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Self)) {
        for part in self.parts_mut() {
            part.rewrite(change);
        }
        change(self);
    }

    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    pub fn has_letters(&self) -> bool {
        self.any(&|part| matches!(part, Self::Letter(_)))
    }

    pub fn has_bars(&self) -> bool {
        self.any(&|part| matches!(part, Self::Call(Function::Abs, ..)))
    }

    pub fn without_brackets(&self) -> &Self {
        if let Self::Brackets(inner) = self { inner.without_brackets() } else { self }
    }

    /// The expression without the brackets and signs round it.
    pub fn unsigned(&self) -> &Self {
        if let Self::Brackets(inner) | Self::Signed(_, inner) = self { inner.unsigned() } else { self }
    }

    /// The expression's value, if it is written as one number, perhaps with a sign.
    pub fn as_number(&self) -> Option<f64> {
        match self.without_brackets() {
            Self::Number { value, .. } => Some(*value),
            Self::Signed(Sign::Plus, inner) => inner.as_number(),
            Self::Signed(Sign::Minus, inner) => inner.as_number().map(|value| -value),
            _ => None,
        }
    }

    pub fn as_whole_number(&self) -> Option<f64> {
        self.as_number().filter(|value| value.fract() == 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Differs,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    /// The relation that holds when the sides are swapped.
    pub fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Differs => self,
        }
    }
}

/// What joins the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    /// Alternatives. Like `And`, it holds the word that was typed.
    Or(&'static str),
    And(&'static str),
    Commas,
    Ratio,
    Union,
    /// The first set, less the second.
    Without,
    /// A point, an interval or a set, with its opening and closing bracket.
    Brackets(char, char),
}

/// A whole answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Expr(Expr),
    /// Two or more sides, and the relations between them.
    Chain(Vec<Expr>, Vec<Relation>),
    List(Connective, Vec<Statement>),
}

impl Statement {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Expr(expr) => vec![expr],
            Self::Chain(sides, _) => sides.iter().collect(),
            Self::List(_, items) => items.iter().flat_map(Self::expressions).collect(),
        }
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Expr(expr) => vec![expr],
            Self::Chain(sides, _) => sides.iter_mut().collect(),
            Self::List(_, items) => items.iter_mut().flat_map(Self::expressions_mut).collect(),
        }
    }

    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        self.expressions().iter().any(|expr| expr.any(test))
    }

    pub fn letters(&self) -> BTreeSet<&str> {
        letters_of(&self.expressions())
    }

    pub fn units(&self) -> Vec<&Unit> {
        let mut units = Vec::new();
        for expr in self.expressions() {
            expr.walk(&mut |part| {
                if let Expr::Measure(_, unit) = part {
                    units.push(unit);
                }
            });
        }
        units
    }

    /// The statement without its per cent and degree signs, or `None` if it has none.
    pub fn without_suffixes(&self) -> Option<Self> {
        let mut bare = self.clone();
        for expr in bare.expressions_mut() {
            expr.rewrite(&mut |part| {
                if let Expr::Suffixed(Suffix::Percent | Suffix::Degrees, amount) = part {
                    *part = (**amount).clone();
                }
            });
        }
        (bare != *self).then_some(bare)
    }
}

pub fn letters_of<'a>(expressions: &[&'a Expr]) -> BTreeSet<&'a str> {
    let mut letters = BTreeSet::new();
    for expr in expressions {
        expr.walk(&mut |part| {
            if let Expr::Letter(letter) = part {
                letters.insert(letter.as_str());
            }
        });
    }
    letters
}
