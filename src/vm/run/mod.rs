//! Runs instructions: in `fast` while the values are numbers and texts, and in `slow` in any other case.

pub mod calls;
pub mod eval;
pub mod fast;
#[cfg(test)]
#[path = "fast/as_in_browsers.rs"]
pub mod fast_as_in_browsers;
pub mod interpreter;
pub mod slow;
