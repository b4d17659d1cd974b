//! The files that a player offers to its scenes.

use std::io;
use std::path::{Path, PathBuf};

/// Reads one file, on any thread. It is told the most bytes to give, and gives the first ones.
pub type Reader = Box<dyn Fn(u64) -> Option<Vec<u8>> + Send + Sync>;

/// The outside world, as far as a scene may see it.
pub trait Disk {
    /// A regular file's bytes. One over `limit` fails with `FileTooLarge`.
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
}
