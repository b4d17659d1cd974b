//! A diagnostic in words, for the terminal, JSON and the window's panel.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use super::{Diagnostic, Label, Language, Message, Sources};

/// Characters of the source line kept before the fault, and from it on.
const BEFORE: usize = 48;
const AFTER: usize = 56;

/// A diagnostic that no longer needs its sources.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Worded {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub severity: &'static str,
    pub code: &'static str,
    pub message: String,
    pub hint: Option<String>,
    /// The source line, cut down to the part around the fault.
    #[serde(skip)]
    pub excerpt: String,
    /// The bytes of `excerpt` at fault.
    #[serde(skip)]
    pub marked: Range<usize>,
    /// A file that the scene names cannot be had.
    #[serde(skip)]
    pub is_about_a_file: bool,
    #[serde(skip)]
    language: Language,
}

impl Diagnostic {
    pub fn word(&self, sources: &Sources, language: Language) -> Worded {
        let place = sources.place(self.span);
        let (line, at) = (place.line_text, place.marked.start);
        let from = line[..at].char_indices().rev().nth(BEFORE).map_or(0, |(index, _)| index);
        let to = line[at..].char_indices().nth(AFTER).map_or(line.len(), |(index, _)| at + index);
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let mut excerpt = format!("{}{}", ellipsis(from > 0), printable(&line[from..at]));
        let start = excerpt.len();
        let marked_end = place.marked.end.min(to);
        excerpt += &printable(&line[at..marked_end]);
        let marked = start..excerpt.len();
        excerpt += &printable(&line[marked_end..to]);
        excerpt += ellipsis(to < line.len());
        Worded {
            file: place.file.into(),
            line: place.line,
            column: place.column,
            severity: if self.is_error() { "error" } else { "warning" },
            code: self.message.code(),
            message: printable(&self.message.words(language)),
            hint: self.hint.as_ref().map(|hint| printable(&hint.words(language))),
            excerpt,
            marked,
            is_about_a_file: matches!(
                self.message,
                Message::MissingFile { .. }
                    | Message::MissingFolder { .. }
                    | Message::ForbiddenPath { .. }
                    | Message::NotOwnData { .. }
            ),
            language,
        }
    }
}

/// Text from a scene must not move the terminal's cursor.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub fn capitalised(text: &str) -> String {
    let at = text.char_indices().find(|(_, character)| *character != '¿').map_or(0, |(at, _)| at);
    let mut rest = text[at..].chars();
    format!(
        "{}{}{}",
        &text[..at],
        rest.next().map(|first| first.to_uppercase().to_string()).unwrap_or_default(),
        rest.as_str()
    )
}

impl Worded {
    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }

    /// The message and the hint, for a dialog.
    pub fn sentences(&self) -> String {
        [Some(&self.message), self.hint.as_ref()]
            .into_iter()
            .flatten()
            .map(|text| capitalised(text) + ".")
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// `FILE:LINE:COLUMN: error: message`, then the source line with a caret, then the hint.
    pub fn for_terminal(&self) -> String {
        let (level, name) =
            if self.is_error() { (Level::ERROR, Label::Error) } else { (Level::WARNING, Label::Warning) };
        let Self { file, line, column, message, language, .. } = self;
        if self.excerpt.is_empty() {
            let place = if file.is_empty() { "escena".into() } else { format!("{file}:{line}:{column}") };
            let hint = self.hint.iter().map(|hint| format!("  = {}: {hint}\n", Label::Hint.words(*language)));
            return format!("{place}: {}: {message}\n{}", name.words(*language), hint.collect::<String>());
        }
        let snippet = Snippet::source(format!("{} ", self.excerpt))
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let hint = self.hint.as_ref().map(|hint| Level::HELP.with_name(Label::Hint.words(*language)).message(hint));
        let body = Renderer::plain().render(&[Group::with_level(level).element(snippet).elements(hint)]);
        format!("{file}:{line}:{column}: {}: {message}\n{body}\n", name.words(*language))
    }
}
