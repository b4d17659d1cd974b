//! `escena pack`: a folder with the program, a scene, and the files that the scene can reach.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};

use super::{App, Done, Stop, folder_of, report};
use crate::assets::{Assets, is_picture_name};
use crate::scene::Scene;
use crate::syntax::{Binary, Expr, Kind};

/// Beside the program, this names the scene that it plays when it is given none.
const MARKER: &str = "escena-pack.txt";
const MOST_BYTES: u64 = 1 << 30;

pub fn packed_scene() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.parent()?.to_owned();
    let marker = crate::assets::decode_text(&std::fs::read(folder.join(MARKER)).ok()?);
    Some(folder.join(marker.lines().next()?.trim()))
}

/// Without `.` and `..`, and from the root.
fn tidied(path: &Path) -> PathBuf {
    let whole = if super::bundled::list(folder_of(path)).is_some() {
        path.into()
    } else {
        std::path::absolute(path).unwrap_or(path.into())
    };
    whole.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            Component::CurDir => {}
            other => tidy.push(other),
        }
        tidy
    })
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

impl App {
    /// A name can be put together while playing, so this also takes each file that a text of the scene names, and the
    /// pictures and sounds that start as a text does. The scene's folder may hold private things, which stay behind.
    fn reachable(&self, scene: &Scene, assets: &Assets, files: &mut BTreeSet<PathBuf>) {
        let mut texts: BTreeSet<_> = scene.files.iter().map(|(name, _)| name.clone()).collect();
        // The `'.jpg'` of `'card' + n + '.jpg'` says nothing that its start does not.
        let mut tails = HashSet::new();
        scene.code.each_expr(&mut |tree, _| {
            tree.walk(&mut |node| match &node.kind {
                Kind::Binary(Binary::Add, sides)
                    if matches!(&sides[1].kind, Kind::Text(text) if text.starts_with('.'))
                        && starts_with_text(&sides[0]) =>
                {
                    _ = tails.insert(sides[1].span)
                }
                Kind::Text(text) if !tails.contains(&node.span) => _ = texts.insert(text.clone()),
                _ => {}
            })
        });
        for text in texts.iter().filter(|text| !text.trim().is_empty() && text.len() < 300) {
            files.extend(if is_media(text) { assets.find_file(text) } else { assets.find_data(text) });
            let (folder, start) = text.rsplit_once(['/', '\\']).unwrap_or(("", text));
            let is_ending = start.starts_with('.') && is_media(start);
            for (folder, start) in [(folder, if is_ending { "" } else { start }), (text, "")]
                .into_iter()
                .filter(|(folder, start)| !folder.trim_matches('.').is_empty() || !start.is_empty() || is_ending)
            {
                let Ok(folder) = assets.find_folder(folder) else { continue };
                let items = self.disk.list(&folder).into_iter().flatten();
                files.extend(
                    items
                        .filter(|(name, is_folder)| {
                            !is_folder && is_media(name) && name.starts_with(start) && !name.starts_with('.')
                        })
                        .map(|(name, _)| folder.join(name)),
                );
            }
        }
    }

    pub(super) fn pack(&self, scene: &Path, output: &Path, program: Option<PathBuf>) -> Done {
        let scene = self.locate(scene);
        let mut player = self.trial(&scene, &self.read(&scene).map_err(Stop::Fault)?, 0);
        report(&player.take_diagnostics());
        let Some(live) = &player.live else { return Err(Stop::Reported) };
        self.require_empty(output)?;
        let mut files = BTreeSet::from([scene.clone()]);
        for (scene, assets) in live.scenes() {
            self.reachable(&scene, &assets, &mut files);
            files.extend(assets.files_found());
        }
        // A scene that reaches `../images` keeps its place under the folder that holds both.
        let (files, scene): (BTreeSet<_>, _) = (files.iter().map(|file| tidied(file)).collect(), tidied(&scene));
        let root = folder_of(&scene)
            .ancestors()
            .find(|root| files.iter().all(|file| file.starts_with(root)))
            .unwrap_or(Path::new(""));
        let inside = |file: &Path| Path::new("scene").join(file.strip_prefix(root).unwrap_or(file));
        let copy = |from: &Path, to: &Path| {
            self.disk
                .read(from, MOST_BYTES)
                .and_then(|bytes| self.disk.write(to, &bytes))
                .map_err(|error| self.unwritable(to, error))
        };
        let program = program.map_or_else(std::env::current_exe, Ok).map_err(|error| self.unwritable(output, error))?;
        let name = scene
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .split('.')
            .next()
            .filter(|name| !matches!(*name, "" | "scene"))
            .unwrap_or("escena")
            .to_owned();
        let own = output.join(
            name + if program.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe")) {
                ".exe"
            } else {
                ""
            },
        );
        copy(&program, &own)?;
        #[cfg(unix)]
        std::fs::set_permissions(&own, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .map_err(|error| self.unwritable(&own, error))?;
        files.iter().try_for_each(|file| copy(file, &output.join(inside(file))))?;
        self.write_output(
            &output.join(MARKER),
            format!("{}\n", inside(&scene).to_string_lossy().replace('\\', "/")).as_bytes(),
        )
    }
}
