//! Whether a polynomial has factors with rational coefficients, and whether two have one in common.
//!
//! A polynomial in several unknowns is reduced to one unknown by restricting it to a line. Its factors are still
//! factors there, and along most lines it has no others. Coefficients in one unknown are listed from the constant up.

use glam::DVec2;

use super::polynomial::{Polynomial, Unknowns, gcd};
use super::samples::SeededRandom;

const PRIME: u64 = 2_147_483_647;
const LINES: usize = 60;
/// The most sets of roots that are tried in the search for a factor.
const MOST_TRIALS: usize = 20_000;

/// Whether a polynomial is a product of polynomials of lower degree. It is false if the polynomial is too large to tell.
pub fn has_factors(polynomial: &Polynomial, unknowns: &Unknowns) -> bool {
    if unknowns.all().len() == 1 {
        return polynomial.along(&[[0.0, 1.0]]).is_some_and(|coefficients| splits(&coefficients));
    }
    let mut random = SeededRandom::default();
    // Small numbers keep the roots precise, and larger ones make a chance factor rare.
    let reach = if polynomial.degree() <= 4 { 9.0 } else { 2.0 };
    let along_lines = (0..LINES).filter_map(|_| polynomial.along(&unknowns.line(&mut random, reach)));
    let verdicts: Vec<_> = along_lines.take(12).map(|coefficients| splits(&coefficients)).collect();
    4 * verdicts.iter().filter(|splits| **splits).count() > 3 * verdicts.len()
}

/// Whether two polynomials share a factor that is not a constant.
pub fn share_a_factor(a: &Polynomial, b: &Polynomial, unknowns: &Unknowns) -> bool {
    let mut random = SeededRandom::default();
    let along_lines = (0..LINES).filter_map(|_| {
        let line = unknowns.line(&mut random, 3.0);
        Some(share_a_root(&a.along(&line)?, &b.along(&line)?))
    });
    along_lines.reduce(|so_far, shares| so_far && shares).unwrap_or(false)
}

/// Whether two polynomials share a root, by Euclid's algorithm modulo a large prime, which keeps the numbers small.
fn share_a_root(a: &[f64], b: &[f64]) -> bool {
    let trim = |list: &mut Vec<u64>| list.truncate(list.iter().rposition(|value| *value != 0).map_or(0, |at| at + 1));
    let [mut a, mut b] =
        [a, b].map(|list| list.iter().map(|value| value.rem_euclid(PRIME as f64) as u64).collect::<Vec<_>>());
    loop {
        trim(&mut a);
        trim(&mut b);
        if a.len() < b.len() {
            std::mem::swap(&mut a, &mut b);
        }
        let (Some(&lead_a), Some(&lead_b)) = (a.last(), b.last()) else { return a.len() > 1 };
        let shift = a.len() - b.len();
        for (power, coefficient) in a.iter_mut().enumerate() {
            let taken = power.checked_sub(shift).map_or(0, |power| b[power] * lead_a % PRIME);
            *coefficient = (*coefficient * lead_b + PRIME - taken) % PRIME;
        }
    }
}

/// Whether a polynomial in one unknown has a factor. Any factor has some of its complex roots, so sets of those are tried.
fn splits(coefficients: &[f64]) -> bool {
    let degree = coefficients.len() - 1;
    if degree < 2 {
        return false;
    }
    let derivative: Vec<_> = coefficients.iter().enumerate().skip(1).map(|(power, own)| power as f64 * own).collect();
    if coefficients[0] == 0.0 || share_a_root(coefficients, &derivative) {
        return true;
    }
    let roots = roots(coefficients);
    let mut search = Search { coefficients, trials_left: MOST_TRIALS };
    (1..=degree / 2).any(|count| search.finds_factor(&[DVec2::X * coefficients[degree]], &roots, count))
}

/// The complex roots, by the method of Durand and Kerner. A complex number is a `DVec2`, and `rotate` multiplies two.
fn roots(coefficients: &[f64]) -> Vec<DVec2> {
    let degree = coefficients.len() - 1;
    let lead = coefficients[degree];
    let radius = (coefficients[0] / lead).abs().powf(1.0 / degree as f64);
    let start = |index: usize| radius * DVec2::from_angle(0.4 + std::f64::consts::TAU * index as f64 / degree as f64);
    let mut roots: Vec<_> = (0..degree).map(start).collect();
    for _ in 0..300 {
        let mut is_settled = true;
        for index in 0..degree {
            let root = roots[index];
            let value = coefficients.iter().rev().fold(DVec2::ZERO, |sum, own| sum.rotate(root) + DVec2::X * *own);
            let others = roots.iter().enumerate().filter(|(other, _)| *other != index);
            let slope = others.fold(DVec2::X * lead, |product, (_, other)| product.rotate(root - *other));
            let step = value.rotate(DVec2::new(slope.x, -slope.y)) / slope.length_squared();
            roots[index] -= step;
            is_settled &= step.length() <= 1e-14 * root.length();
        }
        if is_settled {
            break;
        }
    }
    roots
}

struct Search<'a> {
    coefficients: &'a [f64],
    trials_left: usize,
}

impl Search<'_> {
    /// Whether multiplying `so_far` by `t - root`, for some `count` of these roots, gives a factor.
    fn finds_factor(&mut self, so_far: &[DVec2], roots: &[DVec2], count: usize) -> bool {
        if self.trials_left == 0 || roots.len() < count {
            return false;
        }
        if count == 0 {
            self.trials_left -= 1;
            let is_nearly_whole = so_far.iter().all(|own| own.distance(DVec2::X * own.x.round()) < 0.2);
            return is_nearly_whole && self.is_divided_by(&so_far.iter().map(|own| own.x.round()).collect::<Vec<_>>());
        }
        roots.iter().enumerate().any(|(index, root)| {
            let lower = std::iter::once(&DVec2::ZERO).chain(so_far);
            let terms = so_far.iter().chain(&[DVec2::ZERO]).zip(lower);
            let next: Vec<_> = terms.map(|(same, lower)| *lower - same.rotate(*root)).collect();
            self.finds_factor(&next, &roots[index + 1..], count - 1)
        })
    }

    /// Whether `factor` divides the polynomial, by exact long division.
    fn is_divided_by(&self, factor: &[f64]) -> bool {
        let common = factor.iter().copied().fold(0.0, gcd);
        let mut rest = self.coefficients.to_vec();
        for shift in (0..=rest.len() - factor.len()).rev() {
            let times = (rest[shift + factor.len() - 1] / (factor[factor.len() - 1] / common)).round();
            for (own, coefficient) in rest[shift..].iter_mut().zip(factor) {
                *own -= times * (coefficient / common);
            }
        }
        rest.iter().all(|own| *own == 0.0)
    }
}
