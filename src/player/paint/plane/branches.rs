//! Cuts a parametric curve at its poles, and where it is undefined.
//!
//! A mere jump is still joined, since a curve with few steps is also how a chain of lines is drawn through data.

use escena_vm::Outcome;
use glam::DVec2;

/// A curve skips the points that are farther than this, in pixels.
const REACH: f64 = 1e6;
/// A pole is looked for only beside a step that is longer than this, in pixels.
const LONG_STEP: f64 = 12.0;
const SEARCH_STEPS: usize = 45;

/// A value of the curve's variable, and its pixel.
#[derive(Clone, Copy)]
pub struct CurveSample {
    pub t: f64,
    pub at: DVec2,
}

impl CurveSample {
    pub fn is_in_reach(&self) -> bool {
        self.at.x.abs() <= REACH && self.at.y.abs() <= REACH
    }
}

/// Gives the curve's pixel for a value of its variable.
pub type Probe<'a> = &'a mut dyn FnMut(f64) -> Outcome<DVec2>;

/// The unbroken parts of a curve. Without a probe, the curve is cut only at the samples that are out of reach.
pub fn branches(samples: &[CurveSample], probe: Option<Probe>) -> Outcome<Vec<Vec<DVec2>>> {
    let Some(probe) = probe else {
        let parts = samples.split(|sample| !sample.is_in_reach());
        return Ok(parts.map(|part| part.iter().map(|sample| sample.at).collect()).collect());
    };
    let is_long = |pair: &[CurveSample]| pair[0].at.distance_squared(pair[1].at) > LONG_STEP * LONG_STEP;
    let mut branches = Vec::new();
    let mut branch: Vec<_> =
        samples.iter().take(1).filter(|sample| sample.is_in_reach()).map(|sample| sample.at).collect();
    for (index, pair) in samples.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let nearby = &samples[index.saturating_sub(1)..samples.len().min(index + 3)];
        let gap = match (from.is_in_reach(), to.is_in_reach()) {
            (false, false) => continue,
            (true, false) => Some(to.t),
            (false, true) => Some(from.t),
            (true, true) if nearby.windows(2).any(is_long) => pole_between(from, to, probe)?,
            (true, true) => None,
        };
        if let Some(gap) = gap {
            branch.extend(approach(from, gap, probe)?);
            branches.push(std::mem::replace(&mut branch, approach(to, gap, probe)?));
            branch.reverse();
        }
        branch.extend(to.is_in_reach().then_some(to.at));
    }
    branches.push(branch);
    Ok(branches)
}

/// The value at which the curve goes out of reach between two samples, if it does. The search follows the points that
/// are farthest from the samples' middle.
fn pole_between(from: CurveSample, to: CurveSample, probe: Probe) -> Outcome<Option<f64>> {
    let center = from.at.midpoint(to.at);
    if probe(from.t.midpoint(to.t))?.distance(center) <= 0.3 * from.at.distance(to.at) {
        return Ok(None);
    }
    let (mut low, mut high) = (from.t, to.t);
    for _ in 0..SEARCH_STEPS {
        let [first, second] = [0.4, 0.6].map(|share| low + share * (high - low));
        let [first, second] =
            [CurveSample { t: first, at: probe(first)? }, CurveSample { t: second, at: probe(second)? }];
        if let Some(lost) = [first, second].iter().find(|sample| !sample.is_in_reach()) {
            return Ok(Some(lost.t));
        }
        if first.at.distance(center) > second.at.distance(center) {
            high = second.t;
        } else {
            low = first.t;
        }
    }
    Ok(None)
}

/// Points ever nearer to where the curve ends, on the way from a sample to the value `gap`.
fn approach(from: CurveSample, mut gap: f64, probe: Probe) -> Outcome<Vec<DVec2>> {
    let mut points = Vec::new();
    let mut last = from;
    for _ in 0..if from.is_in_reach() { SEARCH_STEPS / 2 } else { 0 } {
        let t = last.t.midpoint(gap);
        match (CurveSample { t, at: probe(t)? }) {
            next if next.is_in_reach() => {
                points.push(next.at);
                last = next;
            }
            _ => gap = t,
        }
    }
    Ok(points)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    /// The branches of a graph from −4 to 4, at 50 pixels to a unit.
    fn of_graph(steps: u32, function: fn(f64) -> f64) -> Vec<Vec<DVec2>> {
        let pixel = |t: f64| 50.0 * dvec2(t, function(t));
        let values = (0..=steps).map(|step| 8.0 * f64::from(step) / f64::from(steps) - 4.0);
        let samples: Vec<_> = values.map(|t| CurveSample { t, at: pixel(t) }).collect();
        let all = branches(&samples, Some(&mut |t| Ok(pixel(t)))).ok().unwrap();
        all.into_iter().filter(|branch| !branch.is_empty()).collect()
    }

    #[test]
    fn a_curve_is_cut_at_each_pole_and_runs_up_to_it() {
        for steps in [8, 37, 100, 1001] {
            assert_eq!(of_graph(steps, f64::tan).len(), 3, "{steps}");
            for function in [f64::recip, |t: f64| t.powi(-2)] {
                let branches = of_graph(steps, function);
                assert_eq!(branches.len(), 2, "{steps}");
                assert!(branches[0].last().unwrap().y.abs() > 5000.0 && branches[1][0].y > 5000.0, "{steps}");
            }
        }
    }

    #[test]
    fn it_reaches_the_end_of_its_domain_and_keeps_its_jumps() {
        let branches = of_graph(10, |t| (t * t - 1.0).sqrt());
        assert!(branches.len() == 2 && branches[1][0].distance(dvec2(50.0, 0.0)) < 0.5);
        assert_eq!(of_graph(8, |t| 3.0 * (t.floor() % 2.0)).iter().map(Vec::len).collect::<Vec<_>>(), [9]);
    }
}
