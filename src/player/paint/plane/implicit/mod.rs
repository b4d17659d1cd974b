//! The curve of an implicit equation in a scene file.
//!
//! The space is cut into cells, and those that might hold a zero are quartered until they are a pixel or two wide. The
//! curve then runs between the zeros on their sides. Unlike `contour`, which follows changes of sign as Descartes does,
//! it finds tiny loops, crossings, the ends of a domain, and curves along which the equation only touches zero.

mod joining;
mod zeros;

use escena_vm::Outcome;
use glam::{DVec2, USizeVec2, Vec2, dvec2};

use self::zeros::{Function, Sample, bend, in_domain};

/// The side of the first cells, of those in which the curve is traced, and of the smallest, in pixels.
const FIRST_SIDE: f64 = 16.0;
const TRACED_SIDE: f64 = 2.0;
const LEAST_SIDE: f64 = 0.5;
/// A curve that fills the space is traced in larger cells, so that no more than this many are quartered at a time.
const MOST_QUARTERED: usize = 12_000;
/// The cells are off whole pixels, so that a line such as x=y does not run through their corners.
const CORNER: DVec2 = dvec2(-3.719, -3.361);

/// A curve, in pixels.
pub struct Curve {
    pub lines: Vec<Vec<Vec2>>,
    /// The curve's isolated points.
    pub dots: Vec<Vec2>,
}

impl Curve {
    pub fn of_lines(lines: Vec<Vec<Vec2>>) -> Self {
        Self { lines, dots: Vec::new() }
    }
}

/// A square, with the values at its corners, the middles of its sides and its centre.
struct Cell {
    corner: DVec2,
    side: f64,
    /// By row, and then by column.
    values: [[f64; 3]; 3],
}

impl Cell {
    fn sample(&self, column: usize, row: usize) -> Sample {
        Sample { at: self.corner + dvec2(column as f64, row as f64) * self.side / 2.0, value: self.values[row][column] }
    }

    fn column(&self, column: usize) -> [f64; 3] {
        self.values.map(|row| row[column])
    }

    /// The sample that is nearest to zero, if all the samples have the same sign.
    fn nearest_to_zero(&self) -> Option<Sample> {
        let values = self.values.as_flattened();
        let is_on_one_side = values.iter().all(|value| *value >= 0.0) || values.iter().all(|value| *value < 0.0);
        let nearest = (0..values.len()).min_by(|a, b| values[*a].abs().total_cmp(&values[*b].abs()));
        nearest.filter(|_| is_on_one_side).map(|index| self.sample(index % 3, index / 3))
    }

    /// Whether, in this cell, the function changes sign, leaves its domain, or bends enough to reach zero between
    /// samples.
    fn may_hold_zero(&self) -> bool {
        let Some(nearest) = self.nearest_to_zero() else {
            return self.values.as_flattened().iter().any(|value| !value.is_nan());
        };
        let bends = (0..3).flat_map(|index| [bend(self.values[index]), bend(self.column(index))]);
        nearest.value.abs() < 2.0 * bends.map(f64::abs).fold(0.0, f64::max)
    }

    /// Adds the quarters of the cell that may hold a zero.
    fn quarter(&self, function: &mut Function, quarters: &mut Vec<Self>) -> Outcome<()> {
        let mut values = [[0.0; 5]; 5];
        for (row, line) in values.iter_mut().enumerate() {
            for (column, value) in line.iter_mut().enumerate() {
                *value = match (row % 2, column % 2) {
                    (0, 0) => self.values[row / 2][column / 2],
                    _ => function.at(self.corner + dvec2(column as f64, row as f64) * self.side / 4.0)?.value,
                };
            }
        }
        for (left, top) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let values = [0, 1, 2].map(|row| [0, 1, 2].map(|column| values[2 * top + row][2 * left + column]));
            let quarter = Self { corner: self.sample(left, top).at, side: self.side / 2.0, values };
            if quarter.may_hold_zero() {
                quarters.push(quarter);
            }
        }
        Ok(())
    }

    /// The zeros on the cell's sides. A neighbour of the same size finds exactly the same zeros on a shared side.
    fn zeros_on_sides(&self, function: &mut Function) -> Outcome<Vec<DVec2>> {
        let mut zeros = Vec::new();
        for edge in [0, 2] {
            zeros.extend(function.zeros_along([0, 1, 2].map(|column| self.sample(column, edge)))?);
            zeros.extend(function.zeros_along([0, 1, 2].map(|row| self.sample(edge, row)))?);
        }
        Ok(zeros)
    }

    /// A zero inside the cell that reaches none of its sides.
    fn lone_zero(&self, function: &mut Function) -> Outcome<Option<DVec2>> {
        let Some(nearest) = self.nearest_to_zero() else {
            return Ok(Some(self.sample(1, 1).at).filter(|_| self.is_pierced()));
        };
        let bends = [self.values[1], self.column(1)].map(|line| bend(line) * nearest.value.signum());
        if bends.iter().any(|bend| *bend < nearest.value.abs()) {
            return Ok(None);
        }
        let furthest = self.values.as_flattened().iter().fold(0.0, |most, value| value.abs().max(most));
        function.zero_near_minimum(nearest, [self.corner, self.corner + self.side], furthest)
    }

    /// Whether only the cell's centre has the other sign, and is nearer to zero than the rest, which rules out a pole.
    fn is_pierced(&self) -> bool {
        let center = self.values[1][1];
        let is_beyond = |value: &&f64| **value * center < 0.0;
        let others: Vec<_> = self.values.as_flattened().iter().filter(is_beyond).collect();
        others.len() == 8 && others.iter().any(|value| value.abs() > center.abs())
    }
}

/// How many of the first cells there are each way.
fn first_count(size: DVec2) -> USizeVec2 {
    ((size - CORNER) / FIRST_SIDE).ceil().as_usizevec2()
}

fn first_pixel(column: usize, row: usize) -> DVec2 {
    CORNER + dvec2(column as f64, row as f64) * FIRST_SIDE / 2.0
}

/// The pixels at which every equation is tried in a space of this size, row by row.
pub fn first_pixels(size: DVec2) -> Vec<DVec2> {
    let count = first_count(size);
    (0..=2 * count.y).flat_map(|row| (0..=2 * count.x).map(move |column| first_pixel(column, row))).collect()
}

fn first_cells(size: DVec2, values: &[f64]) -> Vec<Cell> {
    let count = first_count(size);
    let value = |column: usize, row: usize| in_domain(values[row * (2 * count.x + 1) + column]);
    let mut cells = Vec::new();
    for top in (0..2 * count.y).step_by(2) {
        for left in (0..2 * count.x).step_by(2) {
            let values = [0, 1, 2].map(|row| [0, 1, 2].map(|column| value(left + column, top + row)));
            cells.extend(
                Some(Cell { corner: first_pixel(left, top), side: FIRST_SIDE, values }).filter(Cell::may_hold_zero),
            );
        }
    }
    cells
}

/// Traces the curve along which `value`, a function of the pixel, is zero in a space of this size. `first_values` are
/// the function's values at `first_pixels`.
pub fn trace(size: DVec2, first_values: &[f64], value: &mut dyn FnMut(DVec2) -> Outcome<f64>) -> Outcome<Curve> {
    let function = &mut Function(value);
    let mut cells = first_cells(size, first_values);
    let mut segments = Vec::new();
    let mut dots = Vec::new();
    let mut is_crowded = false;
    while !cells.is_empty() {
        is_crowded |= cells.len() > MOST_QUARTERED;
        let mut quarters = Vec::new();
        for cell in &cells {
            if cell.side > TRACED_SIDE && !is_crowded {
                cell.quarter(function, &mut quarters)?;
                continue;
            }
            match cell.zeros_on_sides(function)?[..] {
                [] => dots.extend(cell.lone_zero(function)?),
                [from, to] => segments.push([from, to]),
                // The curve ends here, or meets itself.
                _ if cell.side > LEAST_SIDE && !is_crowded => cell.quarter(function, &mut quarters)?,
                ref zeros => {
                    let middle = zeros.iter().sum::<DVec2>() / zeros.len() as f64;
                    segments.extend(zeros.iter().map(|zero| [*zero, middle]));
                }
            }
        }
        cells = quarters;
    }
    let in_list = |point: DVec2| (point + 0.5).as_vec2();
    let lines = joining::lines(&segments).into_iter().map(|line| line.into_iter().map(in_list).collect());
    Ok(Curve { lines: lines.collect(), dots: dots.into_iter().map(in_list).collect() })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    const SCALE: f64 = 48.0;
    const CENTER: DVec2 = dvec2(200.0, 200.0);

    fn traced(equation: fn(f64, f64) -> f64) -> Curve {
        let value = |pixel: DVec2| equation((pixel.x - CENTER.x) / SCALE, (CENTER.y - pixel.y) / SCALE);
        let first_values: Vec<_> = first_pixels(2.0 * CENTER).into_iter().map(value).collect();
        trace(2.0 * CENTER, &first_values, &mut |pixel| Ok(value(pixel))).ok().unwrap()
    }

    fn pixel((x, y): (f64, f64)) -> Vec2 {
        (CENTER + SCALE * dvec2(x, -y) + 0.5).as_vec2()
    }

    fn distance(point: Vec2, lines: &[Vec<Vec2>]) -> f32 {
        let to_segment = |ends: &[Vec2]| {
            let along = ends[1] - ends[0];
            let share = ((point - ends[0]).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
            point.distance(ends[0] + share * along)
        };
        lines.iter().flat_map(|line| line.windows(2)).map(to_segment).fold(f32::INFINITY, f32::min)
    }

    /// Checks that what is traced and the true curve, for t from 0 to 1, are each within a pixel of the other.
    #[track_caller]
    fn assert_follows(equation: fn(f64, f64) -> f64, truth: fn(f64) -> (f64, f64)) {
        let curve = traced(equation);
        let truth = [(0..=400).map(|step| pixel(truth(f64::from(step) / 400.0))).collect::<Vec<_>>()];
        let is_in_sight = |point: &&Vec2| point.min_element() > 0.0 && point.max_element() < 400.0;
        for point in truth[0].iter().filter(is_in_sight) {
            assert!(distance(*point, &curve.lines) < 1.0, "nothing is drawn at {point}");
        }
        for point in curve.lines.iter().flatten().chain(&curve.dots).filter(is_in_sight) {
            assert!(distance(*point, &truth) < 1.0, "{point} is not on the curve");
        }
    }

    fn circle(radius: f64, turns: f64) -> (f64, f64) {
        (radius * (TAU * turns).cos(), radius * (TAU * turns).sin())
    }

    #[test]
    fn a_curve_reaches_the_end_of_its_domain() {
        assert_follows(|x, y| y - (9.0 - x * x).sqrt(), |t| circle(3.0, t / 2.0));
        assert_follows(|x, y| y - x.ln(), |t| ((10.0 * t - 5.0).exp(), 10.0 * t - 5.0));
        assert_follows(|x, y| x.sqrt() + y.sqrt() - 1.5, |t| ((1.5 * t).powi(2), (1.5 - 1.5 * t).powi(2)));
    }

    #[test]
    fn crossings_and_cusps_are_whole() {
        let nodal = |t: f64| {
            let slope = 5.0 * t - 2.5;
            (slope * slope - 2.0, slope * (slope * slope - 3.0))
        };
        assert_follows(|x, y| y * y - (x.powi(3) - 3.0 * x + 2.0), nodal);
        assert_follows(|x, y| y * y - x.powi(3), |t| ((4.0 * t - 2.0).powi(2), (4.0 * t - 2.0).powi(3)));
    }

    #[test]
    fn tiny_loops_and_lone_points_are_found() {
        assert_follows(|x, y| (x + 1.0).powi(2) + y * y - 0.0025, |t| (circle(0.05, t).0 - 1.0, circle(0.05, t).1));
        let dots = traced(|x, y| (x - 1.0).powi(2) + (y - 2.0).powi(2)).dots;
        assert!(dots.len() == 1 && dots[0].distance(pixel((1.0, 2.0))) < 0.1, "{dots:?}");
    }

    #[test]
    fn a_curve_that_only_touches_zero_is_drawn() {
        assert_follows(|x, y| (x * x + y * y - 4.0).powi(2), |t| circle(2.0, t));
        assert_follows(|x, y| x * x - 2.0 * x * y + y * y, |t| (10.0 * t - 5.0, 10.0 * t - 5.0));
        assert_follows(|x, y| -(y - x.sin()).abs(), |t| (10.0 * t - 5.0, (10.0 * t - 5.0).sin()));
    }

    #[test]
    fn poles_jumps_and_near_misses_are_not_drawn() {
        let equations: [fn(f64, f64) -> f64; 6] = [
            |x, y| 1.0 / (x - y),
            |x, y| 1.0 / (x * x + y * y),
            |x, _| x.floor() - 0.5,
            |x, y| (x - y).powi(2) + 0.0001,
            |x, y| (-50.0 * (x * x + y * y)).exp(),
            |x, _| x.sqrt() + 0.1,
        ];
        for (index, equation) in equations.into_iter().enumerate() {
            let curve = traced(equation);
            assert!(curve.lines.is_empty() && curve.dots.is_empty(), "{index}: {:?} {:?}", curve.lines, curve.dots);
        }
    }

    #[test]
    fn a_plain_loop_is_a_few_long_lines_that_meet() {
        let lines = traced(|x, y| x * x + 2.0 * y * y - 9.0).lines;
        let ends: Vec<_> = lines.iter().flat_map(|line| [line[0], line[line.len() - 1]]).collect();
        assert!((1..8).contains(&lines.len()));
        assert!(ends.iter().all(|end| ends.iter().filter(|other| other.distance(*end) < 0.1).count() > 1), "{ends:?}");
    }
}
