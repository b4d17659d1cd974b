//! Chooses what the program carries of the folder `scenes`.

use std::path::Path;
use std::{fs, io};

/// Whether an item was left there by playing or editing a scene, or by the system.
fn is_stray(name: &str) -> bool {
    let name = name.to_lowercase();
    ["saves", "thumbs.db", "desktop.ini"].contains(&&*name)
        || name.starts_with(['.', '~'])
        || name.ends_with('~')
        || name.ends_with(".bak")
}

/// Makes `to` a copy of the folder `from`, without its stray items.
pub fn copy_clean(from: &Path, to: &Path) -> io::Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if is_stray(&name.to_string_lossy()) {
            continue;
        }
        if from.join(&name).is_dir() {
            copy_clean(&from.join(&name), &to.join(&name))?;
        } else {
            fs::write(to.join(&name), fs::read(from.join(&name))?)?;
        }
    }
    Ok(())
}
