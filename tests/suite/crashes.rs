//! A real panic, which only a debug build can be asked for. `window.rs` has those of the window.

use crate::support::{Desk, Ran};

const SCENE: &str = "A_01 secret := 'Ana'\nA_02 fail() := lines('fail.txt')\n";

fn panics(desk: &Desk, language: &str) -> Ran {
    desk.write("a.scene", SCENE).write("fail.txt", "");
    let mut command = desk.command();
    command.env("ESCENA_PANIC_ON", "fail.txt").env("TMPDIR", desk.path("temporary"));
    Ran::of(command.args(["run", "a.scene", "--script", "-", "--lang", language]), "do fail()")
}

#[test]
fn a_panic_leaves_a_report_and_says_where() {
    let desk = Desk::new();
    let mut reports = Vec::new();
    for (language, words) in [("en", "a fault of its own"), ("en", "send this file"), ("es", "envía este archivo")] {
        let ran = panics(&desk, language);
        ran.says(101, &[words]);
        let path = ran.err.lines().last().unwrap().to_owned();
        let report = std::fs::read_to_string(&path).unwrap();
        assert!(
            report.contains("a test has asked for this panic") && report.contains(env!("CARGO_PKG_VERSION")),
            "{report}"
        );
        assert!(!report.contains("Ana") && !reports.contains(&path));
        reports.push(path);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_nowhere_to_write_a_report_the_message_has_the_cause() {
    let desk = Desk::new();
    desk.write("../home", "a file, in which there can be no folder");
    panics(&desk, "en").says(101, &["temporary/escena fault"]);
    std::fs::remove_dir_all(desk.path("temporary")).unwrap();
    desk.write("temporary", "likewise");
    panics(&desk, "en").says(101, &["No report could be written", "a test has asked for this panic"]);
}
