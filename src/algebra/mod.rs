//! Mathematics as a pupil types it: reading it, writing it as LaTeX, and telling whether two answers are the same.
//!
//! This is not the scene language. Letters are unknowns, and nothing here can reach a scene's names or its random
//! numbers.

mod factors;
mod forms;
mod judge;
mod polynomial;
mod read;
mod samples;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;
mod tree;
mod value;
mod write;

pub use forms::Form;
pub use judge::{Verdict, judge};
pub use read::{read, read_with_terms};
pub use tidy::tidy;
pub use tokens::{Unreadable, is_function};
pub use tree::{Expr, Statement};
pub use value::{computed_number, evaluate, number_in};
pub use write::latex;
