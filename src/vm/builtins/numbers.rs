//! Functions of several numbers, random numbers, and tests of a value's kind. `number::math` has the functions of one number.

use rand::RngExt;

use super::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::number;
use crate::values::value::{Kind, Value};

pub fn atan2(call: &mut Call) -> Outcome<Value> {
    Ok(call.number_or(0, f64::NAN).atan2(call.number_or(1, f64::NAN)).into())
}

pub fn min(call: &mut Call) -> Outcome<Value> {
    Ok(extreme(call, f64::INFINITY, |a, b| a < b).into())
}

pub fn max(call: &mut Call) -> Outcome<Value> {
    Ok(extreme(call, f64::NEG_INFINITY, |a, b| a > b).into())
}

/// The least or the greatest argument, or NaN if any is NaN. A vector stands for its cells, except in Descartes, where it is 0.
fn extreme(call: &Call, start: f64, beats: fn(f64, f64) -> bool) -> f64 {
    let state = &call.context.state;
    let cells = |value| state.cells(value).filter(|_| !call.context.program.habits.separate_vectors);
    let candidates = call.values.iter().flat_map(|value| cells(*value).unwrap_or(std::slice::from_ref(value)));
    let numbers = candidates.map(|value| state.to_number(*value));
    numbers.fold(start, |best, number| if number.is_nan() || beats(number, best) { number } else { best })
}

pub fn gcd(call: &mut Call) -> Outcome<Value> {
    call.context.budget.charge(cost::GREATEST_DIVISORS.times(call.values.len()));
    Ok((0..call.values.len()).map(|index| call.number(index)).fold(0.0, gcd_of_two).into())
}

/// The greatest common divisor of two numbers, once they are rounded.
fn gcd_of_two(a: f64, b: f64) -> f64 {
    if !a.is_finite() || !b.is_finite() {
        return f64::NAN;
    }
    let (mut a, mut b) = (a.round().abs(), b.round().abs());
    while b > 0.0 {
        (a, b) = (b, a % b);
    }
    a
}

pub fn random(call: &mut Call) -> Outcome<Value> {
    let (a, b) = (call.number(0), call.number_or(1, 1.0));
    Ok((a.min(b) + (a - b).abs() * call.context.state.random.random::<f64>()).into())
}

/// A random whole number between two ends, or NaN if there is none.
pub fn random_int(call: &mut Call) -> Outcome<Value> {
    let (a, b, share) = (call.number(0), call.number(1), call.context.state.random.random::<f64>());
    let low = (a.min(b) - number::TOLERANCE).ceil();
    let high = (a.max(b) + number::TOLERANCE).floor();
    if a.is_nan() || b.is_nan() || low > high {
        return Ok(f64::NAN.into());
    }
    // Adding zero turns -0 into 0.
    Ok((low + (share * (high - low + 1.0)).floor() + 0.0).into())
}

pub fn ind(call: &mut Call) -> Outcome<Value> {
    Ok(call.context.state.is_truthy(call.value(0)).into())
}

pub fn is_number(call: &mut Call) -> Outcome<Value> {
    Ok(call.values.first().is_some_and(|value| value.0.is_finite()).into())
}

pub fn type_of(call: &mut Call) -> Outcome<Value> {
    call.give_text(match call.value(0).kind() {
        Kind::Text(_) => "string",
        Kind::NamedVector(_) | Kind::List(_) => "vector",
        Kind::Matrix(_) => "matrix",
        Kind::Grid(_) => "object",
        Kind::Number(_) | Kind::Formula(_) => "number",
    })
}
