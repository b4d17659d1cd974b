//! Moves a fault of a scene file to where the slip was made. A parser stops where the text can no longer be right, which
//! may be lines later.

use crate::diagnostic::{Diagnostic, FileId, Hint, Message, Sources, Span};
use crate::syntax::Entry;

/// `entry` is the span of the whole entry that holds the fault.
pub fn closer_to_the_slip(fault: Diagnostic, entry: Span, entries: &[Entry], sources: &Sources) -> Diagnostic {
    let (_, text) = sources.first();
    if fault.span.file != FileId::default() {
        return fault;
    }
    let better = match (&fault.message, &fault.hint) {
        (Message::UnclosedBracket { bracket: '(' }, _) => semicolon_in_brackets(&fault, sources),
        (Message::BadStatement { word }, _) if word == "else" => lone_brace(entry, text),
        (Message::UnclosedBracket { bracket: '{' } | Message::SurplusBracket { bracket: '}' }, _)
        | (Message::NotAnAttribute { .. }, Some(Hint::QuoteSpaces)) => lone_brace(entry, text),
        (
            Message::BadValue { .. } | Message::UnknownSpace { .. } | Message::UnknownScreen { .. },
            Some(Hint::DidYouMean { name }),
        ) => unused_id(name, entries, text)
            .map(|id| Diagnostic { origin: Some(id), ..fault.clone() }.hint(Hint::SpellAlike { name: name.clone() })),
        _ => None,
    };
    better.map_or(fault.clone(), |better| Diagnostic { severity: fault.severity, ..better })
}

/// In `max(a; b)`, as a Spanish spreadsheet has it, the `;` ends the statement. The bracket only seems to be open.
fn semicolon_in_brackets(fault: &Diagnostic, sources: &Sources) -> Option<Diagnostic> {
    let place = sources.place(fault.span);
    let rest = &place.line_text[place.marked.start..];
    let mut depth = 0;
    let end = rest.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    })?;
    let span = Span { start: fault.span.start + rest[..end].find(';')? as u32, ..fault.span }.first_byte();
    Some(Diagnostic::error(span, Message::Leftover { text: ";".into() }).hint(Hint::CommaBetween))
}

/// Where this id is given, if it is written nowhere else. It is then as likely to be misspelt as the name that missed it.
fn unused_id(id: &str, entries: &[Entry], text: &str) -> Option<Span> {
    let mut attributes = entries.iter().flat_map(|entry| &entry.attributes);
    let given = attributes.find(|attribute| &*attribute.name == "id" && &*attribute.value == id)?;
    let count = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| *word == id).count();
    (count == 1).then(|| given.value.span())
}

/// A line of an entry that is not blank or a comment.
struct Line {
    indent: usize,
    starts_with_brace: bool,
    /// Its braces outside quotes, each with its offset in the file.
    braces: Vec<(usize, char)>,
}

fn lines_of(entry: Span, text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut start = entry.start as usize;
    for line in text.get(start..entry.end as usize).unwrap_or_default().split_inclusive('\n') {
        let code = line.trim_start();
        let mut quote = None;
        let mut braces = Vec::new();
        for (at, character) in line.char_indices() {
            match (quote, character) {
                (None, '#') if line[at..].starts_with("# ") => break,
                (None, '{' | '}') => braces.push((start + at, character)),
                (None, '\'' | '"') => quote = Some(character),
                _ if quote == Some(character) => quote = None,
                _ => {}
            }
        }
        if !code.is_empty() && !code.starts_with('#') {
            lines.push(Line { indent: line.len() - code.len(), starts_with_brace: code.starts_with('}'), braces });
        }
        start += line.len();
    }
    lines
}

/// The brace that has no partner, if the entry's braces do not balance and its indentation shows which that is.
///
/// A block should be closed by the time that a line is indented no more than the one that opened it, and not before.
fn lone_brace(entry: Span, text: &str) -> Option<Diagnostic> {
    let lines = lines_of(entry, text);
    let count = |brace| lines.iter().flat_map(|line| &line.braces).filter(|(_, own)| *own == brace).count();
    let (lacks_closing, lacks_opening) = (count('{') > count('}'), count('}') > count('{'));
    let error = |at: usize, message| Diagnostic::error(Span::new(entry.file, at..at + 1), message);
    // The offset of each open brace, and the number of its line.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        if let Some(&(at, opener)) = open.last().filter(|_| lacks_closing)
            && line.indent + usize::from(line.starts_with_brace) <= lines[opener].indent
        {
            return Some(error(at, Message::UnclosedBracket { bracket: '{' }).hint(Hint::AddClosing { text: '}' }));
        }
        for &(at, brace) in &line.braces {
            if brace == '{' {
                open.push((at, number));
                continue;
            }
            let is_early = open.pop().is_none_or(|(_, opener)| {
                opener < number && lines.get(number + 1).is_some_and(|next| next.indent > lines[opener].indent)
            });
            if lacks_opening && is_early {
                return Some(error(at, Message::SurplusBracket { bracket: '}' }).hint(Hint::RemoveIt));
            }
        }
    }
    None
}
