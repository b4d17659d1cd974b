//! No text makes the compiler panic.

use escena_lang::assets::Assets;
use escena_lang::diagnostic::Language;
use escena_lang::syntax::markup;
use proptest::prelude::*;

use crate::Machine;

const SCENES: [&str; 4] = [
    include_str!("../../../scenes/slide/slide.scene"),
    include_str!("../../../tests/pictures/text.scene"),
    include_str!("../../../tests/scenes/controls.htm"),
    include_str!("../../../tests/scenes/macro.htm"),
];

const PIECES: &str = "( ) [ ] { } ' \" | |* \\ \\n \\u \\${ \\frac{ {\\rtf1\\uc0 {\\expr ; , . .. : := = ? - ^ ² # // & &squot; &#0; < > <param </ajs> é ‘ ” … \u{301} 🎲 \
                      if else for while return local not A_1 Scene type=macro like= 1e999 x";

/// Compiles a text, and words every fault.
fn compile(text: &str) {
    let assets = std::rc::Rc::new(Assets::without_files());
    let (scene, mut report) = escena_lang::scene::load("a", text, 0, &assets, Language::Spanish);
    if !report.has_errors() {
        _ = Machine::new(&scene.code, ".".into(), assets.clone(), 0);
    }
    for fault in report.take() {
        assert!(fault.word(&scene.sources, Language::English).for_terminal().starts_with("a:"));
    }
    markup::parse(text);
}

proptest! {
    #![proptest_config(super::forms::config(600))]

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
