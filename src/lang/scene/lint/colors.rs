//! Colours that are misspelt, or written as CSS has them, and the colour that each was meant to be.

use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::scene::entries::color::parse_rgba_or_css;
use crate::syntax::keywords::{color_names, css_colors};

/// Spanish names that Descartes lacks, each with its CSS name.
const SPANISH: [(&str, &str); 9] = [
    ("morado", "purple"),
    ("violeta", "violet"),
    ("lila", "plum"),
    ("marrón", "brown"),
    ("marron", "brown"),
    ("café", "brown"),
    ("celeste", "skyblue"),
    ("dorado", "gold"),
    ("transparente", "transparent"),
];

fn digits_of(text: &str) -> Option<&str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(digits)
}

/// What a scene file meant by a text that is no colour, if that can be told.
pub fn meant(text: &str) -> Option<Hint> {
    if let Some(digits) = digits_of(text).filter(|digits| digits.len() == 3) {
        return Some(Hint::DidYouMean { name: digits.chars().flat_map(|digit| [digit; 2]).collect() });
    }
    if let Some((_, name)) = SPANISH.iter().find(|(spanish, _)| *spanish == text.to_lowercase()) {
        return Some(Hint::DidYouMean { name: name.to_string() });
    }
    let names = color_names().chain(css_colors().map(|(name, _)| name)).filter(|name| !name.starts_with('#'));
    suggest(text, names.map(|name| -> &str { name }))
}

/// The warning for a text that is given as a colour and is none, or is likely not the one that was meant.
pub fn of_text(text: &str, span: Span) -> Option<Diagnostic> {
    if text.is_empty() || parse_rgba_or_css(text).is_some() {
        return opacity_last(text.trim(), span);
    }
    let warning = Diagnostic::warning(span, Message::BadColor { value: text.chars().take(40).collect() });
    Some(warning.hint(meant(text).unwrap_or(Hint::ColorForms)))
}

/// The warning for eight digits that were meant as the `rrggbbaa` of CSS, and are read as `ttrrggbb`.
///
/// Either reading is a colour, so a warning needs evidence: the colour is invisible, or has the `#` and the final `ff` of CSS.
/// Invisible black and white are how Descartes says "none", and a tinted white or blue ends in `ff` by itself.
pub fn opacity_last(text: &str, span: Span) -> Option<Diagnostic> {
    let digits = digits_of(text).filter(|digits| digits.len() == 8)?.to_lowercase();
    let (transparency, shown) = digits.split_at(2);
    let (color, opacity) = digits.split_at(6);
    let message = match (transparency, shown) {
        ("ff", "000000" | "ffffff") => return None,
        ("ff", _) => Message::InvisibleColor { value: text.into() },
        (_, "ffffff" | "0000ff") if transparency != "00" => return None,
        _ if text.starts_with('#') && opacity == "ff" => {
            Message::TransparencyFirst { value: text.into(), shown: shown.into() }
        }
        _ => return None,
    };
    let name = match u8::from_str_radix(opacity, 16).ok()? {
        // With no opacity it would be invisible in CSS too, so the `ff` was meant as "solid".
        0 => shown.into(),
        255 => color.into(),
        opacity => format!("{:02x}{color}", 255 - opacity),
    };
    Some(Diagnostic::warning(span, message).hint(Hint::DidYouMean { name }))
}
