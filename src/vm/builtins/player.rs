//! Functions that deal with the player: its keys, its log, and the requests that it carries out.

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::{Diagnostic, Message};
use escena_lang::scene::Method;
use escena_lang::scene::keystroke::{self, Key};

use super::call::Call;
use crate::bounds::fault::{Limit, Outcome};
use crate::bounds::{cost, limits};
use crate::context::QueuedCall;
use crate::values::value::Value;

/// `_Print_` cuts a line at this many characters.
const PRINTED_LINE: usize = 2000;

/// Whether any of the named keys is down. An unknown key name gets a warning.
pub fn key_down(Call { context, values }: &mut Call) -> Outcome<Value> {
    let mut is_down = false;
    for &value in *values {
        for name in keystroke::listed_names(&context.state.to_text(value).plain) {
            match Key::parse(name) {
                Some(key) => is_down |= context.held_keys.contains(&key.in_lower_case()),
                None => context.report.push(keystroke::unknown_key(name, context.budget.place)),
            }
        }
    }
    Ok(is_down.into())
}

pub fn print(Call { context, values }: &mut Call) -> Outcome<Value> {
    let words: Vec<_> = values.iter().map(|value| context.state.to_text(*value).plain).collect();
    let line: String = words.join(" ").chars().take(PRINTED_LINE).collect();
    if let Some(trace) = &mut context.trace {
        trace.output(hash_of(&line));
    }
    if context.log.len() < limits::EFFECTS {
        context.log.push(line);
    }
    Ok(Value::ZERO)
}

/// Leaves a call for the player to carry out.
pub fn request(Call { context, values }: &mut Call, method: Method) -> Outcome<Value> {
    if context.effects.len() >= limits::EFFECTS {
        return context.placed(Err(Limit::Effects));
    }
    for &value in *values {
        context.pay_for_cells(value, cost::REQUEST_CELLS)?;
    }
    let arguments: Vec<_> = values.iter().map(|value| context.state.to_data(*value)).collect();
    if let Some(trace) = &mut context.trace {
        // A method's number changes when a control is added above it, so only its kind counts.
        trace.output(hash_of((std::mem::discriminant(&method), &arguments)));
    }
    context.effects.push(QueuedCall { method, arguments, span: context.budget.place });
    Ok(Value::ZERO)
}

pub fn warn(call: &mut Call) -> Outcome<Value> {
    let warning = Diagnostic::warning(call.context.budget.place, said(call));
    call.context.report.push(warning);
    Ok(Value::ZERO)
}

pub fn refuse(call: &mut Call) -> Outcome<Value> {
    Err(Diagnostic::error(call.context.budget.place, said(call)).into())
}

fn said(call: &Call) -> Message {
    Message::Said { text: call.text(0).plain.replace(char::is_control, " ").chars().take(PRINTED_LINE).collect() }
}
