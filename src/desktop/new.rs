//! `escena new`: a copy of a bundled scene, to edit.

use std::path::{Path, PathBuf};

use escena_lang::diagnostic::{Hint, suggest};

use super::bundled::{self, NAMES};
use super::context::{App, Done, Stop};
use crate::words::DesktopMessage;

/// Copies a bundled scene into `folder`, and returns the path of the copy's scene file.
pub fn copy_bundled(app: &App, from: &str, folder: &Path) -> Done<PathBuf> {
    let stem = Path::new(from).file_stem().and_then(|stem| stem.to_str()).unwrap_or(from);
    let wanted = stem.to_lowercase().replace("pairs", "memory");
    let Some(source) = bundled::folder(&wanted) else {
        let hint = suggest(&wanted, NAMES).unwrap_or(Hint::OneOf { choices: NAMES.join(", ") });
        return Err(Stop::Usage(app.error(Path::new(""), DesktopMessage::NoSuchBundled { name: from.into() }, hint)));
    };
    require_empty(app, folder)?;
    let mut waiting = vec![source];
    while let Some(own) = waiting.pop() {
        waiting.extend(own.dirs());
        for file in own.files() {
            let path = folder.join(file.path().strip_prefix(&wanted).unwrap_or(file.path()));
            // Without a byte-order mark, Excel and an old Notepad garble the accents.
            let is_marked =
                cfg!(windows) && path.extension().is_some_and(|ending| ending == "scene" || ending == "csv");
            let mark = if is_marked { "\u{feff}" } else { "" };
            let contents = [mark.as_bytes(), file.contents()].concat();
            app.disk.write(&path, &contents).map_err(|error| app.unwritable(&path, error))?;
        }
    }
    Ok(folder.join(format!("{wanted}.scene")))
}

/// Fails if `folder` is a file, or a folder that is not empty.
pub fn require_empty(app: &App, folder: &Path) -> Done {
    if folder.is_file() || app.disk.list(folder).is_some_and(|items| !items.is_empty()) {
        let message = DesktopMessage::AlreadyExists { file: folder.display().to_string() };
        return Err(Stop::Fault(app.error(folder, message, Hint::AnotherName)));
    }
    Ok(())
}
