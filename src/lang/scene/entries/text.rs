//! Texts with their `[expression]` parts, and their fonts and placing.

use std::rc::Rc;

use super::color::Color;
pub use super::file_name::FileName;
use crate::assets::Font;
use crate::diagnostic::Span;
use crate::scene::code::Unit;
use crate::syntax::markup;
use crate::syntax::rich::{Align, Slot};

/// A piece of a plain text.
#[derive(Clone, Debug)]
pub enum Part {
    Markup(String),
    Value(Unit),
    /// A `\( … \)`.
    Formula(Vec<FormulaPart>, Span),
}

/// A piece of a formula.
#[derive(Clone, Debug)]
pub enum FormulaPart {
    Latex(String),
    /// A `\var`.
    Value(Unit),
    /// The expression of a `\tidy`. Which of its names are values is known only while the scene plays.
    Tidy {
        expression: String,
        /// What its names start with, inside a macro.
        prefix: String,
    },
}

/// An expression in an RTF text, with its own format if it has one.
#[derive(Clone, Debug)]
pub struct RichValue {
    pub unit: Unit,
    pub decimals: Option<Unit>,
    pub fixed: Option<bool>,
}

/// A text whose values have yet to be put in.
#[derive(Clone, Debug)]
pub enum Template {
    /// Markup and values. The markup is parsed after substitution, because a value may hold more.
    Plain(Vec<Part>),
    Rtf(Rc<Slot>, Vec<RichValue>),
}

impl Template {
    /// A template that shows exactly `text`.
    pub fn literal(text: &str) -> Self {
        Self::Plain(vec![Part::Markup(markup::literal(text))])
    }
}

/// How numbers are shown.
#[derive(Clone, Copy, Debug)]
pub struct NumberFormat {
    pub decimals: Unit,
    /// Trailing zeros are kept.
    pub fixed: bool,
}

/// A point of a box, as shares of its width and height.
pub type Anchor = [f32; 2];

#[derive(Clone, Debug)]
pub struct Shadow {
    pub color: Color,
    pub offset: [f32; 2],
    pub blur: f32,
}

/// The text of a graphic.
#[derive(Clone, Debug)]
pub struct Text {
    /// The span of the text's entry.
    pub span: Span,
    /// It is a point's own name, which is shown only if the scene has geometry.
    pub is_only_for_geometry: bool,
    pub template: Template,
    pub format: NumberFormat,
    pub font: Font,
    pub size: Unit,
    pub align: Option<Align>,
    pub anchor: Option<Anchor>,
    /// The width at which lines break.
    pub wrap: Option<Unit>,
    /// The size of a box that the text shrinks to fit.
    pub fit: Option<Unit>,
    /// The colour and width of a line round the letters.
    pub outline: Option<(Color, Unit)>,
    pub shadow: Option<Shadow>,
}
