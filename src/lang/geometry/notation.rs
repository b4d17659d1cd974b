//! Figures as a textbook writes them: points by their coordinates, and lines and circles by their equations.

use glam::DVec2;

use super::figure::{Circle, Figure, Line, SLACK};

/// How the numbers of a figure are written.
pub struct Notation<'a> {
    pub number: &'a dyn Fn(f64) -> String,
    /// What stands between two coordinates.
    pub separator: &'a str,
}

impl Notation<'_> {
    pub fn of(&self, figure: &Figure) -> String {
        match figure {
            Figure::Point(point) => self.points(&[*point]),
            Figure::Line(line) if line.goes_on == [true; 2] => self.line(line),
            Figure::Line(line) => self.points(&[line.from, line.to]),
            Figure::Circle(circle) => self.circle(circle),
            Figure::Polygon(corners) => self.points(corners),
        }
    }

    fn points(&self, points: &[DVec2]) -> String {
        let written =
            |point: &DVec2| format!("({}{} {})", (self.number)(point.x), self.separator, (self.number)(point.y));
        points.iter().map(written).collect::<Vec<_>>().join(" ")
    }

    fn shows_as(&self, value: f64, other: f64) -> bool {
        (self.number)(value.abs()) == (self.number)(other)
    }

    /// A number that is added, with its sign. It is empty for 0.
    fn added(&self, value: f64) -> String {
        if self.shows_as(value, 0.0) {
            return String::new();
        }
        format!(" {} {}", if value < 0.0 { '-' } else { '+' }, (self.number)(value.abs()))
    }

    fn line(&self, line: &Line) -> String {
        let step = line.to - line.from;
        if step.x.abs() <= SLACK * step.y.abs() {
            return format!("x = {}", (self.number)(line.from.x));
        }
        let slope = step.y / step.x;
        let intercept = line.from.y - slope * line.from.x;
        if self.shows_as(slope, 0.0) {
            return format!("y = {}", (self.number)(intercept));
        }
        let factor = if self.shows_as(slope, 1.0) { String::new() } else { (self.number)(slope.abs()) };
        format!("y = {}{factor}x{}", if slope < 0.0 { "-" } else { "" }, self.added(intercept))
    }

    fn circle(&self, Circle { center, radius }: &Circle) -> String {
        let squared = |letter: char, middle: f64| match self.added(-middle) {
            shift if shift.is_empty() => format!("{letter}²"),
            shift => format!("({letter}{shift})²"),
        };
        format!("{} + {} = {}", squared('x', center.x), squared('y', center.y), (self.number)(radius * radius))
    }
}
