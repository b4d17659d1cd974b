//! The zero set of a page's implicit equation: found by changes of sign on a coarse lattice, and followed on a fine one.

use escena_lang::diagnostic::Span;
use escena_vm::{Machine, Outcome, cost};
use glam::{DVec2, IVec2, Vec2, dvec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::stage::View;
use crate::stage::sample::EquationSampler;

/// The fine lattice's step in pixels, and how many fine steps make a coarse step.
const CELL: f64 = 4.0;
const COARSE: i32 = 3;

/// A side of a cell: the node where the function is negative, and the one beside it where it is not.
type Crossing = [IVec2; 2];

/// The fine lattice, whose nodes are evaluated as the curve reaches them.
struct Lattice<'a> {
    vm: &'a mut Machine,
    sampler: &'a EquationSampler,
    view: View,
    span: Span,
    /// The node at the far corner.
    last: IVec2,
    values: FxHashMap<IVec2, f64>,
    followed: FxHashSet<Crossing>,
}

impl Lattice<'_> {
    /// The pixel of a node. The nodes are off whole pixels, so that a line such as x=y does not run through them.
    fn pixel(node: DVec2) -> DVec2 {
        (node - dvec2(0.93, 0.84)) * CELL
    }

    fn evaluate(&mut self, node: DVec2) -> Outcome<f64> {
        self.sampler.at(self.vm, self.view.units(Self::pixel(node)))
    }

    /// The value at a node, or NaN outside the space.
    fn value(&mut self, node: IVec2) -> Outcome<f64> {
        if node.min_element() < 0 || node.cmpgt(self.last).any() {
            return Ok(f64::NAN);
        }
        if let Some(value) = self.values.get(&node) {
            return Ok(*value);
        }
        self.vm.spend(cost::CONTOUR_SAMPLE, self.span)?;
        let value = self.evaluate(node.as_dvec2())?;
        self.values.insert(node, value);
        Ok(value)
    }

    /// Where the zero is, unless the sign changes at a pole.
    fn zero(&mut self, [below, above]: Crossing) -> Outcome<Option<Vec2>> {
        let (low, high) = (self.value(below)?, self.value(above)?);
        let at = |share| below.as_dvec2().lerp(above.as_dvec2(), share);
        let share = low / (low - high);
        let found = self.evaluate(at(share))?;
        let refined =
            if found < 0.0 { share + (1.0 - share) * found / (found - high) } else { share * low / (low - found) };
        let is_zero = found >= low
            && found <= high
            && refined.is_finite()
            && (found.abs() < 0.3 * (high - low) || self.evaluate(at(refined))?.abs() < found.abs());
        Ok(is_zero.then(|| (Self::pixel(at(refined)) + 0.5).as_vec2()))
    }

    /// The crossing by which the curve leaves the cell on one side of this one.
    fn next(&mut self, [below, above]: Crossing, side: i32) -> Outcome<Option<Crossing>> {
        let ahead = (above - below).perp() * side;
        let (near_below, near_above) = (self.value(below + ahead)?, self.value(above + ahead)?);
        let center = (below + above + ahead).as_dvec2() / 2.0;
        Ok(match (near_below < 0.0, near_above < 0.0) {
            _ if near_below.is_nan() || near_above.is_nan() => None,
            (true, false) => Some([below + ahead, above + ahead]),
            (true, true) => Some([above + ahead, above]),
            (false, true) if self.evaluate(center)? < 0.0 => Some([above + ahead, above]),
            (false, _) => Some([below, below + ahead]),
        })
    }

    /// The curve through a crossing, followed both ways.
    fn follow(&mut self, start: Crossing) -> Outcome<Vec<Vec2>> {
        let mut line: Vec<_> = self.zero(start)?.into_iter().collect();
        for side in [1, -1] {
            line.reverse();
            let mut crossing = start;
            while !line.is_empty()
                && let Some(next) = self.next(crossing, side)?
                && let Some(point) = self.zero(next)?
            {
                line.push(point);
                if next == start {
                    return Ok(line);
                }
                if !self.followed.insert(next) {
                    break;
                }
                crossing = next;
            }
        }
        Ok(line)
    }
}

/// The lines, in pixels, along which an equation is zero.
pub fn zeros(vm: &mut Machine, sampler: &EquationSampler, view: View, span: Span) -> Outcome<Vec<Vec<Vec2>>> {
    let coarse = ((view.size / CELL + 2.0) / f64::from(COARSE)).ceil().as_ivec2();
    vm.spend(cost::CONTOUR_GRID.times((coarse + 1).element_product() as usize), span)?;
    let nodes = || (0..=coarse.y).flat_map(|y| (0..=coarse.x).map(move |x| ivec2(x, y)));
    let points: Vec<_> = nodes().map(|node| view.units(Lattice::pixel((node * COARSE).as_dvec2()))).collect();
    let values = sampler.at_each(vm, &points)?;
    let mut lattice = Lattice {
        vm,
        sampler,
        view,
        span,
        last: coarse * COARSE,
        values: FxHashMap::default(),
        followed: FxHashSet::default(),
    };
    let mut lines = Vec::new();
    for (index, node) in nodes().enumerate() {
        for (step, beside) in [(IVec2::X, index + 1), (IVec2::Y, index + coarse.x as usize + 1)] {
            if (node + step).cmpgt(coarse).any() || (values[index] < 0.0) == (values[beside] < 0.0) {
                continue;
            }
            for from in (0..COARSE).map(|fine| node * COARSE + step * fine) {
                let (here, there) = (lattice.value(from)?, lattice.value(from + step)?);
                let crossing = if here < 0.0 { [from, from + step] } else { [from + step, from] };
                if ((here < 0.0 && there >= 0.0) || (there < 0.0 && here >= 0.0)) && lattice.followed.insert(crossing) {
                    lines.push(lattice.follow(crossing)?);
                }
            }
        }
    }
    Ok(lines)
}
