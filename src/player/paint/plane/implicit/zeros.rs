//! Finds the zeros of a function of the pixel along a short line, or round a local minimum.

use escena_vm::Outcome;
use glam::{DVec2, dvec2};

/// How many times a search narrows.
const ROOT_STEPS: usize = 16;
const BORDER_STEPS: usize = 36;
const VALLEY_STEPS: usize = 28;
const HOLLOW_STEPS: usize = 40;
/// A search has found zero if it ends below this fraction of the surrounding values.
const NEARLY_ZERO: f64 = 1e-3;
/// Zeros that are nearer than this, in pixels, are one.
const SAME_PLACE: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Sample {
    pub at: DVec2,
    /// NaN outside the function's domain.
    pub value: f64,
}

/// The second difference of three evenly spaced values, which is 0 if they are in line.
pub fn bend([a, b, c]: [f64; 3]) -> f64 {
    a - 2.0 * b + c
}

/// Turns an infinity into NaN, which marks a sample outside the domain.
pub fn in_domain(value: f64) -> f64 {
    if value.is_finite() { value } else { f64::NAN }
}

fn differ_in_sign(a: Sample, b: Sample) -> bool {
    (a.value < 0.0) != (b.value < 0.0)
}

/// Where the line between two samples of different signs crosses zero.
fn interpolated(a: Sample, b: Sample) -> DVec2 {
    a.at.lerp(b.at, a.value / (a.value - b.value))
}

pub struct Function<'a>(pub &'a mut dyn FnMut(DVec2) -> Outcome<f64>);

impl Function<'_> {
    pub fn at(&mut self, at: DVec2) -> Outcome<Sample> {
        Ok(Sample { at, value: in_domain(self.0(at)?) })
    }

    /// The zeros on a line of which these are the ends and the middle.
    pub fn zeros_along(&mut self, samples: [Sample; 3]) -> Outcome<Vec<DVec2>> {
        let [start, middle, end] = samples;
        let values = samples.map(|sample| sample.value);
        let mut zeros = Vec::new();
        if values.iter().any(|value| value.is_nan()) || differ_in_sign(start, middle) || differ_in_sign(middle, end) {
            zeros.extend(self.zero_between(start, middle)?);
            zeros.extend(self.zero_between(middle, end)?);
        } else if values.iter().any(|value| value.abs() < 2.0 * bend(values).abs()) {
            let bottom = self.minimum_between(start, end)?;
            let [near, far] = [start.value.abs().min(end.value.abs()), start.value.abs().max(end.value.abs())];
            if bottom.value.is_nan() || differ_in_sign(start, bottom) {
                zeros.extend(self.zero_between(start, bottom)?);
                zeros.extend(self.zero_between(bottom, end)?);
            } else if bottom.value.abs() < near
                && bottom.value.abs() <= NEARLY_ZERO * far
                && self.is_sharp(bottom, far)?
            {
                zeros.push(bottom.at);
            }
        }
        zeros.dedup_by(|a, b| a.distance(*b) < SAME_PLACE);
        Ok(zeros)
    }

    /// Whether the function rises again close to a low point, unlike one that only decays, as e^(−x²) does.
    fn is_sharp(&mut self, bottom: Sample, height: f64) -> Outcome<bool> {
        let mut rises = false;
        for step in [DVec2::X, DVec2::Y] {
            let sides = [self.at(bottom.at + step)?, self.at(bottom.at - step)?];
            rises |= sides.iter().all(|side| side.value.abs() > NEARLY_ZERO * height);
        }
        Ok(rises)
    }

    fn zero_between(&mut self, a: Sample, b: Sample) -> Outcome<Option<DVec2>> {
        let (inside, outside) = match (a.value.is_nan(), b.value.is_nan()) {
            (false, false) if differ_in_sign(a, b) => return self.root(a, b),
            (false, true) => (a, b),
            (true, false) => (b, a),
            _ => return Ok(None),
        };
        let border = self.border(inside, outside.at)?;
        if differ_in_sign(inside, border) {
            return self.root(inside, border);
        }
        Ok((border.value.abs() < NEARLY_ZERO * inside.value.abs()).then_some(border.at))
    }

    /// The last sample inside the domain, on the way to a point outside it.
    fn border(&mut self, mut inside: Sample, mut outside: DVec2) -> Outcome<Sample> {
        for _ in 0..BORDER_STEPS {
            match self.at(inside.at.midpoint(outside))? {
                middle if middle.value.is_nan() => outside = middle.at,
                middle => inside = middle,
            }
        }
        Ok(inside)
    }

    /// The zero between two samples of different signs, unless the sign changes at a pole or a jump.
    fn root(&mut self, mut a: Sample, mut b: Sample) -> Outcome<Option<DVec2>> {
        let guess = self.at(interpolated(a, b))?;
        if guess.value.abs() <= 0.1 * a.value.abs().min(b.value.abs()) {
            return Ok(Some(interpolated(guess, if differ_in_sign(guess, a) { a } else { b })));
        }
        let mut gaps = [0.0; ROOT_STEPS];
        for gap in &mut gaps {
            match self.at(a.at.midpoint(b.at))? {
                middle if middle.value.is_nan() => return Ok(None),
                middle if differ_in_sign(middle, a) => b = middle,
                middle => a = middle,
            }
            *gap = (a.value - b.value).abs();
        }
        // One end may lie on the border of a domain, where a logarithm is huge and yet no pole is crossed.
        let closes = gaps[ROOT_STEPS - 1] < 0.9 * gaps[ROOT_STEPS / 2];
        Ok(closes.then(|| interpolated(a, b)))
    }

    /// Finds the sample nearest to zero between two of the same sign, by golden-section search. The search stops early
    /// at a sample that has crossed zero or left the domain.
    fn minimum_between(&mut self, start: Sample, end: Sample) -> Outcome<Sample> {
        const SHORTER: f64 = 0.381_966_011_250_105;
        let has_crossed = |sample: Sample| sample.value.is_nan() || differ_in_sign(sample, start);
        // The best sample lies nearer to `near`.
        let (mut near, mut far) = (start.at, end.at);
        let mut best = self.at(near.lerp(far, SHORTER))?;
        for _ in 0..VALLEY_STEPS {
            if has_crossed(best) {
                break;
            }
            let next = self.at(best.at.lerp(far, SHORTER))?;
            if has_crossed(next) || next.value.abs() < best.value.abs() {
                near = best.at;
                best = next;
            } else {
                (near, far) = (next.at, near);
            }
        }
        Ok(best)
    }

    /// Searches a box for a zero by descent in ever shorter steps. `height` is the size of the surrounding values.
    pub fn zero_near_minimum(&mut self, start: Sample, [low, high]: [DVec2; 2], height: f64) -> Outcome<Option<DVec2>> {
        let mut best = start;
        let mut step = (high.x - low.x) / 4.0;
        for _ in 0..HOLLOW_STEPS {
            let from = best.at;
            for direction in [DVec2::X, DVec2::Y, dvec2(1.0, 1.0), dvec2(1.0, -1.0)] {
                for next in [from + step * direction, from - step * direction] {
                    let next = self.at(next.clamp(low, high))?;
                    if next.value * start.value.signum() < best.value * start.value.signum() {
                        best = next;
                    }
                }
            }
            if best.at == from {
                step /= 2.0;
            }
        }
        let is_inside = best.at.cmpgt(low).all() && best.at.cmplt(high).all();
        let is_zero = differ_in_sign(best, start) || best.value.abs() <= NEARLY_ZERO * height;
        Ok((is_inside && is_zero && self.is_sharp(best, height)?).then_some(best.at))
    }
}
