//! A compiled program: its instructions, its names, and its listing.

pub mod listing;
pub mod op;
pub mod program;
