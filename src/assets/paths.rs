//! From a name in a scene to a file on disk: forgiving about spelling, strict about where it may lead.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Assets, Missing, Watched, hash_of};
use crate::diagnostic::{Hint, Message, suggest};

const PICTURE_ENDINGS: &[&str] = &["jpg", "jpeg", "jfif", "jpe", "png", "gif", "bmp", "webp", "svg"];
const DATA_ENDINGS: &[&str] = &["txt", "csv", "tsv", "dat", "mac", "macro", "lib", "htm", "html", "scene"];
/// Files beside photos that are not worth opening to see whether they are pictures.
const OTHER_ENDINGS: &[&str] =
    &["mov", "mp4", "avi", "mp3", "wav", "zip", "pdf", "docx", "exe", "aae", "tmp", "crdownload"];

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub fn is_picture_name(name: &str) -> bool {
    has_ending(name, PICTURE_ENDINGS)
}

/// Also in a format that cannot be shown.
pub(super) fn is_meant_as_picture(name: &str) -> bool {
    is_picture_name(name) || has_ending(name, &["tif", "tiff", "avif", "jxl", "psd", "dng", "wmf", "emf", "ico"])
}

pub(super) fn is_other_kind(name: &str) -> bool {
    has_ending(name, OTHER_ENDINGS) || has_ending(name, DATA_ENDINGS)
}

/// What Windows and macOS leave in folders.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '~'])
        || ["thumbs.db", "desktop.ini", "__macosx"].iter().any(|l| name.eq_ignore_ascii_case(l))
}

pub fn without_accents(text: &str) -> String {
    text.nfd().filter(|c| !is_combining_mark(*c)).collect()
}

fn folded(name: &str) -> String {
    name.replace("%20", " ").trim().nfc().collect::<String>().to_lowercase()
}

/// The item that `wanted` most closely spells.
fn best_match<'a>(wanted: &str, items: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let stem = |name: &str| name.rsplit_once('.').map(|(stem, _)| stem.to_owned());
    let fold = folded(wanted);
    let closeness = |item: &str| match folded(item) {
        _ if item == wanted => Some(0),
        _ if item.nfc().eq(wanted.nfc()) => Some(1),
        other if other == fold => Some(2),
        other if is_picture_name(&fold) && is_picture_name(&other) && stem(&other) == stem(&fold) => Some(3),
        // Windows hides endings, so that a file renamed to `1.jpg` is really `1.jpg.jpg`.
        other if stem(&other).as_ref() == Some(&fold) && fold.contains('.') && !other.ends_with(".bak") => Some(4),
        _ => None,
    };
    items.filter_map(|item| Some((closeness(item)?, item))).min().map(|(_, item)| item)
}

/// The steps of a relative path. A drive, a share, a root or a URL is refused.
fn steps(name: &str) -> Result<Vec<&str>, Missing> {
    let name = name.trim();
    if name.starts_with(['/', '\\']) || name.contains([':', '\0']) {
        return Err(Missing(Message::ForbiddenPath { file: name.into() }, Some(Hint::RelativeToScene)));
    }
    Ok(name.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect())
}

impl Assets {
    pub(super) fn visible_items(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        let mut items = self.disk.list(folder)?;
        // The scene's own saves must not look like a change to its folder.
        items.retain(|(name, is_folder)| !is_litter(name) && (!is_folder || name != "saves"));
        items.sort_by(|a, b| natord::compare_ignore_case(&a.0, &b.0).then_with(|| a.cmp(b)));
        Some(items)
    }

    pub(super) fn items(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        let items = self.visible_items(folder);
        self.watch(Watched::Folder(folder.into()), items.as_ref().map(hash_of));
        items
    }

    pub(super) fn subfolders(&self, folder: &Path) -> Vec<String> {
        self.items(folder).into_iter().flatten().filter(|(_, is_folder)| *is_folder).map(|(name, _)| name).collect()
    }

    fn is_file(&self, path: &Path) -> bool {
        let stamp = self.disk.stamp(path);
        self.watch(Watched::File(path.into()), stamp);
        stamp.is_some()
    }

    fn descend(&self, steps: &[&str]) -> Result<PathBuf, Missing> {
        let mut path = self.folder.clone();
        for (index, &step) in steps.iter().enumerate() {
            if step == ".." || self.disk.list(&path.join(step)).is_some() {
                path.push(step);
                continue;
            }
            let folders = self.subfolders(&path);
            let names = || folders.iter().map(String::as_str);
            let Some(found) = best_match(step, names()) else {
                let listed = (!folders.is_empty()).then(|| names().take(12).collect::<Vec<_>>().join(", "));
                let hint = match (suggest(step, names()), listed) {
                    (Some(Hint::DidYouMean { name }), Some(names)) => Hint::DidYouMeanFolder { name, names },
                    (_, Some(names)) => Hint::FoldersHere { names },
                    _ => Hint::RelativeToScene,
                };
                return Err(Missing(Message::MissingFolder { folder: steps[..=index].join("/") }, Some(hint)));
            };
            path.push(found);
        }
        Ok(path)
    }

    pub fn find_folder(&self, name: &str) -> Result<PathBuf, Missing> {
        self.descend(&steps(name)?)
    }

    pub fn find_file(&self, name: &str) -> Result<PathBuf, Missing> {
        let missing = |hint| Missing(Message::MissingFile { file: name.into() }, hint);
        let steps = steps(name)?;
        let exact = self.folder.join(steps.iter().collect::<PathBuf>());
        if self.is_file(&exact) {
            return Ok(exact);
        }
        let (file, folders) = steps.split_last().ok_or_else(|| missing(None))?;
        let folder = self.descend(folders).map_err(|Missing(_, hint)| missing(hint))?;
        let items = self.items(&folder).unwrap_or_default();
        let files = || items.iter().filter(|(_, is_folder)| !is_folder).map(|(name, _)| name.as_str());
        let found = best_match(file, files()).map(|found| folder.join(found)).filter(|path| self.is_file(path));
        found.ok_or_else(|| missing(suggest(file, files()).or(Some(Hint::RelativeToScene))))
    }

    /// A scene can show what it reads as text, so outside its own folder it may read only files that look like data.
    pub fn find_data(&self, name: &str) -> Result<PathBuf, Missing> {
        let steps = steps(name)?;
        let is_hidden = steps.iter().any(|step| step.starts_with('.') && *step != "..");
        if is_hidden || (steps.contains(&"..") && !has_ending(name.trim(), DATA_ENDINGS)) {
            return Err(Missing(Message::NotOwnData { file: name.into() }, Some(Hint::KeepDataBeside)));
        }
        self.find_file(name)
    }
}

#[cfg(test)]
mod tests {
    use super::best_match;

    #[test]
    fn the_closest_spelling_wins() {
        let find = |wanted, items: &[&'static str]| best_match(wanted, items.iter().copied());
        assert_eq!(find("a.jpg", &["A.JPG", "a.jpg", "a.png"]), Some("a.jpg"));
        assert_eq!(find("a.jpg", &["a.png", "A.JPG"]), Some("A.JPG"));
        assert_eq!(find("león.jpg", &["Leo\u{301}n.jpeg"]), Some("Leo\u{301}n.jpeg"));
        assert_eq!(find("words.txt", &["words.txt.txt"]), Some("words.txt.txt"));
        assert_eq!(find("a.jpg", &["a.txt", "b.jpg"]), None);
    }
}
