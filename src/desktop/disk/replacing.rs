//! Replaces a file atomically, even when other programs hold files open or this program is killed midway.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use escena_author::paths::folder_of;

/// How the name of a temporary file starts and ends. The dot hides it from scenes and from packs.
const PREFIX: &str = ".escena-";
const SUFFIX: &str = ".tmp";
/// The delays between retries, in milliseconds. OneDrive and virus scanners hold a file briefly after each change.
const RETRY_DELAYS: [u64; 7] = [10, 20, 40, 80, 150, 300, 400];
/// A temporary file older than this is a leftover, since no save takes so long.
const LONGEST_SAVE: Duration = Duration::from_secs(600);

/// A set of paths that all threads share.
struct PathSet(Mutex<BTreeSet<PathBuf>>);

impl PathSet {
    /// Adds or removes a path, and returns whether it was in the set before.
    fn set(&self, path: &Path, is_in: bool) -> bool {
        let mut paths = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if is_in { !paths.insert(path.into()) } else { paths.remove(path) }
    }
}

/// The folders that this run has cleared of leftovers.
static SWEPT: PathSet = PathSet(Mutex::new(BTreeSet::new()));
/// The files that were still held after every retry, such as a sheet open in Excel. Later attempts do not wait for them.
static HELD_FOR_LONG: PathSet = PathSet(Mutex::new(BTreeSet::new()));

/// Writes `bytes` to a temporary file and renames that to `path`. It creates the folder if it is missing.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    if !SWEPT.set(folder, true) {
        remove_leftovers(folder);
    }
    // tempfile's own way of creating the file would make it private on Unix, and mark it as temporary on Windows.
    let mut file =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    // The lock is released when the program ends, which lets another run tell a leftover from a save in progress.
    _ = file.as_file().try_lock();
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    // Windows reports "access denied" when another program holds the file that is being replaced.
    let is_held = |error: &io::Error| {
        is_sharing_error(error) || (cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied)
    };
    with_retries(path, is_held, || fs::rename(file.path(), path))?;
    file.disable_cleanup(true);
    Ok(())
}

/// Opens a file for reading, retrying while another program holds it.
pub fn open(path: &Path) -> io::Result<File> {
    with_retries(path, is_sharing_error, || File::open(path))
}

/// Whether an error means that another program holds the file.
fn is_sharing_error(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    error.kind() == io::ErrorKind::ResourceBusy
        || (cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION)))
}

/// Runs `attempt`, and retries after each of `RETRY_DELAYS` for as long as the file is held.
fn with_retries<T>(
    path: &Path,
    is_held: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let mut result = attempt();
    if !HELD_FOR_LONG.set(path, false) {
        for wait in RETRY_DELAYS {
            if !result.as_ref().is_err_and(&is_held) {
                break;
            }
            std::thread::sleep(Duration::from_millis(wait));
            result = attempt();
        }
    }
    HELD_FOR_LONG.set(path, result.as_ref().is_err_and(&is_held));
    result
}

/// Removes the temporary files of saves that were killed.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let Some(about) = is_ours.then(|| entry.metadata().ok()).flatten().filter(fs::Metadata::is_file) else {
            continue;
        };
        let is_old = about.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LONGEST_SAVE));
        // An empty file may belong to a save that has just created it, and has yet to lock it.
        if is_old || (about.len() > 0 && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())) {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Retries on a file that is held for `held_for` attempts. Returns whether that succeeded, and the attempts made.
    fn try_held(path: &str, kind: io::ErrorKind, held_for: usize) -> (bool, usize) {
        let mut attempts = 0;
        let result = with_retries(Path::new(path), is_sharing_error, || {
            attempts += 1;
            if attempts > held_for { Ok(()) } else { Err(kind.into()) }
        });
        (result.is_ok(), attempts)
    }

    #[test]
    fn a_file_that_is_held_is_waited_for_but_not_at_every_save() {
        let busy = io::ErrorKind::ResourceBusy;
        assert_eq!(try_held("scanned", busy, 3), (true, 4));
        assert_eq!(try_held("full", io::ErrorKind::StorageFull, 3), (false, 1));
        assert_eq!(try_held("in Excel", busy, 100), (false, 8));
        assert_eq!(try_held("in Excel", busy, 100), (false, 1));
        assert_eq!(try_held("in Excel", busy, 0), (true, 1));
        assert_eq!(try_held("in Excel", busy, 1), (true, 2));
    }

    #[test]
    fn a_save_removes_what_a_killed_one_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in [".escena-killed.tmp", ".escena-in-use.tmp", ".other.tmp"] {
            fs::write(path(name), "half").unwrap();
        }
        let in_use = File::open(path(".escena-in-use.tmp")).unwrap();
        in_use.lock().unwrap();
        replace(&path("game"), b"whole").unwrap();
        let names: BTreeSet<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(Vec::from_iter(names), [".escena-in-use.tmp", ".other.tmp", "game"]);
    }
}
