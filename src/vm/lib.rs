//! Trees to register bytecode, and its execution.
//!
//! `compile` makes a `Program`, which is the code and its names. A `State` holds the values, as plain data that can be copied.
//! A `Machine` runs a program on a state, through `fast` while the values are numbers and texts, and through `slow` in any
//! other case.
//!
//! `reuse` skips work whose inputs have not changed, and `slices` evaluates a unit for many samples at once.
//!
//! Scope in Descartes is dynamic, so every name has one permanent slot, and a call saves and restores the slots that it binds.

mod bounds;
mod builtins;
mod code;
mod compile;
mod late_code;
mod machine;
mod reuse;
mod run;
mod sampling;
pub mod shortcuts;
mod slices;
#[cfg(test)]
mod tests;
mod values;
mod watching;
mod words;

pub use bounds::fault::{Fault, Outcome};
pub use bounds::{cost, limits};
pub use machine::{HasMachine, Machine};
pub use reuse::Memo;
pub use sampling::Samples;
pub use values::data::Data;
pub use values::digest::Digests;
pub use values::number;
pub use values::points::Points;
pub use values::state::State;
pub use values::text::{Shown, Text};
pub use values::value::Value;
pub use watching::nan::NanOrigin;
pub use watching::probing::RandomNumbers;
pub use watching::trace::Footprint;
