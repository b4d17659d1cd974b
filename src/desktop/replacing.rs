//! Replaces a file whole or not at all, on a computer where other programs hold files and this one may be killed.

use std::collections::BTreeSet;
use std::fs::{
    File, {self},
};
use std::io::{
    Write, {self},
};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::disk::folder_of;

/// How the name of a temporary file starts and ends. The dot hides it from scenes and from packs.
const PREFIX: &str = ".escena-";
const SUFFIX: &str = ".tmp";
/// OneDrive and virus scanners hold a file for a moment after each change. These are the waits for one, in milliseconds.
const WAITS: [u64; 7] = [10, 20, 40, 80, 150, 300, 400];
/// No save takes this long.
const LONGEST_SAVE: Duration = Duration::from_secs(600);

/// A set of paths that all threads share.
struct Paths(Mutex<BTreeSet<PathBuf>>);

impl Paths {
    /// Puts a path in or takes it out, and tells whether it was in.
    fn set(&self, path: &Path, is_in: bool) -> bool {
        let mut paths = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if is_in { !paths.insert(path.into()) } else { paths.remove(path) }
    }
}

/// The folders that this run has cleared of leftovers.
static SWEPT: Paths = Paths(Mutex::new(BTreeSet::new()));
/// The files that were still held after every wait, as a sheet that is open in Excel is. They are not waited for again.
static HELD_FOR_LONG: Paths = Paths(Mutex::new(BTreeSet::new()));

/// Makes the folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    if !SWEPT.set(folder, true) {
        remove_leftovers(folder);
    }
    // tempfile's own way of opening it would make it private on Unix, and mark it as temporary on Windows.
    let mut file =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    // The lock ends with the program, which is how another run can tell a leftover from a save in progress.
    _ = file.as_file().try_lock();
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    // Windows says that access is denied when it is the old file that is held.
    let is_held =
        |error: &io::Error| is_shared(error) || (cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied);
    with_patience(path, is_held, || fs::rename(file.path(), path))?;
    file.disable_cleanup(true);
    Ok(())
}

/// Opens a file to read it.
pub fn open(path: &Path) -> io::Result<File> {
    with_patience(path, is_shared, || File::open(path))
}

/// Whether an error says that another program has the file.
fn is_shared(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    error.kind() == io::ErrorKind::ResourceBusy
        || (cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION)))
}

/// Tries something on a file, and again after each of the waits for as long as it is held.
fn with_patience<T>(
    path: &Path,
    is_held: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let mut result = attempt();
    if !HELD_FOR_LONG.set(path, false) {
        for wait in WAITS {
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
        // An empty one may be about to be locked.
        if is_old || (about.len() > 0 && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())) {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries a file that is held for so many attempts. Gives whether that worked, and after how many.
    fn try_held(path: &str, kind: io::ErrorKind, held_for: usize) -> (bool, usize) {
        let mut attempts = 0;
        let result = with_patience(Path::new(path), is_shared, || {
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
