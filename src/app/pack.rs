//! `escena pack`: a folder with the program, a scene, and the files that the scene can reach.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};

use super::context::{App, Done, Stop};
use super::disk::folder_of;
use super::terminal::report;
use super::{bundled, new, playing};
use crate::assets::{Assets, is_picture_name};
use crate::scene::Scene;
use crate::syntax::{Binary, Expr, Kind, Name};

/// Beside the program, this names the scene that it plays when it is given none.
const MARKER: &str = "escena-pack.txt";
const MOST_BYTES: u64 = 1 << 30;

/// The scene that this program was packed with, if it was.
pub fn packed_scene() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.parent()?.to_owned();
    let marker = crate::assets::decode_text(&std::fs::read(folder.join(MARKER)).ok()?);
    Some(folder.join(marker.lines().next()?.trim()))
}

/// The same path without `.` and `..`, and from the root.
fn tidied(path: &Path) -> PathBuf {
    let whole = if bundled::list(folder_of(path)).is_some() {
        path.into()
    } else {
        std::path::absolute(path).unwrap_or(path.into())
    };
    let mut tidy = PathBuf::new();
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            Component::CurDir => {}
            other => tidy.push(other),
        }
    }
    tidy
}

fn is_media(name: &str) -> bool {
    is_picture_name(name) || [".mp3", ".ogg", ".wav"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

fn starts_with_text(mut tree: &Expr) -> bool {
    while let Kind::Binary(Binary::Add, sides) = &tree.kind {
        tree = &sides[0];
    }
    matches!(&tree.kind, Kind::Text(text) if !text.trim_matches(['.', '/', '\\']).is_empty())
}

/// Every text of a scene that could be a file's name, or the start of one.
fn possible_names(scene: &Scene) -> BTreeSet<Name> {
    let mut texts: BTreeSet<_> = scene.files.iter().map(|(name, _)| name.clone()).collect();
    // The `'.jpg'` of `'card' + n + '.jpg'` says nothing that its start does not.
    let mut tails = HashSet::new();
    scene.code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| match &node.kind {
            Kind::Binary(Binary::Add, sides)
                if matches!(&sides[1].kind, Kind::Text(text) if text.starts_with('.'))
                    && starts_with_text(&sides[0]) =>
            {
                tails.insert(sides[1].span);
            }
            Kind::Text(text) if !tails.contains(&node.span) => {
                texts.insert(text.clone());
            }
            _ => {}
        })
    });
    texts.retain(|text| !text.trim().is_empty() && text.len() < 300);
    texts
}

/// The pictures and sounds of a folder whose names have this start.
fn media_in(assets: &Assets, folder: &str, start: &str) -> Vec<PathBuf> {
    let Ok(folder) = assets.find_folder(folder) else { return Vec::new() };
    let mut files = Vec::new();
    for (name, is_folder) in assets.disk.list(&folder).unwrap_or_default() {
        if !is_folder && is_media(&name) && name.starts_with(start) && !name.starts_with('.') {
            files.push(folder.join(name));
        }
    }
    files
}

/// The files that a scene may ask for. A name can be put together while playing, so these are each file that a text of
/// the scene names, and the pictures and sounds that start as a text does. The scene's folder may hold private things,
/// which stay behind.
fn reachable(scene: &Scene, assets: &Assets) -> Vec<PathBuf> {
    let names_a_folder = |text: &str| !text.trim_matches('.').is_empty();
    let mut files = Vec::new();
    for text in possible_names(scene) {
        files.extend(if is_media(&text) { assets.find_file(&text) } else { assets.find_data(&text) });
        let (folder, start) = text.rsplit_once(['/', '\\']).unwrap_or(("", &text));
        let is_ending = start.starts_with('.') && is_media(start);
        if names_a_folder(folder) || !start.is_empty() {
            files.extend(media_in(assets, folder, if is_ending { "" } else { start }));
        }
        if names_a_folder(&text) {
            files.extend(media_in(assets, &text, ""));
        }
    }
    files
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

pub fn pack(app: &App, scene: &Path, output: &Path, program: Option<PathBuf>) -> Done {
    let scene = app.locate(scene);
    let mut player = playing::read_only(app, &scene, &app.read(&scene).map_err(Stop::Fault)?, 0);
    report(&player.take_diagnostics());
    if player.scene().is_none() {
        return Err(Stop::Reported);
    }
    new::require_empty(app, output)?;
    let scene = tidied(&scene);
    let mut files = BTreeSet::from([scene.clone()]);
    for loaded in player.scenes() {
        files.extend(reachable(&loaded.scene, &loaded.assets).iter().map(|file| tidied(file)));
        files.extend(loaded.assets.files_found().iter().map(|file| tidied(file)));
    }

    let program = program.map_or_else(std::env::current_exe, Ok).map_err(|error| app.unwritable(output, error))?;
    let packed_program = output.join(program_name(&scene, &program));
    copy_file(app, &program, &packed_program)?;
    #[cfg(unix)]
    std::fs::set_permissions(&packed_program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| app.unwritable(&packed_program, error))?;

    // A scene that reaches `../images` keeps its place under the folder that holds both.
    let holds_all = |root: &&Path| files.iter().all(|file| file.starts_with(root));
    let root = folder_of(&scene).ancestors().find(holds_all).unwrap_or(Path::new(""));
    let inside = |file: &Path| Path::new("scene").join(file.strip_prefix(root).unwrap_or(file));
    for file in &files {
        copy_file(app, file, &output.join(inside(file)))?;
    }
    let marker = inside(&scene).to_string_lossy().replace('\\', "/") + "\n";
    app.write_output(&output.join(MARKER), marker.as_bytes())
}
