//! How a text writes its numbers.

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub decimals: f64,
    /// Trailing zeros are kept.
    pub fixed: bool,
}

impl Format {
    /// For texts that have no attributes to choose a format.
    pub const BRIEF: Self = Self { decimals: 2.0, fixed: false };
}
