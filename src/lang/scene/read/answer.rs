//! Reads the `answer` of a field or a menu.

use std::ops::Range;

use super::formula::not_mathematics;
use super::reader::Reader;
use super::text;
use crate::algebra::{self, Form, Notation};
use crate::diagnostic::Report;
use crate::scene::code::Unit;
use crate::scene::entries::answer::{Answer, Interval, Pattern};
use crate::scene::entries::control::{FieldAnswer, MathField};
use crate::scene::lint::calls::{check_form_names, unknown_form};
use crate::syntax::{self, Expr, Kind, Snippet, markup, split_outside_brackets};

/// A maths answer with more square brackets than this is too long to be read anyway.
const MOST_BRACKETS: usize = 1000;

/// The answer of a plain field. Unless `only_text` says so, the answer's spelling tells whether it is a text.
pub fn of_field(reader: &mut Reader, id: &str, only_text: Option<bool>) -> Option<FieldAnswer> {
    let text = revealed(reader.text("answer")?);
    let is_open = only_text.is_none() && !reader.habits.strict_answers;
    let has_marks = text.trim_start().starts_with(['\'', '`', '*']);
    let words = (is_open && is_words(&text)).then(|| texts(&text, |word| Pattern::in_any_case(word.trim())));
    // `New York` cannot be an expression, while `Paris` and `a and b` can.
    let is_formula = |reader: &Reader| {
        let mut faults = Report::default();
        for alternative in split_outside_brackets(&text, '|') {
            syntax::formula(&alternative.trimmed(), reader.notation(), &mut faults);
        }
        !faults.has_errors()
    };
    let (answer, as_words) = match words {
        Some(words) if !is_formula(reader) => (words, None),
        _ if only_text == Some(true) || (is_open && has_marks) => (texts(&text, Pattern::parse), None),
        words => (numbers(reader, &text), words),
    };
    let tells_more = !reader.draft.habits().strict_answers;
    let valid_and_equivalent = tells_more.then(|| ["valid", "equivalent"].map(|name| reader.var_of(id, name)));
    Some(FieldAnswer { answer, as_words, ok: reader.var_of(id, "ok"), valid_and_equivalent })
}

/// Whether each alternative is only words, perhaps with the punctuation of a sentence.
fn is_words(text: &str) -> bool {
    text.split('|').map(str::trim).all(|words| {
        // `n!` is no exclamation.
        let ends: &[char] = if words.contains([' ', '¡']) { &['?', '.', '!'] } else { &['?', '.'] };
        let words = words.trim_start_matches(['¿', '¡']).trim_end_matches(ends);
        let may_be_prose = !words.contains(char::is_numeric) && !words.contains(" -") && !words.contains("- ");
        let marks = if may_be_prose { " '’,-" } else { " '’" };
        words.starts_with(char::is_alphabetic) && words.chars().all(|own| own.is_alphanumeric() || marks.contains(own))
    })
}

/// Patterns joined by `|` and `&`.
fn texts(text: &str, pattern: fn(&str) -> Pattern) -> Answer {
    let whole = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text);
    Answer::Texts(whole.split('|').map(|alternative| alternative.split('&').map(pattern).collect()).collect())
}

/// Values and intervals joined by `|` and `&`.
fn numbers(reader: &mut Reader, text: &Snippet) -> Answer {
    let mut alternatives = Vec::new();
    for alternative in split_outside_brackets(text, '|') {
        let parts = split_outside_brackets(&alternative, '&');
        alternatives.push(parts.iter().map(|part| interval(reader, &part.trimmed())).collect());
    }
    Answer::Numbers(alternatives)
}

/// The answer of a maths field, which is written as a pupil would type it, and may hold `[values]`.
pub fn of_math_field(reader: &mut Reader, id: &str) -> MathField {
    let written = reader.text("answer").map(revealed);
    let mut answer = Vec::new();
    if let Some(written) = &written {
        let values = values_in(written);
        if values.is_empty() && algebra::read(written, &Notation::of_author(true)).is_err() {
            reader.draft.report.push(not_mathematics(written, written.span()));
        }
        answer = text::parts(reader, written, values);
    }
    let [valid, equivalent, ok] = ["valid", "equivalent", "ok"].map(|name| reader.var_of(id, name));
    let answer_span = written.map_or(reader.span, |written| written.span());
    MathField { answer, answer_span, form: form(reader), valid, equivalent, ok }
}

/// Where the `[values]` of a maths answer are. The other square brackets are those of intervals, as in `[0,[p])`.
fn values_in(answer: &str) -> Vec<Range<usize>> {
    let mut values: Vec<Range<usize>> = Vec::new();
    for (at, _) in answer.match_indices('[').take(MOST_BRACKETS) {
        // The `[U]` of `]0,1[U]2,3[` lies between two intervals.
        let (before, after) = (answer[..at].trim_end(), answer[at + 1..].trim_start());
        let ends_interval = before.contains([',', ';'])
            && before.ends_with(|last: char| last.is_alphanumeric() || ")]∞".contains(last))
            && after.strip_prefix(['U', 'u', '∪']).is_some_and(|next| next.trim_start().starts_with(['[', ']', '(']));
        if !ends_interval && values.last().is_none_or(|last| last.end <= at) {
            values.extend(value_length(&answer[at..]).map(|length| at..at + length));
        }
    }
    values
}

/// The length of the `[expression]` with which a text starts, unless those brackets hold a list or do not close.
fn value_length(text: &str) -> Option<usize> {
    let (mut depth, mut is_quoted) = (0, false);
    for (at, character) in text.char_indices() {
        match character {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 1 => depth -= 1,
            ']' => return Some(at + 1),
            ')' | '}' | ',' | ';' if depth == 1 => return None,
            _ => {}
        }
    }
    None
}

/// The name of a form, or in square brackets an expression that gives one.
fn form(reader: &mut Reader) -> Option<Unit> {
    let written = reader.text("form")?.trimmed();
    if written.starts_with('[') {
        let unit = reader.compile(&markup::unbracketed(&written));
        if let Some(tree) = reader.draft.code.formula(unit) {
            check_form_names(tree, reader.draft.report);
        }
        return Some(unit);
    }
    if Form::named(&written).is_none() {
        reader.draft.report.push(unknown_form(&written, written.span()));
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
            ends: [number(reader, low), number(reader, high)],
            closed: [text.starts_with('['), text.ends_with(']')],
        },
        _ => Interval { ends: [number(reader, text); 2], closed: [true; 2] },
    }
}

/// An expression of the scene, or else a number as a pupil would type it, such as `3 x 10^8` or `2½`.
fn number(reader: &mut Reader, text: &Snippet) -> Unit {
    let mut faults = Report::default();
    syntax::formula(&text.trimmed(), reader.notation(), &mut faults);
    // The scene's language would take `x10` for a name. A comma or a `%` leaves a doubt, so those keep their errors.
    let is_typed = (faults.has_errors() || text.contains("x10^")) && !text.contains([',', '%']);
    match algebra::number_in(text, false).filter(|_| is_typed && !reader.habits.strict_answers) {
        Some(number) => reader.add(Expr::number(number, text.span())),
        None => reader.compile(text),
    }
}

/// Undoes the `krypto_` obfuscation, which keeps an answer from pupils who look at a page's source.
///
/// The text is in base 32: one digit is the key, and then each three hold a byte, shifted by an amount that varies.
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

/// By how many bits the obfuscation shifts the byte at `index`.
fn krypto_shift(index: usize, key: u32) -> u32 {
    let i = (index % 256) as f64;
    let n = f64::from(key);
    let wave = (i - n).sin() + (1.4 * i + n).sin() + (0.6 * i - n).sin() + (2.2 * i + n).sin();
    match (7.5 * wave).abs() as u32 / 2 % 8 {
        0 => 4,
        shift => shift,
    }
}
