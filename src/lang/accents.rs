//! Unicode's two ways to write an accented letter. A browser has the tables for them, which spares a pupil 50 kB.

pub use unicode_normalization::char::is_combining_mark;

/// No character below this one is changed by composing.
const FIRST_ACCENT: char = '\u{300}';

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

fn is_surely_composed(text: &str) -> bool {
    text.chars().all(|character| character < FIRST_ACCENT)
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
