//! The `inspect` step: the state of each graphic with its reason, the scene's own values, and that looking changes nothing.

use serde_json::{Value, json};

use crate::support::Desk;

fn inspect(scene: &str, steps: &str) -> Value {
    Desk::new().write("a.scene", scene).run("a.scene", &format!("{steps}\ninspect")).values().pop().unwrap()
}

/// Each case is the attributes of a graphic, its state, and words of its reason.
#[track_caller]
fn check(head: &str, label: &str, cases: &[(&str, &str, &str)]) {
    let entries: String = cases.iter().map(|(attributes, ..)| format!("{label}_01 {attributes}\n")).collect();
    let found = inspect(&format!("{head}\n{entries}"), "");
    assert_eq!(found["graphics"].as_array().unwrap().len(), cases.len());
    let mut wrong = Vec::new();
    for (index, (attributes, state, words)) in cases.iter().enumerate() {
        let graphic = &found["graphics"][index];
        let reason = graphic["reason"].as_str().unwrap_or_default();
        let line = head.lines().count() + index + 1;
        if graphic["state"] != *state
            || graphic["line"] != line
            || !reason.contains(words)
            || reason.is_empty() != words.is_empty()
        {
            wrong.push(format!("{attributes}: {graphic}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_flat_graphic_that_cannot_be_seen_has_its_reason() {
    let head = "Scene width=400 height=300
E_01 scale=50 background=white
A_01 a := 4
A_02 r := sqrt(a-9)
A_03 half(n) := n/(a-4)
A_04 twice := 2*r";
    check(
        head,
        "G",
        &[
            ("type=point expression=(-3,2) color=white", "drawn", "the colour of the background"),
            ("type=point expression=(sqrt(-1),0)", "not-a-number", "It comes from sqrt(-1), on line 8"),
            ("type=point expression=(twice+1,0)", "not-a-number", "sqrt(a-9), on line 4, which is sqrt(-5)"),
            ("type=point expression=(1+half(0),0)", "not-a-number", "n/(a-4), on line 5, which is 0 / 0"),
            ("type=point expression=(half(1),0)", "not-a-number", "gives (Infinity, 0). Look for a division by zero"),
            ("type=point expression=('x'*2,0)", "not-a-number", "It comes from 'x'*2"),
            ("type=point expression=(0,0) size=r", "not-a-number", "sqrt(a-9)"),
            (
                "type=rectangle expression=(200,150,80,40)",
                "off-screen",
                "at (200, 150), outside the view. If these are pixels",
            ),
            (
                "type=point expression=(-20,3)",
                "off-screen",
                "at (-20, 3), outside the view, which goes from (-4, -3) to (4, 3)",
            ),
            ("type=segment expression=(3,9)(9,2)", "off-screen", "(3, 9)"),
            ("type=circle center=(0,0) radius=20", "off-screen", "outside the view"),
            ("type=point expression=(1,2) color=ff0000ff", "transparent", "ff0000ff"),
            ("type=text expression=(9,9) text=Hi color=ff000000", "transparent", "ff000000"),
            ("type=point expression=(1,2) size=0", "empty", "no size"),
            ("type=rectangle expression=(1,1,0,0) width=0 fill=red", "empty", "no size"),
            ("type=polygon expression=(1,2)", "empty", "two points"),
            ("type=text expression=(9,9) text=\"['']\"", "empty", "its text is empty"),
            ("type=image expression=(0,0) file=gone.png", "empty", "gone.png"),
            ("type=point expression=(1,2) draw-if=a>5", "hidden", "draw-if is false: a>5, where a = 4"),
            ("type=equation expression=\"x^2+1\"", "empty", "write y=x^2+1"),
            ("type=equation expression=\"x^2+y^2=-1\"", "empty", "no point in the view satisfies"),
            ("type=equation expression=\"(x-30)^2+y^2=25\"", "off-screen", "outside the view"),
            ("type=equation expression=\"y=x^2+100\"", "off-screen", "at (0, 100)"),
            ("type=equation expression=\"y=sqrt(-1-x^2)\"", "not-a-number", "which is sqrt(-1)"),
            ("type=equation expression=\"y=x\" draw-if=a>5", "hidden", "a = 4"),
            ("type=equation expression=\"y=x\" color=ff0000ff", "transparent", "ff0000ff"),
            ("type=equation expression=\"y=x\" draw-if=x>1", "drawn", ""),
            ("type=curve expression=(t,log(-1-t))", "not-a-number", "log(-1-t)"),
            ("type=point family=k k.count=9 expression=(k,sqrt(k-2))", "drawn", ""),
            ("type=point family=k k.count=9 expression=(k+10,0) draw-if=k>2", "off-screen", "for k = 3, at (13, 0)"),
            ("type=point family=k k.count=a-4 expression=(k,0)", "empty", "no copies: a-4, where a = 4"),
            ("type=point expression=(1,1)", "drawn", ""),
            ("type=point expression=(-3,-2)", "drawn", "G_01, line 40, comes later and covers it"),
            ("type=rectangle expression=(-3.5,-2.5,1,1) fill=red", "drawn", ""),
        ],
    );
}

#[test]
fn so_has_each_3d_graphic() {
    check(
        "Scene width=400 height=300\nE_01 type=R3\nA_01 a := 0",
        "S",
        &[
            ("type=cube width=2", "drawn", ""),
            ("type=cube width=2 draw-if=a", "hidden", "a = 0"),
            ("type=cube width=2 inipos=(0,50,0)", "off-screen", "outside the view"),
            ("type=segment expression=(0,0,0)(1,1,1) color=ff0000ff", "transparent", "ff0000ff"),
        ],
    );
}

#[test]
fn screens_spaces_and_backgrounds_hide_graphics() {
    let scene = "A_01 on := 0
E_01 id=all
E_02 id=some width=50 height=50 draw-if=on>1
G_01 space=some type=point expression=(0,0)
G_02 space=all type=point expression=(0,0) background=yes draw-if=on
Screen id=first
Screen id=second
G_03 space=all type=point expression=(0,0)
";
    let found = inspect(scene, "do on = 1");
    for (index, words) in
        ["E_02, line 3, is not shown: draw-if is false: on>1", "painted only once", "the screen second"]
            .iter()
            .enumerate()
    {
        let graphic = &found["graphics"][index];
        assert!(graphic["state"] == "hidden" && graphic["reason"].as_str().unwrap().contains(words), "{graphic}");
    }
    assert_eq!(inspect(scene, "do scene.screen = 'second'")["graphics"][2]["state"], "drawn");
}

#[test]
fn the_values_are_the_scenes_own() {
    let scene = "E_01 id=E
A_01 names := vector('a', 'b')
A_02 id=area expression=pi*0+side^2
A_03 grow(n) { local more = n; total = more; E.escala = 9 }
C_01 id=side type=spinner value=3
C_02 id=p type=graphic expression=(1,2)
C_03 id=go type=button
G_01 type=point family=k k.count=2 expression=(k,0)
";
    let wanted = json!({"names": ["a", "b"], "area": 9, "side": 3, "total": 5, "p.x": 1, "p.y": 2});
    assert_eq!(inspect(scene, "do grow(5)")["values"], wanted);
}

#[test]
fn looking_changes_no_value_no_random_number_and_no_message() {
    let desk = Desk::new();
    desk.write(
        "a.scene",
        "A_01 n := 0
A_02 next() { n += 1; _Print_(n); return n }
A_03 id=eager expression=next()+rnd
G_01 type=point family=k k.count=3 expression=(next()/100,rnd)
G_02 type=point expression=(sqrt(-next()),rnd)
Animation auto=yes while=1 do=\"next()\"
",
    );
    let [plain, watched] = ["", "inspect\n"]
        .map(|step| desk.run("a.scene", &format!("{step}wait 200\n{step}{step}wait 200\n{step}do r = rnd\ndump")));
    assert_eq!((plain.values().pop(), &plain.err), (watched.values().pop(), &watched.err));
    assert_eq!(watched.values()[1], watched.values()[2]);
}

#[test]
fn every_bundled_scene_has_something_drawn_and_nothing_that_is_no_number() {
    for name in crate::support::bundled() {
        let found = &Desk::with(&format!("scenes/{name}")).play(&format!("{name}.scene"), "inspect")[0];
        let has = |state: &str| found["graphics"].as_array().unwrap().iter().any(|graphic| graphic["state"] == state);
        assert!(has("drawn") && !has("not-a-number"), "{name}: {}", found["graphics"]);
    }
}

#[test]
fn odd_graphics_get_their_own_reasons() {
    let desk = Desk::new();
    let scene = "E_01 id=flat\nE_02 id=solid type=3D x=700
G_01 space=flat type=circle center=(0,0) radius=100
G_02 space=solid type=point expression=(0,0)
S_01 space=solid type=point width=8 expression=(0,0,sqrt(-1))
S_02 space=solid type=point expression=(0,0,0)";
    let found = desk.write("a.scene", scene).run("a.scene", "inspect").values().remove(0);
    let expected =
        [("off-screen", "too large"), ("hidden", "space"), ("not-a-number", "sqrt(-1)"), ("empty", "width=4")];
    for (index, (state, words)) in expected.into_iter().enumerate() {
        let graphic = &found["graphics"][index];
        assert!(graphic["state"] == state && graphic["reason"].as_str().unwrap().contains(words), "{graphic}");
    }
}

#[test]
fn a_line_with_an_end_that_is_not_a_number_is_not_called_drawn() {
    let scene: String = ["segment", "arrow", "polygon"]
        .map(|kind| format!("G_01 type={kind} expression=(0,0)(1,sqrt(-1))\nG_02 type={kind} expression=(0,0)(1,1)\n"))
        .concat();
    let facts = Desk::new().write("a.scene", scene).play("a.scene", "inspect").remove(0);
    let states: Vec<_> = facts["graphics"].as_array().unwrap().iter().map(|graphic| graphic["state"].clone()).collect();
    assert_eq!(states, ["not-a-number", "drawn"].repeat(3));
}
