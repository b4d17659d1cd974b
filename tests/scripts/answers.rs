//! The marks that typed answers get, the hints that send some back, and the first values and limits of controls.

use std::fs;

use serde_json::{Value, json};

use crate::support::project;
use crate::support::samples::names;
use crate::support::samples::{FIELD, field_text, scene, typing};

/// What happened to an answer, given its `valid`, `equivalent` and `ok`, and the outline that followed.
fn outcome(variables: &Value, outline: &Value) -> &'static str {
    // A hint is a sentence, which a reading is not.
    let has_hint = names(outline, "status").iter().any(|status| status.split(' ').count() > 3);
    match variables.as_str().unwrap() {
        "111" => "right",
        "110" => "other-form",
        "100" => "wrong",
        "000" if has_hint => "sent-back",
        _ => "inconsistent",
    }
}

/// Types each row of a table in a scene that has its field, and checks its verdict.
fn assert_verdicts(table: &str) {
    let table = fs::read_to_string(project(table)).unwrap();
    let rows: Vec<Vec<_>> =
        table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect()).collect();
    let mut failures = Vec::new();
    for same_field in rows.chunk_by(|a, b| a[..2] == b[..2]) {
        let [field, symbol, ..] = same_field[0][..] else { panic!("{same_field:?}") };
        let desk = scene(&format!("Scene decimal_symbol={symbol}\nA_01 p := 7\nA_02 a := -3\n{FIELD} {field}"));
        let asking = |row: &Vec<&str>| typing(row[2]) + "print '' + c.valid + c.equivalent + c.ok\noutline\n";
        let ran = desk.run("a.scene", &same_field.iter().map(asking).collect::<String>());
        if !ran.err.is_empty() {
            failures.push(format!("{field}: {}", ran.err));
            continue;
        }
        for (row, printed) in same_field.iter().zip(ran.values().chunks(2)) {
            let found = outcome(&printed[0], &printed[1]);
            let holds = match row[3].strip_prefix("not-") {
                Some(refused) => found != refused && found != "inconsistent",
                None => found == row[3],
            };
            if !holds {
                failures.push(format!("{row:?} is {found}: {:?}", names(&printed[1], "status")));
            }
        }
    }
    assert!(rows.len() > 50 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn answers_as_pupils_type_them_get_their_verdicts() {
    assert_verdicts("tests/fixtures/answers.tsv");
}

#[test]
fn more_answers_of_each_kind_get_their_verdicts() {
    assert_verdicts("tests/fixtures/more-answers.tsv");
}

#[test]
fn a_number_field_shows_what_it_judged_until_the_scene_changes_it() {
    let desk = scene(&format!("{FIELD} type=textfield answer=0.004"));
    let script = typing("0.004") + "key Enter\nexpect c.ok\noutline\ndo c = 2\noutline";
    let shown: Vec<_> = desk.play("a.scene", &script).iter().map(field_text).collect();
    assert_eq!(shown, ["0.004", "2.00"]);
}

#[test]
fn a_field_with_no_answer_reads_the_functions_of_school() {
    let desk = scene(&format!("Scene decimal_symbol=,\nA_01 p := 7\n{FIELD} type=textfield decimals=3"));
    let script: String =
        ["ln(2)", "log(100)", "12.500", "1,125", "p+1"].map(|text| typing(text) + "print c\n").concat();
    assert_eq!(desk.play("a.scene", &script), [json!(693.0 / 1000.0), json!(2), json!(12500), json!(1.125), json!(8)]);
}

#[test]
fn evaluate_reads_typed_thousands_as_the_field_does() {
    let desk = scene(&format!("Scene decimal_symbol=,\n{FIELD} type=math"));
    desk.play("a.scene", &(typing("1.500x") + "expect evaluate(c, 'x', 2) = 3000 and evaluate('1.500x', 'x', 2) = 3"));
}

#[test]
fn a_misspelt_form_is_an_error_when_read_or_when_played() {
    let words = ["`form` cannot be `lowets`", "did you mean `lowest`"];
    for written in
        ["A_01 ok = equivalent('1', '1', 'lowets')", "C_01 id=c type=math answer=1 form=\"[c = '' ? 'lowets' : '']\""]
    {
        scene(written).check("a.scene").says(1, &words);
    }
    for computed in ["A_02 ok := equivalent('1', '1', name)", "C_01 id=c type=math answer=1 form=[name]"] {
        scene(&format!("A_01 name := 'low' + 'ets'\n{computed}")).run("a.scene", "do 0").says(1, &words);
    }
    scene("A_01 n := 0").play("a.scene", "expect equivalent('2/4', '1/2', '')");
}

#[test]
fn a_word_is_a_text_answer_unless_the_scene_sets_it() {
    let desk = scene(&format!("A_01 start {{ total = 12 }}\n{FIELD} type=textfield answer=total"));
    desk.play("a.scene", &format!("{}expect c.ok\n{}expect not c.valid", typing("12"), typing("total")));
    desk.edit("a.scene", "b.scene", "answer=total", "answer=totl").check("b.scene").says(0, &["`total`"]);
    desk.edit("a.scene", "c.scene", "answer=total", "answer=Paris").play("c.scene", "expect c = '' and not c.valid");
}

#[test]
fn a_control_with_no_value_keeps_what_the_scene_gives_it() {
    let desk = scene(
        "Scene title=a\nA_01 m := 3\nA_02 low := -10\nA_03 start { n = 5; pick = 1; name = 'Ana'; fixed = 9; small = 0.125; P.x = 2 }
C_01 id=n\nC_02 id=m type=slider\nC_03 id=pick type=menu options=a,b\nC_04 id=name type=textfield only_text=yes
C_05 id=fixed value=1\nC_06 id=untouched min=low+5\nC_07 id=small\nC_08 id=P type=graphic",
    );
    let printed = "print vector(n, m, pick, name, fixed, untouched, small, P.x)";
    assert_eq!(desk.play("a.scene", printed), [json!([5, 3, 1, "Ana", 1, 0, 0.125, 2])]);
    desk.edit("a.scene", "b.scene", "title=a", "title=b").play("a.scene", "do n = 7\nreload b.scene\nexpect n = 7");
    desk.edit("a.scene", "c.scene", "n = 5", "n = 6").play("a.scene", "reload c.scene\nexpect n = 6");
    desk.edit("a.scene", "old.scene", "title=a", "Version=5").run("old.scene", "expect n = 0").says(0, &[]);
}

#[test]
fn three_steps_of_a_third_make_one() {
    let desk = scene("C_01 id=a value=0 incr=1/3\nC_02 id=b value=0 incr=1/3 decimals=2");
    let three_steps = "key Up\nkey Up\nkey Up";
    let script = format!("do a.focus()\n{three_steps}\ndo b.focus()\n{three_steps}\nexpect a = 1 and b = 0.99");
    desk.play("a.scene", &script);
    assert!(desk.run("a.scene", "do a.focus()\nkey Up\noutline").out.contains("\"0.33\""));
}

#[test]
fn a_spinner_keeps_its_written_decimals_and_its_limits() {
    let desk = scene(
        "Scene title=a\nC_01 id=a value=0.125 incr=0.001\nC_02 id=b value=0 max=10 incr=4 discrete=yes\nC_03 id=c value=0.125 decimals=1
C_04 id=d value=1/3\nC_05 id=f value=0 min=-10 incr=4 discrete=yes\nC_06 id=g value=1 max=2/3\nC_07 id=h value=0 max=0.3 discrete=yes",
    );
    let script = "do b = 10; f = -11; h = 1\nprint vector(a, b, c, d, f, g, h)";
    assert_eq!(desk.play("a.scene", script), [json!([0.125, 8, 0.1, 0.33, -8, 0.66, 0.3])]);
    desk.play("a.scene", "do a.focus()\nkey Up\nexpect a = 0.126");
    desk.edit("a.scene", "old.scene", "title=a", "Version=5")
        .play("old.scene", "do b = 10\nexpect a = 0.13 and b = 12");
}

#[test]
fn with_a_version_a_held_button_repeats() {
    let button = "C_01 type=button region=interior expression=(0,0,100,30) action=calculate parameter=\"p += 1\"";
    let desk = scene(&format!("Scene title=a\nA_01 p := 0\n{button}"));
    let held = "press (50,15)\nwait 2000\nrelease\n";
    desk.play("a.scene", &format!("{held}expect p = 1"));
    desk.edit("a.scene", "old.scene", "title=a", "Version=5").play("old.scene", &format!("{held}expect p > 5"));
}
