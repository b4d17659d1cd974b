//! Letters that a pupil may write differently from the author: capitals, and the constant of an integral.

use super::doubt::Doubt;
use super::judge::same_values;
use super::tree::{Expr, Statement, letters_of};

const CONSTANTS: [&str; 4] = ["c", "C", "k", "K"];
const VARIABLES_OF_INTEGRALS: [&str; 6] = ["x", "y", "z", "t", "u", "θ"];

/// Gives each letter the case that it has in the answer, unless the answer has both.
pub fn match_capitals(given: &mut Statement, answer: &Statement) {
    let known = answer.letters();
    let initials: Vec<_> = known.iter().filter_map(|letter| letter.chars().next()).collect();
    for expr in given.expressions_mut() {
        expr.rewrite(&mut |part| {
            let Expr::Letter(letter) = part else { return };
            let Some(initial) = letter.chars().next().filter(|initial| !initials.contains(initial)) else { return };
            if let Some(other) = initials.iter().find(|other| other.eq_ignore_ascii_case(&initial)) {
                *letter = letter.replacen(initial, other.encode_utf8(&mut [0; 4]), 1);
            } else if letter == "E" && answer.any(&|part| *part == Expr::E) {
                *part = Expr::E;
            }
        });
    }
}

/// An answer such as `x^2/2+C`.
pub struct Integral<'a> {
    function: Expr,
    variable: &'a str,
    constant: &'a str,
}

impl<'a> Integral<'a> {
    pub fn of(answer: &'a Expr) -> Option<Self> {
        let Expr::Sum(terms) = answer else { return None };
        let [others @ .., Expr::Letter(constant)] = &terms[..] else { return None };
        let [variable] = letters_of(&others.iter().collect::<Vec<_>>()).into_iter().collect::<Vec<_>>()[..] else {
            return None;
        };
        (CONSTANTS.contains(&&**constant) && VARIABLES_OF_INTEGRALS.contains(&variable)).then(|| Self {
            function: Expr::Sum(others.to_vec()),
            variable,
            constant,
        })
    }

    /// Renames the pupil's constant of integration to the one that the right answer uses.
    pub fn rename_constant(&self, given: &mut Statement) {
        for expr in given.expressions_mut() {
            rename(expr, &CONSTANTS, self.constant);
        }
    }

    /// Whether `given`, which is not equal to the answer, differs from it only by a number that the constant absorbs.
    pub fn is_shifted(&self, given: &Expr) -> Result<bool, Doubt> {
        let gap = Expr::difference(given, &self.function);
        let stays_with_other = |letter: &str| {
            let mut elsewhere = gap.clone();
            rename(&mut elsewhere, &[letter], "other");
            same_values(&gap, &elsewhere)
        };
        if given.has_bars() != self.function.has_bars() || !stays_with_other(self.variable) {
            return Ok(false);
        }
        // A lower-case `c` or `k` may be an ordinary unknown, and then an added number does matter.
        let is_surely_constant = self.constant.starts_with(char::is_uppercase);
        if is_surely_constant && !stays_with_other(self.constant) { Ok(true) } else { Err(Doubt::Unfinished) }
    }
}

fn rename(expr: &mut Expr, old: &[&str], new: &str) {
    expr.rewrite(&mut |part| {
        if matches!(part, Expr::Letter(letter) if old.contains(&&**letter)) {
            *part = Expr::Letter(new.into());
        }
    });
}
