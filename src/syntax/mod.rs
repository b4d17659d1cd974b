//! Bytes to entries, and the text of attributes to trees. Spans point into the file as its author sees it.

mod block;
mod expression;
pub mod keywords;
pub mod markup;
mod page;
pub mod rich;
pub mod rtf;
mod scene_file;
mod snippet;
mod statements;
mod tokens;
mod tree;

use std::collections::HashMap;

pub use expression::formula;
pub use page::param_attributes;
pub use snippet::Snippet;
pub use statements::{split_outside_brackets, statement_pieces, statements};
pub use tokens::{is_name, option_text};
pub use tree::{Binary, Expr, Kind, Name, Stmt, Unary};

use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

/// How deep brackets and braces may nest.
pub const MOST_NESTING: usize = 200;

/// Which spelling an entry was written in. A `<param>` line pasted into a scene file stays `Page`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Lenient, and without extensions.
    #[default]
    Page,
    /// Strict, and with extensions.
    Scene,
}

impl Dialect {
    /// Malformed text is an error in a scene file, and only a warning in a page.
    pub fn fault(self, span: Span, message: Message) -> Diagnostic {
        match self {
            Self::Page => Diagnostic::warning(span, message),
            Self::Scene => Diagnostic::error(span, message),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Snippet,
    pub value: Snippet,
}

/// One `<param>`, or one entry of a scene file.
#[derive(Clone, Debug)]
pub struct Entry {
    pub label: Snippet,
    pub dialect: Dialect,
    pub attributes: Vec<Attribute>,
    /// The whole value of a `<param>`, for those that are not lists of attributes.
    pub value: Option<Snippet>,
}

/// One scene's entries.
#[derive(Debug, Default)]
pub struct Applet {
    pub span: Span,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Default)]
pub struct Document {
    pub dialect: Dialect,
    pub applets: Vec<Applet>,
    /// The page's `<script type="descartes/…">` elements, by id.
    pub embedded: HashMap<String, Snippet>,
}

/// Reads a page or a scene file. The content decides which it is.
pub fn document(source: &Snippet, report: &mut Report) -> Document {
    with_deep_stack(|| {
        let page = (!scene_file::starts_like_one(source)).then(|| page::parse(source, report)).flatten();
        page.unwrap_or_else(|| scene_file::parse(source, report))
    })
}

/// Makes room for the recursion that the nesting limits allow, which a Windows main thread does not have.
#[cfg(not(target_arch = "wasm32"))]
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    const MEGABYTE: usize = 1 << 20;
    stacker::maybe_grow(6 * MEGABYTE, 32 * MEGABYTE, work)
}

/// Runs `work` on the stack that there is, because a WebAssembly stack cannot grow.
#[cfg(target_arch = "wasm32")]
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

fn too_deep(span: Span, limit: usize) -> Diagnostic {
    Diagnostic::error(span, Message::TooDeep { limit }).hint(Hint::SplitItUp)
}

/// Where the brackets among `characters` first nest past `limit`. pest recurses, so this is checked before it runs.
fn overflow(characters: impl Iterator<Item = (usize, char)>, limit: usize) -> Option<usize> {
    let mut depths = [0usize; 2];
    for (at, character) in characters {
        let depth = &mut depths[usize::from(matches!(character, '{' | '}'))];
        match character {
            '(' | '[' | '{' => *depth += 1,
            ')' | ']' | '}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        if *depth > limit {
            return Some(at);
        }
    }
    None
}

/// The characters of `text` that are not inside `'…'`, with their offsets.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume = 0;
    text.char_indices().filter(move |&(at, character)| {
        if at >= resume && character == '\'' {
            resume = text[at + 1..].find('\'').map_or(at + 1, |length| at + length + 2);
        }
        at >= resume
    })
}
