//! `escena new`: a scene to edit, which uses an activity or is a copy of a bundled one.

use std::path::{Path, PathBuf};

use escena_lang::diagnostic::{Hint, suggest};

use super::bundled::{self, NAMES};
use super::context::{App, Done, Stop};
use super::paths::folder_of;
use crate::short_scene::{self, Kind};
use crate::words::AuthorMessage;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Makes `folder` from the activity or the bundled scene `from`, and returns the path of its scene file. With `full`, an
/// activity's own code is copied.
pub fn make(app: &App, from: &str, full: bool, folder: &Path) -> Done<PathBuf> {
    let wanted = Path::new(from).file_stem().and_then(|stem| stem.to_str()).unwrap_or(from).to_lowercase();
    let assets = app.assets(folder);
    match short_scene::kind_named(&assets, &wanted, app.language) {
        // `memory` is the scene of the classic game, whose activity is called `pairs`.
        Some(kind) if full || wanted == NAMES[0] => copy_bundled(app, &kind.folder, folder),
        Some(kind) => write_sample(app, &kind, folder),
        None if NAMES.contains(&&*wanted) => copy_bundled(app, &wanted, folder),
        None => {
            let kinds = short_scene::kinds(&assets, app.language);
            let others = NAMES.into_iter().filter(|name| kinds.iter().all(|kind| kind.name != *name));
            let names: Vec<_> = kinds.iter().map(|kind| kind.name.as_str()).chain(others).collect();
            let hint = suggest(&wanted, names.iter().copied()).unwrap_or(Hint::OneOf { choices: names.join(", ") });
            Err(Stop::Usage(app.error(Path::new(""), AuthorMessage::NoSuchBundled { name: from.into() }, hint)))
        }
    }
}

/// Copies a bundled scene into `folder`, and returns the path of the copy's scene file.
pub fn copy_bundled(app: &App, name: &str, folder: &Path) -> Done<PathBuf> {
    require_empty(app, folder)?;
    let scene = bundled::path_of(name);
    for file in bundled::files_in(folder_of(&scene)) {
        copy(app, &file, &folder.join(file.strip_prefix(folder_of(&scene)).unwrap_or(&file)))?;
    }
    Ok(folder.join(format!("{name}.scene")))
}

fn copy(app: &App, bundled_file: &Path, path: &Path) -> Done {
    // Without a byte-order mark, Excel and an old Notepad garble the accents.
    let contents = bundled::file(bundled_file).unwrap_or_default();
    let is_text = path.extension().is_some_and(|ending| ending == "scene" || ending == "csv");
    let lacks_mark = cfg!(windows) && is_text && !contents.starts_with(BYTE_ORDER_MARK);
    let contents = [if lacks_mark { BYTE_ORDER_MARK } else { &[] }, &contents].concat();
    app.disk.write(path, &contents).map_err(|error| app.unwritable(path, error))
}

/// Writes a short scene, its sample in the teacher's language, and the pictures which that names.
fn write_sample(app: &App, kind: &Kind, folder: &Path) -> Done<PathBuf> {
    require_empty(app, folder)?;
    let original = bundled::path_of(&kind.folder);
    let source = folder_of(&original);
    let sample = source.join(kind.sample.split([' ', '=']).nth(1).unwrap_or_default());
    let list = String::from_utf8(bundled::file(&sample).unwrap_or_default()).unwrap_or_default();
    for file in bundled::files_in(source) {
        let (name, inside) = (file.file_name().unwrap_or_default(), file.strip_prefix(source).unwrap_or(&file));
        if file == sample {
            copy(app, &file, &folder.join(name))?;
        } else if file.starts_with(&sample) || list.split([';', '\n', '\r']).any(|cell| name == cell) {
            copy(app, &file, &folder.join(inside))?;
        }
    }
    let scene = folder.join(format!("{}.scene", kind.name));
    let text = kind.scene(&kind.sample.replace("=es/", "="), app.language);
    app.disk.write(&scene, text.as_bytes()).map_err(|error| app.unwritable(&scene, error))?;
    Ok(scene)
}

/// Fails if `folder` is a file, or a folder that is not empty.
pub fn require_empty(app: &App, folder: &Path) -> Done {
    if folder.is_file() || app.disk.list(folder).is_some_and(|items| !items.is_empty()) {
        let message = AuthorMessage::AlreadyExists { file: folder.display().to_string() };
        return Err(Stop::Fault(app.error(folder, message, Hint::AnotherName)));
    }
    Ok(())
}
