//! Bytes to entries, and the text of attributes to trees. Spans point into the file as its author sees it.
//!
//! | Modules | Job |
//! |---|---|
//! | `snippet`, `dialect`, `entry`, `tree`, `rich` | The data that parsing takes and gives |
//! | `keywords`, `quotes`, `comments`, `nesting`, `foreign` | What several parsers share |
//! | `page`, `scene_file`, `misfits`, `document` | A file to its entries |
//! | `tokens`, `expression`, `idle`, `block`, `statements` | An attribute to a tree |
//! | `markup`, `rtf` | A text to styled runs |

mod block;
mod comments;
mod dialect;
mod document;
mod entry;
mod expression;
mod foreign;
mod idle;
pub mod keywords;
pub mod latex;
pub mod markup;
mod misfits;
mod nesting;
mod page;
mod quotes;
pub mod rich;
pub mod rtf;
mod scene_file;
mod snippet;
mod statements;
mod tokens;
mod tree;

pub use dialect::{Dialect, Notation};
pub use document::document;
pub use entry::{Applet, Attribute, Document, Entry};
pub use expression::formula;
pub use nesting::with_deep_stack;
pub use page::{loaded_by, made_up_param, param_attributes};
pub use quotes::{option_text, split_outside_brackets};
pub use snippet::Snippet;
pub use statements::{statement_pieces, statements};
pub use tokens::is_name;
pub use tree::{Binary, Expr, Kind, Name, Stmt, Unary};
