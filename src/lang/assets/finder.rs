//! Finds the file that a scene means by a name, and remembers where it looked, for the watcher.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::digest::hash_of;
use super::disk::{Disk, FileAccess};
use super::missing::Missing;
use super::names::{self, Spellings};
use crate::arrange::Arrange;
use crate::diagnostic::{Hint, Message, suggest};

/// The most paths that are watched, so that a scene cannot fill memory by asking for ever more names.
const MOST_WATCHED: usize = 20_000;
/// Past this many folders, their indexes are forgotten.
const MOST_INDEXED: usize = 256;

/// A file or a folder inside a folder.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct FolderItem {
    name: String,
    is_folder: bool,
}

/// The names of a folder's files and folders, each in natural order.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<String>,
    pub folders: Vec<String>,
}

impl Listing {
    fn of(items: Option<Vec<FolderItem>>) -> Self {
        let mut listing = Self::default();
        for item in items.unwrap_or_default() {
            let names = if item.is_folder { &mut listing.folders } else { &mut listing.files };
            names.push(item.name);
        }
        listing
    }
}

/// What a folder held when it was first searched. Listing it again for each name would take quadratic time.
struct FolderIndex {
    /// A digest of the folder's listing. `None` if there is no such folder.
    digest: Option<u64>,
    files: Spellings,
    folders: Spellings,
}

/// The point at which a path names a folder that does not exist.
struct DeadEnd {
    /// The last folder along the path that exists.
    folder: PathBuf,
    /// The index of the path's step that `folder` lacks.
    step: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum WatchedPath {
    File(PathBuf),
    Folder(PathBuf),
    /// A file that was there and could not be read. Nothing in its stamp tells when a spreadsheet has let go of it.
    Locked(PathBuf),
}

pub struct Finder {
    disk: Rc<dyn Disk>,
    /// The folder of the scene's file, from which every name starts.
    folder: PathBuf,
    /// Each path that was looked at, with a digest of what it first held, or `None` if nothing was there.
    watched: RefCell<BTreeMap<WatchedPath, Option<u64>>>,
    indexes: RefCell<HashMap<PathBuf, Rc<FolderIndex>>>,
}

impl Finder {
    pub fn new(disk: Rc<dyn Disk>, folder: &Path) -> Self {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        Self { disk, folder: folder.to_owned(), watched: RefCell::default(), indexes: RefCell::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn find_folder(&self, name: &str) -> Result<PathBuf, Missing> {
        if self.disk.reach() != FileAccess::Everything {
            return Err(Missing::new(Message::BrowserCannotList { folder: name.into() }, Hint::PackForWeb));
        }
        let steps = names::steps(name)?;
        self.descend(&steps).map_err(|dead_end| self.missing_folder(&steps, dead_end))
    }

    pub fn find_file(&self, name: &str) -> Result<PathBuf, Missing> {
        let steps = names::steps(name)?;
        self.locate_file(name).ok_or_else(|| {
            let hint = steps.split_last().and_then(|(file, folders)| match self.descend(folders) {
                Ok(folder) => suggest(file, self.index(&folder).files.names()).or(Some(Hint::RelativeToScene)),
                Err(dead_end) => self.missing_folder(folders, dead_end).hint,
            });
            Missing::new(Message::MissingFile { file: name.into() }, hint)
        })
    }

    /// Like `find_folder`, but skips the search for a hint.
    pub fn locate_folder(&self, name: &str) -> Option<PathBuf> {
        let steps = names::steps(name).ok().filter(|_| self.disk.reach() == FileAccess::Everything)?;
        self.descend(&steps).ok()
    }

    /// Like `find_file`, but skips the search for a hint, which compares the name with every name in its folder.
    pub fn locate_file(&self, name: &str) -> Option<PathBuf> {
        let steps = names::steps(name).ok()?;
        let exact = self.folder.join(steps.iter().collect::<PathBuf>());
        if self.is_file(&exact) {
            return Some(exact);
        }
        let (file, folders) = steps.split_last()?;
        let folder = self.descend(folders).ok()?;
        let path = folder.join(self.watched_index(&folder).files.best_match(file)?);
        self.is_file(&path).then_some(path)
    }

    /// Lists a folder, and watches it from then on.
    pub fn list(&self, folder: &Path) -> Listing {
        let items = self.visible_items(folder);
        self.watch(WatchedPath::Folder(folder.into()), items.as_ref().map(hash_of));
        Listing::of(items)
    }

    pub fn list_without_watching(&self, folder: &Path) -> Listing {
        Listing::of(self.visible_items(folder))
    }

    /// A digest of what has changed on disk since it was looked at, or `None` if nothing has.
    pub fn changes(&self) -> Option<u64> {
        let mut changed = Vec::new();
        for (index, (target, seen)) in self.watched.borrow().iter().enumerate() {
            let now = match target {
                WatchedPath::File(path) => self.disk.stamp(path),
                WatchedPath::Folder(path) => self.visible_items(path).map(hash_of),
                WatchedPath::Locked(path) => self.disk.read(path, super::MOST_TEXT_MB << 20).ok().map(|_| 0),
            };
            if now != *seen {
                changed.push((index, now, *seen));
            }
        }
        (!changed.is_empty()).then(|| hash_of(changed))
    }

    /// The folders in which a change could matter.
    pub fn watched_folders(&self) -> Vec<PathBuf> {
        let watched = self.watched.borrow();
        let folders = watched.keys().filter_map(|target| match target {
            WatchedPath::File(path) | WatchedPath::Locked(path) => path.parent(),
            WatchedPath::Folder(path) => Some(path),
        });
        let mut folders: Vec<_> = folders.chain([self.folder()]).map(Path::to_owned).collect();
        folders.arrange();
        folders.dedup();
        folders
    }

    /// Watches for a file that could not be read to become readable.
    pub fn watch_locked(&self, path: &Path) {
        self.watch(WatchedPath::Locked(path.into()), None);
    }

    fn watch(&self, target: WatchedPath, seen: Option<u64>) {
        let mut watched = self.watched.borrow_mut();
        if watched.len() < MOST_WATCHED {
            watched.entry(target).or_insert(seen);
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        let stamp = self.disk.stamp(path);
        self.watch(WatchedPath::File(path.into()), stamp);
        stamp.is_some()
    }

    fn visible_items(&self, folder: &Path) -> Option<Vec<FolderItem>> {
        let mut items: Vec<_> =
            self.disk.list(folder)?.into_iter().map(|(name, is_folder)| FolderItem { name, is_folder }).collect();
        // The scene's own saves must not look like a change to its folder.
        items.retain(|item| !names::is_litter(&item.name) && (!item.is_folder || item.name != "saves"));
        items.arrange_by(|a, b| natord::compare_ignore_case(&a.name, &b.name).then_with(|| a.cmp(b)));
        Some(items)
    }

    fn index(&self, folder: &Path) -> Rc<FolderIndex> {
        if let Some(known) = self.indexes.borrow().get(folder) {
            return known.clone();
        }
        let items = self.visible_items(folder);
        let digest = items.as_ref().map(hash_of);
        let Listing { files, folders } = Listing::of(items);
        let index = Rc::new(FolderIndex { digest, files: Spellings::new(files), folders: Spellings::new(folders) });
        // A missing folder is not cached, since it may be created later.
        if digest.is_some() {
            let mut indexes = self.indexes.borrow_mut();
            if indexes.len() >= MOST_INDEXED {
                indexes.clear();
            }
            indexes.insert(folder.into(), index.clone());
        }
        index
    }

    /// The index of a folder in which a name is to be matched. Any change in the folder could change the match.
    fn watched_index(&self, folder: &Path) -> Rc<FolderIndex> {
        let index = self.index(folder);
        self.watch(WatchedPath::Folder(folder.into()), index.digest);
        index
    }

    /// The folder to which these steps lead from the scene's own.
    fn descend(&self, steps: &[&str]) -> Result<PathBuf, DeadEnd> {
        let mut path = self.folder.clone();
        for (index, &step) in steps.iter().enumerate() {
            if step == ".." || self.index(&path.join(step)).digest.is_some() {
                path.push(step);
                continue;
            }
            match self.watched_index(&path).folders.best_match(step) {
                Some(found) => path.push(found),
                None => return Err(DeadEnd { folder: path, step: index }),
            }
        }
        Ok(path)
    }

    fn missing_folder(&self, steps: &[&str], DeadEnd { folder, step }: DeadEnd) -> Missing {
        let message = Message::MissingFolder { folder: steps[..=step].join("/") };
        Missing::new(message, folder_hint(steps[step], &Vec::from_iter(self.index(&folder).folders.names())))
    }
}

/// The hint for a folder that is not among `folders`.
fn folder_hint(wanted: &str, folders: &[&str]) -> Hint {
    if folders.is_empty() {
        return Hint::RelativeToScene;
    }
    let names = folders[..folders.len().min(12)].join(", ");
    match suggest(wanted, folders.iter().copied()) {
        Some(Hint::DidYouMean { name }) => Hint::DidYouMeanFolder { name, names },
        _ => Hint::FoldersHere { names },
    }
}
