//! Parses text: a file into a lossless tree and its entries, and the value of an attribute into code or styled runs.
//!
//! | Modules | Job |
//! |---|---|
//! | `snippet`, `dialect`, `tree`, `entry`, `ast`, `rich` | The data that parsing takes and gives |
//! | `keywords`, `quotes`, `nesting`, `foreign`, `recovery` | What several parsers share |
//! | `page`, `scene_file`, `error_nodes`, `document` | A file to its tree and its entries |
//! | `tokens`, `expression`, `idle`, `block`, `statements` | An attribute to expressions and statements |
//! | `markup`, `rtf`, `latex` | A text to styled runs and formulas |

mod ast;
mod block;
mod dialect;
mod document;
mod entry;
mod error_nodes;
mod expression;
mod foreign;
mod idle;
pub mod keywords;
pub mod latex;
pub mod markup;
mod nesting;
mod page;
mod quotes;
mod recovery;
pub mod rich;
pub(crate) mod rtf;
mod scene_file;
mod snippet;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub use ast::{Binary, Expr, Kind, Name, Stmt, Unary};
pub use block::block_tree;
pub use dialect::{Dialect, Notation};
pub use document::{document, document_of, file_tree};
pub use entry::{Applet, Attribute, Document, Entry, ShortForm};
pub use expression::formula;
pub use nesting::with_deep_stack;
pub use page::{loaded_by, made_up_param, param_attributes, param_tree};
pub use quotes::{option_text, split_outside_brackets};
pub use snippet::Snippet;
pub use statements::{statement_pieces, statements};
pub use tokens::{expression_tree, is_name};
pub use tree::{SyntaxKind, SyntaxNode};
