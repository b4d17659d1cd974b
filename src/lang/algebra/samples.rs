//! The points at which two expressions are compared. They are always the same, so a verdict can be repeated.

use super::tree::{Expr, letters_of};

const COUNT: usize = 400;
/// The magnitudes from which a letter's value is drawn. The extremes find differences far from zero, or very near it.
const SIZES: [f64; 10] = [1.0, 1.0, 2.0, 3.0, 3.0, 10.0, 10.0, 100.0, 0.05, 5000.0];

/// A linear congruential generator with a fixed seed, so that its numbers are the same each time.
#[derive(Default)]
pub struct SeededRandom(u64);

impl SeededRandom {
    /// The next number, from 0 to just under 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick(&mut self, choices: &[f64]) -> f64 {
        choices[(self.fraction() * choices.len() as f64) as usize]
    }
}

pub struct Sample<'a> {
    pub letters: Vec<(&'a str, f64)>,
    /// Whether the letters' values are whole numbers, which `n!` and `(-1)^n` need.
    pub is_whole: bool,
}

/// Values for the letters of some expressions. With no letters there is one sample.
pub fn samples<'a>(expressions: &[&'a Expr]) -> Vec<Sample<'a>> {
    let letters = letters_of(expressions);
    if letters.is_empty() {
        return vec![Sample { letters: Vec::new(), is_whole: false }];
    }
    // Some samples lie near the numbers written in the expressions, where a domain often starts or a graph bends.
    let mut written_numbers = vec![0.0];
    for expr in expressions {
        expr.walk(&mut |part| written_numbers.extend(part.as_number().map(f64::abs)));
    }
    let mut random = SeededRandom::default();
    let mut samples: Vec<Sample> = Vec::new();
    for round in 0..COUNT {
        let is_whole = round % 5 == 4;
        // Every third sample is all positive: with several letters under roots or logarithms, few others are defined.
        let signs: &[f64] = if round % 3 == 0 { &[1.0] } else { &[1.0, -1.0] };
        let mut value = || {
            let size = match round % 5 {
                4 => (12.0 * random.fraction()).floor() + 1.0,
                3 => (random.pick(&written_numbers) + 4.0 * random.fraction() - 2.0).abs(),
                _ => random.pick(&SIZES) * random.fraction(),
            };
            size * random.pick(signs)
        };
        let letters: Vec<_> = letters.iter().map(|letter| (*letter, value())).collect();
        if !is_whole || samples.iter().all(|earlier| earlier.letters != letters) {
            samples.push(Sample { letters, is_whole });
        }
    }
    samples
}
