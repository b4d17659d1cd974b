//! Drawing only what has changed gives the pixels that drawing everything does.

use crate::support::{Desk, Ran};

/// Plays the steps with and without shortcuts, and compares a picture after each.
#[track_caller]
fn assert_same_pictures(desk: &Desk, scene: &str, steps: &[&str]) {
    for (name, switch) in [("quick", None), ("plain", Some(("ESCENA_NO_SHORTCUTS", "1")))] {
        let script: String =
            steps.iter().enumerate().map(|(index, step)| format!("{step}\nshot {name}{index}.png\n")).collect();
        Ran::of(desk.command().envs(switch).args(["run", scene, "--seed", "1", "--script", "-"]), &script).says(0, &[]);
    }
    for (index, step) in steps.iter().enumerate() {
        let [quick, plain] =
            ["quick", "plain"].map(|name| std::fs::read(desk.path(&format!("{name}{index}.png"))).unwrap());
        assert!(quick == plain, "the pictures differ after step {index}, {step}");
    }
}

#[test]
fn small_changes_leave_nothing_behind() {
    let desk = Desk::new();
    desk.write("a.gif", include_bytes!("../fixtures/red-blue.gif"));
    desk.write(
        "a.scene",
        r#"Scene width=600 height=300
E_1 id=a width=200
E_2 id=b x=200 width=200 border_width=2 border_radius=12
E_3 id=c type=3D x=400 width=200
A_1 start { p = 0; q = 0; r = 0; s = 0; w = 0 }
C_1 id=go type=button region=interior space=b expression=(10,10,80,30) name=Go parameter="w += 1"
G_1 space=a type=polygon expression=(p,0)(p+1,0.1)(p,0.2) width=9 color=80ff0000
G_2 space=a type=text expression=(40,60) text="Ẫj [w]" font_size=40 border=white draw-if="w%2 = 0"
G_3 space=a type=point expression=(q,-2) trace=blue
G_4 space=a type=image file=a.gif expression=(1,2) draw-if="w > 1"
G_5 space=b type=point expression=(r,r) size=6 trace=green
S_1 space=c type=cube width=1+s
"#,
    );
    let steps = [
        "wait 1",
        "do p = -1",
        "do q = 1",
        "do q = 0",
        "move (240,20)",
        "click (240,20)",
        "do r = 1",
        "do r = 0",
        "do s = 1",
        "click (240,20)",
        "wait 100",
        "wait 100",
        "move (0,0)",
        "drag (500,100) (520,130)",
        "drag (50,200) (60,210)",
    ];
    assert_same_pictures(&desk, "a.scene", &steps);
}

#[test]
fn the_pairs_game_looks_the_same() {
    let steps = [
        "wait 1",
        "move (100,200)",
        "click (100,200)",
        "wait 100",
        "wait 500",
        "click (300,200)",
        "wait 2000",
        "key Tab",
    ];
    assert_same_pictures(&Desk::with("scenes/memory"), "memory.scene", &steps);
}
