//! The graph of `y=f(x)` or `x=g(y)`: sampled at each pixel, and broken at poles and jumps.

use escena_lang::scene::Unit;
use escena_vm::{Machine, Outcome};
use glam::{DVec2, dvec2};

use crate::stage::View;
use crate::stage::sample::{EquationSampler, GraphInput};

/// How many times a pixel is halved in search of a break.
const BISECTIONS: usize = 14;

/// A graph in pixels. The x of its points runs along the axis of its input, and the y across that.
pub struct Graph<'a> {
    pub vm: &'a mut Machine,
    pub sampler: &'a EquationSampler,
    pub input: GraphInput,
    pub draw_if: Option<Unit>,
    pub view: View,
}

impl Graph<'_> {
    /// The graph's input at a pixel along its axis.
    fn input_at(&self, along: f64) -> f64 {
        let View { center, scale, .. } = self.view;
        (if self.input == GraphInput::Y { center.y - along } else { along - center.x }) / scale
    }

    /// The pixel across the axis for a value of the function.
    fn pixel_of(&self, value: f64) -> f64 {
        let View { center, scale, .. } = self.view;
        if self.input == GraphInput::Y { center.x + scale * value } else { center.y - scale * value }
    }

    /// The pixel across the axis for a pixel along it, or NaN where the graph is undefined or not drawn.
    fn across(&mut self, along: f64) -> Outcome<f64> {
        let value = self.sampler.solve(self.vm, self.input, self.input_at(along), self.draw_if)?;
        Ok(self.pixel_of(value))
    }

    /// The last defined point on the way from `inside` to `outside`.
    fn boundary(&mut self, mut inside: DVec2, mut outside: f64) -> Outcome<DVec2> {
        for _ in 0..BISECTIONS {
            let middle = inside.x.midpoint(outside);
            match self.across(middle)? {
                across if across.is_nan() => outside = middle,
                across => inside = dvec2(middle, across),
            }
        }
        Ok(inside)
    }

    /// The two sides of a jump between two samples, if the rise does not shrink under bisection.
    fn jump(&mut self, mut low: DVec2, mut high: DVec2) -> Outcome<Option<[DVec2; 2]>> {
        for _ in 0..BISECTIONS {
            let along = low.x.midpoint(high.x);
            let middle = dvec2(along, self.across(along)?);
            if middle.y.is_nan() {
                break;
            }
            if (middle.y - low.y).abs() > (high.y - middle.y).abs() {
                high = middle;
            } else {
                low = middle;
            }
            if (high.y - low.y).abs() < 1.5 {
                return Ok(None);
            }
        }
        Ok(Some([low, high]))
    }

    /// The graph's unbroken stretches in a space of this size.
    pub fn stretches(&mut self, size: DVec2) -> Outcome<Vec<Vec<DVec2>>> {
        let inputs: Vec<_> = (0..=size.x as usize).map(|along| self.input_at(along as f64)).collect();
        let values = self.sampler.solve_each(self.vm, self.input, &inputs, self.draw_if)?;
        let sample = |(along, value): (usize, f64)| dvec2(along as f64, self.pixel_of(value));
        let samples: Vec<_> = values.into_iter().enumerate().map(sample).collect();
        let mut stretches = Vec::new();
        let mut stretch = Vec::with_capacity(samples.len());
        for (index, &sample) in samples.iter().enumerate() {
            let before = samples[index.saturating_sub(1)];
            match (before.y.is_nan(), sample.y.is_nan()) {
                (true, true) => continue,
                (false, true) => {
                    stretch.push(self.boundary(before, sample.x)?);
                    stretches.push(std::mem::take(&mut stretch));
                    continue;
                }
                (true, false) => stretch.push(self.boundary(sample, before.x)?),
                (false, false) => {
                    let is_seen = before.y.max(sample.y) >= 0.0 && before.y.min(sample.y) <= size.y;
                    if is_seen
                        && may_jump(&samples, index)
                        && let Some([end, start]) = self.jump(before, sample)?
                    {
                        stretch.push(end);
                        stretches.push(std::mem::replace(&mut stretch, vec![start]));
                    }
                }
            }
            stretch.push(sample);
        }
        stretches.push(stretch);
        Ok(stretches)
    }
}

/// Whether the rise to a sample is steep, and out of keeping with the rises on either side.
#[inline]
fn may_jump(samples: &[DVec2], index: usize) -> bool {
    let rise_to = |index: usize| match (samples.get(index), samples.get(index.wrapping_sub(1))) {
        (Some(to), Some(from)) => to.y - from.y,
        _ => f64::NAN,
    };
    let rise = rise_to(index);
    let is_alike = |beside: f64| beside * rise > 0.0 && 3.0 * beside.abs() > rise.abs();
    rise.abs() > 2.0 && !(is_alike(rise_to(index - 1)) && is_alike(rise_to(index + 1)))
}
