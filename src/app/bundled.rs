//! The scenes that the program carries inside it.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{App, Done, Stop};
use crate::diagnostic::{Hint, Message, suggest};

static SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenes");

/// The folder in which they appear to be.
const ROOT: &str = "(escena)";

/// In the gallery's order.
pub const NAMES: [&str; 6] = ["memory", "cube", "slide", "tiles", "quiz", "plot"];

pub fn path_of(name: &str) -> PathBuf {
    Path::new(ROOT).join(name).join(format!("{name}.scene"))
}

/// The name of the bundled scene that a path is, if it is one.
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

impl App {
    /// Makes a folder with a copy of a bundled scene, and gives the scene's path there.
    pub(super) fn copy_bundled(&self, from: &str, folder: &Path) -> Done<PathBuf> {
        let wanted = Path::new(from)
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or(from)
            .to_lowercase()
            .replace("pairs", "memory");
        let Some(source) = SCENES.get_dir(&wanted).filter(|_| !wanted.is_empty()) else {
            let hint = suggest(&wanted, NAMES).unwrap_or(Hint::OneOf { choices: NAMES.join(", ") });
            return Err(Stop::Usage(self.error(Path::new(""), Message::NoSuchBundled { name: from.into() }, hint)));
        };
        self.require_empty(folder)?;
        let (mut waiting, scene) = (vec![source], format!("{wanted}.scene"));
        while let Some(own) = waiting.pop() {
            waiting.extend(own.dirs().filter(|inner| !inner.path().ends_with("saves")));
            for file in own.files() {
                let path = folder.join(file.path().strip_prefix(&wanted).unwrap_or(file.path()));
                // Without a byte-order mark, Excel and an old Notepad garble the accents.
                let is_marked =
                    cfg!(windows) && path.extension().is_some_and(|ending| ending == "scene" || ending == "csv");
                let contents = [if is_marked { "\u{feff}" } else { "" }.as_bytes(), file.contents()].concat();
                self.disk.write(&path, &contents).map_err(|error| self.unwritable(&path, error))?;
            }
        }
        Ok(folder.join(scene))
    }

    pub(super) fn require_empty(&self, folder: &Path) -> Done {
        if folder.is_file() || self.disk.list(folder).is_some_and(|items| !items.is_empty()) {
            return Err(Stop::Fault(self.error(
                folder,
                Message::AlreadyExists { file: folder.display().to_string() },
                Hint::AnotherName,
            )));
        }
        Ok(())
    }
}
