//! `escena check`: compiles and starts scenes, and looks for every file that they name.

use std::path::{Path, PathBuf};

use escena_lang::diagnostic::Worded;
use glam::Vec2;

use super::context::{App, Done, Stop};
use super::playing;
use super::terminal::{report, say};

fn faults_of(app: &App, path: &Path, size: Option<Vec2>) -> Vec<Worded> {
    match app.read(path) {
        Ok(text) => escena_player::check::faults_of(&path.to_string_lossy(), size, |index| {
            playing::read_only(app, path, &text, index)
        }),
        Err(error) => vec![*error],
    }
}

pub fn check(app: &App, scenes: &[PathBuf], as_json: bool, size: Option<Vec2>) -> Done {
    let faults: Vec<_> = scenes.iter().flat_map(|scene| faults_of(app, &app.locate(scene), size)).collect();
    if as_json {
        for fault in &faults {
            say(serde_json::to_string(fault).unwrap_or_default());
        }
    } else {
        report(&faults);
    }
    if faults.iter().any(Worded::is_error) { Err(Stop::Reported) } else { Ok(()) }
}
