//! What the program stores, and where: kept values and saved games.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::Desk;
use crate::support::samples::{KEPT_FILE, KEPT_SCENE, desk_that_keeps};

#[test]
fn they_outlive_a_crash() {
    let desk = desk_that_keeps();
    desk.write(
        "a.scene",
        format!("{KEPT_SCENE}Animation pause=16 when=1 do=\"{{ for (k = 1 .. 10^6) {{ n += 1 }} }}\"\n"),
    );
    let mut command = desk.command();
    command.args(["run", "a.scene", "--script", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"do best = 1\ndo best = 9\nprint best\nwait 86400000\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    desk.play("a.scene", "expect best = 9");
}

#[test]
fn checks_pictures_and_timings_neither_read_nor_write_them() {
    let desk = desk_that_keeps();
    desk.play("a.scene", "do best = 7");
    let before = desk.read(KEPT_FILE);
    desk.write("steps", "expect best = 0\ndo best = 1");
    desk.escena(&["check", "a.scene"]).says(0, &[]);
    desk.escena(&["render", "a.scene", "-o", "a.png", "--script", "steps"]).says(0, &[]);
    desk.escena(&["bench", "a.scene", "--ticks", "1", "--script", "steps"]).says(0, &[]);
    assert_eq!(desk.read(KEPT_FILE), before);
}

#[test]
fn the_notice_of_a_save_says_where_it_went_unless_that_is_beside_the_scene() {
    let notice = |desk: Desk, scene| {
        let outline = desk.play(scene, "do save('a.map')\noutline").remove(0);
        outline.as_array().unwrap().last().unwrap()["name"].as_str().unwrap().to_owned()
    };
    assert_eq!(notice(Desk::with("scenes/tiles"), "tiles.scene"), "Saved a.map");
    let far = notice(Desk::new(), "tiles");
    assert!(far.starts_with("Saved a.map in ") && far.replace('\\', "/").contains("escena/saves/tiles-"), "{far}");
}
