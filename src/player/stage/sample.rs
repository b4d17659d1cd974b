//! The one way to evaluate an expression while its variables take a range of values.
//!
//! Families, curves, sequences, surfaces, equations and constraints all come here. Each borrows its variables, and
//! restores their values afterwards, even after a fault. Samples are taken in order and once each, because an
//! expression may assign or use `rnd`.

use escena_lang::diagnostic::{Diagnostic, Hint, Span};
use escena_lang::scene::graphic::{Equation, Sweep, Values};
use escena_lang::scene::solid::Parametric;
use escena_lang::scene::{Unit, Var};
use escena_vm::{Fault, HasMachine, Machine, Outcome, Samples, cost, number};
use glam::{DVec2, DVec3};

use super::Stage;
use crate::words::PlayerMessage;

/// How many samples one range or surface may have.
pub const MOST_SAMPLES: usize = 2_000_000;

/// The error for an entry that has more than `MOST_SAMPLES` primitives to draw.
#[cold]
pub fn too_much(span: Span) -> Fault {
    Diagnostic::error(span, PlayerMessage::TooMuchToDraw { limit: MOST_SAMPLES }).hint(Hint::CheckTheSize).into()
}

impl HasMachine for Stage {
    #[inline]
    fn machine(&mut self) -> &mut Machine {
        &mut self.vm
    }
}

/// Does work that sets these variables, and then restores them.
#[inline]
fn borrowing<H: HasMachine, T>(holder: &mut H, vars: &[Var], work: impl FnOnce(&mut H) -> T) -> T {
    holder.machine().borrow(vars);
    let result = work(holder);
    holder.machine().take_back(vars);
    result
}

/// A variable and the evenly spaced values that it takes. Making a range checks its size and charges the machine's
/// steps for it.
#[derive(Clone, Copy)]
pub struct Range {
    var: Var,
    first: f64,
    step: f64,
    count: usize,
}

impl Range {
    fn new(vm: &mut Machine, var: Var, first: f64, step: f64, count: f64, span: Span) -> Outcome<Self> {
        if count > MOST_SAMPLES as f64 {
            return Err(too_much(span));
        }
        vm.spend(cost::SAMPLES.times(count as usize), span)?;
        Ok(Self { var, first, step, count: count as usize })
    }

    /// The range of a family's or a curve's variable.
    pub fn of_sweep(vm: &mut Machine, sweep: &Sweep, span: Span) -> Outcome<Self> {
        match sweep.values {
            Values::Count(count) => {
                let count = number::round(vm.number(count)?);
                Self::new(vm, sweep.var, 0.0, 1.0, count, span)
            }
            Values::Steps { interval, steps } => {
                let ([from, to], _) = vm.point::<2>(interval)?;
                let steps = number::round(vm.number(steps)?);
                let step = if steps > 0.0 { (to - from) / steps } else { 0.0 };
                Self::new(vm, sweep.var, from, step, steps + 1.0, span)
            }
        }
    }

    /// The range of a sequence's variable: upward by ones, whichever end is given first.
    pub fn by_ones(vm: &mut Machine, var: Var, [a, b]: [f64; 2], span: Span) -> Outcome<Self> {
        Self::new(vm, var, a.min(b), 1.0, (a - b).abs() + 1.0, span)
    }

    /// The range's value number `index`.
    #[inline]
    pub fn value(self, index: usize) -> f64 {
        self.first + index as f64 * self.step
    }

    /// Evaluates a point for an extra value, which may lie between the range's values. The unit must have no effects.
    pub fn point_at(self, vm: &mut Machine, point: Unit, value: f64, span: Span) -> Outcome<DVec2> {
        vm.spend(cost::SAMPLES.times(1), span)?;
        borrowing(vm, &[self.var], |vm| {
            vm.lend(self.var, value);
            Ok(vm.point::<2>(point)?.0.into())
        })
    }

    /// Calls `visit` with each value, while the variable holds it.
    #[inline]
    fn each<H: HasMachine>(self, holder: &mut H, mut visit: impl FnMut(&mut H, f64) -> Outcome<()>) -> Outcome<()> {
        let samples =
            Samples { vars: [self.var], count: self.count, values: |index| [self.value(index)], also_set: &[] };
        borrowing(holder, &[self.var], |holder| samples.each(holder, |holder, [value]| visit(holder, value)))
    }

    /// Evaluates a point for each value, and hands it to `take`.
    #[inline]
    pub fn points(self, vm: &mut Machine, point: Unit, mut take: impl FnMut(DVec2)) -> Outcome<()> {
        self.each(vm, |vm, _| {
            take(vm.point::<2>(point)?.0.into());
            Ok(())
        })
    }
}

/// Calls `visit` for each copy of a graphic, with the value of its family's variable. With no family there is one copy.
#[inline]
pub fn copies<H: HasMachine>(
    holder: &mut H,
    family: Option<&Sweep>,
    span: Span,
    mut visit: impl FnMut(&mut H, f64) -> Outcome<()>,
) -> Outcome<()> {
    match family {
        Some(family) => Range::of_sweep(holder.machine(), family, span)?.each(holder, visit),
        None => visit(holder, 0.0),
    }
}

/// The `(nu+1) × (nv+1)` vertices of a surface, with v varying fastest. A curve has `nv` 0, and leaves v alone.
pub fn surface(vm: &mut Machine, path: &Parametric, nu: usize, nv: usize) -> Outcome<Vec<DVec3>> {
    let [x, y, z] = path.point;
    let [u, v] = path.parameters;
    let count = (nu + 1) * (nv + 1);
    let mut vertices = Vec::with_capacity(count);
    let mut add_vertex = |vm: &mut Machine| {
        vm.run(path.run)?;
        vertices.push(DVec3::new(vm.get(x), vm.get(y), vm.get(z)));
        Ok(())
    };
    borrowing(vm, &[x, y, z, u, v], |vm| {
        if nv == 0 {
            let values = |row| [row as f64 / nu as f64];
            return Samples { vars: [u], count, values, also_set: &[] }.each(vm, |vm, _| add_vertex(vm));
        }
        let values = |index| [(index / (nv + 1)) as f64 / nu as f64, (index % (nv + 1)) as f64 / nv as f64];
        Samples { vars: [u, v], count, values, also_set: &[] }.each(vm, |vm, _| add_vertex(vm))
    })?;
    Ok(vertices)
}

/// Evaluates an equation at points that the caller chooses as it goes. Only `with_equation` makes a sampler.
pub struct EquationSampler(Equation);

/// Does work that samples an equation, and then restores its `x` and `y`.
pub fn with_equation<H: HasMachine, T>(
    holder: &mut H,
    equation: &Equation,
    work: impl FnOnce(&mut H, &EquationSampler) -> T,
) -> T {
    borrowing(holder, &equation.vars, |holder| work(holder, &EquationSampler(*equation)))
}

/// The variable that a graph is a function of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GraphInput {
    X,
    Y,
}

impl EquationSampler {
    /// The value of the equation's unit at a point.
    #[inline]
    pub fn at(&self, vm: &mut Machine, point: DVec2) -> Outcome<f64> {
        let [x, y] = self.0.vars;
        vm.lend(x, point.x);
        vm.lend(y, point.y);
        vm.number(self.0.unit)
    }

    /// The values at points that are all known beforehand.
    pub fn at_each(&self, vm: &mut Machine, points: &[DVec2]) -> Outcome<Vec<f64>> {
        let mut values = Vec::with_capacity(points.len());
        let samples =
            Samples { vars: self.0.vars, count: points.len(), values: |index| points[index].into(), also_set: &[] };
        samples.each(vm, |vm, _| vm.number(self.0.unit).map(|value| values.push(value)))?;
        Ok(values)
    }

    /// The variable that a graph is a function of, and the one that it gives.
    fn given_and_solved(&self, input: GraphInput) -> (Var, Var) {
        let [x, y] = self.0.vars;
        if input == GraphInput::X { (x, y) } else { (y, x) }
    }

    /// What `solve` gives at inputs that are all known beforehand.
    pub fn solve_each(
        &self,
        vm: &mut Machine,
        input: GraphInput,
        inputs: &[f64],
        condition: Option<Unit>,
    ) -> Outcome<Vec<f64>> {
        let (given, solved) = self.given_and_solved(input);
        let mut values = Vec::with_capacity(inputs.len());
        let samples =
            Samples { vars: [given], count: inputs.len(), values: |index| [inputs[index]], also_set: &[solved] };
        samples.each(vm, |vm, [at]| self.solve(vm, input, at, condition).map(|value| values.push(value)))?;
        Ok(values)
    }

    /// The value of a graph where its input is `at`. NaN where the graph is undefined or `condition`, which can read
    /// both coordinates, is false.
    #[inline]
    pub fn solve(&self, vm: &mut Machine, input: GraphInput, at: f64, condition: Option<Unit>) -> Outcome<f64> {
        let (given, solved) = self.given_and_solved(input);
        vm.lend(given, at);
        let (value, is_in_domain) = vm.number_with_domain(self.0.unit)?;
        let is_defined = is_in_domain && value.is_finite();
        vm.lend(solved, value);
        Ok(if is_defined && vm.holds(condition)? { value } else { f64::NAN })
    }
}
