//! What we tell an author: a place, a typed message and a hint, worded in English or Spanish.

mod catalogue;
mod render;
mod source;

use std::collections::HashSet;

pub use catalogue::{Hint, Label, Message};
pub use render::{Worded, capitalised};
pub use source::{FileId, Sources, Span};

/// The language of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Spanish,
}

impl Language {
    /// Reads a locale such as `es_MX.UTF-8`. Speakers of Spain's other languages get Spanish.
    pub fn of_locale(locale: &str) -> Self {
        let code = locale.split(['_', '-', '.']).next().unwrap_or_default().to_lowercase();
        if matches!(code.as_str(), "es" | "ca" | "eu" | "gl") { Self::Spanish } else { Self::English }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: Message,
    pub hint: Option<Hint>,
}

impl Diagnostic {
    pub fn error(span: Span, message: Message) -> Self {
        Self { severity: Severity::Error, span, message, hint: None }
    }

    pub fn warning(span: Span, message: Message) -> Self {
        Self { severity: Severity::Warning, span, message, hint: None }
    }

    pub fn hint(mut self, hint: impl Into<Option<Hint>>) -> Self {
        self.hint = hint.into().or(self.hint);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Diagnostics waiting to be shown. Each is given out once, however often it recurs.
#[derive(Debug, Default)]
pub struct Report {
    pending: Vec<Diagnostic>,
    seen: HashSet<Diagnostic>,
}

impl Report {
    /// A scene can make new warnings for ever, such as a new missing picture on each pass.
    const MOST_WARNINGS: usize = 1000;

    pub fn push(&mut self, diagnostic: Diagnostic) {
        if (diagnostic.is_error() || self.seen.len() < Self::MOST_WARNINGS) && self.seen.insert(diagnostic.clone()) {
            self.pending.push(diagnostic);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.pending.iter().any(Diagnostic::is_error)
    }

    /// What has come since the last call, in file order.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        let mut all = std::mem::take(&mut self.pending);
        all.sort_by_key(|diagnostic| diagnostic.span);
        // An error stops the scene, and must be able to stop it again after a restart.
        for error in all.iter().filter(|diagnostic| diagnostic.is_error()) {
            self.seen.remove(error);
        }
        all
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let length = lower.chars().count();
    let allowed = if length < 3 { 0 } else { (length / 3).clamp(1, 3) };
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= 2 * allowed)
        .filter(|candidate| candidate.len() < 200)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "Did you mean …?", if any candidate is near enough.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Hint> {
    nearest(word, candidates).map(|name| Hint::DidYouMean { name: name.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearest_takes_slips_and_leaves_other_words() {
        assert_eq!(nearest("colr", ["width", "color"]), Some("color"));
        assert_eq!(nearest("Folder", ["folder"]), Some("folder"));
        assert_eq!(nearest("x", ["y"]), None);
        assert_eq!(nearest("banana", ["width", "color"]), None);
    }

    #[test]
    fn locales_choose_a_language() {
        assert_eq!(Language::of_locale("es_MX.UTF-8"), Language::Spanish);
        assert_eq!(Language::of_locale("es-419"), Language::Spanish);
        assert_eq!(Language::of_locale("et_EE"), Language::English);
    }
}
