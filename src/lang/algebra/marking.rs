//! Marks a statement that has been read, by the kind of thing that the right answer is.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::forms::{Form, has_form};
use super::judge::{MOST_ITEMS, are_equivalent, same_values};
use super::letters::{Integral, match_capitals};
use super::number_sets::{NumberSet, is_surely_a_set};
use super::solutions::{Solution, check_letters, has_alternatives, is_system, right_solutions, solutions_of};
use super::tree::{Connective, Expr, Statement, letters_of};
use super::units::check_units;

const COORDINATES: [&str; 3] = ["x", "y", "z"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wrong,
    /// Equivalent, but not in the form that was asked for.
    OtherForm,
    Right,
}

/// The part of an equivalent answer whose form counts, or `None` for a wrong answer.
type Compared = Result<Option<Statement>, Doubt>;

pub fn mark(mut given: Statement, answer: &Statement, form: Option<Form>) -> Result<Verdict, Doubt> {
    match_capitals(&mut given, answer);
    let (units, right_units) = (given.units(), answer.units());
    check_units(&units, &right_units)?;
    let has_right_units = units.iter().all(|unit| right_units.contains(unit));
    let Some(result) = compare(given, answer)? else { return Ok(Verdict::Wrong) };
    let is_in_form = form.is_none_or(|form| has_right_units && has_form(&result, form));
    Ok(if is_in_form { Verdict::Right } else { Verdict::OtherForm })
}

fn compare(mut given: Statement, answer: &Statement) -> Compared {
    if let Some(right) = right_solutions(answer) {
        if let [only] = &right[..]
            && let Some(integral) = Integral::of(&only.value)
        {
            integral.rename_constant(&mut given);
        }
        // `y=2x+1` is a line, and any equation of that line will do.
        let is_curve = right.iter().all(|solution| solution.name.is_some() && solution.value.has_letters());
        let is_one_relation = matches!(&given, Statement::Chain(sides, _) if sides.len() == 2);
        if !(is_curve && is_one_relation && given.letters().is_subset(&answer.letters())) {
            return compare_solutions(&given, &right);
        }
    }
    if (is_surely_a_set(answer) || is_surely_a_set(&given))
        && answer.letters().len() <= 1
        && let Ok(right) = NumberSet::of(answer)
    {
        return compare_sets(given, answer, &right);
    }
    let given = match answer {
        Statement::List(Connective::Ratio, _) => as_ratio(given, answer)?,
        Statement::List(Connective::Brackets('(' | '[', _), _) => as_point(given)?,
        _ => given,
    };
    check_letters(&given.letters(), &answer.letters())?;
    match (&given, answer) {
        (Statement::Expr(_), Statement::Chain(..)) => Err(Doubt::NeedsRelation),
        _ => Ok(are_equivalent(&given, answer).then_some(given)),
    }
}

fn compare_sets(given: Statement, answer: &Statement, right: &NumberSet) -> Compared {
    let is_empty = answer.expressions().is_empty();
    let mut known = answer.letters();
    // An interval names no letter, so the pupil's inequality may use any one.
    if known.is_empty() && (is_empty || is_surely_a_set(&given)) {
        known.extend(given.letters().first());
    }
    check_letters(&given.letters(), &known)?;
    if matches!(given, Statement::Expr(_)) && !is_empty {
        return Err(Doubt::NeedsInterval);
    }
    Ok(NumberSet::of(&given)?.is_same_as(right).then_some(given))
}

/// A ratio of two terms may be given as their quotient.
fn as_ratio(given: Statement, answer: &Statement) -> Result<Statement, Doubt> {
    if matches!(given, Statement::List(Connective::Ratio, _)) {
        return Ok(given);
    }
    let solutions = solutions_of(&given, &answer.letters()).filter(|_| answer.expressions().len() == 2);
    let Some([only]) = solutions.as_deref() else { return Err(Doubt::NeedsRatio) };
    let terms = match &only.value {
        _ if only.has_false_step() => return Err(Doubt::FalseStep),
        Expr::Quotient(pair) => (**pair).clone(),
        other => [other.clone(), Expr::number(1.0)],
    };
    Ok(Statement::List(Connective::Ratio, terms.map(Statement::Expr).into()))
}

/// A point may be given as `x=2; y=3`.
fn as_point(given: Statement) -> Result<Statement, Doubt> {
    if matches!(given, Statement::List(Connective::Brackets(..), _)) {
        return Ok(given);
    }
    let solutions = solutions_of(&given, &BTreeSet::new()).filter(|_| !has_alternatives(&given)).unwrap_or_default();
    let coordinate = |axis: &&str| {
        let is_named = |own: &&Solution| own.unknown().is_some_and(|name| name.eq_ignore_ascii_case(axis));
        let solution = solutions.iter().find(is_named).filter(|own| !own.has_false_step())?;
        Some(Statement::Expr(solution.value.clone()))
    };
    let coordinates: Vec<_> = COORDINATES.iter().map_while(coordinate).collect();
    if coordinates.len() < solutions.len().max(2) {
        return Err(Doubt::NeedsBrackets);
    }
    Ok(Statement::List(Connective::Brackets('(', ')'), coordinates))
}

fn compare_solutions(given: &Statement, right: &[Solution]) -> Compared {
    let unknowns = letters_of(&right.iter().map(|solution| &solution.value).collect::<Vec<_>>());
    let is_inequality = is_surely_a_set(given) && !given.letters().is_empty();
    let solutions = match solutions_of(given, &unknowns) {
        Some(solutions) => solutions,
        None if is_system(right) => coordinates_as_solutions(given, right).ok_or(Doubt::UnnamedValues)?,
        // `x>3` is a claim about the same unknown as `x=3`, and a false one.
        None if is_inequality && right.iter().all(|solution| solution.name.is_some()) => return Ok(None),
        None => return Err(Doubt::NeedsExpression),
    };
    check_names(given, &solutions, right, &unknowns)?;
    let are_same = same_solutions(&solutions, right)?;
    if solutions.iter().any(|own| own.is_rounded() || (are_same && own.has_false_step())) {
        return Err(Doubt::FalseStep);
    }
    let values = solutions.into_iter().map(|solution| Statement::Expr(solution.value));
    Ok(are_same.then(|| Statement::List(Connective::Commas, values.collect())))
}

/// Takes `(2,3)` for the values of a system's unknowns, in the order of the alphabet.
fn coordinates_as_solutions(given: &Statement, right: &[Solution]) -> Option<Vec<Solution>> {
    let Statement::List(Connective::Brackets('(', ')'), _) = given else { return None };
    let names: BTreeSet<_> = right.iter().filter_map(Solution::unknown).collect();
    let values = given.expressions();
    let solution =
        |(name, value): (&&str, &&Expr)| Solution::named(Some(Expr::Letter((*name).into())), (*value).clone());
    (names.len() == values.len()).then(|| names.iter().zip(&values).map(solution).collect())
}

/// Sends back what is not yet a value for each name of the answer. No value is compared, so nothing is given away.
fn check_names(
    given: &Statement,
    solutions: &[Solution],
    right: &[Solution],
    unknowns: &BTreeSet<&str>,
) -> Result<(), Doubt> {
    let right_names: BTreeSet<_> = right.iter().filter_map(Solution::base_unknown).collect();
    let names: BTreeSet<_> = solutions.iter().filter_map(Solution::base_unknown).collect();
    for solution in solutions {
        if solution.is_equation() || !solution.letters().is_disjoint(&right_names) {
            return Err(if unknowns.is_empty() { Doubt::Unsolved } else { Doubt::NeedsExpression });
        }
        check_letters(&solution.letters(), unknowns)?;
    }
    if right_names.is_empty() {
        return if names.len() > 1 && right.len() > 1 { check_letters(&names, &right_names) } else { Ok(()) };
    }
    check_letters(&names, &right_names)?;
    // `xy=3` does not give the value of `x`.
    let names_more = |own: &Solution| {
        own.unknown().is_none() && own.name.iter().any(|name| !letters_of(&[name]).is_disjoint(&right_names))
    };
    if unknowns.is_empty() && solutions.iter().any(names_more) {
        Err(Doubt::Unsolved)
    } else if !is_system(right) || solutions.is_empty() {
        Ok(())
    } else if has_alternatives(given) {
        Err(Doubt::AndOrOr)
    } else if names != right_names || solutions.iter().any(|own| own.unknown().is_none()) {
        Err(Doubt::UnnamedValues)
    } else {
        Ok(())
    }
}

fn same_solutions(given: &[Solution], right: &[Solution]) -> Result<bool, Doubt> {
    let is_system = is_system(right);
    // Comparing expressions with letters is slow, so long lists of them must be written alike.
    let is_long = given.len().max(right.len()) > 2 * MOST_ITEMS;
    let are_same = |a: &Solution, b: &Solution| {
        let is_slow = is_long && (a.value.has_letters() || b.value.has_letters());
        (!is_system || a.base_unknown() == b.base_unknown())
            && if is_slow { a.value == b.value } else { same_values(&a.value, &b.value) }
    };
    let is_within = |some: &[Solution], all: &[Solution]| some.iter().all(|a| all.iter().any(|b| are_same(a, b)));
    if is_within(given, right) && is_within(right, given) {
        return Ok(true);
    }
    match (given, right) {
        ([given], [right]) if let Some(integral) = Integral::of(&right.value) => integral.is_shifted(&given.value),
        _ => Ok(false),
    }
}
