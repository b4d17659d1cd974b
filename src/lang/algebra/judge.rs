//! Decides whether two answers are equivalent, by evaluating them at many points.

use super::samples::{Sample, samples};
use super::tree::{Connective, Expr, Relation, Sign, Statement};
use super::value::{Bindings, Estimate};

/// The fewest points at which two expressions with letters must agree.
const LEAST_AGREEMENTS: usize = 3;
/// How many denominators of an equation may be cleared.
const MOST_DENOMINATORS: usize = 4;
/// Longer lists are the same only if they are written alike.
pub const MOST_ITEMS: usize = 12;

pub fn are_equivalent(a: &Statement, b: &Statement) -> bool {
    same_statements(&expanded(a), &expanded(b))
}

/// The two statements that one with `±` stands for.
pub fn with_each_sign(statement: &Statement) -> Option<[Statement; 2]> {
    let with_sign = |sign: Sign| {
        let mut copy = statement.clone();
        for expr in copy.expressions_mut() {
            expr.rewrite(&mut |part| {
                if let Expr::Signed(own @ Sign::Either, _) = part {
                    *own = sign;
                }
            });
        }
        copy
    };
    statement
        .any(&|part| matches!(part, Expr::Signed(Sign::Either, _)))
        .then(|| [Sign::Plus, Sign::Minus].map(with_sign))
}

/// Rewrites a statement with `x=±2` as two alternatives, and `1<x<3` as two conditions.
fn expanded(statement: &Statement) -> Statement {
    match statement {
        Statement::List(connective, items) => {
            let mut flat = Vec::new();
            for item in items.iter().map(expanded) {
                match item {
                    Statement::List(inner @ (Connective::Or(_) | Connective::And(_)), items)
                        if are_alike(inner, *connective) =>
                    {
                        flat.extend(items);
                    }
                    other => flat.push(other),
                }
            }
            // In a list of points, "and" and "or" mean the same.
            let are_points = flat.iter().all(|item| matches!(item, Statement::List(Connective::Brackets(..), _)));
            let is_word = matches!(connective, Connective::Or(_) | Connective::And(_));
            Statement::List(if are_points && is_word { Connective::Commas } else { *connective }, flat)
        }
        _ if let Some(both) = with_each_sign(statement) => {
            Statement::List(Connective::Or(""), both.iter().map(expanded).collect())
        }
        Statement::Chain(sides, relations) if relations.len() > 1 => {
            let links = sides.windows(2).zip(relations);
            Statement::List(
                Connective::And(""),
                links.map(|(pair, link)| Statement::Chain(pair.to_vec(), vec![*link])).collect(),
            )
        }
        _ => statement.clone(),
    }
}

fn is_unordered(connective: Connective) -> bool {
    !matches!(connective, Connective::Brackets('(' | '[', _) | Connective::Ratio | Connective::Without)
}

/// Whether lists with these connectives can be equivalent. Commas may stand for "or", for "and", or for a set.
fn are_alike(a: Connective, b: Connective) -> bool {
    match (a, b) {
        (Connective::Commas, other) | (other, Connective::Commas) => is_unordered(other),
        (Connective::Or(_), Connective::Or(_) | Connective::Brackets('{', _))
        | (Connective::Brackets('{', _), Connective::Or(_)) => true,
        (Connective::And(_), Connective::And(_)) => true,
        _ => a == b,
    }
}

/// A relation as an expression that is compared with zero, by `=`, `≠`, `>` or `≥`.
fn against_zero(statement: &Statement) -> Option<(Expr, Relation)> {
    match statement {
        Statement::Chain(sides, relations) => Some(match relations[0] {
            Relation::Less => (Expr::difference(&sides[1], &sides[0]), Relation::Greater),
            Relation::AtMost => (Expr::difference(&sides[1], &sides[0]), Relation::AtLeast),
            other => (Expr::difference(&sides[0], &sides[1]), other),
        }),
        // `a=0 or b=0` is equivalent to `ab=0`.
        Statement::List(Connective::Or(_), items) => {
            let factor = |item| against_zero(item).filter(|(_, relation)| *relation == Relation::Equal);
            let factors: Option<_> = items.iter().map(|item| Some(factor(item)?.0)).collect();
            Some((Expr::Product(factors?), Relation::Equal))
        }
        _ => None,
    }
}

/// The factors with letters by which an expression divides, each as often as it must be multiplied in to clear them.
fn denominators(expr: &Expr) -> Vec<&Expr> {
    fn factors<'a>(expr: &'a Expr, found: &mut Vec<&'a Expr>) {
        match expr.unsigned() {
            Expr::Product(parts) => {
                for part in parts {
                    factors(part, found);
                }
            }
            Expr::Power(pair) if let Some(times @ 1.0..=3.0) = pair[1].as_whole_number() => {
                found.extend(std::iter::repeat_n(pair[0].unsigned(), times as usize));
            }
            other => found.push(other),
        }
    }
    let mut all: Vec<&Expr> = Vec::new();
    expr.walk(&mut |part| {
        let mut own = Vec::new();
        match part {
            Expr::Quotient(pair) => factors(&pair[1], &mut own),
            Expr::Power(pair) if pair[1].as_number() == Some(-1.0) => factors(&pair[0], &mut own),
            _ => {}
        }
        for factor in own.iter().filter(|factor| factor.has_letters()) {
            let count = |list: &[&Expr]| list.iter().filter(|other| *other == factor).count();
            if count(&all) < count(&own) && all.len() < MOST_DENOMINATORS {
                all.push(factor);
            }
        }
    });
    all
}

/// The values of two expressions at one sample.
#[derive(Clone, Copy)]
struct Pair {
    left: Estimate,
    right: Estimate,
    is_whole: bool,
}

/// Whether the two values differ at no sample, and clearly agree at enough samples.
fn agree(pairs: &[Pair]) -> bool {
    let mut agreements = 0;
    for pair in pairs {
        let gap = pair.left.minus(pair.right);
        if !gap.is_defined() {
            continue;
        }
        if !gap.may_be_zero() {
            return false;
        }
        // Two zeros count as agreement, except at a whole number, where two different roots may both be zero.
        let are_both_zero = gap.error < 1e-6 && !pair.is_whole;
        agreements += usize::from(are_both_zero || (pair.left.is_significant() && pair.right.is_significant()));
    }
    agreements >= LEAST_AGREEMENTS.min(pairs.len())
}

/// The constant by which the right values are multiplied to give the left ones, if there is one that is not zero.
fn common_ratio(pairs: &[Pair]) -> Option<f64> {
    let clear = pairs.iter().filter(|pair| pair.left.is_significant() && pair.right.is_significant());
    let ratios =
        clear.map(|pair| pair.left.over(pair.right)).filter(|ratio| ratio.is_defined() && ratio.is_significant());
    let relative_error = |ratio: &Estimate| ratio.error / ratio.number.abs();
    // If no sample is clearly nonzero, both equations may be identities, so try a ratio of 1.
    let ratio = ratios.min_by(|a, b| relative_error(a).total_cmp(&relative_error(b))).unwrap_or(Estimate::exact(1.0));
    let scaled: Vec<_> = pairs.iter().map(|pair| Pair { right: pair.right.times(ratio), ..*pair }).collect();
    agree(&scaled).then_some(ratio.number)
}

fn same_statements(a: &Statement, b: &Statement) -> bool {
    match (a, b) {
        (Statement::Expr(a), Statement::Expr(b)) => same_values(a, b),
        (Statement::List(Connective::Ratio, _), Statement::List(Connective::Ratio, _)) => {
            same_ratios(&a.expressions(), &b.expressions())
        }
        (Statement::Chain(left, links), Statement::Chain(right, others)) if b.letters().is_empty() => {
            same_comparisons((left, links[0]), (right, others[0]))
        }
        (Statement::List(connective, left), Statement::List(other, right)) => {
            let is_in = |item, list: &[Statement]| list.iter().any(|other| same_statements(item, other));
            if a.expressions().len().max(b.expressions().len()) > 2 * MOST_ITEMS {
                a == b
            } else if !are_alike(*connective, *other) {
                false
            } else if is_unordered(*connective) {
                left.iter().all(|item| is_in(item, right)) && right.iter().all(|item| is_in(item, left))
            } else {
                left.len() == right.len() && left.iter().zip(right).all(|(a, b)| same_statements(a, b))
            }
        }
        _ => match (against_zero(a), against_zero(b)) {
            (Some((a, relation)), Some((b, other))) => relation == other && same_relations(&a, &b, relation),
            _ => false,
        },
    }
}

fn values(expr: &Expr, samples: &[Sample]) -> Vec<Estimate> {
    let at = |sample: &Sample| Bindings { letters: &sample.letters }.value(expr);
    samples.iter().map(at).collect()
}

fn pairs(a: &Expr, b: &Expr, samples: &[Sample]) -> Vec<Pair> {
    let values = values(a, samples).into_iter().zip(values(b, samples));
    values.zip(samples).map(|((left, right), sample)| Pair { left, right, is_whole: sample.is_whole }).collect()
}

/// Whether two expressions are equal wherever both are defined. So `x²/x` equals `x`, and `ln(x²)` equals `2ln(x)`.
pub fn same_values(a: &Expr, b: &Expr) -> bool {
    if *a.unsigned() == Expr::Infinity && *b.unsigned() == Expr::Infinity {
        return Bindings::NO_LETTERS.value(a).number == Bindings::NO_LETTERS.value(b).number;
    }
    let pairs = pairs(a, b, &samples(&[a, b]));
    // An absolute value is written precisely to extend the domain, so `ln|x|` must not equal `ln(x)`.
    let reaches_further = |pair: &Pair| {
        let (with, without) = if a.has_bars() { (pair.left, pair.right) } else { (pair.right, pair.left) };
        !pair.is_whole && with.is_defined() && without.number.is_nan()
    };
    agree(&pairs) && (a.has_bars() == b.has_bars() || !pairs.iter().any(reaches_further))
}

/// Whether `a` and `b`, each compared with zero, are the same but for a constant factor. An equation may also
/// have been cleared of its denominators.
fn same_relations(a: &Expr, b: &Expr, relation: Relation) -> bool {
    let samples = samples(&[a, b]);
    let pairs = pairs(a, b, &samples);
    if matches!(relation, Relation::Greater | Relation::AtLeast) {
        return common_ratio(&pairs).is_some_and(|ratio| ratio > 0.0);
    }
    let (of_left, of_right) = (denominators(a), denominators(b));
    let factors: Vec<_> = of_left.iter().chain(&of_right).map(|factor| values(factor, &samples)).collect();
    // Each bit of `choice` tells whether one denominator is multiplied in.
    (0..1 << factors.len()).any(|choice: usize| {
        let mut cleared = pairs.clone();
        for (index, values) in factors.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1) {
            for (pair, value) in cleared.iter_mut().zip(values) {
                let side = if index < of_left.len() { &mut pair.left } else { &mut pair.right };
                *side = side.times(*value);
            }
        }
        common_ratio(&cleared).is_some()
    })
}

/// Whether two comparisons are about the same numbers. Otherwise any true one, such as `1<2`, would pass for another.
fn same_comparisons((left, relation): (&[Expr], Relation), (right, other): (&[Expr], Relation)) -> bool {
    let are_sides = |first: usize| same_values(&left[first], &right[0]) && same_values(&left[1 - first], &right[1]);
    (relation == other && are_sides(0)) || (relation.reversed() == other && are_sides(1))
}

/// Whether the terms of one ratio are a multiple of those of the other.
fn same_ratios(left: &[&Expr], right: &[&Expr]) -> bool {
    let is_zero = |term: &Expr| same_values(term, &Expr::number(0.0));
    let Some(pivot) = right.iter().position(|term| !is_zero(term)) else { return false };
    let product = |a: &Expr, b: &Expr| Expr::Product(vec![a.clone(), b.clone()]);
    left.len() == right.len()
        && !is_zero(left[pivot])
        && left.iter().zip(right).all(|(a, b)| same_values(&product(a, right[pivot]), &product(b, left[pivot])))
}
