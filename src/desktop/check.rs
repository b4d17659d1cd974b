//! `escena check`: compiles and starts scenes, and looks for every file that they name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use escena_lang::assets::{is_picture_name, is_sound_name};
use escena_lang::diagnostic::{Message, Severity, Worded};
use escena_lang::scene::builtins::{Builtin, Filing};
use escena_lang::syntax::{Expr, Kind};
use escena_player::{LoadedScene, Player};

use super::context::{App, Done, Stop};
use super::playing;
use super::terminal::{report, say};

/// The faults in the files that a scene names, including files that it has not opened yet.
fn faults_of_files(player: &Player) -> Vec<Worded> {
    let scenes = player.scenes();
    let Some(LoadedScene { scene, assets, .. }) = scenes.first() else { return Vec::new() };
    let mut faults = Vec::new();
    for (name, span) in &scene.files {
        let missing = if is_picture_name(name) || name.starts_with("data:") {
            assets.picture(name).err()
        } else if is_sound_name(name) {
            assets.sound(name).err()
        } else {
            assets.find_file(name).err()
        };
        faults.extend(missing.map(|missing| missing.at(*span)));
    }
    for function in [Filing::Load, Filing::Lines, Filing::Table] {
        for arguments in scene.code.calls_of(Builtin::File(function)) {
            let Some(Expr { kind: Kind::Text(name), span }) = arguments.first() else { continue };
            // A missing data file is no fault here: it may be created before the scene reads it.
            let too_big = assets.text(name).err().filter(|fault| matches!(fault.message, Message::FileTooBig { .. }));
            faults.extend(too_big.map(|fault| fault.at(*span)));
        }
    }
    if !scene.habits.gifs_stand_still {
        for (name, fault) in assets.films_too_big() {
            let named = scene.files.iter().find(|(own, _)| **own == *name);
            faults.push(fault.at(named.map_or(scene.settings.span, |(_, span)| *span)));
        }
    }
    faults.iter().map(|fault| fault.word(&scene.sources, player.language())).collect()
}

/// The faults of every scene in a file, without duplicates. Those in the file itself come first.
fn faults_of(app: &App, path: &Path) -> Vec<Worded> {
    let text = match app.read(path) {
        Ok(text) => text,
        Err(error) => return vec![*error],
    };
    let mut faults = Vec::new();
    let mut count = 1;
    let mut index = 0;
    while index < count {
        let mut player = playing::read_only(app, path, &text, index);
        faults.extend(player.take_diagnostics());
        faults.extend(faults_of_files(&player));
        count = player.scene().map_or(count, |scene| scene.siblings);
        index += 1;
    }
    // A missing file is only a warning while playing, but a scene that passes `check` must be complete.
    for fault in faults.iter_mut().filter(|fault| fault.is_about_a_file) {
        fault.severity = Severity::Error;
    }
    let mut seen = HashSet::new();
    faults.retain(|fault| {
        let place = (!fault.is_about_a_file).then_some((fault.line, fault.column));
        seen.insert((fault.message.clone(), place))
    });
    faults.sort_by_key(|fault| (fault.file != path.to_string_lossy(), fault.file.clone(), fault.line, fault.column));
    faults
}

pub fn check(app: &App, scenes: &[PathBuf], as_json: bool) -> Done {
    let faults: Vec<_> = scenes.iter().flat_map(|scene| faults_of(app, &app.locate(scene))).collect();
    if as_json {
        for fault in &faults {
            say(serde_json::to_string(fault).unwrap_or_default());
        }
    } else {
        report(&faults);
    }
    if faults.iter().any(Worded::is_error) { Err(Stop::Reported) } else { Ok(()) }
}
