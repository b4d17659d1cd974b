//! Where the desktop puts the files that it makes for the user.

use std::path::{Path, PathBuf};

/// The folder in which the window puts the files that it makes for the user, such as packs.
pub fn documents_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().join("escena")
}

/// The first path that does not exist, of `NAME.ending`, `NAME 2.ending` and so on. `ending` has its dot, or is empty.
pub fn free_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    let names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    names.map(|name| folder.join(name + ending)).find(|path| !path.exists()).unwrap_or_default()
}
