//! Comparing words as a Spanish dictionary does. Accents are ignored, but ñ is a letter of its own, between n and o.

use escena_lang::accents::{composed, decomposed, is_combining_mark};

const TILDE: char = '\u{303}';

/// The accents of Latin and Greek letters. The marks of other scripts may be vowels, which a word needs.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

pub fn without_accents(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for character in decomposed(text).chars() {
        if !ACCENTS.contains(&character)
            || (character == TILDE && kept.ends_with(['n', 'N']))
            || is_cyrillic_letter(&kept, character)
        {
            kept.push(character);
        }
    }
    composed(&kept)
}

/// Whether a mark makes another letter of the one before it, as in `й` and `ї`. The acute accent only shows the stress.
fn is_cyrillic_letter(before: &str, mark: char) -> bool {
    mark != '\u{301}' && before.ends_with(|letter| ('\u{400}'..='\u{4ff}').contains(&letter))
}

/// The letters and digits of a text, in capitals and without accents. A mark that a letter needs stays with it.
pub fn letters(text: &str) -> Vec<String> {
    let mut letters: Vec<String> = Vec::new();
    for character in without_accents(text).to_uppercase().chars() {
        match letters.last_mut() {
            Some(last) if is_combining_mark(character) => last.push(character),
            _ if character.is_alphanumeric() => letters.push(character.into()),
            _ => {}
        }
    }
    letters
}

/// A word normalised for comparing: without accents, capitals or extra spaces.
pub fn plain_word(text: &str) -> String {
    without_accents(text).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The place of a character in the dictionary. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Spaces and signs come before digits and letters.
    is_alphanumeric: bool,
    letter: char,
    has_tilde: bool,
}

/// The sort key that puts texts in dictionary order.
pub fn ranks(text: &str) -> Vec<Rank> {
    let rank = |character: char| Rank {
        is_alphanumeric: character.is_alphanumeric() || is_combining_mark(character),
        letter: if character == 'ñ' { 'n' } else { character },
        has_tilde: character == 'ñ',
    };
    plain_word(text).chars().map(rank).collect()
}
