//! The limit on nesting, and the stack that it needs. Parsing and compiling both recurse.

use crate::diagnostic::{Diagnostic, Hint, Message, Span};

/// How deep brackets may nest, and apart from them braces.
pub const MOST_NESTING: usize = 200;

/// Makes room for the recursion that the nesting limits allow, on a thread that lacks it. The main thread has it.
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

/// The error for nesting past `limit`.
pub fn too_deep(span: Span, limit: usize) -> Diagnostic {
    Diagnostic::error(span, Message::TooDeep { limit }).hint(Hint::SplitItUp)
}

/// Where the brackets among `characters` first nest past `limit`. pest recurses, so this is checked before it runs.
pub fn first_too_deep(characters: impl Iterator<Item = (usize, char)>, limit: usize) -> Option<usize> {
    let mut brackets = 0usize;
    let mut braces = 0usize;
    for (at, character) in characters {
        match character {
            '(' | '[' => brackets += 1,
            ')' | ']' => brackets = brackets.saturating_sub(1),
            '{' => braces += 1,
            '}' => braces = braces.saturating_sub(1),
            _ => {}
        }
        if brackets.max(braces) > limit {
            return Some(at);
        }
    }
    None
}
