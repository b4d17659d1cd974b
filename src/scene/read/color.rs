//! Reads colours: literal, computed, gradients and patterns.

use super::file_name;
use super::reader::Reader;
use crate::diagnostic::{Hint, Message, suggest};
use crate::primitives::Rgba;
use crate::scene::color::{Color, channel_byte, parse_rgba};
use crate::syntax::keywords::color_names;
use crate::syntax::markup::unbracketed;
use crate::syntax::{Snippet, split_outside_brackets};

/// A colour, or `None` if it is absent or `no`. One that cannot be read is black.
pub fn read(reader: &mut Reader, key: &str) -> Option<Color> {
    let text = reader.text(key).filter(|text| !reader.spells(text, "no"))?.trimmed();
    let color = parse(reader, &text).unwrap_or_else(|| {
        let hint = suggest(&text, color_names()).unwrap_or(Hint::ColorForms);
        reader.fault(text.span(), Message::BadColor { value: text.chars().take(40).collect() }, hint);
        Color::Fixed(Rgba::BLACK)
    });
    Some(color)
}

/// A colour, or the `rrggbb` of `default` if it is absent or `no`.
pub fn read_or(reader: &mut Reader, key: &str, default: u32) -> Color {
    read(reader, key).unwrap_or(Color::Fixed(Rgba::rgb(default)))
}

/// Whether something that a colour switches on is there when its attribute is absent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfAbsent {
    On,
    Off,
}

/// The colour of something that may be left out, such as a grid. `yes` switches it on in the colour `usual`.
pub fn read_switch(reader: &mut Reader, key: &str, usual: u32, if_absent: IfAbsent) -> Option<Color> {
    let usual = Color::Fixed(Rgba::rgb(usual));
    match reader.raw(key) {
        None => (if_absent == IfAbsent::On).then_some(usual),
        Some(text) if reader.spells(&text, "yes") => Some(usual),
        Some(_) => read(reader, key),
    }
}

fn parse(reader: &mut Reader, text: &Snippet) -> Option<Color> {
    let inside = |head: &str| text.strip_prefix(head)?.strip_suffix(')').map(|inner| text.part(inner));
    if let Some(color) = parse_rgba(text) {
        return Some(Color::Fixed(color));
    }
    if let Some(file) = inside("Pattern(") {
        return Some(Color::Pattern(file_name::parse(reader, &file)));
    }
    if let Some(list) = inside("GradL(") {
        return gradient(reader, &split_outside_brackets(&list, ','));
    }
    if let Some(list) = inside("(") {
        let parts = split_outside_brackets(&list, ',');
        if parts.len() > 2 {
            return Some(channels(reader, &parts));
        }
    }
    if reader.habits.no_computed_colors || is_mistyped_hex(text) {
        return None;
    }
    let unit = reader.compile(&unbracketed(text));
    reader.draft.code.colors.push(unit);
    Some(Color::Computed(unit))
}

/// Whether a text that is no colour was surely meant as `rrggbb`, and not as an expression.
fn is_mistyped_hex(text: &str) -> bool {
    let is_hex = text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    text.starts_with('#') || (is_hex && text.contains(|c: char| c.is_ascii_digit()))
}

/// Reads the parts of `(r,g,b)` or `(r,g,b,t)`.
fn channels(reader: &mut Reader, parts: &[Snippet]) -> Color {
    for part in parts.iter().take(3) {
        if &**part == "1" {
            reader.warn_of_slip(part.span(), Message::ByteChannel, Hint::Write { example: "(1.0,0,0)  ff0000" });
        }
    }
    Color::Channels([0, 1, 2, 3].map(|index| match parts.get(index) {
        None => reader.constant(0.0),
        Some(part) => match channel_byte(part) {
            Some(share) => reader.constant(share),
            None => reader.compile(&unbracketed(part)),
        },
    }))
}

/// Reads the parts of `GradL(x1,y1,x2,y2,stop|position|colour,…)`.
fn gradient(reader: &mut Reader, parts: &[Snippet]) -> Option<Color> {
    let (ends, written_stops) = parts.split_first_chunk::<4>()?;
    let mut stops = Vec::new();
    for stop in written_stops {
        let (position, color) = stop.trim().strip_prefix("stop|")?.rsplit_once('|')?;
        stops.push((reader.compile(&stop.part(position)), reader.habits.parse_color(color)?));
    }
    if stops.is_empty() {
        return None;
    }
    Some(Color::Gradient { ends: ends.each_ref().map(|end| reader.compile(end)), stops })
}
