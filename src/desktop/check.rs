//! `escena check`: compiles and starts scenes, and looks for every file that they name.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use escena_author::terminal::{report, say};
use escena_author::{App, Done, Stop, playing};
use escena_lang::diagnostic::Worded;
use escena_player::check::SCREENS;
use escena_player::words::Label;
use glam::Vec2;

/// The faults of a file, and how each of its lists has been read.
fn faults_of(app: &App, path: &Path, size: Option<Vec2>) -> (Vec<Worded>, Vec<String>) {
    let text = match app.read(path) {
        Ok(text) => text,
        Err(error) => return (vec![*error], Vec::new()),
    };
    let notes = RefCell::new(Vec::new());
    let faults = escena_player::check::faults_of(
        &path.to_string_lossy(),
        if size.is_some() { size.as_slice() } else { &SCREENS },
        |index| {
            let player = playing::read_only(app, path, &text, index);
            notes.borrow_mut().extend(playing::list_notes(&player));
            player
        },
    );
    (faults, notes.into_inner())
}

pub fn check(app: &App, scenes: &[PathBuf], as_json: bool, size: Option<Vec2>) -> Done {
    let (faults, notes): (Vec<_>, Vec<_>) = scenes.iter().map(|scene| faults_of(app, &app.locate(scene), size)).unzip();
    let faults = faults.concat();
    if as_json {
        for fault in &faults {
            say(serde_json::to_string(fault).unwrap_or_default());
        }
    } else {
        notes.concat().into_iter().for_each(|text| app.inform(Label::OfThePlatform { text }));
        report(&faults);
    }
    if faults.iter().any(Worded::is_error) { Err(Stop::Reported) } else { Ok(()) }
}
