//! Trees to register bytecode, and its execution.
//!
//! `compile` makes a `Program`, which is the code and its names. A `State` holds the values, as plain data that can be copied.
//! A `Context` is all that an instruction can reach, and `run` carries instructions out on it. The `Machine` is what the
//! player calls.
//!
//! Each module uses only those before it here: `bounds`, `values`, `code`, `compile`, `stack`, `watching`, `context`,
//! `builtins`, `run`, `slices`, `machine`.
//!
//! Scope in Descartes is dynamic, so every name has one permanent slot, and a call saves and restores the slots that it binds.

mod bounds;
mod builtins;
mod code;
mod compile;
mod context;
mod machine;
mod run;
pub mod shortcuts;
mod slices;
mod stack;
#[cfg(test)]
mod tests;
mod values;
mod watching;
mod words;

pub use bounds::fault::{Fault, Outcome};
pub use bounds::{cost, limits};
pub use context::nan::NanOrigin;
pub use machine::probing::RandomNumbers;
pub use machine::reuse::Memo;
pub use machine::sampling::Samples;
pub use machine::{HasMachine, Machine};
pub use values::data::Data;
pub use values::number;
pub use values::points::Points;
pub use values::state::State;
pub use values::text::{Shown, Text};
pub use values::value::Value;
pub use watching::digest::Digests;
pub use watching::trace::Footprint;
