//! The values that an answer gives, however it is written: `3`, `x=6/2=3`, `x=2, -1`, `x₁=2 y x₂=-1` or `{2,-1}`.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::judge::{same_values, with_each_sign};
use super::tree::{Connective, Expr, Relation, Statement, letters_of};
use super::value::Bindings;

/// A text with at least this many letters that the right answer lacks is taken for words.
const STRANGE_LETTERS_IN_WORDS: usize = 3;

/// One value, with the name and the working that lead to it.
pub struct Solution {
    pub name: Option<Expr>,
    /// The sides between the name and the value.
    steps: Vec<Expr>,
    pub value: Expr,
}

impl Solution {
    pub fn named(name: Option<Expr>, value: Expr) -> Self {
        Self { name, steps: Vec::new(), value }
    }

    /// The name, if it is one letter.
    pub fn unknown(&self) -> Option<&str> {
        if let Some(Expr::Letter(letter)) = &self.name { Some(letter) } else { None }
    }

    /// The name without its subscript, since `x_1` and `x_2` are two values of `x`.
    pub fn base_unknown(&self) -> Option<&str> {
        self.unknown()?.split('_').next()
    }

    /// Whether this is an unsolved equation, such as `2x=6`, and not the working that leads to a value.
    pub fn is_equation(&self) -> bool {
        let has_letters = self.steps.iter().any(Expr::has_letters);
        has_letters && !self.value.has_letters() && self.has_false_step()
    }

    pub fn has_false_step(&self) -> bool {
        // The unit of `6·3=18 cm` is written only at the end.
        let is_true =
            |a: &Expr, b: &Expr| same_values(a, b) || matches!(b, Expr::Measure(amount, _) if same_values(a, amount));
        self.steps.iter().zip(self.steps.iter().skip(1).chain([&self.value])).any(|(a, b)| !is_true(a, b))
    }

    /// Whether the value is the last step, rounded, as in `1/3=0.33`.
    pub fn is_rounded(&self) -> bool {
        let (Some(step), Expr::Number { digits, .. }) = (self.steps.last(), self.value.unsigned()) else {
            return false;
        };
        let Some((_, decimals)) = digits.split_once('.') else { return false };
        let gap = Bindings::NO_LETTERS.value(&Expr::difference(step, &self.value));
        !gap.may_be_zero() && gap.number.abs() < 0.1_f64.powi(decimals.len() as i32)
    }

    pub fn letters(&self) -> BTreeSet<&str> {
        letters_of(&self.steps.iter().chain([&self.value]).collect::<Vec<_>>())
    }
}

/// The values that a statement gives, or `None` if it has an inequality, a point or the like. `unknowns` are the
/// letters in the right answer's values: a side that starts with one of them is not taken for a name.
pub fn solutions_of(statement: &Statement, unknowns: &BTreeSet<&str>) -> Option<Vec<Solution>> {
    let all_of = |items: &[Statement]| {
        let each: Option<Vec<_>> = items.iter().map(|item| solutions_of(item, unknowns)).collect();
        Some(each?.into_iter().flatten().collect())
    };
    match statement {
        Statement::List(
            Connective::Commas | Connective::Or(_) | Connective::And(_) | Connective::Brackets('{', _),
            items,
        ) => all_of(items),
        Statement::List(..) => None,
        _ if let Some(both) = with_each_sign(statement) => all_of(&both),
        Statement::Expr(value) => Some(vec![Solution::named(None, value.clone())]),
        Statement::Chain(sides, relations) => {
            relations.iter().all(|relation| *relation == Relation::Equal).then(|| of_chain(sides.clone(), unknowns))
        }
    }
}

/// The solutions in a chain of equalities. `x=y=6/2=3` gives the value 3 to both `x` and `y`.
fn of_chain(mut sides: Vec<Expr>, unknowns: &BTreeSet<&str>) -> Vec<Solution> {
    let is_name = |side: &Expr| initial_of_name(side).is_some_and(|initial| !unknowns.contains(initial));
    if !is_name(&sides[0]) && sides.last().is_some_and(|last| matches!(last, Expr::Letter(_)) && is_name(last)) {
        sides.rotate_right(1);
    }
    let value = sides.remove(sides.len() - 1);
    let steps = sides.split_off(sides.iter().take_while(|side| is_name(side)).count());
    if sides.is_empty() {
        return vec![Solution { name: None, steps, value }];
    }
    sides.into_iter().map(|name| Solution { name: Some(name), steps: steps.clone(), value: value.clone() }).collect()
}

/// The first letter of what could name a value: `x`, `AB`, `f(2)` or `dy/dx`.
fn initial_of_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Letter(letter) => Some(letter),
        Expr::Quotient(pair) => initial_of_name(&pair[1]).and(initial_of_name(&pair[0])),
        Expr::Product(factors) => {
            let initial = initial_of_name(&factors[0])?;
            let continues_name = |factor: &Expr| match factor {
                Expr::Brackets(argument) => !letters_of(&[argument]).contains(initial),
                other => matches!(other, Expr::Letter(_) | Expr::E),
            };
            factors[1..].iter().all(continues_name).then_some(initial)
        }
        _ => None,
    }
}

/// The values of an author's answer, if it is only values, with or without names such as `x` and `f(x)`.
pub fn right_solutions(answer: &Statement) -> Option<Vec<Solution>> {
    let solutions = solutions_of(answer, &BTreeSet::new())?;
    let values: Vec<_> = solutions.iter().map(|solution| &solution.value).collect();
    let unknowns = letters_of(&values);
    let is_plain_name = |name: &Expr| {
        let is_call = matches!(name.parts(), [Expr::Letter(_), Expr::Brackets(_)]);
        (is_call || matches!(name, Expr::Letter(_))) && initial_of_name(name).is_some_and(|own| !unknowns.contains(own))
    };
    let are_plain = solutions.iter().all(|own| own.steps.is_empty() && own.name.iter().all(is_plain_name));
    // `x=1, y=2 or x=2, y=1` pairs its values, which a flat list would forget.
    let are_paired = has_alternatives(answer) && is_system(&solutions);
    (are_plain && !are_paired && !solutions.is_empty()).then_some(solutions)
}

/// Whether the solutions are for several unknowns, and not several values of one unknown.
pub fn is_system(solutions: &[Solution]) -> bool {
    solutions.iter().filter_map(Solution::base_unknown).collect::<BTreeSet<_>>().len() > 1
}

pub fn has_alternatives(statement: &Statement) -> bool {
    matches!(statement, Statement::List(Connective::Or(_), _))
}

/// Returns a doubt if the pupil's letters include any that are not `known`.
pub fn check_letters(given: &BTreeSet<&str>, known: &BTreeSet<&str>) -> Result<(), Doubt> {
    match given.difference(known).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        ref strange if strange.len() >= STRANGE_LETTERS_IN_WORDS => Err(Doubt::Words),
        [first, ..] => Err(Doubt::StrangeLetter((*first).into())),
    }
}
