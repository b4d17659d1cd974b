//! Reports a panic: writes a file that the user can send, and a message that says where the file is and what has become
//! of their work. The window has no console on Windows, so there the message is also a dialog.

use std::backtrace::Backtrace;
use std::io::Write;
use std::panic::{AssertUnwindSafe, PanicHookInfo};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use escena_lang::assets::Disk;
use escena_lang::diagnostic::Language;

use super::disk::{SystemDisk, documents_folder, free_path};
use crate::words::CrashNews;

/// The most panics that go in the report. A thread that serves a class could panic at every request.
const MOST_REPORTED: usize = 5;

/// How the user is told of a panic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AlertBy {
    Terminal,
    /// A dialog, as well as the terminal if there is one.
    Dialog,
}

/// The record of this run's panics.
struct Crash {
    /// The message and the backtrace of each panic.
    panics: Vec<String>,
    /// The latest panic's message, which is shown if no report can be written.
    summary: String,
    report: Option<PathBuf>,
    work: Option<CrashNews>,
}

static CRASH: Mutex<Crash> = Mutex::new(Crash { panics: Vec::new(), summary: String::new(), report: None, work: None });

fn crash() -> MutexGuard<'static, Crash> {
    CRASH.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Crash {
    /// Writes the report at once, since unwinding may yet abort the program. The report omits the scene's text and values.
    fn record(&mut self, panic: &PanicHookInfo, language: Language) {
        if self.panics.len() >= MOST_REPORTED {
            return;
        }
        let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
        self.summary = format!("escena {} ({system}, {processor}) {panic}", env!("CARGO_PKG_VERSION"));
        self.panics.push(format!("{}\n\n{}", self.summary, Backtrace::force_capture()));
        let now = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system());
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        let text = format!("{}\n{arguments:?}\n\n{}", now.strftime("%Y-%m-%d %H:%M:%S"), self.panics.join("\n"));
        let name = format!("{} {}", CrashNews::ReportName.words(language), now.strftime("%Y-%m-%d"));
        let new_paths = [documents_folder(), std::env::temp_dir()].map(|folder| free_path(&folder, &name, ".txt"));
        let mut paths = self.report.take().into_iter().chain(new_paths);
        self.report = paths.find(|path| SystemDisk.write(path, text.as_bytes()).is_ok());
    }

    fn message(&self, opening: CrashNews, language: Language) -> String {
        let request = match &self.report {
            Some(path) => CrashNews::SendReport { file: path.display().to_string() },
            None => CrashNews::SendText { details: self.summary.clone() },
        };
        let sentences = [Some(&opening), self.work.as_ref(), Some(&request)].into_iter().flatten();
        sentences.map(|sentence| sentence.words(language)).collect::<Vec<_>>().join("\n\n")
    }
}

/// Shows the system's error dialog, and waits until it is closed.
pub fn show_error(message: String) {
    rfd::MessageDialog::new().set_title("escena").set_level(rfd::MessageLevel::Error).set_description(message).show();
}

/// Runs a command. If this thread panics, it tells the user and returns `None`.
///
/// A panic on another thread leaves the command running, so the user is told of it at once, and asked to save.
pub fn guard<T>(language: Language, alert_by: AlertBy, command: impl FnOnce() -> T) -> Option<T> {
    let own_thread = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        let mut crash = crash();
        let is_first = crash.panics.is_empty();
        crash.record(panic, language);
        if is_first && std::thread::current().id() != own_thread {
            let message = crash.message(CrashNews::PartStopped, language);
            _ = writeln!(std::io::stderr(), "{message}");
            if alert_by == AlertBy::Dialog {
                _ = std::thread::Builder::new().spawn(|| show_error(message));
            }
        }
    }));
    let result = std::panic::catch_unwind(AssertUnwindSafe(command)).ok();
    if result.is_none() {
        let message = crash().message(CrashNews::Stopped, language);
        _ = writeln!(std::io::stderr(), "{message}");
        if alert_by == AlertBy::Dialog {
            show_error(message);
        }
    }
    result
}

/// Adds to the crash message a sentence on what has become of the user's work.
pub fn tell_of_work(news: CrashNews) {
    crash().work = Some(news);
}

/// Panics if `ESCENA_PANIC_ON` names this file, so that tests can cause a real panic. Release builds leave it out.
#[cfg(debug_assertions)]
pub fn panic_if_asked(path: &std::path::Path) {
    if std::env::var_os("ESCENA_PANIC_ON").is_some_and(|name| path.file_name() == Some(&name)) {
        panic!("a test has asked for this panic");
    }
}
