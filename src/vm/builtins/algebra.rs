//! Functions of mathematics that is written in a text: `equivalent`, `evaluate`, `math_answer`, `fill` and `latex`.

use std::cell::RefCell;

use escena_lang::algebra::{self, Form, Notation, Question, Statement, Verdict};
use escena_lang::scene::part::MATH_ANSWER;
use escena_lang::scene::unknown_form;
use escena_lang::syntax::latex::{self, Piece};
use escena_lang::syntax::markup;

use super::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::data::Data;
use crate::values::number;
use crate::values::value::Value;

/// How many parsed texts are cached.
const MOST_KEPT: usize = 8;

/// A text, its thousands separator, and the statement that it was parsed to.
type Recent = (String, Option<char>, Option<Statement>);

thread_local! {
    /// The texts that `evaluate` has recently parsed, since a graph asks for the same text at every pixel.
    static RECENT: RefCell<Vec<Recent>> = RefCell::default();
}

/// `_Eval_()` with no argument. A call that has an argument compiles to an instruction of its own.
pub fn eval_of_nothing(_: &mut Call) -> Outcome<Value> {
    Ok(Value::ZERO)
}

pub fn latex(call: &mut Call) -> Outcome<Value> {
    call.give_text(call.text(0).with_formulas())
}

/// An argument that is a text or a number, as a text.
fn mathematics_in(call: &Call, index: usize) -> String {
    match call.context.state.as_str(call.value(index)) {
        Some(text) => text.to_owned(),
        None => algebra::computed_number(call.number_or(index, f64::NAN)),
    }
}

/// The form that an argument names. An absent or empty argument names none.
fn form_in(call: &Call, index: usize) -> Outcome<Option<Form>> {
    let name = call.text(index).plain;
    match Form::named(&name) {
        None if !name.trim().is_empty() => Err(unknown_form(&name, call.context.budget.place).into()),
        form => Ok(form),
    }
}

pub fn math_answer(call: &mut Call) -> Outcome<Value> {
    form_in(call, 1)?;
    let state = &call.context.state;
    let values: Vec<_> = call
        .cells(2)
        .chunks_exact(2)
        .map(|pair| (state.to_text(pair[0]).plain.into(), state.to_number(pair[1])))
        .collect();
    let cells = [MATH_ANSWER, &algebra::values::with_values(&mathematics_in(call, 0), &values), &call.text(1).plain]
        .map(Data::from);
    call.context.value_of(&Data::List(cells.into()))
}

pub fn equivalent(call: &mut Call) -> Outcome<Value> {
    let [given, answer] = [0, 1].map(|index| mathematics_in(call, index));
    let form = form_in(call, 2)?;
    call.context.pay(cost::JUDGED_BYTES.times(given.len() + answer.len()))?;
    let question = Question::new(&answer, &*call.context.decimal_symbol == ",");
    Ok((question.mark(&given, form) == Ok(Verdict::Right)).into())
}

pub fn evaluate(call: &mut Call) -> Outcome<Value> {
    Ok(value_of_text(call, &*call.context.decimal_symbol == ",").into())
}

/// The arguments are a text, and then each of its letters followed by its value.
fn value_of_text(call: &Call, has_decimal_comma: bool) -> f64 {
    let pairs = call.values.get(1..).unwrap_or_default().chunks_exact(2);
    let state = &call.context.state;
    let letters: Vec<_> = pairs.filter_map(|pair| Some((state.as_str(pair[0])?, state.to_number(pair[1])))).collect();
    let text = call.text(0);
    let notation = if text.origin().is_none() { Notation::default() } else { Notation::of_pupil(has_decimal_comma) };
    RECENT.with_borrow_mut(|recent| {
        let is_known = |(known, mark, _): &Recent| *known == text.plain && *mark == notation.thousands_mark;
        let position = recent.iter().position(is_known).unwrap_or_else(|| {
            recent.truncate(MOST_KEPT - 1);
            let statement = algebra::read(&text.plain, &notation).ok();
            recent.insert(0, (text.plain.to_string(), notation.thousands_mark, statement));
            0
        });
        let (.., statement) = &recent[position];
        statement.as_ref().map_or(f64::NAN, |statement| algebra::evaluate(statement, &letters))
    })
}

pub fn fill(call: &mut Call) -> Outcome<Value> {
    let state = &call.context.state;
    let pairs: Vec<_> =
        call.cells(1).chunks_exact(2).map(|pair| (state.to_text(pair[0]).plain.into_owned(), pair[1])).collect();
    let text = call.text(0);
    // A value as a scene would write it.
    let literal = |expression: &str| {
        let (_, value) =
            pairs.iter().find(|(name, _)| name == expression.trim() || *name == format!("[{}]", expression.trim()))?;
        Some(match state.as_str(*value) {
            Some(text) => format!("'{}'", text.replace('\'', "’")),
            None => algebra::computed_number(state.to_number(*value)),
        })
    };
    let mut filled = String::new();
    let mut done = 0;
    for range in markup::insertions(&text.plain, true) {
        let insertion = &text.plain[range.clone()];
        filled += &text.plain[done..range.start];
        done = range.end;
        filled += &match insertion.strip_prefix('[').map(|inner| literal(inner.trim_end_matches(']'))) {
            Some(Some(value)) => match value.parse() {
                Ok(number) => number::shown(number, FILLED_DECIMALS, false, &call.context.decimal_symbol),
                Err(_) => value.trim_matches('\'').into(),
            },
            Some(None) => insertion.into(),
            None => filled_formula(latex::inside(insertion), &literal),
        };
    }
    filled += &text.plain[done..];
    call.give_text(text.derived(&filled))
}

/// How many decimals `fill` shows at most.
const FILLED_DECIMALS: f64 = 6.0;

/// A formula with the values that `literal` gives in each `\var` and `\tidy`.
fn filled_formula(inside: &str, literal: &dyn Fn(&str) -> Option<String>) -> String {
    let value = |expression: &str| literal(expression).map(|value| format!("\\var{{{value}}}"));
    // In `\tidy`, `ax` is a product.
    let of_word = |word: &str| {
        let of_letter = |letter: &str| value(letter).unwrap_or(letter.into());
        let is_a_product = !algebra::is_function(word) && word.len() <= 3 && !matches!(word, "var" | "pi");
        value(word).or_else(|| is_a_product.then(|| word.split_inclusive(|_| true).map(of_letter).collect()))
    };
    let piece = |piece| match piece {
        Piece::Latex(latex) => latex.to_owned(),
        Piece::Value(expression) => value(expression).unwrap_or_else(|| format!("\\var{{{expression}}}")),
        Piece::Tidy(expression) => format!("\\tidy{{{}}}", algebra::values::with_words(expression, &of_word)),
    };
    format!("{}{}{}", latex::OPEN, latex::pieces(inside).into_iter().map(piece).collect::<String>(), latex::CLOSE)
}
