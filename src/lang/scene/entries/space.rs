//! Spaces: their boxes, views and variables, and what each kind holds.

use super::color::Color;
use super::command::Handlers;
use super::file_name::FileName;
use super::graphic::Graphic;
use super::solid::Solid;
use crate::diagnostic::Span;
use crate::scene::code::{FunctionId, Unit, Var};
use crate::scene::key::Key;
use crate::syntax::Name;

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Pixels(Unit),
    Percent(f64),
}

/// How a background picture covers its space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    TopLeft,
    Stretch,
    Tile,
    Center,
}

/// An `E_` entry: a rectangle to draw in.
pub struct Space {
    pub key: Key,
    pub span: Span,
    /// The number of the space's screen, or `None` if it is above all screens.
    pub screen: Option<usize>,
    pub position: [Length; 2],
    pub size: [Option<Length>; 2],
    /// The flow gives the space its box. That holds for the page too.
    pub flows: bool,
    /// The view grows and shrinks with the space. `scale` is then for a shorter side of `flow::FIRST_SIDE`.
    pub view_follows_size: bool,
    /// The space is not cut down to the scene's edges.
    pub resizable: bool,
    pub draw_if: Option<Unit>,
    /// The pointer cannot pan, zoom or turn the view.
    pub fixed: bool,
    pub scale: Unit,
    pub origin: [Length; 2],
    /// The scale or the origin is an expression, and not a plain number.
    pub has_computed_view: bool,
    pub background: Color,
    pub image: Option<(FileName, Placing)>,
    pub border: Border,
    /// Hovering over the space runs a pass.
    pub sensitive: bool,
    pub handlers: Handlers,
    /// The `cID` by which an RTF text places the space in a line.
    pub component: Option<Name>,
    pub vars: SpaceVars,
    pub kind: SpaceKind,
}

impl Space {
    /// The 2D graphics that belong to the space. `screens::graphics_in` tells where each screen shows them.
    pub fn graphics(&self) -> &[Graphic] {
        if let SpaceKind::Plane(plane) = &self.kind { &plane.graphics } else { &[] }
    }

    /// Whether the space is given no box of its own, and so takes the whole scene.
    pub fn fills_the_scene(&self) -> bool {
        !self.flows
            && self.size.iter().all(Option::is_none)
            && self.position.iter().all(|length| matches!(length, Length::Percent(0.0)))
    }
}

pub struct Border {
    pub width: f64,
    pub radius: f64,
    pub color: Color,
}

/// The variables through which a scene reads and moves a space.
pub struct SpaceVars {
    pub size: [Var; 2],
    pub scale: Var,
    pub origin: [Var; 2],
    /// The shorter side that the scale and the origin are meant for, if they follow the space's size.
    pub fitted_side: Var,
    pub mouse: [Var; 2],
    pub pressed: Var,
    /// `mouse_clicked` and `clic_izquierdo`.
    pub clicked: [Var; 2],
    /// The names of the front and back layers.
    pub layers: [Var; 2],
    pub clears_front: Var,
}

impl SpaceVars {
    pub fn has(&self, var: Var) -> bool {
        let Self { size, scale, origin, fitted_side, mouse, pressed, clicked, layers, clears_front } = *self;
        [size, origin, mouse, clicked, layers].as_flattened().contains(&var)
            || [scale, fitted_side, pressed, clears_front].contains(&var)
    }
}

pub enum SpaceKind {
    Plane(Box<Plane>),
    Space3d(Box<Space3d>),
    /// Another page.
    Frame(Option<FileName>),
}

/// A 2D space.
pub struct Plane {
    /// The colour of the fine grid, if there is one.
    pub fine: Option<Color>,
    /// The colour of the coarse grid, if there is one.
    pub coarse: Option<Color>,
    pub axes: Option<Color>,
    pub numbers: bool,
    /// The caption of each axis. `None` removes that axis.
    pub captions: [Option<Name>; 2],
    /// The colour in which the pointer's coordinates are shown, if they are.
    pub readout: Option<Color>,
    pub graphics: Vec<Graphic>,
}

/// How a 3D space decides what hides what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Sort,
    Painter,
    Depth,
}

/// A 3D space.
pub struct Space3d {
    pub order: Order,
    pub split: bool,
    pub orientation: Option<Unit>,
    /// `rot.z` and `rot.y`.
    pub turn: [Var; 2],
    pub eye: [Var; 3],
    pub observer: Var,
    /// `userIlum.dim`, `.I`, `.x`, `.y` and `.z`.
    pub light: [Var; 5],
    /// `_X3D2D_` and `_Y3D2D_`.
    pub projections: [FunctionId; 2],
    pub solids: Vec<Solid>,
}
