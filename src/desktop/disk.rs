//! The real file system, with the bundled scenes as a folder that cannot be written.

mod paths;
mod replacing;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use escena_lang::assets::{Disk, FileReader, hash_of, stable_digest};

pub use self::paths::{documents_folder, free_path};
use escena_author::App;
use escena_author::bundled;
use escena_author::paths::folder_of;

pub struct SystemDisk;

/// Whether a folder is writable. It creates a real file, because permissions do not reveal read-only shares and discs.
fn can_write_in(folder: &Path) -> bool {
    fs::metadata(folder).is_ok_and(|about| cfg!(windows) || !about.permissions().readonly())
        && tempfile::tempfile_in(folder).is_ok()
}

impl Disk for SystemDisk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        #[cfg(debug_assertions)]
        super::crash::panic_if_asked(path);
        if let Some(bytes) = bundled::file(path) {
            return Ok(bytes);
        }
        // Opening a pipe or a device could wait for ever.
        let about = fs::metadata(path)?;
        if !about.is_file() {
            return Err(if about.is_dir() { io::ErrorKind::IsADirectory } else { io::ErrorKind::InvalidInput }.into());
        }
        if about.len() > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(about.len() as usize);
        replacing::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn reader(&self, path: &Path) -> Option<FileReader> {
        if !path.is_file() {
            return None;
        }
        let path = path.to_owned();
        Some(Box::new(move |limit| {
            let mut bytes = Vec::new();
            replacing::open(&path).ok()?.take(limit).read_to_end(&mut bytes).ok()?;
            Some(bytes)
        }))
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        bundled::list(folder).or_else(|| {
            let is_folder = |entry: &fs::DirEntry| {
                entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()))
            };
            Some(
                fs::read_dir(folder)
                    .ok()?
                    .flatten()
                    .filter_map(|entry| Some((entry.file_name().into_string().ok()?, is_folder(&entry))))
                    .collect(),
            )
        })
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        bundled::has_file(path).then_some(0).or_else(|| {
            let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
            // A copy can keep the size and the modification time, but not the time of creation or of the last status change.
            #[cfg(unix)]
            let identity = std::os::unix::fs::MetadataExt::ctime_nsec(&about);
            #[cfg(not(unix))]
            let identity = about.created().ok();
            Some(hash_of((about.len(), about.modified().ok(), identity)))
        })
    }

    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf> {
        let beside = folder.join("saves");
        let whole = fs::canonicalize(folder).unwrap_or(folder.into());
        let name = format!(
            "{}-{:08x}",
            whole.file_name().unwrap_or_default().to_string_lossy(),
            stable_digest(&whole.to_string_lossy())
        );
        let own = dirs::data_local_dir().map(|data| data.join("escena").join("saves").join(name));
        // A `saves` link that came with a stranger's scene could lead anywhere, so it is not followed.
        if beside.is_symlink() || bundled::list(folder).is_some() {
            return own.into_iter().collect();
        }
        let is_writable = can_write_in(if beside.is_dir() { &beside } else { folder });
        if is_writable { [Some(beside), own] } else { [own, Some(beside)] }.into_iter().flatten().collect()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replacing::replace(path, bytes)
    }

    fn is_away_from_scene(&self, file: &Path, scene_folder: &Path) -> bool {
        folder_of(file) != scene_folder.join("saves")
    }
}

/// What the commands need to work on this computer's files, for a user with this locale.
pub fn app(locale: &str) -> App {
    App::new(locale, super::region::sheet_style(locale), std::rc::Rc::new(SystemDisk))
}
