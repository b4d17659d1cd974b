//! Runs instructions: in `fast` while the values are numbers and texts, and in `slow` in any other case.

pub mod assign;
pub mod calls;
pub mod context;
pub mod datafile;
pub mod eval;
pub mod fast;
#[cfg(test)]
#[path = "fast/as_in_browsers.rs"]
pub mod fast_as_in_browsers;
pub mod interpreter;
pub mod matrix;
pub mod recent_texts;
pub mod slow;
pub mod stack;
pub mod transfer;
