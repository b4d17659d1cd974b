//! Equations. Those of the form `y=f(x)` or `x=g(y)` are sampled at each pixel, and broken at poles and jumps.

use glam::{DVec2, Vec2, Vec2Swizzles, dvec2};

use super::Canvas;
use crate::paint::list::{Brush, Ends, Rule};
use crate::scene::Unit;
use crate::scene::color::Color;
use crate::scene::graphic::{Equation, Form, Graphic};
use crate::stage::{Stage, View};
use crate::vm::{Outcome, cost};

const BISECTIONS: usize = 14;

/// A graph in pixels, along its variable's axis and across it.
struct Graph<'a> {
    stage: &'a mut Stage,
    equation: &'a Equation,
    draw_if: Option<Unit>,
    view: View,
    is_sideways: bool,
}

impl Graph<'_> {
    /// NaN where it is undefined or not drawn.
    #[inline]
    fn across(&mut self, along: f64) -> Outcome<f64> {
        let (vm, View { center, scale, .. }) = (&mut self.stage.vm, self.view);
        let [free, bound] = if self.is_sideways { [1, 0] } else { [0, 1] };
        vm.lend(self.equation.vars[free], if self.is_sideways { center.y - along } else { along - center.x } / scale);
        vm.in_domain = true;
        let value = vm.number(self.equation.unit)?;
        let is_defined = vm.in_domain && value.is_finite();
        vm.lend(self.equation.vars[bound], value);
        let pixel = if self.is_sideways { center.x + scale * value } else { center.y - scale * value };
        Ok(if is_defined && vm.holds(self.draw_if)? { pixel } else { f64::NAN })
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

    /// The two sides of a jump between two samples, if the rise does not shrink as they close in.
    fn jump(&mut self, mut low: DVec2, mut high: DVec2) -> Outcome<Option<[DVec2; 2]>> {
        for _ in 0..BISECTIONS {
            let along = low.x.midpoint(high.x);
            let middle = dvec2(along, self.across(along)?);
            if middle.y.is_nan() {
                break;
            }
            *if (middle.y - low.y).abs() > (high.y - middle.y).abs() { &mut high } else { &mut low } = middle;
            if (high.y - low.y).abs() < 1.5 {
                return Ok(None);
            }
        }
        Ok(Some([low, high]))
    }

    /// Its unbroken stretches.
    fn stretches(&mut self, length: f64, breadth: f64) -> Outcome<Vec<Vec<DVec2>>> {
        let samples = (0..=length as usize)
            .map(|along| Ok(dvec2(along as f64, self.across(along as f64)?)))
            .collect::<Outcome<Vec<_>>>()?;
        let rise = |index: usize| {
            samples.get(index).zip(samples.get(index.wrapping_sub(1))).map_or(f64::NAN, |(to, from)| to.y - from.y)
        };
        let mut stretches = vec![Vec::with_capacity(samples.len())];
        for (index, &sample) in samples.iter().enumerate() {
            let before = samples[index.saturating_sub(1)];
            let is_seen = before.y.max(sample.y) >= 0.0 && before.y.min(sample.y) <= breadth;
            let is_smooth = |beside: f64| beside * rise(index) > 0.0 && 3.0 * beside.abs() > rise(index).abs();
            let (end, start) = match (before.y.is_nan(), sample.y.is_nan()) {
                (false, true) => (Some(self.boundary(before, sample.x)?), None),
                (true, false) => (None, Some(self.boundary(sample, before.x)?)),
                _ if rise(index).abs() > 2.0
                    && is_seen
                    && !(is_smooth(rise(index - 1)) && is_smooth(rise(index + 1))) =>
                {
                    self.jump(before, sample)?.map(|[end, start]| (end, start)).unzip()
                }
                _ => (None, None),
            };
            if let Some(end) = end {
                stretches.last_mut().into_iter().for_each(|stretch| stretch.push(end));
                stretches.push(Vec::new());
            }
            stretches
                .last_mut()
                .into_iter()
                .for_each(|stretch| stretch.extend(start.into_iter().chain((!sample.y.is_nan()).then_some(sample))));
        }
        Ok(stretches)
    }
}

impl Canvas<'_> {
    pub(super) fn equation(
        &mut self,
        graphic: &Graphic,
        equation: &Equation,
        width: Unit,
        fills: &[Option<Color>; 2],
    ) -> Outcome<()> {
        let form = self.stage.retyped.get(&equation.unit).copied().unwrap_or(equation.form);
        let view = View { center: self.view.pixel(self.placement.translation), ..self.view };
        let width = Some(self.stage.vm.number(width)? as f32)
            .filter(|width| *width > 0.0 || !self.stage.scene.habits.draws_zero_width_equations);
        let width = width.unwrap_or(1.0);
        self.stage.vm.borrow(&equation.vars);
        let lines = match form {
            Form::Implicit => self.stage.vm.holds(graphic.draw_if).and_then(|holds| {
                if holds { super::contour::zeros(self.stage, equation, view, graphic.span) } else { Ok(Vec::new()) }
            }),
            _ => self.graph(graphic, equation, view, form == Form::Sideways, width, fills),
        };
        self.stage.vm.take_back(&equation.vars);
        let (lines, ink) = (lines?, self.ink(graphic)?);
        lines.iter().for_each(|line| self.list.stroke(line, width, Ends::Round, ink.clone()));
        Ok(())
    }

    /// Paints the fills, and gives the lines.
    fn graph(
        &mut self,
        graphic: &Graphic,
        equation: &Equation,
        view: View,
        is_sideways: bool,
        width: f32,
        fills: &[Option<Color>; 2],
    ) -> Outcome<Vec<Vec<Vec2>>> {
        let turned = |point: DVec2| if is_sideways { point.yx() } else { point };
        let (size, margin) = (turned(view.size), f64::from(width.clamp(0.0, 1e4)) + 2.0);
        self.stage.vm.spend(cost::SAMPLES.times(size.x as usize), graphic.span)?;
        let stretches = Graph { stage: self.stage, equation, draw_if: graphic.draw_if, view, is_sideways }
            .stretches(size.x, size.y)?;
        let pixel =
            |along: f64, across: f64| (turned(dvec2(along, across.max(-margin).min(size.y + margin))) + 0.5).as_vec2();
        let axis = turned(view.center).y.floor();
        for (fill, side) in fills.iter().zip([-1.0, 1.0]) {
            let Some(brush): Option<Brush> = self.stage.optional_brush(fill.as_ref())? else { continue };
            let is_filled = |point: &DVec2| side * (point.y - axis) > 0.5;
            for part in stretches
                .iter()
                .flat_map(|stretch| stretch.split(|point| !is_filled(point)))
                .filter(|part| part.len() > 1)
            {
                let base = [part[part.len() - 1], part[0]].map(|point| pixel(point.x, axis + side * 0.5));
                self.list.fill(
                    &part.iter().map(|point| pixel(point.x, point.y)).chain(base).collect::<Vec<_>>(),
                    Rule::NonZero,
                    brush.clone(),
                );
            }
        }
        Ok(stretches.iter().map(|stretch| stretch.iter().map(|point| pixel(point.x, point.y)).collect()).collect())
    }
}
