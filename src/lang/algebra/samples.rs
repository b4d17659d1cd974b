//! The points at which two expressions are compared. They are always the same, so a verdict can be repeated.

use super::tree::{Expr, letters_of};

const COUNT: usize = 400;
/// How large a letter's value may be. The rare sizes find what happens only far from zero, or very near it.
const SIZES: [f64; 10] = [1.0, 1.0, 2.0, 3.0, 3.0, 10.0, 10.0, 100.0, 0.05, 5000.0];

/// Numbers that look random, and are the same each time.
#[derive(Default)]
pub struct Scatter(u64);

impl Scatter {
    /// One from 0 to just under 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick(&mut self, choices: &[f64]) -> f64 {
        choices[(self.share() * choices.len() as f64) as usize]
    }
}

pub struct Sample<'a> {
    pub letters: Vec<(&'a str, f64)>,
    /// Its values are whole, which `n!` and `(-1)^n` need.
    pub is_whole: bool,
}

/// Values for the letters of some expressions. With no letters there is one sample.
pub fn samples<'a>(expressions: &[&'a Expr]) -> Vec<Sample<'a>> {
    let letters = letters_of(expressions);
    if letters.is_empty() {
        return vec![Sample { letters: Vec::new(), is_whole: false }];
    }
    // A domain often starts, and a graph often bends, near a number that is written in it.
    let mut landmarks = vec![0.0];
    for expr in expressions {
        expr.walk(&mut |part| landmarks.extend(part.as_number().map(f64::abs)));
    }
    let mut scatter = Scatter::default();
    let mut samples: Vec<Sample> = Vec::new();
    for round in 0..COUNT {
        let is_whole = round % 5 == 4;
        // With several letters under roots or logarithms, few points of any sign would count.
        let signs: &[f64] = if round % 3 == 0 { &[1.0] } else { &[1.0, -1.0] };
        let mut value = || {
            let size = match round % 5 {
                4 => (12.0 * scatter.share()).floor() + 1.0,
                3 => (scatter.pick(&landmarks) + 4.0 * scatter.share() - 2.0).abs(),
                _ => scatter.pick(&SIZES) * scatter.share(),
            };
            size * scatter.pick(signs)
        };
        let letters: Vec<_> = letters.iter().map(|letter| (*letter, value())).collect();
        if !is_whole || samples.iter().all(|earlier| earlier.letters != letters) {
            samples.push(Sample { letters, is_whole });
        }
    }
    samples
}
