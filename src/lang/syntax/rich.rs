//! Styled text and formulas: what both markup and RTF are parsed into.

use crate::assets::Family;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
    Justify,
}

/// What a run changes of the style around it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub family: Option<Family>,
    pub size: Option<f32>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: bool,
    pub overline: bool,
    /// The run's letters are not italic, even in a formula.
    pub upright: bool,
    /// Any colour form, still as text.
    pub color: Option<String>,
}

/// A piece of a text, with its style.
#[derive(Clone, Debug)]
pub struct Node {
    pub style: Style,
    pub kind: Piece,
}

/// A row of pieces: a whole text, or one part of a formula.
pub type Slot = Vec<Node>;

/// An operator that is drawn large, with limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Sum,
    Product,
    Integral,
    Limit,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    /// The text's n-th substituted value.
    Value(usize),
    /// Ends a line, and may align those that follow.
    Break(Option<Align>),
    Formula(Slot),
    /// The source of a `\( … \)`, with its values in.
    Latex(String),
    Superscript(Slot),
    Subscript(Slot),
    Fraction(Slot, Slot),
    /// Index and radicand.
    Root(Slot, Slot),
    /// From, to and body.
    Large(Operator, [Slot; 3]),
    Matrix {
        columns: usize,
        delimiter: u8,
        cells: Vec<Slot>,
    },
    Cases(Vec<Slot>),
    Link {
        text: String,
        url: String,
    },
    /// The control or space with this `cID`.
    Component(String),
}

/// Groups nested deeper than this are read as plain text.
pub const MOST_GROUPS: usize = 40;

/// Appends text, joining it to the run before if that has the same style.
pub fn push_text(nodes: &mut Slot, style: &Style, character: char) {
    match nodes.last_mut() {
        Some(Node { style: last, kind: Piece::Text(text) }) if last == style => text.push(character),
        _ => nodes.push(Node { style: style.clone(), kind: Piece::Text(character.into()) }),
    }
}
