//! The real file system, with the bundled scenes as a folder that cannot be written.

use std::fs;
use std::io::{
    Read, {self},
};
use std::path::{Path, PathBuf};

use escena_lang::assets::{Disk, Reader, has_ending, hash_of};

use super::{bundled, replacing};

pub struct SystemDisk;

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn is_web_page(path: &Path) -> bool {
    has_ending(&path.to_string_lossy(), &["htm", "html", "xhtml"])
}

/// The name of a scene's file without its endings, such as `.scene` or Notepad's `.scene.txt`. Other dots stay.
pub fn lesson_name(scene: &Path) -> String {
    let mut name = scene.file_name().unwrap_or_default().to_string_lossy().into_owned();
    for endings in [&["txt"][..], &["scene", "html", "htm"]] {
        if has_ending(&name, endings) {
            name.truncate(name.rfind('.').unwrap_or(name.len()));
        }
    }
    if name.is_empty() { "escena".into() } else { name }
}

/// Where the window puts what it makes for the user.
pub fn documents_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().join("escena")
}

/// The first path that does not exist, of `NAME.ending`, `NAME 2.ending` and so on. `ending` has its dot, or is empty.
pub fn free_path(folder: &Path, name: &str, ending: &str) -> PathBuf {
    let names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    names.map(|name| folder.join(name + ending)).find(|path| !path.exists()).unwrap_or_default()
}

/// Whether a folder takes writes. It is tried with a real file, because permissions do not tell of read-only shares and discs.
fn can_write_in(folder: &Path) -> bool {
    fs::metadata(folder).is_ok_and(|about| cfg!(windows) || !about.permissions().readonly())
        && tempfile::tempfile_in(folder).is_ok()
}

/// A digest that is the same in every version of the program, unlike the standard hasher's.
pub fn stable_digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |digest, byte| (digest ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Disk for SystemDisk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        #[cfg(debug_assertions)]
        super::crash::panic_if_asked(path);
        if let Some(bytes) = bundled::file(path) {
            return Ok(bytes.into());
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

    fn reader(&self, path: &Path) -> Option<Reader> {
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
        bundled::file(path).map(|_| 0).or_else(|| {
            let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
            // A copy can keep the size and the time of change, but not this.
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
        // A link that came with a stranger's scene could lead anywhere.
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
