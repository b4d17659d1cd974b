//! The teacher's own scenes that the window has opened, latest first.
//!
//! They are kept in a text file, whose first line names its format, with a path on each of the others.

use std::path::{Path, PathBuf};

use escena_author::App;

const FIRST_LINE: &str = "escena recent scenes 1";
const MOST_KEPT: usize = 20;

fn file() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("escena").join("recent.txt"))
}

fn paths_in(text: &str) -> Vec<PathBuf> {
    text.strip_prefix(FIRST_LINE)
        .unwrap_or_default()
        .lines()
        .filter(|line| !line.is_empty())
        .map(PathBuf::from)
        .collect()
}

/// All that have been noted, also those on a stick that is not plugged in.
fn noted(app: &App) -> Vec<PathBuf> {
    file().and_then(|file| app.read(&file).ok()).map(|text| paths_in(&text)).unwrap_or_default()
}

pub fn scenes(app: &App) -> Vec<PathBuf> {
    noted(app).into_iter().filter(|path| path.is_file()).collect()
}

/// The list is a convenience, so a failure to write it is not reported.
pub fn note(app: &App, scene: &Path) {
    let (Some(file), Ok(scene)) = (file(), std::path::absolute(scene)) else { return };
    let earlier = noted(app).into_iter().filter(|path| *path != scene).take(MOST_KEPT - 1);
    let lines: Vec<_> = std::iter::once(scene.clone()).chain(earlier).map(|path| path.display().to_string()).collect();
    _ = app.disk.write(&file, format!("{FIRST_LINE}\n{}\n", lines.join("\n")).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read() {
        let paths = paths_in(include_str!("../../tests/fixtures/recent-1.txt"));
        assert_eq!(paths, [Path::new("C:\\Clases\\la casa.scene"), Path::new("/lessons/water.scene")]);
    }
}
