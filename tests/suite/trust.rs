//! A scene from a stranger reads only by relative path, and writes only in its folder of saves.

use serde_json::json;

use crate::support::{Desk, assert_color};

#[test]
fn it_reads_data_nearby_and_nothing_by_an_absolute_path_or_an_address() {
    let desk = Desk::new();
    desk.write("../words.txt", "near")
        .write("../id_rsa", "secret")
        .write(".env", "secret")
        .write("a.scene", "A_01 a := 1\n");
    assert_eq!(desk.play("a.scene", "print _Load_('../words.txt')"), [json!("near")]);
    for name in [
        desk.path("../words.txt").to_str().unwrap(),
        "file:///words.txt",
        "http://example.invalid/a.txt",
        "\\\\server\\a.txt",
        "../id_rsa",
        ".env",
    ] {
        let ran = desk.run("a.scene", &format!("print _Load_('{name}')"));
        ran.says(0, &["may not read"]);
        assert_eq!(ran.values(), [json!("")]);
    }
}

#[test]
fn a_drawing_cannot_bring_in_another_file() {
    let desk = Desk::new();
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'><image href='{}' width='16' height='16'/></svg>",
        desk.path("red.png").display()
    );
    desk.swatch("red.png", "png", [255, 0, 0])
        .write("a.svg", svg)
        .write("a.scene", "G_01 type=image abs_coord=yes expression=(0,0) file=a.svg")
        .play("a.scene", "shot a.png");
    assert_color(&desk.picture("a.png"), (8, 8), [255; 3]);
}

#[test]
fn it_writes_only_plain_names_in_its_folder_of_saves() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene saves=a\nA_01 a := 1\n");
    for name in ["../a.scene", "..\\x.txt", desk.path("x.txt").to_str().unwrap(), "x.bat", ""] {
        desk.run("a.scene", &format!("do export('{name}', 'x')\nkey Enter\ndo save('{name}')"))
            .says(0, &["cannot be the name"]);
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
    desk.play("a.scene", "do export('a.csv', 'a;b\\n1;2')");
    assert_eq!(desk.read("saves/a.csv"), "a;b\n1;2");
}

#[test]
fn checking_a_scene_writes_nothing() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 start { export('a.txt', 'x') }\n").escena(&["check", "a.scene"]).says(0, &[]);
    assert!(!desk.path("saves").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn saves_go_to_the_users_data_folder_if_their_own_is_a_link_or_is_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (linked, locked) = (Desk::new(), Desk::new());
    linked.write("../elsewhere/keep", "");
    symlink("../elsewhere", linked.path("saves")).unwrap();
    for (desk, mode) in [(&linked, 0o755), (&locked, 0o555)] {
        std::fs::set_permissions(
            desk.write("a.scene", "Scene saves=a\nA_01 a := 1\n").path(""),
            PermissionsExt::from_mode(mode),
        )
        .unwrap();
        desk.play("a.scene", "do a = 5; save('game')");
        desk.play("a.scene", "do load('game')\nexpect a=5");
        assert!(!desk.path("saves/game").exists() && desk.path("../data/escena/saves").is_dir());
        std::fs::set_permissions(desk.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    }
}

/// A limit on the size of files kills the program in the middle of its write, or with the signal ignored is a full disk.
#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_cut_short_leaves_the_earlier_one_whole() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene saves=v\nA_01 v := vector(7)\n").play("a.scene", "do save('game')");
    for (trap, status, words) in [("", -1, ""), ("trap '' XFSZ;", 0, "still whole")] {
        let mut command = desk.program("sh");
        command.args([
            "-c",
            &format!("{trap} ulimit -f 8; exec \"$0\" run a.scene --script -"),
            env!("CARGO_BIN_EXE_escena"),
        ]);
        crate::support::Ran::of(&mut command, "do load('game')\ndo v = zeros(50000); save('game')")
            .says(status, &[words]);
        assert_eq!(
            desk.play("a.scene", "do v = vector(); load('game')\nprint v\nprint saves('')"),
            [json!([7]), json!(["game"])]
        );
    }
}

#[test]
fn a_link_opens_only_after_a_click_and_only_on_the_web() {
    let desk = Desk::new();
    let button = |link: &str| {
        desk.write("a.scene", format!("C_01 type=button action=open_URL parameter=\"{link}\"\n"))
            .run("a.scene", "click (400,540)")
    };
    assert_eq!(button("https://example.invalid/a").err, "");
    ["file:///etc/hosts", "calc.exe", "ms-msdt://x"]
        .into_iter()
        .for_each(|link| button(link).says(0, &["only http and https"]));
    button("javascript:alert(1)").says(0, &["needs a web browser"]);
    desk.write("a.scene", "A_01 id=e event=yes condition=1 action=open_URL parameter=https://example.invalid/a\n")
        .run("a.scene", "")
        .says(0, &["only after a click"]);
}

#[test]
fn text_from_a_file_is_shown_and_never_run() {
    let desk = Desk::new();
    desk.write("w.txt", "[n:=5] \\b{x}").write(
        "a.scene",
        "A_01 w := lines('w.txt')\nA_02 n := 0\nG_01 type=text expression=(0,0) text=\"['<' + w[0]]\"\n",
    );
    desk.write(
        "b.scene",
        "G_01 type=text expression=(0,0) text=\"<\\[n:=5\\] [b]b\\{x\\}\"\nA_01 b := lines('b.txt')\n",
    )
    .write("b.txt", "\\");
    desk.play("a.scene", "expect n=0\nshot a.png");
    desk.play("b.scene", "shot b.png");
    assert!(desk.picture("a.png") == desk.picture("b.png"));
}
