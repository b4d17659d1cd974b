//! Runs the fuzzers' targets once, so that they keep compiling between runs of `./dev fuzz`.

#[path = "../fuzz/targets.rs"]
mod targets;

use crate::support::project;

#[test]
fn the_fuzzers_targets_take_whole_and_cut_files_without_a_panic() {
    for entry in std::fs::read_dir(project("tests/fixtures")).unwrap() {
        let path = entry.unwrap().path();
        if path.file_name().unwrap().to_string_lossy().starts_with("saved-game") {
            let game = std::fs::read(path).unwrap();
            targets::saved_game(&game);
            targets::saved_game(&game[..game.len() / 2]);
        }
    }
    let scene = std::fs::read(project("scenes/slide/slide.scene")).unwrap();
    targets::scene(&scene);
    targets::scene(&scene[..scene.len() / 2]);
}
