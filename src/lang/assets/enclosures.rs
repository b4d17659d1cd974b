//! The pictures that an exported file names. If a relative path cannot reach the scene's own pictures, copies are put
//! beside the export.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Assets, MOST_MEDIA_MB, MOST_REMEMBERED, Missing, hash_of, is_picture_name, without_accents};

/// The folder of the copies, beside the export.
const FOLDER: &str = "pictures";
const MOST_NAME_CHARACTERS: usize = 60;

/// A copy that an export needs.
pub struct Enclosure {
    /// The copy's path, relative to the export's folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// The name of a picture's copy. No format needs to escape it, so it can be found again in the export's text.
fn name_of_copy(relative: &str) -> String {
    let (stem, ending) = relative.rsplit_once('.').filter(|_| is_picture_name(relative)).unwrap_or((relative, "img"));
    let plain = |character: char| if character.is_ascii_alphanumeric() { character } else { '-' };
    let stem: String = without_accents(stem).chars().take(MOST_NAME_CHARACTERS).map(plain).collect();
    // The digest keeps apart two names that differ only in the characters which were replaced or cut off.
    format!("{FOLDER}/{}-{:06x}.{ending}", stem.trim_matches('-'), hash_of(relative) & 0xff_ffff)
}

impl Assets {
    /// The path by which a file in the folder of saves can name one of the scene's pictures.
    pub fn export_path(&self, name: &str) -> Result<String, Missing> {
        self.picture(name)?;
        let file = self.find_file(name)?;
        let steps = file.strip_prefix(self.folder()).unwrap_or(Path::new(name)).iter();
        let relative = steps.map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/");
        let saves = self.disk.saves_folders(self.folder()).into_iter().next();
        if !saves.is_some_and(|saves| self.disk.is_away_from_scene(&saves.join(FOLDER), self.folder())) {
            return Ok(format!("../{relative}"));
        }
        let copy = name_of_copy(&relative);
        let mut promised = self.promised_copies.borrow_mut();
        if promised.len() < MOST_REMEMBERED {
            promised.insert(copy.clone(), file);
        }
        Ok(copy)
    }

    /// The copies that `export_path` has promised, and that a text names. The iterator reads each file only when it
    /// reaches it.
    pub fn enclosures(&self, text: &str) -> impl Iterator<Item = std::io::Result<Enclosure>> + use<> {
        let promised = self.promised_copies.borrow();
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || "-./".contains(character);
        let named: BTreeMap<String, PathBuf> = text
            .split(|character| !is_in_name(character))
            .filter_map(|word| Some((word.into(), promised.get(word)?.clone())))
            .collect();
        let disk = self.disk.clone();
        named.into_iter().map(move |(path, file)| Ok(Enclosure { path, bytes: disk.read(&file, MOST_MEDIA_MB << 20)? }))
    }
}
