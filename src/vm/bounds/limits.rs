//! The bounds on a scene's work and values. `docs/limits.md` states them for authors.

/// Steps in one pass.
pub const STEPS: i64 = 400_000_000;
/// Calls inside one another.
pub const CALLS: usize = 10_000;
/// Cells of one vector or matrix.
pub const CELLS: usize = 10_000_000;
/// Cells of one value with all that is inside it, when it is compared, shown or saved.
pub const WEIGHT: usize = CELLS + CELLS / 10;
/// Bytes of one text.
pub const TEXT: usize = 16_000_000;
/// Vectors inside one another.
pub const NESTED_VECTORS: usize = 32;
/// The memory of all of a scene's values.
pub const MEGABYTES: usize = 512;
/// Requests to the player that one run of statements may leave waiting.
pub const EFFECTS: usize = 10_000;
