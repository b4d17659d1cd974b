//! Reads the `answer` of a field or a menu.

use super::formula::not_mathematics;
use super::reader::Reader;
use super::text;
use crate::algebra::{self, Form};
use crate::diagnostic::{Hint, suggest};
use crate::scene::answer::{Answer, Interval, Pattern};
use crate::scene::code::Unit;
use crate::scene::control::MathField;
use crate::syntax::{Expr, Kind, Snippet, markup, split_outside_brackets};

/// The answer of a field that holds text: patterns joined by `|` and `&`.
pub fn of_text_field(reader: &mut Reader) -> Option<Answer> {
    let text = revealed(reader.text("answer")?);
    let whole = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&text);
    let alternatives = whole.split('|').map(|alternative| alternative.split('&').map(Pattern::parse).collect());
    Some(Answer::Texts(alternatives.collect()))
}

/// The answer of a field that holds a number: values and intervals joined by `|` and `&`.
pub fn of_number_field(reader: &mut Reader) -> Option<Answer> {
    let text = revealed(reader.text("answer")?);
    let mut alternatives = Vec::new();
    for alternative in split_outside_brackets(&text, '|') {
        let parts = split_outside_brackets(&alternative, '&');
        alternatives.push(parts.iter().map(|part| interval(reader, &part.trimmed())).collect());
    }
    Some(Answer::Numbers(alternatives))
}

/// The answer of a maths field, which is written as a pupil would type it, and may hold `[values]`.
pub fn of_math_field(reader: &mut Reader, id: &str) -> MathField {
    let written = reader.text("answer").map(revealed);
    let mut answer = Vec::new();
    if let Some(written) = &written {
        let values = markup::substitutions(written);
        if values.is_empty() && algebra::read(written).is_err() {
            reader.draft.report.push(not_mathematics(written, written.span()));
        }
        answer = text::parts(reader, written, values);
    }
    let [valid, equivalent, ok] = ["valid", "equivalent", "ok"].map(|name| reader.var_of(id, name));
    let answer_span = written.map_or(reader.span, |written| written.span());
    MathField { answer, answer_span, form: form(reader), valid, equivalent, ok }
}

/// The name of a form, or in square brackets an expression that gives one.
fn form(reader: &mut Reader) -> Option<Unit> {
    let written = reader.text("form")?.trimmed();
    if written.starts_with('[') {
        return Some(reader.compile(&markup::unbracketed(&written)));
    }
    if Form::named(&written).is_none() {
        let names = Form::NAMED.map(|(name, _)| name);
        let hint = suggest(&written, names).unwrap_or(Hint::OneOf { choices: names.join(", ") });
        reader.bad_value("form", &written, hint);
    }
    Some(reader.add(Expr { kind: Kind::Text((*written).into()), span: written.span() }))
}

/// The answer of a menu, which is the first whole number in the text.
pub fn of_menu(reader: &mut Reader) -> Option<f64> {
    let text = revealed(reader.text("answer")?);
    text.split(|c: char| !c.is_ascii_digit() && c != '-').find_map(|part| part.parse().ok())
}

fn interval(reader: &mut Reader, text: &Snippet) -> Interval {
    let inner = text.strip_prefix(['(', '[']).and_then(|inner| inner.strip_suffix([')', ']']));
    match inner.map(|inner| split_outside_brackets(&text.part(inner), ',')).as_deref() {
        Some([low, high]) => Interval {
            ends: [reader.compile(low), reader.compile(high)],
            closed: [text.starts_with('['), text.ends_with(']')],
        },
        _ => Interval { ends: [reader.compile(text); 2], closed: [true; 2] },
    }
}

/// Undoes the `krypto_` disguise, which keeps an answer from pupils who look at a page's source.
///
/// It is written in base 32: one digit is the key, and then each three hold a byte, shifted by an amount that varies.
fn revealed(text: Snippet) -> Snippet {
    let Some(code) = text.strip_prefix("krypto_") else { return text };
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(32)).collect();
    let Some((&key, triples)) = digits.split_first() else { return text };
    let mut plain = String::new();
    for (index, triple) in triples.chunks_exact(3).enumerate() {
        let shifted = triple[0] | triple[1] << 5 | triple[2] << 10;
        plain.push(char::from((shifted >> krypto_shift(index, key)) as u8 ^ 128));
    }
    Snippet::made_up(&plain, text.span())
}

/// By how many bits the disguise shifts the byte at `index`.
fn krypto_shift(index: usize, key: u32) -> u32 {
    let i = (index % 256) as f64;
    let n = f64::from(key);
    let wave = (i - n).sin() + (1.4 * i + n).sin() + (0.6 * i - n).sin() + (2.2 * i + n).sin();
    match (7.5 * wave).abs() as u32 / 2 % 8 {
        0 => 4,
        shift => shift,
    }
}
