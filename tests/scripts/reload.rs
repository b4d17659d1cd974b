//! What a reload keeps, and what it runs again.

use crate::support::Desk;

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

const GAME: &str = "A_01 size := 3\nA_02 speed := 1\nA_03 fill(k) := k + 1\nA_04 id=V array=yes size=size\n\
                    A_05 start { for (k = 0 .. 2) { V[k] = fill(k) }; deals = deals + 1; luck = rnd }\nA_06 score := 0\n";

#[test]
fn spacing_comments_labels_and_other_constants_run_nothing_again() {
    for change in
        [("A_05 start { for", "# Why.\nA_99 start {\n   for"), ("speed := 1", "speed := 2"), ("k + 1", "(k+1)")]
    {
        check(GAME, "do V[0] = 7; score = 5; size = 9", change, "expect V[0]=7 and score=5 and deals=1 and size=9");
    }
}

#[test]
fn an_entry_runs_again_for_a_function_that_it_ran_or_a_vector_made_anew() {
    check(GAME, "do score = 5", ("k + 1", "k + 2"), "expect V[0]=2 and deals=2 and score=5");
    check(GAME, "do V[0] = 7", ("size := 3", "size := 4"), "expect V[0]=1 and V.long=4 and deals=2");
    check(GAME, "", ("size := 3", "size := 1 + 2"), "expect deals=1");
}

#[test]
fn a_name_that_one_call_binds_still_counts_as_read_by_another() {
    let scene = "A_01 n := 1\nA_02 g() := n+0\nA_03 f(n) := g()\nA_04 c := f(5)+g()\n";
    check(scene, "expect c = 6", ("n := 1", "n := 2"), "expect c = 7");
}

#[test]
fn an_entry_that_reads_only_a_length_does_not_depend_on_the_cells() {
    let scene = "A_01 v := vector(1,2)\nA_02 start { left = v.long }\n";
    check(scene, "do left = 0", ("(1,2)", "(3,4)"), "expect left = 0");
    check(scene, "do left = 0", ("(1,2)", "(1,2,3)"), "expect left = 3");
}

#[test]
fn a_vanished_entry_finds_its_state_when_it_comes_back() {
    let scene = format!("{GAME}C_01 id=c type=spinner value=1\nA_07 when (score > 1) {{ cheers = cheers + 1 }}\n");
    check(
        &scene,
        "do score = 5; c = 4; V[1] = 8",
        (&scene[12..], "\n"),
        "reload a.scene\nexpect score=5 and c=4 and V[1]=8 and deals=1 and cheers=1",
    );
}

#[test]
fn controls_and_views_keep_their_values_until_their_first_ones_change() {
    let scene = "E_01 id=E scale=40 background=white\nC_01 id=c type=spinner value=1 max=9\n";
    let play = "do c = 4\ndrag (100,100) (120,100)\nwheel (100,100) 1";
    check(scene, play, ("max=9", "max=8 name=New"), "expect c=4 and E.Ox!=0 and E.escala=46");
    check(scene, play, ("value=1", "value=2"), "expect c=2 and E.escala=46");
    check(scene, play, ("scale=40", "scale=30"), "expect c=4 and E.escala=30");
}

#[test]
fn a_version_that_fails_while_starting_leaves_no_mark() {
    let change = ("A_06 score := 0", "A_06 score := 1\nA_07 spoil { V[0] = 99; V[10^11] = 1 }");
    check(GAME, "do score = 5", change, "expect score=5 and V[0]=1\nkey F5\nexpect score=0 and deals=1");
}

#[test]
fn an_unknown_name_holds_a_version_back_only_if_it_is_new_and_runs_something_again() {
    check(GAME, "", ("speed := 1", "speed := 2q"), "expect speed=1");
    check(GAME, "", ("speed := 1", "speed := 2\nA_00 other := q\nG_01 type=point expression=(r,0)"), "expect speed=2");
    check("A_01 speed := 1 + q", "", ("1 + q", "2 + q"), "expect speed=2");
}

#[test]
fn an_event_that_has_fired_stays_so_when_its_condition_is_edited() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 n := 0\nA_02 when (n > 1) { first += 1 }\nA_03 when (n > 5) { second += 1 }\n");
    desk.edit("a.scene", "b.scene", "n > 1", "n >= 1").edit("b.scene", "c.scene", "n > 5", "n > 0");
    desk.edit("a.scene", "d.scene", "(n > 1) { first += 1 }", "(n > 0.5) { first += 2 }")
        .edit("a.scene", "e.scene", "", "");
    let script = "do n = 2\nreload b.scene\nexpect first = 1 and second = 0\nreload c.scene\nexpect first = 1 and second = 1\n\
                  reload d.scene\nreload e.scene\nexpect first = 1\ndo n = 0\ndo n = 2\nexpect first = 2";
    desk.play("a.scene", script);
}
