//! The text that a syntax error makes unreliable. Other faults in that text follow from the error, and are not shown.

use super::source::Span;

/// What a syntax error does to the text round it. The parser that finds the error records this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    /// The error node, with any neighbours that may have been misread because of it.
    pub extent: Span,
    pub precedence: Precedence,
}

/// Of two errors whose extents overlap, the one that is higher in this list is the cause of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Precedence {
    /// A line that is no entry, or a declaration that declares nothing.
    Entry,
    /// A quote with no partner, after which code and text change places.
    Quote,
    /// A malformed expression, name or statement.
    Code,
    /// Words that are no attribute, or a brace that the entry's indentation shows to be alone.
    EntryLayout,
    /// A brace, an `else` or a `break` that is out of place in a block.
    BlockLayout,
    /// An unknown attribute, or a bad value for one that decides which others apply.
    Attribute,
    /// A required attribute that is absent, perhaps only because it could not be read.
    MissingAttribute,
}
