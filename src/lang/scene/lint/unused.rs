//! Names that a scene file writes to no purpose, and that are likely misspellings of others.
//!
//! Nothing reads such a name, so it is never "read but never set". The variable that was meant just stays as it was.

use super::names::Names;
use crate::diagnostic::{Diagnostic, Hint, Message, suggest};
use crate::scene::code::Code;
use crate::scene::name_use::NameUse;
use crate::syntax::Name;

/// Comparing a name with all the others takes time, so only the first are.
const MOST_COMPARED: usize = 200;

pub fn check(code: &Code, names: &Names, name_use: &NameUse) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (name, span) in &code.uses.listed {
        let is_in_scene = code.declared.contains(name) || name_use.assignments.contains_key(name);
        // A name with a point in it belongs to the player, such as `scene.screen`.
        if !is_in_scene && !name.contains('.') && !names.used.contains(&**name) && !code.scalars.contains(name) {
            let warning = Diagnostic::warning(*span, Message::ListedButUnused { name: name.to_string() });
            warnings.push(warning.hint(suggest(name, names.set.iter().copied())));
        }
    }
    let is_the_players = |name: &str| code.find_var(name).is_some();
    let is_unread = |name: &Name| {
        let is_read = if name.contains('.') { name_use.read.contains(name) } else { names.used.contains(&**name) };
        !is_read && !is_the_players(name)
    };
    let suspects = name_use.assignments.iter().filter(|(name, places)| places.len() == 1 && is_unread(name));
    for (name, places) in suspects.take(MOST_COMPARED) {
        let is_meant = |other: &&str| is_typo_of(name, other) && (names.used.contains(other) || is_the_players(other));
        if let Some(meant) = names.set.iter().copied().filter(is_meant).min() {
            let warning = Diagnostic::warning(places[0], Message::NeverRead { name: name.to_string() });
            warnings.push(warning.hint(Hint::DidYouMean { name: meant.into() }));
        }
    }
    warnings
}

/// A quick test that most pairs of names fail: apart from capitals, they differ in no more than two letters running.
fn differ_in_one_place(name: &str, other: &str) -> bool {
    if !name.is_ascii() || !other.is_ascii() {
        return true;
    }
    let is_same = |(own, other): &(u8, u8)| own.eq_ignore_ascii_case(other);
    let at_start = name.bytes().zip(other.bytes()).take_while(is_same).count();
    let at_end = name.bytes().rev().zip(other.bytes().rev()).take_while(is_same).count();
    at_start + at_end + 2 >= name.len().max(other.len())
}

/// Whether two names are one slip of the fingers apart, and not two of a series, as `cell_a` and `cell_b` or `top` and
/// `top2` are. Among short words, one letter in place of another makes a different word.
fn is_typo_of(name: &str, other: &str) -> bool {
    if !differ_in_one_place(name, other) {
        return false;
    }
    let (length, other_length) = (name.chars().count(), other.chars().count());
    if name == other || length.max(other_length) < 5 {
        return false;
    }
    if name.to_lowercase() == other.to_lowercase() {
        return true;
    }
    let ends_a_series =
        |name: &str| name.ends_with(char::is_numeric) || name.chars().nth_back(1).is_some_and(|c| "_.".contains(c));
    let alike = name.chars().zip(other.chars()).take_while(|(own, other)| own == other).count();
    let is_replaced = length == other_length && strsim::levenshtein(name, other) == 1;
    let is_another_word = is_replaced && (length < 6 || alike == 0 || alike + 1 == length);
    strsim::osa_distance(name, other) == 1 && !is_another_word && !ends_a_series(name) && !ends_a_series(other)
}
