//! The comments inside the blocks and short forms of a scene file.

use super::snippet::Snippet;

/// Drops the comments outside strings: `//`, and `#` at the start of a line or between spaces.
pub fn without_comments(text: &Snippet) -> Snippet {
    let mut in_string = false;
    let mut line_is_blank = false;
    let mut after_space = false;
    text.rewrite(|rest| {
        let mut characters = rest.chars();
        let character = characters.next()?;
        let is_between_spaces = after_space && characters.next().is_none_or(char::is_whitespace);
        let starts_comment = rest.starts_with("//") || (character == '#' && (line_is_blank || is_between_spaces));
        if starts_comment && !in_string {
            return Some((rest.find('\n').unwrap_or(rest.len()), ""));
        }
        match character {
            '\n' => in_string = false,
            '\'' => in_string = !in_string,
            _ => {}
        }
        after_space = character.is_whitespace();
        line_is_blank = character == '\n' || (line_is_blank && after_space);
        None
    })
}
