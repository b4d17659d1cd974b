//! What an editor asks about a scene's text, which may be half typed. Places are byte offsets, other than in `lsp`.
//!
//! | Module | Job |
//! |---|---|
//! | `document` | A text's entries, and what each attribute takes |
//! | `words` | Every word with its role, for colouring and for finding names |
//! | `names` | Where a name is declared and used, and renaming it |
//! | `manual` | The manual's sentences, in both languages |
//! | `caret`, `completion`, `hover` | What is being typed, what could be, and what a word means |
//! | `fixes` | Faults, and the edits that their hints suggest |
//! | `colors`, `outline` | The colours that are written, and the list of entries |
//! | `placing` | The edits that dragging or clicking in the scene makes |
//! | `lsp` | All of those as a language server, with no transport |

mod caret;
mod colors;
mod completion;
mod document;
mod fixes;
mod hover;
mod lsp;
mod manual;
mod names;
mod outline;
pub mod placing;
mod sentences;
#[cfg(test)]
mod tests;
mod words;

pub use document::{Document, Edit};
pub use lsp::{Lines, Server};
pub use manual::of_word as meaning_of;
