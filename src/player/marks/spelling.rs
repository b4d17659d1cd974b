//! Whether one text is another with its spelling mended. Capitals, accents, punctuation and spaces never count, and
//! numbers and mathematical signs always do.

use escena_lang::assets::without_accents;
use escena_lang::syntax::markup;

/// A mending changes no more than this many words.
const MOST_MENDED_WORDS: usize = 3;
/// In a text of this many words, the others tell that a short word which has changed was a slip.
const SENTENCE_WORDS: usize = 4;
/// With this many, a sentence is still known when two of its words have changed.
const LONG_SENTENCE_WORDS: usize = 6;
const MOST_COMPARED_WORDS: usize = 200;
/// A word that was left out, such as "the", has no more than this many letters.
const MOST_ADDED_LETTERS: usize = 3;
const MOST_UNIT_LETTERS: usize = 3;
const DENIALS: [&str; 7] = ["no", "not", "non", "never", "nunca", "ni", "sin"];
/// Longer texts are not compared letter by letter, which takes a time that grows with the square of their length.
const MOST_BYTES: usize = 2000;

/// How a text differs from the one that it mends. A slighter difference comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mending {
    /// No letter has changed.
    Typography,
    /// One letter has changed in each of a few words.
    Slips,
    /// Two letters of a long word have changed, or a short word has come or gone.
    Rewording,
}

/// A text as its words and its signs.
pub struct Spelling(Vec<String>);

impl Spelling {
    pub fn of(text: &str) -> Self {
        let typed = markup::plain(&markup::literal_with_latex(text)).replace('^', "");
        let plain = without_accents(&typed).to_lowercase().replace('ñ', "n").replace('²', "2").replace('³', "3");
        let plain: Vec<char> = plain.chars().collect();
        let mut spaced = String::new();
        for (index, &character) in plain.iter().enumerate() {
            let is_before_digit = plain.get(index + 1).is_some_and(char::is_ascii_digit);
            match character {
                '.' | ',' if is_before_digit => spaced.push(character),
                _ if character.is_alphanumeric() || character.is_whitespace() => spaced.push(character),
                '\'' | '’' => {}
                '.' | ',' | ';' | ':' | '¿' | '?' | '¡' | '!' | '"' | '“' | '”' | '«' | '»' | '_' => {
                    spaced.push(' ')
                }
                sign => spaced.extend([' ', sign, ' ']),
            }
        }
        Self(spaced.split_whitespace().map(String::from).collect())
    }

    /// The digits and signs.
    pub fn figures(&self) -> String {
        self.0.iter().flat_map(|word| word.chars()).filter(|own| !own.is_alphabetic()).collect()
    }

    /// Whether one text is the other with words before or after it, as "9 edges" is "9".
    pub fn restates(&self, other: &Self) -> bool {
        let (short, long) = if self.0.len() < other.0.len() { (&self.0, &other.0) } else { (&other.0, &self.0) };
        !short.is_empty()
            && long.windows(short.len()).any(|part| part == short)
            && denials(short) == denials(long)
            && self.figures() == other.figures()
    }

    /// Whether two sentences have at least two thirds of their words in common, and the same denials.
    pub fn is_mostly(&self, other: &Self) -> bool {
        let (short, long) = if self.0.len() < other.0.len() { (&self.0, &other.0) } else { (&other.0, &self.0) };
        (LONG_SENTENCE_WORDS..MOST_COMPARED_WORDS).contains(&long.len())
            && 3 * strsim::generic_levenshtein(short, long) <= long.len()
            && denials(short) == denials(long)
    }

    /// How this text differs from another, or `None` if they say different things.
    pub fn mending(&self, other: &Self) -> Option<Mending> {
        let (words, others) = (&self.0, &other.0);
        let (joined, other_joined) = (words.concat(), others.concat());
        if joined == other_joined {
            return (!joined.is_empty()).then_some(Mending::Typography);
        }
        if joined.len().max(other_joined.len()) > MOST_BYTES || self.figures() != other.figures() {
            return None;
        }
        let is_sentence = words.len().min(others.len()) >= SENTENCE_WORDS;
        if words.len() != others.len() {
            let is_near = is_sentence && strsim::osa_distance(&joined, &other_joined) <= MOST_ADDED_LETTERS;
            return is_near.then_some(Mending::Rewording);
        }
        let changed = words.iter().zip(others).filter(|(word, other)| word != other);
        // Beside a number, a short word is a unit, and "cm" is not "m".
        let is_unit = |(word, other): (&String, &String)| word.len().max(other.len()) <= MOST_UNIT_LETTERS;
        if !is_sentence && !self.figures().is_empty() && changed.clone().any(is_unit) {
            return None;
        }
        let mendings: Vec<_> = changed.map(|(word, other)| of_word(word, other, is_sentence)).collect::<Option<_>>()?;
        let is_slight = mendings.len() <= MOST_MENDED_WORDS;
        mendings.into_iter().max().filter(|_| is_slight)
    }
}

fn denials(words: &[String]) -> usize {
    words.iter().filter(|word| DENIALS.contains(&word.as_str())).count()
}

fn of_word(word: &str, other: &str, is_in_sentence: bool) -> Option<Mending> {
    let longest = word.chars().count().max(other.chars().count());
    let is_one_replaced = strsim::hamming(word, other) == Ok(1);
    match strsim::osa_distance(word, other) {
        // "Point A" is not "point B", and alone "cat" is not "rat".
        1 if longest == 1 || (is_one_replaced && longest < 4 && !is_in_sentence) => None,
        1 => Some(Mending::Slips),
        2 if longest >= 6 => Some(Mending::Rewording),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{Mending, Spelling};

    #[test]
    fn a_mended_text_is_told_from_another_question() {
        let cases = [
            ("cual es la capital de peru", "¿Cuál es la capital de Perú?", Some(Mending::Typography)),
            ("What is this poligon caled?", "What is this polygon called?", Some(Mending::Slips)),
            ("Which os the largest?", "Which is the largest?", Some(Mending::Slips)),
            ("cta", "cat", Some(Mending::Slips)),
            ("elefant", "elephant", Some(Mending::Rewording)),
            ("What is capital of Peru?", "What is the capital of Peru?", Some(Mending::Rewording)),
            ("cat", "rat", None),
            ("Which is the largest?", "Which is the smallest?", None),
            ("What is the capital of Chile?", "What is the capital of Peru?", None),
            ("Where is the point A?", "Where is the point B?", None),
            ("What is 12 + 3?", "What is 13 + 2?", None),
            ("What is 1.5 doubled?", "What is 15 doubled?", None),
            ("What is x + y?", "What is x - y?", None),
            ("", "?", None),
        ];
        for (before, after, expected) in cases {
            assert_eq!(Spelling::of(before).mending(&Spelling::of(after)), expected, "{before} to {after}");
            assert_eq!(Spelling::of(after).mending(&Spelling::of(before)), expected, "{after} to {before}");
        }
    }
}
