//! Names and paths of the files and folders that the desktop uses.

use std::path::{Path, PathBuf};

use escena_lang::assets::has_ending;

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn is_web_page(path: &Path) -> bool {
    has_ending(&path.to_string_lossy(), &["htm", "html", "xhtml"])
}

/// The name of a scene's file without its endings, such as `.scene` or Notepad's `.scene.txt`. Other dots stay.
pub fn lesson_name(scene: &Path) -> String {
    let mut name = scene.file_name().unwrap_or_default().to_string_lossy().into_owned();
    for endings in [&["txt"][..], &["scene", "html", "htm"]] {
        if has_ending(&name, endings) {
            name.truncate(name.rfind('.').unwrap_or(name.len()));
        }
    }
    if name.is_empty() { "escena".into() } else { name }
}

/// The folder in which the window puts the files that it makes for the user, such as packs.
pub fn documents_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().join("escena")
}

/// The first path that does not exist, of `NAME.ending`, `NAME 2.ending` and so on. `ending` has its dot, or is empty.
pub fn free_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    let names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    names.map(|name| folder.join(name + ending)).find(|path| !path.exists()).unwrap_or_default()
}
