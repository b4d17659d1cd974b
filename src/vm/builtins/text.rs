//! Functions of text. Positions count UTF-16 units, as they do in Descartes.

use crate::assets::{Family, Font};
use crate::scene::builtins::Textual;
use crate::scene::color::parse_rgba;
use crate::vm::value::{Text, Value};
use crate::vm::{Machine, Outcome, number};

fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

fn between(text: &str, from: usize, to: usize) -> String {
    if text.is_ascii() {
        return text[from.min(text.len())..to.min(text.len())].into();
    }
    String::from_utf16_lossy(&text.encode_utf16().take(to).skip(from).collect::<Vec<_>>())
}

/// A negative index means "to the end", from the other.
fn substring(text: &str, i: f64, j: f64) -> String {
    match (i < 0.0, j < 0.0) {
        (true, true) => String::new(),
        (false, false) => between(text, (i as usize).min(j as usize), (i as usize).max(j as usize)),
        _ => between(text, i.max(j) as usize, usize::MAX),
    }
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

impl Machine {
    pub(super) fn textual(&mut self, function: Textual, arguments: &[Value]) -> Outcome<Value> {
        let number =
            |index| Some(self.number_or(arguments, index, 0.0)).filter(|number| !number.is_nan()).unwrap_or(0.0);
        if function == Textual::ToFixed {
            return Ok(self.new_text(number::shown(number(0), number(1), true, &self.decimal_symbol).as_str()));
        }
        let (text, other) = (self.text_at(arguments, 0), || self.text_at(arguments, 1).plain);
        let position = |found: Option<usize>| Ok(found.map_or(-1.0, |at| units(&text.plain[..at]) as f64).into());
        let channel =
            |index: usize| Ok(parse_rgba(&text.plain).map_or(0.0, |color| f64::from(color.0[index]) / 255.0).into());
        let result = match function {
            Textual::Num | Textual::ToFixed => {
                let spelled = arguments
                    .first()
                    .and_then(|argument| self.as_text(*argument))
                    .filter(|text| !text.plain.trim().is_empty());
                match spelled.map(|text| number::parse(&text.plain.replacen(',', ".", 1))) {
                    Some(number) if !number.is_nan() => return Ok(number.into()),
                    _ => "NaN".into(),
                }
            }
            Textual::Length => return Ok((units(&text.plain) as f64).into()),
            Textual::CharAt if number(1) <= -1.0 => String::new(),
            Textual::CharAt => between(&text.plain, number(1) as usize, (number(1) as usize).saturating_add(1)),
            Textual::Substring => substring(&text.plain, number(1), number(2)),
            Textual::IndexOf => return position(text.plain.find(&*other())),
            Textual::LastIndexOf => return position(text.plain.rfind(&*other())),
            Textual::Replace => {
                let (from, to) = (other(), self.text_at(arguments, 2));
                let count = if from.is_empty() { 0 } else { text.plain.matches(&*from).count() };
                self.check_text(count.saturating_mul(to.plain.len()))?;
                return Ok(self.new_text(Text::made_from(&text.plain.replacen(&*from, &to.plain, count), [&text, &to])));
            }
            Textual::Lower => text.plain.to_lowercase(),
            Textual::Upper => text.plain.to_uppercase(),
            Textual::Trim => text.plain.trim().into(),
            Textual::Red => return channel(0),
            Textual::Green => return channel(1),
            Textual::Blue => return channel(2),
            Textual::Hsv => hsv(number(0), number(1), number(2)),
            Textual::Width => {
                let style = self.text_at(arguments, 2).plain.to_uppercase();
                let font = Font {
                    family: Family::named(&other()),
                    bold: style.contains("BOLD"),
                    italic: style.contains("ITALIC"),
                    as_in_pages: self.measures_as_in_pages,
                };
                let size = number(3) as f32;
                self.pay(u32::try_from(200 * text.plain.len()).unwrap_or(u32::MAX), None)?;
                return Ok(f64::from(self.assets.fonts.width(&text.plain, font, size).round()).into());
            }
            Textual::Stem => return Ok(self.new_text(Text::literal(stem(&text.plain)))),
            Textual::Xml => xml(&text.plain),
        };
        self.check_text(result.len())?;
        Ok(self.new_text(Text::made_from(&result, [&text])))
    }
}
