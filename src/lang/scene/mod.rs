//! Entries to a typed scene. Spellings, defaults, macros and libraries end here: nothing later sees an attribute.
//!
//! `entries` and `code` are the typed scene, which is plain data. `read` builds the scene, and `lint` looks for slips
//! in it. `convert` uses `read` to tell whether two spellings of an entry mean the same.

mod assigned;
pub mod attributes;
pub mod builtins;
mod class;
mod code;
pub mod convert;
mod entries;
pub mod generation;
mod habits;
mod key;
mod lint;
mod mentioned;
mod method;
mod name_use;
mod named_points;
mod prefix;
mod read;
mod scopes;
mod whole;

pub use attributes::ValueKind;
pub use class::Class;
pub use code::{Body, Code, Function, FunctionId, Method, Symbol, Unit, Var};
pub use entries::{
    answer, auxiliary, banner, camera, color, command, control, flow, graphic, keystroke, part, screens, settings,
    solid, space, text, theme,
};
pub use habits::Habits;
pub use key::Key;
pub use lint::calls::unknown_form;
pub use lint::values::indexed_text;
pub use mentioned::mentioned_names;
pub use prefix::add_prefix;
pub use read::{load, load_for, not_mathematics};
pub use whole::{Medium, Scene};
