//! Trees to register bytecode, and its execution.
//!
//! `compile` makes a `Program`, which is the code and its names. A `State` holds the values, as plain data that can be
//! copied. A `Machine` runs the one on the other: `fast` for as long as all is numbers, and `slow` for any other case.
//!
//! `reuse` skips work whose inputs have not changed, and `slices` evaluates a unit for many samples at once.
//!
//! Scope in Descartes is dynamic, so every name has one slot for good, and a call saves and restores the slots that it
//! binds.

mod assign;
mod budget;
mod builtins;
mod calls;
mod compile;
mod context;
pub mod cost;
mod data;
mod datafile;
mod digest;
mod eval;
mod fast;
mod fault;
mod heap;
mod interpreter;
mod late_code;
pub mod limits;
mod listing;
mod machine;
mod matrix;
mod nan;
pub mod number;
mod op;
mod points;
mod probing;
mod program;
mod reach;
mod reuse;
pub mod shortcuts;
mod slices;
mod slow;
mod stack;
mod state;
mod steps;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod transfer;
mod value;
mod words;

pub use data::Data;
pub use digest::Digests;
pub use fault::{Fault, Outcome};
pub use machine::{HasMachine, Machine};
pub use nan::NanOrigin;
pub use points::Points;
pub use probing::RandomNumbers;
pub use reuse::Memo;
pub use slices::Samples;
pub use state::State;
pub use text::{Shown, Text};
pub use trace::Footprint;
pub use value::Value;
