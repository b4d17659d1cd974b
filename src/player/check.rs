//! Finds every fault of a file's scenes: those of reading and starting them, and those of the files that they name.

use std::collections::HashSet;

use escena_lang::arrange::Arrange;
use escena_lang::assets::{is_picture_name, is_sound_name};
use escena_lang::diagnostic::{Message, Severity, Worded};
use escena_lang::scene::builtins::Builtin;
use escena_lang::scene::part::ITSELF;
use escena_lang::syntax::{Expr, Kind};
use glam::Vec2;

use crate::paper::{Order, PaperSize};
pub use crate::session::SCREENS;
use crate::{LoadedScene, Player};

/// The faults of every scene in a file, each once, and the file's own first. `start` starts the scene with a given number.
///
/// A fluid scene must fit windows of these `sizes`, such as [`SCREENS`].
pub fn faults_of(file: &str, sizes: &[Vec2], start: impl Fn(usize) -> Player) -> Vec<Worded> {
    let mut faults = Vec::new();
    let mut count = 1;
    let mut index = 0;
    while index < count {
        let mut player = start(index);
        faults.extend(player.take_diagnostics());
        faults.extend(faults_of_files(&player));
        if player.scene().is_some_and(|scene| scene.parts[ITSELF].has_paper_form) {
            faults.extend(player.worksheet(Order { size: PaperSize::A4, copies: 1, has_key: true, seed: 0 }).faults);
        }
        faults.extend(player.faults_of_layout(sizes));
        count = player.scene().map_or(count, |scene| scene.siblings);
        index += 1;
    }
    // Playing goes on without a file, but whoever checks a scene wants to know that it is not whole.
    for fault in faults.iter_mut().filter(|fault| fault.is_about_a_file) {
        fault.severity = Severity::Error;
    }
    let mut seen = HashSet::new();
    faults.retain(|fault| {
        let place = (!fault.is_about_a_file).then_some((fault.line, fault.column));
        seen.insert((fault.message.clone(), place))
    });
    faults.arrange_by_key(|fault| (fault.file != file, fault.file.clone(), fault.line, fault.column));
    faults
}

/// The faults of the files that a scene names, also of those that it has not yet used.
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
    for function in [Builtin::Load, Builtin::Lines, Builtin::Table] {
        for arguments in scene.code.calls_of(function) {
            let Some(Expr { kind: Kind::Text(name), span }) = arguments.first() else { continue };
            // A data file that is read later may be absent until then.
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
