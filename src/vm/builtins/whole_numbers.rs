//! Functions of whole numbers.

use crate::values::number;

/// The whole number between two ends, both included, that a random `share` from 0 to 1 picks. NaN if there is none.
pub fn random([a, b]: [f64; 2], share: f64) -> f64 {
    let low = (a.min(b) - number::TOLERANCE).ceil();
    let high = (a.max(b) + number::TOLERANCE).floor();
    if a.is_nan() || b.is_nan() || low > high {
        return f64::NAN;
    }
    // Adding zero turns -0 into 0.
    low + (share * (high - low + 1.0)).floor() + 0.0
}

/// The greatest common divisor of two numbers, once they are rounded.
pub fn gcd(a: f64, b: f64) -> f64 {
    if !a.is_finite() || !b.is_finite() {
        return f64::NAN;
    }
    let (mut a, mut b) = (a.round().abs(), b.round().abs());
    while b > 0.0 {
        (a, b) = (b, a % b);
    }
    a
}
