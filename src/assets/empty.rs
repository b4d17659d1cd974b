//! A disk with nothing on it, for tests and fuzzing.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Assets, Disk, Fonts};

struct Empty;

impl Disk for Empty {
    fn read(&self, _: &Path, _: u64) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> Option<Vec<(String, bool)>> {
        None
    }

    fn stamp(&self, _: &Path) -> Option<u64> {
        None
    }

    fn saves_folders(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

impl Assets {
    pub fn without_files() -> Self {
        Self::new(Rc::new(Empty), Fonts::new(Box::new(|_| None)).into(), Path::new(""))
    }
}
