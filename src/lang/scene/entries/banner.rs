//! The title banner that a page's `pleca` param puts above its spaces.

use crate::assets::Font;
use crate::diagnostic::Span;
use crate::primitives::Rgba;
use crate::syntax::Name;

pub struct Banner {
    pub span: Span,
    pub title: Heading,
    pub subtitle: Heading,
    /// The subtitle shrinks to fit on one line, and does not wrap.
    pub has_one_line: bool,
    /// The alignment of the lines, from 0 at the left to 1 at the right.
    pub align: f32,
    pub background: Rgba,
    pub ink: Rgba,
    /// A picture that is stretched across the banner, and sets its height.
    pub image: Option<Name>,
}

pub struct Heading {
    /// Plain text, with `\n` between its lines.
    pub text: String,
    pub font: Font,
    pub size: f32,
}
