//! The grid, the axes with their numbers, and the read-out of the pointer's coordinates.
//!
//! An axis is 0 for x and 1 for y, as it indexes a vector.

use escena_lang::assets::{Family, Font};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Scene;
use escena_lang::scene::space::Plane;
use escena_vm::{Outcome, number};
use glam::{Vec2, Vec2Swizzles, vec2};

use crate::paint::brush::Brush;
use crate::paint::canvas::Canvas;
use crate::paint::colors;
use crate::paint::list::List;
use crate::stage::View;
use crate::stage::layout::Metrics;

const AXIS_FONT: Font = Font { bold: true, italic: true, ..Font::plain(Family::Serif) };
const AXIS_SIZE: f32 = 16.0;
const THEMED_AXIS_SIZE: f32 = 14.0;

/// A place along an axis where a line, a tick or a number goes.
struct Tick {
    /// How many steps the tick is from the origin, rightward or downward.
    index: f64,
    pixel: f32,
}

/// The ticks, `step` pixels apart, that fall in the space.
fn ticks(view: View, axis: usize, step: f64) -> impl Iterator<Item = Tick> {
    let origin = view.center[axis].floor();
    let first = (-origin / step).floor();
    let count = (view.size[axis] / step).min(1000.0) as usize + 2;
    (0..count).map(move |offset| {
        let index = first + offset as f64;
        Tick { index, pixel: (origin + number::round(index * step)) as f32 }
    })
}

/// Adds a thin box whose centre and reach are given along `axis`, and then across it.
fn bar(list: &mut List, axis: usize, center: Vec2, reach: Vec2, brush: &Brush) {
    let rect = if axis == 0 { Rect::around(center, reach) } else { Rect::around(center.yx(), reach.yx()) };
    list.rect(rect, brush.clone());
}

/// The sum of a space's width and height, which sets how dense its grid is.
fn half_perimeter(view: View) -> f64 {
    view.size.element_sum().max(1.0)
}

/// The pixels between the lines of the coarse grid, which are a power of ten of units apart.
fn coarse_step(view: View) -> f64 {
    let mut step = view.scale;
    while step > half_perimeter(view) {
        step /= 10.0;
    }
    while step < half_perimeter(view) / 10.0 {
        step *= 10.0;
    }
    step
}

/// Draws the two grids, and the axes with their captions and numbers.
pub fn grid(canvas: &mut Canvas, plane: &Plane) -> Outcome<()> {
    let view = canvas.coordinates.view;
    let coarse = coarse_step(view);
    for (color, step) in [(&plane.fine, coarse / 10.0), (&plane.coarse, coarse)] {
        let Some(brush) = colors::optional_brush(canvas.stage, color.as_ref())? else { continue };
        for axis in [0, 1] {
            let half = canvas.list.bounds.size()[1 - axis] / 2.0;
            for tick in ticks(view, axis, step) {
                bar(&mut canvas.list, axis, vec2(tick.pixel + 0.5, half), vec2(0.5, half), &brush);
            }
        }
    }
    let axes_ink = colors::optional_brush(canvas.stage, plane.axes.as_ref())?;
    for (axis, caption) in plane.captions.iter().enumerate() {
        if let Some(caption) = caption {
            draw_caption(canvas, axis, caption, axes_ink.clone().unwrap_or(Rgba::BLACK.into()));
        }
        let Some(ink) = &axes_ink else { continue };
        if caption.is_some() {
            draw_axis(&mut canvas.list, view, axis, coarse, ink);
        }
        // A page keeps the numbers of an axis that it has removed, unless both are gone.
        let keeps_numbers = canvas.stage.scene.habits.removed_axis_keeps_numbers && plane.captions[1 - axis].is_some();
        if plane.numbers && (caption.is_some() || keeps_numbers) {
            draw_numbers(canvas, axis, coarse, ink);
        }
    }
    Ok(())
}

fn draw_caption(canvas: &mut Canvas, axis: usize, caption: &str, ink: Brush) {
    let origin = canvas.coordinates.view.center.floor().as_vec2();
    let (font, size) = axis_type(canvas);
    let drop = (0.75 * size).max(12.0);
    let end = if axis == 0 { vec2(canvas.list.bounds.w - 2.0, origin.y + drop) } else { vec2(origin.x - 2.0, drop) };
    let width = canvas.typesetter.fonts.width(caption, font, size);
    canvas.typesetter.write(&mut canvas.list, caption, end - Vec2::X * width, font, size, ink);
}

/// The type of the axes' numbers and captions, which in a fluid scene is the theme's and grows with the window.
fn axis_type(canvas: &Canvas) -> (Font, f32) {
    match canvas.stage.theme() {
        Some(theme) => (Font::plain(theme.family), (THEMED_AXIS_SIZE * Metrics::of(canvas.stage.size).zoom).round()),
        None if canvas.stage.scene.habits.era.plain_axis_numbers => (Font::plain(Family::Sans), 12.0),
        None => (AXIS_FONT, AXIS_SIZE),
    }
}

/// Draws the line of an axis and its ticks.
fn draw_axis(list: &mut List, view: View, axis: usize, coarse: f64, ink: &Brush) {
    let half = list.bounds.size()[axis] / 2.0;
    let across = view.center[1 - axis].floor() as f32 + 0.5;
    bar(list, axis, vec2(half, across), vec2(half, 0.6), ink);
    for (parts, length) in [(1.0, 4.0), (2.0, 2.0), (10.0, 1.0)] {
        for tick in ticks(view, axis, coarse / parts) {
            bar(list, axis, vec2(tick.pixel + 0.5, across), vec2(0.5, length + 0.5), ink);
        }
    }
}

fn decimal_symbol(scene: &Scene) -> &str {
    if scene.habits.axes_ignore_decimal_symbol { "." } else { &scene.settings.decimal_symbol }
}

fn draw_numbers(canvas: &mut Canvas, axis: usize, coarse: f64, ink: &Brush) {
    let view = canvas.coordinates.view;
    let origin = view.center.floor().as_vec2();
    let parts = if coarse > half_perimeter(view) / 2.0 {
        5.0
    } else if coarse > half_perimeter(view) / 4.0 {
        2.0
    } else {
        1.0
    };
    let (step, (font, size)) = (coarse / parts, axis_type(canvas));
    for Tick { index, pixel } in ticks(view, axis, step).filter(|tick| axis == 0 || tick.index != 0.0) {
        let steps = if axis == 0 { index } else { -index };
        let at = if axis == 0 { vec2(pixel + 1.0, origin.y - 6.0) } else { vec2(origin.x + 5.0, pixel + 1.0) };
        let text = number::shown(steps * step / view.scale, 4.0, false, decimal_symbol(&canvas.stage.scene));
        canvas.typesetter.write(&mut canvas.list, &text, at, font, size, ink.clone());
    }
}

/// Draws the coordinates of the pointer beside it.
pub fn readout(canvas: &mut Canvas, plane: &Plane, pointer: Vec2) -> Outcome<()> {
    const FONT: Font = Font::plain(Family::Monospace);
    let Some(ink) = colors::optional_brush(canvas.stage, plane.readout.as_ref())? else { return Ok(()) };
    let view = canvas.coordinates.view;
    let decimals = if view.scale > 1.0 { view.scale.log10().floor() + 2.0 } else { 0.0 };
    let symbol = decimal_symbol(&canvas.stage.scene);
    let [x, y] =
        view.units(pointer.trunc().as_dvec2()).to_array().map(|value| number::shown(value, decimals, true, symbol));
    let text = if symbol == "," { format!("({x};{y})") } else { format!("({x},{y})") };
    let width = canvas.typesetter.fonts.width(&text, FONT, 12.0);
    let bounds = canvas.list.bounds;
    let at = vec2(
        (pointer.x - width / 2.0).min(bounds.w - width).max(0.0),
        (pointer.y - 10.0).min(bounds.h - 4.0).max(12.0),
    );
    canvas.typesetter.write(&mut canvas.list, &text, at, FONT, 12.0, ink.clone());
    canvas.list.ring(pointer, 2.5, 1.0, ink);
    Ok(())
}
