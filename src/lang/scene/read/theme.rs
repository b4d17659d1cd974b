//! Reads `Theme` entries, and finds the theme that a name stands for.

use super::reader::Reader;
use crate::assets::Family;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, suggest};
use crate::scene::entries::theme::{ROLES, Theme};
use crate::scene::lint;
use crate::syntax::{Name, Snippet};

/// The scene's own themes, with their ids.
pub type OwnThemes = Vec<(Name, Theme)>;

/// Reads a `Theme` entry, which may start from an earlier one.
pub fn add(reader: &mut Reader, themes: &mut OwnThemes) {
    let Some(id) = reader.word("id") else { return reader.lacks("id", "Theme id=school from=light accent=purple") };
    let mut theme = reader.text("from").map(|name| named(&name, themes, reader.draft.report)).unwrap_or_default();
    for (role, color) in ROLES.into_iter().zip(&mut theme.colors) {
        let Some(text) = reader.text(role) else { continue };
        match reader.habits.parse_color(&text) {
            Some(own) => *color = own,
            None => reader.bad_value(role, &text, lint::colors::meant(&text).unwrap_or(Hint::ColorForms)),
        }
    }
    theme.family = reader.word("font_family").as_deref().map_or(theme.family, Family::named);
    theme.corners = reader.literal("corners").map_or(theme.corners, |corners| corners.clamp(0.0, 100.0) as f32);
    themes.push((id, theme));
}

pub fn named(name: &Snippet, themes: &OwnThemes, report: &mut Report) -> Theme {
    let word = name.trim().trim_matches('\'');
    let own = themes.iter().rfind(|(id, _)| **id == *word).map(|(_, theme)| *theme);
    own.or_else(|| Theme::bundled(word)).unwrap_or_else(|| {
        let names = || themes.iter().map(|(id, _)| &**id).chain(Theme::names().map(|name| -> &str { name }));
        let hint = suggest(word, names()).unwrap_or(Hint::OneOf { choices: names().collect::<Vec<_>>().join(", ") });
        let message = Message::BadValue { name: "theme".into(), value: word.chars().take(40).collect() };
        report.push(Diagnostic::error(name.span(), message).hint(hint));
        Theme::default()
    })
}
