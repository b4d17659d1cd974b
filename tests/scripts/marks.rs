//! Marks through edits, slips, new tries and saved games.

use serde_json::{Value, json};

use crate::support::Desk;

/// The score, the maximum and whether finished, of each report.
fn marks(reports: &[Value]) -> Vec<(u64, u64, bool)> {
    let number = |value: &Value| value.as_u64().unwrap();
    reports
        .iter()
        .map(|report| (number(&report["score"]), number(&report["max"]), report["finished"] == true))
        .collect()
}

/// A bundled scene whose list the script can write, as `mine.scene`.
fn with_own_list(name: &str, list: &str) -> Desk {
    let desk = Desk::with(&format!("scenes/{name}"));
    desk.edit(&format!("{name}.scene"), "mine.scene", &format!("'{list}'"), "'saves/list.csv'");
    desk
}

/// The steps that save a list with these lines.
fn save_list(lines: &[&str]) -> String {
    format!("do export('list.csv', '{}')\nreload mine.scene\n", lines.join("\\n"))
}

fn save_quiz(rows: &[&str]) -> String {
    save_list(&[&["Picture;Question;Why;Right;Wrong;;"], rows].concat())
}

const DOOR: &str = ";la puerta;;door;roof";
const ROOF: &str = ";el techo;;roof;wall";
const WALL: &str = ";la pared;;wall;floor";
const RIGHT: &str = "do choose(find(choices, asked.answer))\nkey Enter\n";
const WRONG: &str = "do choose(find(choices, asked.wrong[0]))\nkey Enter\n";

fn play_quiz(steps: &[&str]) -> Vec<Value> {
    with_own_list("quiz", "questions-en.csv").play("quiz.scene", &steps.concat())
}

#[test]
fn a_report_has_each_question_with_its_first_reply() {
    let reports = play_quiz(&[&save_quiz(&[DOOR, ROOF]), RIGHT, "do record.reply(0, 'roof')\nreport"]);
    let questions = json!([
        {"question": "la puerta", "given": "door", "right": true},
        {"question": "el techo", "given": null, "right": null},
    ]);
    assert_eq!(reports, [json!({"score": 1, "max": 2, "finished": false, "questions": questions})]);
}

#[test]
fn a_question_is_known_by_its_content_through_every_edit() {
    let edits: [&[&str]; 6] = [
        &[ROOF, DOOR],
        &[WALL, DOOR, ROOF],
        &[ROOF],
        &[";la puerta;;door;roof", ";el techo;;wall;roof"],
        &[";La puerta.;;door;roof", ";el tehco;;wall;roof"],
        &[DOOR, ROOF],
    ];
    let edits = edits.map(|rows| save_quiz(rows) + "report\n").concat();
    let reports = play_quiz(&[&save_quiz(&[DOOR, ROOF]), RIGHT, WRONG, &edits]);
    assert_eq!(marks(&reports), [(1, 2, true), (1, 3, false), (0, 1, true), (2, 2, true), (2, 2, true), (1, 2, true)]);
}

#[test]
fn a_new_question_is_asked_but_not_in_place_of_the_one_in_sight() {
    let asks = |question| format!("expect asked.prompt = '{question}'\n");
    let (first, second) = (save_quiz(&[DOOR, ROOF]), save_quiz(&[WALL, DOOR, ROOF]));
    let reports = play_quiz(&[&first, RIGHT, &second, &asks("el techo"), RIGHT, &asks("la pared"), RIGHT, "report"]);
    assert_eq!(marks(&reports), [(3, 3, true)]);
}

#[test]
fn an_empty_sheet_finishes_nobody_and_loses_nothing() {
    let (full, empty) = (save_quiz(&[DOOR, ROOF]), save_quiz(&[]));
    let script = [&full, RIGHT, &empty, "report\nkey a\n", &full, "report"].concat();
    let ran = with_own_list("quiz", "questions-en.csv").run("quiz.scene", &script);
    ran.says(0, &["has nothing to ask"]);
    assert_eq!(marks(&ran.values()), [(0, 0, false), (1, 2, false)]);
}

#[test]
fn the_best_try_counts_and_a_loaded_game_has_its_replies() {
    let again = "do save('a.game')\nkey r\nreport\n";
    let load = "report\ndo load('a.game')\nreport";
    let reports = play_quiz(&[&save_quiz(&[DOOR, ROOF]), RIGHT, RIGHT, again, WRONG, load]);
    assert_eq!(marks(&reports), [(2, 2, true); 3]);
    let given: Vec<_> = reports.iter().map(|report| report["questions"][0]["given"].as_str()).collect();
    assert_eq!(given, [None, Some("roof"), Some("door")]);
}

#[test]
fn a_saved_game_of_version_2_opens_with_its_replies() {
    let desk = Desk::with("scenes/quiz");
    desk.write("saves/a.game", include_str!("../fixtures/saved-game-2.game"));
    let reports = desk
        .play("quiz.scene", "do load('a.game')\nexpect turn = 1 and is_chosen(find(choices, asked.wrong[0]))\nreport");
    assert_eq!(marks(&reports), [(1, 8, false)]);
}

#[test]
fn a_new_card_leaves_the_sorted_ones_where_they_are() {
    let list = ["Big;Small", "whale;ant"];
    let (first, longer) = (save_list(&list), save_list(&[list[0], list[1], "camel;"]));
    let renamed = save_list(&["Large;Tiny", list[1]]);
    let sort = "do put(0, group_of(0)); put(1, group_of(1))\nreport\n";
    let script = format!("{first}{sort}{longer}expect sum(record.solved) = 2\nreport\n{first}report\n{renamed}report");
    let reports = with_own_list("sorter", "animals.csv").play("sorter.scene", &script);
    assert_eq!(marks(&reports), [(2, 2, true), (2, 3, false), (2, 2, true), (2, 2, true)]);
}

#[test]
fn a_new_word_leaves_the_present_one_and_its_letters() {
    let (first, longer) = (save_list(&["ab", "ba"]), save_list(&["aab", "ab", "abb", "ba"]));
    let script = format!(
        "{first}type ab\nkey Enter\ntype a\nprint word\n{longer}print word\nexpect tried = vector('A')\ntype b\nreport\n{first}report"
    );
    let printed = with_own_list("hangman", "animals.txt").play("hangman.scene", &script);
    assert_eq!(printed[0], printed[1]);
    assert_eq!(marks(&printed[2..]), [(2, 4, false), (2, 2, true)]);
}

const WIN_PAIRS: &str = "do for (n = 0 .. pairs-1) { for (k = 0 .. cards-1) { if (card[k] = n) { flip(k) } } }\n";

#[test]
fn a_wider_board_of_pairs_takes_no_point_away() {
    let desk = Desk::with("scenes/memory");
    desk.edit("memory.scene", "wide.scene", "columns := 5", "columns := 6");
    let script =
        format!("{WIN_PAIRS}report\nreload wide.scene\nreport\nreload memory.scene\nexpect found = 10\nreport");
    assert_eq!(marks(&desk.play("memory.scene", &script)), [(10, 10, true), (10, 12, false), (10, 10, true)]);
}

#[test]
fn blind_clicking_at_pairs_earns_a_poor_mark() {
    let script = "do flip(random_int(0, 19))\n".repeat(1500) + "expect grade = 4\nreport";
    let [(score, 10, true)] = marks(&Desk::with("scenes/memory").play("memory.scene", &script))[..] else { panic!() };
    assert!(score < 5, "{score}");
}

#[test]
fn the_algebra_lesson_marks_again_by_the_numbers_that_the_pupil_had() {
    let desk = Desk::with("scenes/algebra");
    desk.edit("algebra.scene", "slip.scene", "'m*x^2 + (m*q + p)*x + p*q'", "'m*x^2 + (m*q + p)*x'");
    let reply = "do p = 1; q = 2; m = 3; scene.screen = 'practise'; reply.focus()\ntype 3x²+7x+2\nkey Enter\nkey Enter";
    let reports = desk.play("slip.scene", &format!("{reply}\nreport\nreload algebra.scene\nreport"));
    assert_eq!(marks(&reports), [(0, 5, false), (1, 5, false)]);
}

#[test]
fn an_edit_never_lowers_a_score_that_the_scene_keeps() {
    let scene = "A_01 size := 4\nA_02 start { done = zeros(size) }\nScene score=sum(done) max-score=size finished=\"sum(done) = size\"";
    let desk = Desk::new();
    desk.write("a.scene", scene).edit("a.scene", "b.scene", ":= 4", ":= 5");
    let script = "do done = vector(1, 1, 1, 1)\nreload b.scene\nreport\ndo done[0] = 1\nreport\ndo done = zeros(9); done[0] = 9\nreport";
    assert_eq!(marks(&desk.play("a.scene", script)), [(4, 4, true), (4, 4, true), (5, 5, true)]);
}

#[test]
fn a_loaded_game_has_the_verdicts_and_the_texts_that_it_had() {
    let scene = "A_01 start { praise = '' }\nC_01 id=g type=textfield answer=9.8 expression=(0,0,200,40)\n\
                 A_02 when (g.ok) { praise = 'Well done' }\nScene score=4*g.ok max-score=4 saves=g";
    let desk = Desk::new();
    desk.write("a.scene", scene).play("a.scene", "click (150,20)\nkey Ctrl+a\ntype 49/5\nkey Enter\ndo save('a.game')");
    let printed = desk.play("a.scene", "do load('a.game')\nexpect praise = 'Well done'\nreport\noutline");
    assert_eq!(marks(&printed[..1]), [(4, 4, false)]);
    assert!(printed[1].to_string().contains("49/5"), "{}", printed[1]);
}

#[test]
fn questions_that_differ_from_pupil_to_pupil_are_an_error() {
    for varying in ["vector(scene.language)", "vector('' + rnd)"] {
        let scene = format!("A_01 list := {varying}\nScene questions=list");
        Desk::new().write("a.scene", scene).check("a.scene").says(1, &["questions"]);
    }
}

#[test]
fn a_reworded_choice_or_question_keeps_its_mark_and_another_answer_does_not() {
    let cases = [
        ("Name it;;Hexagon;Pentagon;Heptagon", "Name it;;A hexagon;Pentagon;Heptagon", 1),
        ("How many?;;9;8;6", "How many?;;9 edges;8 edges;6 edges", 1),
        ("How much?;;3/8;5/8", r"How much?;;\(\frac{3}{8}\);5/8", 1),
        ("Its area?;;6 cm²;5 cm²", "Its area?;;6 cm2;5 cm2", 1),
        ("Name it;;Hexagon;Pentagon;Octagon", "2. What is this polygon?;;Hexagon;Pentagon;Octagon", 1),
        ("Name it;;Hexagon;Pentagon;Heptagon", "Name it;;Heptagon;Pentagon;Nonagon", 0),
        ("Its area?;;6 cm²;5 cm²", "Its area?;;6 m²;5 cm²", 0),
        ("Is it?;;equal;larger", "Is it?;;not equal;larger", 0),
        ("What is 2+2?;;4;3;5", "What is 1+3?;;4;3;5", 0),
    ];
    for (before, after, score) in cases {
        let [first, second] = [before, after].map(|row| save_quiz(&[&format!(";{row}")]));
        assert_eq!(play_quiz(&[&first, RIGHT, &second, "report"])[0]["score"], score, "{after}");
    }
}

#[test]
fn a_typed_question_keeps_its_mark_if_most_of_its_sentence_stays() {
    let cases = [
        ("Green things need _ to make their food", 1),
        ("Some plants never need _ to make their food", 0),
        ("What shines by day?", 0),
    ];
    for (after, score) in cases {
        let desk = Desk::new();
        desk.write("a.scene", "Scene questions=vector(vector('Some plants need _ to make their food', 'sun'))");
        desk.write("b.scene", format!("Scene questions=vector(vector('{after}', 'sun'))"));
        let printed = desk.play("a.scene", "do record.reply(0, 'sun')\nreload b.scene\nprint record.score");
        assert_eq!(printed, [score], "{after}");
    }
}

#[test]
fn a_number_in_a_sheet_is_marked_by_its_value() {
    let desk = Desk::new();
    desk.write("a.csv", "Half of 3;1.5\nHalf of 1;0,5\n2+2;4\n").write("a.scene", "Scene questions=table('a.csv')");
    desk.play(
        "a.scene",
        "do record.reply(0, '3/2'); record.reply(1, '0.5'); record.reply(2, '4.5')\nexpect record.score = 2",
    );
}

#[test]
fn a_slip_in_the_maximum_invents_no_mark() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 start { points = 0 }\nScene score=points max-score=10");
    desk.edit("a.scene", "1.scene", "=10", "=1").edit("a.scene", "2.scene", "=10", "=2");
    let script = "do points = 2\nreload 1.scene\nreport\nreload a.scene\ndo points = 1\ndo points = 2\n\
                  reload 2.scene\ndo record.new_try(); points = 0\nreload a.scene\nreport";
    assert_eq!(marks(&desk.play("a.scene", script)), [(2, 10, false); 2]);
}

#[test]
fn a_maths_answer_that_cannot_be_read_is_an_error() {
    let scene = |answer| format!("Scene questions=\"vector(vector('Solve', math_answer('{answer}', '')))\"");
    Desk::new().write("a.scene", scene("y = (q")).check("a.scene").says(1, &["y = (q"]);
    Desk::new().write("a.scene", scene("y = width*height")).check("a.scene").says(0, &[]);
}
