//! Why an answer is sent back for the pupil to rewrite, without counting as a mistake.

/// What keeps a text from being marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    // The text cannot be read
    Empty,
    TooLong,
    Words,
    StrangeSign(char),
    BadNumber,
    /// As in `2 3`.
    NumbersSideBySide,
    /// As in `x2`, which may be meant for a power or a product.
    NumberAfterLetter {
        letter: String,
        number: String,
    },
    MissingAfter(String),
    MissingBefore(String),
    Unclosed,
    Unopened,
    /// As in `[0,inf]`.
    ClosedAtInfinity,

    // The text can be read in two ways
    /// As in `0.16…`, or `2.5(4)` where a product may be meant.
    UnclearPeriod,
    /// As in `12.500`.
    ThousandsOrDecimals,
    /// As in `x=2,3`.
    OneNumberOrTwo,
    /// As in `2^2.3`.
    PointOrProduct,
    /// As in `x=2 or y=3` for a system, or `x<1 and x>2`.
    AndOrOr,

    // The text is not yet the kind of thing that was asked for
    StrangeLetter(String),
    NeedlessUnit,
    MissingUnit,
    /// A unit of another quantity, as an area for a length.
    OtherUnit,
    /// As in `2x=6` for `x=3`.
    Unsolved,
    /// A constant of integration is missing, or has a number beside it.
    Unfinished,
    /// As in `2+3=5+1=6`.
    FalseStep,
    /// Some unknown of a system has no value, or some value has no name.
    UnnamedValues,
    NeedsNumber,
    NeedsExpression,
    NeedsRelation,
    NeedsRatio,
    NeedsBrackets,
    NeedsInterval,
}
