//! What a reload keeps, and what it runs again.

use crate::support::{Desk, assert_color};

/// Plays `before`, saves the scene with one change, and plays `after`.
#[track_caller]
fn check(scene: &str, before: &str, (old, new): (&str, &str), after: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", scene)
        .edit("a.scene", "b.scene", old, new)
        .run("a.scene", &format!("{before}\nreload b.scene\n{after}"))
        .says(0, &[]);
    desk
}

#[test]
fn the_animation_the_clock_the_traces_and_the_random_stream_go_on() {
    let scene = "Scene width=100 height=100\nG_01 type=point abs_coord=yes expression=(10*t,50) size=4 trace=red color=black\nAnimation pause=100 init=t=0 do=t=t+1 while=1\n";
    let desk =
        check(scene, "wait 450", ("color=black", "color=blue"), "wait 50\nexpect t=5 and scene.time=0.5\nshot a.png");
    assert_color(&desk.picture("a.png"), (20, 50), [255, 0, 0]);
    assert_color(&desk.picture("a.png"), (50, 50), [0, 0, 255]);
    assert_eq!(
        desk.play("a.scene", "print rnd\nreload b.scene\nprint rnd"),
        desk.play("a.scene", "print rnd\nprint rnd")
    );
}

#[test]
fn a_version_leaves_traces_only_if_it_is_accepted() {
    let scene = "A_01 x := 20\nScene width=100 height=100\nE_01 background=white\n\
                 G_01 type=point abs_coord=yes expression=(x,30) size=4 trace=red color=black\n";
    for (new, color) in [(":= 70 + q", [255; 3]), (":= 70", [255, 0, 0])] {
        let picture = check(scene, "", (":= 20", new), "do x = 90\nshot a.png").picture("a.png");
        assert_color(&picture, (20, 30), [255, 0, 0]);
        assert_color(&picture, (70, 30), color);
    }
}
