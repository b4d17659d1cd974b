//! Reads the names of files, which may be written outright or be expressions.

use super::draft::Draft;
use super::reader::Reader;
use crate::assets::{has_ending, is_meant_as_picture, is_picture_name, is_sound_name};
use crate::scene::builtins::Builtin;
use crate::scene::code::Method;
use crate::scene::entries::file_name::FileName;
use crate::syntax::markup::unbracketed;
use crate::syntax::{Expr, Kind, Snippet};

/// The endings, besides those of pictures and sounds, that show a text to be a file's name.
const ENDINGS: &[&str] = &[
    "mp4", "m4v", "mov", "avi", "wmv", "webm", "ogv", "txt", "csv", "tsv", "dat", "xls", "xlsx", "ods", "pdf", "htm",
    "html", "scene", "heic", "heif",
];

pub fn read(reader: &mut Reader, key: &str) -> Option<FileName> {
    reader.text(key).map(|text| parse(reader, &text))
}

/// Reads the name of a picture or a sound, which `check` looks for.
pub fn read_media(reader: &mut Reader, key: &str) -> Option<FileName> {
    reader.text(key).map(|text| parse_media(reader, &text))
}

pub fn parse_media(reader: &mut Reader, text: &Snippet) -> FileName {
    let file = parse(reader, text);
    if let FileName::Literal(name, span) = &file
        && !name.ends_with("vacio.gif")
    {
        reader.draft.files.push((name.clone(), *span));
    }
    file
}

pub fn parse(reader: &mut Reader, text: &Snippet) -> FileName {
    let text = text.trimmed();
    let file = if is_literal(&text) || reader.draft.embedded.contains_key(&*text) {
        let own = reader.draft.scope().own_file(&text, reader.draft.assets);
        FileName::Literal(own.unwrap_or((*text).into()), text.span())
    } else {
        FileName::Computed(reader.compile(&unbracketed(&text)), text.span())
    };
    reader.draft.file_names.push(file.clone());
    file
}

/// Whether a text names a file outright, rather than being an expression that gives a name.
fn is_literal(text: &str) -> bool {
    if text.starts_with("data:") {
        return true;
    }
    if text.starts_with(['[', '\'']) {
        return false;
    }
    let path = text.split(['?', '#']).next().unwrap_or(text);
    let has_known_ending = has_ending(path, ENDINGS) || is_sound_name(path) || is_meant_as_picture(path);
    let is_plain_path = text.contains('/') && !text.contains(['\'', '(', '[']);
    is_picture_name(text) || has_known_ending || text.contains("://") || is_plain_path
}

/// Adds the sounds that `play` names outright to those that `check` looks for. A sound that `exists` asks about may be absent.
pub fn list_played_sounds(draft: &mut Draft) {
    let named_in = |function| {
        let calls = draft.code.calls_of(function).into_iter();
        calls.filter_map(|arguments| match arguments.first()? {
            Expr { kind: Kind::Text(name), span } => Some((name.clone(), *span)),
            _ => None,
        })
    };
    let optional: Vec<_> = named_in(Builtin::Exists).map(|(name, _)| name).collect();
    draft.files.extend(named_in(Builtin::Method(Method::PlayFile)).filter(|(name, _)| !optional.contains(name)));
}
