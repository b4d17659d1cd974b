//! The functions of points, lines and circles. Each lists the arguments that it takes, and `escena_lang::geometry` does the work.

use std::f64::consts::{PI, TAU};

use escena_lang::diagnostic::{Diagnostic, Hint};
use escena_lang::geometry::{self, Absence, Circle, Figure, Line};
use glam::DVec2;

use self::Operand::{Number, Shape};
use super::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::context::{figures, nan};
use crate::values::value::Value;
use crate::words::VmMessage;

/// An argument, or a result.
enum Operand {
    Number(f64),
    Shape(Figure),
}

enum Failure {
    Absent(Absence),
    WrongArguments,
}

impl From<Absence> for Failure {
    fn from(absence: Absence) -> Self {
        Self::Absent(absence)
    }
}

type Made<T = Operand> = Result<T, Failure>;

/// Reads the arguments, and gives what `make` makes of them. `example` shows how to call the function.
fn construct(call: &mut Call, example: &'static str, make: fn(&[Operand]) -> Made) -> Outcome<Value> {
    let mut operands = Vec::new();
    let mut are_readable = true;
    for &value in call.values {
        let points = figures::points_of(call.context, value)?;
        if !points.numbers.iter().all(|number| number.is_finite()) && !value.is_text() {
            return Ok(f64::NAN.into());
        }
        match (points.figure(), &points.numbers[..]) {
            (Some(figure), _) => operands.push(Shape(figure)),
            (None, [number]) if number.is_finite() => operands.push(Number(*number)),
            (None, _) => are_readable = false,
        }
    }
    match if are_readable { make(&operands) } else { Err(Failure::WrongArguments) } {
        Ok(Number(number)) => return Ok(number.into()),
        Ok(Shape(figure)) => return figures::new_figure(call.context, &figure),
        Err(Failure::Absent(absence)) => nan::note_absence(call.context, absence),
        // A name that has no value yet is 0, and one that never gets any has a warning of its own.
        Err(Failure::WrongArguments) if call.values.iter().any(|value| value.0 == 0.0) => {}
        Err(Failure::WrongArguments) => {
            let warning = Diagnostic::warning(call.context.budget.place, VmMessage::WrongFigures);
            call.context.report.push(warning.hint(Hint::Write { example }));
        }
    }
    Ok(f64::NAN.into())
}

/// The arguments as points, whether they are given one by one or as a segment or a polygon.
fn corners(operands: &[Operand]) -> Made<Vec<DVec2>> {
    let point = |operand: &Operand| match operand {
        Shape(Figure::Point(point)) => Ok(*point),
        _ => Err(Failure::WrongArguments),
    };
    match operands {
        [Shape(Figure::Polygon(corners))] => Ok(corners.clone()),
        [Shape(Figure::Line(line))] => Ok(vec![line.from, line.to]),
        _ => operands.iter().map(point).collect(),
    }
}

fn exactly<const N: usize>(operands: &[Operand]) -> Made<[DVec2; N]> {
    corners(operands)?.try_into().or(Err(Failure::WrongArguments))
}

fn polygon_of(operands: &[Operand]) -> Made<Vec<DVec2>> {
    Some(corners(operands)?).filter(|corners| corners.len() > 2).ok_or(Failure::WrongArguments)
}

/// A figure and a point, in either order.
fn with_point(operands: &[Operand]) -> Made<(&Figure, DVec2)> {
    match operands {
        [Shape(figure), Shape(Figure::Point(point))] | [Shape(Figure::Point(point)), Shape(figure)] => {
            Ok((figure, *point))
        }
        _ => Err(Failure::WrongArguments),
    }
}

fn of_point(point: DVec2) -> Made {
    Ok(Shape(Figure::Point(point)))
}

fn of_line(line: Line) -> Made {
    Ok(Shape(Figure::Line(line)))
}

fn through(operands: &[Operand], goes_on: [bool; 2]) -> Made {
    let [from, to] = exactly(operands)?;
    let line = Line { from, to, goes_on };
    if goes_on[1] {
        line.direction()?;
    }
    of_line(line)
}

pub fn line(call: &mut Call) -> Outcome<Value> {
    construct(call, "line(A, B)", |operands| through(operands, [true, true]))
}

pub fn ray(call: &mut Call) -> Outcome<Value> {
    construct(call, "ray(A, B)", |operands| through(operands, [false, true]))
}

pub fn segment(call: &mut Call) -> Outcome<Value> {
    construct(call, "segment(A, B)", |operands| through(operands, [false, false]))
}

pub fn circle(call: &mut Call) -> Outcome<Value> {
    construct(call, "circle(O, 3)    circle(O, A)    circle(A, B, C)", |operands| {
        let circle = match *operands {
            [Shape(Figure::Point(_)), Number(radius)] if radius < 0.0 => return Err(Absence::NegativeRadius.into()),
            [Shape(Figure::Point(center)), Number(radius)] => Circle { center, radius },
            [Shape(Figure::Point(center)), Shape(Figure::Point(on))] => Circle { center, radius: center.distance(on) },
            _ => geometry::circle_through(exactly(operands)?)?,
        };
        Ok(Shape(Figure::Circle(circle)))
    })
}

pub fn polygon(call: &mut Call) -> Outcome<Value> {
    construct(call, "polygon(A, B, C)", |operands| Ok(Shape(Figure::Polygon(polygon_of(operands)?))))
}

pub fn midpoint(call: &mut Call) -> Outcome<Value> {
    construct(call, "midpoint(A, B)", |operands| exactly(operands).and_then(|[from, to]| of_point(from.midpoint(to))))
}

pub fn bisector(call: &mut Call) -> Outcome<Value> {
    construct(call, "bisector(A, B)    bisector(A, B, C)", |operands| match exactly(operands) {
        Ok([from, to]) => of_line(geometry::bisector(Line::segment(from, to))?),
        Err(_) => of_line(geometry::angle_bisector(exactly(operands)?)?),
    })
}

/// The line through a point whose direction `turn` makes of another line's.
fn beside(operands: &[Operand], turn: fn(DVec2) -> DVec2) -> Made {
    let (Figure::Line(line), point) = with_point(operands)? else { return Err(Failure::WrongArguments) };
    of_line(Line::along(point, turn(line.direction()?))?)
}

pub fn perpendicular(call: &mut Call) -> Outcome<Value> {
    construct(call, "perpendicular(line(A, B), C)", |operands| beside(operands, DVec2::perp))
}

pub fn parallel(call: &mut Call) -> Outcome<Value> {
    construct(call, "parallel(line(A, B), C)", |operands| beside(operands, |direction| direction))
}

/// The position of what is counted from 1.
fn position(number: f64) -> Made<usize> {
    if number >= 1.0 { Ok(number as usize - 1) } else { Err(Absence::Apart.into()) }
}

pub fn tangent(call: &mut Call) -> Outcome<Value> {
    construct(call, "tangent(circle(O, 2), P)    tangent(circle(O, 2), P, 2)", |operands| {
        let (pair, number) = if let [pair @ .., Number(number)] = operands { (pair, *number) } else { (operands, 1.0) };
        let (Figure::Circle(circle), point) = with_point(pair)? else { return Err(Failure::WrongArguments) };
        of_line(*geometry::tangents(*circle, point)?.get(position(number)?).ok_or(Failure::WrongArguments)?)
    })
}

pub fn intersection(call: &mut Call) -> Outcome<Value> {
    // Each side of one polygon is tried with each of the other.
    let mut sides = 1_usize;
    for &value in call.values.iter().take(2) {
        sides = sides.saturating_mul(figures::points_of(call.context, value)?.numbers.len());
    }
    call.context.pay(cost::NEW_CELLS.times(sides))?;
    construct(call, "intersection(line(A, B), circle(O, 2), 1)", |operands| {
        let [Shape(first), Shape(second), which @ ..] = operands else { return Err(Failure::WrongArguments) };
        let points = geometry::crossings(first, second)?;
        let mut existing = points.iter().copied().flatten();
        let point = match *which {
            [] => existing.next(),
            [Number(number)] => points.get(position(number)?).copied().flatten(),
            [Shape(Figure::Point(known))] => existing.max_by(|a, b| a.distance(known).total_cmp(&b.distance(known))),
            _ => return Err(Failure::WrongArguments),
        };
        of_point(point.ok_or(Absence::Apart)?)
    })
}

pub fn nearest(call: &mut Call) -> Outcome<Value> {
    construct(call, "nearest(line(A, B), P)", |operands| {
        with_point(operands).and_then(|(figure, point)| of_point(figure.nearest(point)))
    })
}

pub fn center(call: &mut Call) -> Outcome<Value> {
    construct(call, "center(circle(A, B, C))", |operands| match operands {
        [Shape(Figure::Circle(circle))] => of_point(circle.center),
        _ => polygon_of(operands).and_then(|corners| of_point(corners.iter().sum::<DVec2>() / corners.len() as f64)),
    })
}

pub fn reflect(call: &mut Call) -> Outcome<Value> {
    construct(call, "reflect(P, line(A, B))    reflect(P, O)", |operands| match operands {
        [Shape(figure), Shape(Figure::Point(center))] => Ok(Shape(figure.moved(1.0, |point| 2.0 * center - point))),
        [Shape(figure), Shape(Figure::Line(mirror))] => {
            mirror.direction()?;
            Ok(Shape(figure.moved(1.0, |point| 2.0 * mirror.at(mirror.share_of(point)) - point)))
        }
        _ => Err(Failure::WrongArguments),
    })
}

pub fn turn(call: &mut Call) -> Outcome<Value> {
    construct(call, "turn(P, 90, O)", |operands| {
        let (figure, degrees, center) = match operands {
            [Shape(figure), Number(degrees)] => (figure, degrees, DVec2::ZERO),
            [Shape(figure), Number(degrees), Shape(Figure::Point(center))]
            | [Shape(figure), Shape(Figure::Point(center)), Number(degrees)] => (figure, degrees, *center),
            _ => return Err(Failure::WrongArguments),
        };
        let turn = DVec2::from_angle(degrees.to_radians());
        // Quarter turns keep whole coordinates whole.
        let turn = if degrees % 90.0 == 0.0 { turn.round() } else { turn };
        Ok(Shape(figure.moved(1.0, |point| center + turn.rotate(point - center))))
    })
}

pub fn distance(call: &mut Call) -> Outcome<Value> {
    construct(call, "distance(A, B)    distance(P, line(A, B))", |operands| match with_point(operands) {
        Ok((figure, point)) => Ok(Number(figure.nearest(point).distance(point))),
        Err(_) => exactly(operands).map(|[from, to]| Number(from.distance(to))),
    })
}

pub fn angle(call: &mut Call) -> Outcome<Value> {
    construct(call, "angle(B, A, C)", |operands| match operands {
        [Shape(Figure::Line(first)), Shape(Figure::Line(second))] => {
            let degrees = geometry::angle([first.direction()?, DVec2::ZERO, second.direction()?])?;
            Ok(Number(degrees.min(180.0 - degrees)))
        }
        _ => Ok(Number(geometry::angle(exactly(operands)?)?)),
    })
}

pub fn directed_angle(call: &mut Call) -> Outcome<Value> {
    construct(call, "directed_angle(B, A, C)", |operands| {
        let [first, vertex, last] = exactly(operands)?;
        let degrees = geometry::angle([first, vertex, last])?;
        Ok(Number(if (first - vertex).perp_dot(last - vertex) < 0.0 { 360.0 - degrees } else { degrees }))
    })
}

/// The length of a segment, or the angle of three points.
pub fn measure(call: &mut Call) -> Outcome<Value> {
    construct(call, "expression=A,B    expression=B,A,C", |operands| match exactly(operands) {
        Ok([from, to]) => Ok(Number(from.distance(to))),
        Err(_) => Ok(Number(geometry::angle(exactly(operands)?)?)),
    })
}

pub fn area(call: &mut Call) -> Outcome<Value> {
    construct(call, "area(A, B, C)    area(circle(O, 2))", |operands| match operands {
        [Shape(Figure::Circle(circle))] => Ok(Number(PI * circle.radius.powi(2))),
        _ => Ok(Number(geometry::area(&polygon_of(operands)?))),
    })
}

pub fn perimeter(call: &mut Call) -> Outcome<Value> {
    construct(call, "perimeter(A, B, C)    perimeter(circle(O, 2))", |operands| match operands {
        [Shape(Figure::Circle(circle))] => Ok(Number(TAU * circle.radius)),
        _ => Ok(Number(geometry::perimeter(&polygon_of(operands)?))),
    })
}

pub fn radius(call: &mut Call) -> Outcome<Value> {
    construct(call, "radius(circle(A, B, C))", |operands| match operands {
        [Shape(Figure::Circle(circle))] => Ok(Number(circle.radius)),
        _ => Err(Failure::WrongArguments),
    })
}

pub fn is_defined(call: &mut Call) -> Outcome<Value> {
    let points = figures::points_of(call.context, call.value(0))?;
    Ok(points.numbers.iter().all(|number| number.is_finite()).into())
}

pub fn point_x(call: &mut Call) -> Outcome<Value> {
    coordinate(call, 0)
}

pub fn point_y(call: &mut Call) -> Outcome<Value> {
    coordinate(call, 1)
}

/// A number is its own coordinate, so that a point which is NaN has that for both.
fn coordinate(call: &mut Call, axis: usize) -> Outcome<Value> {
    let numbers = figures::points_of(call.context, call.value(0))?.numbers;
    Ok(numbers.get(axis).or(numbers.first()).copied().unwrap_or(f64::NAN).into())
}
