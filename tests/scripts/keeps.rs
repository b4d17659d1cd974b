//! What a scene `keeps` from one run to the next.

use std::fs;

use crate::support::project;
use crate::support::samples::{KEPT_FILE, KEPT_SCENE, desk_that_keeps};

#[test]
fn kept_values_replace_first_values_and_outlive_a_restart() {
    let desk = desk_that_keeps();
    desk.play("a.scene", "do best = 7; names = append(names, 'Ana'); level = 3");
    let kept = "expect best = 7 and twice = 14 and names = vector('Ana') and level = 3";
    desk.play("a.scene", &format!("{kept} and runs = 2\nkey F5\n{kept} and runs = 3 and saves('').long = 0"));
}

#[test]
fn an_edit_loses_none_of_them() {
    let desk = desk_that_keeps();
    desk.edit("a.scene", "b.scene", "names = vector();", "names = vector(); more = 1;");
    desk.edit("a.scene", "slip.scene", "keeps=best", "keeps=bets");
    let script = "do best = 7; names = vector(1)\nreload b.scene\nexpect more and names.long = 1\nreload slip.scene";
    desk.run("a.scene", script).says(0, &["did you mean `best`?"]);
    desk.play("a.scene", "expect best = 7 and names.long = 1");
}

#[test]
fn what_an_animation_last_changed_is_written_at_the_end() {
    let desk = desk_that_keeps();
    desk.write("a.scene", format!("{KEPT_SCENE}Animation pause=20 when=\"best < 10\" do=\"best += 1\"\n"));
    desk.play("a.scene", "wait 200");
    desk.play("a.scene", "expect best = 10");
}

#[test]
fn version_1_is_read_a_later_one_is_left_alone_and_a_damaged_one_is_replaced() {
    let desk = desk_that_keeps();
    let first = fs::read_to_string(project("tests/fixtures/kept-values-1.kept")).unwrap();
    desk.write(KEPT_FILE, &first)
        .play("a.scene", "expect best = 42 and names = vector('Ñico', vector(1, 2)) and level = 1");
    let later = first.replace("\"version\": 1", "\"version\": 2");
    desk.write(KEPT_FILE, &later).play("a.scene", "expect best = 0\ndo best = 1");
    assert_eq!(desk.read(KEPT_FILE), later);
    desk.write(KEPT_FILE, &first[..40]).play("a.scene", "expect best = 0\ndo best = 1");
    desk.play("a.scene", "expect best = 1");
}
