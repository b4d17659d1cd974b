//! How to read the signs that have more than one meaning at school.

use super::tree::{Connective, Expr, Sign, Statement};

/// Which letters after a number are taken for a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    #[default]
    Never,
    /// `5 m` and `5cm` have units, while `5m` is a product.
    WhenClear,
    Always,
}

/// The conventions by which a text is read. The default is plain algebra, as `\tidy` and `evaluate` need.
#[derive(Clone, Debug, Default)]
pub struct Notation {
    /// The mark that separates thousands in `12.500` or `12,500`. The other of the two marks is the decimal one.
    pub thousands_mark: Option<char>,
    /// The letters of the right answer, in lower case, if there is a right answer. Any other `x` may be "times", and
    /// any other `y` may be "and".
    pub unknowns: Option<String>,
    pub units: Units,
    /// `1:2:3` is a ratio, and not two divisions.
    pub has_ratios: bool,
    /// `1+-2` is 1±2, and `1,2,3` is a list.
    pub expects_several: bool,
}

impl Notation {
    /// The notation of an author's answer, in which a point is always decimal, as in the rest of the scene.
    pub fn of_author(has_decimal_comma: bool) -> Self {
        let thousands_mark = (!has_decimal_comma).then_some(',');
        Self { thousands_mark, units: Units::WhenClear, has_ratios: true, ..Self::default() }
    }

    /// The notation of a typed text that has no answer to be compared with.
    pub fn of_pupil(has_decimal_comma: bool) -> Self {
        Self { thousands_mark: Some(if has_decimal_comma { '.' } else { ',' }), ..Self::default() }
    }

    /// The notation of a typed text that should be one number.
    pub fn of_number(has_decimal_comma: bool) -> Self {
        Self { unknowns: Some(String::new()), units: Units::WhenClear, ..Self::of_pupil(has_decimal_comma) }
    }

    /// The notation of a typed text that should be equivalent to `answer`.
    pub fn for_answer(answer: &Statement, has_decimal_comma: bool) -> Self {
        let initials = answer.letters().into_iter().filter_map(|letter| letter.chars().next());
        let constant = answer.any(&|part| *part == Expr::E).then_some('e');
        let has_units = answer.any(&|part| matches!(part, Expr::Measure(..)));
        Self {
            unknowns: Some(initials.chain(constant).map(|letter| letter.to_ascii_lowercase()).collect()),
            units: if has_units { Units::Always } else { Units::WhenClear },
            has_ratios: matches!(answer, Statement::List(Connective::Ratio, _)),
            expects_several: matches!(answer, Statement::List(..))
                || answer.any(&|part| matches!(part, Expr::Signed(Sign::Either, _))),
            ..Self::of_pupil(has_decimal_comma)
        }
    }

    /// Whether the right answer is known to lack a letter.
    pub(super) fn lacks(&self, letter: char) -> bool {
        self.unknowns.as_ref().is_some_and(|unknowns| !unknowns.contains(letter.to_ascii_lowercase()))
    }

    pub(super) fn has_unknown(&self, letter: char) -> bool {
        self.unknowns.is_some() && !self.lacks(letter)
    }
}
