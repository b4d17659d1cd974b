//! Entries to a typed scene. Spellings, defaults, macros and libraries end here: nothing later sees an attribute.
//!
//! The public modules are the typed scene, which is plain data. `read` makes it from entries, and `convert` uses `read`
//! to tell whether two spellings of an entry mean the same.

pub mod answer;
mod assigned;
mod attributes;
pub mod auxiliary;
pub mod banner;
mod bare_words;
mod blame;
pub mod builtins;
pub mod camera;
mod class;
mod code;
pub mod color;
mod color_slips;
pub mod command;
pub mod control;
pub mod convert;
mod echoes;
mod file_name;
pub mod graphic;
mod habits;
mod key;
pub mod keystroke;
mod lint;
mod lint_calls;
mod lint_hints;
mod lint_unused;
mod lint_values;
mod mentioned;
mod played_faults;
mod read;
pub mod screens;
pub mod settings;
pub mod solid;
pub mod space;
pub mod text;
mod whole;

pub use code::{Body, Code, Function, FunctionId, Method, Symbol, Unit, Var};
pub use habits::Habits;
pub use key::Key;
pub use lint_calls::unknown_form;
pub use lint_values::indexed_text;
pub use mentioned::mentioned_names;
pub use read::{load, not_mathematics};
pub use whole::Scene;
