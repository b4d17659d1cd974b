//! The forms in which an answer may be asked for: expanded, factored, and in lowest terms.

use std::collections::BTreeSet;

use super::factors::{has_factors, share_a_factor};
use super::polynomial::{Polynomial, Unknowns, gcd, is_rational};
use super::tree::{Connective, Expr, Sign, Statement, Suffix};
use super::value::Bindings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Expanded,
    Factored,
    Lowest,
    /// In lowest terms, and with no decimal or percentage.
    Fraction,
}

impl Form {
    /// The names of the forms, in English and then in Spanish.
    pub const NAMED: [(&str, Self); 8] = [
        ("expanded", Self::Expanded),
        ("factored", Self::Factored),
        ("lowest", Self::Lowest),
        ("fraction", Self::Fraction),
        ("desarrollada", Self::Expanded),
        ("factorizada", Self::Factored),
        ("irreducible", Self::Lowest),
        ("fracción", Self::Fraction),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(own, _)| *own == name.trim()).map(|(_, form)| *form)
    }
}

/// Whether every side and item of a statement has the form.
pub fn has_form(statement: &Statement, form: Form) -> bool {
    let test = match form {
        Form::Expanded => is_expanded,
        Form::Factored if statement.letters().is_empty() => is_factored_number,
        Form::Factored => is_factored,
        Form::Lowest => is_lowest,
        Form::Fraction => is_fraction,
    };
    match statement {
        Statement::List(Connective::Ratio, _) if matches!(form, Form::Lowest | Form::Fraction) => {
            is_lowest_ratio(&statement.expressions())
        }
        _ => statement.expressions().into_iter().all(test),
    }
}

/// Whether a ratio's terms are whole numbers with no common factor. If some are not rational, each need only be lowest.
fn is_lowest_ratio(terms: &[&Expr]) -> bool {
    if !terms.iter().all(|term| is_rational(term)) {
        return terms.iter().all(|term| is_lowest(term));
    }
    terms.iter().try_fold(0.0, |divisor, term| Some(gcd(divisor, term.as_whole_number()?))) == Some(1.0)
}

/// Whether a number is written as a product of primes, or of powers of primes.
fn is_factored_number(expr: &Expr) -> bool {
    fn is_of_primes(expr: &Expr) -> bool {
        match expr.unsigned() {
            Expr::Product(factors) => factors.iter().all(is_of_primes),
            Expr::Quotient(pair) => pair.iter().all(is_factored_number),
            Expr::Power(pair) => {
                let base = pair[0].unsigned().as_number();
                base.is_some_and(is_prime_number) && pair[1].as_whole_number().is_some_and(|times| times != 0.0)
            }
            Expr::Number { value, .. } => is_prime_number(*value),
            _ => false,
        }
    }
    if !is_rational(expr) {
        return is_factored(expr);
    }
    matches!(expr.unsigned().as_number(), Some(0.0 | 1.0)) || is_of_primes(expr)
}

fn is_prime_number(number: f64) -> bool {
    /// No larger divisor is tried, which keeps marking quick.
    const LARGEST_DIVISOR: f64 = 100_000.0;
    let last = number.sqrt().min(LARGEST_DIVISOR) as u32;
    number >= 2.0 && number.fract() == 0.0 && (2..=last).all(|divisor| number % f64::from(divisor) != 0.0)
}

fn terms(expr: &Expr) -> &[Expr] {
    match expr.without_brackets() {
        Expr::Sum(terms) => terms,
        other => std::slice::from_ref(other),
    }
}

/// Whether no term is zero, and no two could be added into one.
fn are_collected(terms: &[Expr]) -> bool {
    let mut unknowns = Unknowns::default();
    let mut seen = BTreeSet::new();
    for term in terms.iter().filter_map(|term| Polynomial::of(term, &mut unknowns)) {
        match term.products().collect::<Vec<_>>()[..] {
            [] if terms.len() > 1 => return false,
            [product] if !seen.insert(product.clone()) => return false,
            _ => {}
        }
    }
    true
}

fn is_expanded(expr: &Expr) -> bool {
    terms(expr).iter().all(is_one_term) && are_collected(terms(expr)) && !expr.any(&is_left_to_work_out)
}

/// Whether an expression is arithmetic on numbers that has a simpler result, such as `2^2`, `8/2` or `√16`.
fn is_left_to_work_out(expr: &Expr) -> bool {
    match expr {
        Expr::Sum(_) | Expr::Power(_) | Expr::Product(_) => is_rational(expr),
        Expr::Quotient(pair) => is_rational(expr) && !is_lowest_fraction(&pair[0], &pair[1]),
        Expr::Root(pair) => is_rational(&pair[1]) && Bindings::NO_LETTERS.value(expr).number.fract() == 0.0,
        _ => false,
    }
}

/// Whether an expression has no brackets left to multiply out.
fn is_one_term(expr: &Expr) -> bool {
    match expr.unsigned() {
        Expr::Sum(_) => false,
        Expr::Product(factors) => factors.iter().all(is_one_term) && is_multiplied_out(factors),
        Expr::Quotient(pair) if terms(&pair[1]).len() > 1 => pair.iter().all(is_expanded),
        Expr::Quotient(pair) => is_one_term(&pair[0]),
        Expr::Power(pair) if pair[1].as_whole_number().is_some_and(|times| times > 0.0) => {
            !matches!(pair[0].unsigned(), Expr::Sum(_) | Expr::Product(_))
        }
        _ => true,
    }
}

/// Whether no two factors are numbers, square roots of numbers, or powers of one letter.
fn is_multiplied_out(factors: &[Expr]) -> bool {
    let mut all = Vec::new();
    let mut pending: Vec<_> = factors.iter().collect();
    while let Some(factor) = pending.pop() {
        match factor.unsigned() {
            Expr::Product(inner) => pending.extend(inner),
            other => all.push(other),
        }
    }
    let is_surd =
        |factor: &Expr| matches!(factor, Expr::Root(pair) if pair[0].as_number() == Some(2.0) && is_rational(&pair[1]));
    let mut letters = BTreeSet::new();
    let is_new_letter = |factor: &&Expr| match if let Expr::Power(pair) = factor { pair[0].unsigned() } else { factor }
    {
        Expr::Letter(letter) => letters.insert(letter.clone()),
        _ => true,
    };
    all.iter().filter(|factor| is_rational(factor)).count() <= 1
        && all.iter().filter(|factor| is_surd(factor)).count() <= 1
        && all.iter().all(is_new_letter)
}

fn is_factored(expr: &Expr) -> bool {
    match expr.unsigned() {
        Expr::Product(factors) => factors.iter().all(is_factored),
        Expr::Quotient(pair) => pair.iter().all(is_factored) && !can_cancel_letters(&pair[0], &pair[1]),
        Expr::Power(pair) => is_factored(&pair[0]),
        sum @ Expr::Sum(_) => is_expanded(sum) && is_irreducible(sum),
        _ => true,
    }
}

fn can_cancel_letters(above: &Expr, below: &Expr) -> bool {
    let mut unknowns = Unknowns::default();
    let both = Polynomial::of(above, &mut unknowns).zip(Polynomial::of(below, &mut unknowns));
    both.is_some_and(|(above, below)| share_a_factor(&above, &below, &unknowns))
}

/// Whether a sum cannot be factored any further.
fn is_irreducible(sum: &Expr) -> bool {
    let mut unknowns = Unknowns::default();
    let Some(polynomial) = Polynomial::of(sum, &mut unknowns) else { return true };
    // Otherwise `x(x+1/x)` would pass for the factors of x²+1.
    let divides_by_letters = unknowns.all().iter().any(|unknown| match unknown {
        Expr::Quotient(pair) => pair[1].has_letters(),
        Expr::Power(pair) => pair[0].has_letters() && pair[1].as_number().is_some_and(|times| times < 0.0),
        _ => false,
    });
    !divides_by_letters && polynomial.common_factor() == 1.0 && !has_factors(&polynomial, &unknowns)
}

/// Whether no fraction can be cancelled, and no arithmetic is left to do.
fn is_lowest(expr: &Expr) -> bool {
    !expr.any(&|part| match part {
        Expr::Quotient(pair) => !is_lowest_fraction(&pair[0], &pair[1]),
        Expr::Sum(terms) => !are_collected(terms),
        Expr::Product(factors) => !is_multiplied_out(factors),
        Expr::Power(_) => is_rational(part),
        Expr::Signed(Sign::Minus, inner) => is_negated(inner),
        Expr::Root(pair) => has_whole_factor(&pair[0], &pair[1]) || (is_rational(&pair[1]) && has_fraction(&pair[1])),
        _ => false,
    })
}

fn is_fraction(expr: &Expr) -> bool {
    let is_decimal = |part: &Expr| match part {
        Expr::Number { digits, .. } => digits.contains(['.', 'e']),
        other => matches!(other, Expr::Suffixed(Suffix::Percent, _)),
    };
    is_lowest(expr) && !expr.any(&is_decimal)
}

/// Whether an expression has a minus in front, or is a fraction with a minus above or below.
fn is_negated(expr: &Expr) -> bool {
    match expr.without_brackets() {
        Expr::Signed(Sign::Minus, _) => true,
        Expr::Quotient(pair) => pair.iter().any(is_negated),
        _ => false,
    }
}

/// Whether a whole number can be taken out of a root, as 2 out of √12.
fn has_whole_factor(index: &Expr, radicand: &Expr) -> bool {
    let (Some(index), Some(radicand)) = (index.as_number(), radicand.as_whole_number()) else { return false };
    radicand.abs() <= 1.0 || (2..=1000).any(|factor| radicand % f64::from(factor).powf(index) == 0.0)
}

/// Whether an expression has a fraction or a decimal among its terms or factors.
fn has_fraction(expr: &Expr) -> bool {
    match expr.unsigned() {
        Expr::Number { value, .. } => value.fract() != 0.0,
        Expr::Quotient(_) | Expr::Mixed(_) => true,
        Expr::Sum(parts) | Expr::Product(parts) => parts.iter().any(has_fraction),
        _ => false,
    }
}

fn is_lowest_fraction(above: &Expr, below: &Expr) -> bool {
    let has_surd_below = !below.has_letters() && below.any(&|part| matches!(part, Expr::Root(_)));
    if has_surd_below
        || has_fraction(above)
        || has_fraction(below)
        || (is_negated(above) && is_negated(below))
        || below.as_number().is_some_and(|value| value.abs() == 1.0)
    {
        return false;
    }
    let mut unknowns = Unknowns::default();
    let (Some(above), Some(below)) = (Polynomial::of(above, &mut unknowns), Polynomial::of(below, &mut unknowns))
    else {
        return true;
    };
    gcd(above.common_factor(), below.common_factor()) == 1.0 && !share_a_factor(&above, &below, &unknowns)
}
