//! What we tell an author: a place, a typed message and a hint, worded in English or Spanish.

mod catalogue;
mod damage;
mod fault;
mod language;
mod render;
mod report;
mod severity;
mod source;
mod suggest;

pub use catalogue::{Hint, Message, Sentence, Wording};
pub use damage::{Damage, Precedence};
pub use fault::Diagnostic;
pub use language::Language;
pub use render::{Worded, capitalised};
pub use report::Report;
pub use severity::Severity;
pub use source::{BUNDLED, FileId, Owner, Sources, Span};
pub use suggest::{nearest, suggest};
