//! The arithmetic of Descartes on plain numbers, and how it writes and reads them.

use escena_lang::scene::builtins::Math;
use escena_lang::syntax::Binary;

/// Numbers closer than this are equal.
pub const TOLERANCE: f64 = 1e-8;

/// 2^52. Every float of this size or more is a whole number.
const WHOLE: f64 = 4_503_599_627_370_496.0;

/// Rounds towards zero. Baseline x86-64 has no instruction for this, and the library call is slow.
#[inline]
pub fn trunc(x: f64) -> f64 {
    if !cfg!(target_arch = "x86_64") {
        return x.trunc();
    }
    if x.abs() < WHOLE { (x as i64 as f64).copysign(x) } else { x }
}

#[inline]
pub fn floor(x: f64) -> f64 {
    if !cfg!(target_arch = "x86_64") {
        return x.floor();
    }
    // Adding 2^52 rounds the fraction away, which is quicker than converting to an integer.
    let whole = if x > 0.0 && x < WHOLE { x + WHOLE - WHOLE } else { trunc(x) };
    if whole > x { whole - 1.0 } else { whole }
}

/// Rounds to the nearest whole number. Halves go upward.
#[inline]
pub fn round(x: f64) -> f64 {
    let below = floor(x);
    (if x - below >= 0.5 { below + 1.0 } else { below }).copysign(x)
}

#[inline]
pub fn ent(x: f64) -> f64 {
    if x > 0.0 { floor(x + 1e-16) } else { trunc(x + 1e-16_f64.copysign(x)) }
}

#[inline]
pub fn modulo(a: f64, b: f64) -> f64 {
    // Integer division is quicker, and gives the same result.
    let (whole_a, whole_b) = (a as i64 as u32, b as i64 as u32);
    if cfg!(target_arch = "x86_64") && f64::from(whole_a) == a && f64::from(whole_b) == b && whole_b > 0 {
        return (whole_a % whole_b).into();
    }
    a - floor(a / b) * b
}

#[inline]
pub fn power(a: f64, b: f64) -> f64 {
    if b == 2.0 { a * a } else { general_power(a, b) }
}

fn general_power(a: f64, b: f64) -> f64 {
    if b == 0.0 {
        1.0
    } else if b < 0.0 {
        1.0 / power(a, -b)
    } else if b.is_nan() || (a.abs() == 1.0 && b.is_infinite()) {
        f64::NAN
    } else if a < 0.0 && b != trunc(b) {
        if modulo(1.0 / b, 2.0) == 1.0 { -(-a).powf(b) } else { f64::NAN }
    } else {
        a.powf(b)
    }
}

/// Like `power`, but a negative base also takes any exponent with a small odd denominator, such as 2/3.
pub fn real_power(a: f64, b: f64) -> f64 {
    let usual = power(a, b);
    if !usual.is_nan() || a >= 0.0 {
        return usual;
    }
    let mut numerators = (3..100).step_by(2).map(|denominator| b * f64::from(denominator));
    match numerators.find(|numerator| (numerator - numerator.round()).abs() < 1e-12) {
        Some(numerator) if numerator.round() % 2.0 == 0.0 => (-a).powf(b),
        Some(_) => -(-a).powf(b),
        None => f64::NAN,
    }
}

/// Applies an operator that is neither a comparison nor logic.
pub fn arithmetic(operator: Binary, a: f64, b: f64) -> f64 {
    match operator {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        Binary::Modulo => modulo(a, b),
        _ => power(a, b),
    }
}

/// How far a `for` may count: slightly past its end, because three steps of 0.1 add up to slightly more than 0.3.
#[inline]
pub fn loop_limit(from: f64, end: f64, step: f64) -> f64 {
    let rounding = 4.0 * f64::EPSILON * from.abs().max(end.abs());
    let slack = (1e-9 * step.abs() + rounding).min(1e-3 * step.abs());
    if slack.is_finite() { end + slack.copysign(step) } else { end }
}

/// Whether a `for` that counts by `step` has not yet passed `limit`.
#[inline]
pub fn is_within(counter: f64, limit: f64, step: f64) -> bool {
    if step < 0.0 { counter >= limit } else { counter <= limit }
}

/// The counter of a `for` whose step may be a fraction. Repeated addition would accumulate rounding errors, so each value is
/// computed from the first.
#[derive(Clone, Copy)]
pub struct Count {
    pub first: f64,
    pub rounds: f64,
    pub step: f64,
    pub end: f64,
}

impl Count {
    /// The value that follows `counter`. If the loop's body has changed the counter, the count goes on from there.
    #[inline]
    pub fn next(&mut self, counter: f64) -> f64 {
        if counter != self.first + self.rounds * self.step {
            self.first = counter;
            self.rounds = 0.0;
        }
        self.rounds += 1.0;
        self.first + self.rounds * self.step
    }

    /// The counter as the loop's body sees it. A fraction that rounding has put just past the end becomes the end itself.
    #[inline]
    pub fn shown(&self, value: f64) -> f64 {
        if is_within(value, self.end, self.step) || value == trunc(value) { value } else { self.end }
    }
}

#[inline]
pub fn math(function: Math, x: f64) -> f64 {
    match function {
        Math::Sqr => x * x,
        Math::Sqrt => x.sqrt(),
        Math::Exp => x.exp(),
        Math::Log => x.ln(),
        Math::Log10 => x.log10(),
        Math::Abs => x.abs(),
        Math::Sgn if x == 0.0 => x,
        Math::Sgn => x.signum(),
        Math::Floor => floor(x),
        Math::Ceil => -floor(-x),
        Math::Trunc => trunc(x),
        Math::Round => round(x),
        Math::Ent => ent(x),
        Math::Sin => x.sin(),
        Math::Cos => x.cos(),
        Math::Tan => x.tan(),
        Math::Cot => 1.0 / x.tan(),
        Math::Sec => 1.0 / x.cos(),
        Math::Csc => 1.0 / x.sin(),
        Math::Asin => x.asin(),
        Math::Acos => x.acos(),
        Math::Atan => x.atan(),
        Math::Sinh => x.sinh(),
        Math::Cosh => x.cosh(),
        Math::Tanh => x.tanh(),
        Math::Coth => 1.0 / x.tanh(),
        Math::Sech => 1.0 / x.cosh(),
        Math::Csch => 1.0 / x.sinh(),
    }
}

/// The shortest digits that read back exactly.
pub fn to_text<T: for<'a> From<&'a str>>(number: f64) -> T {
    with_digits(number, |digits| digits.into())
}

/// Passes the digits of `to_text` to `take`, without allocating.
#[inline]
pub fn with_digits<T>(number: f64, take: impl FnOnce(&str) -> T) -> T {
    let whole = number as i32;
    if f64::from(whole) == number {
        take(itoa::Buffer::new().format(whole))
    } else {
        take(ryu_js::Buffer::new().format(number))
    }
}

/// The whole text as a number literal; 0 if it is blank, else NaN.
pub fn parse(text: &str) -> f64 {
    let text = text.trim();
    let radix = [("0x", 16), ("0X", 16), ("0b", 2), ("0o", 8)].into_iter().find(|(prefix, _)| text.starts_with(prefix));
    match text {
        "" => 0.0,
        "Infinity" | "+Infinity" => f64::INFINITY,
        "-Infinity" => f64::NEG_INFINITY,
        _ if let Some((_, radix)) = radix => u64::from_str_radix(&text[2..], radix).map_or(f64::NAN, |n| n as f64),
        _ if text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) => {
            text.parse().unwrap_or(f64::NAN)
        }
        _ => f64::NAN,
    }
}

/// The number that `text` starts with.
pub fn parse_start(text: &str) -> Option<f64> {
    let text = text.trim_start();
    let longest = text.bytes().take(400).take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
    (1..=longest).rev().find_map(|length| text[..length].parse().ok())
}

/// A number of 22 digits or more, rounded to the twelve that Descartes shows of it.
fn without_noise(size: f64) -> f64 {
    if size < 1e21 { size } else { format!("{size:.11e}").parse().unwrap_or(size) }
}

/// Writes exactly `decimals` decimals, rounded from the exact binary value with ties away from zero. More than 11 decimals are
/// truncated instead. A huge number ends in zeros, and not in digits that only its binary form has.
pub fn fixed(number: f64, decimals: f64) -> String {
    let decimals = decimals.clamp(0.0, 100.0) as usize;
    if !number.is_finite() {
        return to_text(number);
    }
    let size = without_noise(number.abs());
    let digits = if decimals > 11 || size >= WHOLE {
        let shortest = size.to_string();
        let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
        let point = if decimals > 0 { "." } else { "" };
        format!("{whole}{point}{:0<decimals$}", &fraction[..fraction.len().min(decimals)])
    } else {
        // Rust sends ties to even. A tie is an odd multiple of 2^-(decimals+1), and the next float is past it.
        let is_tie = (size * 2f64.powi(decimals as i32 + 1)) % 2.0 == 1.0;
        format!("{:.decimals$}", if is_tie { size.next_up() } else { size })
    };
    let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    if number < 0.0 && !is_zero { format!("-{digits}") } else { digits }
}

/// A number as texts and fields show it.
pub fn shown(number: f64, decimals: f64, keeps_zeros: bool, symbol: &str) -> String {
    let digits = fixed(number, decimals);
    let digits =
        if keeps_zeros || !digits.contains('.') { &digits } else { digits.trim_end_matches('0').trim_end_matches('.') };
    digits.replace('.', symbol)
}

/// The number that `fixed` writes.
pub fn rounded(number: f64, decimals: f64) -> f64 {
    if number == trunc(number) { number } else { parse(&fixed(number, decimals)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_rounds_ties_away_from_zero_and_never_shows_minus_zero() {
        let cases = [
            (2.5, 0.0, "3"),
            (-0.125, 2.0, "-0.13"),
            (1.005, 2.0, "1.00"),
            (-0.001, 2.0, "0.00"),
            (2.0 / 3.0, 13.0, "0.6666666666666"),
            (6.022e23, 0.0, "602200000000000000000000"),
            (-1.5e25, 2.0, "-15000000000000000000000000.00"),
            (2f64.powi(60), 0.0, "1152921504606847000"),
            (2f64.powi(70), 0.0, "1180591620720000000000"),
        ];
        for (number, decimals, expected) in cases {
            assert_eq!(fixed(number, decimals), expected);
        }
        assert_eq!(shown(10.50, 3.0, false, ","), "10,5");
    }

    #[test]
    fn numbers_are_written_as_in_a_browser() {
        let numbers = [-0.0, -7.0, 2147483648.0, 1e21, 0.5, f64::NAN];
        assert_eq!(numbers.map(to_text::<String>), ["0", "-7", "2147483648", "1e+21", "0.5", "NaN"]);
    }

    #[test]
    fn the_remainder_of_whole_numbers_is_that_of_any_others() {
        let numbers =
            [-7.0, -0.0, 0.0, 0.5, 1.0, 3.0, 7.0, 4294967291.0, 4294967295.0, 4294967303.0, 1e300, f64::INFINITY];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            assert_eq!(format!("{:?}", modulo(a, b)), format!("{:?}", a - (a / b).floor() * b), "{a} % {b}");
        }
    }

    #[test]
    fn quick_rounding_agrees_with_the_library() {
        for x in [-2.5, -1.0, -0.3, 0.0, 0.49999999999999994, 2.5, 1e300, -1e17, f64::INFINITY] {
            assert_eq!((trunc(x), floor(x)), (x.trunc(), x.floor()));
        }
        assert_eq!([-2.5, 0.49999999999999994, 2.5].map(round), [-2.0, 0.0, 3.0]);
    }
}
