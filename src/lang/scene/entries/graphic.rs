//! 2D graphics. Each kind is a variant of [`Shape`], and `read/graphic.rs` reads it.

use super::color::Color;
use super::command::Handlers;
use super::file_name::FileName;
use super::text::{Template, Text};
use crate::diagnostic::Span;
use crate::scene::code::{Unit, Var};
use crate::syntax::{Binary, Expr, Kind, Name};

/// A `G_` entry: its shape, and what all shapes have.
pub struct Graphic {
    pub span: Span,
    /// The number of the graphic's screen, or `None` if it is above all screens.
    pub screen: Option<usize>,
    pub shape: Shape,
    pub color: Color,
    pub draw_if: Option<Unit>,
    /// The coordinates are pixels.
    pub absolute: bool,
    /// The graphic is drawn once, on the back layer.
    pub background: bool,
    /// The colour of the copy that the graphic leaves at each pass.
    pub trace: Option<Color>,
    pub family: Option<Sweep>,
    pub text: Option<Text>,
    pub handlers: Handlers,
    /// What a screen reader says for the graphic.
    pub spoken_name: Option<Template>,
}

/// The values that a family's or a curve's variable takes.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub var: Var,
    pub values: Values,
}

/// How a sweep is written.
#[derive(Clone, Copy)]
pub enum Values {
    Steps {
        interval: Unit,
        steps: Unit,
    },
    /// 0, 1, 2 and so on, this many.
    Count(Unit),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dash {
    #[default]
    Solid,
    Dot,
    Long,
    LongAndDot,
}

/// How an outline is drawn, and what fills it.
pub struct Pen {
    pub width: Unit,
    pub dash: Dash,
    pub fill: Option<Color>,
}

/// What each kind of graphic has of its own.
pub enum Shape {
    Point { at: Unit, size: Unit },
    Segment { ends: Unit, size: Unit, pen: Pen, marks: Option<Unit> },
    Line { through: Unit, is_ray: bool, pen: Pen },
    Angle { points: Unit, radius: Unit, pen: Pen, marks: Option<Unit>, is_directed: bool },
    Arrow { ends: Unit, width: Unit, spear: Unit, inside: Color },
    Polygon { corners: Unit, is_closed: bool, pen: Pen },
    Rectangle { bounds: Unit, radius: Unit, pen: Pen },
    Arc(Arc),
    Curve { point: Unit, sweep: Sweep, pen: Pen },
    Equation { equation: Equation, width: Unit, dash: Dash, fills: [Option<Color>; 2] },
    Sequence { point: Unit, var: Var, range: Unit, size: Unit },
    Text { at: Unit, plate: Option<Plate> },
    Image(Image),
    Flood { at: Unit },
    Macro { members: Vec<Graphic>, turn: Unit, shift: Unit },
}

/// The rounded box behind a text. A length that is NaN follows the size of the font.
pub struct Plate {
    pub fill: Color,
    pub padding: Unit,
    pub radius: Unit,
}

#[derive(Clone, Copy)]
pub enum Radius {
    Length(Unit),
    /// As far as this point.
    Through(Unit),
    /// That of the circle which is given as the centre, and otherwise 1.
    OfCenter,
}

pub struct Arc {
    pub center: Unit,
    pub radius: Radius,
    pub ends: [Unit; 2],
    /// Ends that are pairs are directions, not points.
    pub directions: bool,
    /// The arc runs counter-clockwise from its first end, even if that is the longer way.
    pub directed: bool,
    pub pen: Pen,
}

/// How a picture is made to fill a box of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Cover,
    Contain,
    Stretch,
}

pub struct Image {
    pub at: Unit,
    pub file: FileName,
    pub turn: Option<Unit>,
    pub opacity: Option<Unit>,
    pub clip: Option<Unit>,
    /// The size of the box that the picture fills, and how it fills it.
    pub fit: Option<(Unit, Fit)>,
    /// The part that is drawn, in pixels of the picture once it is fitted.
    pub piece: Option<Unit>,
    pub radius: Option<Unit>,
}

/// How an equation is solved for drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `y=f(x)`: the unit gives y.
    Graph,
    /// `x=g(y)`: the unit gives x.
    Sideways,
    /// The unit gives left − right.
    Implicit,
}

/// An equation in two variables, `x` and `y`.
#[derive(Clone, Copy)]
pub struct Equation {
    pub form: Form,
    pub unit: Unit,
    pub vars: [Var; 2],
}

/// A field of the strip along the bottom, which shows an expression and may let the user change it.
pub struct StripField {
    pub source: Name,
    pub editable: bool,
    pub edits: Edited,
    pub span: Span,
}

/// What a field of the strip replaces.
pub enum Edited {
    Equation(Unit),
    Points(Unit),
    Formula(Name),
}

/// Tells how an equation in the variables `x` and `y` is to be drawn, and what to evaluate for it.
pub fn classify(tree: Expr, [x, y]: [&str; 2]) -> (Form, Expr) {
    let [left, right] = match tree.kind {
        Kind::Binary(operator, sides) if operator.is_comparison() => *sides,
        kind => return (Form::Implicit, Expr { kind, span: tree.span }),
    };
    let is = |side: &Expr, variable: &str| matches!(&side.kind, Kind::Name(name) if &**name == variable);
    for (form, variable) in [(Form::Graph, y), (Form::Sideways, x)] {
        if is(&left, variable) && !right.any(|node| is(node, variable)) {
            return (form, right);
        }
        if is(&right, variable) && !left.any(|node| is(node, variable)) {
            return (form, left);
        }
    }
    (Form::Implicit, Expr::binary(Binary::Subtract, left, right))
}
