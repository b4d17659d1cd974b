//! The map editor's scene, against a plain grid whose ids are found by counting.

use crate::support::Desk;

const SCENE: &str = "tiles.scene";

#[test]
#[cfg(target_os = "linux")]
fn an_export_that_cannot_reach_its_pictures_gets_copies() {
    let (bundled, linked) = (Desk::new(), Desk::with("scenes/tiles"));
    std::os::unix::fs::symlink("elsewhere", linked.path("saves")).unwrap();
    for (desk, scene) in [(bundled, "tiles"), (linked, SCENE)] {
        desk.play(scene, "key Ctrl+e\nkey Enter");
        let folder = std::fs::read_dir(desk.path("../data/escena/saves")).unwrap().next().unwrap().unwrap().path();
        let map = tiled::Loader::new().load_tmx_map(folder.join("noname.tmx")).unwrap();
        let picture =
            |id| std::fs::read(&map.tilesets()[0].get_tile(id).unwrap().image.as_ref().unwrap().source).unwrap();
        for (id, name) in [(0, "01-grass.png"), (9, "10-tower.png")] {
            assert!(picture(id) == std::fs::read(crate::support::project("scenes/tiles/summer").join(name)).unwrap());
        }
    }
}
