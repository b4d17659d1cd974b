//! Draws equations: graphs with their fills, and implicit curves.

use escena_lang::scene::Unit;
use escena_lang::scene::color::Color;
use escena_lang::scene::graphic::{Dash, Equation, Form, Graphic};
use escena_vm::{Outcome, cost};
use glam::{DVec2, Vec2, Vec2Swizzles, dvec2};

use super::contour;
use super::graph::Graph;
use super::implicit::{self, Curve};
use crate::paint::canvas::Canvas;
use crate::paint::list::{Ends, Rule};
use crate::paint::{colors, dashes};
use crate::stage::View;
use crate::stage::sample::{self, EquationSampler, GraphInput};

/// Draws an equation. `fills` are the colours between a graph and its axis, on either side.
pub fn equation(
    canvas: &mut Canvas,
    graphic: &Graphic,
    equation: &Equation,
    width: Unit,
    dash: Dash,
    fills: &[Option<Color>; 2],
) -> Outcome<()> {
    let form = canvas.stage.retyped.get(&equation.unit).copied().unwrap_or(equation.form);
    let width = canvas.stage.vm.number(width)? as f32;
    let width = if width > 0.0 || !canvas.stage.scene.habits.draws_zero_width_equations { width } else { 1.0 };
    let Curve { lines, dots } = sample::with_equation(canvas, equation, |canvas, sampler| match form {
        Form::Graph => graph(canvas, graphic, sampler, GraphInput::X, width, fills).map(Curve::of_lines),
        Form::Sideways => graph(canvas, graphic, sampler, GraphInput::Y, width, fills).map(Curve::of_lines),
        Form::Implicit => implicit_curve(canvas, graphic, sampler),
    })?;
    let ink = canvas.ink(graphic)?;
    for line in lines {
        dashes::line(&mut canvas.list, &line, width, dash, Ends::Round, &ink);
    }
    for dot in dots.into_iter().filter(|_| width > 0.0) {
        canvas.list.disc(dot, width / 2.0 + 1.5, ink.clone());
    }
    Ok(())
}

/// The view in which an equation is drawn. A macro moves the equation, but does not rotate it.
fn view_of(canvas: &Canvas) -> View {
    let view = canvas.coordinates.view;
    View { center: view.pixel(canvas.coordinates.placement.translation), ..view }
}

fn implicit_curve(canvas: &mut Canvas, graphic: &Graphic, sampler: &EquationSampler) -> Outcome<Curve> {
    let view = view_of(canvas);
    let follows_descartes = canvas.stage.scene.habits.traces_sign_changes_only;
    let vm = &mut canvas.stage.vm;
    if !vm.holds(graphic.draw_if)? {
        return Ok(Curve::of_lines(Vec::new()));
    }
    if follows_descartes {
        return contour::zeros(vm, sampler, view, graphic.span).map(Curve::of_lines);
    }
    let points: Vec<_> = implicit::first_pixels(view.size).into_iter().map(|pixel| view.units(pixel)).collect();
    vm.spend(cost::IMPLICIT_SAMPLES.times(points.len()), graphic.span)?;
    let first_values = sampler.at_each(vm, &points)?;
    implicit::trace(view.size, &first_values, &mut |pixel| {
        vm.spend(cost::IMPLICIT_SAMPLES.times(1), graphic.span)?;
        sampler.at(vm, view.units(pixel))
    })
}

/// Paints the fills of a graph, and gives its lines.
fn graph(
    canvas: &mut Canvas,
    graphic: &Graphic,
    sampler: &EquationSampler,
    input: GraphInput,
    width: f32,
    fills: &[Option<Color>; 2],
) -> Outcome<Vec<Vec<Vec2>>> {
    let view = view_of(canvas);
    // Converts between the space's pixels and the graph's, whose x runs along its input.
    let turned = |point: DVec2| if input == GraphInput::Y { point.yx() } else { point };
    let size = turned(view.size);
    let vm = &mut canvas.stage.vm;
    vm.spend(cost::SAMPLES.times(size.x as usize), graphic.span)?;
    let stretches = Graph { vm, sampler, input, draw_if: graphic.draw_if, view }.stretches(size)?;

    let margin = f64::from(width.clamp(0.0, 1e4)) + 2.0;
    let pixel = |point: &DVec2| (turned(dvec2(point.x, point.y.max(-margin).min(size.y + margin))) + 0.5).as_vec2();
    let axis = turned(view.center).y.floor();
    for (fill, side) in fills.iter().zip([-1.0, 1.0]) {
        let Some(brush) = colors::optional_brush(canvas.stage, fill.as_ref())? else { continue };
        let is_filled = |point: &DVec2| side * (point.y - axis) > 0.5;
        for part in stretches.iter().flat_map(|stretch| stretch.split(|point| !is_filled(point))) {
            let [first, .., last] = part else { continue };
            let base = [last, first].map(|point| dvec2(point.x, axis + side * 0.5));
            let outline: Vec<_> = part.iter().chain(&base).map(pixel).collect();
            canvas.list.fill(&outline, Rule::NonZero, brush.clone());
        }
    }
    Ok(stretches.iter().map(|stretch| stretch.iter().map(pixel).collect()).collect())
}
