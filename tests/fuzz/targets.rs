//! What the fuzzers call.

use std::rc::Rc;

use escena_lang::assets::{Assets, decode_text};
use escena_lang::diagnostic::Language;
use escena_lang::scene::{self, convert::convert};
use escena_lang::syntax::{Dialect, markup};
use escena_player::saved_game::SavedGame;
use escena_vm::Machine;

/// Parses, compiles and converts a page or a scene file, and words its faults.
pub fn scene(bytes: &[u8]) {
    let (text, assets) = (decode_text(bytes), Rc::new(Assets::without_files()));
    let (scene, mut report) = scene::load("a", &text, 0, &assets, Language::English);
    if !report.has_errors() {
        _ = Machine::new(&scene.code, ".".into(), assets.clone(), 0);
        convert(
            &scene,
            0,
            if scene.dialect == Dialect::Page { Dialect::Scene } else { Dialect::Page },
            &assets,
            &mut report,
        );
    }
    report.take().iter().for_each(|fault| _ = fault.word(&scene.sources, Language::English).for_terminal());
    markup::parse(&text);
}

/// Whatever loads must load again once it has been saved.
pub fn saved_game(bytes: &[u8]) {
    if let Ok(game) = SavedGame::parse(&decode_text(bytes), "a") {
        assert!(SavedGame::parse(&game.to_text(), "a").is_ok());
    }
}
