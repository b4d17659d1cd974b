//! What we tell an author: a place, a typed message and a hint, worded in English or Spanish.

mod catalogue;
mod fault;
mod language;
mod render;
mod report;
mod severity;
mod source;
mod suggest;

#[cfg(not(target_arch = "wasm32"))]
pub use catalogue::{CrashNews, Phrase, spanish_help};
pub use catalogue::{Hint, Label, Message, Remark};
pub use fault::Diagnostic;
pub use language::Language;
pub use render::{Worded, capitalised};
pub use report::Report;
pub use severity::Severity;
pub use source::{FileId, Sources, Span};
pub use suggest::suggest;
