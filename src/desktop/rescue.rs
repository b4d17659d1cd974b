//! Rescues the game that a panic has interrupted, as an ordinary saved game which the window offers at the next start.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use escena_author::paths::folder_of;
use escena_lang::assets::{Disk, stable_digest};
use escena_player::{Event, Player};

use super::crash;
use super::disk::{SystemDisk, free_path};
use crate::words::CrashNews;

/// The path of the file that names a scene's rescued game. The file is removed once the game has been offered.
fn marker_file(scene: &Path) -> Option<PathBuf> {
    let whole = std::fs::canonicalize(scene).unwrap_or(scene.into());
    let name = format!("{:08x}", stable_digest(&whole.to_string_lossy()));
    Some(dirs::data_local_dir()?.join("escena").join("rescued").join(name))
}

/// Tries to save the game of the scene at `scene`, and adds the outcome to the crash message.
pub fn rescue(player: &mut Player, scene: &Path) {
    // Whatever caused the first panic may cause another while saving.
    let file = catch_unwind(AssertUnwindSafe(|| save(player, scene))).ok().flatten();
    crash::tell_of_work(match file {
        Some(file) => CrashNews::Rescued { file: std::path::absolute(&file).unwrap_or(file).display().to_string() },
        None => CrashNews::NotRescued,
    });
}

fn save(player: &mut Player, scene: &Path) -> Option<PathBuf> {
    let text = player.interrupted_game()?.to_text();
    let name = CrashNews::RescueName.words(player.language());
    let mut paths =
        SystemDisk.saves_folders(folder_of(scene)).into_iter().map(|folder| free_path(&folder, &name, ".game"));
    let path = paths.find(|path| SystemDisk.write(path, text.as_bytes()).is_ok())?;
    if let Some(marker_file) = marker_file(scene) {
        _ = SystemDisk.write(&marker_file, path.file_name()?.as_encoded_bytes());
    }
    Some(path)
}

/// Asks, only once, whether to carry on with the game that was rescued from this scene, if there is one.
pub fn offer(player: &mut Player, scene: &Path) {
    if let Some(marker_file) = marker_file(scene).filter(|_| player.is_playing())
        && let Ok(name) = std::fs::read_to_string(&marker_file)
    {
        _ = std::fs::remove_file(marker_file);
        player.handle(Event::GameRescued(name));
    }
}
