//! The LaTeX in a text: where its `\( … \)` are, and what they take from the scene. `ratex` parses the rest.

mod linear;
mod mending;
mod parse;

use std::ops::Range;

pub use linear::linear;
pub use parse::parse;

pub const OPEN: &str = "\\(";
pub const CLOSE: &str = "\\)";

/// Where each backslash that starts a command is. The second one of `\\` starts none.
fn commands(text: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    text.char_indices().filter_map(move |(at, character)| {
        is_escaped = character == '\\' && !is_escaped;
        is_escaped.then_some(at)
    })
}

/// The length of the formula with which a text starts, marks included, if it starts with one that is closed.
pub fn formula_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix(OPEN)?;
    // Stopping at the next formula keeps a text of many unclosed ones quick to go through.
    let end = commands(inner).find(|at| inner[*at..].starts_with(CLOSE) || inner[*at..].starts_with(OPEN))?;
    inner[end..].starts_with(CLOSE).then_some(OPEN.len() + end + CLOSE.len())
}

/// The formulas of a text, marks included.
pub fn formulas(text: &str) -> Vec<Range<usize>> {
    let starts = text.match_indices(OPEN).map(|(start, _)| start);
    starts.filter_map(|start| Some(start..start + formula_length(&text[start..])?)).collect()
}

/// A formula less its marks.
pub fn inside(formula: &str) -> &str {
    &formula[OPEN.len()..formula.len() - CLOSE.len()]
}

/// The length of the brackets with which a text starts, if it starts with `open` and that is closed.
fn group_length(text: &str, open: char, close: char) -> Option<usize> {
    text.strip_prefix(open)?;
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from(character == open) - i32::from(character == close);
        depth == 0
    });
    end.map(|end| end + 1)
}

/// A stretch of a formula that a scene's author wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Latex(&'a str),
    /// The expression of a `\var`.
    Value(&'a str),
    /// The expression of a `\tidy`.
    Tidy(&'a str),
}

/// The argument of the command `name` with which a text starts, and the length of both.
fn argument<'a>(text: &'a str, name: &str) -> Option<(&'a str, usize)> {
    let group = text.strip_prefix(name)?.trim_start();
    let length = group_length(group, '{', '}')?;
    Some((&group[1..length - 1], text.len() - group.len() + length))
}

/// Cuts the inside of a formula at each `\var` and `\tidy`.
pub fn pieces(source: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for at in commands(source).take_while(|at| *at < parse::MOST_LENGTH) {
        let value = argument(&source[at..], "\\var").map(|(inner, length)| (Piece::Value(inner), length));
        let tidy = || argument(&source[at..], "\\tidy").map(|(inner, length)| (Piece::Tidy(inner), length));
        if at >= done
            && let Some((piece, length)) = value.or_else(tidy)
        {
            pieces.extend([Piece::Latex(&source[done..at]), piece]);
            done = at + length;
        }
    }
    pieces.push(Piece::Latex(&source[done..]));
    pieces
}

/// What might be a value of the scene, inside a `\tidy`.
pub enum Term<'a> {
    Name(&'a str),
    /// A call: the function's name, and the whole call with its arguments.
    Call(&'a str, &'a str),
    /// An element, a quoted text or a `\var`, none of which could be anything else.
    Expression(&'a str),
}

/// The term with which a text starts.
pub fn term(text: &str) -> Option<Term<'_>> {
    if let Some((_, length)) = argument(text, "\\var") {
        return Some(Term::Expression(&text[..length]));
    }
    if let Some(quoted) = text.strip_prefix('\'') {
        return Some(Term::Expression(&text[..quoted.find('\'')? + 2]));
    }
    let end = text.find(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '.'));
    let name = text[..end.unwrap_or(text.len())].trim_end_matches('.');
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    if let Some(arguments) = group_length(&text[name.len()..], '(', ')') {
        return Some(Term::Call(name, &text[..name.len() + arguments]));
    }
    let mut length = name.len();
    while let Some(index) = group_length(&text[length..], '[', ']') {
        length += index;
    }
    Some(if length > name.len() { Term::Expression(&text[..length]) } else { Term::Name(name) })
}

/// The scene's expression that a term stands for.
pub fn expression_of(term: &str) -> &str {
    argument(term, "\\var").map_or(term, |(inner, _)| inner)
}

/// LaTeX that shows a character as it is, in text or in mathematics.
pub fn escaped(character: char) -> String {
    match character {
        '\\' => "\\text{\\textbackslash}".into(),
        '^' => "\\text{\\textasciicircum}".into(),
        '~' => "\\text{\\textasciitilde}".into(),
        '{' | '}' | '_' | '%' | '&' | '#' | '$' => format!("\\{character}"),
        _ => character.into(),
    }
}

/// LaTeX that shows a text as it is, in upright letters.
pub fn verbatim(text: &str) -> String {
    format!("\\text{{{}}}", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_ends_at_its_own_mark() {
        let text = r"a \( b \(x \\) y\) c \(\) \(d";
        let found: Vec<_> = formulas(text).into_iter().map(|range| inside(&text[range])).collect();
        assert_eq!(found, [r"x \\) y", ""]);
    }

    #[test]
    fn values_are_cut_out_whole() {
        use Piece::*;
        let expected = [Latex(r"\varphi^"), Value("v[1]"), Latex("+"), Tidy(r"\var{a}x"), Latex(r"\\var{b}")];
        assert_eq!(pieces(r"\varphi^\var{v[1]}+\tidy {\var{a}x}\\var{b}"), expected);
    }
}
