//! Characters that a scene's own faces lack. These tests need the fonts of `.ci/install.sh`.

use crate::support::{Desk, assert_color};

#[test]
fn an_emoji_is_drawn_in_its_own_colors() {
    let desk = Desk::new();
    let scene = "Scene width=200 height=100\nE_01 background=white grid=no axes=no\n\
                 G_01 type=text expression=(0,0) text=\"🟩\" font_size=80 color=red\n";
    desk.write("a.scene", scene).play("a.scene", "shot a.png");
    assert_color(&desk.picture("a.png"), (50, 45), [0x7c, 0xb3, 0x42]);
}

#[test]
fn a_character_that_no_font_has_gets_a_warning_at_its_entry() {
    let desk = Desk::new();
    // These two code points are unassigned in Unicode.
    let scene = "G_01 type=text expression=(0,0) text=\"中 ❤\u{fe0f} שלום\u{200f}\"\n\
                 G_02 type=text expression=(0,20) text=\"a\u{50000}\"\nC_01 type=button name=\"\u{50001}\"\n";
    let ran = desk.write("a.scene", scene).escena(&["check", "a.scene"]);
    ran.says(0, &["U+50000", "a.scene:2:", "U+50001", "a.scene:3:", "install a font"]);
    assert_eq!(ran.err.matches("no font").count(), 2, "{}", ran.err);
}
