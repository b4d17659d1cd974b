//! The command line.

use image::AnimationDecoder;
use serde_json::{Value, json};

use crate::support::{Desk, Ran, assert_color, project};

const MOVING: &str = "Scene width=40 height=20\nE_01 grid=no axes=no background=\"sum < 2 ? '123456' : 'ff0000'\"\nAnimation pause=100 do=sum=sum+1 while=1\n";

#[test]
fn eval_gives_every_recorded_value() {
    let rows: Vec<_> =
        include_str!("../fixtures/expressions.tsv").lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    let values = Ran::of(
        Desk::new().command().arg("eval"),
        &rows.iter().map(|(text, _)| format!("{text}\n")).collect::<String>(),
    )
    .values();
    assert_eq!(values.len(), rows.len());
    for ((text, expected), value) in rows.into_iter().zip(values) {
        let expected: Value = serde_json::from_str(expected).unwrap();
        let is_close = expected.as_f64().zip(value.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= 1e-15 * a.abs());
        assert!(is_close || expected == value, "{text} gives {value}, not {expected}");
    }
    assert_eq!(Desk::new().escena(&["eval", "-2^2", "(1,2)"]).values(), [json!(-4), json!([[1, 2]])]);
}

#[test]
fn the_exit_status_tells_a_fault_from_wrong_usage() {
    let desk = Desk::new();
    desk.write("a.scene", MOVING).run("a.scene", "\nexpect sum").says(1, &["stdin:2:8", "got 0"]);
    desk.run("a.scene", "expect sum + 1 = 'a'").says(1, &["its sides are 1 and \"a\""]);
    desk.run("a.scene", "clik (1,2)").says(2, &["stdin:1:1", "did you mean `click`?"]);
    desk.run("a.scene", "drag (1,2)").says(2, &["drag (x,y) (x,y)"]);
    desk.run("a.scen", "").says(1, &["did you mean `a.scene`?"]);
    desk.escena(&["render", "a.scene", "-o", "a.jpg"]).says(2, &[".png, .gif"]);
    desk.escena(&["run", "a.scene"]).says(2, &["--script"]);
    if cfg!(target_os = "linux") {
        Ran::of(desk.command().env_remove("DISPLAY").arg("a.scene"), "")
            .says(1, &["cannot open a window", "escena render"]);
        Ran::of(
            desk.command().env("__EGL_VENDOR_LIBRARY_FILENAMES", "none").args(["render", "a.scene", "-o", "a.png"]),
            "",
        )
        .says(1, &["OpenGL", "libegl1"]);
    }
}

#[test]
fn check_reports_missing_files_as_json() {
    let ran = Desk::new()
        .write("a.scene", "G_01 type=image draw-if=0 expression=(0,0) file=ñu.png colr=red\n")
        .escena(&["check", "--json", "a.scene"]);
    let faults: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary: Vec<_> =
        faults.iter().map(|fault| json!([fault["line"], fault["column"], fault["severity"], fault["code"]])).collect();
    assert_eq!(
        (ran.status, summary),
        (1, vec![json!([1, 49, "error", "MissingFile"]), json!([1, 56, "warning", "UnknownAttribute"])])
    );
}

#[test]
fn render_writes_exact_colours_at_any_scale_and_time() {
    let desk = Desk::new();
    desk.write("a.scene", MOVING).escena(&["render", "a.scene", "-o", "a.png", "--scale", "2.5"]).says(0, &[]);
    assert_eq!(
        (desk.picture("a.png").dimensions(), desk.picture("a.png")[(99, 49)].0),
        ((100, 50), [0x12, 0x34, 0x56])
    );
    desk.escena(&["render", "a.scene", "-o", "a.png", "--at", "200"]).says(0, &[]);
    assert_color(&desk.picture("a.png"), (5, 5), [255, 0, 0]);
    desk.escena(&["render", "a.scene", "-o", "a.gif", "--for", "1000"]).says(0, &[]);
    let decoder =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(desk.path("a.gif")).unwrap())).unwrap();
    let frames: Vec<_> = decoder
        .into_frames()
        .map(Result::unwrap)
        .map(|frame| (frame.delay().numer_denom_ms().0, frame.buffer()[(5, 5)].0[0]))
        .collect();
    assert_eq!(frames, [(200, 0x12), (800, 255)]);
}

#[test]
fn bench_runs_the_steps_that_it_times() {
    let desk = Desk::new();
    let figures = desk
        .write("a.scene", MOVING)
        .write("steps", "do sum=100")
        .escena(&["bench", "a.scene", "--ticks", "7", "--script", "steps"])
        .values()
        .remove(0);
    assert_eq!(figures["sum"], 107);
    assert!(
        ["update_ms", "paint_ms", "frame_ms", "compile_ms"]
            .iter()
            .all(|name| figures[name].as_f64().is_some_and(|time| time >= 0.0))
    );
}

#[test]
fn every_bundled_scene_can_be_copied_and_checks_clean() {
    let desk = Desk::new();
    for name in crate::support::bundled() {
        assert_eq!(desk.escena(&["check", "--json", &name]).out, "");
        for options in [&["--full"][..], &["--lang", "en"], &["--lang", "es"]] {
            desk.escena(&[&["new", "mía", "--from", &name], options].concat()).says(0, &[".scene"]);
            let checked = desk.escena(&["check", "--json", "--lang", "es", "mía"]);
            assert_eq!((&*checked.out, &*checked.err), ("", ""), "{name} {options:?}");
            desk.escena(&["new", "mía", "--from", &name]).says(1, &["already exists"]);
            std::fs::remove_dir_all(desk.path("mía")).unwrap();
        }
    }
    desk.escena(&["new", "x", "--from", "cub"]).says(2, &["did you mean `cube`?"]);
}

#[test]
fn the_quiz_and_the_plot_play() {
    for name in ["quiz", "plot"] {
        Desk::new().play(name, &std::fs::read_to_string(project(&format!("tests/fixtures/{name}.steps"))).unwrap());
    }
}

#[test]
fn the_classic_page_is_still_won_after_converting_it_there_and_back() {
    let desk = Desk::with("tests/fixtures/classic");
    for (from, to) in [("memoria.htm", "a.scene"), ("a.scene", "a.html")] {
        desk.escena(&["convert", from, "-o", to]).says(0, &[]);
        desk.run(to, &desk.read("memoria.steps")).says(0, &[]);
    }
    let scene = desk.read("a.scene");
    assert!(!scene.contains("<param") && !scene.contains("&squot;") && scene.contains(" := "), "{scene}");
}

#[test]
fn converting_keeps_leniency_and_text_and_refuses_extensions() {
    let desk = Desk::with("tests/scenes");
    desk.escena(&["convert", "page_slips.htm", "-o", "a.scene"]).says(0, &[]);
    assert_eq!(desk.read("a.scene").matches("<param").count(), 2);
    desk.escena(&["convert", "macro.htm", "-o", "a.scene"]).says(0, &[]);
    desk.play("a.scene", &desk.read("macro.steps"));

    let plain = "Scene title=\"</title>\" width=300 height=200\nA_01 t := '\"><b>&amp;'\nA_02 go() { n = n + 1; m = 2 }\nC_01 type=button expression=(0,0,90,30) parameter=go() color=#ff0000\n";
    desk.write("b.scene", plain).escena(&["convert", "b.scene", "-o", "b.html"]).says(0, &[]);
    assert!(!desk.read("b.html").contains("<b>") && desk.read("b.html").matches("</title>").count() == 1);
    assert_eq!(desk.play("b.html", "click (9,9)\nprint t+n+DJS.w"), [json!("\"><b>&amp;1300")]);

    desk.write("c.scene", "A_01 a := 1\nA_02 v := shuffle(3)\nA_03 f() { if (a) { return 2 } }\nG_01 type=point expression=(scene.time,0)\nE_01 on-click=a=2\n");
    desk.escena(&["convert", "c.scene", "-o", "c.html"])
        .says(1, &["c.scene:2:", "c.scene:3:", "c.scene:4:", "c.scene:5:6"]);
    assert!(!desk.path("c.html").exists());
}

#[test]
fn a_pack_holds_what_the_scene_can_reach_and_nothing_private() {
    let desk = Desk::new();
    ["../images/p1.png", "../images/p2.png", "../images/holiday.png", "me.png"]
        .into_iter()
        .for_each(|name| _ = desk.swatch(name, "png", [0, 0, 255]));
    desk.write("marks.txt", "private").write("words.txt", "a").write("program.exe", "MZ");
    desk.write("game.scene", "A_01 n := 1\nA_02 later() := lines('words.txt')\nG_01 type=image abs_coord=yes expression=(0,0) file=\"'../images/p' + n + '.png'\"\n");
    desk.escena(&["pack", "game.scene", "-o", "out", "--program", "program.exe"]).says(0, &["out"]);
    let has = |name: &str| desk.path("out").join(name).exists();
    assert!(has("game.exe") && has("scene/images/p2.png") && has("scene/desk/words.txt"));
    assert!(!has("scene/desk/marks.txt") && !has("scene/images/holiday.png") && !has("scene/desk/me.png"));
    assert_eq!(desk.read("out/escena-pack.txt"), "scene/desk/game.scene\n");
    desk.escena(&["pack", "game.scene", "-o", "out"]).says(1, &["already exists"]);
}

#[test]
fn converting_again_keeps_the_file_that_was_there() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 n := 1");
    for work in ["first", "second"] {
        desk.write("a.html", work).escena(&["convert", "a.scene", "-o", "a.html"]).says(0, &["is kept as"]);
    }
    assert_eq!([desk.read("a.html.1.bak"), desk.read("a.html.2.bak")], ["first", "second"]);
    assert!(desk.read("a.html").contains("<param"));
}

/// `cargo install --git` would refuse the repository.
#[test]
fn no_second_package_has_a_program() {
    let mut folders = Vec::from(["grammar", "src", "tests", "web"].map(crate::support::project));
    while let Some(folder) = folders.pop() {
        if let Ok(manifest) = std::fs::read_to_string(folder.join("Cargo.toml")) {
            assert!(!manifest.contains("[[bin]]") && !folder.join("src/main.rs").exists(), "{folder:?}");
        }
        let inner = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        folders.extend(inner.filter(|path| path.is_dir() && !path.ends_with("node_modules")));
    }
}
