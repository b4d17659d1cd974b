//! `escena check`: compiles and starts scenes, and looks for every file that they name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::cli::Playing;
use super::headless::QuietHost;
use super::{App, Done, Stop, report, say};
use crate::assets::{Assets, Disk, is_picture_name};
use crate::diagnostic::{Sources, Worded};
use crate::player::Player;

/// Checking a scene runs it, which must leave no saved game behind.
struct ReadOnly(Rc<dyn Disk>);

impl Disk for ReadOnly {
    fn read(&self, path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
        self.0.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        self.0.list(folder)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        self.0.stamp(path)
    }

    fn saves_folders(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn write(&self, _: &Path, _: &[u8]) -> std::io::Result<()> {
        Ok(())
    }
}

fn missing_files(player: &Player, assets: &Assets, app: &App) -> Vec<Worded> {
    let scenes = player.live.iter().map(|live| &live.stage.scene);
    let missing = |name: &str| {
        if is_picture_name(name) || name.starts_with("data:") {
            assets.picture(name).err()
        } else {
            assets.find_file(name).err()
        }
    };
    scenes
        .flat_map(|scene| {
            scene
                .files
                .iter()
                .filter_map(|(name, span)| Some(missing(name)?.at(*span).word(&scene.sources, app.language)))
        })
        .collect()
}

impl App {
    /// Starts a scene in a way that writes nothing.
    pub(super) fn trial(&self, path: &Path, text: &str, index: usize) -> Player {
        let app = Self { disk: Rc::new(ReadOnly(self.disk.clone())), ..self.clone() };
        app.player(
            app.world(Rc::new(QuietHost::default()), Sources::default()),
            path,
            text,
            &Playing { seed: Some(0), index },
        )
    }

    fn faults(&self, path: &Path) -> Vec<Worded> {
        let text = match self.read(path) {
            Ok(text) => text,
            Err(error) => return vec![*error],
        };
        let (mut faults, mut index, mut count) = (Vec::new(), 0, 1);
        while index < count {
            let mut player = self.trial(path, &text, index);
            faults.extend(player.take_diagnostics());
            faults.extend(
                player.all_assets().first().into_iter().flat_map(|assets| missing_files(&player, assets, self)),
            );
            (index, count) = (index + 1, player.live.map_or(count, |live| live.stage.scene.siblings));
        }
        // Playing goes on without a file, but whoever checks a scene wants to know that it is not whole.
        faults.iter_mut().filter(|fault| fault.is_about_a_file).for_each(|fault| fault.severity = "error");
        let mut seen = HashSet::new();
        faults.retain(|fault| {
            seen.insert((fault.message.clone(), (!fault.is_about_a_file).then_some((fault.line, fault.column))))
        });
        faults
            .sort_by_key(|fault| (fault.file != path.to_string_lossy(), fault.file.clone(), fault.line, fault.column));
        faults
    }

    pub(super) fn check(&self, scenes: &[PathBuf], as_json: bool) -> Done {
        let faults: Vec<_> = scenes.iter().flat_map(|scene| self.faults(&self.locate(scene))).collect();
        if as_json {
            faults.iter().for_each(|fault| say(serde_json::to_string(fault).unwrap_or_default()));
        } else {
            report(&faults);
        }
        if faults.iter().any(Worded::is_error) { Err(Stop::Reported) } else { Ok(()) }
    }
}
