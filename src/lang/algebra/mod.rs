//! Mathematics as a pupil types it: reading it, writing it as LaTeX, and telling whether two answers are the same.
//!
//! This is not the scene language. Letters are unknowns, and nothing here can reach a scene's names or its random
//! numbers.

mod brackets;
mod doubt;
mod factors;
mod forms;
mod judge;
mod letters;
mod marking;
mod notation;
mod number_sets;
mod numerals;
mod polynomial;
mod question;
mod read;
mod samples;
mod signs;
mod solutions;
mod spelling;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;
mod tree;
mod units;
mod value;
pub mod values;
mod write;

pub use doubt::Doubt;
pub use forms::Form;
pub use marking::Verdict;
pub use notation::Notation;
pub use question::{Question, number_for_answer, number_in};
pub use read::{read, read_with_terms};
pub use signs::special_signs;
pub use tidy::tidy;
pub use tokens::is_function;
pub use tree::{Expr, Statement};
pub use value::{computed_number, evaluate, is_rounding_noise};
pub use write::latex;
