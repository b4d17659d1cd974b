//! Polynomials with rational coefficients. Whatever else is in an expression, such as `√2` or `sin x`, is one more
//! unknown.

use std::collections::BTreeMap;

use super::samples::SeededRandom;
use super::tree::{Expr, Sign};
use super::value::{Bindings, EXACT_WHOLE, as_fraction};

const MOST_DEGREE: usize = 40;
const MOST_TERMS: usize = 200;

/// The greatest common divisor of two whole numbers.
pub fn gcd(a: f64, b: f64) -> f64 {
    if b == 0.0 || b.is_nan() { a.abs() } else { gcd(b, a % b) }
}

/// Whether an expression is arithmetic on written numbers, with no root, constant or letter.
pub fn is_rational(expr: &Expr) -> bool {
    match expr {
        Expr::Number { .. } => true,
        Expr::Power(pair) => is_rational(&pair[0]) && pair[1].as_whole_number().is_some(),
        Expr::Signed(Sign::Either, _) => false,
        Expr::Brackets(_) | Expr::Signed(..) | Expr::Sum(_) | Expr::Product(_) | Expr::Quotient(_) | Expr::Mixed(_) => {
            expr.parts().iter().all(is_rational)
        }
        _ => false,
    }
}

/// The unknowns that have been met so far, which polynomials refer to by index.
#[derive(Default)]
pub struct Unknowns<'a>(Vec<&'a Expr>);

impl<'a> Unknowns<'a> {
    fn index_of(&mut self, expr: &'a Expr) -> usize {
        self.0.iter().position(|known| *known == expr).unwrap_or_else(|| {
            self.0.push(expr);
            self.0.len() - 1
        })
    }

    pub fn all(&self) -> &[&'a Expr] {
        &self.0
    }

    /// A pseudo-random line through the space of the unknowns: `[b, a]` for each unknown, which becomes `a·t + b`.
    pub fn line(&self, random: &mut SeededRandom, reach: f64) -> Vec<[f64; 2]> {
        let mut whole = |reach: f64| ((2.0 * reach + 1.0) * random.fraction()).floor() - reach;
        self.0.iter().map(|_| [whole(2.0 * reach), whole(reach)]).collect()
    }
}

/// The coefficient of each product of unknowns. A product lists their indices in order, each as often as its power.
#[derive(Clone, Default)]
pub struct Polynomial(BTreeMap<Vec<usize>, f64>);

impl Polynomial {
    fn constant(value: f64) -> Self {
        let mut constant = Self::default();
        constant.add(Vec::new(), value);
        constant
    }

    /// Expands an expression. Returns `None` if the polynomial would be too large.
    pub fn of<'a>(expr: &'a Expr, unknowns: &mut Unknowns<'a>) -> Option<Self> {
        let value_of = |expr| Some(Bindings::NO_LETTERS.value(expr).number).filter(|value| value.is_finite());
        match expr {
            _ if is_rational(expr) => Some(Self::constant(value_of(expr)?)),
            Expr::Brackets(inner) | Expr::Signed(Sign::Plus, inner) => Self::of(inner, unknowns),
            Expr::Signed(Sign::Minus, inner) => Self::of(inner, unknowns)?.times(&Self::constant(-1.0)),
            Expr::Sum(terms) => {
                let mut sum = Self::default();
                for term in terms {
                    for (product, coefficient) in Self::of(term, unknowns)?.0 {
                        sum.add(product, coefficient);
                    }
                }
                Some(sum)
            }
            Expr::Product(factors) => {
                factors.iter().try_fold(Self::constant(1.0), |all, factor| all.times(&Self::of(factor, unknowns)?))
            }
            Expr::Quotient(pair) if is_rational(&pair[1]) => {
                Self::of(&pair[0], unknowns)?.times(&Self::constant(1.0 / value_of(&pair[1])?))
            }
            Expr::Power(pair) if let Some(times @ 0.0..) = pair[1].as_whole_number() => {
                let base = Self::of(&pair[0], unknowns).filter(|_| times <= MOST_DEGREE as f64)?;
                (0..times as usize).try_fold(Self::constant(1.0), |all, _| all.times(&base))
            }
            _ => Some(Self([(vec![unknowns.index_of(expr)], 1.0)].into())),
        }
    }

    fn add(&mut self, product: Vec<usize>, coefficient: f64) {
        let total = self.0.remove(&product).unwrap_or(0.0) + coefficient;
        if total != 0.0 {
            self.0.insert(product, total);
        }
    }

    fn times(&self, other: &Self) -> Option<Self> {
        if self.degree() + other.degree() > MOST_DEGREE || self.0.len().max(other.0.len()) > MOST_TERMS {
            return None;
        }
        let mut result = Self::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let mut product = [&left[..], right].concat();
                product.sort_unstable();
                result.add(product, a * b);
            }
        }
        Some(result)
    }

    pub fn degree(&self) -> usize {
        self.0.keys().map(Vec::len).max().unwrap_or(0)
    }

    pub fn products(&self) -> impl Iterator<Item = &Vec<usize>> {
        self.0.keys()
    }

    /// The greatest whole number that divides the numerator of every coefficient.
    pub fn common_factor(&self) -> f64 {
        self.0.values().map(|value| as_fraction(*value).map_or(1.0, |(above, _)| above)).fold(0.0, gcd)
    }

    /// Substitutes a line for the unknowns, and returns whole coefficients in `t`, from the constant up, scaled to
    /// clear fractions. Returns `None` if they would not be exact, or if the degree drops along this line.
    pub fn along(&self, line: &[[f64; 2]]) -> Option<Vec<f64>> {
        let fractions = self.0.values().map(|value| as_fraction(*value)).collect::<Option<Vec<_>>>()?;
        let multiple = fractions.iter().fold(1.0, |multiple, (_, below)| multiple * below / gcd(multiple, *below));
        let mut total = vec![0.0; self.degree() + 1];
        for (product, (above, below)) in self.0.keys().zip(fractions) {
            let mut term = vec![above * (multiple / below)];
            for [b, a] in product.iter().map(|index| line[*index]) {
                let lower = std::iter::once(&0.0).chain(&term);
                term = term.iter().chain(&[0.0]).zip(lower).map(|(same, lower)| b * same + a * lower).collect();
            }
            for (sum, coefficient) in total.iter_mut().zip(term) {
                *sum += coefficient;
                if coefficient.abs().max(sum.abs()) >= EXACT_WHOLE {
                    return None;
                }
            }
        }
        (total[self.degree()] != 0.0).then_some(total)
    }
}
