//! The diagnostics for a scene file's error nodes, such as a line that is no entry, and text that is no attribute.

use super::snippet::Snippet;
use super::tokens::is_name;
use crate::diagnostic::{Diagnostic, Hint, Message};

/// A message shows no more than this many characters of what is at fault.
const MOST_SHOWN: usize = 40;

fn shown(text: &str) -> String {
    text.lines().next().unwrap_or_default().chars().take(MOST_SHOWN).collect()
}

/// Suggests `head` followed by `value`, or by `…` if the value is too long to show.
fn meant(head: &str, value: &str) -> Hint {
    let value = value.split(" #").next().unwrap_or_default().trim();
    let is_shown = !value.is_empty() && shown(value) == value;
    Hint::DidYouMean { name: format!("{head}{}", if is_shown { value } else { "…" }) }
}

fn starts_a_foreign_comment(text: &str) -> bool {
    ["/", ";", "%", "--", "<!"].iter().any(|mark| text.starts_with(mark))
}

/// The error for a line that starts with no label.
pub fn unknown_line(line: &Snippet) -> Diagnostic {
    let word = line.part(line.split_whitespace().next().unwrap_or(line.trim_start()));
    let after = line[line.offset_of(line.trim_start()) + word.len()..].trim_start();
    let number = word.trim_start_matches(['A', 'C', 'D', 'E', 'G', 'K', 'S']).trim_start_matches(['-', '.']);
    let hint = if starts_a_foreign_comment(&word) {
        Hint::CommentMark
    } else if word.starts_with(char::is_uppercase) && number.len() < word.len() && number.parse::<u32>().is_ok() {
        Hint::DidYouMean { name: format!("{}_{number}", &word[..1]) }
    } else if word.contains(":=") || after.starts_with(":=") {
        meant("A_01 ", line)
    } else if word.contains('=') || word.starts_with(['+', '-', '*', '?', ':', '}']) {
        Hint::IndentIt
    } else {
        Hint::StartAnEntry
    };
    Diagnostic::error(word.span(), Message::UnknownLabel { label: shown(&word) }).hint(hint)
}

/// The error for an `A_` entry that is no short form and has no `id`. `text` is all that follows its label.
pub fn bad_declaration(text: &Snippet) -> Diagnostic {
    let line = text.lines().next().unwrap_or_default();
    let error =
        |hint| Diagnostic::error(text.part(line).span(), Message::NotADeclaration { text: shown(line) }).hint(hint);
    let (name, after) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(line.len()));
    let opened = line.split(['=', '{']).next().unwrap_or_default();
    if let Some(at) = opened.find('(').filter(|_| !opened.contains(')')) {
        let error = Diagnostic::error(text.span_of(at..at + 1), Message::UnclosedBracket { bracket: '(' });
        return error.hint(Hint::AddClosing { text: ')' });
    }
    if let Some((before, _)) = line.split_once(":=")
        && !before.trim().is_empty()
        && before.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
    {
        let before = text.part(before.trim());
        let error = Diagnostic::error(before.span(), Message::BadName { name: shown(&before) });
        return error.hint(Hint::DidYouMean { name: before.replace([' ', '-'], "_") });
    }
    let value = after.trim_start_matches([' ', ':', '=', ';']);
    if is_name(name) && !value.is_empty() && !text.contains(['{', '}']) && !after.starts_with('(') {
        if after.starts_with('\'') {
            return error(Hint::NoPrimes { name: name.into() });
        }
        // What is worked out from other names, as `M=midpoint(A,B)` is, should follow them.
        let follows = after.starts_with('=') && value.contains(char::is_uppercase) && !value.contains(['\'', '"']);
        return error(meant(&format!("{name} {} ", if follows { "=" } else { ":=" }), value));
    }
    error(Hint::Write { example: "A_01 n := 3    A_02 f(x) := 2*x    A_03 g(x) { … }" })
}

/// The error for words that end in a lone `"`, and so are the end of a value that lost its opening quote.
pub fn unopened_value(text: &Snippet) -> Option<Diagnostic> {
    let quote = text.find('"').filter(|at| at + 1 == text.len())?;
    Some(Diagnostic::error(text.span_of(quote..quote + 1), Message::UnopenedQuote).hint(Hint::AddOpening { text: '"' }))
}

/// The error for words among an entry's attributes that are not `name=value`.
pub fn not_an_attribute(text: &Snippet) -> Diagnostic {
    if text.starts_with('}') {
        return Diagnostic::error(text.span().first_byte(), Message::SurplusBracket { bracket: '}' })
            .hint(Hint::RemoveIt);
    }
    let (name, after) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).unwrap_or(text.len()));
    let is_label =
        matches!(name, "Scene" | "Screen" | "Animation") || matches!(name.as_bytes(), [b'A'..=b'Z', b'_', ..]);
    let hint = if is_label {
        Hint::StartAtTheMargin
    } else if text.starts_with("//") {
        Hint::CommentMark
    } else if !name.is_empty() && after.trim_start().starts_with([':', '"', '(', '{']) && !after.starts_with(" (") {
        meant(&format!("{name}="), after.trim_start_matches([' ', ':', '=']))
    } else {
        Hint::QuoteSpaces
    };
    Diagnostic::error(text.span(), Message::NotAnAttribute { text: shown(text) }).hint(hint)
}

/// The error for a bare word after a label, as in `Screen intro` and `G_01 point`.
pub fn unnamed_first_value(label: &str, word: &Snippet) -> Option<Diagnostic> {
    let name = match label.split('_').next()? {
        "Screen" | "Pantalla" | "E" | "D" => "id",
        "G" | "S" | "C" => "type",
        "K" => "key",
        _ => return None,
    };
    let error = Diagnostic::error(word.span(), Message::NotAnAttribute { text: shown(word) });
    is_name(word).then(|| error.hint(meant(&format!("{name}="), word)))
}

/// The error for a value whose quote is not closed, or is followed by more than a space. `text` is the rest of its line.
pub fn unclosed_value(text: &Snippet, quote: char) -> Diagnostic {
    let inside = &text[quote.len_utf8()..];
    let hint = match inside.split_once('"').filter(|_| quote == '"') {
        // The next quote opens the value of a later attribute.
        Some((before, _)) if before.ends_with('=') && before.contains(' ') => {
            let name =
                before.split(' ').skip(1).find_map(|word| word.split_once('=').filter(|(name, _)| name.len() > 1));
            name.map_or(Hint::AddClosing { text: quote }, |(name, _)| Hint::CloseBefore { name: shown(name) })
        }
        Some(_) => Hint::DoubleInner,
        None => Hint::AddClosing { text: if quote == '“' { '"' } else { quote } },
    };
    Diagnostic::error(text.span_of(0..quote.len_utf8()), Message::UnclosedQuote).hint(hint)
}
