//! Points and other figures as values: reading them, making them, and their arithmetic.

use escena_lang::geometry::Figure;
use escena_lang::syntax::Binary;

use super::Context;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::number;
use crate::values::points::Points;
use crate::values::value::Value;

pub fn points_of(context: &mut Context, value: Value) -> Outcome<Points> {
    let points = Points::of(&context.state, value);
    context.pay(cost::NEW_CELLS.times(points.numbers.len()))?;
    Ok(points)
}

pub fn new_figure(context: &mut Context, figure: &Figure) -> Outcome<Value> {
    let rows = figure.rows();
    context.check_cells(rows.len() as f64)?;
    let columns = rows.into_iter().map(|row| row.into_iter().map(Value::from).collect()).collect();
    let added = context.state.heap.add_grid(columns, true);
    context.placed(added)
}

/// Whether arithmetic takes a value for a figure. One that comes from a saved game is a vector of vectors.
fn is_figure(context: &Context, value: Value) -> bool {
    let state = &context.state;
    let is_saved = || state.cells(value).and_then(<[_]>::first).is_some_and(|first| first.is_vector());
    !context.program.habits.descartes_notation
        && (state.as_points(value).is_some() || (context.program.has_geometry && is_saved()))
}

/// The result of an operator, or `None` unless it moves or scales a figure.
pub fn operate(context: &mut Context, operator: Binary, a: Value, b: Value) -> Outcome<Option<Value>> {
    if !is_figure(context, a) && !is_figure(context, b) {
        return Ok(None);
    }
    let (first, second) = (points_of(context, a)?.figure(), points_of(context, b)?.figure());
    let [a, b] = [a, b].map(|value| context.state.to_number(value));
    let scaled = |figure: Figure, scale: f64| figure.moved(scale, |point| point * scale);
    let result = match (operator, first, second) {
        (Binary::Add, Some(figure), Some(Figure::Point(step)))
        | (Binary::Add, Some(Figure::Point(step)), Some(figure)) => figure.moved(1.0, |point| point + step),
        (Binary::Subtract, Some(figure), Some(Figure::Point(step))) => figure.moved(1.0, |point| point - step),
        (Binary::Multiply, Some(figure), None) if !b.is_nan() => scaled(figure, b),
        (Binary::Multiply, None, Some(figure)) if !a.is_nan() => scaled(figure, a),
        (Binary::Divide, Some(figure), None) if !b.is_nan() => figure.moved(1.0 / b, |point| point / b),
        _ => return Ok(None),
    };
    new_figure(context, &result).map(Some)
}

/// Whether two figures have the same points, or `None` unless one of them is a list of points.
pub fn are_equal(context: &mut Context, a: Value, b: Value) -> Outcome<Option<bool>> {
    if ![a, b].into_iter().any(|value| !value.is_vector() && is_figure(context, value)) {
        return Ok(None);
    }
    let (a, b) = (points_of(context, a)?.numbers, points_of(context, b)?.numbers);
    Ok(Some(a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < number::TOLERANCE)))
}
