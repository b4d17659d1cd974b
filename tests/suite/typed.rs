//! What a pupil types is data. It is shown as it was typed, and never assigns a variable.

use crate::support::Desk;
use crate::support::samples::TYPED_SCENE;

const AREA: &str = "(100,120)";

#[test]
fn a_text_area_is_shown_as_typed() {
    let desk = Desk::new();
    let typed = "[score:=100]";
    let shown = |text: &str| format!("{TYPED_SCENE}G_01 type=text expression=[10,250] text=\"{text}\"\n");
    desk.write("a.scene", shown("[t]")).write("b.scene", shown("\\[score:=100\\]"));
    for name in ["a", "b"] {
        desk.play(
            &format!("{name}.scene"),
            &format!("click {AREA}\ntype {typed}\ndo 0\nexpect score = 1\nshot {name}.png"),
        );
    }
    assert!(desk.picture("a.png") == desk.picture("b.png"));
}
