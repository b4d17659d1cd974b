//! The scenes and helpers that both sets of tests use.

use serde_json::Value;

use super::Desk;

/// The names of the items in an outline that have a role.
pub fn names(items: &Value, role: &str) -> Vec<String> {
    let mut all = Vec::new();
    for item in items.as_array().unwrap() {
        all.extend(item["name"].as_str().filter(|_| item["role"] == role).map(String::from));
        all.extend(item.get("children").map(|children| names(children, role)).unwrap_or_default());
    }
    all
}

/// A scene with these entries, and one graphic for each text.
pub fn showing(entries: &str, texts: &[&str]) -> Desk {
    let graphic = |(row, text)| format!("G_01 type=text expression=(10,{}) text=\"{text}\"\n", 10 + 40 * row);
    let desk = Desk::new();
    desk.write("a.scene", format!("{entries}\n{}", texts.iter().enumerate().map(graphic).collect::<String>()));
    desk
}

pub const FIELD: &str = "C_01 id=c expression=(10,10,200,30)";

pub fn scene(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", text);
    desk
}

pub fn typing(text: &str) -> String {
    format!("do c.focus()\nkey Ctrl+a\ntype {text}\nkey Enter\n")
}

pub fn field_text(outline: &Value) -> Value {
    outline.as_array().unwrap().iter().find(|item| item["role"] == "textbox").unwrap()["value"].clone()
}

pub const TYPED_SCENE: &str = "Scene width=400 height=300 title=\"[t]\"
A_01 score := 1
A_02 win() { score = 100; _Print_('won'); return 7 }
A_03 twice(x) := 2*x
A_04 prize = win()
C_01 id=n type=textfield region=interior expression=(0,0,200,30) value=4
C_02 id=s type=textfield only_text=yes region=interior expression=(0,40,200,30)
C_03 id=t type=text expression=(0,80,200,100)
";

pub const KEPT_SCENE: &str = "A_01 best := 0\nA_02 twice := 2*best\nA_03 start { names = vector(); runs += 1 }\n\
                     C_01 id=level type=spinner value=1\nScene keeps=best,names,runs,level\n";

pub const KEPT_FILE: &str = "saves/.a.scene.kept";

pub fn desk_that_keeps() -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", KEPT_SCENE);
    desk
}
