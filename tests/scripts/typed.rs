//! What a pupil types is data. It is shown as it was typed, and never assigns a variable.

use serde_json::{Value, json};

use crate::support::Desk;
use crate::support::samples::TYPED_SCENE;

const NUMBER: &str = "(100,15)";
const TEXT: &str = "(100,55)";

/// Types in the field at `place`, plays `then`, and checks that the score is untouched.
#[track_caller]
fn typing(more: &str, place: &str, typed: &str, then: &str) -> Vec<Value> {
    let script = format!("click {place}\nkey Ctrl+a\ntype {typed}\nkey Tab\n{then}\nexpect score = 1");
    Desk::new().write("a.scene", format!("{TYPED_SCENE}{more}")).play("a.scene", &script)
}

#[test]
fn a_numeric_field_refuses_an_assignment_and_keeps_its_number() {
    for typed in ["score:=10", "1+(score:=10)", "v[0]:=3"] {
        assert_eq!(typing("", NUMBER, typed, "print n"), [json!(4)], "{typed}");
    }
    assert_eq!(typing("", NUMBER, "twice(3)+score", "print n"), [json!(7)]);
}

#[test]
fn a_function_that_is_typed_gives_its_value_and_changes_nothing() {
    for typed in ["win()", "prize", "(win())", "_Eval_('win()')", "7+_ExecStr_('score=5')", "7+quit()"] {
        assert_eq!(typing("", NUMBER, typed, "print n"), [json!(7)], "{typed}");
        assert_eq!(typing("", TEXT, typed, "print _Eval_(s)"), [json!(7)], "{typed}");
    }
}

#[test]
fn typed_text_cannot_assign_however_it_reaches_an_evaluator() {
    for evaluation in [
        "_Eval_(s)",
        "_Eval_('2*(' + s + ')')",
        "_Eval_(replace('(?)', '?', toLowerCase(trim(s))))",
        "_Eval_(join(split(s, ''), ''))",
        "_Eval_(substring(s + 'ñ', 0, 9))",
        "_Eval_('\\'' + s + '\\'' + 1)",
        "_ExecStr_(replace(s, ':', ''))",
    ] {
        let evaluation = evaluation.replace("'\\''", "DJS.squote");
        typing("", TEXT, "score:=10", &format!("do result = {evaluation}"));
    }
    typing("G_01 type=text expression=[10,250] text=\"[label]\"\nA_05 label = '[' + s + ']'\n", TEXT, "score:=10", "");
    typing("G_01 type=text expression=[10,250] text=\"[_Eval_(s)]\"\n", TEXT, "'[score:=10]'", "");
    typing("Scene saves=s\n", TEXT, "score:=10", "do save('x')\ndo s = ''\ndo load('x')\ndo result = _Eval_(s)");
}

#[test]
fn typed_text_stays_data_in_a_menu_and_in_a_frame() {
    let menu = "C_04 id=m type=menu options=a\nG_01 type=text expression=[10,250] text=\"[m.txt]\"\n";
    typing(menu, TEXT, "[score:=10][1]", "do m.setOptions(s)");

    let desk = Desk::new();
    desk.write("inner.scene", "A_01 take(s) { result = _Eval_(s); parent.set('score', 1 + n) }\n");
    desk.write("a.scene", format!("{TYPED_SCENE}E_01 id=E\nE_02 id=F type=HTMLIFrame x=300 file=inner.scene\n"));
    desk.play(
        "a.scene",
        &format!("click {TEXT}\ntype n:=10\nkey Tab\ndo score = 0; F.exec('take', s)\nwait 50\nexpect score = 1"),
    );
}

#[test]
fn the_author_may_still_assign_what_was_typed() {
    assert_eq!(typing("", TEXT, "2+3", "do result = _Eval_('answer:=' + s)\nprint answer"), [json!(5)]);
}

#[test]
fn with_a_version_typed_text_assigns_as_in_descartes() {
    let desk = Desk::new();
    desk.write("a.scene", TYPED_SCENE.replace("Scene ", "Scene Version=5 "));
    desk.play("a.scene", &format!("click {NUMBER}\nkey Ctrl+a\ntype score:=10\nkey Enter\nexpect score = 10"));
}

#[test]
fn a_number_field_reads_its_answer_as_a_pupil_would_type_it() {
    for (answer, typed) in [("3x10^8", "300000000"), ("3 x 10^8", "3e8"), ("2⁴", "16"), ("2 1/2", "2.5")] {
        let desk = Desk::new();
        desk.write("a.scene", format!("C_01 id=c type=textfield expression=(0,0,200,40) answer=\"{answer}\""));
        let enter = |text: &str| format!("click (150,20)\nkey Ctrl+a\ntype {text}\nkey Enter\n");
        desk.play("a.scene", &format!("{}expect not c.ok\n{}expect c.ok", enter("0"), enter(typed)));
    }
}

#[test]
fn a_speed_may_be_abbreviated() {
    let script = "expect equivalent('72 kph', '20 m/s') and equivalent('72 kmh', '72 km/h') and not equivalent('72 mph', '72 km/h')";
    Desk::new().write("a.scene", "A_01 n := 0").play("a.scene", script);
}
