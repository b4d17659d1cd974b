//! The bundled sorter, hangman, breakout and quiz, played as a pupil would, and with a teacher's own files.

use serde_json::Value;

use crate::support::Desk;

/// The middle of one copy of a family of boxes.
fn middle(id: &str, copy: &str) -> String {
    format!("({id}.x[{copy}] + {id}.w[{copy}]/2, {id}.y[{copy}] + {id}.h[{copy}]/2)")
}

fn drag_card(card: usize, group: &str) -> String {
    format!("drag {} {}\nwait 600\n", middle("piece", &card.to_string()), middle("bin", group))
}

fn names(outline: &Value) -> Vec<&str> {
    outline.as_array().unwrap().iter().filter_map(|item| item["name"].as_str()).collect()
}

#[test]
fn the_sorter_marks_first_tries_and_keeps_the_best() {
    let all: String = (0..12).map(|card| drag_card(card, &format!("group_of({card})"))).collect();
    let slip = drag_card(0, "(group_of(0) + 1)%3") + "wait 600\nexpect not is_placed(0) and not was_right\n";
    let again = "key Enter\nclick (once_more.x + 20, once_more.y + 20)\nexpect record.score = 0 and playing\nreport";
    let script = format!("{slip}{all}expect reviewing and record.score = 11\n{again}");
    assert_eq!(Desk::with("scenes/sorter").play("sorter.scene", &script)[0]["score"], 11);
}

#[test]
fn the_sorter_fits_many_cards_and_groups_on_a_phone() {
    let desk = Desk::with("scenes/sorter");
    let row = |name: &str| (0..7).map(|group| format!("{name}{group}")).collect::<Vec<_>>().join(",") + "\n";
    desk.write("mine.csv", ["group", "a", "b", "c", "d"].map(row).concat() + "last\n");
    desk.edit("sorter.scene", "sorter.scene", "'animals.csv'", "'mine.csv'");
    let round = |cards| {
        (0..cards).map(|card| drag_card(card, &format!("group_of({card})"))).collect::<String>() + "key Enter\n"
    };
    let all = [9, 10, 10].map(round).concat();
    desk.play("sorter.scene", &format!("resize 360 640\nexpect names.long = 7\n{all}expect record.score = 29"));
}

#[test]
fn a_screen_reader_is_given_the_groups_and_each_card_once() {
    let outlines = Desk::with("scenes/sorter").play("sorter.scene", "outline\nkey Tab\nkey Enter\noutline");
    assert_eq!(names(&outlines[0])[12..15], ["Herbivores", "Carnivores", "Omnivores"]);
    assert!(["giraffe", "sheep"].iter().all(|card| names(&outlines[0]).contains(card)));
    assert_eq!(names(&outlines[0]).len(), 17);
    assert_eq!((&outlines[0][13]["disabled"], &outlines[1][13]["focused"]), (&true.into(), &true.into()));
    assert_eq!(outlines[1][1]["on"], true);
}

#[test]
fn breakout_is_steered_won_lost_and_remembered() {
    let desk = Desk::with("scenes/breakout");
    let keys = "keydown Left\nwait 160\nkeyup Left\nwait 500\nexpect abs(paddle - 133) < 9 and x = paddle";
    let finger =
        "touch (100,400)\ntouch (300*wide,scene.h-2)\nexpect abs(paddle - 300) < 1 and dy = 0\nlift\nexpect dy < 0";
    let lose = "do lives = 1; y = 640; dy = 1\nwait 200\nexpect scene.screen = 'menu' and scores.long = 1";
    let sign =
        "click (player.x + player.w - 20, player.y + player.h - 20)\ntype Ana\nkey Enter\nexpect scores[0][1] = 'Ana'";
    desk.play("breakout.scene", &format!("key Enter\n{keys}\n{finger}\n{lose}\n{sign}"));
    desk.write("rainbow.txt", "r\n");
    let win = "key Enter\nkey Space\nwait 3000\nexpect cleared and scene.screen = 'menu'";
    desk.play("breakout.scene", &format!("{win}\nexpect scores = vector(vector(-310, 'Ana'), vector(0, 'Ana'))"));
}

#[test]
fn the_quiz_passes_over_a_title_and_fits_a_long_question() {
    let desk = Desk::with("scenes/quiz");
    let question = "Which of these is the best description of ".repeat(3) + "this?";
    let sheet = format!("Year 5 quiz\nPicture;Question;Why;Right;Wrong\nstar.svg;{question};So.;Yes;No\n");
    desk.write("questions-en.csv", sheet);
    for outline in desk.play("quiz.scene", "expect items.long = 1\noutline\nresize 360 640\noutline") {
        let texts = outline[0]["children"].as_array().unwrap();
        let place = &texts.iter().find(|text| text["name"] == *question).unwrap()["box"];
        let bottom = place[1].as_u64().unwrap() + place[3].as_u64().unwrap();
        let right = place[0].as_u64().unwrap() + place[2].as_u64().unwrap();
        let [x, y] = [0, 1].map(|side| outline[1]["box"][side].as_u64().unwrap());
        assert!(bottom <= y || right <= x, "{outline}");
    }
}

#[test]
fn check_looks_for_sounds_unless_the_scene_does() {
    let desk = Desk::new();
    desk.write("a.scene", "K_01 key=a do=\"play('pop.wav')\"").check("a.scene").says(1, &["pop.wav"]);
    desk.write("a.scene", "K_01 key=a do=\"exists('pop.wav') and play('pop.wav')\"");
    assert_eq!(desk.check("a.scene").err, "");
}
