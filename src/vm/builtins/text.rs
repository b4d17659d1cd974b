//! Functions of text. Positions count UTF-16 units, as they do in Descartes.

use std::ops::Range;

use escena_lang::assets::{Family, Font};
use escena_lang::scene::builtins::Textual;

use super::arguments::Arguments;
use super::spelling;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::run::context::Context;
use crate::values::number;
use crate::values::text::{Origin, Text, TextView};
use crate::values::value::Value;

pub fn call(context: &mut Context, function: Textual, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    // These functions take NaN for 0.
    let number = |index| Some(arguments.number(index)).filter(|number| !number.is_nan()).unwrap_or(0.0);
    if function == Textual::ToFixed {
        return context.new_text(number::shown(number(0), number(1), true, &context.decimal_symbol));
    }
    let text = arguments.text(0);
    let is_ascii = context.state.is_ascii(arguments.value(0));
    let result = match function {
        Textual::Num | Textual::ToFixed => match context.state.as_str(arguments.value(0)).and_then(spelled_number) {
            Some(number) => return Ok(number.into()),
            None => "NaN".into(),
        },
        Textual::Length => return Ok(Value(if is_ascii { text.plain.len() } else { units(&text.plain) } as f64)),
        Textual::CharAt if number(1) <= -1.0 => Text::default(),
        Textual::CharAt => between(&text, is_ascii, number(1) as usize..(number(1) as usize).saturating_add(1)),
        Textual::Substring => between(&text, is_ascii, substring_range(number(1), number(2))),
        Textual::IndexOf => return Ok(position(&text.plain, text.plain.find(&*arguments.text(1).plain))),
        Textual::LastIndexOf => return Ok(position(&text.plain, text.plain.rfind(&*arguments.text(1).plain))),
        Textual::Replace => replace(context, &text, &arguments.text(1).plain, &arguments.text(2))?,
        Textual::Lower => text.derived(&text.plain.to_lowercase()),
        Textual::Upper => text.derived(&text.plain.to_uppercase()),
        Textual::Trim => text.slice(text.plain.trim()),
        Textual::Red => return Ok(channel(context, &text.plain, 0)),
        Textual::Green => return Ok(channel(context, &text.plain, 1)),
        Textual::Blue => return Ok(channel(context, &text.plain, 2)),
        Textual::Hsv => hsv(number(0), number(1), number(2)).into(),
        Textual::Width => return width(context, values, number(3)),
        Textual::Stem => Text::with_origin(stem(&text.plain).into(), text.origin().or(Some(Origin::File))),
        Textual::Xml => text.derived(&xml(&text.plain)),
        Textual::WithoutAccents => {
            context.budget.charge(cost::RESPELLED_BYTES.times(text.plain.len()));
            text.derived(&spelling::without_accents(&text.plain))
        }
        Textual::SameWord => {
            let other = arguments.text(1);
            context.budget.charge(cost::RESPELLED_BYTES.times(text.plain.len() + other.plain.len()));
            return Ok((spelling::plain_word(&text.plain) == spelling::plain_word(&other.plain)).into());
        }
    };
    context.new_text(result)
}

/// The number that a text spells, which may have a decimal comma.
pub fn spelled_number(text: &str) -> Option<f64> {
    Some(number::parse(&text.replacen(',', ".", 1))).filter(|number| !number.is_nan() && !text.trim().is_empty())
}

fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// Where a byte is, in units, or -1 if none was found.
fn position(text: &str, found: Option<usize>) -> Value {
    Value(found.map_or(-1.0, |byte| units(&text[..byte]) as f64))
}

/// A negative index means "to the end", from the other.
fn substring_range(i: f64, j: f64) -> Range<usize> {
    match (i < 0.0, j < 0.0) {
        (true, true) => 0..0,
        (false, false) => i.min(j) as usize..i.max(j) as usize,
        _ => i.max(j) as usize..usize::MAX,
    }
}

/// Some units of a text. A character that they cut in two becomes U+FFFD.
fn between(text: &TextView, is_ascii: bool, wanted: Range<usize>) -> Text {
    if is_ascii {
        return text.part(wanted.start.min(text.plain.len())..wanted.end.min(text.plain.len()));
    }
    let mut result = Text::default();
    let mut unit = 0;
    for (byte, character) in text.plain.char_indices() {
        if unit >= wanted.end {
            break;
        }
        match (unit..unit + character.len_utf16()).filter(|unit| wanted.contains(unit)).count() {
            0 => {}
            count if count == character.len_utf16() => result.push_part(text, byte..byte + character.len_utf8()),
            _ => result.plain.push(char::REPLACEMENT_CHARACTER),
        }
        unit += character.len_utf16();
    }
    result
}

fn replace(context: &Context, text: &TextView, old: &str, new: &TextView) -> Outcome<Text> {
    if old.is_empty() {
        return Ok(text.to_text());
    }
    let mut result = Text::default();
    let mut done = 0;
    for (start, _) in text.plain.match_indices(old) {
        result.push_part(text, done..start);
        result.push_view(new);
        context.check_text(result.plain.len())?;
        done = start + old.len();
    }
    result.push_part(text, done..text.plain.len());
    Ok(result)
}

/// One channel of a colour, from 0 to 1.
fn channel(context: &Context, color: &str, index: usize) -> Value {
    Value(context.program.habits.parse_color(color).map_or(0.0, |color| f64::from(color.0[index]) / 255.0))
}

/// `_strWidth_(text, family, style, size)`
fn width(context: &mut Context, values: &[Value], size: f64) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    let text = arguments.text(0).plain.into_owned();
    let style = arguments.text(2).plain.to_uppercase();
    let font = Font {
        family: Family::named(&arguments.text(1).plain),
        bold: style.contains("BOLD"),
        italic: style.contains("ITALIC"),
        as_in_pages: context.program.habits.descartes_text_widths,
    };
    context.pay(cost::MEASURED_BYTES.times(text.len()))?;
    Ok(f64::from(context.assets.fonts.width(&text, font, size as f32).round()).into())
}

fn hsv(hue: f64, saturation: f64, value: f64) -> String {
    let (sector, chroma) =
        (number::modulo(hue.trunc(), 360.0) / 60.0, value.clamp(0.0, 1.0) * saturation.clamp(0.0, 1.0));
    let channel = |offset: f64| {
        let position = (offset + sector) % 6.0;
        (255.0 * (value.clamp(0.0, 1.0) - chroma * position.min(4.0 - position).clamp(0.0, 1.0)) + 1e-9) as u8
    };
    format!("{:02x}{:02x}{:02x}", channel(5.0), channel(3.0), channel(1.0))
}

fn stem(path: &str) -> &str {
    let name = path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Safe in XML text and in either kind of quotes. Characters that XML forbids are dropped.
fn xml(text: &str) -> String {
    let allowed = text
        .chars()
        .filter(|c| (!c.is_control() || matches!(c, '\t' | '\n' | '\r')) && !matches!(c, '\u{fffe}' | '\u{ffff}'));
    let escaped = htmlize::escape_all_quotes(allowed.collect::<String>());
    escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;")
}
