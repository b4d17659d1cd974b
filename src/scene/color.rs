//! Colours: literal, computed, gradients and patterns.

use super::Unit;
use super::reader::Reader;
use super::text::FileName;
use crate::diagnostic::{Hint, Message, suggest};
use crate::primitives::Rgba;
use crate::syntax::keywords::{color_names, named_color};
use crate::syntax::{Snippet, split_outside_brackets};

/// A name, `rrggbb`, or `ttrrggbb`, whose first byte is transparency.
pub fn parse_rgba(text: &str) -> Option<Rgba> {
    let text = text.trim();
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let color = if is_hex { u32::from_str_radix(digits, 16).ok() } else { named_color(text) }?;
    let [transparency, red, green, blue] = color.to_be_bytes();
    Some(Rgba([red, green, blue, 255 - transparency]))
}

/// In `(r,g,b,t)`, a bare lowercase hexadecimal number is a byte: `1` is 1/255, and `a` is not a variable.
pub fn channel_byte(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('0').filter(|rest| !rest.is_empty()).unwrap_or(text);
    u32::from_str_radix(digits, 16)
        .ok()
        .filter(|byte| format!("{byte:x}") == digits)
        .map(|byte| f64::from(byte) / 255.0)
}

/// The text inside one pair of square brackets, or all of it.
pub fn unbracketed(text: &Snippet) -> Snippet {
    let trimmed = text.trim();
    let encloses = crate::syntax::markup::substitutions(trimmed).first() == Some(&(0..trimmed.len()));
    text.part(
        trimmed.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).filter(|_| encloses).unwrap_or(trimmed),
    )
}

#[derive(Clone, Debug)]
pub enum Color {
    Fixed(Rgba),
    Channels([Unit; 4]),
    /// An expression that gives a colour as text.
    Computed(Unit),
    Gradient {
        ends: [Unit; 4],
        stops: Vec<(Unit, Rgba)>,
    },
    Pattern(FileName),
}

impl Reader<'_, '_> {
    /// `None` if it is absent or `no`.
    pub fn color(&mut self, key: &str) -> Option<Color> {
        let text = self.text(key).filter(|text| !self.is(text, "no"))?.trimmed();
        let color = self.parse_color(&text);
        if color.is_none() {
            let hint = suggest(&text, color_names()).unwrap_or(Hint::ColorForms);
            self.fault(text.span(), Message::BadColor { value: text.chars().take(40).collect() }, hint);
        }
        color.or(Some(Color::Fixed(Rgba::BLACK)))
    }

    pub fn color_or(&mut self, key: &str, default: u32) -> Color {
        self.color(key).unwrap_or(Color::Fixed(Rgba::rgb(default)))
    }

    /// For a colour that may also be switched on by `yes`. `absent` tells whether it is on when not mentioned.
    pub fn switchable_color(&mut self, key: &str, default: u32, absent: bool) -> Option<Color> {
        match self.raw(key) {
            None => absent.then_some(Color::Fixed(Rgba::rgb(default))),
            Some(text) if self.is(&text, "yes") => Some(Color::Fixed(Rgba::rgb(default))),
            Some(_) => self.color(key),
        }
    }

    fn parse_color(&mut self, text: &Snippet) -> Option<Color> {
        let inside = |head: &str| text.strip_prefix(head)?.strip_suffix(')').map(|inner| text.part(inner));
        if let Some(color) = parse_rgba(text) {
            return Some(Color::Fixed(color));
        }
        if let Some(file) = inside("Pattern(") {
            return Some(Color::Pattern(self.parse_file_name(&file)));
        }
        if let Some(list) = inside("GradL(") {
            return self.gradient(&split_outside_brackets(&list, ','));
        }
        if let Some(parts) = inside("(").map(|list| split_outside_brackets(&list, ',')).filter(|parts| parts.len() > 2)
        {
            for part in parts.iter().take(3).filter(|part| &***part == "1" && self.is_native()).collect::<Vec<_>>() {
                self.warn(part.span(), Message::ByteChannel, Hint::Write { example: "(1.0,0,0)  ff0000" });
            }
            return Some(Color::Channels([0, 1, 2, 3].map(|index| match parts.get(index) {
                Some(part) if channel_byte(part).is_none() => self.compile(&unbracketed(part)),
                part => self.constant(part.and_then(|part| channel_byte(part)).unwrap_or(0.0)),
            })));
        }
        let is_mistyped_hex = text.starts_with('#')
            || (text.len() > 2
                && text.bytes().all(|c| c.is_ascii_hexdigit())
                && text.contains(|c: char| c.is_ascii_digit()));
        (self.is_scene_file() && !is_mistyped_hex).then(|| {
            let unit = self.compile(&unbracketed(text));
            self.build.code.colors.push(unit);
            Color::Computed(unit)
        })
    }

    fn gradient(&mut self, parts: &[Snippet]) -> Option<Color> {
        let (ends, stops) = parts.split_first_chunk::<4>()?;
        let stops = stops.iter().map(|stop| {
            let (position, color) = stop.trim().strip_prefix("stop|")?.rsplit_once('|')?;
            Some((self.compile(&stop.part(position)), parse_rgba(color)?))
        });
        let stops = stops.collect::<Option<Vec<_>>>().filter(|stops| !stops.is_empty())?;
        Some(Color::Gradient { ends: ends.each_ref().map(|end| self.compile(end)), stops })
    }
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
