//! Libraries and macros that are written as scene files are.

use crate::support::Desk;

#[test]
fn a_library_brings_every_kind_of_entry_to_where_it_is_named() {
    let desk = Desk::new();
    desk.write("inner.txt", "K_01 key=a do=\"presses += 10\"\n");
    desk.write(
        "parts.txt",
        "# No auxiliary comes first.\nG_01 type=text expression=(0,0) fit=(50,50) fill=gold text=Hi on-click=\"presses += 1\"\n\
         C_01 id=n type=spinner value=4\nA_01 type=library file=inner.txt\n",
    );
    desk.write("a.scene", "A_01 presses := 0\nScreen id=one\nA_02 type=library file=parts.txt\nScreen id=two\n");
    desk.play(
        "a.scene",
        "click (9,9)\nkey a\nexpect n = 4 and presses = 11\ndo scene.screen = 'two'\nclick (9,9)\nexpect presses = 11",
    );
}

#[test]
fn each_use_of_a_macro_has_its_own_names() {
    let desk = Desk::new();
    desk.write(
        "dots.txt",
        "A_01 count := 2\nA_02 total() { local t; for (k = 1 .. count) { t += k }; return t + sum(vector(hits)) }\n\
         C_01 id=size type=spinner value=9\n\
         G_01 type=point family=k k.count=count expression=(k,0) size=size color=gold on-click={ hits += 1; at = pointer.px }\n",
    );
    desk.write(
        "a.scene",
        "Scene width=400 height=400\nG_01 type=macro expression=dots.txt name=a\n\
         G_02 type=macro expression=dots.txt name=b inipos=(0,2)\nA_01 start { b.count = 3 }\n",
    );
    let script = "click (248,200)\nexpect a.hits = 1 and b.hits = 0 and a.at = 248 and a.size = 9\nexpect a.total() = 4 and b.total() = 6";
    desk.play("a.scene", script);
}

#[test]
fn an_entry_that_cannot_be_used_is_named() {
    let desk = Desk::new();
    desk.write("parts.txt", "A_01 n := 1\nE_01 id=E\nScene width=10\n");
    desk.write("a.scene", "A_01 type=library file=parts.txt\n").check("a.scene").says(0, &["parts.txt:3:1"]);
    desk.write("a.scene", "G_01 type=macro expression=parts.txt\n").check("a.scene").says(1, &["parts.txt:2:1"]);
}

#[test]
fn a_macro_tidies_with_its_own_values_and_can_change_the_screen() {
    let desk = Desk::new();
    desk.write(
        "line.txt",
        "A_01 a := 2\nA_02 f(t) := t + a\n\
         G_01 type=text expression=(0,0) fit=(200,50) text=\"\\(\\tidy{a*x + f(1)}\\)\" on-click=\"scene.screen = 'two'\"\n",
    );
    desk.write("a.scene", "A_01 a := 7\nScreen id=one\nG_01 type=macro expression=line.txt name=m\nScreen id=two\n");
    let outline = desk.run("a.scene", "outline").out;
    assert!(outline.replace(' ', "").contains("2x+3"), "{outline}");
    desk.play("a.scene", "click (100,25)\nexpect scene.screen = 'two'");
}
