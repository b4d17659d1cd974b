//! The files that a player offers to its scenes.

use std::io;
use std::path::{Path, PathBuf};

/// Reads the start of one file, up to the given number of bytes, on any thread.
pub type FileReader = Box<dyn Fn(u64) -> Option<Vec<u8>> + Send + Sync>;

/// Which of the files near a scene a player is able to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileAccess {
    Everything,
    /// A page on a site can fetch a file by its name, but cannot list a folder.
    NamedFiles,
    /// A page that was opened from a disk can only show pictures and play sounds.
    NamedMedia,
}

/// The outside world, as far as a scene may see it.
pub trait Disk {
    /// A regular file's bytes. Fails with `FileTooLarge` past `limit` bytes, and with `WouldBlock` while the file is
    /// still being fetched.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// A way to read the file later, so that a photo need not be kept in memory.
    fn reader(&self, _path: &Path) -> Option<FileReader> {
        None
    }
    /// The names of a folder's items, and whether each is a folder.
    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>>;
    /// A number that changes when the file does. `None` if it is not a regular file.
    fn stamp(&self, path: &Path) -> Option<u64>;
    /// The folders that may hold the saved games of the scene in `folder`, best first.
    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf>;
    /// Replaces a file atomically, and makes its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Writes a file that is meant for the user, and not for the scene to load. A browser downloads it.
    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes)
    }
    /// Whether a written file goes to a real folder other than the `saves` beside its scene, so that `../` does not
    /// lead from it to the scene's pictures.
    fn is_away_from_scene(&self, _file: &Path, _scene_folder: &Path) -> bool {
        false
    }
    fn reach(&self) -> FileAccess {
        FileAccess::Everything
    }
}
