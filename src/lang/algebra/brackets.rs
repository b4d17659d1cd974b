//! Tells the brackets of a point, an interval or a set from those that only group, as in `(0,5+x)(x-1)`.

use super::spelling::after_whole_word;

/// The end of a list in brackets.
#[derive(Clone, Copy)]
pub struct ListEnd {
    /// How many bytes of the text are left from its closing bracket on.
    pub remaining: usize,
    /// Whether commas separate the items. They do in `(1,2)`, but in `(1,5; 2)` and `(1,5, 2)` the first is decimal.
    pub commas_separate: bool,
}

/// Where the list ends, if a text starts with one. `]1,2[` is a list too.
pub fn list_end(text: &str) -> Option<ListEnd> {
    let inner = text.strip_prefix(['(', '[', '{', ']'])?;
    let mut depth = 0;
    let mut has_separator = false;
    for (at, character) in inner.char_indices() {
        let is_reversed_end = || character == '[' && has_separator && may_follow_a_list(&inner[at + 1..]);
        if depth == 0 && (")]}".contains(character) || is_reversed_end()) {
            let items = &inner[..at];
            let is_list = (has_separator || text.starts_with('{')) && may_follow_a_list(&inner[at + 1..]);
            let commas_separate = !items.contains(';') && !items.contains(", ");
            return is_list.then_some(ListEnd { remaining: inner.len() - at, commas_separate });
        }
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' | ';' if depth == 0 => has_separator = true,
            _ => {}
        }
    }
    None
}

/// Whether a text starts with something that can follow a list, as opposed to more arithmetic.
pub fn may_follow_a_list(text: &str) -> bool {
    let text = text.trim_start();
    let starts_list = |text: &str| text.trim_start().starts_with(['(', '[', '{', ']']);
    let mut words = ["u", "v", "o", "ó", "or", "y", "and"].into_iter().filter_map(|word| after_whole_word(text, word));
    text.is_empty()
        || text.starts_with([',', ';', '=', '∪', '\\', ')', '}'])
        || text.strip_prefix('-').is_some_and(|after| after.trim_start().starts_with(['{', '[']))
        || words.any(starts_list)
}
