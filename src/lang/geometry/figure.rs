//! Points, lines, circles and polygons, and how each is written as a list of points.

use glam::DVec2;

/// Two lengths count as equal if they differ by less than this share of their size, which allows for rounding.
pub(super) const SLACK: f64 = 1e-9;

/// Why a construction has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    SamePoint,
    Parallel,
    Aligned,
    /// The figures do not meet, or not as often as was asked.
    Apart,
    /// The point is inside the circle, and so has no tangent.
    Inside,
    NegativeRadius,
}

/// A line, a ray or a segment, through two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: DVec2,
    pub to: DVec2,
    /// Whether it goes on past `from`, and past `to`.
    pub goes_on: [bool; 2],
}

impl Line {
    pub fn segment(from: DVec2, to: DVec2) -> Self {
        Self { from, to, goes_on: [false; 2] }
    }

    /// The whole line through a point, in a direction.
    pub fn along(from: DVec2, direction: DVec2) -> Result<Self, Absence> {
        let line = Self { from, to: from + direction, goes_on: [true; 2] };
        line.direction().map(|_| line)
    }

    /// The step from its first point to its second.
    pub fn direction(&self) -> Result<DVec2, Absence> {
        let step = self.to - self.from;
        if step.length() > SLACK * self.from.length() { Ok(step) } else { Err(Absence::SamePoint) }
    }

    /// The point that is a `share` of the way from its first point to its second.
    pub fn at(&self, share: f64) -> DVec2 {
        self.from.lerp(self.to, share)
    }

    /// The share at which the perpendicular from a point meets the whole line.
    pub fn share_of(&self, point: DVec2) -> f64 {
        self.direction().map_or(0.0, |step| (point - self.from).dot(step) / step.length_squared())
    }

    /// The nearest share that lies between its ends.
    pub fn within_ends(&self, share: f64) -> f64 {
        let share = if self.goes_on[0] { share } else { share.max(0.0) };
        if self.goes_on[1] { share } else { share.min(1.0) }
    }

    /// Whether a point of the whole line lies between its ends.
    pub(super) fn reaches(&self, point: DVec2) -> bool {
        let share = self.share_of(point);
        (self.within_ends(share) - share).abs() <= SLACK
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub center: DVec2,
    pub radius: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Point(DVec2),
    Line(Line),
    Circle(Circle),
    /// Three corners or more, each once.
    Polygon(Vec<DVec2>),
}

/// The sides of a polygon, in order.
pub(super) fn sides(corners: &[DVec2]) -> impl Iterator<Item = Line> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| Line::segment(*from, *to))
}

impl Figure {
    /// The figure that a list of points stands for. See [`Self::rows`].
    pub fn of_rows(rows: &[&[f64]]) -> Option<Self> {
        Some(match *rows {
            [&[x, y]] => Self::Point(DVec2::new(x, y)),
            [&[x, y], &[radius]] => Self::Circle(Circle { center: DVec2::new(x, y), radius }),
            [&[x, y], &[to_x, to_y]] => Self::Line(Line::segment(DVec2::new(x, y), DVec2::new(to_x, to_y))),
            [&[x, y, back], &[to_x, to_y, on]] => Self::Line(Line {
                from: DVec2::new(x, y),
                to: DVec2::new(to_x, to_y),
                goes_on: [back != 0.0, on != 0.0],
            }),
            [first, _, .., last] => {
                let once = if first == last && rows.len() > 3 { &rows[..rows.len() - 1] } else { rows };
                let corner = |row: &&[f64]| <[f64; 2]>::try_from(*row).ok().map(DVec2::from);
                Self::Polygon(once.iter().map(corner).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// The figure as a list of points, which is how a scene holds it. So any graphic can draw it, and it can be saved.
    ///
    /// A circle is `(x,y)(radius)`. Each end of a line or a ray has a third number, which is 1 if it goes on past that end. A polygon
    /// ends with its first corner again.
    pub fn rows(&self) -> Vec<Vec<f64>> {
        let row = |point: &DVec2| point.to_array().to_vec();
        match self {
            Self::Point(point) => vec![row(point)],
            Self::Circle(circle) => vec![row(&circle.center), vec![circle.radius]],
            Self::Line(Line { from, to, goes_on: [false, false] }) => vec![row(from), row(to)],
            Self::Line(Line { from, to, goes_on }) => {
                vec![vec![from.x, from.y, f64::from(goes_on[0])], vec![to.x, to.y, f64::from(goes_on[1])]]
            }
            Self::Polygon(corners) => corners.iter().chain(corners.first()).map(row).collect(),
        }
    }

    /// The figure with each of its points moved, by a change that multiplies every length by `scale`.
    pub fn moved(&self, scale: f64, change: impl Fn(DVec2) -> DVec2) -> Self {
        match self {
            Self::Point(point) => Self::Point(change(*point)),
            Self::Line(line) => Self::Line(Line { from: change(line.from), to: change(line.to), ..*line }),
            Self::Circle(own) => Self::Circle(Circle { center: change(own.center), radius: own.radius * scale.abs() }),
            Self::Polygon(corners) => Self::Polygon(corners.iter().copied().map(change).collect()),
        }
    }

    /// How far along the figure its nearest point to `point` is: a share of a line, an angle round a circle, or a number of sides.
    pub fn place_nearest(&self, point: DVec2) -> f64 {
        match self {
            Self::Point(_) => 0.0,
            Self::Line(line) => line.within_ends(line.share_of(point)),
            Self::Circle(circle) => (point - circle.center).to_angle(),
            Self::Polygon(corners) => {
                let of_side = |(number, side): (usize, Line)| {
                    let share = side.within_ends(side.share_of(point));
                    (side.at(share).distance(point), number as f64 + share)
                };
                sides(corners).enumerate().map(of_side).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |best| best.1)
            }
        }
    }

    /// The point at a place that [`Self::place_nearest`] gave, for this figure or for one that has moved since.
    pub fn at(&self, place: f64) -> DVec2 {
        match self {
            Self::Point(point) => *point,
            Self::Line(line) => line.at(line.within_ends(place)),
            Self::Circle(circle) => circle.center + circle.radius * DVec2::from_angle(place),
            Self::Polygon(corners) => {
                sides(corners).nth(place as usize % corners.len()).map_or(DVec2::NAN, |side| side.at(place.fract()))
            }
        }
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        self.at(self.place_nearest(point))
    }
}
