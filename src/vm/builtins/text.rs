//! Functions of text. Positions count UTF-16 units, as they do in Descartes.

use std::ops::Range;

use escena_lang::assets::{Family, Font, splitting};

use super::call::Call;
use super::spelling;
use crate::bounds::fault::Outcome;
use crate::values::number;
use crate::values::text::{Origin, Text};
use crate::values::value::Value;

pub fn length(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0).plain;
    Ok(Value(if call.context.state.is_ascii(call.value(0)) { text.len() } else { units(&text) } as f64))
}

pub fn char_at(call: &mut Call) -> Outcome<Value> {
    let index = call.number_or_zero(1);
    let wanted = if index <= -1.0 { 0..0 } else { index as usize..(index as usize).saturating_add(1) };
    call.give_text(between(call, wanted))
}

pub fn substring(call: &mut Call) -> Outcome<Value> {
    call.give_text(between(call, substring_range(call.number_or_zero(1), call.number_or_zero(2))))
}

pub fn index_of(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0).plain;
    Ok(position(&text, text.find(&*call.text(1).plain)))
}

pub fn last_index_of(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0).plain;
    Ok(position(&text, text.rfind(&*call.text(1).plain)))
}

pub fn replace(call: &mut Call) -> Outcome<Value> {
    let (text, old, new) = (call.text(0), call.text(1).plain, call.text(2));
    let mut result = Text::default();
    let mut done = 0;
    if !old.is_empty() {
        for (start, _) in text.plain.match_indices(&*old) {
            result.push_part(&text, done..start);
            result.push_view(&new);
            call.context.check_text(result.plain.len())?;
            done = start + old.len();
        }
    }
    result.push_part(&text, done..text.plain.len());
    call.give_text(result)
}

pub fn lower(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0);
    call.give_text(text.derived(&text.plain.to_lowercase()))
}

pub fn upper(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0);
    call.give_text(text.derived(&text.plain.to_uppercase()))
}

pub fn trim(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0);
    call.give_text(text.slice(text.plain.trim()))
}

pub fn to_fixed(call: &mut Call) -> Outcome<Value> {
    call.give_text(number::shown(call.number_or_zero(0), call.number_or_zero(1), true, &call.context.decimal_symbol))
}

pub fn num(call: &mut Call) -> Outcome<Value> {
    match call.context.state.as_str(call.value(0)).and_then(spelled_number) {
        Some(number) => Ok(number.into()),
        None => call.give_text("NaN"),
    }
}

pub fn width(call: &mut Call) -> Outcome<Value> {
    let style = call.text(2).plain.to_uppercase();
    let font = Font {
        family: Family::named(&call.text(1).plain),
        bold: style.contains("BOLD"),
        italic: style.contains("ITALIC"),
        as_in_pages: call.context.program.habits.descartes_text_widths,
        is_unadjusted: call.context.program.habits.era.no_own_fonts,
    };
    let pixels = call.context.assets.fonts.width(&call.text(0).plain, font, call.number_or_zero(3) as f32);
    Ok(f64::from(pixels.round()).into())
}

pub fn same_word(call: &mut Call) -> Outcome<Value> {
    Ok((spelling::plain_word(&call.text(0).plain) == spelling::plain_word(&call.text(1).plain)).into())
}

pub fn without_accents(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0);
    call.give_text(text.derived(&spelling::without_accents(&text.plain)))
}

pub fn letters(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0);
    let letters: Vec<_> = spelling::letters(&text.plain).iter().map(|letter| text.derived(letter)).collect();
    let cells = letters.into_iter().map(|letter| call.context.new_text(letter)).collect::<Outcome<_>>()?;
    call.give_vector(cells)
}

pub fn stem(call: &mut Call) -> Outcome<Value> {
    let path = call.text(0);
    call.give_text(Text::with_origin(splitting::stem(&path.plain).into(), path.origin().or(Some(Origin::File))))
}

/// Escapes a text for XML content and for either kind of quotes. Characters that XML forbids are dropped.
pub fn xml(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0);
    let is_allowed =
        |c: &char| (!c.is_control() || matches!(c, '\t' | '\n' | '\r')) && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let escaped = htmlize::escape_all_quotes(text.plain.chars().filter(is_allowed).collect::<String>());
    call.give_text(text.derived(&escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;")))
}

/// The number that a text spells, which may have a decimal comma.
pub fn spelled_number(text: &str) -> Option<f64> {
    Some(number::parse(&text.replacen(',', ".", 1))).filter(|number| !number.is_nan() && !text.trim().is_empty())
}

fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// Converts a byte offset to a position in UTF-16 units. `None` gives -1.
fn position(text: &str, found: Option<usize>) -> Value {
    Value(found.map_or(-1.0, |byte| units(&text[..byte]) as f64))
}

/// The range between two indices, in either order. If one is negative, the range runs from the other to the end.
fn substring_range(i: f64, j: f64) -> Range<usize> {
    match (i < 0.0, j < 0.0) {
        (true, true) => 0..0,
        (false, false) => i.min(j) as usize..i.max(j) as usize,
        _ => i.max(j) as usize..usize::MAX,
    }
}

/// A range of UTF-16 units of the first argument. A character that the range cuts in two becomes U+FFFD.
fn between(call: &Call, wanted: Range<usize>) -> Text {
    let text = &call.text(0);
    if call.context.state.is_ascii(call.value(0)) {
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
