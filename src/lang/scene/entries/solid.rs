//! 3D graphics. Each kind is a variant of [`Form`], and `read/solid.rs` reads it.

use super::color::Color;
use super::command::Handlers;
use super::file_name::FileName;
use super::graphic::{Dash, Sweep};
use super::text::Text;
use crate::diagnostic::Span;
use crate::scene::code::{Unit, Var};

/// An `S_` entry: its form, and what all forms have.
pub struct Solid {
    pub span: Span,
    /// The number of the graphic's screen, or `None` if it is above all screens.
    pub screen: Option<usize>,
    pub form: Form,
    pub color: Color,
    pub back_color: Color,
    pub model: Model,
    pub edges: Option<Color>,
    /// The faces are cut where they cross the faces of other graphics that have `split`.
    pub split: bool,
    pub draw_if: Option<Unit>,
    pub family: Option<Sweep>,
    /// The rotations and translations, in the order that they apply.
    pub placement: Vec<Motion>,
    pub face_colors: Option<Unit>,
    pub face_inset: Option<Unit>,
    pub handlers: Handlers,
}

/// How faces are shaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Flat,
    Wire,
    Light,
    Metal,
}

/// One step in placing a 3D graphic.
#[derive(Clone, Copy)]
pub enum Motion {
    Turn(Unit),
    Euler(Unit),
    Orient(Unit),
    Shift(Unit),
}

/// A curve or a surface, given by assignments to x, y and z in terms of u and v.
pub struct Parametric {
    pub run: Unit,
    pub point: [Var; 3],
    pub parameters: [Var; 2],
    pub divisions: [Unit; 2],
}

/// A form that needs only its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    RegularPolygon,
    Box,
    Cube,
    Tetrahedron,
    Octahedron,
    Dodecahedron,
    Icosahedron,
    Sphere,
    Ellipsoid,
    Cylinder,
    Cone,
    Torus,
}

/// What each kind of 3D graphic has of its own.
pub enum Form {
    Point { at: Unit, radius: Unit, text: Option<Text>, offset: [Unit; 2] },
    Line { points: Unit, width: Unit, dash: Dash, is_segment: bool },
    Curve { path: Parametric, width: Unit, fill: Option<Color> },
    Face(Unit),
    Surface(Parametric),
    Text { at: Unit, text: Text },
    Body { body: Body, size: [Unit; 3], divisions: [Unit; 2] },
    Mesh(FileName),
    Macro(Vec<Solid>),
}
