//! Finds the file that a scene means by a name, and remembers where it looked, for the watcher.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use super::digest::hash_of;
use super::disk::{Disk, Reach};
use super::missing::Missing;
use super::names::{self, best_match};
use crate::diagnostic::{Hint, Message, suggest};

/// The most places that are watched, so that a scene cannot fill memory by asking for ever more names.
const MOST_WATCHED: usize = 20_000;

/// A file or a folder inside a folder.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Item {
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
    fn of(items: Option<Vec<Item>>) -> Self {
        let mut listing = Self::default();
        for item in items.unwrap_or_default() {
            let names = if item.is_folder { &mut listing.folders } else { &mut listing.files };
            names.push(item.name);
        }
        listing
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    File(PathBuf),
    Folder(PathBuf),
}

pub struct Finder {
    disk: Rc<dyn Disk>,
    /// The folder of the scene's file, from which every name starts.
    folder: PathBuf,
    /// Each place that was looked at, with a digest of what it first held, or `None` if nothing was there.
    watched: RefCell<BTreeMap<Place, Option<u64>>>,
}

impl Finder {
    pub fn new(disk: Rc<dyn Disk>, folder: &Path) -> Self {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        Self { disk, folder: folder.to_owned(), watched: RefCell::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn find_folder(&self, name: &str) -> Result<PathBuf, Missing> {
        if self.disk.reach() != Reach::Everything {
            return Err(Missing::new(Message::BrowserCannotList { folder: name.into() }, Hint::PackForWeb));
        }
        self.descend(&names::steps(name)?)
    }

    pub fn find_file(&self, name: &str) -> Result<PathBuf, Missing> {
        let missing = |hint: Option<Hint>| Missing::new(Message::MissingFile { file: name.into() }, hint);
        let steps = names::steps(name)?;
        let exact = self.folder.join(steps.iter().collect::<PathBuf>());
        if self.is_file(&exact) {
            return Ok(exact);
        }
        // `images` gives composed names, and listing the folder again for each of them would be slow.
        let decomposed = self.folder.join(steps.iter().map(|step| step.nfd().collect::<String>()).collect::<PathBuf>());
        if decomposed != exact && self.disk.reach() == Reach::Everything && self.is_file(&decomposed) {
            return Ok(decomposed);
        }
        let (file, folders) = steps.split_last().ok_or_else(|| missing(None))?;
        let folder = self.descend(folders).map_err(|fault| missing(fault.hint))?;
        let listing = self.list(&folder);
        let files = || listing.files.iter().map(String::as_str);
        let found = best_match(file, files()).map(|found| folder.join(found)).filter(|path| self.is_file(path));
        found.ok_or_else(|| missing(suggest(file, files()).or(Some(Hint::RelativeToScene))))
    }

    /// Lists a folder, and watches it from then on.
    pub fn list(&self, folder: &Path) -> Listing {
        let items = self.visible_items(folder);
        self.watch(Place::Folder(folder.into()), items.as_ref().map(hash_of));
        Listing::of(items)
    }

    pub fn list_without_watching(&self, folder: &Path) -> Listing {
        Listing::of(self.visible_items(folder))
    }

    /// A digest of what has changed on disk since it was looked at, or `None` if nothing has.
    pub fn changes(&self) -> Option<u64> {
        let mut changed = Vec::new();
        for (index, (place, seen)) in self.watched.borrow().iter().enumerate() {
            let now = match place {
                Place::File(path) => self.disk.stamp(path),
                Place::Folder(path) => self.visible_items(path).map(hash_of),
            };
            if now != *seen {
                changed.push((index, now, *seen));
            }
        }
        (!changed.is_empty()).then(|| hash_of(changed))
    }

    /// The files that have been asked for, and were there.
    pub fn files_found(&self) -> Vec<PathBuf> {
        let watched = self.watched.borrow();
        let files = watched.iter().filter_map(|(place, seen)| match place {
            Place::File(path) if seen.is_some() => Some(path.clone()),
            _ => None,
        });
        files.collect()
    }

    /// The folders in which a change could matter.
    pub fn watched_folders(&self) -> Vec<PathBuf> {
        let watched = self.watched.borrow();
        let folders = watched.keys().filter_map(|place| match place {
            Place::File(path) => path.parent(),
            Place::Folder(path) => Some(path),
        });
        let mut folders: Vec<_> = folders.chain([self.folder()]).map(Path::to_owned).collect();
        folders.sort();
        folders.dedup();
        folders
    }

    fn watch(&self, place: Place, seen: Option<u64>) {
        let mut watched = self.watched.borrow_mut();
        if watched.len() < MOST_WATCHED {
            watched.entry(place).or_insert(seen);
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        let stamp = self.disk.stamp(path);
        self.watch(Place::File(path.into()), stamp);
        stamp.is_some()
    }

    fn visible_items(&self, folder: &Path) -> Option<Vec<Item>> {
        let mut items: Vec<_> =
            self.disk.list(folder)?.into_iter().map(|(name, is_folder)| Item { name, is_folder }).collect();
        // The scene's own saves must not look like a change to its folder.
        items.retain(|item| !names::is_litter(&item.name) && (!item.is_folder || item.name != "saves"));
        items.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name).then_with(|| a.cmp(b)));
        Some(items)
    }

    /// The folder to which these steps lead from the scene's own.
    fn descend(&self, steps: &[&str]) -> Result<PathBuf, Missing> {
        let mut path = self.folder.clone();
        for (index, &step) in steps.iter().enumerate() {
            if step == ".." || self.disk.list(&path.join(step)).is_some() {
                path.push(step);
                continue;
            }
            let folders = self.list(&path).folders;
            let Some(found) = best_match(step, folders.iter().map(String::as_str)) else {
                let message = Message::MissingFolder { folder: steps[..=index].join("/") };
                return Err(Missing::new(message, folder_hint(step, &folders)));
            };
            path.push(found);
        }
        Ok(path)
    }
}

/// The hint for a folder that is not among `folders`.
fn folder_hint(wanted: &str, folders: &[String]) -> Hint {
    if folders.is_empty() {
        return Hint::RelativeToScene;
    }
    let names = folders[..folders.len().min(12)].join(", ");
    match suggest(wanted, folders.iter().map(String::as_str)) {
        Some(Hint::DidYouMean { name }) => Hint::DidYouMeanFolder { name, names },
        _ => Hint::FoldersHere { names },
    }
}
