//! Files in memory, which may lie over those of another disk.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use escena_lang::assets::Disk;

use crate::pack::tidied;

#[derive(Default)]
pub struct MemoryDisk {
    /// Each file's stamp and bytes.
    files: RefCell<BTreeMap<PathBuf, (u64, Vec<u8>)>>,
    writes: Cell<u64>,
    /// Where any other file is read from. It is never written to.
    below: Option<Rc<dyn Disk>>,
}

impl MemoryDisk {
    pub fn over(below: Rc<dyn Disk>) -> Self {
        Self { below: Some(below), ..Self::default() }
    }
}

impl Disk for MemoryDisk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match (self.files.borrow().get(&tidied(path)), &self.below) {
            (Some((_, bytes)), _) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            (Some((_, bytes)), _) => Ok(bytes.clone()),
            (None, Some(below)) => below.read(path, limit),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        let (files, tidy) = (self.files.borrow(), tidied(folder));
        let inside = files.range(tidy.clone()..).map_while(|(path, _)| path.strip_prefix(&tidy).ok());
        let item = |rest: &Path| Some((rest.iter().next()?.to_str()?.to_owned(), rest.iter().count() > 1));
        let mut items: BTreeSet<_> = inside.filter_map(item).collect();
        let below = self.below.as_ref().and_then(|below| below.list(folder));
        let exists = below.is_some() || !items.is_empty();
        items.extend(below.into_iter().flatten());
        exists.then(|| items.into_iter().collect())
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        let own = self.files.borrow().get(&tidied(path)).map(|(stamp, _)| *stamp);
        own.or_else(|| self.below.as_ref()?.stamp(path))
    }

    fn saves_folders(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.writes.update(|count| count + 1);
        self.files.borrow_mut().insert(tidied(path), (self.writes.get(), bytes.into()));
        Ok(())
    }
}
