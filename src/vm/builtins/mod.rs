//! What the built-in functions do. `scene::builtins` has their names.

mod algebra;
mod arguments;
mod blocks;
pub mod files;
mod lists;
mod rotations;
mod sheet;
mod sorting;
mod spelling;
mod text;
mod whole_numbers;

use escena_lang::assets::hash_of;
use escena_lang::scene::Method;
use escena_lang::scene::builtins::{Builtin, Listing, Textual};
use escena_lang::scene::keystroke::{
    Key, {self},
};
use rand::RngExt;

use self::arguments::Arguments;
use crate::bounds::fault::{Limit, Outcome};
use crate::bounds::{cost, limits};
use crate::run::context::{Context, Effect};
use crate::values::number;
use crate::values::value::{Kind, Value};

/// `_Print_` cuts a line at this many characters.
const PRINTED_LINE: usize = 2000;

pub fn call(context: &mut Context, builtin: Builtin, values: &[Value]) -> Outcome<Value> {
    let arguments = Arguments { state: &context.state, values };
    context.budget.charge(cost::ARGUMENTS.times(size_read(builtin, arguments)));
    let first = values.first().copied().unwrap_or(f64::NAN.into());
    Ok(match builtin {
        Builtin::Math(function) => number::math(function, context.state.to_number(first)).into(),
        Builtin::Atan2 => context.state.to_number(first).atan2(arguments.number_or(1, f64::NAN)).into(),
        Builtin::Min => extreme(arguments, f64::INFINITY, |a, b| a < b).into(),
        Builtin::Max => extreme(arguments, f64::NEG_INFINITY, |a, b| a > b).into(),
        Builtin::Ind => context.state.is_truthy(first).into(),
        Builtin::IsNumber => first.0.is_finite().into(),
        Builtin::Random => {
            let (a, b) = (arguments.number(0), arguments.number_or(1, 1.0));
            (a.min(b) + (a - b).abs() * context.state.random.random::<f64>()).into()
        }
        Builtin::RandomInt => {
            let ends = [arguments.number(0), arguments.number(1)];
            whole_numbers::random(ends, context.state.random.random()).into()
        }
        Builtin::Gcd => {
            context.budget.charge(cost::GREATEST_DIVISORS.times(values.len()));
            (0..values.len()).map(|index| arguments.number(index)).fold(0.0, whole_numbers::gcd).into()
        }
        Builtin::KeyDown => is_key_down(context, values).into(),
        Builtin::TypeOf => context.new_text(type_name(first))?,
        Builtin::Csv => sheet::csv(context, first)?,
        Builtin::Print => print(context, values),
        // With an argument it has an instruction of its own.
        Builtin::Eval => Value::ZERO,
        Builtin::Text(function) => text::call(context, function, values)?,
        Builtin::Algebra(function) => algebra::call(context, function, values)?,
        Builtin::File(function) => files::call(context, function, values)?,
        Builtin::List(function) => lists::call(context, function, values)?,
        Builtin::Method(method) => request(context, method, values)?,
    })
}

/// How many bytes and cells of its arguments a function goes through.
fn size_read(builtin: Builtin, Arguments { state, values }: Arguments) -> usize {
    let is_ascii = |value: &Value| state.is_ascii(*value);
    let skips_first = match builtin {
        // They pay for the cells that they copy, if any.
        Builtin::List(Listing::Append | Listing::Slice) => true,
        Builtin::Text(Textual::Length | Textual::CharAt | Textual::Substring) => values.first().is_some_and(is_ascii),
        _ => false,
    };
    let size = |value: &Value| state.as_str(*value).map(str::len).or(state.cells(*value).map(<[_]>::len));
    values.iter().skip(skips_first.into()).filter_map(size).fold(0, usize::saturating_add)
}

/// The least or the greatest argument, or NaN if any is.
fn extreme(arguments: Arguments, start: f64, beats: fn(f64, f64) -> bool) -> f64 {
    let numbers = (0..arguments.values.len()).map(|index| arguments.number(index));
    numbers.fold(start, |best, number| if number.is_nan() || beats(number, best) { number } else { best })
}

/// Whether any of the keys that the arguments name is held down. A name that is no key's gets a warning.
fn is_key_down(context: &mut Context, values: &[Value]) -> bool {
    let mut is_down = false;
    for &value in values {
        for name in keystroke::listed_names(&context.state.to_text(value).plain) {
            match Key::parse(name) {
                Some(key) => is_down |= context.held_keys.contains(&key.in_lower_case()),
                None => context.report.push(keystroke::unknown_key(name, context.budget.place)),
            }
        }
    }
    is_down
}

fn type_name(value: Value) -> &'static str {
    match value.kind() {
        Kind::Text(_) => "string",
        Kind::NamedVector(_) | Kind::List(_) => "vector",
        Kind::Matrix(_) => "matrix",
        Kind::Grid(_) => "object",
        Kind::Number(_) | Kind::Formula(_) => "number",
    }
}

fn print(context: &mut Context, values: &[Value]) -> Value {
    let words: Vec<_> = values.iter().map(|value| context.state.to_text(*value).plain).collect();
    let line: String = words.join(" ").chars().take(PRINTED_LINE).collect();
    if let Some(trace) = &mut context.trace {
        trace.output(hash_of(&line));
    }
    if context.log.len() < limits::EFFECTS {
        context.log.push(line);
    }
    Value::ZERO
}

/// Leaves a call for the player to carry out.
fn request(context: &mut Context, method: Method, values: &[Value]) -> Outcome<Value> {
    if context.effects.len() >= limits::EFFECTS {
        return context.placed(Err(Limit::Effects));
    }
    for &value in values {
        context.pay_for_cells(value, cost::REQUEST_CELLS)?;
    }
    let arguments: Vec<_> = values.iter().map(|value| context.state.to_data(*value)).collect();
    if let Some(trace) = &mut context.trace {
        // A method's number changes when a control is added above it, so only its kind counts.
        trace.output(hash_of((std::mem::discriminant(&method), &arguments)));
    }
    context.effects.push(Effect { method, arguments, span: context.budget.place });
    Ok(Value::ZERO)
}
