//! What the program carries inside it.

#[path = "../../src/author/build/copy.rs"]
mod scenes;

use crate::support::Desk;

#[test]
fn what_playing_leaves_among_the_scenes_is_not_built_in() {
    let desk = Desk::new();
    let stray = ["cube/saves/mine.cub", "cube/.DS_Store", "cube/cube.scene.1.bak"];
    for file in stray.iter().chain(&["cube/cube.scene"]) {
        desk.write(&format!("from/{file}"), "text");
    }
    desk.write("to/removed.scene", "");
    scenes::copy_clean(&desk.path("from"), &desk.path("to")).unwrap();
    assert_eq!(desk.read("to/cube/cube.scene"), "text");
    for file in stray.iter().chain(&["removed.scene"]) {
        assert!(!desk.path("to").join(file).exists(), "{file}");
    }
}
