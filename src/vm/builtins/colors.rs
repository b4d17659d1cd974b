//! Functions of colours, which are texts.

use super::call::Call;
use crate::bounds::fault::Outcome;
use crate::values::number;
use crate::values::value::Value;

pub fn red(call: &mut Call) -> Outcome<Value> {
    Ok(channel(call, 0))
}

pub fn green(call: &mut Call) -> Outcome<Value> {
    Ok(channel(call, 1))
}

pub fn blue(call: &mut Call) -> Outcome<Value> {
    Ok(channel(call, 2))
}

/// One channel of a colour, from 0 to 1.
fn channel(call: &Call, index: usize) -> Value {
    let color = call.context.program.habits.parse_color(&call.text(0).plain);
    Value(color.map_or(0.0, |color| f64::from(color.0[index]) / 255.0))
}

pub fn hsv(call: &mut Call) -> Outcome<Value> {
    let sector = number::modulo(call.number_or_zero(0).trunc(), 360.0) / 60.0;
    let [saturation, brightness] = [1, 2].map(|index| call.number_or_zero(index).clamp(0.0, 1.0));
    let channel = |offset: f64| {
        let position = (offset + sector) % 6.0;
        (255.0 * (brightness - brightness * saturation * position.min(4.0 - position).clamp(0.0, 1.0)) + 1e-9) as u8
    };
    call.give_text(format!("{:02x}{:02x}{:02x}", channel(5.0), channel(3.0), channel(1.0)))
}
