//! What is found out about code besides its result: what it can read and write, what it did, and where a NaN came from.

pub mod nan;
pub mod probing;
pub mod reach;
pub mod trace;
