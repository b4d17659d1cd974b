//! A pack for the desktop: a folder or a zip with the program, a scene and its files.

use std::path::{Path, PathBuf};

use super::Made;
use super::archive::{self, Archive};
use super::contents::Contents;
use super::inventory::Inventory;
use super::media::{self, PhotoCache, Pictures};
use super::paths::{relative, tidied};
use crate::context::{App, Done, Stop};
use crate::new;
use crate::paths::{folder_of, lesson_name};

/// The file beside the program that names the scene to play when none is given.
const MARKER: &str = "escena-pack.txt";
const MOST_PROGRAM_BYTES: u64 = 1 << 30;
const PROGRAM_MODE: u32 = 0o755;
const FILE_MODE: u32 = 0o644;

/// The scene that this program was packed with, if it was.
pub fn packed_scene() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.parent()?.to_owned();
    let marker = escena_lang::assets::decode_text(&std::fs::read(folder.join(MARKER)).ok()?);
    Some(folder.join(marker.lines().next()?.trim()))
}

/// The name of the program in a pack, which is named after the scene.
fn program_name(scene: &Path, program: &Path) -> String {
    // The program cannot be called `scene`, which is the name of the folder beside it.
    let stem = Some(lesson_name(scene)).filter(|stem| !stem.eq_ignore_ascii_case("scene")).unwrap_or("escena".into());
    let is_for_windows = program.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
    if is_for_windows { format!("{stem}.exe") } else { stem }
}

/// Where the files of a pack go.
enum Destination<'a> {
    Folder(&'a Path),
    Zip(Box<Archive<'a>>),
}

impl Destination<'_> {
    /// `mode` holds the file's permissions on Unix.
    fn add(&mut self, app: &App, name: &str, bytes: &[u8], mode: u32) -> Done {
        let path = match self {
            Self::Zip(archive) => return archive.add_with_mode(name, bytes, mode),
            Self::Folder(folder) => folder.join(name),
        };
        app.disk.write(&path, bytes).map_err(|error| app.unwritable(&path, error))?;
        #[cfg(unix)]
        if mode == PROGRAM_MODE {
            std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(mode))
                .map_err(|error| app.unwritable(&path, error))?;
        }
        Ok(())
    }
}

/// Makes the folder or the zip `output`. It holds `program`, or by default the running program.
pub fn pack_folder(app: &App, scene: &Path, output: &Path, program: Option<PathBuf>) -> Done<Made> {
    let mut contents = Contents::new(app);
    contents.follows_links = true;
    contents.add_page(scene, super::start(app, scene, 0)?);
    contents.leave_out(output);
    let mut pack = if archive::is_named_as_zip(output) && !output.is_dir() {
        archive::check_output(app, output)?;
        Destination::Zip(Archive::new(app, output).into())
    } else {
        new::require_empty(app, output)?;
        Destination::Folder(output)
    };
    let scene = tidied(scene);
    let mut warnings = contents.warnings();
    let files = media::prepare(app, &contents, Pictures::Whole, &mut PhotoCache::default(), &mut warnings);

    let program = program.map_or_else(std::env::current_exe, Ok).map_err(|error| app.unwritable(output, error))?;
    let bytes =
        app.disk.read(&program, MOST_PROGRAM_BYTES).map_err(|error| Stop::Fault(app.unreadable(&program, error)))?;
    pack.add(app, &program_name(&scene, &program), &bytes, PROGRAM_MODE)?;

    // A scene that reaches `../images` keeps its place under the folder that holds both.
    let holds_all = |root: &&Path| files.iter().all(|file| file.path.starts_with(root));
    let root = folder_of(&scene).ancestors().find(holds_all).unwrap_or(Path::new(""));
    let inside = |file: &Path| {
        let steps: Vec<_> = file.strip_prefix(root).unwrap_or(file).iter().map(|step| step.to_string_lossy()).collect();
        format!("scene/{}", steps.join("/"))
    };
    for file in &files {
        pack.add(app, &inside(&file.path), &file.bytes, FILE_MODE)?;
    }
    pack.add(app, MARKER, (inside(&scene) + "\n").as_bytes(), FILE_MODE)?;
    if let Destination::Zip(archive) = pack {
        archive.write()?;
    }
    let listed = files.iter().map(|file| (relative(folder_of(&scene), &file.path), file.bytes.len()));
    Ok(Made { inventory: Inventory::new(listed, &[]), warnings })
}
