//! Colours: literal, computed, gradients and patterns.

use super::file_name::FileName;
use crate::primitives::Rgba;
use crate::scene::code::Unit;
use crate::scene::habits::Habits;
use crate::syntax::keywords::{css_color, named_color};

impl Habits {
    /// Reads a colour that is written outright.
    pub fn parse_color(&self, text: &str) -> Option<Rgba> {
        if self.no_css_colors { parse_rgba(text) } else { parse_rgba_or_css(text) }
    }
}

/// Reads a colour written as a name, as `rrggbb`, or as `ttrrggbb`, whose first byte is transparency.
pub fn parse_rgba(text: &str) -> Option<Rgba> {
    let text = text.trim();
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let color = if is_hex { u32::from_str_radix(digits, 16).ok() } else { named_color(text) }?;
    Some(from_number(color))
}

/// Like `parse_rgba`, with the colour names of CSS that a scene file may also use.
pub fn parse_rgba_or_css(text: &str) -> Option<Rgba> {
    parse_rgba(text).or_else(|| css_color(text.trim()).map(from_number))
}

fn from_number(color: u32) -> Rgba {
    let [transparency, red, green, blue] = color.to_be_bytes();
    Rgba([red, green, blue, 255 - transparency])
}

/// The value, from 0 to 1, of a part of `(r,g,b,t)` that is a byte and not a formula.
///
/// Any bare lowercase hexadecimal number is a byte: `1` is 1/255, and `a` is not a variable.
pub fn channel_byte(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('0').filter(|rest| !rest.is_empty()).unwrap_or(text);
    u32::from_str_radix(digits, 16)
        .ok()
        .filter(|byte| format!("{byte:x}") == digits)
        .map(|byte| f64::from(byte) / 255.0)
}

/// What something is painted with.
#[derive(Clone, Debug)]
pub enum Color {
    Fixed(Rgba),
    /// Red, green, blue and transparency, each from 0 to 1.
    Channels([Unit; 4]),
    /// An expression that gives a colour as text.
    Computed(Unit),
    /// A linear gradient between two points, with the position and the colour of each stop.
    Gradient {
        ends: [Unit; 4],
        stops: Vec<(Unit, Rgba)>,
    },
    /// A picture, repeated.
    Pattern(FileName),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_four_bytes_is_transparency() {
        assert_eq!(parse_rgba("40ff8000"), Some(Rgba([255, 128, 0, 191])));
        assert_eq!(parse_rgba("naranja"), Some(Rgba::rgb(0xffc800)));
        assert_eq!(parse_rgba("+f8000"), None);
    }

    #[test]
    fn bare_hexadecimal_channels_are_bytes() {
        assert_eq!(
            ["ff", "10", "0a", "1.0", "k", "FF"].map(channel_byte),
            [Some(1.0), Some(16.0 / 255.0), Some(10.0 / 255.0), None, None, None]
        );
    }
}
