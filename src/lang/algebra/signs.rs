//! The signs that a keypad must offer for each kind of answer.

use super::number_sets::is_surely_a_set;
use super::tree::{Connective, Expr, Statement, Suffix};

/// At most four signs that an answer of this kind needs. Every interval gets the same four, so they give nothing away.
pub fn special_signs(answer: &Statement) -> Vec<&'static str> {
    let has_suffix = |suffix| answer.any(&|part| matches!(part, Expr::Suffixed(own, _) if *own == suffix));
    match answer {
        Statement::List(Connective::Ratio, _) => vec![":"],
        _ if is_surely_a_set(answer) && answer.letters().is_empty() && !matches!(answer, Statement::Chain(..)) => {
            vec!["[", "]", "∪", "∞"]
        }
        _ if has_suffix(Suffix::Percent) => vec!["%"],
        _ if has_suffix(Suffix::Degrees) => vec!["°"],
        _ => {
            let units = answer.units();
            ["€", "$", "£"].into_iter().filter(|sign| units.iter().any(|unit| unit.symbol.contains(sign))).collect()
        }
    }
}
