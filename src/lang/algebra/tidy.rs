//! Tidies an expression whose values have been put in, so that `1x^2+-3x+0` becomes `x^2-3x`.
//!
//! It does the arithmetic, and drops zero terms and factors of one. It never expands brackets, collects like terms or
//! reorders them, since that may be the exercise.

use super::polynomial::gcd;
use super::tree::{Expr, Function, Sign, Statement};
use super::value::Bindings;

/// The largest result for which a power of numbers is worked out.
const LARGEST_POWER: f64 = 1e9;
const FUNCTION_LETTERS: [&str; 7] = ["f", "g", "h", "F", "G", "P", "Q"];

/// Tidies a statement in place. `round` rounds each number for display, except recurring decimals.
pub fn tidy(statement: &mut Statement, round: &dyn Fn(f64) -> f64) {
    for expr in statement.expressions_mut() {
        expr.rewrite(&mut keep_calls);
        expr.rewrite(&mut simplify);
        // Rounding may leave new zeros and ones.
        expr.rewrite(&mut |part| {
            simplify(part);
            if let Expr::Number { value, digits } = part
                && !digits.contains('(')
            {
                *part = Expr::number(round(*value));
            }
        });
    }
}

/// Takes `f(x)` for a call and not a product, so that it keeps its brackets.
fn keep_calls(expr: &mut Expr) {
    let Expr::Product(factors) = expr else { return };
    for index in (1..factors.len()).rev() {
        if let [Expr::Letter(letter), Expr::Brackets(argument)] = &factors[index - 1..=index]
            && let Some(name) = FUNCTION_LETTERS.into_iter().find(|name| name == letter)
        {
            factors[index - 1] = Expr::Call(Function::Unknown, name, argument.clone());
            factors.remove(index);
        }
    }
}

/// Simplifies an expression whose parts are already simplified. The result has no `Brackets`, and its sign is outermost.
fn simplify(expr: &mut Expr) {
    *expr = match &*expr {
        Expr::Brackets(inner) | Expr::Signed(Sign::Plus, inner) => (**inner).clone(),
        Expr::Signed(Sign::Minus, inner) => negated((**inner).clone()),
        Expr::Signed(Sign::Either, inner) => Expr::Signed(Sign::Either, Box::new(inner.unsigned().clone())),
        Expr::Sum(terms) => sum(terms),
        Expr::Product(_) => Monomial::of(expr).written(),
        Expr::Quotient(pair) => quotient(&pair[0], &pair[1]),
        Expr::Power(pair) => power(&pair[0], &pair[1]),
        Expr::Root(pair) if let Some(root) = whole_root(&pair[0], &pair[1]) => Expr::number(root),
        Expr::Call(Function::Abs | Function::Sign | Function::Floor | Function::Ceil, _, inner)
            if inner.as_number().is_some() =>
        {
            Expr::number(Bindings::NO_LETTERS.value(expr).number)
        }
        _ => return,
    };
}

fn negated(expr: Expr) -> Expr {
    match expr {
        Expr::Signed(Sign::Minus, inner) => *inner,
        _ if expr.as_number() == Some(0.0) => expr,
        _ => Expr::Signed(Sign::Minus, Box::new(expr)),
    }
}

fn sum(terms: &[Expr]) -> Expr {
    let mut kept: Vec<Expr> = Vec::new();
    for term in
        terms.iter().flat_map(|term| if let Expr::Sum(inner) = term { inner } else { std::slice::from_ref(term) })
    {
        let earlier_number = kept.iter_mut().find_map(|earlier| Some((earlier.as_number()?, earlier)));
        match (term.as_number(), earlier_number) {
            (Some(value), Some((total, earlier))) => *earlier = Expr::number(total + value),
            _ => kept.push(term.clone()),
        }
    }
    kept.retain(|term| term.as_number() != Some(0.0));
    match kept.len() {
        0 => Expr::number(0.0),
        1 => kept.remove(0),
        _ => Expr::Sum(kept),
    }
}

fn quotient(above: &Expr, below: &Expr) -> Expr {
    let (top, bottom) = (Monomial::of(above), Monomial::of(below));
    if bottom.above == 0.0 {
        return Expr::quotient(above.clone(), below.clone());
    }
    let (numerator, denominator) = reduced(top.above * bottom.below, top.below * bottom.above);
    let is_decimal = numerator.fract() != 0.0 || denominator.fract() != 0.0;
    if numerator == 0.0 || (is_decimal && top.others.is_empty() && bottom.others.is_empty()) {
        return Expr::number(numerator / denominator);
    }
    let top = Monomial { above: numerator.abs(), below: 1.0, ..top }.written();
    let bottom = Monomial { above: denominator, below: 1.0, ..bottom }.written();
    let unsigned = if bottom.as_number() == Some(1.0) { top } else { Expr::quotient(top, bottom) };
    if numerator < 0.0 { negated(unsigned) } else { unsigned }
}

fn power(base: &Expr, exponent: &Expr) -> Expr {
    match (base.as_number(), exponent.as_number()) {
        (_, Some(0.0)) | (Some(1.0), _) => Expr::number(1.0),
        (_, Some(1.0)) => base.clone(),
        (Some(base), Some(times)) if times > 0.0 && times.fract() == 0.0 && base.powf(times).abs() <= LARGEST_POWER => {
            Expr::number(base.powf(times))
        }
        _ => Expr::power(base.clone(), exponent.clone()),
    }
}

fn whole_root(index: &Expr, radicand: &Expr) -> Option<f64> {
    let (index, radicand) = (index.as_number()?, radicand.as_number()?);
    let root = radicand.abs().powf(1.0 / index).round().copysign(radicand);
    (root.powf(index) == radicand).then_some(root)
}

/// A fraction with its sign in the numerator, and in lowest terms if both numbers are whole.
fn reduced(above: f64, below: f64) -> (f64, f64) {
    let are_whole = above.fract() == 0.0 && below.fract() == 0.0;
    let divisor = if are_whole { gcd(above, below) } else { 1.0 }.copysign(below);
    (above / divisor, below / divisor)
}

/// A product, split into the coefficient `above / below` and its other factors.
struct Monomial {
    above: f64,
    below: f64,
    others: Vec<Expr>,
}

impl Monomial {
    fn of(expr: &Expr) -> Self {
        let mut monomial = Self { above: 1.0, below: 1.0, others: Vec::new() };
        monomial.multiply(expr);
        monomial
    }

    fn multiply(&mut self, factor: &Expr) {
        match factor {
            Expr::Number { value, digits } if !digits.contains('(') => self.above *= value,
            Expr::Signed(Sign::Minus, inner) => {
                self.above = -self.above;
                self.multiply(inner);
            }
            Expr::Product(factors) => {
                for factor in factors {
                    self.multiply(factor);
                }
            }
            Expr::Quotient(pair)
                if let (Some(above), Some(below @ 1.0..)) = (pair[0].as_number(), pair[1].as_number()) =>
            {
                self.above *= above;
                self.below *= below;
            }
            _ => self.others.push(factor.clone()),
        }
    }

    fn written(self) -> Expr {
        let (above, below) = reduced(self.above, self.below);
        let mut factors = self.others;
        if above == 0.0 {
            return Expr::number(0.0);
        } else if below != 1.0 && above.fract() == 0.0 {
            factors.insert(0, Expr::quotient(Expr::number(above.abs()), Expr::number(below)));
        } else if above.abs() != below || factors.is_empty() {
            factors.insert(0, Expr::number(above.abs() / below));
        }
        let unsigned = if factors.len() == 1 { factors.remove(0) } else { Expr::Product(factors) };
        if above < 0.0 { negated(unsigned) } else { unsigned }
    }
}
