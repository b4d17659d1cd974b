//! Reads colours: literal, computed, gradients and patterns.

use super::file_name;
use super::reader::Reader;
use crate::diagnostic::{Hint, Message, suggest};
use crate::primitives::Rgba;
use crate::scene::entries::color::{Color, channel_byte, parse_rgba};
use crate::scene::lint;
use crate::syntax::keywords::color_names;
use crate::syntax::markup::unbracketed;
use crate::syntax::{Snippet, split_outside_brackets};

/// A colour, or `None` if it is absent or `no`. A colour that cannot be read is black.
pub fn read(reader: &mut Reader, key: &str) -> Option<Color> {
    let text = reader.text(key).filter(|text| !reader.spells(text, "no"))?.trimmed();
    let color = parse(reader, &text).unwrap_or_else(|| {
        let meant =
            if reader.habits.no_css_colors { suggest(&text, color_names()) } else { lint::colors::meant(&text) };
        let hint = meant.unwrap_or(Hint::ColorForms);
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
        if let Some(warning) =
            lint::colors::opacity_last(text, text.span()).filter(|_| !reader.habits.ignores_likely_slips)
        {
            reader.draft.report.push(warning);
        }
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

/// Warns of channels that are written as in CSS, and mean something else here.
fn warn_of_misread_channels(reader: &mut Reader, parts: &[Snippet]) {
    let whole = parts[0].span().to(parts[parts.len() - 1].span());
    let bytes: Vec<u8> = parts.iter().take(3).filter_map(|part| part.trim().parse::<u8>().ok()).collect();
    // 0 and 255 come out right as they are.
    if bytes.len() == 3 && bytes.iter().any(|byte| *byte > 99) && bytes.iter().any(|byte| !matches!(byte, 0 | 255)) {
        let name = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        reader.warn_of_slip(whole, Message::DecimalChannels, Hint::DidYouMean { name });
    } else if let Some(one) = parts.iter().take(3).find(|part| &***part == "1") {
        reader.warn_of_slip(one.span(), Message::ByteChannel, Hint::Write { example: "(1.0,0,0)  ff0000" });
    } else if let Some(fourth) = parts.get(3).filter(|part| matches!(part.trim(), "1.0" | "ff" | "255")) {
        reader.warn_of_slip(fourth.span(), Message::InvisibleChannels, Hint::DidYouMean { name: "0".into() });
    }
}

/// Reads the parts of `(r,g,b)` or `(r,g,b,t)`.
fn channels(reader: &mut Reader, parts: &[Snippet]) -> Color {
    warn_of_misread_channels(reader, parts);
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
