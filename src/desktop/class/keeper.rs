//! The thread that stores a class's marks. It answers a report only once the mark is on the disk. Reports that arrive
//! during a write are written together in the next one, so that a slow disk does not build up a queue.

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::{oneshot, watch};

use super::lesson::{Lesson, MarkReport, Refusal};
use super::records::{Records, Trouble};
use crate::disk::SystemDisk;

/// How often to retry writing a sheet that is out of date.
const RETRY: Duration = Duration::from_secs(1);
/// Stops one device from filling the class. It is high because a router may put many pupils behind one address.
const MOST_PUPILS_OF_A_DEVICE: usize = 200;

/// The state of a class, as its teacher sees it.
pub struct Summary {
    pub lesson: Lesson,
    /// The lesson began before this run of the program.
    pub is_carried_on: bool,
    pub folder: PathBuf,
    /// The path of the sheet, which is created when the first pupil joins.
    sheet: Option<PathBuf>,
    /// The file name under which the sheet is downloaded, without its ending.
    pub sheet_name: String,
    pub trouble: Option<Trouble>,
}

impl Summary {
    /// The file that holds the latest marks, once there is one.
    pub fn newest_file(&self) -> Option<&Path> {
        match &self.trouble {
            Some(Trouble::Held { copy }) => Some(copy),
            _ => self.sheet.as_deref(),
        }
    }
}

/// The answer to a report: the id of the lesson that stored the mark, or why it was refused.
type Answer = Result<String, Refusal>;

enum Task {
    Take { report: MarkReport, device: Option<IpAddr>, answer: oneshot::Sender<Answer> },
    NewLesson { done: oneshot::Sender<()> },
}

/// A handle to the thread, which ends when the last handle is dropped.
#[derive(Clone)]
pub struct Keeper {
    tasks: mpsc::Sender<Task>,
    pub summary: watch::Receiver<Arc<Summary>>,
}

impl Keeper {
    pub fn start(scene: &Path, locale: &str) -> Self {
        let records = Records::new(SystemDisk, scene, locale);
        let interrupted = records.interrupted_lesson(now());
        let book = MarkBook {
            is_carried_on: interrupted.is_some(),
            lesson: interrupted.unwrap_or_else(|| Lesson::new(now())),
            records,
            is_changed: false,
            trouble: None,
            pupils_by_device: HashMap::new(),
        };
        let (tasks, waiting) = mpsc::channel();
        let (publisher, summary) = watch::channel(book.summary());
        std::thread::spawn(move || book.keep(&waiting, &publisher));
        Self { tasks, summary }
    }

    /// Stores a report. `device` is the address that sent it, or `None` for this computer.
    pub async fn take(&self, report: MarkReport, device: Option<IpAddr>) -> Answer {
        let (answer, answered) = oneshot::channel();
        _ = self.tasks.send(Task::Take { report, device, answer });
        answered.await.unwrap_or(Err(Refusal::NotStored))
    }

    /// Ends the lesson, and starts one with no pupils. The receiver completes once that is done.
    pub fn new_lesson(&self) -> oneshot::Receiver<()> {
        let (done, is_done) = oneshot::channel();
        _ = self.tasks.send(Task::NewLesson { done });
        is_done
    }
}

fn now() -> i64 {
    Timestamp::now().as_second()
}

/// The state that the thread owns.
struct MarkBook {
    lesson: Lesson,
    records: Records,
    is_carried_on: bool,
    /// The lesson has changed since it was last written.
    is_changed: bool,
    trouble: Option<Trouble>,
    pupils_by_device: HashMap<IpAddr, usize>,
}

impl MarkBook {
    fn summary(&self) -> Arc<Summary> {
        Arc::new(Summary {
            lesson: self.lesson.clone(),
            is_carried_on: self.is_carried_on,
            folder: self.records.folder.clone(),
            sheet: self.records.sheet_path().map(Path::to_owned),
            sheet_name: self.records.sheet_name(&self.lesson),
            trouble: self.trouble.clone(),
        })
    }

    fn keep(mut self, waiting: &mpsc::Receiver<Task>, publisher: &watch::Sender<Arc<Summary>>) {
        loop {
            let first = match waiting.recv_timeout(RETRY) {
                Ok(task) => Some(task),
                Err(RecvTimeoutError::Timeout) if self.trouble.is_some() => None,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let tasks: Vec<_> = first.into_iter().chain(waiting.try_iter()).collect();
            let mut answers = Vec::new();
            let mut ends = Vec::new();
            for task in tasks {
                match task {
                    Task::Take { report, device, answer } => answers.push((answer, self.take(report, device))),
                    Task::NewLesson { done } => ends.push(done),
                }
            }
            if std::mem::take(&mut self.is_changed) || self.trouble.is_some() {
                self.trouble = self.records.write(&self.lesson);
            }
            let is_stored = !matches!(self.trouble, Some(Trouble::Unwritable { .. }));
            let stored_in = if is_stored { Ok(self.lesson.id.clone()) } else { Err(Refusal::NotStored) };
            // Keep the present lesson while its marks are in no file, or they would be lost.
            if !ends.is_empty() && is_stored {
                self.start_new_lesson();
            }
            publisher.send_replace(self.summary());
            for (answer, taken) in answers {
                _ = answer.send(taken.and(stored_in.clone()));
            }
            for done in ends {
                _ = done.send(());
            }
        }
    }

    fn take(&mut self, report: MarkReport, device: Option<IpAddr>) -> Result<(), Refusal> {
        if let Some(device) = device.filter(|_| !self.lesson.has(&report.pupil)) {
            let count = self.pupils_by_device.entry(device).or_default();
            if *count >= MOST_PUPILS_OF_A_DEVICE {
                return Err(Refusal::ClassIsFull);
            }
            *count += 1;
        }
        self.is_changed |= self.lesson.take(report, now())?;
        Ok(())
    }

    fn start_new_lesson(&mut self) {
        self.records.close();
        self.lesson = Lesson::new(now());
        self.is_carried_on = false;
        self.trouble = None;
        self.pupils_by_device.clear();
    }
}
