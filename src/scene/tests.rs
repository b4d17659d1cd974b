//! No text makes the compiler panic.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::assets::Assets;
use crate::diagnostic::{Language, Report};
use crate::syntax::markup;
use crate::vm::Machine;

const SCENES: [&str; 4] = [
    include_str!("../../scenes/slide/slide.scene"),
    include_str!("../../tests/pictures/text.scene"),
    include_str!("../../tests/scenes/controls.htm"),
    include_str!("../../tests/scenes/macro.htm"),
];

const PIECES: &str = "( ) [ ] { } ' \" | |* \\ \\n \\u \\${ \\frac{ {\\rtf1\\uc0 {\\expr ; , . .. : := = ? - ^ ² # // & &squot; &#0; < > <param </ajs> é ‘ ” … \u{301} 🎲 \
                      if else for while return local not A_1 Scene type=macro like= 1e999 x";

/// Compiles a text, and words every fault.
fn compile(text: &str) {
    let (assets, mut report) = (std::rc::Rc::new(Assets::without_files()), Report::default());
    let loaded = super::load("a", text, 0, &assets, Language::Spanish, &mut report);
    assert!(loaded.is_ok() || report.has_errors());
    let sources = loaded.as_ref().map_or_else(|sources| sources, |scene| &scene.sources);
    report
        .take()
        .iter()
        .for_each(|fault| assert!(fault.word(sources, Language::English).for_terminal().starts_with("a:")));
    loaded.iter().for_each(|scene| drop(Machine::new(&scene.code, assets.clone(), 0)));
    markup::parse(text);
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_compiles_or_has_an_error(text in any::<String>(), start in prop::sample::select(vec!["", "A_1 a := ", "A_1 f() {", "G_1 type=text text="])) {
        compile(&format!("{start}{text}"));
    }

    #[test]
    fn a_spoiled_scene_compiles_or_has_an_error(
        scene in prop::sample::select(SCENES.to_vec()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..9usize, prop::sample::select(PIECES.split(' ').chain([" ", "\n"]).collect::<Vec<_>>())), 1..30),
    ) {
        let mut text = scene.to_owned();
        for (place, length, piece) in changes {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        compile(&text);
    }
}
