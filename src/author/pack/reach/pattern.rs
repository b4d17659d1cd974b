//! A text of which some parts are numbers, or are unknown.

use std::rc::Rc;

/// Stands for any number. This mark and the next are characters that Unicode keeps for a program's own use.
pub const NUMBER: char = '\u{fdd0}';
/// Stands for a text that cannot be known without playing.
pub const UNKNOWN: char = '\u{fdd1}';
const MARKS: [char; 2] = [NUMBER, UNKNOWN];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(Rc<str>);

impl Pattern {
    /// The pattern that only `text` fits.
    pub fn exact(text: &str) -> Self {
        Self(text.replace(MARKS, "\u{fffd}").into())
    }

    /// Reads a text that may hold marks. Whatever lies between two unknown parts becomes unknown too.
    pub fn with_marks(text: &str) -> Self {
        match (text.find(UNKNOWN), text.rfind(UNKNOWN)) {
            (Some(first), Some(last)) => Self([&text[..first], &text[last..]].concat().into()),
            _ => Self(text.into()),
        }
    }

    pub fn unknown() -> Self {
        Self(UNKNOWN.to_string().into())
    }

    /// A number, written as a text.
    pub fn number() -> Self {
        Self(NUMBER.to_string().into())
    }

    /// The text, with its marks.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_exact(&self) -> bool {
        !self.0.contains(MARKS)
    }

    pub fn has_unknown_part(&self) -> bool {
        self.0.contains(UNKNOWN)
    }

    /// The text before the first mark.
    pub fn start(&self) -> &str {
        self.0.split(MARKS).next().unwrap_or_default()
    }

    /// The text after the last mark.
    pub fn end(&self) -> &str {
        self.0.rsplit(MARKS).next().unwrap_or_default()
    }
}

/// The length of each start of `text` that fits `pattern`, whose only marks are numbers.
pub fn fitting_starts(pattern: &str, text: &str) -> Vec<usize> {
    let mut lengths = vec![0];
    for wanted in pattern.chars() {
        let mut longer = Vec::new();
        for length in lengths {
            let rest = &text[length..];
            if wanted == NUMBER {
                longer.extend(
                    (1..=rest.len()).filter(|end| rest.get(..*end).is_some_and(is_number)).map(|end| length + end),
                );
            } else if rest.starts_with(wanted) {
                longer.push(length + wanted.len_utf8());
            }
        }
        longer.sort_unstable();
        longer.dedup();
        lengths = longer;
    }
    lengths
}

/// Whether a scene would write some number this way. It never writes `007`.
fn is_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    is_digits(whole) && is_digits(decimals) && (whole == "0" || !whole.starts_with('0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_fits_only_what_a_scene_would_write() {
        let fits = |pattern: &str, text: &str| {
            fitting_starts(&pattern.replace('#', &NUMBER.to_string()), text).contains(&text.len())
        };
        for text in ["card0.png", "card12.png", "card-3.png", "card0.25.png"] {
            assert!(fits("card#.png", text), "{text}");
        }
        for text in ["card.png", "card scan.png", "card007.png", "card1 (2).png", "card1ñ.png", "card1e3.png"] {
            assert!(!fits("card#.png", text), "{text}");
        }
        assert!(fits("p##", "p01") && fits("p0#", "p07") && !fits("p##", "p1"));
    }
}
