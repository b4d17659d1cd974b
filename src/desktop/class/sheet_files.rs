//! The files that hold a lesson's sheet, in its scene's folder of saves. A sheet that the teacher has edited is never
//! replaced, and neither is that of another lesson.

use std::io;
use std::path::{Path, PathBuf};

use escena_lang::assets::{Disk, stable_digest};
use serde::{Deserialize, Serialize};

use crate::disk::free_path;
use crate::words::Phrase;

const MOST_BYTES: u64 = 256 << 20;

/// Why the sheet is not up to date.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// Another program has the sheet open. Meanwhile the marks go to `copy`.
    Held {
        copy: PathBuf,
    },
    Unwritable {
        cause: String,
    },
}

impl Trouble {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Held { copy } => Phrase::SheetIsHeld { copy: file_name(copy) },
            Self::Unwritable { cause } => Phrase::SheetIsUnwritable { cause: cause.clone() },
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A file that has been written, and the digest of its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Written {
    /// The file's name, without `.csv`.
    name: String,
    digest: u32,
}

impl Written {
    fn path(&self, folder: &Path) -> PathBuf {
        // The name has come from a journal, which anyone could have written.
        folder.join(file_name(Path::new(&format!("{}.csv", self.name))))
    }

    /// Whether someone has saved over the file since it was written, perhaps with notes of their own.
    fn is_edited(&self, disk: &impl Disk, folder: &Path) -> bool {
        let bytes = disk.read(&self.path(folder), MOST_BYTES);
        bytes.is_ok_and(|bytes| stable_digest(&String::from_utf8_lossy(&bytes)) != self.digest)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetFiles {
    own: Option<Written>,
    /// The copies that were written while the sheet was held. The last is the newest.
    copies: Vec<Written>,
}

impl SheetFiles {
    /// The path of the sheet, once it has been written.
    pub fn path(&self, folder: &Path) -> Option<PathBuf> {
        self.own.as_ref().map(|own| own.path(folder))
    }

    /// Writes the sheet, under this name if it needs a new file. Unless it returns `Unwritable`, some file holds the text.
    pub fn write(&mut self, disk: &impl Disk, folder: &Path, name: &str, text: &str) -> Option<Trouble> {
        // Overwrites `earlier` if nobody has edited it, and otherwise writes a new file.
        let write = |earlier: Option<&Written>| -> io::Result<Written> {
            let path = match earlier {
                Some(earlier) if !earlier.is_edited(disk, folder) => earlier.path(folder),
                _ => free_path(folder, name, ".csv"),
            };
            disk.write(&path, text.as_bytes())?;
            Ok(Written { name: file_name(&path.with_extension("")), digest: stable_digest(text) })
        };
        let error = match write(self.own.as_ref()) {
            Ok(own) => {
                self.own = Some(own);
                for copy in self.copies.drain(..).filter(|copy| !copy.is_edited(disk, folder)) {
                    _ = std::fs::remove_file(copy.path(folder));
                }
                return None;
            }
            Err(error) => error,
        };
        // The teacher may have opened the copy too.
        let Ok(copy) = write(self.copies.last()).or_else(|_| write(None)) else {
            return Some(Trouble::Unwritable { cause: error.to_string() });
        };
        let path = copy.path(folder);
        self.copies.retain(|earlier| earlier.name != copy.name);
        self.copies.push(copy);
        Some(Trouble::Held { copy: path })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::fs;

    use super::*;
    use crate::disk::SystemDisk;

    /// The real disk, on which some files are open in Excel as they would be on Windows.
    #[derive(Default)]
    struct DiskWithExcel {
        open: RefCell<Vec<PathBuf>>,
    }

    impl Disk for DiskWithExcel {
        fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
            SystemDisk.read(path, limit)
        }

        fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
            SystemDisk.list(folder)
        }

        fn stamp(&self, path: &Path) -> Option<u64> {
            SystemDisk.stamp(path)
        }

        fn saves_folders(&self, folder: &Path) -> Vec<PathBuf> {
            vec![folder.into()]
        }

        fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
            let is_open = self.open.borrow().iter().any(|open| path.starts_with(open));
            if is_open { Err(io::ErrorKind::PermissionDenied.into()) } else { SystemDisk.write(path, bytes) }
        }
    }

    struct Class {
        folder: tempfile::TempDir,
        disk: DiskWithExcel,
        sheet: SheetFiles,
    }

    impl Class {
        fn new() -> Self {
            Self { folder: tempfile::tempdir().unwrap(), disk: DiskWithExcel::default(), sheet: SheetFiles::default() }
        }

        fn write(&mut self, text: &str) -> Option<Trouble> {
            self.sheet.write(&self.disk, self.folder.path(), "marks 10.30", text)
        }

        fn path(&self) -> PathBuf {
            self.sheet.path(self.folder.path()).unwrap()
        }

        fn open_in_excel(&self, path: &Path) {
            self.disk.open.borrow_mut().push(path.into());
        }

        /// The texts of all the files, in order.
        fn texts(&self) -> Vec<String> {
            let entries = fs::read_dir(self.folder.path()).unwrap();
            let mut texts: Vec<_> = entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
            texts.sort();
            texts
        }
    }

    #[test]
    fn marks_go_to_a_copy_while_excel_has_the_sheet_and_come_back_after() {
        let mut class = Class::new();
        assert_eq!(class.write("1"), None);
        class.open_in_excel(&class.path());
        class.write("2");
        let Some(Trouble::Held { copy }) = class.write("3") else { panic!("the sheet is held") };
        assert_eq!(class.texts(), ["1", "3"]);
        class.open_in_excel(&copy);
        class.write("4");
        assert_eq!(class.texts(), ["1", "3", "4"]);
        class.open_in_excel(class.folder.path());
        assert!(matches!(class.write("5"), Some(Trouble::Unwritable { .. })));

        class.disk.open.take();
        assert_eq!(class.write("5"), None);
        assert_eq!(class.texts(), ["5"]);
    }

    #[test]
    fn neither_an_edited_sheet_nor_an_earlier_one_is_replaced() {
        let mut class = Class::new();
        class.write("1");
        fs::write(class.path(), "noted").unwrap();
        class.write("2");
        class.sheet = SheetFiles::default();
        class.write("3");
        assert_eq!(class.texts(), ["2", "3", "noted"]);
    }
}
