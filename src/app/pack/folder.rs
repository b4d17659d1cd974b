//! A pack for the desktop: a folder with the program, a scene and its files.

use std::path::{Path, PathBuf};

use super::contents::{Contents, tidied};
use crate::app::context::{App, Done};
use crate::app::disk::folder_of;
use crate::app::new;
use crate::diagnostic::Worded;

/// Beside the program, this names the scene that it plays when it is given none.
const MARKER: &str = "escena-pack.txt";
const MOST_BYTES: u64 = 1 << 30;

/// The scene that this program was packed with, if it was.
pub fn packed_scene() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.parent()?.to_owned();
    let marker = crate::assets::decode_text(&std::fs::read(folder.join(MARKER)).ok()?);
    Some(folder.join(marker.lines().next()?.trim()))
}

/// The name of the program in a pack, which is the scene's own.
fn program_name(scene: &Path, program: &Path) -> String {
    let file = scene.file_name().unwrap_or_default().to_string_lossy();
    let stem = file.split('.').next().filter(|stem| !matches!(*stem, "" | "scene")).unwrap_or("escena");
    let is_for_windows = program.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
    if is_for_windows { format!("{stem}.exe") } else { stem.into() }
}

fn copy_file(app: &App, from: &Path, to: &Path) -> Done {
    let copied = app.disk.read(from, MOST_BYTES).and_then(|bytes| app.disk.write(to, &bytes));
    copied.map_err(|error| app.unwritable(to, error))
}

/// Makes the folder `output`, with `program` or else this one, and gives the warnings.
pub fn pack_folder(app: &App, scene: &Path, output: &Path, program: Option<PathBuf>) -> Done<Vec<Worded>> {
    let mut contents = Contents::new(app);
    contents.add_page(scene, super::start(app, scene, 0)?);
    new::require_empty(app, output)?;
    let scene = tidied(scene);

    let program = program.map_or_else(std::env::current_exe, Ok).map_err(|error| app.unwritable(output, error))?;
    let packed_program = output.join(program_name(&scene, &program));
    copy_file(app, &program, &packed_program)?;
    #[cfg(unix)]
    std::fs::set_permissions(&packed_program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| app.unwritable(&packed_program, error))?;

    // A scene that reaches `../images` keeps its place under the folder that holds both.
    let holds_all = |root: &&Path| contents.files.iter().all(|file| file.starts_with(root));
    let root = folder_of(&scene).ancestors().find(holds_all).unwrap_or(Path::new(""));
    let inside = |file: &Path| Path::new("scene").join(file.strip_prefix(root).unwrap_or(file));
    for file in &contents.files {
        copy_file(app, file, &output.join(inside(file)))?;
    }
    let marker = inside(&scene).to_string_lossy().replace('\\', "/") + "\n";
    app.write_output(&output.join(MARKER), marker.as_bytes())?;
    Ok(contents.warnings())
}
