//! A lesson's journal, which holds its replies for the program to read. A restart carries on from the journal of the
//! open lesson. That of an ended lesson takes the marks that arrive late.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use escena_lang::assets::Disk;
use escena_player::marks::{Key, Mark, Pupil, Record, Register};
use serde::{Deserialize, Serialize};

use super::lesson::{Lesson, is_token, random_token};
use crate::disk::SystemDisk;

const FORMAT: &str = "escena class";
const VERSION: u64 = 3;
const MOST_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Journal<L> {
    format: String,
    version: u64,
    /// The secret of the teacher's address, so that a page which is open comes back to life after a restart.
    #[serde(default)]
    secret: String,
    lesson: L,
}

/// A lesson in version 1, which had marks and no replies.
#[derive(Deserialize)]
struct FirstLesson {
    id: String,
    started: i64,
    pupils: BTreeMap<String, FirstPupil>,
}

#[derive(Deserialize)]
struct FirstPupil {
    name: String,
    sequence: u64,
    mark: Mark,
    joined: i64,
    changed: i64,
    finished: Option<i64>,
}

impl From<FirstLesson> for Lesson {
    fn from(FirstLesson { id, started, pupils }: FirstLesson) -> Self {
        let pupils = pupils.into_iter().map(|(id, FirstPupil { name, sequence, mark, joined, changed, finished })| {
            let mark = Mark { finished: finished.is_some(), ..mark };
            let record = Record::of_mark(mark, sequence);
            (id, Pupil { name, record, mark, joined, changed, finished, ..Pupil::default() })
        });
        Self { id, register: Register::of_pupils(pupils.collect()), ..Self::new(Key::default(), started) }
    }
}

/// The lesson in a journal, and the teacher's secret. `None` if it is damaged or of a later version.
fn read(path: &Path) -> Option<(Lesson, String)> {
    let bytes = SystemDisk.read(path, MOST_BYTES).ok()?;
    let Journal::<serde_json::Value> { format, version, secret, lesson } = serde_json::from_slice(&bytes).ok()?;
    let mut lesson: Lesson = match (&*format, version) {
        (FORMAT, 1) => serde_json::from_value::<FirstLesson>(lesson).ok()?.into(),
        (FORMAT, 2 | VERSION) => serde_json::from_value(lesson).ok()?,
        _ => return None,
    };
    lesson.register.set_key(lesson.register.key().clone());
    is_token(&lesson.id).then_some((lesson, secret))
}

/// The journals of one scene. Their names start with a dot, which hides them from a scene's list of saved games.
#[derive(Clone)]
pub struct Journals {
    folder: PathBuf,
    /// The scene's name, without its ending.
    name: String,
    pub secret: String,
}

impl Journals {
    /// Also gives the lesson that was open when the program last stopped.
    pub fn open(folder: &Path, name: &str) -> (Self, Option<Lesson>) {
        let mut journals = Self { folder: folder.into(), name: name.into(), secret: random_token() };
        let (lesson, secret) = read(&journals.open_path()).unzip();
        if let Some(secret) = secret.filter(|secret| is_token(secret)) {
            journals.secret = secret;
        }
        (journals, lesson)
    }

    fn open_path(&self) -> PathBuf {
        self.folder.join(format!(".class of {}.json", self.name))
    }

    fn ended_path(&self, id: &str) -> PathBuf {
        self.folder.join(format!(".class of {} {id}.json", self.name))
    }

    pub fn ended_lesson(&self, id: &str) -> Option<Lesson> {
        is_token(id).then(|| read(&self.ended_path(id)))?.map(|(lesson, _)| lesson)
    }

    /// The lessons that have ended, newest first.
    pub fn ended_lessons(&self) -> Vec<Lesson> {
        let start = format!(".class of {} ", self.name);
        let names = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let lesson_in = |name: &str| self.ended_lesson(name.strip_prefix(&start)?.strip_suffix(".json")?);
        let mut lessons: Vec<_> = names.filter_map(|name| lesson_in(name.to_str()?)).collect();
        lessons.sort_by_key(|lesson| -lesson.started);
        lessons
    }

    pub fn write_open(&self, lesson: &Lesson) -> io::Result<()> {
        self.write(&self.open_path(), lesson)
    }

    pub fn write_ended(&self, lesson: &Lesson) -> io::Result<()> {
        self.write(&self.ended_path(&lesson.id), lesson)
    }

    fn write(&self, path: &Path, lesson: &Lesson) -> io::Result<()> {
        let journal = Journal { format: FORMAT.into(), version: VERSION, secret: self.secret.clone(), lesson };
        SystemDisk.write(path, &serde_json::to_vec(&journal)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name, the score and the time of finishing of each pupil in a journal.
    fn rows_of(journal: &str) -> Vec<(String, Option<f64>, Option<i64>)> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(".class of a.json"), journal).unwrap();
        let lesson = Journals::open(folder.path(), "a").1.unwrap();
        lesson.register.pupils().iter().map(|pupil| (pupil.name.clone(), pupil.mark.score, pupil.finished)).collect()
    }

    #[test]
    fn a_journal_of_each_version_opens() {
        let first = rows_of(include_str!("../../../tests/fixtures/class-1.json"));
        assert_eq!(first, [("Ana".into(), Some(7.5), None), ("Íñigo".into(), Some(10.0), Some(1_798_540_300))]);
        let second = rows_of(include_str!("../../../tests/fixtures/class-2.json"));
        assert_eq!(second, [("Ana".into(), Some(1.0), None)]);
        let third = rows_of(include_str!("../../../tests/fixtures/class-3.json"));
        assert_eq!(third, [("Lucía".into(), Some(2.0), Some(1_799_058_543))]);
    }
}
