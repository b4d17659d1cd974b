//! What flows in a fluid scene: its boxes, and the texts, pictures, spaces and controls that have no position.

use super::color::Color;
use super::command::Handlers;
use super::file_name::FileName;
use super::graphic::{Fit, Sweep};
use super::space::Length;
use super::text::{Anchor, NumberFormat, Template};
use super::theme::{ROLES, Theme};
use crate::assets::Font;
use crate::diagnostic::Span;
use crate::scene::code::{Unit, Var};
use crate::syntax::Name;
use crate::syntax::rich::Align;

/// The index of a fluid scene's page among its spaces. All that flows is drawn on it, or over it.
pub const PAGE: usize = 0;

/// The side at which a space's view has the scale that it is read with, if that view follows the space's size.
pub const FIRST_SIDE: f32 = 480.0;

pub struct Flow {
    pub theme: Theme,
    /// `theme.paper` and the rest.
    pub theme_vars: [Var; ROLES.len()],
    /// `scene.zoom`, `scene.scroll` and `scene.less_motion`.
    pub zoom: Var,
    pub scroll: Var,
    pub less_motion: Var,
    pub margin: Option<Unit>,
    /// In the order in which they are written.
    pub items: Vec<Item>,
}

/// An entry that flows.
pub struct Item {
    pub span: Span,
    /// The entry's number in its scene.
    pub order: usize,
    pub screen: Option<usize>,
    pub id: Option<Name>,
    /// What the ids in its activity start with.
    pub prefix: Name,
    /// Gives the name of the box that holds the item. Copy 2 of the boxes `bin` is called `bin 2`.
    pub parent: Option<Unit>,
    /// The item's share of the room that is left.
    pub grow: Option<Unit>,
    pub size: [Option<Length>; 2],
    /// `id.x`, `id.y`, `id.w` and `id.h`.
    pub box_vars: Option<[Var; 4]>,
    pub content: Content,
}

pub enum Content {
    Control(usize),
    Space(usize),
    Drawn(Box<Drawn>),
}

/// A text, a picture or a box.
pub struct Drawn {
    pub kind: DrawnKind,
    pub family: Option<Sweep>,
    pub draw_if: Option<Unit>,
    pub fill: Option<Color>,
    pub border: Option<Color>,
    pub padding: Option<Unit>,
    pub radius: Option<Unit>,
    pub handlers: Handlers,
    pub spoken_name: Option<Template>,
    /// On paper, no page ends just after it.
    pub is_sticky: bool,
}

pub enum DrawnKind {
    Text(Paragraph),
    Picture { file: FileName, fit: Fit },
    Box(Container),
}

pub struct Paragraph {
    pub template: Template,
    pub format: NumberFormat,
    pub font: Font,
    pub size: Option<Unit>,
    pub align: Option<Align>,
    pub color: Option<Color>,
}

/// How a box sets out what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Column,
    Row,
    Wrap,
    /// A row on a wide page, and a column on an upright one.
    Split,
    /// Equal cells, as large as will fit.
    Grid,
}

pub struct Container {
    pub arrangement: Arrangement,
    pub gap: Option<Unit>,
    /// Where the contents go, if they leave room.
    pub anchor: Option<Anchor>,
    pub columns: Option<Unit>,
    /// A cell's width over its height.
    pub aspect: Option<Unit>,
}
