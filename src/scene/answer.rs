//! The `answer` of a text field: which values or texts count as right.

use super::Unit;
use super::reader::Reader;
use crate::assets::without_accents;
use crate::syntax::{Snippet, split_outside_brackets};

/// Alternatives, each made of parts that must all match.
pub enum Answer {
    Numbers(Vec<Vec<Interval>>),
    Texts(Vec<Vec<Pattern>>),
}

/// A single value is an interval with equal, closed ends.
pub struct Interval {
    pub ends: [Unit; 2],
    pub closed: [bool; 2],
}

pub struct Pattern {
    text: Vec<char>,
    free_ends: [bool; 2],
    any_case: bool,
    any_accents: bool,
}

impl Pattern {
    fn parse(mut text: &str) -> Self {
        let mut pattern = Self { text: Vec::new(), free_ends: [false; 2], any_case: false, any_accents: false };
        loop {
            let inside = |open, close| text.strip_prefix(open).and_then(|inner: &str| inner.strip_suffix(close));
            if let Some(inner) = inside('\'', '\'') {
                (text, pattern.any_case) = (inner, true);
            } else if let Some(inner) = inside('`', '´') {
                (text, pattern.any_accents) = (inner, true);
            } else if let Some(inner) = text.strip_prefix('*') {
                (text, pattern.free_ends[0]) = (inner, true);
            } else if let Some(inner) = text.strip_suffix('*') {
                (text, pattern.free_ends[1]) = (inner, true);
            } else {
                return Self { text: pattern.folded(text), ..pattern };
            }
        }
    }

    fn folded(&self, text: &str) -> Vec<char> {
        let text = if self.any_case { text.to_lowercase() } else { text.into() };
        if self.any_accents { without_accents(&text) } else { text }.chars().collect()
    }

    pub fn matches(&self, text: &str) -> bool {
        let text = self.folded(text);
        let Some(slack) = text.len().checked_sub(self.text.len()) else { return false };
        let mut starts =
            (0..=slack).filter(|&start| (start == 0 || self.free_ends[0]) && (start == slack || self.free_ends[1]));
        starts
            .any(|start| self.text.iter().zip(&text[start..]).all(|(wanted, given)| *wanted == '?' || wanted == given))
    }
}

/// Undoes the `krypto_` disguise, which keeps an answer from pupils who look at a page's source.
pub fn revealed(text: Snippet) -> Snippet {
    let Some(code) = text.strip_prefix("krypto_") else { return text };
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(32)).collect();
    let Some((&n, triples)) = digits.split_first() else { return text };
    let character = |(index, triple): (usize, &[u32])| {
        let (i, n) = ((index % 256) as f64, f64::from(n));
        let k = (7.5 * ((i - n).sin() + (1.4 * i + n).sin() + (0.6 * i - n).sin() + (2.2 * i + n).sin())).abs() as u32;
        let shift = Some(k / 2 % 8).filter(|shift| *shift != 0).unwrap_or(4);
        char::from(((triple[0] | triple[1] << 5 | triple[2] << 10) >> shift) as u8 ^ 128)
    };
    Snippet::made_up(&triples.chunks_exact(3).enumerate().map(character).collect::<String>(), text.span())
}

impl Reader<'_, '_> {
    pub fn answer(&mut self, only_text: bool) -> Option<Answer> {
        let text = revealed(self.text("answer")?);
        if only_text {
            let whole = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&text);
            return Some(Answer::Texts(
                whole.split('|').map(|parts| parts.split('&').map(Pattern::parse).collect()).collect(),
            ));
        }
        let alternatives = split_outside_brackets(&text, '|');
        let parts = |parts: &Snippet| {
            split_outside_brackets(parts, '&').iter().map(|part| self.interval(&part.trimmed())).collect()
        };
        Some(Answer::Numbers(alternatives.iter().map(parts).collect()))
    }

    fn interval(&mut self, text: &Snippet) -> Interval {
        let inner = text.strip_prefix(['(', '[']).and_then(|inner| inner.strip_suffix([')', ']']));
        match inner.map(|inner| split_outside_brackets(&text.part(inner), ',')).as_deref() {
            Some([low, high]) => Interval {
                ends: [self.compile(low), self.compile(high)],
                closed: [text.starts_with('['), text.ends_with(']')],
            },
            _ => Interval { ends: [self.compile(text); 2], closed: [true; 2] },
        }
    }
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
