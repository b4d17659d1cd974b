//! Unicode's two ways to write an accented letter. A browser has the tables for them, which spares a pupil 50 kB.

use std::ops::RangeInclusive;

pub use unicode_normalization::char::is_combining_mark;

/// Composing changes no text that has only these: Latin and Greek letters, punctuation, arrows, signs and emoji.
const STABLE: [RangeInclusive<char>; 6] = [
    '\0'..='\u{2ff}',
    '\u{391}'..='\u{3ce}',
    '\u{2002}'..='\u{20cf}',
    '\u{2190}'..='\u{2328}',
    '\u{2400}'..='\u{2adb}',
    '\u{1f300}'..='\u{1faff}',
];

/// A text with its accents joined to their letters, as a scene's text has them. A Mac stores them apart in a file's name.
pub fn composed(text: &str) -> String {
    if is_surely_composed(text) { text.into() } else { tables::composed(text) }
}

pub fn is_composed(text: &str) -> bool {
    is_surely_composed(text) || tables::composed(text) == text
}

/// A text with each accent after its letter.
pub fn decomposed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { tables::decomposed(text) }
}

/// A quick test, which spares a browser the loading of its tables.
fn is_surely_composed(text: &str) -> bool {
    text.is_ascii() || text.chars().all(|character| STABLE.iter().any(|range| range.contains(&character)))
}

#[cfg(not(target_arch = "wasm32"))]
mod tables {
    use unicode_normalization::UnicodeNormalization;

    pub fn composed(text: &str) -> String {
        if unicode_normalization::is_nfc(text) { text.into() } else { text.nfc().collect() }
    }

    pub fn decomposed(text: &str) -> String {
        text.nfd().collect()
    }
}

#[cfg(target_arch = "wasm32")]
mod tables {
    use js_sys::JsString;

    pub fn composed(text: &str) -> String {
        JsString::from(text).normalize("NFC").into()
    }

    pub fn decomposed(text: &str) -> String {
        JsString::from(text).normalize("NFD").into()
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::char::canonical_combining_class;
    use unicode_normalization::{IsNormalized, is_nfc_quick};

    #[test]
    fn no_stable_character_changes_or_joins_another() {
        for character in super::STABLE.into_iter().flatten() {
            assert_eq!(is_nfc_quick(std::iter::once(character)), IsNormalized::Yes, "{character:?}");
            assert_eq!(canonical_combining_class(character), 0, "{character:?}");
        }
    }
}
