//! The thread that stores a class's marks. It answers a report only once the mark is on the disk. Reports that arrive
//! during a write are written together in the next one, so that a slow disk does not build up a queue.

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use escena_author::paths::{folder_of, lesson_name};
use escena_lang::assets::Disk;
use escena_player::marks::{Key, Mark, MarkReport, Refusal};
use jiff::Timestamp;
use tokio::sync::{oneshot, watch};

use super::journal::Journals;
use super::lesson::{Lesson, local_time};
use super::orders::{Order, Phase, Room};
use super::sheet::SheetWriter;
use super::sheet_files::Trouble;
use crate::disk::SystemDisk;

/// How often to retry writing a sheet that is out of date.
const RETRY: Duration = Duration::from_secs(1);
/// Stops one device from filling the class. It is high because a router may put many pupils behind one address.
const MOST_PUPILS_OF_A_DEVICE: usize = 200;

/// The state of a class, as its teacher sees it.
pub struct Summary {
    /// A number that changes with each summary.
    pub version: u64,
    pub lesson: Lesson,
    /// The lesson began before this run of the program.
    pub is_carried_on: bool,
    pub folder: PathBuf,
    /// The scene's name, without its ending.
    scene_name: String,
    pub trouble: Option<Trouble>,
}

impl Summary {
    /// The file name under which a lesson's sheet is downloaded, without its ending.
    pub fn sheet_name(&self, lesson: &Lesson) -> String {
        sheet_name(&self.scene_name, lesson)
    }

    /// The file that holds the latest marks. There is none until the first pupil joins.
    pub fn newest_file(&self) -> Option<PathBuf> {
        match &self.trouble {
            Some(Trouble::Held { copy }) => Some(copy.clone()),
            _ => self.lesson.sheet.path(&self.folder),
        }
    }
}

/// The answer to a report: the pupil's mark as it is stored, or why the report was refused.
type Answer = Result<Mark, Refusal>;

/// A report, and where it has come from.
struct Delivery {
    report: MarkReport,
    /// The id of the lesson that the pupil has joined. With `None` it is the open one.
    lesson: Option<String>,
    /// The address that sent it, or `None` for this computer.
    device: Option<IpAddr>,
}

enum Task {
    Take {
        delivery: Box<Delivery>,
        answer: oneshot::Sender<Answer>,
    },
    SetKey(Key),
    Obey {
        lesson: String,
        order: Order,
        done: oneshot::Sender<()>,
    },
    /// Ends the lesson, and opens the earlier one with this id, or else a new one.
    ChangeLesson {
        earlier: Option<String>,
        done: oneshot::Sender<()>,
    },
}

/// A handle to the thread, which ends when the last handle is dropped.
#[derive(Clone)]
pub struct Keeper {
    tasks: mpsc::Sender<Task>,
    pub summary: watch::Receiver<Arc<Summary>>,
    /// Changes after each summary that may hold news for the pupils.
    pub orders: watch::Receiver<()>,
    /// The files of the scene's lessons, for reading.
    pub journals: Journals,
}

impl Keeper {
    pub fn start(scene: &Path, key: Key, writer: SheetWriter) -> Self {
        let book = MarkBook::open(scene, key, writer);
        let journals = book.journals.clone();
        let (announcer, orders) = watch::channel(());
        let (tasks, waiting) = mpsc::channel();
        let (publisher, summary) = watch::channel(book.summary());
        std::thread::spawn(move || book.keep(&waiting, &publisher, &announcer));
        Self { tasks, summary, orders, journals }
    }

    /// Stores a report in the lesson with the id `lesson`, which may have ended. `device` is the address that sent it, or
    /// `None` for this computer.
    pub async fn take(&self, report: MarkReport, lesson: Option<String>, device: Option<IpAddr>) -> Answer {
        let (answer, answered) = oneshot::channel();
        _ = self.tasks.send(Task::Take { delivery: Delivery { report, lesson, device }.into(), answer });
        answered.await.unwrap_or(Err(Refusal::NotStored))
    }

    /// Marks the open lesson again, by the key that its pupils have just been given.
    pub fn set_key(&self, key: Key) {
        _ = self.tasks.send(Task::SetKey(key));
    }

    /// Carries out an order in the lesson with this id, which may have ended. The receiver completes once that is stored.
    pub fn obey(&self, lesson: String, order: Order) -> oneshot::Receiver<()> {
        let (done, is_done) = oneshot::channel();
        _ = self.tasks.send(Task::Obey { lesson, order, done });
        is_done
    }

    /// Ends the lesson, and carries on with an earlier one or starts one with no pupils.
    pub fn change_lesson(&self, earlier: Option<String>) -> oneshot::Receiver<()> {
        let (done, is_done) = oneshot::channel();
        _ = self.tasks.send(Task::ChangeLesson { earlier, done });
        is_done
    }
}

fn now() -> i64 {
    Timestamp::now().as_second()
}

/// Adds a report to a lesson. Returns the pupil's mark, and whether the lesson has changed.
fn add_to(lesson: &mut Lesson, report: MarkReport) -> Result<(Mark, bool), Refusal> {
    let id = report.pupil.clone();
    if lesson.room.is_door_closed && lesson.register.pupil(&id).is_none() {
        return Err(Refusal::DoorIsClosed);
    }
    let has_changed = lesson.register.take(report, now())?;
    Ok((lesson.register.pupil(&id).ok_or(Refusal::Malformed)?.mark, has_changed))
}

fn sheet_name(scene_name: &str, lesson: &Lesson) -> String {
    format!("marks {scene_name} {}", local_time(lesson.started, "%Y-%m-%d %H.%M"))
}

/// Where the sheets of a scene's lessons go.
struct Sheets {
    folder: PathBuf,
    /// The scene's name, without its ending.
    name: String,
    writer: SheetWriter,
}

impl Sheets {
    fn write(&self, lesson: &mut Lesson) -> Option<Trouble> {
        if lesson.is_empty() {
            return None;
        }
        let (name, text) = (sheet_name(&self.name, lesson), self.writer.text(&lesson.register));
        lesson.sheet.write(&SystemDisk, &self.folder, &name, &text)
    }
}

/// The state that the thread owns.
struct MarkBook {
    lesson: Lesson,
    journals: Journals,
    sheets: Sheets,
    is_carried_on: bool,
    /// The lesson has changed since it was last written.
    is_changed: bool,
    trouble: Option<Trouble>,
    pupils_by_device: HashMap<IpAddr, usize>,
}

impl MarkBook {
    /// Carries on with the lesson that was open when the program last stopped, however long ago that was.
    fn open(scene: &Path, key: Key, writer: SheetWriter) -> Self {
        let folders = SystemDisk.saves_folders(folder_of(scene));
        let folder = folders.into_iter().next().unwrap_or_else(|| folder_of(scene).join("saves"));
        let sheets =
            Sheets { folder: std::path::absolute(&folder).unwrap_or(folder), name: lesson_name(scene), writer };
        let (journals, interrupted) = Journals::open(&sheets.folder, &sheets.name);
        let lesson = match interrupted {
            Some(mut lesson) if lesson.suits(&key) && lesson.room.phase != Phase::Ended => {
                lesson.carry_on(key, now());
                lesson
            }
            other => {
                _ = other.map(|lesson| journals.write_ended(&lesson));
                Lesson::new(key, now())
            }
        };
        let is_carried_on = !lesson.is_empty();
        let pupils_by_device = HashMap::new();
        let mut book =
            Self { lesson, journals, sheets, is_carried_on, is_changed: false, trouble: None, pupils_by_device };
        book.write();
        book
    }

    fn summary(&self) -> Arc<Summary> {
        Arc::new(Summary {
            version: rand::random(),
            lesson: self.lesson.clone(),
            is_carried_on: self.is_carried_on,
            folder: self.sheets.folder.clone(),
            scene_name: self.sheets.name.clone(),
            trouble: self.trouble.clone(),
        })
    }

    fn write(&mut self) {
        self.is_changed = false;
        self.trouble = self.sheets.write(&mut self.lesson);
        // A failure here is ignored: the sheet has the marks, and each report brings all of its pupil's replies again.
        _ = self.journals.write_open(&self.lesson);
    }

    fn keep(
        mut self,
        waiting: &mpsc::Receiver<Task>,
        publisher: &watch::Sender<Arc<Summary>>,
        announcer: &watch::Sender<()>,
    ) {
        loop {
            let first = match waiting.recv_timeout(RETRY) {
                Ok(task) => Some(task),
                Err(RecvTimeoutError::Timeout) if self.trouble.is_some() => None,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let tasks: Vec<_> = first.into_iter().chain(waiting.try_iter()).collect();
            let mut answers = Vec::new();
            let mut obeyed = Vec::new();
            let mut next_lesson = None;
            for task in tasks {
                match task {
                    Task::Take { delivery, answer } => answers.push((answer, self.take(*delivery))),
                    Task::SetKey(key) if self.lesson.register.has_key(&key) => {}
                    Task::SetKey(key) => {
                        self.lesson.set_key(key);
                        self.is_changed = true;
                    }
                    Task::Obey { lesson, order, done } => {
                        self.obey(&lesson, order);
                        obeyed.push(done);
                    }
                    Task::ChangeLesson { earlier, done } => {
                        next_lesson = Some(earlier);
                        obeyed.push(done);
                    }
                }
            }
            if self.is_changed || self.trouble.is_some() {
                self.write();
            }
            let is_stored = !matches!(self.trouble, Some(Trouble::Unwritable { .. }));
            // Keep the present lesson while its marks are in no file, or they would be lost.
            if let Some(earlier) = next_lesson.filter(|_| is_stored) {
                self.change_lesson(earlier);
            }
            publisher.send_replace(self.summary());
            if !obeyed.is_empty() {
                announcer.send_replace(());
            }
            for (answer, taken) in answers {
                _ = answer.send(taken.and_then(|mark| if is_stored { Ok(mark) } else { Err(Refusal::NotStored) }));
            }
            for done in obeyed {
                _ = done.send(());
            }
        }
    }

    fn take(&mut self, Delivery { report, lesson, device }: Delivery) -> Answer {
        if let Some(id) = lesson.filter(|id| *id != self.lesson.id) {
            return self.take_late(report, &id);
        }
        let is_new = self.lesson.register.pupil(&report.pupil).is_none();
        if let Some(device) = device.filter(|_| is_new && !self.lesson.room.is_door_closed) {
            let count = self.pupils_by_device.entry(device).or_default();
            if *count >= MOST_PUPILS_OF_A_DEVICE {
                return Err(Refusal::ClassIsFull);
            }
            *count += 1;
        }
        let (mark, has_changed) = add_to(&mut self.lesson, report)?;
        self.is_changed |= has_changed;
        Ok(mark)
    }

    /// Adds a report to the sheet of a lesson that has ended, marked by the key that the lesson ended with.
    fn take_late(&self, report: MarkReport, id: &str) -> Answer {
        let mut lesson = self.journals.ended_lesson(id).ok_or(Refusal::NoSuchLesson)?;
        let (mark, has_changed) = add_to(&mut lesson, report)?;
        if has_changed {
            if let Some(Trouble::Unwritable { .. }) = self.sheets.write(&mut lesson) {
                return Err(Refusal::NotStored);
            }
            _ = self.journals.write_ended(&lesson);
        }
        Ok(mark)
    }

    fn obey(&mut self, id: &str, order: Order) {
        if id == self.lesson.id {
            order.carry_out(&mut self.lesson, now());
            self.is_changed = true;
        } else if let Some(mut lesson) = self.journals.ended_lesson(id) {
            order.carry_out(&mut lesson, now());
            self.sheets.write(&mut lesson);
            _ = self.journals.write_ended(&lesson);
        }
    }

    /// An earlier lesson is carried on with only if the scene still has most of its questions.
    fn change_lesson(&mut self, earlier: Option<String>) {
        let key = self.lesson.register.key().clone();
        let next = match earlier {
            None => Lesson::new(key, now()),
            Some(id) => match self.journals.ended_lesson(&id) {
                Some(mut lesson) if id != self.lesson.id && lesson.suits(&key) => {
                    lesson.carry_on(key, now());
                    Lesson { room: Room::default(), ..lesson }
                }
                _ => return,
            },
        };
        let mut ended = std::mem::replace(&mut self.lesson, next);
        if !ended.is_empty() {
            ended.end();
            self.sheets.write(&mut ended);
            _ = self.journals.write_ended(&ended);
        }
        self.is_carried_on = !self.lesson.is_empty();
        self.pupils_by_device.clear();
        self.write();
    }
}
