//! The rules for the names of files: forgiving about spelling, strict about where a name may lead.

use std::collections::HashMap;

use crate::accents::{composed, decomposed, is_combining_mark};

use super::missing::Missing;
use crate::arrange::Arrange;
use crate::diagnostic::{Hint, Message};

const PICTURE_ENDINGS: &[&str] = &["jpg", "jpeg", "jfif", "jpe", "png", "gif", "bmp", "webp", "svg"];
/// The endings of sound files. Formats that cannot be played are listed too, so that such a file gets its own message.
const SOUND_ENDINGS: &[&str] = &[
    "mp3", "ogg", "oga", "wav", "m4a", "aac", "flac", "opus", "weba", "wma", "amr", "3gp", "3ga", "aif", "aiff", "caf",
    "mid", "midi",
];
const DATA_ENDINGS: &[&str] =
    &["txt", "csv", "tsv", "dat", "mac", "macro", "lib", "htm", "html", "scene", "xlsx", "xlsm", "xls", "ods", "gift"];
/// Files beside photos that are not worth opening to see whether they are pictures.
const OTHER_ENDINGS: &[&str] =
    &["mov", "mp4", "avi", "webm", "ogv", "zip", "pdf", "docx", "exe", "aae", "tmp", "crdownload"];

pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub fn is_picture_name(name: &str) -> bool {
    has_ending(name, PICTURE_ENDINGS)
}

/// Whether a name has a picture's ending, even that of a format which cannot be shown.
pub fn is_meant_as_picture(name: &str) -> bool {
    is_picture_name(name) || has_ending(name, &["tif", "tiff", "avif", "jxl", "psd", "dng", "wmf", "emf", "ico"])
}

pub fn is_workbook_name(name: &str) -> bool {
    has_ending(name.trim(), &["xlsx", "xlsm", "xls", "ods"])
}

pub fn is_sound_name(name: &str) -> bool {
    has_ending(name, SOUND_ENDINGS)
}

/// Whether a file could be read as text: its name is not that of a picture, a sound, a video or the like.
pub fn may_be_text(name: &str) -> bool {
    !is_picture_name(name) && !is_sound_name(name) && !has_ending(name, OTHER_ENDINGS)
}

pub fn is_other_kind(name: &str) -> bool {
    has_ending(name, OTHER_ENDINGS) || is_sound_name(name) || has_ending(name, DATA_ENDINGS)
}

/// Whether a name is that of a hidden or system file, such as Windows and macOS leave in folders.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '~'])
        || ["thumbs.db", "desktop.ini", "__macosx"].iter().any(|l| name.eq_ignore_ascii_case(l))
}

pub fn without_accents(text: &str) -> String {
    decomposed(text).chars().filter(|c| !is_combining_mark(*c)).collect()
}

/// The names of a folder's items, composed, in natural order and each once.
pub fn as_scenes_see_them(names: Vec<String>) -> Vec<String> {
    let mut names: Vec<_> = names.iter().map(|name| composed(name)).collect();
    names.arrange_by(|a, b| natord::compare_ignore_case(a, b).then_with(|| a.cmp(b)));
    names.dedup();
    names
}

/// A name normalised for matching: in lower case, trimmed, with composed accents, and with spaces for `%20`.
pub fn folded(name: &str) -> String {
    composed(name.replace("%20", " ").trim()).to_lowercase()
}

fn without_ending(name: &str) -> Option<&str> {
    name.rsplit_once('.').map(|(stem, _)| stem)
}

/// The names in a folder, indexed so that a match takes no longer among thousands than among a few.
pub struct Spellings {
    names: Vec<String>,
    /// The indices in `names`, keyed by each folded name, both with its ending and without.
    indices: HashMap<String, Vec<usize>>,
}

impl Spellings {
    pub fn new(names: Vec<String>) -> Self {
        let mut indices: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            let fold = folded(name);
            for key in without_ending(&fold).into_iter().chain([&*fold]) {
                indices.entry(key.into()).or_default().push(index);
            }
        }
        Self { names, indices }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The name that `wanted` most closely spells.
    pub fn best_match(&self, wanted: &str) -> Option<&str> {
        let fold = folded(wanted);
        let indices = without_ending(&fold).into_iter().chain([&*fold]).filter_map(|key| self.indices.get(key));
        closest(wanted, indices.flatten().map(|index| self.names[*index].as_str()))
    }
}

fn closest<'a>(wanted: &str, items: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let fold = folded(wanted);
    let closeness = |item: &str| match folded(item) {
        _ if item == wanted => Some(0),
        _ if composed(item) == composed(wanted) => Some(1),
        other if other == fold => Some(2),
        other
            if is_picture_name(&fold) && is_picture_name(&other) && without_ending(&other) == without_ending(&fold) =>
        {
            Some(3)
        }
        // Windows hides endings, so that a file renamed to `1.jpg` is really `1.jpg.jpg`.
        other if without_ending(&other) == Some(&fold) && fold.contains('.') && !other.ends_with(".bak") => Some(4),
        _ => None,
    };
    items.filter_map(|item| Some((closeness(item)?, item))).min().map(|(_, item)| item)
}

/// The steps of a relative path. A drive, a share, a root or a URL is refused.
pub fn steps(name: &str) -> Result<Vec<&str>, Missing> {
    let name = name.trim();
    if name.starts_with(['/', '\\']) || name.contains([':', '\0']) {
        return Err(Missing::new(Message::ForbiddenPath { file: name.into() }, Hint::RelativeToScene));
    }
    Ok(name.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect())
}

/// A scene can show what it reads as text, so outside its own folder it may read only files that look like data.
pub fn may_be_read_as_data(name: &str) -> Result<(), Missing> {
    let steps = steps(name)?;
    let is_hidden = steps.iter().any(|step| step.starts_with('.') && *step != "..");
    if is_hidden || (steps.contains(&"..") && !has_ending(name.trim(), DATA_ENDINGS)) {
        return Err(Missing::new(Message::NotOwnData { file: name.into() }, Hint::KeepDataBeside));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::Spellings;

    #[test]
    fn the_closest_spelling_wins() {
        let find = |wanted, items: &[&'static str]| {
            let spellings = Spellings::new(items.iter().map(|item| item.to_string()).collect());
            items.iter().copied().find(|item| spellings.best_match(wanted) == Some(item))
        };
        assert_eq!(find("a.jpg", &["A.JPG", "a.jpg", "a.png"]), Some("a.jpg"));
        assert_eq!(find("a.jpg", &["a.png", "A.JPG"]), Some("A.JPG"));
        assert_eq!(find("león.jpg", &["Leo\u{301}n.jpeg"]), Some("Leo\u{301}n.jpeg"));
        assert_eq!(find("words.txt", &["words.txt.txt"]), Some("words.txt.txt"));
        assert_eq!(find("a.jpg", &["a.txt", "b.jpg"]), None);
    }
}
