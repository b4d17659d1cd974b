//! The files that a player offers to its scenes.

use std::io;
use std::path::{Path, PathBuf};

/// Reads one file, on any thread. It is told the most bytes to give, and gives the first ones.
pub type Reader = Box<dyn Fn(u64) -> Option<Vec<u8>> + Send + Sync>;

/// How much of the files round a scene a player can get at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Everything,
    /// A page on a site can fetch a file by its name, but cannot list a folder.
    NamedFiles,
    /// A page that was opened from a disk can only show pictures and play sounds.
    NamedMedia,
}

/// The outside world, as far as a scene may see it.
pub trait Disk {
    /// A regular file's bytes. One over `limit` fails with `FileTooLarge`, and one that has yet to come with `WouldBlock`.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// A way to read the file later, so that a photo need not be kept in memory.
    fn reader(&self, _path: &Path) -> Option<Reader> {
        None
    }
    /// The names of a folder's items, and whether each is a folder.
    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>>;
    /// A number that changes when the file does. `None` if it is not a regular file.
    fn stamp(&self, path: &Path) -> Option<u64>;
    /// The folders that may hold the saved games of the scene in `folder`, best first.
    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf>;
    /// Replaces a file whole or not at all, making its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Writes a file that is meant for the user, and not for the scene to load. A browser downloads it.
    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes)
    }
    /// Whether a file that is written lies in a real folder, other than the `saves` beside its scene.
    fn is_away_from_scene(&self, _file: &Path, _scene_folder: &Path) -> bool {
        false
    }
    fn reach(&self) -> Reach {
        Reach::Everything
    }
}
