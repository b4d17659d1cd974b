//! The game that a panic has interrupted. It becomes an ordinary saved game, which the window offers the next time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use escena_lang::assets::Disk;
use escena_player::Player;

use super::crash;
use super::disk::{SystemDisk, folder_of, free_path, stable_digest};
use crate::words::CrashNews;

/// The file that holds the name of a scene's rescued game, until that has been offered.
fn reminder(scene: &Path) -> Option<PathBuf> {
    let whole = std::fs::canonicalize(scene).unwrap_or(scene.into());
    let name = format!("{:08x}", stable_digest(&whole.to_string_lossy()));
    Some(dirs::data_local_dir()?.join("escena").join("rescued").join(name))
}

/// Saves the game of the scene at `scene` if it can, and has the user told either way.
pub fn rescue(player: &mut Player, scene: &Path) {
    // Whatever has caused the panic may cause another.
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
    if let Some(reminder) = reminder(scene) {
        _ = SystemDisk.write(&reminder, path.file_name()?.as_encoded_bytes());
    }
    Some(path)
}

/// Asks whether to carry on with the game that was rescued from this scene, if one was. It is asked only once.
pub fn offer(player: &mut Player, scene: &Path) {
    if let Some(reminder) = reminder(scene).filter(|_| player.is_playing())
        && let Ok(name) = std::fs::read_to_string(&reminder)
    {
        _ = std::fs::remove_file(reminder);
        player.offer_rescued_game(name);
    }
}
