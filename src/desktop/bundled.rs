//! The scenes that the program carries inside it.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

/// The copy of `scenes` that the build script has made, with no saved games.
static SCENES: Dir = include_dir!("$OUT_DIR/scenes");

/// The virtual folder in which the bundled scenes appear to be.
const ROOT: &str = "(escena)";

/// The names of the bundled scenes, in the gallery's order.
pub const NAMES: [&str; 10] =
    ["memory", "cube", "slide", "tiles", "quiz", "sorter", "hangman", "breakout", "algebra", "plot"];

pub fn path_of(name: &str) -> PathBuf {
    Path::new(ROOT).join(name).join(format!("{name}.scene"))
}

/// The name of the bundled scene at `path`, or `None` for any other file.
pub fn name_of(path: &Path) -> Option<&'static str> {
    NAMES.into_iter().find(|name| path_of(name) == path)
}

pub fn file(path: &Path) -> Option<&'static [u8]> {
    Some(SCENES.get_file(path.strip_prefix(ROOT).ok()?)?.contents())
}

pub fn list(folder: &Path) -> Option<Vec<(String, bool)>> {
    let entries = SCENES.get_dir(folder.strip_prefix(ROOT).ok()?)?.entries().iter();
    entries.map(|entry| Some((entry.path().file_name()?.to_str()?.into(), entry.as_dir().is_some()))).collect()
}

/// The folder of a bundled scene, with its pictures.
pub fn folder(name: &str) -> Option<&'static Dir<'static>> {
    SCENES.get_dir(name).filter(|_| !name.is_empty())
}
