//! Marks, packs that are zips, and starting the server, with a stand-in for the player. `tests/web` plays the results.

use std::collections::BTreeMap;
use std::io::Read;
use std::net::TcpListener;

use resvg::usvg::roxmltree::Document;

use crate::support::{Desk, Ran};

const MARKED: &str = "Scene score=points max-score=10\nA_01 points := 0\n";

fn with_player(scene: &str, text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("player.js", "player()").write(scene, text);
    desk
}

fn pack_scorm(desk: &Desk, output: &str) -> Ran {
    desk.escena(&["pack", "a.scene", "--scorm", "--player", "player.js", "-o", output])
}

/// The text and the permissions of each file of a zip.
fn unzip(desk: &Desk, name: &str) -> BTreeMap<String, (String, u32)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(desk.path(name)).unwrap()).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        files.insert(
            file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/"),
            (text, file.unix_mode().unwrap() & 0o777),
        );
    }
    files
}

#[test]
fn a_manifest_names_the_page_and_holds_any_title_as_text() {
    let title = "<b>Año & > 'día'";
    let desk = with_player("a.scene", &format!("Scene title=\"{title}\u{ffff}\"\n{MARKED}"));
    pack_scorm(&desk, "a.zip").says(0, &["SCORM"]);
    let files = unzip(&desk, "a.zip");
    assert_eq!(files.keys().collect::<Vec<_>>(), ["imsmanifest.xml", "index.html"]);
    let manifest = Document::parse(&files["imsmanifest.xml"].0).unwrap();
    let first = |name| manifest.descendants().find(|node| node.tag_name().name() == name).unwrap();
    assert_eq!(first("title").text().unwrap().trim(), title);
    assert_eq!(first("schemaversion").text(), Some("1.2"));
    assert_eq!(first("organizations").attribute("default"), first("organization").attribute("identifier"));
    assert_eq!(first("item").attribute("identifierref"), first("resource").attribute("identifier"));
    assert_eq!(first("resource").attribute("href"), Some("index.html"));
    assert_eq!(first("resource").attribute(("http://www.adlnet.org/xsd/adlcp_rootv1p2", "scormtype")), Some("sco"));
}

#[test]
fn a_package_replaces_only_an_earlier_pack() {
    let desk = with_player("a.scene", MARKED);
    pack_scorm(&desk, "a.zip").says(0, &[]);
    pack_scorm(&desk, "a.zip").says(0, &[]);
    desk.write("photos.zip", "mine");
    pack_scorm(&desk, "photos.zip").says(1, &["already exists"]);
    assert_eq!(desk.read("photos.zip"), "mine");
    pack_scorm(&desk, "a.html").says(2, &["-o lesson.zip"]);
}

#[test]
fn what_a_platform_will_not_get_is_warned_of() {
    pack_scorm(&with_player("a.scene", "A_01 n := 1"), "a.zip").says(0, &["declares no mark"]);
    let long = with_player("a.scene", &format!("{MARKED}Scene saves=deck\nA_02 deck := shuffle(5000)"));
    pack_scorm(&long, "a.zip").says(0, &["a platform keeps 4095"]);
    let worded = with_player("a.scene", "A_01 score = 'Points: ' + 3\nScene score=score");
    worded.escena(&["check", "a.scene"]).says(0, &["a.scene:2:13", "a mark must be a number"]);
}

#[test]
fn a_program_can_go_in_a_zip_and_keeps_the_whole_name_of_its_scene() {
    for scene in ["Mi lección 1.2.scene", "Mi lección 1.2.scene.txt"] {
        let desk = with_player(scene, MARKED);
        desk.write("escena.exe", "program");
        desk.escena(&["pack", scene, "--program", "escena.exe", "-o", "a.zip"]).says(0, &[]);
        let expected = BTreeMap::from([
            ("Mi lección 1.2.exe".into(), ("program".into(), 0o755)),
            ("escena-pack.txt".into(), (format!("scene/{scene}\n"), 0o644)),
            (format!("scene/{scene}"), (MARKED.into(), 0o644)),
        ]);
        assert_eq!(unzip(&desk, "a.zip"), expected);
        desk.escena(&["pack", scene, "--web", "--player", "player.js", "-o", "a.zip"]).says(0, &[]);
        assert!(unzip(&desk, "a.zip")["index.html"].0.contains("player()"));
    }
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let desk = with_player("a.scene", MARKED);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    desk.escena(&["serve", "a.scene", "--player", "player.js", "--port", &port]).says(1, &[&port, "another port"]);
    desk.escena(&["serve", "a.scene", "--player", "none.js"]).says(1, &["browser player is not at"]);
    desk.escena(&["serve", "b.scene", "--player", "player.js"]).says(1, &["a.scene"]);
    desk.escena(&["serve", "a.scene", "--bind", "127.0.0.1"]).says(2, &["--class"]);
}
