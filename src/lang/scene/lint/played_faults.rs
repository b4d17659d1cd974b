//! Relates a run-time fault to the scene's text: whether it was reported on reading, and where to mend it.

use super::colors;
use crate::diagnostic::{Diagnostic, Hint, Message, Span};
use crate::scene::whole::Scene;
use crate::syntax::Kind;

impl Scene {
    /// Whether a warning only repeats, or follows from, one that was given when the scene was read.
    pub fn has_foretold(&self, fault: &Diagnostic) -> bool {
        let is_here = |warning: &&Diagnostic| fault.span.covers(warning.span);
        let is_cause = |warning: &Diagnostic| {
            warning.message == fault.message
                || matches!(
                    warning.message,
                    Message::NeverSet { .. }
                        | Message::UnknownColor { .. }
                        | Message::UnknownFunction { .. }
                        | Message::ListOfPoints
                )
        };
        let has_cause_elsewhere = match &fault.message {
            // A name that is never set gives 0, which may have come to a file's name through other names.
            Message::MissingFile { file: name } | Message::MissingFolder { folder: name } => {
                name.split('/').any(|step| step == "0") && !self.name_use.unknown.is_empty()
            }
            // With its values put in, a formula's text differs from the one in the earlier warning.
            Message::BadFormula { .. } => {
                self.warnings.iter().any(|warning| matches!(warning.message, Message::BadFormula { .. }))
            }
            _ => false,
        };
        !fault.is_error() && (has_cause_elsewhere || self.warnings.iter().filter(is_here).any(is_cause))
    }

    /// The fault of a wrong name, with the place where that name is written, which is seldom where it is used.
    pub fn explained(&self, fault: &Diagnostic) -> Diagnostic {
        let mut fault = fault.clone();
        if let Message::BadColor { value } = &fault.message
            && !self.habits.no_css_colors
        {
            fault.hint = colors::meant(value).or(fault.hint);
        }
        fault.origin = fault.origin.or_else(|| {
            let span = suspect_texts(&fault).into_iter().find_map(|text| self.place_of_text(text, fault.span))?;
            Some(span).filter(|span| !fault.span.covers(*span))
        });
        fault
    }

    /// Where the code has this text in quotes: within `near` if it does there, and else the first place.
    fn place_of_text(&self, wanted: &str, near: Span) -> Option<Span> {
        let mut places = Vec::new();
        self.code.each_expr(&mut |tree, _| {
            tree.walk(&mut |node| {
                if matches!(&node.kind, Kind::Text(text) if !wanted.is_empty() && text.trim_matches(['/', ' ']) == wanted) {
                    places.push(node.span);
                }
            });
        });
        // Several activities may name one file, and each is at fault in its own line.
        let used_at = self.sources.owner_of(near).used_at;
        let distance = |span: &Span| used_at.map_or(0, |used_at| used_at.start.abs_diff(span.start));
        places.into_iter().min_by_key(|span| (!near.covers(*span), distance(span), *span))
    }
}

/// The texts that may hold the slip behind a fault, likeliest first. A path is often put together from several.
fn suspect_texts(fault: &Diagnostic) -> Vec<&str> {
    match &fault.message {
        Message::MissingFile { file: path } | Message::MissingFolder { folder: path } => {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let lacks_folder = matches!(fault.hint, Some(Hint::DidYouMeanFolder { .. } | Hint::FoldersHere { .. }));
            if lacks_folder && matches!(fault.message, Message::MissingFile { .. }) {
                return vec![path, folder];
            }
            vec![path, name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)]
        }
        Message::BadPicture { file: name }
        | Message::NotText { file: name }
        | Message::ForbiddenPath { file: name }
        | Message::NotOwnData { file: name }
        | Message::BadColor { value: name }
        | Message::UnknownScreen { name }
        | Message::UnknownKey { key: name } => vec![name],
        // A column or a sheet is named between backquotes, and a list between quotes.
        Message::Elsewhere { english, .. } if fault.message.is_about_content() => {
            let names_a_part = matches!(fault.message.code(), "ListLacksColumn" | "ListLacksSheet");
            english.split(if names_a_part { '`' } else { '\'' }).nth(1).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
