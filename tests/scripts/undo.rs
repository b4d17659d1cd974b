//! Undoing an edit brings the game back, and an edit that changes no value does not end it.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::Desk;

/// Finds a pair, and leaves a third card face up.
const PLAY: &str =
    "do flip(find(order, 0))\ndo flip(find(order, 1))\nwait 2000\ndo flip(find(order, 2))\nwait 2000\nexpect found = 1";

fn pairs() -> Desk {
    let desk = Desk::with("scenes/memory");
    for columns in 1..=30 {
        desk.edit("memory.scene", &format!("{columns}.scene"), "columns := 5", &format!("columns := {columns}"));
    }
    desk
}

/// The names that the first dump has, and that the second has otherwise. The record keeps what was played meanwhile.
fn differences(before: &Value, after: &Value) -> Vec<String> {
    let values = before.as_object().unwrap().iter();
    values
        .filter(|(name, value)| after[name] != **value && !name.starts_with("scene.") && !name.starts_with("record."))
        .map(|(name, _)| name.clone())
        .collect()
}

/// Plays pairs and then `steps`, and gives what they have changed.
#[track_caller]
fn changed_by(desk: &Desk, steps: &str) -> Vec<String> {
    let dumps = desk.run("memory.scene", &format!("{PLAY}\ndump\n{steps}\ndump")).values();
    differences(&dumps[0], &dumps[1])
}

#[test]
fn the_game_of_a_size_comes_back_with_that_size() {
    let desk = pairs();
    let other_game = "expect clicks = 0\ndo flip(3)\nwait 2000";
    let sizes = format!("reload 6.scene\n{other_game}\nreload 3.scene\n{other_game}\nreload 4.scene\n{other_game}");
    assert_eq!(changed_by(&desk, "reload 6.scene\nreload 5.scene"), [""; 0]);
    assert_eq!(changed_by(&desk, &format!("{sizes}\nreload 5.scene")), [""; 0]);
    let to_and_fro =
        "reload 5.scene\nreload 6.scene\nexpect clicks = 1 and first = 3 and order.long = 24\nreload 5.scene";
    assert_eq!(changed_by(&desk, &format!("{sizes}\n{to_and_fro}")), [""; 0]);
}

#[test]
fn it_comes_back_in_the_theme_that_was_chosen_meanwhile() {
    let desk = pairs();
    desk.edit("6.scene", "6-fruit.scene", "'mammals'", "'fruit'").edit(
        "5.scene",
        "5-fruit.scene",
        "'mammals'",
        "'fruit'",
    );
    let of_the_theme = changed_by(&desk, "reload 5-fruit.scene");
    assert!(of_the_theme.contains(&"pictures".into()) && !of_the_theme.contains(&"order".into()));
    for steps in ["reload 6.scene\nreload 6-fruit.scene", "reload 6-fruit.scene", "reload 6.scene"] {
        assert_eq!(changed_by(&desk, &format!("{steps}\nreload 5-fruit.scene")), of_the_theme, "{steps}");
    }
}

#[test]
fn twenty_games_are_kept_and_none_after_f5() {
    let desk = pairs();
    let through = |last: usize| {
        (6..=last).map(|columns| format!("reload {columns}.scene\n")).collect::<String>() + "reload 5.scene"
    };
    assert_eq!(changed_by(&desk, &through(24)), [""; 0]);
    assert!(changed_by(&desk, &through(30)).contains(&"found".into()));
    assert!(changed_by(&desk, "reload 6.scene\nkey F5\nreload 5.scene").contains(&"found".into()));
}

#[test]
fn a_game_comes_back_once_and_then_goes_on() {
    let desk = pairs();
    desk.edit("5.scene", "titled.scene", "title := ''", "title := 'Animals'");
    let script =
        "reload 6.scene\nreload 5.scene\ndo flip(find(order, 3))\nwait 2000\nreload titled.scene\nreload 5.scene";
    desk.play("memory.scene", &format!("{PLAY}\n{script}\nexpect found = 2 and clicks = 4"));
}

#[test]
fn an_edit_that_changes_no_value_restarts_nothing() {
    let desk = pairs();
    for (old, new) in [
        ("columns := 5", "columns = 5"),
        ("columns := 5", "columns := 2 + 3"),
        ("A_31 start", "A_31 begin"),
        ("start { deal() }", "begin { if (1) { deal() } }"),
        ("columns*rows", "rows*columns"),
    ] {
        desk.edit("memory.scene", "edited.scene", old, new);
        let mut changed = changed_by(&desk, "reload edited.scene");
        changed.retain(|name| name != "columns");
        assert_eq!(changed, [""; 0], "{new}");
        assert_eq!(changed_by(&desk, "reload edited.scene\nreload memory.scene"), [""; 0], "{new}");
    }
}

#[test]
fn a_misspelt_assignment_that_would_deal_again_is_refused() {
    let desk = pairs();
    desk.edit("memory.scene", "slip.scene", "open = zeros(cards)", "opn = zeros(cards)");
    assert_eq!(changed_by(&desk, "reload slip.scene"), [""; 0]);
    desk.run("memory.scene", "reload slip.scene").says(0, &["error", "`opn` is set but never read", "`open`"]);
    desk.edit("memory.scene", "more.scene", "open = zeros(cards)", "open = zeros(cards); opens = 0");
    desk.run("memory.scene", "reload more.scene\nexpect opens = 0").says(0, &["warning: `opens`"]);
}

/// Plays `script` on a scene, of which `b.scene` has the first edit and `c.scene` the second too.
#[track_caller]
fn with_edits(scene: &str, [first, second]: [(&str, &str); 2], script: &str) {
    let desk = Desk::new();
    desk.write("a.scene", scene)
        .edit("a.scene", "b.scene", first.0, first.1)
        .edit("b.scene", "c.scene", second.0, second.1);
    desk.play("a.scene", script);
}

#[test]
fn a_game_comes_back_only_when_all_of_it_can() {
    let scene = "A_01 a := 1\nA_02 b := 1\nA_03 left { x = a }\nA_04 right { y = b }\n";
    let script = "do x = 10; y = 20\nreload b.scene\ndo y = 30\nreload c.scene\nexpect x = 1 and y = 30\nreload a.scene\nexpect x = 10 and y = 20";
    with_edits(scene, [("a := 1\nA_02 b := 1", "a := 2\nA_02 b := 2"), ("a := 2", "a := 1")], script);
}

#[test]
fn values_come_back_whatever_overwrote_them_and_not_while_it_stands() {
    let scene =
        "A_01 gap := 1\nA_02 start { score = 0 }\nC_01 id=c type=spinner max=9\nA_03 when (score > 50) { score = 1 }\n";
    for slip in [
        ("max=9", "max=3"),
        ("A_03", "A_09 reset always { score = 2 }\nA_03"),
        ("A_03", "A_09 again { score = 2 }\nA_03"),
        ("> 50", "> 5"),
    ] {
        let script = "do score = 8; c = 7\nreload b.scene\nreload c.scene\nexpect score + c < 15\nreload a.scene\nexpect score = 8 and c = 7";
        with_edits(scene, [slip, ("gap := 1", "gap := 2")], script);
    }
}

#[test]
fn the_eye_of_a_3d_space_comes_back_with_its_size() {
    let scene = "A_01 gap := 1\nE_01 id=E type=R3 width=300 height=200\n";
    let script = "do E.Ojo.x = 77\nreload b.scene\nexpect E.Ojo.x != 77\nreload a.scene\nexpect E.Ojo.x = 77";
    with_edits(scene, [("width=300", "width=400"), ("gap := 1", "gap := 2")], script);
}

#[test]
fn play_that_went_on_under_a_harmless_slip_is_kept() {
    let scene = "A_01 gap := 1\nA_02 start { if (1) { score = 0 } }\n";
    let script = "do score = 8\nreload b.scene\ndo score = 9\nreload c.scene\nreload a.scene\nexpect score = 9";
    with_edits(scene, [("if (1)", "if (0)"), ("gap := 1", "gap := 2")], script);
}

#[test]
fn undoing_an_edit_to_a_view_does_not_rewind_the_score() {
    let scene = "A_01 gap := 1\nA_02 start { score = 0 }\nE_01 id=E scale=40\n";
    let script = "do E.escala = 50\nreload b.scene\ndo score = 9\nreload a.scene\nexpect score = 9 and E.escala = 50";
    with_edits(scene, [("scale=40", "scale=30"), ("gap := 1", "gap := 2")], script);
}

#[test]
fn deleting_an_entry_brings_back_no_game_of_its_other_values() {
    let scene = "A_01 a := 1\nA_02 start { x = a }\n";
    let script = "reload b.scene\ndo x = 20\nreload a.scene\ndo x = 10\nreload c.scene\nexpect x = 10";
    with_edits(scene, [("a := 1", "a := 2"), ("A_01 a := 2", "A_09 set() { a = 3 }\nK_01 key=a do=set()")], script);
}

#[test]
fn a_game_comes_back_when_the_new_entry_that_restarted_it_is_deleted() {
    let scene = "A_01 gap := 1\nA_02 start { x = rnd }\n";
    let script = "do x = 10\nreload b.scene\nreload c.scene\nexpect x < 1\nreload a.scene\nexpect x = 10";
    with_edits(scene, [("A_02", "A_09 x := 0\nA_02"), ("gap := 1", "gap := 2")], script);
}

#[test]
fn two_edits_that_are_undone_at_once_both_give_back_what_they_ended() {
    let scene = "A_01 a := 1\nA_02 start { x = a }\nC_01 id=c type=spinner max=9\n";
    let script = "do x = 10; c = 7\nreload b.scene\nreload c.scene\nreload a.scene\nexpect x = 10 and c = 7";
    with_edits(scene, [("a := 1", "a := 2"), ("max=9", "max=3")], script);
}

#[test]
fn a_game_comes_back_when_an_edit_to_its_data_file_is_undone() {
    let scene = "A_01 cards := lines('saves/cards.txt')\nA_02 start { order = shuffle(cards.long); points = 0 }\n";
    let desk = Desk::new();
    desk.write("a.scene", scene).write("b.scene", format!("{scene}A_03 theme := 'night'"));
    let script = "do export('cards.txt', 'a\\nb\\nc')\nreload a.scene\ndo points = 2\ndump\n\
                  do export('cards.txt', 'a\\nb\\nc\\nd')\nreload a.scene\nexpect points = 0\ndo points = 1\nreload b.scene\n\
                  do export('cards.txt', 'a\\nb\\nc')\nreload b.scene\nexpect theme = 'night'\ndump";
    let dumps = desk.run("a.scene", script).values();
    assert_eq!(differences(&dumps[0], &dumps[1]), [""; 0]);
}

#[test]
fn an_edit_to_a_data_file_that_ends_no_game_rewinds_nothing_when_it_is_undone() {
    let desk = Desk::with("scenes/hangman");
    desk.edit("hangman.scene", "a.scene", "'animals.txt'", "'saves/list.txt'");
    let with_clue =
        |clue: &str| format!("do export('list.txt', 'cat;{clue}')\nreload a.scene\nexpect asked.prompt = '{clue}'");
    let (old, new) = (with_clue("Purrs"), with_clue("Mews"));
    desk.play(
        "hangman.scene",
        &format!("{old}\ndo guess('a')\n{new}\ndo guess('z')\n{old}\nexpect tried = vector('A', 'Z')"),
    );
}

/// A line with one slip of the kind that a hand makes.
fn with_slip(line: &str, random: &mut StdRng) -> String {
    let mut letters: Vec<char> = line.chars().collect();
    let at = random.random_range(0..letters.len());
    let mut places = |is_wanted: fn(&char) -> bool| {
        let wanted: Vec<_> = (0..letters.len()).filter(|index| is_wanted(&letters[*index])).collect();
        wanted.choose(random).copied().unwrap_or(at)
    };
    let (digit, sign, letter) =
        (places(char::is_ascii_digit), places(|c| "+-*/<>=%".contains(*c)), places(char::is_ascii_lowercase));
    match random.random_range(0..10) {
        0 => letters.clear(),
        1 => return format!("{line}\n{line}"),
        2 => letters.truncate(at),
        3 => _ = letters.remove(at),
        4 => _ = letters.remove(letter),
        5 => letters.insert(letter, letters[letter]),
        6 => letters[sign] = *['+', '-', '*', '<', '>', '='].choose(random).unwrap(),
        7 => return line.replacen(":=", "=", 1),
        _ => letters[digit] = random.random_range('0'..='9'),
    }
    letters.into_iter().collect()
}

/// Input that any scene can take.
fn random_play(random: &mut StdRng) -> String {
    let mut script = String::from("key Enter\n");
    for _ in 0..25 {
        let mut point =
            || format!("(scene.w*{:.2}, scene.h*{:.2})", random.random_range(0.1..0.9), random.random_range(0.2..0.8));
        let steps =
            [format!("click {}", point()), format!("click {}", point()), format!("drag {} {}", point(), point())];
        script += &format!("{}\nwait 400\n", steps.choose(random).unwrap());
    }
    script + "wait 5000\ndo 0\n"
}

/// Makes slips in a scene, each followed by its undo, and gives those that left a mark on the game.
fn lasting_slips(folder: &str, count: usize, random: &mut StdRng) -> Vec<String> {
    let (desk, scene) = (Desk::with(&format!("scenes/{folder}")), format!("{folder}.scene"));
    let text = desk.read(&scene);
    let lines: Vec<_> = text.lines().collect();
    let code: Vec<_> =
        (0..lines.len()).filter(|index| !lines[*index].trim().is_empty() && !lines[*index].starts_with('#')).collect();
    let mut script = format!("do 0\ndump\n{}dump\n", random_play(random));
    let mut slips = Vec::new();
    for number in 0..count {
        let index = *code.choose(random).unwrap();
        let slip = with_slip(lines[index], random);
        desk.write(&format!("{number}.slip"), [&lines[..index], &[&slip], &lines[index + 1..]].concat().join("\n"));
        script += &format!("reload {number}.slip\nreload {scene}\ndump\n");
        slips.push(format!("{scene}:{}: {slip}", index + 1));
    }
    let dumps = desk.run(&scene, &script).values();
    assert!(!differences(&dumps[1], &dumps[0]).is_empty(), "{scene} was not played");
    let marks = dumps[1..].windows(2).map(|pair| differences(&pair[0], &pair[1])).zip(slips);
    marks.filter(|(names, _)| !names.is_empty()).map(|(names, slip)| format!("{slip}\n    changed {names:?}")).collect()
}

/// `SLIPS=750` makes that many in each scene.
#[test]
fn no_slip_that_is_undone_leaves_a_mark_on_any_bundled_scene() {
    let count = std::env::var("SLIPS").map_or(60, |count| count.parse().unwrap());
    let folders = crate::support::bundled();
    assert!(folders.len() > 5);
    let mut random = StdRng::seed_from_u64(10);
    let lasting: Vec<_> = folders.iter().flat_map(|folder| lasting_slips(folder, count, &mut random)).collect();
    assert!(lasting.is_empty(), "{}", lasting.join("\n"));
}
