//! A diagnostic in words, for the terminal, JSON and the window's panel.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use super::catalogue::{Hint, Message, Wording};
use super::language::Language;
use super::severity::Severity;
use super::source::{Location, Span};

/// Characters of the source line kept before the fault, and from it on.
const BEFORE: usize = 48;
const AFTER: usize = 56;

/// A diagnostic in words, which no longer needs its sources.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Worded {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Box<Origin>>,
    /// The source line, cut down to the part around the fault.
    #[serde(skip)]
    pub excerpt: String,
    /// The bytes of `excerpt` at fault.
    #[serde(skip)]
    pub marked: Range<usize>,
    /// A file that the scene names cannot be had.
    #[serde(skip)]
    pub is_about_a_file: bool,
    /// The place and the hint as data, from which an editor makes its underline and its fix. For a file that cannot be had,
    /// the place is where its name is written.
    #[serde(skip)]
    pub span: Span,
    #[serde(skip)]
    pub advice: Option<Box<Hint>>,
    #[serde(skip)]
    language: Language,
}

/// Where the name that is at fault is written, if that is another line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Origin {
    file: String,
    line: usize,
    column: usize,
    #[serde(skip)]
    excerpt: Excerpt,
}

/// A source line, cut down to the part around a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    /// The bytes of `text` at fault.
    marked: Range<usize>,
}

impl Excerpt {
    fn of(place: &Location) -> Self {
        let line = place.line_text;
        let at = place.marked.start;
        let from = line[..at].char_indices().rev().nth(BEFORE).map_or(0, |(index, _)| index);
        let to = line[at..].char_indices().nth(AFTER).map_or(line.len(), |(index, _)| at + index);
        let marked_end = place.marked.end.min(to);
        let mut text = String::from(if from > 0 { "…" } else { "" });
        text += &printable(&line[from..at]);
        let start = text.len();
        text += &printable(&line[at..marked_end]);
        let marked = start..text.len();
        text += &printable(&line[marked_end..to]);
        if to < line.len() {
            text.push('…');
        }
        Self { text, marked }
    }
}

/// A text with spaces for its control characters, so that a scene cannot move the terminal's cursor.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// A text with its first letter in upper case, after any opening `¿`.
pub fn capitalised(text: &str) -> String {
    let (marks, words) = text.split_at(text.len() - text.trim_start_matches('¿').len());
    let mut letters = words.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{marks}{first}{}", letters.as_str())
}

impl Worded {
    pub(super) fn new(
        severity: Severity,
        span: Span,
        place: &Location,
        message: &Message,
        hint: Option<&Hint>,
        language: Language,
    ) -> Self {
        let excerpt = Excerpt::of(place);
        Self {
            file: place.file.into(),
            line: place.line,
            column: place.column,
            severity,
            code: message.code(),
            message: printable(&message.words(language)),
            hint: hint.map(|hint| printable(&hint.words(language))),
            origin: None,
            span,
            advice: hint.cloned().map(Box::new),
            excerpt: excerpt.text,
            marked: excerpt.marked,
            is_about_a_file: matches!(
                message,
                Message::MissingFile { .. }
                    | Message::MissingFolder { .. }
                    | Message::ForbiddenPath { .. }
                    | Message::NotOwnData { .. }
                    | Message::Unreadable { .. }
                    | Message::FileTooBig { .. }
                    | Message::PictureTooBig { .. }
                    | Message::FilmTooBig { .. }
            ),
            language,
        }
    }

    /// Adds a second place. The hint names its line too, because the window shows no second excerpt.
    pub(super) fn with_origin(mut self, span: Span, place: &Location) -> Self {
        if place.file != self.file || place.line == self.line {
            return self;
        }
        let excerpt = Excerpt::of(place);
        let text = format!("`{}`", excerpt.text[excerpt.marked.clone()].trim_matches('\''));
        let note = Wording::WrittenOn { text, line: place.line }.words(self.language);
        self.hint = Some(match self.hint {
            Some(hint) if hint.ends_with('?') => format!("{hint} {note}"),
            Some(hint) => format!("{hint}. {note}"),
            None => note,
        });
        if self.is_about_a_file {
            self.span = span;
        }
        self.origin = Some(Origin { file: place.file.into(), line: place.line, column: place.column, excerpt }.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether the fault is about a feature that works in a browser only once the scene is packed.
    pub fn calls_for_a_pack(&self) -> bool {
        self.hint.as_ref().is_some_and(|hint| *hint == super::Hint::PackForWeb.words(self.language))
    }

    /// Whether the fault is about content that only a browser can play, which includes a page with no scene.
    pub fn calls_for_a_browser(&self) -> bool {
        [Message::NeedsBrowser { feature: String::new() }.code(), Message::NoScene.code()].contains(&self.code)
    }

    /// The message and the hint, for a dialog.
    pub fn sentences(&self) -> String {
        let message = capitalised(&self.message);
        match &self.hint {
            Some(hint) if hint.ends_with('?') => format!("{message}.\n{}", capitalised(hint)),
            Some(hint) => format!("{message}.\n{}.", capitalised(hint)),
            None => format!("{message}."),
        }
    }

    /// `FILE:LINE:COLUMN: error: message`, then the source line with a caret, then the hint.
    pub fn for_terminal(&self) -> String {
        let (level, name) =
            if self.is_error() { (Level::ERROR, Wording::Error) } else { (Level::WARNING, Wording::Warning) };
        let Self { file, line, column, message, language, .. } = self;
        if self.excerpt.is_empty() {
            let place = if file.is_empty() { "escena".into() } else { format!("{file}:{line}:{column}") };
            let hint = self.hint.iter().map(|hint| format!("  = {}: {hint}\n", Wording::Hint.words(*language)));
            return format!("{place}: {}: {message}\n{}", name.words(*language), hint.collect::<String>());
        }
        let snippet = Snippet::source(format!("{} ", self.excerpt))
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let hint = self.hint.as_ref().map(|hint| Level::HELP.with_name(Wording::Hint.words(*language)).message(hint));
        let origin = self.origin.as_deref().map(|Origin { file, line, column, excerpt }| {
            let mark = AnnotationKind::Context.span(excerpt.marked.clone()).label(format!("{file}:{line}:{column}"));
            Snippet::source(format!("{} ", excerpt.text)).line_start(*line).annotation(mark)
        });
        let group = Group::with_level(level).element(snippet).elements(origin).elements(hint);
        let body = Renderer::plain().render(&[group]);
        format!("{file}:{line}:{column}: {}: {message}\n{body}\n", name.words(*language))
    }
}
