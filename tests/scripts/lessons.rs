//! Lessons of activities: each activity played to its mark, the steps, edits, and a teacher's own scene as a part.

use serde_json::Value;

use crate::support::Desk;

const HOUSE: &str = "Spanish;English\nla puerta;door\nel techo;roof\nla pared;wall\nel suelo;floor\n";

fn lesson(lines: &str) -> Desk {
    let desk = Desk::new();
    desk.write("house.csv", HOUSE).write("a.scene", lines);
    desk
}

/// The score, the maximum and whether finished, as `3/4 true`.
fn mark(report: &Value) -> String {
    format!("{}/{} {}", report["score"], report["max"], report["finished"])
}

fn middle(id: &str, copy: &str) -> String {
    format!("(a.{id}.x[{copy}] + a.{id}.w[{copy}]/2, a.{id}.y[{copy}] + a.{id}.h[{copy}]/2)")
}

fn press(button: &str) -> String {
    format!("click ({button}.x + 20, {button}.y + 20)\n")
}

/// The steps of `step` for 0, 1 and so on.
fn each(count: usize, step: impl Fn(usize) -> String) -> String {
    (0..count).map(step).collect()
}

/// Plays one activity, whose id is `a`, on a phone and on a projector, and gives its mark.
#[track_caller]
fn played(desk: &Desk, attributes: &str, steps: &str) -> String {
    desk.write("a.scene", format!("Activity id=a {attributes}"));
    let [phone, projector] = ["360 640", "1366 768"].map(|size| {
        mark(desk.play("a.scene", &format!("resize {size}\n{steps}expect a.is_over\nreport")).last().unwrap())
    });
    assert_eq!(phone, projector);
    phone
}

const CHOOSE_RIGHT: &str = "do a.choose(find(a.choices, a.items[a.turn][1]))\nkey Enter\n";

#[test]
fn a_quiz_borrows_its_wrong_answers_or_is_typed() {
    let desk = lesson("");
    let right = format!(
        "expect a.choices.long = 4\nclick {}\nkey Enter\n",
        middle("choice", "find(a.choices, a.items[a.turn][1])")
    );
    assert_eq!(played(&desk, "type=quiz file=house.csv", &right.repeat(4)), "4/4 true");
    let typed =
        ["La puerta", "el techo.", "pared", "x"].map(|word| format!("type {word}\nkey Enter\nkey Enter\n")).concat();
    assert_eq!(played(&desk, "type=quiz file=house.csv ask=english answer=Spanish typed=yes", &typed), "2/4 true");
    assert_eq!(played(&desk, "tipo=Preguntas archivo=house cantidad=2", &CHOOSE_RIGHT.repeat(2)), "2/2 true");
}

#[test]
fn all_of_the_above_stays_last() {
    let desk = lesson("Activity id=a type=quiz file=q.csv");
    desk.write("q.csv", "Question;Right answer;Wrong;Wrong;Wrong\nWhich?;All of the above;a;b;c\n");
    desk.play("a.scene", &"expect a.choices[3] = 'All of the above'\ndo a.choose(0)\ndo a.restart()\n".repeat(12));
}

#[test]
fn match_takes_a_drag_or_two_clicks_from_either_side() {
    let (desk, piece) = (lesson(""), |number: usize| middle("piece", &number.to_string()));
    let slip = format!("drag {} {}\n", piece(0), piece(5));
    let rest =
        each(4, |k| format!("click {}\nclick {}\nwait 600\n", piece(k + 4 * (k % 2)), piece(k + 4 - 4 * (k % 2))));
    assert_eq!(played(&desk, "type=match file=house.csv", &format!("{slip}wait 600\n{rest}key Enter\n")), "3/4 true");
}

#[test]
fn items_with_the_same_answer_are_both_right_for_it() {
    let desk = lesson("");
    desk.write("same.csv", "2 + 2;4\n1 + 3;4\n");
    let crossed = format!("drag {} {}\nwait 600\n", middle("piece", "0"), middle("piece", "3"));
    assert_eq!(
        played(&desk, "type=match file=same.csv", &format!("{crossed}do a.join_up(1, 3)\nkey Enter\n")),
        "2/2 true"
    );
    let flips = "do a.flip(find(a.order, 0)); a.flip(find(a.order, 3))\nexpect a.found = 1\ndo a.flip(find(a.order, 2)); a.flip(find(a.order, 3))\n";
    assert_eq!(played(&desk, "type=pairs file=same.csv", &format!("{flips}key Enter\n")), "2/2 true");
}

#[test]
fn pairs_plays_a_long_list_in_rounds_and_a_small_folder_whole() {
    let desk = lesson("");
    desk.write("long.txt", each(12, |number| format!("word {number} = palabra {number}\n")));
    let flip = |number| format!("click (a.cell_x(find(a.order, {number})), a.cell_y(find(a.order, {number})))\n");
    assert_eq!(played(&desk, "type=pairs file=long.txt", &(each(12, flip) + "key Enter\n").repeat(2)), "12/12 true");
    (0..3).for_each(|number| _ = desk.swatch(&format!("pets/{number}.png"), "png", [0; 3]));
    assert_eq!(played(&desk, "type=pairs file=pets words=1", &(each(6, flip) + "key Enter\n")), "3/3 true");
}

#[test]
fn flashcards_come_back_until_they_are_known_and_have_no_mark() {
    let known = "key Enter\nkey Enter\n";
    let steps = format!("key Space\nkey Left\n{}expect a.turn = 0\n{known}", known.repeat(3));
    assert_eq!(played(&lesson(""), "type=flashcards file=house.csv", &steps), "null/null false");
}

#[test]
fn hangman_has_the_keys_of_its_own_alphabet() {
    let desk = lesson("");
    desk.write("ru.txt", "may;май\n");
    let steps = "expect find(a.alphabet, 'Й') >= 0 and find(a.alphabet, 'Q') < 0\ntype май\nkey Enter\n";
    assert_eq!(played(&desk, "type=hangman file=ru.txt", steps), "1/1 true");
}

#[test]
fn a_word_search_hides_every_word_and_takes_them_either_way_round() {
    let ends = |k| {
        [format!("a.starts[{k}]"), format!("a.starts[{k}] + (a.words[{k}].long - 1)*a.steps[{k}]")]
            .map(|cell| middle("tile", &cell))
    };
    let find = |k: usize| match (ends(k), k % 2) {
        ([first, last], 0) => format!("drag {first} {last}\n"),
        ([first, last], _) => format!("click {last}\nclick {first}\n"),
    };
    let attributes = "type=wordsearch file=house.csv ask=English answer=Spanish";
    assert_eq!(played(&lesson(""), attributes, &(each(4, find) + "key Enter\n")), "4/4 true");
}

#[test]
fn a_crossword_forgives_articles_and_accents_and_names_a_word_that_crosses_none() {
    let desk = lesson("");
    desk.write("w.txt", "A bird;el ñandú\nA place;un mundo\n");
    let steps =
        each(2, |_| "do a.reply = a.items[a.hand[a.now]][0] = 'A bird' ? 'Ñandu' : 'mando'\ndo a.submit()\n".into());
    assert_eq!(played(&desk, "type=crossword file=w.txt", &(steps + "key Enter\n")), "1/2 true");
    desk.write("w.txt", "A bird;el ñandú\nA place;un mundo\nA kind;tipi\n");
    desk.run("a.scene", "report").says(0, &["a.scene:1:35: warning: “tipi” crosses no other word"]);
}

#[test]
fn the_words_of_a_crossword_touch_only_where_they_cross() {
    let desk = Desk::with("scenes/alphabet");
    let neighbours =
        "do touching = 0; for (cell in a.cells) { touching += (a.ways[cell + 1] > 0) + (a.ways[cell + a.wide] > 0) }";
    let joints = "do joints = 0; for (word in a.words) { joints += word.long - 1 }";
    desk.write("a.scene", "Activity id=a type=crossword file=wheel.csv");
    desk.play("a.scene", &format!("{neighbours}\n{joints}\nexpect touching = joints and a.words.long = 16"));
}

#[test]
fn the_wheel_goes_by_initials_and_comes_back_to_what_was_passed() {
    let answer = |word: &str| format!("type {word}\nkey Enter\nkey Enter\n");
    let steps = format!("key Enter\n{}", ["floor", "roof", "well", "door"].map(answer).concat());
    assert_eq!(played(&lesson(""), "type=alphabet file=house.csv", &steps), "3/4 true");
}

#[test]
fn identical_cards_fit_either_of_their_groups() {
    let desk = lesson("");
    desk.write("g.csv", "Noun;Verb\nrun;run\ncat;\n");
    let put = |k| format!("drag {} {}\nwait 600\n", middle("piece", &format!("{k}")), middle("bin", "0"));
    assert_eq!(played(&desk, "type=sorter file=g.csv", &(each(3, put) + "key Enter\n")), "3/3 true");
}

#[test]
fn an_order_is_marked_again_when_its_list_is_corrected() {
    let desk = lesson("");
    desk.write("o.txt", "First, wash\nThen; dry\nIron\n");
    let place = |k| {
        format!(
            "drag {} {}\nwait 600\n",
            middle("piece", &format!("{k}")),
            middle("piece", &format!("a.arranged[{k}]"))
        )
    };
    let steps = each(3, place) + "key Enter\nkey Enter\n";
    assert_eq!(played(&desk, "type=order file=o.txt", &steps), "3/3 true");
    desk.write("other.txt", "First, wash\nIron\nThen; dry").edit("a.scene", "b.scene", "o.txt", "other.txt");
    let edit = "reload b.scene\nreport";
    assert_eq!(mark(&desk.play("a.scene", &format!("{steps}{edit}"))[0]), "1/3 true");
}

#[test]
fn gaps_are_dragged_or_typed() {
    let (desk, text) = (lesson(""), "type=gaps text=\"A *big/large* cat.\n    Half is *1/2*.\"");
    let put = |k| {
        format!(
            "drag {} {}\nwait 600\n",
            middle("piece", &format!("find(a.bank, {k})")),
            middle("gap", &format!("{k}"))
        )
    };
    assert_eq!(played(&desk, text, &(each(2, put) + "key Enter\n")), "2/2 true");
    assert_eq!(
        played(&desk, &format!("{text} typed=yes"), "type Large\nkey Enter\ntype 2\nkey Enter\nkey Enter\n"),
        "1/2 true"
    );
}

#[test]
fn labels_go_to_their_places_in_the_picture() {
    let desk = Desk::with("scenes/label");
    let put = |k| {
        format!(
            "drag {} (a.on_page({k})[0], a.on_page({k})[1])\nwait 600\n",
            middle("piece", &format!("find(a.bank, {k})"))
        )
    };
    let attributes = "type=label file=flower.svg labels=\"Petal (120,130); Stem (196,310)\"";
    assert_eq!(played(&desk, attributes, &(each(2, put) + "key Enter\n")), "2/2 true");
}

#[test]
fn an_exercise_is_marked_again_with_the_numbers_that_each_pupil_had() {
    let line = |answer: &str| {
        format!(
            "type=exercise count=3 with=\"p = random_int(1,5); q = random_int(-5,-1)\" text=\"Find \\(\\var{{q}}^2 + \\var{{p}}\\).\" answer={answer}"
        )
    };
    let (desk, answer) = (
        lesson(""),
        "do a.reply = '' + (a.drawn[a.turn][3]^2 + a.drawn[a.turn][1])\ndo a.submit()\nkey Enter\n".repeat(3),
    );
    assert_eq!(played(&desk, &line("[q^2+p]"), &answer), "3/3 true");
    desk.write("b.scene", format!("Activity id=a {}", line("[q^2-p]")));
    let reports = desk.play("b.scene", &format!("{answer}report\nreload a.scene\nreport"));
    assert_eq!([mark(&reports[0]), mark(&reports[1])], ["0/3 true", "3/3 true"]);
}

const THREE: &str = "Activity type=flashcards file=house.csv\nActivity id=a type=quiz file=house.csv\nActivity type=match file=house.csv\n";

#[test]
fn a_lesson_has_one_mark_and_a_pupil_comes_back_to_each_step_as_it_was() {
    let next = "do scene.go(scene.step + 1)\n";
    let desk = lesson(THREE);
    let first = format!("{next}{}{next}do match.join_up(0, 4)\ndo save('a.game')\nreport", CHOOSE_RIGHT.repeat(3));
    assert_eq!(mark(&desk.play("a.scene", &first)[0]), "4/8 false");
    let second = "do load('a.game')\nexpect scene.screen = 'match' and match.left = 3\ndo scene.go(1)\nexpect a.turn = 3\nreport";
    assert_eq!(mark(&desk.play("a.scene", second)[0]), "4/8 false");
}

#[test]
fn screens_with_no_way_of_their_own_get_back_and_next() {
    let names = |desk: &Desk| -> Vec<String> {
        let outline = desk.play("a.scene", "outline").remove(0);
        outline
            .as_array()
            .unwrap()
            .iter()
            .filter(|item| item["role"] == "button")
            .map(|item| item["name"].as_str().unwrap().into())
            .collect()
    };
    let screens = "Scene fluid=yes\nScreen id=one\nG_01 type=text text=One\nScreen id=two\nG_02 type=text text=Two\n";
    assert_eq!(names(&lesson(screens)), ["Back", "Next"]);
    assert_eq!(names(&lesson(&format!("{screens}Activity type=quiz file=house.csv"))), ["Back", "Next"]);
    let named = "Activity id=a type=quiz file=house.csv\nActivity id=b type=match file=house.csv";
    assert!(names(&lesson(named)).ends_with(&["Back".into(), "Next".into()]));
    lesson(screens).play("a.scene", "key Tab\nkey Enter\nexpect scene.screen = 'two'");
    assert_eq!(names(&lesson(&format!("{screens}K_01 key=a do=\"scene.screen = 'one'\""))), [""; 0]);
}

#[test]
fn replies_follow_their_activity_through_edits_of_the_lesson() {
    let desk = lesson(THREE);
    let lines: Vec<_> = THREE.lines().collect();
    desk.write("moved.scene", [lines[2], lines[1]].join("\n")).write("gone.scene", lines[2]);
    desk.edit("a.scene", "other.scene", "id=a type=quiz", "type=hangman");
    let edits = ["moved", "gone", "other", "a"].map(|name| format!("reload {name}.scene\nreport\n")).concat();
    let reports = desk.play("a.scene", &format!("do scene.go(1)\n{}{edits}", CHOOSE_RIGHT.repeat(2)));
    assert_eq!(reports.iter().map(mark).collect::<Vec<_>>(), ["2/8 false", "0/4 false", "2/8 false", "2/8 false"]);
}

#[test]
fn practice_asks_only_the_mistakes_and_changes_no_mark() {
    let wrong = "do a.choose((find(a.choices, a.items[a.turn][1]) + 1)%4)\nkey Enter\n";
    let practise = format!("{}expect a.record.order = vector(3)\n{CHOOSE_RIGHT}", press("a.practise"));
    assert_eq!(
        played(&lesson(""), "type=quiz file=house.csv", &format!("{}{wrong}{practise}", CHOOSE_RIGHT.repeat(3))),
        "3/4 true"
    );
}

#[test]
fn a_teachers_own_scene_is_an_activity_with_its_own_names_files_and_score() {
    let own = "A_01 goal := 1\nA_02 picture := 'dot.png'\nA_03 start { points = 0 }\nA_04 fill(n) := n + 1\n\
               Scene score=points max-score=goal finished=\"points = goal\"\nG_01 type=image file=picture expression=(0,0)\n\
               K_01 key=a do=\"points = fill(points)\"\n";
    let desk =
        lesson("A_01 points := 7\nActivity type=games/tap.scene goal=2\nActivity type=games/tap.scene goal=points-4\n");
    desk.write("games/tap.scene", own).swatch("games/dot.png", "png", [0; 3]);
    let steps = "key a\nkey a\ndo scene.go(1)\nkey a\nexpect points = 7 and tap.points = 2 and tap2.picture = 'games/dot.png'\nreport";
    assert_eq!(mark(&desk.play("a.scene", steps)[0]), "3/5 false");
}

#[test]
fn an_activity_keeps_its_own_screens() {
    let desk = lesson("Activity id=a type=own.scene\nActivity type=quiz file=house.csv");
    desk.write("own.scene", "Scene fluid=yes\nScreen id=one\nK_01 key=a do=\"scene.screen = 'two'\"\nScreen id=two\nK_02 key=a do=\"n += 1\"\n");
    desk.play("a.scene", "key a\nexpect a.n = 0\nkey a\nexpect a.n = 1 and scene.screen = 'a'");
}

#[test]
fn each_fault_is_reported_in_the_teachers_own_line() {
    let cases = [
        ("type=quizz file=house.csv", 15, "did you mean `quiz`"),
        ("type=quiz flie=house.csv", 20, "did you mean `file`"),
        ("type=quiz file=house.csv cuont=2", 35, "did you mean `count`"),
        ("type=quiz", 15, "needs its content"),
        ("type=quiz file=hose.csv", 25, "did you mean `house.csv`"),
        ("type=pairs file=hose.csv", 26, "did you mean `house.csv`"),
        ("type=quiz file=house.csv ask=Spansh", 39, "did you mean `Spanish`"),
        ("type=quiz file=bad.csv", 25, "row 2 of 'bad.csv' has no answer"),
        ("type=gaps text=\"A *cat\"", 26, "a star has no partner"),
        ("type=exercise text=One", 29, "needs its answer"),
        ("type=a.scene", 15, "itself"),
    ];
    for (attributes, column, words) in cases {
        let desk = lesson(&format!("Activity {attributes}"));
        let checked = desk.write("bad.csv", "a;b\nc\nd;e\n").check("a.scene");
        let fault: Value =
            serde_json::from_str(&checked.out).unwrap_or_else(|_| panic!("{attributes}: {}", checked.err));
        assert_eq!((&fault["line"], &fault["column"]), (&1.into(), &column.into()), "{}", checked.err);
        assert!(checked.err.contains(words) && !checked.err.contains("escena:"), "{}", checked.err);
    }
}

#[test]
fn the_cells_of_an_item_have_names() {
    let desk = lesson(
        "A_01 item card(word, group)\nA_02 deck := vector(card('cat', 1))\nA_03 top := deck[0]\nA_04 start { deck[0].group += 1 }",
    );
    desk.play("a.scene", "expect deck[0].word = 'cat' and deck[0].group = 2 and top.word = 'cat'");
    desk.write("a.scene", "A_01 item card(word)\nA_02 top := card('a')\nA_03 x := top.wrod")
        .check("a.scene")
        .says(1, &["did you mean `word`"]);
    desk.write("a.scene", "A_01 item card(answer)\nA_02 x := list('house.csv')")
        .check("a.scene")
        .says(1, &["`answer` in another place"]);
}

#[test]
fn a_gap_keeps_its_units_and_a_text_its_brackets_and_products() {
    let desk = lesson("");
    let steps = "expect indexOf(a.page[0], '3 × 4') > 0 and indexOf(a.page[0], '\\[go') > 0\n\
        type km/h\nkey Enter\ntype and/or\nkey Enter\nkey Enter\n";
    assert_eq!(played(&desk, "type=gaps typed=yes text=\"In *km/h* [go] *and//or* 3 * 4.\"", steps), "2/2 true");
}

#[test]
fn an_exercise_sends_its_own_question_back() {
    let attributes = "type=exercise count=1 with=\"p = 7\" text=\"[p] × 8?\" answer=[p*8]";
    let steps = "type 7*8\nkey Enter\nexpect not a.answered\ndo a.reply = ''\ntype 56\nkey Enter\nkey Enter\n";
    assert_eq!(played(&lesson(""), attributes, steps), "1/1 true");
}

#[test]
fn puzzles_turn_definitions_round_and_leave_articles_out() {
    let desk = lesson("");
    desk.write("d.csv", "Nº;Word;Definition\n1;el/la vecino/a;One who lives next door");
    let steps = "vecino".chars().map(|letter| format!("key {letter}\n")).collect::<String>() + "key Enter\n";
    assert_eq!(played(&desk, "type=hangman file=d.csv", &steps), "1/1 true");
}

#[test]
fn choices_that_name_letters_keep_their_order() {
    let desk = lesson("Activity id=a type=quiz file=q.csv");
    desk.write("q.csv", "Question;A;B;C;D;Correct\nEven?;8;4;5;Both A and B;D");
    assert_eq!(desk.play("a.scene", "print join(a.choices, '|')"), ["8|4|5|Both A and B"]);
}

#[test]
fn a_long_lessons_bar_fits_a_phone() {
    let desk = lesson(&"Activity type=quiz file=house.csv\n".repeat(9));
    let printed = desk.play("a.scene", "resize 360 640\nprint steps.lane.x[8] + steps.lane.w[8] <= steps.next.x");
    assert_eq!(printed, [1]);
}

#[test]
fn an_activity_added_above_its_twin_does_not_take_its_replies() {
    let quiz = "Activity type=quiz file=house.csv";
    let desk = lesson(quiz);
    desk.write("b.scene", format!("{quiz} typed=yes\n{quiz}"));
    let script =
        "do quiz.choose(0)\nreload b.scene\nprint vector(sum(quiz.record.answered), sum(quiz2.record.answered))";
    assert_eq!(desk.play("a.scene", script), [serde_json::json!([0, 1])]);
}
