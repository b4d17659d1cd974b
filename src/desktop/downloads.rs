//! The window's disk. OneDrive and iCloud list files that are only online, and reading one blocks until it has been
//! downloaded. Here such a read fails at once, while another thread downloads the file. The file's stamp changes when
//! the download ends, so the scene reloads as it would for any changed file.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use escena_lang::assets::{Disk, FileReader, hash_of};
use escena_lang::diagnostic::Language;

use super::disk::SystemDisk;
use crate::words::Phrase;

/// The delay before retrying a download that has failed, as when there is no network.
const RETRY: Duration = Duration::from_secs(5);

/// A service that keeps files online.
trait Cloud: Send + Sync {
    fn is_only_online(&self, path: &Path) -> bool;
    /// Downloads a file, and blocks until it is on this computer.
    fn fetch(&self, path: &Path) -> io::Result<()>;
}

struct SystemCloud;

impl Cloud for SystemCloud {
    #[cfg(windows)]
    fn is_only_online(&self, path: &Path) -> bool {
        use std::os::windows::fs::MetadataExt;
        const OFFLINE: u32 = 0x1000;
        const RECALL_ON_OPEN: u32 = 0x4_0000;
        const RECALL_ON_DATA_ACCESS: u32 = 0x40_0000;
        let marks = OFFLINE | RECALL_ON_OPEN | RECALL_ON_DATA_ACCESS;
        fs::metadata(path).is_ok_and(|about| about.is_file() && about.file_attributes() & marks != 0)
    }

    #[cfg(target_os = "macos")]
    fn is_only_online(&self, path: &Path) -> bool {
        use std::os::macos::fs::MetadataExt;
        const DATALESS: u32 = 0x4000_0000;
        fs::metadata(path).is_ok_and(|about| about.is_file() && about.st_flags() & DATALESS != 0)
    }

    #[cfg(not(any(windows, target_os = "macos")))]
    fn is_only_online(&self, _: &Path) -> bool {
        false
    }

    fn fetch(&self, path: &Path) -> io::Result<()> {
        io::copy(&mut File::open(path)?, &mut io::sink()).map(drop)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Download {
    Awaited,
    /// The file can be read, even if the service still marks it as only online.
    Done,
}

/// The state that the window's thread shares with the download thread.
struct DownloadState {
    cloud: Box<dyn Cloud>,
    files: Mutex<HashMap<PathBuf, Download>>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl DownloadState {
    fn files(&self) -> MutexGuard<'_, HashMap<PathBuf, Download>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Downloads files until the window closes. Files requested together are announced together, to cause one reload.
    fn fetch_all(&self, queue: &Receiver<PathBuf>) {
        let mut failed = Vec::new();
        loop {
            let first = match queue.recv_timeout(RETRY) {
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let wanted = first.into_iter().chain(std::mem::take(&mut failed)).chain(queue.try_iter());
            let done: Vec<_>;
            (done, failed) =
                wanted.partition(|path| self.cloud.fetch(path).is_ok() || !self.cloud.is_only_online(path));
            if !done.is_empty() {
                self.files().extend(done.into_iter().map(|path| (path, Download::Done)));
                (self.wake)();
            }
        }
    }
}

pub struct Downloads {
    language: Language,
    shared: Arc<DownloadState>,
    /// The queue of the download thread, which starts at the first request.
    queue: OnceCell<Sender<PathBuf>>,
}

impl Downloads {
    /// `wake` is called from the download thread when files have arrived.
    pub fn new(language: Language, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self::from(SystemCloud, language, wake)
    }

    fn from(cloud: impl Cloud + 'static, language: Language, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let shared = DownloadState { cloud: Box::new(cloud), files: Mutex::default(), wake: Box::new(wake) };
        Self { language, shared: shared.into(), queue: OnceCell::new() }
    }

    /// Whether a requested file has yet to arrive.
    pub fn is_busy(&self) -> bool {
        self.shared.files().values().any(|download| *download == Download::Awaited)
    }

    fn is_absent(&self, path: &Path) -> bool {
        let is_marked = self.shared.cloud.is_only_online(path);
        let mut files = self.shared.files();
        match files.get(path) {
            Some(Download::Awaited) => true,
            Some(Download::Done) => {
                // Forget the download, since the service may later move the file back online to free space.
                if !is_marked {
                    files.remove(path);
                }
                false
            }
            None => is_marked,
        }
    }

    fn ask_for(&self, path: &Path) {
        if self.shared.files().insert(path.into(), Download::Awaited) == Some(Download::Awaited) {
            return;
        }
        let queue = self.queue.get_or_init(|| {
            let (sender, queue) = mpsc::channel();
            let shared = self.shared.clone();
            std::thread::spawn(move || shared.fetch_all(&queue));
            sender
        });
        _ = queue.send(path.into());
    }
}

impl Disk for Downloads {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        // A file that is too large is refused without being downloaded.
        if self.is_absent(path) && fs::metadata(path)?.len() <= limit {
            self.ask_for(path);
            return Err(io::Error::new(io::ErrorKind::WouldBlock, Phrase::OnlyOnline.words(self.language)));
        }
        SystemDisk.read(path, limit)
    }

    fn reader(&self, path: &Path) -> Option<FileReader> {
        if self.is_absent(path) { None } else { SystemDisk.reader(path) }
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        SystemDisk.list(folder)
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        // A file's real stamp may change many times during its download, so use a fixed one until then.
        SystemDisk.stamp(path).map(|stamp| if self.is_absent(path) { hash_of("absent") } else { stamp })
    }

    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf> {
        SystemDisk.saves_folders(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        SystemDisk.write(path, bytes)
    }

    fn is_away_from_scene(&self, file: &Path, scene_folder: &Path) -> bool {
        SystemDisk.is_away_from_scene(file, scene_folder)
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use escena_author::{App, playing};
    use escena_player::{IfUnsaved, Player};

    use super::*;
    use crate::desktop::Desktop;

    /// A cloud in which every file is online, and downloads block until the test drops the channel's sender.
    struct SlowCloud(Mutex<Receiver<()>>);

    impl Cloud for SlowCloud {
        fn is_only_online(&self, path: &Path) -> bool {
            path.is_file()
        }

        fn fetch(&self, _: &Path) -> io::Result<()> {
            _ = self.0.lock().unwrap().recv();
            Ok(())
        }
    }

    #[test]
    fn a_scene_starts_without_its_online_files_and_takes_them_up_when_they_come() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.scene");
        fs::write(folder.path().join("words.txt"), "one\ntwo").unwrap();
        let start =
            |app: &App, text: &str| Player::new(playing::setup(app, Rc::new(Desktop::default()), &path, 0, 0), text);
        let text = "Scene title=[words.long]/[runs] keeps=runs\nA_01 words := lines('words.txt')\nA_02 runs := 0\n";
        drop(start(&crate::disk::app("en"), &text.replace("runs := 0", "runs := 7")));

        let (network, slow) = mpsc::channel();
        let (wake, woken) = mpsc::channel();
        let disk = Rc::new(Downloads::from(SlowCloud(slow.into()), Language::English, move || _ = wake.send(())));
        let app = App { disk: disk.clone(), ..crate::disk::app("en") };
        let mut player = start(&app, text);
        assert!(player.take_diagnostics().iter().any(|fault| fault.message.contains("being downloaded")));
        assert_eq!((player.title().as_str(), player.changes()), ("0/0", None));

        drop(network);
        while disk.is_busy() {
            woken.recv().unwrap();
        }
        assert!(player.changes().is_some());
        player.reload(text, IfUnsaved::Ask);
        assert_eq!(player.title(), "2/0");
        // The earlier run's kept values were not downloaded in time, and must not have been overwritten.
        drop(player);
        assert_eq!(start(&app, text).title(), "2/7");
    }
}
