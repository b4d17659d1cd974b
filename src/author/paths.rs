//! The names and folders of scenes.

use std::path::Path;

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
