//! Sets of real numbers, written as intervals, unions or solved inequalities, and whether two are the same.

use super::doubt::Doubt;
use super::judge::with_each_sign;
use super::tree::{Connective, Expr, Relation, Statement};
use super::value::Bindings;
use crate::arrange::Arrange;

/// The relative difference below which two ends of intervals count as equal.
const SAME_END: f64 = 1e-12;

pub enum NumberSet {
    /// The numbers that stand in this relation to a bound.
    Bounded(Relation, f64),
    Intersection(Vec<Self>),
    Union(Vec<Self>),
    Complement(Box<Self>),
}

/// Whether a statement can only be about a set of numbers. `(1,2)` may be a point, and `{1,2}` is a list of values.
pub fn is_surely_a_set(statement: &Statement) -> bool {
    match statement {
        Statement::Expr(_) => false,
        Statement::Chain(_, relations) => relations.iter().any(|relation| *relation != Relation::Equal),
        Statement::List(
            Connective::Union | Connective::Without | Connective::Brackets('[', _) | Connective::Brackets(_, ']'),
            _,
        ) => true,
        Statement::List(Connective::Brackets('(', _), _) => statement.any(&|part| *part == Expr::Infinity),
        Statement::List(_, items) => items.is_empty() || items.iter().any(is_surely_a_set),
    }
}

impl NumberSet {
    pub fn of(statement: &Statement) -> Result<Self, Doubt> {
        let all_of = |items: &[Statement]| items.iter().map(Self::of).collect::<Result<Vec<_>, _>>();
        match statement {
            Statement::List(Connective::Brackets('{', _) | Connective::Or(_) | Connective::Union, items) => {
                Ok(Self::Union(all_of(items)?))
            }
            Statement::List(Connective::Brackets(open, close), ends) => Self::interval(*open, *close, ends),
            Statement::List(Connective::Without, items) => {
                let mut sets = all_of(items)?;
                let left_out = Self::Union(sets.split_off(1));
                sets.push(Self::Complement(Box::new(left_out)));
                Ok(Self::Intersection(sets))
            }
            Statement::List(Connective::Ratio, _) => Err(Doubt::NeedsInterval),
            // Commas stand for "and" in `x>1, x<3`, and for "or" in `x<1, x>3` and between intervals.
            Statement::List(connective, items) => {
                if !items.iter().all(|item| matches!(item, Statement::Chain(..))) {
                    return Ok(Self::Union(all_of(items)?));
                }
                let all_at_once = Self::Intersection(all_of(items)?);
                if !all_at_once.is_same_as(&Self::Union(Vec::new())) {
                    Ok(all_at_once)
                } else if *connective == Connective::Commas {
                    Ok(Self::Union(all_of(items)?))
                } else {
                    Err(Doubt::AndOrOr)
                }
            }
            Statement::Chain(_, relations) if let Some(both) = with_each_sign(statement) => {
                let sets = all_of(&both)?;
                Ok(if relations[..] == [Relation::Differs] { Self::Intersection(sets) } else { Self::Union(sets) })
            }
            Statement::Chain(sides, relations) => {
                let links = sides.windows(2).zip(relations).map(|(pair, relation)| match pair {
                    [Expr::Letter(_), bound] => Ok(Self::Bounded(*relation, number(bound).ok_or(Doubt::Unsolved)?)),
                    [bound, Expr::Letter(_)] => {
                        Ok(Self::Bounded(relation.reversed(), number(bound).ok_or(Doubt::Unsolved)?))
                    }
                    _ => Err(Doubt::Unsolved),
                });
                Ok(Self::Intersection(links.collect::<Result<_, _>>()?))
            }
            Statement::Expr(_) if let Some(both) = with_each_sign(statement) => Ok(Self::Union(all_of(&both)?)),
            Statement::Expr(value) => Ok(Self::Bounded(Relation::Equal, number(value).ok_or(Doubt::NeedsInterval)?)),
        }
    }

    fn interval(open: char, close: char, ends: &[Statement]) -> Result<Self, Doubt> {
        let [Statement::Expr(low), Statement::Expr(high)] = ends else { return Err(Doubt::NeedsInterval) };
        let (low, high) =
            number(low).zip(number(high)).filter(|(low, high)| low <= high).ok_or(Doubt::NeedsInterval)?;
        Ok(Self::Intersection(vec![
            Self::Bounded(if open == '[' { Relation::AtLeast } else { Relation::Greater }, low),
            Self::Bounded(if close == ']' { Relation::AtMost } else { Relation::Less }, high),
        ]))
    }

    /// Whether two sets are equal. Membership changes only at bounds, so it tests each bound and a number on either side.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let mut bounds = vec![0.0];
        self.add_bounds(&mut bounds);
        other.add_bounds(&mut bounds);
        bounds.arrange_by(f64::total_cmp);
        let between = bounds.windows(2).map(|pair| f64::midpoint(pair[0], pair[1]));
        let mut trials = between.chain(bounds.iter().copied()).chain([f64::MIN, f64::MAX]);
        trials.all(|trial| self.contains(trial) == other.contains(trial))
    }

    fn add_bounds(&self, bounds: &mut Vec<f64>) {
        match self {
            Self::Bounded(_, bound) => bounds.extend(bound.is_finite().then_some(bound)),
            Self::Intersection(sets) | Self::Union(sets) => sets.iter().for_each(|set| set.add_bounds(bounds)),
            Self::Complement(set) => set.add_bounds(bounds),
        }
    }

    fn contains(&self, number: f64) -> bool {
        match self {
            Self::Bounded(relation, bound) if (number - bound).abs() <= SAME_END * number.abs() => {
                matches!(relation, Relation::Equal | Relation::AtMost | Relation::AtLeast)
            }
            Self::Bounded(Relation::Less | Relation::AtMost, bound) => number < *bound,
            Self::Bounded(Relation::Greater | Relation::AtLeast, bound) => number > *bound,
            Self::Bounded(relation, _) => *relation == Relation::Differs,
            Self::Intersection(sets) => sets.iter().all(|set| set.contains(number)),
            Self::Union(sets) => sets.iter().any(|set| set.contains(number)),
            Self::Complement(set) => !set.contains(number),
        }
    }
}

fn number(expr: &Expr) -> Option<f64> {
    Some(Bindings::NO_LETTERS.value(expr).plain()).filter(|number| !number.is_nan())
}
