//! What a screen reader is given.

use serde_json::Value;

use crate::support::Desk;

/// Each item on a line, with its value and its state.
fn lines(items: &Value) -> Vec<String> {
    let mut all = Vec::new();
    for item in items.as_array().unwrap() {
        let mut line = ["role", "name", "value"].iter().filter_map(|key| item[key].as_str()).collect::<Vec<_>>();
        line.extend(["on", "disabled", "focused"].into_iter().filter(|key| item[key] == true));
        if line.len() > 1 {
            all.push(line.join(" | "));
        }
        all.extend(item.get("children").map(lines).unwrap_or_default());
    }
    all
}

#[test]
fn texts_graphics_and_controls_have_names_roles_and_values() {
    let scene = r#"Scene width=400 height=400
E_01 id=E fixed=yes
E_02 id=cover x=300 height=50 fixed=yes background=white
G_01 type=text expression=(10,10) text="Area \${\frac{a + [n]}{2}}" decimals=0
G_02 type=text expression=(10,40) text="Hidden" draw-if=0
G_03 type=text expression=(320,10) text="Covered"
G_04 type=rectangle abs_coord=yes expression=(200,60,100,40) on-click="n = 0"
G_05 type=text expression=(210,70) text="Zero"
G_06 type=point expression=(0,0) spoken="Point [n]"
C_01 id=n expression=(0,100,200,30) name=Sides value=3 decimals=0
C_02 id=s type=slider expression=(0,130,200,30) name=Speed value=2 min=0 max=5 decimals=0 visible=no
C_03 id=c type=checkbox expression=(0,160,200,30) name=Grid value=1
C_04 id=m type=menu expression=(0,190,200,30) name=Level options="Easy,Hard" visible=no
C_05 type=button expression=(0,220,200,30) name="→" spoken=Next active-if=0
C_06 id=who type=textfield only_text=yes expression=(0,250,200,30)
C_07 id=p type=graphic expression=(1,2)
"#;
    let printed = Desk::new().write("a.scene", scene).play("a.scene", "click (150,265)\nkey Ctrl+a\ntype Ana\noutline");
    assert_eq!(
        lines(&printed[0]),
        [
            "text | Area (a + 3)/2",
            "button | Zero",
            "img | Point 3",
            "spinbutton | Sides | 3",
            "slider | Speed | 2",
            "checkbox | Grid | on",
            "combobox | Level | Easy",
            "button | Next | disabled",
            "textbox | who | Ana | focused",
            "slider | p | x = 1, y = 2",
        ]
    );
}

#[test]
fn a_pop_up_has_the_focus_and_a_frame_is_read_in_its_place() {
    let desk = Desk::new();
    desk.write("inner.scene", "Scene width=200 height=200\nC_01 type=button expression=(20,40,100,60) name=Inner")
        .write(
            "a.scene",
            r#"Scene width=400 height=300
E_01 type=HTMLIFrame file=inner.scene x=100 y=50 width=100 height=100
K_01 name=Ask do="ask.show()"
D_01 id=ask text="Who?" value="'Ana'" do="who = dialog.text""#,
        );
    let printed = desk.play("a.scene", "outline\nkey F10\nkey ArrowDown\noutline\nkey Enter\noutline");
    assert_eq!(printed[0][1]["children"][1]["box"], serde_json::json!([110, 70, 50, 30]));
    assert_eq!(lines(&printed[1]), ["button | Inner", "menu | Menu", "menuitem | Ask | focused"]);
    assert_eq!(
        lines(&printed[2])[1..],
        ["dialog | Who?", "text | Who?", "textbox | Who? | Ana | focused", "button | OK", "button | Cancel"]
    );
}
