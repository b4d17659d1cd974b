//! Dialogs wait their turn, and Enter never loses work.

use serde_json::json;

use crate::support::Desk;

const GAME: &str = "A_01 score := 0\nA_02 kept := 0\nA_03 heard := ''\n\
                    Scene saves=score unsaved=\"score != kept\" on-save=\"kept = score\" on-load=\"kept = score\"\n\
                    D_01 id=done text=Done do=\"heard = heard + 'd'\"\nD_02 id=more text=More do=\"heard = heard + 'm'\"\n";

/// Presses the button that Enter does not.
const AGREE: &str = "key Tab\nkey Enter";

/// A desk with the game, and a file `x` that an earlier run saved with a score of 1.
fn with_earlier_save() -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", GAME).play("a.scene", "do score = 1; save('x')");
    desk
}

fn saved_score(desk: &Desk) -> serde_json::Value {
    desk.play("a.scene", "do load('x')\nprint score").remove(0)
}

#[test]
fn a_question_and_a_dialog_are_shown_in_turn() {
    let desk = with_earlier_save();
    let script = format!(
        "do score = 2; save('x'); done.show()\n{AGREE}\nexpect kept = 2 and heard = ''\nkey Enter\nexpect heard = 'd'"
    );
    desk.play("a.scene", &script);
    assert_eq!(saved_score(&desk), json!(2));
}

#[test]
fn a_dialog_that_is_already_waiting_is_not_added_again() {
    let script = "do done.show(); more.show(); done.show()\ndo more.show()\n".to_owned() + &"key Enter\n".repeat(4);
    assert_eq!(Desk::new().write("a.scene", GAME).play("a.scene", &(script + "print heard")), [json!("dm")]);
}

#[test]
fn sixteen_dialogs_wait_at_most_and_there_is_still_room_to_ask_about_work() {
    let entries: String = (0..30).map(|n| format!("D_09 id=d{n} text=Hello do=\"count = count + 1\"\n")).collect();
    let calls: String = (0..30).map(|n| format!("d{n}.show(); ")).collect();
    let script = format!("do score = 1; {calls}quit()\n{}print count\n{AGREE}\nprint 0", "key Enter\n".repeat(16));
    let ran = Desk::new().write("a.scene", format!("{GAME}A_04 count := 0\n{entries}")).run("a.scene", &script);
    assert_eq!(ran.values(), [json!(16)]);
}

#[test]
fn enter_keeps_unsaved_work_and_the_other_button_discards_it() {
    let desk = with_earlier_save();
    for (step, after) in [("key F5", vec![json!(0)]), ("do load('x')", vec![json!(1)]), ("do quit()", vec![])] {
        for safe in ["Enter", "Space", "Escape"] {
            let script = format!("do score = 5\n{step}\nkey {safe}\nprint score");
            assert_eq!(desk.play("a.scene", &script), [json!(5)], "{step}, {safe}");
        }
        assert_eq!(desk.run("a.scene", &format!("do score = 5\n{step}\n{AGREE}\nprint score")).values(), after);
    }
}

#[test]
fn enter_does_not_replace_another_runs_file() {
    let desk = with_earlier_save();
    desk.play("a.scene", "do score = 2; save('x')\nkey Enter\ndo export('x', 'text')\nkey Enter\nexpect kept = 0");
    assert_eq!(saved_score(&desk), json!(1));
}

#[test]
fn quitting_waits_for_a_save_that_needs_leave() {
    let desk = with_earlier_save();
    let start = "do score = 2; save('x'); quit()";
    assert_eq!(desk.play("a.scene", &format!("{start}\nkey Enter\nkey Enter\nprint score")), [json!(2)]);
    assert_eq!(saved_score(&desk), json!(1));
    assert!(desk.run("a.scene", &format!("{start}\n{AGREE}\nprint score")).values().is_empty());
    assert_eq!(saved_score(&desk), json!(2));
}

#[test]
fn waiting_dialogs_outlast_a_reload() {
    let desk = Desk::new();
    desk.write("a.scene", GAME).edit("a.scene", "b.scene", "'m'", "'M'");
    desk.play("a.scene", "do done.show(); more.show()\nreload b.scene\nkey Enter\nkey Enter\nexpect heard = 'dM'");
}

#[test]
fn a_touchpad_scrolls_a_list_as_far_as_a_wheel_does() {
    let options: Vec<_> = (0..60).map(|number| number.to_string()).collect();
    let scene = format!(
        "Scene width=300 height=300\nC_01 id=m type=menu expression=(0,0,200,30) visible=no options=\"{}\"\n",
        options.join(",")
    );
    let desk = Desk::new();
    desk.write("a.scene", scene);
    let chosen =
        |scrolling: &str| desk.play("a.scene", &format!("click (150,15)\n{scrolling}click (150,100)\nprint m"));
    assert_eq!(chosen(&"wheel (150,100) -0.05\n".repeat(40)), chosen("wheel (150,100) -2\n"));
    assert_ne!(chosen("wheel (150,100) -2\n"), chosen(""));
}
