//! Making a player for a scene's file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use escena_lang::assets::Disk;
use escena_lang::diagnostic::Sources;
use escena_player::paint::Typesetter;
use escena_player::{Audience, Host, Player, QuietHost, Setup};

use super::context::App;

/// What a player needs for the scene at `path`, with no input script.
pub fn setup(app: &App, host: Rc<dyn Host>, path: &Path, index: usize, seed: u64) -> Setup {
    Setup {
        host,
        assets: app.assets(path),
        typesetter: Typesetter::new(app.fonts.clone()).into(),
        language: app.language,
        script: Sources::default(),
        name: path.to_string_lossy().into(),
        index,
        audience: Audience::Author,
        seed,
    }
}

/// Starts a scene in a way that makes no sound and writes nothing.
pub fn read_only(app: &App, path: &Path, text: &str, index: usize) -> Player {
    let app = App { disk: Rc::new(ReadOnly(app.disk.clone())), ..app.clone() };
    Player::new(setup(&app, Rc::new(QuietHost::default()), path, index, 0), text)
}

/// How the lists of the version that plays have been read.
pub fn list_notes(player: &Player) -> Vec<String> {
    player.scenes().iter().flat_map(|loaded| loaded.assets.list_notes(player.language())).collect()
}

/// A disk that discards writes. Checking or packing a scene runs it, and must leave no saved game behind.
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
