//! Files, pictures and fonts. All that a scene reads comes through here, and is remembered for the watcher.

mod advances;
mod decode;
#[cfg(any(test, fuzzing))]
mod empty;
mod fonts;
mod paths;
mod picture;
mod sheet;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub use decode::decode_text;
pub use fonts::{Family, Font, Fonts, Glyph, Shaped};
pub use paths::{is_picture_name, without_accents};
pub use picture::{Picture, Pixels};
pub use sheet::{ends_a_field, table};

use crate::diagnostic::{Diagnostic, Hint, Message, Span};

const MOST_TEXT_MB: u64 = 16;
const MOST_MEDIA_MB: u64 = 100;
/// Past this many different names, the answers are forgotten, so that a scene cannot fill memory with them.
const MOST_REMEMBERED: usize = 20_000;

/// Gives at most this many of a file's first bytes.
pub type Reader = Box<dyn Fn(u64) -> Option<Vec<u8>> + Send + Sync>;

/// The outside world, as far as a scene may see it.
pub trait Disk {
    /// A regular file's bytes. One over `limit` fails with `FileTooLarge`.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// A way to read the file later, on any thread, so that a photo need not be kept in memory.
    fn reader(&self, _path: &Path) -> Option<Reader> {
        None
    }
    /// A folder's items, and whether each is a folder.
    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>>;
    /// A number that changes when the file does. `None` if it is not a regular file.
    fn stamp(&self, path: &Path) -> Option<u64>;
    /// The folders that may hold the saved games of the scene in `folder`, best first.
    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf>;
    /// Replaces a file whole or not at all, making its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Why something that a scene named cannot be had.
#[derive(Clone, Debug)]
pub struct Missing(pub Message, pub Option<Hint>);

impl Missing {
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::warning(span, self.0).hint(self.1)
    }
}

/// Something that a scene read while computing. A reload asks it again, to learn whether the answer has changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    Text(String),
    Pictures(String),
    Folders(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Watched {
    File(PathBuf),
    Folder(PathBuf),
}

type Decoded = HashMap<PathBuf, (u64, Arc<Picture>)>;

/// What one version of a scene has read. A reload gets a new one from `renewed`.
pub struct Assets {
    pub disk: Rc<dyn Disk>,
    pub fonts: Rc<Fonts>,
    folder: PathBuf,
    embedded: RefCell<HashMap<String, Rc<str>>>,
    watched: RefCell<BTreeMap<Watched, Option<u64>>>,
    pictures: RefCell<HashMap<String, Result<Arc<Picture>, Missing>>>,
    decoded: RefCell<Decoded>,
    /// The pictures of the version before, which need no second decoding.
    inherited: Decoded,
}

impl Assets {
    /// `folder` holds the scene's file.
    pub fn new(disk: Rc<dyn Disk>, fonts: Rc<Fonts>, folder: &Path) -> Self {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.to_owned();
        let (embedded, watched, pictures, decoded, inherited) = Default::default();
        Self { disk, fonts, folder, embedded, watched, pictures, decoded, inherited }
    }

    /// For another scene on the same disk, whose file is in `folder`.
    pub fn for_folder(&self, folder: &Path) -> Self {
        Self::new(self.disk.clone(), self.fonts.clone(), folder)
    }

    pub fn renewed(&self) -> Self {
        Self {
            inherited: self.decoded.borrow().clone(),
            ..Self::new(self.disk.clone(), self.fonts.clone(), &self.folder)
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes `name` mean `text`, instead of a file.
    pub fn embed(&self, name: &str, text: &str) {
        self.embedded.borrow_mut().insert(name.into(), text.into());
    }

    fn look(&self, watched: &Watched) -> Option<u64> {
        match watched {
            Watched::File(path) => self.disk.stamp(path),
            Watched::Folder(path) => self.visible_items(path).map(hash_of),
        }
    }

    fn watch(&self, watched: Watched, state: Option<u64>) {
        let mut all = self.watched.borrow_mut();
        if all.len() < MOST_REMEMBERED {
            all.entry(watched).or_insert(state);
        }
    }

    /// A digest of what has changed on disk since it was read, or `None` if nothing has.
    pub fn changes(&self) -> Option<u64> {
        let watched = self.watched.borrow();
        let now = watched.iter().enumerate().map(|(index, (watched, seen))| (index, self.look(watched), *seen));
        let changed: Vec<_> = now.filter(|(_, now, seen)| now != seen).collect();
        (!changed.is_empty()).then(|| hash_of(changed))
    }

    /// The files that have been asked for, and were there.
    pub fn files_found(&self) -> Vec<PathBuf> {
        let found = |(watched, state): (&Watched, &Option<u64>)| {
            if let (Watched::File(path), Some(_)) = (watched, state) { Some(path.clone()) } else { None }
        };
        self.watched.borrow().iter().filter_map(found).collect()
    }

    /// The folders in which a change could matter.
    pub fn watched_folders(&self) -> Vec<PathBuf> {
        let watched = self.watched.borrow();
        let folders = watched.keys().filter_map(|watched| match watched {
            Watched::File(path) => path.parent(),
            Watched::Folder(path) => Some(path),
        });
        let mut folders: Vec<_> = folders.chain([self.folder()]).map(Path::to_owned).collect();
        folders.sort();
        folders.dedup();
        folders
    }

    fn read(&self, name: &str, path: &Path, megabytes: u64) -> Result<Vec<u8>, Missing> {
        self.disk.read(path, megabytes << 20).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Missing(Message::FileTooBig { file: name.into(), megabytes }, None),
            _ => Missing(Message::Unreadable { file: name.into(), cause: error.to_string() }, None),
        })
    }

    /// A data file, macro or library.
    pub fn text(&self, name: &str) -> Result<Rc<str>, Missing> {
        if let Some(text) = self.embedded.borrow().get(name) {
            return Ok(text.clone());
        }
        let bytes = self.read(name, &self.find_data(name)?, MOST_TEXT_MB)?;
        if decode::is_document(&bytes) {
            return Err(Missing(Message::NotText { file: name.into() }, Some(Hint::SaveAsText)));
        }
        Ok(decode_text(&bytes).into())
    }

    pub fn sound(&self, name: &str) -> Result<Vec<u8>, Missing> {
        self.read(name, &self.find_file(name)?, MOST_MEDIA_MB)
    }

    /// Whether `picture` can answer without going to the disk.
    pub fn knows_picture(&self, name: &str) -> bool {
        self.pictures.borrow().contains_key(name)
    }

    pub fn picture(&self, name: &str) -> Result<Arc<Picture>, Missing> {
        if let Some(known) = self.pictures.borrow().get(name) {
            return known.clone();
        }
        let picture = self.load_picture(name);
        let mut pictures = self.pictures.borrow_mut();
        if pictures.len() >= MOST_REMEMBERED {
            pictures.clear();
        }
        pictures.insert(name.into(), picture.clone());
        picture
    }

    fn load_picture(&self, name: &str) -> Result<Arc<Picture>, Missing> {
        let embedded = self.embedded.borrow().get(name).cloned();
        let target = embedded.as_deref().unwrap_or(name).trim();
        if let Ok(Ok((bytes, _))) = data_url::DataUrl::process(target).map(|url| url.decode_to_vec()) {
            return Picture::open(&name.chars().take(40).collect::<String>(), bytes, &self.fonts);
        }
        let path = self.find_file(target)?;
        let stamp = self.disk.stamp(&path).unwrap_or_default();
        let known = [&*self.decoded.borrow(), &self.inherited].into_iter().find_map(|decoded| {
            decoded.get(&path).filter(|(seen, _)| *seen == stamp).map(|(_, picture)| picture.clone())
        });
        let picture = match known.or_else(|| Picture::open_photo(self.disk.reader(&path)?)) {
            Some(picture) => picture,
            None => Picture::open(name, self.read(name, &path, MOST_MEDIA_MB)?, &self.fonts)?,
        };
        self.decoded.borrow_mut().insert(path, (stamp, picture.clone()));
        Ok(picture)
    }

    /// The paths of a folder's pictures in natural order, and the faults of the files that look like pictures and are not.
    pub fn pictures_in(&self, folder: &str) -> Result<(Vec<String>, Vec<Missing>), Missing> {
        let items = self.items(&self.find_folder(folder)?).unwrap_or_default();
        let prefix = folder.trim().trim_end_matches(['/', '\\']);
        let (mut pictures, mut faults) = (Vec::new(), Vec::new());
        for (name, _) in items.into_iter().filter(|(name, is_folder)| !is_folder && !paths::is_other_kind(name)) {
            let path = if prefix.is_empty() { name } else { format!("{prefix}/{name}") };
            match self.picture(&path) {
                Ok(_) => pictures.push(path),
                Err(fault) if paths::is_meant_as_picture(&path) || fault.1 == Some(Hint::ConvertHeic) => {
                    faults.push(fault)
                }
                Err(_) => {}
            }
        }
        Ok((pictures, faults))
    }

    pub fn folders_in(&self, folder: &str) -> Result<Vec<String>, Missing> {
        Ok(self.subfolders(&self.find_folder(folder)?))
    }

    /// The names of the saved games and exports, in natural order.
    pub fn saves(&self) -> Vec<String> {
        let folders = self.disk.saves_folders(&self.folder);
        let items = folders.iter().filter_map(|folder| self.visible_items(folder)).flatten();
        let mut names: Vec<_> = items.filter(|(_, is_folder)| !is_folder).map(|(name, _)| name).collect();
        names.sort_by(|a, b| natord::compare_ignore_case(a, b));
        names.dedup();
        names
    }

    /// A digest of the answer to `request`.
    pub fn answer(&self, request: &Request) -> u64 {
        match request {
            Request::Text(name) => hash_of(self.text(name).ok()),
            Request::Pictures(folder) => hash_of(self.pictures_in(folder).ok().map(|(pictures, _)| pictures)),
            Request::Folders(folder) => hash_of(self.folders_in(folder).ok()),
        }
    }
}
