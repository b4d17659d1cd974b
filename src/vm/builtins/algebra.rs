//! Functions of mathematics that is written in a text: `equivalent`, `evaluate` and `latex`.

use std::cell::RefCell;

use super::arguments::Arguments;
use crate::algebra::{self, Form, Notation, Question, Statement, Verdict};
use crate::scene::builtins::Algebraic;
use crate::scene::unknown_form;
use crate::vm::context::Context;
use crate::vm::cost;
use crate::vm::fault::Outcome;
use crate::vm::value::Value;

/// How many texts stay read.
const MOST_KEPT: usize = 8;

thread_local! {
    /// The texts that `evaluate` has lately read, since a graph asks for the same one at every pixel.
    static RECENT: RefCell<Vec<(String, Option<Statement>)>> = RefCell::default();
}

pub fn call(context: &mut Context, function: Algebraic, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    match function {
        Algebraic::Latex => {
            let text = arguments.text(0).with_formulas();
            context.new_text(text)
        }
        Algebraic::Evaluate => {
            let (length, value) = (arguments.text(0).plain.len(), evaluate(arguments));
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
            let question = Question::new(&answer, &*context.decimal_symbol == ",");
            Ok((question.mark(&given, form) == Ok(Verdict::Right)).into())
        }
    }
}

/// `evaluate(text, letter, value, letter, value, …)`
fn evaluate(arguments: Arguments) -> f64 {
    let pairs = arguments.values.get(1..).unwrap_or_default().chunks_exact(2);
    let state = arguments.state;
    let letters: Vec<_> = pairs.filter_map(|pair| Some((state.as_str(pair[0])?, state.to_number(pair[1])))).collect();
    let text = arguments.text(0).plain;
    RECENT.with_borrow_mut(|recent| {
        let place = recent.iter().position(|(known, _)| *known == text).unwrap_or_else(|| {
            recent.truncate(MOST_KEPT - 1);
            recent.insert(0, (text.to_string(), algebra::read(&text, &Notation::default()).ok()));
            0
        });
        recent[place].1.as_ref().map_or(f64::NAN, |statement| algebra::evaluate(statement, &letters))
    })
}
