//! Marks what a pupil typed. If it is wrong as usually read but right under another reading, the pupil is asked which.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::forms::Form;
use super::marking::{Verdict, mark};
use super::notation::Notation;
use super::read::read;
use super::solutions::solutions_of;
use super::tree::Statement;
use super::units::check_units;
use super::value::Bindings;
use crate::holds;

/// A right answer, and how to read what is typed for it.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The right answer, or `None` if there is none or it cannot be read.
    pub answer: Option<Statement>,
    pub notation: Notation,
}

impl Question {
    pub fn new(answer: &str, has_decimal_comma: bool) -> Self {
        let answer = read(answer, &Notation::of_author(has_decimal_comma)).ok();
        let notation = match &answer {
            Some(answer) => Notation::for_answer(answer, has_decimal_comma),
            None => Notation::of_pupil(has_decimal_comma),
        };
        Self { answer, notation }
    }

    pub fn mark(&self, typed: &str, form: Option<Form>) -> Result<Verdict, Doubt> {
        if !holds::SCENE_FILES {
            return Ok(Verdict::Wrong);
        }
        let Some(answer) = &self.answer else { return read(typed, &self.notation).map(|_| Verdict::Wrong) };
        let mark_against = |answer: &Statement| {
            with_other_readings(typed, &self.notation, &|given| mark(given, answer, form), &|own| {
                *own != Verdict::Wrong
            })
        };
        let verdict = mark_against(answer)?;
        // A pupil who types `20` for `20%` is asked for the sign, and not marked wrong.
        let lacks_suffix = |bare: Statement| mark_against(&bare).is_ok_and(|own| own != Verdict::Wrong);
        if verdict == Verdict::Wrong && answer.without_suffixes().is_some_and(lacks_suffix) {
            return Err(Doubt::MissingUnit);
        }
        Ok(verdict)
    }
}

/// Reads the number that is typed in a number field. `is_right` tells which numbers the field accepts.
pub fn number_for_answer(typed: &str, has_decimal_comma: bool, is_right: &dyn Fn(f64) -> bool) -> Result<f64, Doubt> {
    let result = with_other_readings(typed, &Notation::of_number(has_decimal_comma), &number_of, &|own| is_right(*own));
    result.map_err(|doubt| if doubt == Doubt::Words { Doubt::NeedsNumber } else { doubt })
}

/// The finite number that a typed text stands for, if it is an expression with no letters.
pub fn number_in(typed: &str, has_decimal_comma: bool) -> Option<f64> {
    if !holds::SCENE_FILES {
        return None;
    }
    let statement = read(typed, &Notation::of_number(has_decimal_comma)).ok()?;
    matches!(statement, Statement::Expr(_)).then(|| number_of(statement).ok())?
}

fn number_of(statement: Statement) -> Result<f64, Doubt> {
    check_units(&statement.units(), &[])?;
    let solutions = solutions_of(&statement, &BTreeSet::new());
    let Some([only]) = solutions.as_deref() else { return Err(Doubt::NeedsNumber) };
    let number = Bindings::NO_LETTERS.value(&only.value).plain();
    if !only.letters().is_empty() || !number.is_finite() {
        Err(Doubt::NeedsNumber)
    } else if only.has_false_step() {
        Err(Doubt::FalseStep)
    } else {
        Ok(number)
    }
}

/// Something else that the pupil may have meant.
struct OtherReading {
    text: String,
    swaps_marks: bool,
    /// What to ask the pupil if this reading is right. With `None`, the reading is accepted without asking.
    doubt: Option<Doubt>,
}

fn other_readings(typed: &str, notation: &Notation, usual_is_marked: bool) -> Vec<OtherReading> {
    let has_decimal_comma = notation.thousands_mark == Some('.');
    let rewritten =
        |old: &str, new: &str, doubt| OtherReading { text: typed.replace(old, new), swaps_marks: false, doubt };
    let asking_if = |is_in_doubt: bool| is_in_doubt.then_some(Doubt::OneNumberOrTwo);
    let mut readings = vec![
        OtherReading { text: typed.into(), swaps_marks: true, doubt: Some(Doubt::ThousandsOrDecimals) },
        rewritten("'", if has_decimal_comma { "." } else { "," }, Some(Doubt::ThousandsOrDecimals)),
        // An apostrophe is a decimal mark even in `(3,5)`.
        rewritten(",", "'", asking_if(!has_decimal_comma || usual_is_marked)),
        // British schools raise the decimal point.
        rewritten("·", "'", Some(Doubt::ThousandsOrDecimals)),
        rewritten("-+", "±", None),
        rewritten(")2", ")^2", Some(Doubt::MissingPowerSign)),
        rewritten(")3", ")^3", Some(Doubt::MissingPowerSign)),
        rewritten("(", " (", Some(Doubt::UnclearPeriod)),
        // The 3 of `log 3 (9)` may be a base.
        rewritten("log ", "log", None),
    ];
    if notation.expects_several {
        readings.push(rewritten(",", ";", asking_if(has_decimal_comma && usual_is_marked)));
        readings.push(rewritten(" -", "; -", Some(Doubt::OneNumberOrTwo)));
        readings.push(rewritten("/", ";", Some(Doubt::OneNumberOrTwo)));
    } else {
        // A phone adds a space after a comma.
        readings.push(rewritten(", ", ",", Some(Doubt::OneNumberOrTwo)));
    }
    // `3 x 10-4` may have lost its raised exponent, but nobody takes `102` for a power.
    if typed.contains(['x', 'X', '*', '·', '×']) {
        readings.push(rewritten("10", "10^", Some(Doubt::MissingPowerSign)));
    }
    // `2^2.3` may be a product, but nobody takes `2.3` for one.
    if typed.contains('^') {
        readings.push(rewritten(".", "*", Some(Doubt::PointOrProduct)));
    }
    readings
}

/// Judges the usual reading of a text. If that is not right and another reading is, it returns that one's result or doubt.
fn with_other_readings<T>(
    typed: &str,
    notation: &Notation,
    judge: &dyn Fn(Statement) -> Result<T, Doubt>,
    is_right: &dyn Fn(&T) -> bool,
) -> Result<T, Doubt> {
    let reading = read(typed, notation);
    let usual = reading.clone().and_then(judge);
    if usual.as_ref().is_ok_and(is_right) {
        return usual;
    }
    let other_mark = if notation.thousands_mark == Some('.') { ',' } else { '.' };
    let swapped = Notation { thousands_mark: Some(other_mark), ..notation.clone() };
    if let Ok(reading) = &reading
        && let Some(bare) = reading.without_suffixes()
        && judge(bare).is_ok_and(|result| is_right(&result))
    {
        return Err(Doubt::NeedlessUnit);
    }
    for other in other_readings(typed, notation, usual.is_ok()) {
        let other_reading = read(&other.text, if other.swaps_marks { &swapped } else { notation });
        if other_reading != reading
            && let Some(result) = other_reading.and_then(judge).ok().filter(is_right)
        {
            return other.doubt.map_or(Ok(result), Err);
        }
    }
    usual
}
