//! The `answer` of a text field: which values or texts count as right.

use crate::accents::composed;

use crate::assets::without_accents;
use crate::scene::code::Unit;

/// The right answers of a field: alternatives, each made of parts that must all match.
pub enum Answer {
    Numbers(Vec<Vec<Interval>>),
    Texts(Vec<Vec<Pattern>>),
}

/// A range of right numbers. A single value is an interval with equal, closed ends.
pub struct Interval {
    pub ends: [Unit; 2],
    pub closed: [bool; 2],
}

/// A right text, in which `?` stands for any character.
#[derive(Default)]
pub struct Pattern {
    text: Vec<char>,
    any_start: bool,
    any_end: bool,
    any_case: bool,
    any_accents: bool,
}

impl Pattern {
    /// Reads the marks round a text: `'` ignores case, a grave and an acute ignore accents, and `*` frees that end.
    pub(crate) fn parse(mut text: &str) -> Self {
        let mut pattern = Self::default();
        loop {
            let inside = |open, close| text.strip_prefix(open).and_then(|inner: &str| inner.strip_suffix(close));
            if let Some(inner) = inside('\'', '\'') {
                pattern.any_case = true;
                text = inner;
            } else if let Some(inner) = inside('`', '´') {
                pattern.any_accents = true;
                text = inner;
            } else if let Some(inner) = text.strip_prefix('*') {
                pattern.any_start = true;
                text = inner;
            } else if let Some(inner) = text.strip_suffix('*') {
                pattern.any_end = true;
                text = inner;
            } else {
                return Self { text: pattern.folded(text), ..pattern };
            }
        }
    }

    /// A pattern for unmarked words. It ignores case, because a phone may start them with a capital.
    pub(crate) fn in_any_case(words: &str) -> Self {
        Self { text: words.to_lowercase().chars().collect(), any_case: true, ..Self::default() }
    }

    /// A text that the pattern matches.
    pub fn example(&self) -> String {
        self.text.iter().collect()
    }

    /// A text without the differences that this pattern ignores.
    fn folded(&self, text: &str) -> Vec<char> {
        let text = if self.any_case { text.to_lowercase() } else { text.into() };
        if self.any_accents { without_accents(&text) } else { text }.chars().collect()
    }

    pub fn matches(&self, text: &str) -> bool {
        self.finds(&self.text, &self.folded(text))
    }

    /// Like `matches`, but ignores spare spaces, a final full stop, and which form of quote, dash or accent a keyboard
    /// has typed.
    pub fn matches_loosely(&self, text: &str) -> bool {
        let pattern = without_typography(&self.text);
        as_meant(text).iter().any(|text| self.finds(&pattern, &without_typography(&self.folded(text))))
    }

    fn finds(&self, pattern: &[char], text: &[char]) -> bool {
        let Some(slack) = text.len().checked_sub(pattern.len()) else { return false };
        let mut starts =
            (0..=slack).filter(|&start| (start == 0 || self.any_start) && (start == slack || self.any_end));
        starts.any(|start| pattern.iter().zip(&text[start..]).all(|(wanted, given)| *wanted == '?' || wanted == given))
    }
}

/// Whether a pupil has typed these words, as in a field with `answer=Paris`. No character is a wildcard.
pub fn are_same_words(typed: &str, right: &str) -> bool {
    let plain = |text: &str| without_typography(&text.to_lowercase().chars().collect::<Vec<_>>());
    let right = plain(right.trim());
    as_meant(typed).iter().any(|typed| plain(typed) == right)
}

/// A typed text without its spare spaces, and the same without the full stop that a phone makes of two spaces.
fn as_meant(typed: &str) -> [String; 3] {
    let spaced = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = spaced.strip_suffix('.').unwrap_or(&spaced).trim_end().to_owned();
    [typed.trim().into(), spaced, bare]
}

fn without_typography(text: &[char]) -> Vec<char> {
    let plain = |character| match character {
        '‘' | '’' | '´' | '`' | 'ʼ' | '′' => '\'',
        '“' | '”' | '„' => '"',
        '‐'..='―' | '−' => '-',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    composed(&String::from_iter(text)).chars().map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn patterns_free_ends_and_ignore_what_they_are_told_to() {
        let cases = [
            ("sol", "Sol", false),
            ("'sol'", "SOL", true),
            ("*s?l", "el sal", true),
            ("s?l", "sale", false),
            ("`'árbol'´", "ARBOL", true),
            ("'árbol'", "Árbol", true),
            ("a.b", "axb", false),
        ];
        for (pattern, text, expected) in cases {
            assert_eq!(Pattern::parse(pattern).matches(text), expected, "{pattern} on {text}");
        }
    }
}
