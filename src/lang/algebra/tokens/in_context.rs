//! The signs and letters whose meaning depends on what is round them, such as the `x` of `3 x 10^8` and the `y` of
//! `2 y 3`. Each reader takes its token if that comes next, and otherwise takes nothing.

use super::{Kind, Scanner, Token};
use crate::algebra::brackets::{list_end, may_follow_a_list};
use crate::algebra::notation::Units;
use crate::algebra::numerals::{count_digits, starts_with_power_of_ten};
use crate::algebra::spelling::after_whole_word;
use crate::algebra::tree::{Expr, Relation, Suffix};
use crate::algebra::units::{CURRENCIES, Unit};

const RELATION_SIGNS: [char; 6] = ['=', '<', '>', '≤', '≥', '≠'];

#[rustfmt::skip]
const SUFFIX_WORDS: [(&str, Suffix); 8] = [
    ("degrees", Suffix::Degrees), ("degree", Suffix::Degrees), ("deg", Suffix::Degrees), ("grados", Suffix::Degrees),
    ("grado", Suffix::Degrees), ("percent", Suffix::Percent), ("per cent", Suffix::Percent), ("por ciento", Suffix::Percent),
];

impl Scanner<'_> {
    /// Whether the last token could end a number, such as `2`, `2π` or `(1+2)`.
    fn follows_number(&self) -> bool {
        matches!(self.last(), Some(Kind::Operand(Expr::Number { .. } | Expr::Quotient(_) | Expr::Pi) | Kind::Close(_)))
    }

    /// Whether the last token could end an answer.
    pub(super) fn follows_value(&self) -> bool {
        use Kind::*;
        matches!(self.last(), Some(Operand(_) | Close(_) | CloseList(_) | Suffix(_) | Unit(_) | Bar))
    }

    /// The tokens since the last separator or joining word.
    pub(super) fn item(&self) -> &[Token] {
        let is_connective = |token: &Token| matches!(token.kind, Kind::Separator | Kind::Or(_) | Kind::And(_));
        self.tokens.rsplit(is_connective).next().unwrap_or_default()
    }

    fn is_in_relation(&self) -> bool {
        self.item().iter().any(|token| matches!(token.kind, Kind::Relation(_)))
    }

    /// A bracket of a point, an interval or a set.
    pub(super) fn list_bracket(&mut self) -> Option<Kind> {
        let bracket = self.rest.chars().next()?;
        if self.lists.pop_if(|list| list.remaining == self.rest.len()).is_some() {
            self.take(1);
            return Some(Kind::CloseList(if bracket == '[' { ')' } else { bracket }));
        }
        let may_open = match self.last() {
            None | Some(Kind::Separator | Kind::Or(_) | Kind::And(_) | Kind::OpenList(_)) => true,
            Some(Kind::Relation(Relation::Equal) | Kind::Belongs | Kind::Union | Kind::Without) => true,
            // The name of the point `P(1,2)`.
            Some(Kind::Operand(Expr::Letter(name))) => self.item().len() == 1 && name.starts_with(char::is_uppercase),
            _ => false,
        };
        self.lists.push(may_open.then(|| list_end(self.rest))??);
        self.take(1);
        Some(Kind::OpenList(if bracket == ']' { '(' } else { bracket }))
    }

    /// The signs of sets as a keyboard has them: `R`, `U`, and a minus or a backslash.
    pub(super) fn set_sign(&mut self) -> Option<Kind> {
        let (sign, after) = self.rest.split_at_checked(1)?;
        let follows_set = matches!(self.last(), Some(Kind::CloseList(_) | Kind::Reals));
        let starts_set = matches!(self.last(), None | Some(Kind::Belongs));
        let leaves_out_a_list =
            || after.trim_start().strip_prefix('-').and_then(|set| list_end(set.trim_start())).is_some();
        let kind = match sign {
            "U" | "u" if follows_set => Kind::Union,
            "-" | "\\" if follows_set => Kind::Without,
            "R" if starts_set
                && !self.notation.has_unknown('r')
                && !after.contains('=')
                && (may_follow_a_list(after) || leaves_out_a_list()) =>
            {
                Kind::Reals
            }
            _ => return None,
        };
        self.rest = after;
        Some(kind)
    }

    /// An `x` or a point that stands for "times", as in `3 x 10^8` and `2².3`.
    pub(super) fn times(&mut self) -> Option<Kind> {
        let (sign, after) = self.rest.split_at_checked(1)?;
        let next = after.trim_start();
        let follows_digits = matches!(self.last(), Some(Kind::Operand(Expr::Number { .. })));
        let is_spaced = self.follows_space && next.len() < after.len();
        let is_times = match sign {
            "x" | "X" if self.follows_number() => {
                starts_with_power_of_ten(next)
                    || (is_spaced && count_digits(next) > 0)
                    || (self.notation.lacks('x') && (count_digits(next) > 0 || next.starts_with(['(', '√', 'π'])))
            }
            "." if self.follows_value() && count_digits(next) > 0 => {
                is_spaced || !(follows_digits || self.follows_space)
            }
            "." => self.follows_value() && next.starts_with(|next: char| next.is_alphabetic() || "(√".contains(next)),
            _ => false,
        };
        is_times.then(|| {
            self.rest = after;
            Kind::Times
        })
    }

    /// "Or" and "and", and the "to" of a ratio. The Spanish words are single letters, and count only between spaces.
    pub(super) fn joining_word(&mut self) -> Option<Kind> {
        if !self.follows_value() && self.last() != Some(&Kind::Separator) {
            return None;
        }
        let follows_list = matches!(self.last(), Some(Kind::CloseList(_)));
        let joins = |word: &str, after: &str| {
            let next = after.trim_start();
            let is_apart = self.follows_space && next.len() < after.len();
            let starts_value =
                !next.is_empty() && !next.starts_with(RELATION_SIGNS) && !next.starts_with(['*', '/', '^']);
            // `x = 2 y + 1; y = 3` has no joining word, although it has two relations.
            let next_item = next.split([',', ';']).next().unwrap_or_default();
            let is_between_relations = self.is_in_relation() && next_item.contains(RELATION_SIGNS);
            let lacks_letter = word.chars().all(|letter| self.notation.lacks(letter));
            match word {
                "or" | "and" => self.follows_space || self.follows_number() || follows_list,
                "to" | "a" => is_apart && self.notation.has_ratios && self.notation.lacks('a'),
                _ if follows_list => true,
                _ if !is_apart || !starts_value => false,
                "e" | "v" => is_between_relations || (self.notation.expects_several && lacks_letter),
                "o" | "ó" => true,
                _ => is_between_relations || count_digits(next) > 0 || lacks_letter,
            }
        };
        let words = ["or", "o", "ó", "u", "v", "and", "y", "e", "to", "a"];
        let found =
            |word| after_whole_word(self.rest, word).filter(|after| joins(word, after)).map(|after| (word, after));
        let (word, after) = words.into_iter().find_map(found)?;
        self.rest = after;
        // The comma of `1, 2, and 3` adds nothing.
        self.tokens.pop_if(|token| token.kind == Kind::Separator);
        Some(match word {
            "to" | "a" => Kind::Colon,
            "and" | "y" | "e" => Kind::And(word),
            _ => Kind::Or(word),
        })
    }

    /// The separator that is left out of `x=2 y=3`.
    pub(super) fn next_equation(&mut self) -> Option<Kind> {
        let after_letter = self.rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic())?;
        let after_name = after_letter.trim_start_matches(|next: char| next.is_ascii_digit() || "_ ".contains(next));
        let follows_number = self.follows_number() || matches!(self.last(), Some(Kind::Unit(_)));
        let is_unit =
            self.notation.units == Units::Always && self.follows_number() && Unit::at_start(self.rest).is_some();
        let is_left_out = self.follows_space && follows_number && after_name.starts_with('=') && !is_unit;
        (is_left_out && self.is_in_relation()).then_some(Kind::Separator)
    }

    /// A unit after a number, or the sign of a currency before one.
    pub(super) fn unit(&mut self) -> Option<Kind> {
        let is_currency = self.rest.starts_with(CURRENCIES);
        if !self.follows_number() && !is_currency {
            return None;
        }
        if let Some((suffix, after)) =
            SUFFIX_WORDS.iter().find_map(|(word, suffix)| Some((suffix, after_whole_word(self.rest, word)?)))
        {
            self.rest = after;
            return Some(Kind::Suffix(*suffix));
        }
        let (unit, after) = Unit::at_start(self.rest)?;
        let name: Vec<_> =
            self.rest[..self.rest.len() - after.len()].chars().filter(|own| own.is_alphabetic()).collect();
        let mut side =
            self.tokens.iter().rev().take_while(|token| !matches!(token.kind, Kind::Relation(_) | Kind::Separator));
        let is_algebra = side.any(|token| matches!(token.kind, Kind::Operand(Expr::Letter(_))))
            || (!name.is_empty() && name.iter().all(|letter| self.notation.has_unknown(*letter)));
        let next = after.trim_start();
        let ends_side = next.is_empty()
            || next.starts_with(|next: char| next.is_ascii_digit() || ",;)]}".contains(next))
            || next.starts_with(RELATION_SIGNS)
            || ["y", "and", "o", "or"].iter().any(|word| after_whole_word(next, word).is_some());
        let is_unit = match self.notation.units {
            Units::Never => false,
            Units::WhenClear => !is_algebra && (self.follows_space || name.len() != 1),
            Units::Always => true,
        };
        (is_unit && ends_side).then(|| {
            self.rest = after;
            Kind::Unit(unit)
        })
    }
}
