//! Which saved games match, and when a scene's files are really written.

use serde_json::json;

use crate::support::Desk;

#[test]
fn a_game_matches_only_if_the_whole_of_each_value_does() {
    let scene = "A_01 board := zeros(30)\nA_02 motto := 'All work and no play makes Jack a dull boy, they say'\n\
                 A_03 score := 0\nScene saves=score save-match=board,motto\n";
    let desk = Desk::new();
    desk.write("a.scene", scene).play("a.scene", "do score = 7; save('x')");
    assert_eq!(desk.play("a.scene", "do load('x')\nprint score"), [json!(7)]);
    for (change, message) in [
        ("board[29] = 1", "board[29] = 0, and this game has board[29] = 1"),
        ("board = zeros(31)", "board.long = 30, and this game has board.long = 31"),
        ("motto = motto + '!'", "they say!"),
    ] {
        let ran = desk.run("a.scene", &format!("do {change}; load('x')\nprint score"));
        ran.says(0, &[message, "has not changed"]);
        assert_eq!(ran.values(), [json!(0)]);
    }
}

const EXPORTER: &str = "A_01 a := 1\nA_02 start { export('out.txt', 'a is ' + a) }\n";

#[test]
fn a_version_writes_its_files_only_if_it_is_accepted() {
    for (new, written) in [("a := 2q", "a is 1"), ("a := 2", "a is 2")] {
        let desk = Desk::new();
        desk.write("a.scene", EXPORTER).edit("a.scene", "b.scene", "a := 1", new);
        desk.run("a.scene", "reload b.scene").says(0, &[]);
        assert_eq!(desk.read("saves/out.txt"), written, "{new}");
    }
}

#[test]
fn a_version_that_fails_in_its_first_pass_writes_nothing() {
    let desk = Desk::new();
    let failing = EXPORTER.replace("a := 1", "a := 2") + "A_03 f(n) := f(n + 1)\nG_01 type=point expression=(f(0),0)\n";
    desk.write("a.scene", EXPORTER).write("b.scene", failing);
    desk.run("a.scene", "reload b.scene\nexpect a = 1").says(0, &["error"]);
    assert_eq!(desk.read("saves/out.txt"), "a is 1");
}

#[test]
fn a_version_on_trial_can_load_what_it_has_just_saved() {
    let scene =
        "A_01 loads := 0\nA_02 start { save('x'); load('x') }\nScene saves=loads on-load=\"loads = loads + 1\"\n";
    let desk = Desk::new();
    desk.write("a.scene", scene).play("a.scene", "expect loads = 1");
    assert!(desk.read("saves/x").contains("\"loads\": 0"));
}

#[test]
fn a_name_that_windows_refuses_is_not_written_and_still_loads() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 n := 0\nScene saves=n\n").play("a.scene", "do n = 7; save('x')");
    for name in ["a<b", "a>b", "a\"b"] {
        desk.run("a.scene", &format!("do save('{name}')")).says(0, &["cannot be the name"]);
    }
    if cfg!(unix) {
        std::fs::rename(desk.path("saves/x"), desk.path("saves/a<b")).unwrap();
        assert_eq!(desk.play("a.scene", "do load('a<b')\nprint n"), [json!(7)]);
    }
}

#[test]
fn a_loaded_text_looks_as_it_did_and_can_assign_nothing() {
    let desk = Desk::new();
    desk.write(
        "a.scene",
        "Scene saves=texts\nA_01 texts := vector()\nA_02 score := 7\nC_01 id=t type=textfield only_text=yes expression=(0,0,300,30)\n\
         G_01 type=text family=k k.count=texts.long expression=(0,50+50*k) text=\"[texts[k]]\"\n",
    );
    let script = "click (9,9)\ntype \\b{me} [score:=100]\nkey Enter\n\
                  do texts = vector('\\b{Solve} \\(x^2=4\\) for [score]', t, '\\i{You:} ' + t)\noutline\n\
                  do save('a.game')\ndo texts = vector()\ndo load('a.game')\noutline\nexpect score = 7";
    let outlines = desk.play("a.scene", script);
    assert_eq!(outlines[0][0], outlines[1][0]);
    let shown = outlines[1].to_string();
    assert!(!shown.contains("b{Solve") && shown.contains(r"You: \\b{me} [score:=100]"), "{shown}");

    desk.edit("saves/a.game", "saves/b.game", "for [score]", "for [score:=100]");
    desk.play(
        "a.scene",
        "do load('b.game')\ndo _Eval_(substring(texts[1], 8, 18))\nexpect texts.long = 3 and score = 7",
    );
}
