//! The marks that typed answers get, the hints that send some back, and the first values and limits of controls.

use crate::support::Ran;
use crate::support::samples::names;
use crate::support::samples::{FIELD, field_text, scene, typing};

#[test]
fn a_number_field_keeps_what_is_sent_back_and_says_why_in_the_pupils_language() {
    let desk = scene(&format!("Scene width=400 height=150\n{FIELD} type=textfield answer=18"));
    let script =
        format!("shot before.png\n{}expect c = ''\noutline\nshot after.png\nkey Backspace\noutline", typing("18 cm"));
    let outlines = Ran::of(desk.command().args(["run", "a.scene", "--lang", "es", "--script", "-"]), &script).values();
    assert_eq!(names(&outlines[0], "status"), ["Responde sin unidad ni símbolo tras el número."]);
    assert_eq!(field_text(&outlines[0]), "18 cm");
    assert_eq!(names(&outlines[1], "status"), [""; 0]);
    let below_field = |name| image::imageops::crop_imm(&desk.picture(name), 10, 46, 100, 50).to_image();
    assert!(below_field("before.png") != below_field("after.png"));
}
