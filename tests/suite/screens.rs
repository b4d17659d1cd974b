//! A screen lasts through reloads and saved games, and a page gains none of what scene files have.

use crate::support::Desk;

#[test]
fn what_only_scene_files_have_is_not_converted() {
    let desk = Desk::new();
    for entry in [
        "Screen id=one",
        "G_01 type=circle radius=1",
        "G_01 type=point expression=(0,0) color=gold",
        "G_01 type=text expression=(0,0) text=a fill=red",
        "G_01 type=point expression=(0,0) carries=1",
        "A_01 start { v[0] = 1; v[0] += 1 }",
        "A_01 v := 0\nA_02 f = v\nA_03 n := f[0]",
        "C_01 id=c type=textfield parameter=c.focus()",
    ] {
        desk.write("a.scene", entry).escena(&["convert", "a.scene", "-o", "a.html"]).says(1, &["only scene files"]);
    }
}
