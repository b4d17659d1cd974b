//! What is found out about code besides its result: what it can read and write, and what it did.

pub mod digest;
pub mod reach;
pub mod trace;
