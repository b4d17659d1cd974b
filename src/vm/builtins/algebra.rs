//! Functions of mathematics that is written in a text: `equivalent`, `evaluate` and `latex`.

use std::cell::RefCell;

use escena_lang::algebra::{
    Form, Notation, Question, Statement, Verdict, {self},
};
use escena_lang::scene::builtins::Algebraic;
use escena_lang::scene::unknown_form;

use super::arguments::Arguments;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::run::context::Context;
use crate::values::value::Value;

/// How many texts stay read.
const MOST_KEPT: usize = 8;

/// A text, the mark that parts its thousands, and what it was read as.
type Recent = (String, Option<char>, Option<Statement>);

thread_local! {
    /// The texts that `evaluate` has lately read, since a graph asks for the same one at every pixel.
    static RECENT: RefCell<Vec<Recent>> = RefCell::default();
}

pub fn call(context: &mut Context, function: Algebraic, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    let has_decimal_comma = &*context.decimal_symbol == ",";
    match function {
        Algebraic::Latex => {
            let text = arguments.text(0).with_formulas();
            context.new_text(text)
        }
        Algebraic::Evaluate => {
            let (length, value) = (arguments.text(0).plain.len(), evaluate(arguments, has_decimal_comma));
            context.pay(cost::CALCULATED_BYTES.times(length))?;
            Ok(if value.is_nan() { f64::NAN } else { value }.into())
        }
        Algebraic::Equivalent => {
            let [given, answer] = [0, 1].map(|index| match context.state.as_str(arguments.value(index)) {
                Some(text) => text.to_owned(),
                None => algebra::computed_number(arguments.number_or(index, f64::NAN)),
            });
            let name = if values.len() > 2 { arguments.text(2).plain.to_string() } else { String::new() };
            let form = Form::named(&name);
            if form.is_none() && !name.trim().is_empty() {
                return Err(unknown_form(&name, context.budget.place).into());
            }
            context.pay(cost::JUDGED_BYTES.times(given.len() + answer.len()))?;
            let question = Question::new(&answer, has_decimal_comma);
            Ok((question.mark(&given, form) == Ok(Verdict::Right)).into())
        }
    }
}

/// `evaluate(text, letter, value, letter, value, …)`
fn evaluate(arguments: Arguments, has_decimal_comma: bool) -> f64 {
    let pairs = arguments.values.get(1..).unwrap_or_default().chunks_exact(2);
    let state = arguments.state;
    let letters: Vec<_> = pairs.filter_map(|pair| Some((state.as_str(pair[0])?, state.to_number(pair[1])))).collect();
    let text = arguments.text(0);
    let notation = if text.origin().is_none() { Notation::default() } else { Notation::of_pupil(has_decimal_comma) };
    RECENT.with_borrow_mut(|recent| {
        let is_known = |(known, mark, _): &Recent| *known == text.plain && *mark == notation.thousands_mark;
        let place = recent.iter().position(is_known).unwrap_or_else(|| {
            recent.truncate(MOST_KEPT - 1);
            recent.insert(
                0,
                (text.plain.to_string(), notation.thousands_mark, algebra::read(&text.plain, &notation).ok()),
            );
            0
        });
        let (.., statement) = &recent[place];
        statement.as_ref().map_or(f64::NAN, |statement| algebra::evaluate(statement, &letters))
    })
}
