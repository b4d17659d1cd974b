//! The tags of an HTML or SVG text, through one copy of the tokenizer. It is compiled again for each closure that it is
//! given, and every copy adds to what a pupil downloads.

use std::ops::{ControlFlow, Range};

use html5gum::Tokenizer;
use html5gum::emitters::callback::CallbackEmitter;

pub use html5gum::emitters::callback::CallbackEvent as HtmlEvent;

/// Tells `listen` of each part of the text and of its place, until it breaks off.
pub fn read_html(text: &str, listen: &mut dyn FnMut(HtmlEvent<'_>, Range<usize>) -> ControlFlow<()>) {
    let mut emitter = CallbackEmitter::new(|event: HtmlEvent<'_>, span: html5gum::Span<usize>| {
        listen(event, span.start..span.end).break_value()
    });
    emitter.naively_switch_states(true);
    // The only token is the one for breaking off.
    Tokenizer::new_with_emitter(text, emitter).next();
}
