//! The files of a lesson, in its scene's folder of saves.
//!
//! The sheet is the teacher's record. Each run of the program writes its own, so no earlier sheet is ever replaced. The
//! journal holds the same marks for the program to read, so that a restart during a lesson keeps its rows.

use std::io;
use std::path::{Path, PathBuf};

use escena_lang::assets::Disk;
use serde::{Deserialize, Serialize};

use super::lesson::{Lesson, local_time};
use super::sheet::sheet_text;
use crate::disk::{SystemDisk, folder_of, free_path, lesson_name};
use crate::words::Phrase;

const FORMAT: &str = "escena class";
const VERSION: u64 = 1;
const MOST_JOURNAL_BYTES: u64 = 16 << 20;
/// A lesson is carried on if a mark changed no more than this many seconds ago.
const LONGEST_BREAK: i64 = 15 * 60;

#[derive(Serialize, Deserialize)]
struct Journal<L> {
    format: String,
    version: u64,
    lesson: L,
}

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
            Self::Held { copy } => {
                Phrase::SheetIsHeld { copy: copy.file_name().unwrap_or_default().to_string_lossy().into() }
            }
            Self::Unwritable { cause } => Phrase::SheetIsUnwritable { cause: cause.clone() },
        }
    }
}

/// A file that this run has written, and the stamp that it had then.
struct Written {
    path: PathBuf,
    stamp: Option<u64>,
}

impl Written {
    /// Whether someone has saved over the file since it was written, perhaps with notes of their own.
    fn is_edited(&self, disk: &impl Disk) -> bool {
        disk.stamp(&self.path).is_some_and(|stamp| Some(stamp) != self.stamp)
    }
}

pub struct Records<D = SystemDisk> {
    disk: D,
    pub folder: PathBuf,
    /// The scene's name, without its ending.
    name: String,
    locale: String,
    sheet: Option<Written>,
    /// The copies that were written while the sheet was held. The last is the newest.
    copies: Vec<Written>,
}

impl<D: Disk> Records<D> {
    pub fn new(disk: D, scene: &Path, locale: &str) -> Self {
        let folders = disk.saves_folders(folder_of(scene));
        let folder = folders.into_iter().next().unwrap_or_else(|| folder_of(scene).join("saves"));
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        Self { disk, folder, name: lesson_name(scene), locale: locale.into(), sheet: None, copies: Vec::new() }
    }

    /// The journal's path. The leading dot hides it from a scene's list of saved games.
    fn journal_path(&self) -> PathBuf {
        self.folder.join(format!(".class of {}.json", self.name))
    }

    /// The lesson that a restart has just cut short, if there is one. Older lessons survive only in their sheets.
    pub fn interrupted_lesson(&self, now: i64) -> Option<Lesson> {
        let bytes = self.disk.read(&self.journal_path(), MOST_JOURNAL_BYTES).ok()?;
        let Journal::<Lesson> { format, version, lesson } = serde_json::from_slice(&bytes).ok()?;
        let is_recent = now.saturating_sub(lesson.last_change()) <= LONGEST_BREAK;
        (format == FORMAT && version == VERSION && is_recent).then_some(lesson)
    }

    /// Ends the lesson, leaving its sheet on the disk. The next lesson gets a new sheet, and no restart resumes this one.
    pub fn close(&mut self) {
        self.sheet = None;
        self.copies.clear();
        _ = std::fs::remove_file(self.journal_path());
    }

    pub fn sheet_path(&self) -> Option<&Path> {
        self.sheet.as_ref().map(|sheet| sheet.path.as_path())
    }

    /// The name of a lesson's sheet, without its ending.
    pub fn sheet_name(&self, lesson: &Lesson) -> String {
        format!("marks {} {}", self.name, local_time(lesson.started, "%Y-%m-%d %H.%M"))
    }

    /// Overwrites `earlier` if nobody has edited it, and otherwise writes a new file.
    fn write_sheet(&self, earlier: Option<&Written>, name: &str, text: &str) -> io::Result<Written> {
        let path = match earlier {
            Some(earlier) if !earlier.is_edited(&self.disk) => earlier.path.clone(),
            _ => free_path(&self.folder, name, ".csv"),
        };
        self.disk.write(&path, text.as_bytes())?;
        Ok(Written { stamp: self.disk.stamp(&path), path })
    }

    /// Writes the sheet and the journal. Unless it returns `Unwritable`, some sheet on the disk holds every mark.
    pub fn write(&mut self, lesson: &Lesson) -> Option<Trouble> {
        let trouble = self.write_marks(lesson);
        // A failure here is ignored: without the journal a restart begins a new lesson, and the sheet keeps the marks.
        if let Ok(journal) = serde_json::to_vec(&Journal { format: FORMAT.into(), version: VERSION, lesson }) {
            _ = self.disk.write(&self.journal_path(), &journal);
        }
        trouble
    }

    fn write_marks(&mut self, lesson: &Lesson) -> Option<Trouble> {
        let (name, text) = (self.sheet_name(lesson), sheet_text(lesson, &self.locale));
        let error = match self.write_sheet(self.sheet.as_ref(), &name, &text) {
            Ok(sheet) => {
                self.sheet = Some(sheet);
                for copy in self.copies.drain(..).filter(|copy| !copy.is_edited(&self.disk)) {
                    _ = std::fs::remove_file(copy.path);
                }
                return None;
            }
            Err(error) => error,
        };
        // The teacher may have opened the copy too.
        let copy = self.write_sheet(self.copies.last(), &name, &text).or_else(|_| self.write_sheet(None, &name, &text));
        let Ok(copy) = copy else { return Some(Trouble::Unwritable { cause: error.to_string() }) };
        let path = copy.path.clone();
        self.copies.retain(|earlier| earlier.path != path);
        self.copies.push(copy);
        Some(Trouble::Held { copy: path })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::fs;

    use super::super::lesson::tests::report;
    use super::*;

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
        records: Records<DiskWithExcel>,
        lesson: Lesson,
    }

    impl Class {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let records = Records::new(DiskWithExcel::default(), &folder.path().join("a.scene"), "en");
            Self { folder, records, lesson: Lesson::new(0) }
        }

        fn score(&mut self, score: u8) -> Option<Trouble> {
            self.lesson.take(report(1, "Ana", score.into(), score.into()), 0).unwrap();
            self.records.write(&self.lesson)
        }

        fn open_in_excel(&self, path: &Path) {
            self.records.disk.open.borrow_mut().push(path.into());
        }

        /// The second cell of each sheet's last row, in order.
        fn scores(&self) -> Vec<String> {
            let paths = fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
            let texts =
                paths.filter(|path| path.extension().unwrap() == "csv").map(|path| fs::read_to_string(path).unwrap());
            let mut scores: Vec<String> =
                texts.map(|text| text.lines().last().unwrap().split(',').nth(1).unwrap().into()).collect();
            scores.sort();
            scores
        }
    }

    #[test]
    fn marks_go_to_a_copy_while_excel_has_the_sheet_and_come_back_after() {
        let mut class = Class::new();
        assert_eq!(class.score(1), None);
        class.open_in_excel(class.records.sheet_path().unwrap());
        class.score(2);
        let Some(Trouble::Held { copy }) = class.score(3) else { panic!("the sheet is held") };
        assert_eq!(class.scores(), ["1", "3"]);
        class.open_in_excel(&copy);
        class.score(4);
        assert_eq!(class.scores(), ["1", "3", "4"]);
        class.open_in_excel(class.folder.path());
        assert!(matches!(class.score(5), Some(Trouble::Unwritable { .. })));

        class.records.disk.open.take();
        assert_eq!(class.records.write(&class.lesson), None);
        assert_eq!(class.scores(), ["5"]);
    }

    #[test]
    fn neither_an_edited_sheet_nor_an_earlier_one_is_replaced() {
        let mut class = Class::new();
        class.score(1);
        fs::write(class.records.sheet_path().unwrap(), "Ana,noted").unwrap();
        class.score(2);
        class.records.close();
        class.score(3);
        assert_eq!(class.scores(), ["2", "3", "noted"]);
    }

    #[test]
    fn a_journal_of_version_1_is_carried_on_while_it_is_recent() {
        let mut class = Class::new();
        fs::write(class.records.journal_path(), include_str!("../../../tests/fixtures/class-1.json")).unwrap();
        let lesson = class.records.interrupted_lesson(1_798_540_600).unwrap();
        let rows: Vec<_> =
            lesson.pupils().iter().map(|pupil| (&*pupil.name, pupil.mark.score, pupil.finished)).collect();
        assert_eq!(rows, [("Ana", Some(7.5), None), ("Íñigo", Some(10.0), Some(1_798_540_300))]);
        assert_eq!(class.records.interrupted_lesson(1_798_544_000), None);
        class.records.close();
        assert_eq!(class.records.interrupted_lesson(1_798_540_600), None);
    }
}
