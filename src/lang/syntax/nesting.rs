//! The limit on nesting, and the stack that it needs. Parsing and compiling both recurse.

use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Span};

/// The deepest that brackets may nest. Braces are counted separately, against the same limit.
pub const MOST_NESTING: usize = 200;

/// Runs `work` with enough stack for the recursion that the nesting limits allow. The main thread has enough already.
#[cfg(not(target_arch = "wasm32"))]
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    const MEGABYTE: usize = 1 << 20;
    stacker::maybe_grow(6 * MEGABYTE, 32 * MEGABYTE, work)
}

/// Runs `work` on the current stack, because a WebAssembly stack cannot grow.
#[cfg(target_arch = "wasm32")]
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The error at `span` for nesting past `limit`, because of which the text at `unread` is not parsed.
pub fn too_deep(span: Span, unread: Span, limit: usize) -> Diagnostic {
    Diagnostic::error(span, Message::TooDeep { limit }).hint(Hint::SplitItUp).damaging(unread, Precedence::Code)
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
