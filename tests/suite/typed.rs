//! What a pupil types is data. It is shown as it was typed, and never assigns a variable.

use crate::support::Desk;

const SCENE: &str = "Scene width=400 height=300 title=\"[t]\"
A_01 score := 1
A_02 win() { score = 100; _Print_('won'); return 7 }
A_03 twice(x) := 2*x
A_04 prize = win()
C_01 id=n type=textfield region=interior expression=(0,0,200,30) value=4
C_02 id=s type=textfield only_text=yes region=interior expression=(0,40,200,30)
C_03 id=t type=text expression=(0,80,200,100)
";

const AREA: &str = "(100,120)";

#[test]
fn a_text_area_is_shown_as_typed() {
    let desk = Desk::new();
    let typed = "[score:=100]";
    let shown = |text: &str| format!("{SCENE}G_01 type=text expression=[10,250] text=\"{text}\"\n");
    desk.write("a.scene", shown("[t]")).write("b.scene", shown("\\[score:=100\\]"));
    for name in ["a", "b"] {
        desk.play(
            &format!("{name}.scene"),
            &format!("click {AREA}\ntype {typed}\ndo 0\nexpect score = 1\nshot {name}.png"),
        );
    }
    assert!(desk.picture("a.png") == desk.picture("b.png"));
}
