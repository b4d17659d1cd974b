//! One copy of an entry that flows, with all its expressions worked out.

use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::Picture;
use escena_lang::diagnostic::Span;
use escena_lang::scene::graphic::Fit;
use escena_lang::scene::text::Anchor;
use escena_lang::syntax::rich::Align;
use escena_vm::Data;
use glam::Vec2;

use crate::paint::areas::Owner;
use crate::paint::brush::Brush;
use crate::paint::text::Setting;
use crate::paint::widgets::ControlShape;
use crate::stage::Words;

pub struct Node {
    pub span: Span,
    /// `None` for a box that the page has added.
    pub key: Option<NodeKey>,
    /// The key of the box or the text that holds it.
    pub parent: Option<NodeKey>,
    pub shape: Shape,
    /// `None` for a control, a space, and a box that the page has added.
    pub look: Option<Look>,
}

impl Node {
    /// A box that belongs to no entry.
    pub fn added(shape: Shape) -> Self {
        Self { span: Span::default(), key: None, parent: None, shape, look: None }
    }
}

/// Which copy of which item a node is, from one pass to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeKey {
    pub item: usize,
    pub copy: usize,
}

/// All that decides where a node goes.
#[derive(Clone, PartialEq)]
pub struct Shape {
    pub body: Body,
    /// What `in` and `\place` call the node.
    pub name: Option<Rc<str>>,
    /// The numbers of the nodes that it holds.
    pub children: Vec<usize>,
    pub grow: f32,
    pub size: [Option<Extent>; 2],
    pub most_width: Option<f32>,
    pub padding: Vec2,
    /// A finger must be able to hit it.
    pub is_target: bool,
}

impl Shape {
    pub fn of(body: Body) -> Self {
        let (size, padding, children) = ([None; 2], Vec2::ZERO, Vec::new());
        Self { body, name: None, children, grow: 0.0, size, most_width: None, padding, is_target: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Points(f32),
    /// From 0 to 1, of the box that holds the node.
    Share(f32),
}

#[derive(Clone, PartialEq)]
pub enum Body {
    Line {
        direction: Direction,
        gap: f32,
        anchor: Option<Anchor>,
    },
    Grid(Grid),
    Text {
        words: Words,
        setting: Setting,
        align: Option<Align>,
    },
    /// With `yields`, it gives up room to what grows beside it.
    Picture {
        size: Vec2,
        yields: bool,
    },
    Control(ControlShape),
    Space,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Down,
    Across,
    /// Across, in as many lines as it takes.
    Wrapping,
    /// Across on a wide page, and down on an upright one.
    Either,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub gap: f32,
    pub anchor: Anchor,
    pub columns: Option<usize>,
    pub aspect: Option<f32>,
}

/// All else that drawing a text, a picture or a box needs.
pub struct Look {
    /// The value of the family's variable.
    pub value: f64,
    pub fill: Option<Brush>,
    pub border: Option<Brush>,
    pub radius: Option<f32>,
    /// With `None` a text takes a colour that can be read on what is behind it.
    pub ink: Option<Brush>,
    pub picture: Option<(Arc<Picture>, Fit)>,
    pub owner: Option<Owner>,
    pub cargo: Option<Rc<Data>>,
    pub spoken_name: Option<Words>,
    pub is_sticky: bool,
}
