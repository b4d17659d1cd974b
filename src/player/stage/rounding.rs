//! Rounding that keeps what an author wrote: the decimals of a number, and the limits of a control.

use escena_lang::algebra;
use escena_vm::number;

/// A number with more significant digits than this was worked out, as 1/3 is, and not written.
const MOST_WRITTEN_DIGITS: usize = 10;

/// How many decimals a number has, or `None` if it has too many to have been written.
pub fn written_decimals(number: f64) -> Option<f64> {
    if number.fract() == 0.0 || !number.is_finite() {
        return Some(0.0);
    }
    let scientific = format!("{:e}", number.abs());
    let (mantissa, exponent) = scientific.split_once('e')?;
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count();
    (digits <= MOST_WRITTEN_DIGITS).then_some(digits as f64 - 1.0 - exponent.parse::<f64>().ok()?)
}

/// The `usual` decimals, or more if one of a control's own numbers has more.
pub fn decimals_for(numbers: [f64; 4], usual: f64) -> f64 {
    numbers.into_iter().filter_map(written_decimals).fold(usual, f64::max)
}

/// A value that is one step past a limit goes a step back. With no step between the limits, it takes the limit.
pub fn stepped_within(value: f64, step: f64, [min, max]: [f64; 2]) -> f64 {
    // Three steps of 0.1 come to slightly more than 0.3.
    let slack = 1e-9 * step.abs();
    let inside = match value {
        _ if value > max + slack => value - step.abs(),
        _ if value < min - slack => value + step.abs(),
        _ => value,
    };
    inside.max(min).min(max)
}

/// Rounds a value that is within its limits, inward if rounding to the nearest would cross a limit.
pub fn rounded_within(value: f64, decimals: f64, limits: [f64; 2]) -> f64 {
    let step = 0.1_f64.powi(decimals.clamp(0.0, 100.0) as i32);
    number::rounded(stepped_within(number::rounded(value, decimals), step, limits), decimals)
}

/// Rounds a coefficient. If it would round to 0, it keeps `decimals` significant digits, so that its term is not lost.
pub fn rounded_coefficient(value: f64, decimals: f64) -> f64 {
    let rounded = number::rounded(value, decimals);
    if rounded != 0.0 || algebra::is_rounding_noise(value) {
        return rounded;
    }
    let digits_after_first = (decimals - 1.0).clamp(0.0, 16.0) as usize;
    number::parse(&format!("{value:.digits_after_first$e}"))
}
