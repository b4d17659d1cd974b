//! One spelling for each path, so that a file which is named in two ways goes into a pack once.

use std::path::{Component, Path, PathBuf};

use crate::bundled;
use crate::paths::folder_of;

/// A path made absolute, without `.` and `..`. The path of a bundled file stays relative.
pub fn tidied(path: &Path) -> PathBuf {
    let whole = if bundled::list(folder_of(path)).is_some() || bundled::list(path).is_some() {
        path.into()
    } else {
        std::path::absolute(path).unwrap_or(path.into())
    };
    let mut tidy = PathBuf::new();
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            Component::CurDir => {}
            other => tidy.push(other),
        }
    }
    tidy
}

/// A path relative to a folder, as a scene would write it. Both must have been tidied.
pub fn relative(folder: &Path, path: &Path) -> String {
    let shared = folder.iter().zip(path).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let steps: Vec<_> = up.chain(path.iter().skip(shared).map(|step| step.to_string_lossy())).collect();
    steps.join("/")
}
