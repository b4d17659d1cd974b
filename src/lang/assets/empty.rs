//! A player with no files, fonts or decoders, for tests and fuzzing.

use std::io;
use std::path::{Path, PathBuf};

use super::disk::Disk;
use super::picture::{Decoder, Picture};
use super::shaping::{Face, Glyph, Typefaces};

pub struct Empty;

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

/// Every character is half an em wide.
impl Typefaces for Empty {
    fn has(&self, _: Face, _: char) -> bool {
        true
    }

    fn set(&self, run: &str, _: Face, start: f32, _: &mut Vec<Glyph>) -> f32 {
        start + run.chars().count() as f32 / 2.0
    }
}

impl Decoder for Empty {
    fn open(&self, _: Vec<u8>) -> Option<Picture> {
        None
    }
}
