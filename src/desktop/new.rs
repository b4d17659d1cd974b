//! `escena new`: a copy of a bundled scene, to edit.

use std::path::{Path, PathBuf};

use escena_lang::diagnostic::{Hint, suggest};

use super::bundled::{self, NAMES};
use super::context::{App, Done, Stop};
use super::disk::folder_of;
use crate::words::DesktopMessage;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Copies a bundled scene into `folder`, and returns the path of the copy's scene file.
pub fn copy_bundled(app: &App, from: &str, folder: &Path) -> Done<PathBuf> {
    let stem = Path::new(from).file_stem().and_then(|stem| stem.to_str()).unwrap_or(from);
    let wanted = stem.to_lowercase().replace("pairs", "memory");
    if !NAMES.contains(&&*wanted) {
        let hint = suggest(&wanted, NAMES).unwrap_or(Hint::OneOf { choices: NAMES.join(", ") });
        return Err(Stop::Usage(app.error(Path::new(""), DesktopMessage::NoSuchBundled { name: from.into() }, hint)));
    }
    require_empty(app, folder)?;
    let scene = bundled::path_of(&wanted);
    let source = folder_of(&scene);
    for file in bundled::files_in(source) {
        let path = folder.join(file.strip_prefix(source).unwrap_or(&file));
        // Without a byte-order mark, Excel and an old Notepad garble the accents.
        let contents = bundled::file(&file).unwrap_or_default();
        let is_text = path.extension().is_some_and(|ending| ending == "scene" || ending == "csv");
        let lacks_mark = cfg!(windows) && is_text && !contents.starts_with(BYTE_ORDER_MARK);
        let contents = [if lacks_mark { BYTE_ORDER_MARK } else { &[] }, &contents].concat();
        app.disk.write(&path, &contents).map_err(|error| app.unwritable(&path, error))?;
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
