//! A scene's files in a browser: those of a pack or of the site, and the saved games.

mod packed;
mod remote;
pub mod storage;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use escena_lang::assets::{Decoder, Disk, FileAccess, MOST_SCENE_MB, Picture, decode_text, hash_of};

pub use self::packed::Packed;
pub use self::remote::Remote;
use self::storage::BrowserStorage;
use super::{pictures, user_files};

/// The folder in which the core is told to keep saved games. No scene can name it, since it starts at the root.
const SAVES: &str = "/saves";
/// The folder in which the core is told to put what `_Save_` writes.
pub const DOWNLOADS: &str = "/downloads";

pub enum Source {
    Packed(Packed),
    Remote(Remote),
}

pub struct Files {
    pub source: Source,
    pub storage: BrowserStorage,
    /// What has been exported since the page was opened. A scene can list and open these, as on the desktop.
    exports: RefCell<BTreeMap<String, Vec<u8>>>,
}

/// A path from the scene's folder, with `/`, and with `..` only at its start.
fn tidy(path: &Path) -> String {
    let mut steps: Vec<&str> = Vec::new();
    for part in path.components() {
        match part {
            Component::ParentDir if steps.last().is_some_and(|last| *last != "..") => _ = steps.pop(),
            Component::ParentDir | Component::Normal(_) => steps.extend(part.as_os_str().to_str()),
            _ => {}
        }
    }
    steps.join("/")
}

fn saved_name(path: &Path) -> Option<&str> {
    path.strip_prefix(SAVES).ok()?.to_str()
}

impl Files {
    pub fn new(source: Source, storage: BrowserStorage) -> Self {
        Self { source, storage, exports: RefCell::default() }
    }

    /// Whether this start has asked for a file that has not been fetched. Such a start only finds out which files are
    /// needed and is then thrown away, so nothing that it does may last.
    pub fn is_start_awaiting_files(&self) -> bool {
        matches!(&self.source, Source::Remote(remote) if remote.is_waiting())
    }

    /// An address from which the browser can load a file by itself.
    pub fn address(&self, name: &str) -> Option<String> {
        match &self.source {
            Source::Packed(packed) => packed.address(&tidy(Path::new(name.split(['?', '#']).next()?))),
            Source::Remote(remote) => remote.address(name),
        }
    }

    /// The text of a scene's own file.
    pub fn scene_text(&self, name: &str) -> io::Result<String> {
        self.read(Path::new(name), MOST_SCENE_MB << 20).map(|bytes| decode_text(&bytes))
    }

    /// Puts a file among the saved ones for as long as the page is open.
    pub fn keep_until_closed(&self, name: &str, bytes: &[u8]) {
        self.exports.borrow_mut().insert(name.into(), bytes.into());
    }

    fn saved(&self, name: &str) -> Option<Vec<u8>> {
        self.exports.borrow().get(name).cloned().or_else(|| self.storage.read(name).map(String::into_bytes))
    }
}

impl Disk for Files {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = match (saved_name(path), &self.source) {
            (Some(name), _) => self.saved(name),
            (None, Source::Packed(packed)) => packed.read(&tidy(path)),
            (None, Source::Remote(remote)) => remote.read(&tidy(path)),
        };
        match bytes {
            Some(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        if folder == Path::new(SAVES) {
            let names =
                self.storage.names().into_iter().chain(self.exports.borrow().keys().cloned().collect::<Vec<_>>());
            return Some(names.map(|name| (name, false)).collect());
        }
        match &self.source {
            Source::Packed(packed) => packed.list(&tidy(folder)),
            Source::Remote(_) => None,
        }
    }

    /// A site's files are taken not to change while the page is open.
    fn stamp(&self, path: &Path) -> Option<u64> {
        match (saved_name(path), &self.source) {
            (Some(name), _) => self.saved(name).map(hash_of),
            (None, Source::Packed(packed)) => packed.stamp(&tidy(path)),
            (None, Source::Remote(remote)) => remote.has(&tidy(path)).then_some(0),
        }
    }

    fn saves_folders(&self, _: &Path) -> Vec<PathBuf> {
        vec![SAVES.into()]
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let name = saved_name(path).ok_or(io::ErrorKind::PermissionDenied)?;
        if self.is_start_awaiting_files() {
            return Ok(());
        }
        self.storage.write(name, &String::from_utf8_lossy(bytes))?;
        self.exports.borrow_mut().remove(name);
        Ok(())
    }

    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.is_start_awaiting_files() {
            return Ok(());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        user_files::download(&name, bytes).map_err(|_| io::ErrorKind::PermissionDenied)?;
        if saved_name(path).is_some() {
            self.keep_until_closed(&name, bytes);
        }
        Ok(())
    }

    fn reach(&self) -> FileAccess {
        match &self.source {
            Source::Packed(_) => FileAccess::Everything,
            Source::Remote(remote) => remote.reach(),
        }
    }
}

impl Decoder for Files {
    fn open(&self, bytes: Vec<u8>) -> Option<Picture> {
        pictures::open(bytes, None)
    }

    fn open_in_place(&self, _: &dyn Disk, path: &Path) -> Option<Picture> {
        let path = tidy(path);
        match &self.source {
            Source::Packed(packed) => {
                let size = packed.natural_size(&path)?;
                pictures::open(packed.read(&path)?, Some(size))
            }
            Source::Remote(remote) => remote.image(&path).map(pictures::of_element),
        }
    }
}
