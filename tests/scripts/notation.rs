//! In a scene file an expression means what it means at school. A page, a pasted line and a `Version` keep Descartes' way.

use serde_json::{Value, json};

use crate::support::Desk;

#[track_caller]
fn play(scene: &str, script: &str) -> Vec<Value> {
    Desk::new().write("a.scene", scene).play("a.scene", script)
}

const NAMES: &str = "A_01 x := 5\nA_02 y := -2\nA_03 v := vector(-4, 1)\n";

#[test]
fn the_least_and_the_greatest_look_inside_a_vector() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 v := vector(4, 9, 2)");
    desk.play("a.scene", "expect max(v) = 9 and min(v) = 2 and max(v, 12) = 12 and min(3, 5) = 3");
}

#[test]
fn each_expression_has_its_value_in_a_formula_and_in_a_text() {
    let cases = [
        ("1.5e-3", 0.0015),
        ("1e3", 1000.0),
        ("2E+2x", 1000.0),
        ("1e−2", 0.01),
        ("(.5e1)", 5.0),
        ("2e/e", 2.0),
        ("2^3^2", 512.0),
        ("2^-1*4", 2.0),
        ("-2^2", -4.0),
        ("2^3²", 512.0),
        ("2*7%4", 2.0),
        ("-7%3", 2.0),
        ("7%4*2", 6.0),
        ("|y|", 2.0),
        ("|y-x|+|y|", 9.0),
        ("3|y|", 6.0),
        ("x|y|+1", 11.0),
        ("|y||x|", 10.0),
        ("||y|-x|", 3.0),
        ("|x-|y||", 3.0),
        ("|v[0]|^2", 16.0),
        ("-|y|", -2.0),
        ("(|y|)(|y|)", 4.0),
        ("max(|y|,1)", 2.0),
        ("not |y|", 0.0),
        ("|y|>1 | |x|>9", 1.0),
        ("|y|>3 || |x|>9", 0.0),
        ("x=1|x=2|x=5", 1.0),
        ("0|0|x", 1.0),
        ("(x>9)|(y>9)|(x>1)", 1.0),
        ("0 ? 1 : 0 ? 2 : 3", 3.0),
        ("1 ? 7 : 0 ? 2 : 3", 7.0),
        ("x<3 ? 1 : x<7 ? 2 : 3", 2.0),
        ("1 < x < 3", 0.0),
        ("1 < x <= 5 < 6", 1.0),
        ("9 > x > y", 1.0),
        ("x = 5 = 5", 1.0),
        ("not 1 < x < 3", 1.0),
        ("(1 < x) < 3", 1.0),
        ("x>1 & y>2", 0.0),
        ("x>1 && y<2", 1.0),
        ("x>9 & y>9 | x=5", 1.0),
        ("x=5 | y>9 & x>9", 1.0),
        ("(x+1)(x-2)", 18.0),
        ("(x+1) (x-2)(2)", 36.0),
        ("2(x+1)(x-2)^2", 108.0),
        ("(x+1)x", 30.0),
        ("1+(x)(x)", 26.0),
        ("sqrt(4)sqrt(9)", 6.0),
        ("ln(e)", 1.0),
    ];
    let script: String = cases.iter().map(|(text, _)| format!("print {text}\nprint _Eval_('{text}')\n")).collect();
    for ((text, expected), printed) in cases.iter().zip(play(NAMES, &script).chunks(2)) {
        assert!(printed.iter().all(|value| value.as_f64() == Some(*expected)), "{text}: {printed:?}");
    }
}

#[test]
fn brackets_with_commas_are_still_points() {
    assert_eq!(play(NAMES, "print (0,0)(1,1)\nprint (|y|,x)"), [json!([[0, 0], [1, 1]]), json!([[2, 5]])]);
}

#[test]
fn the_middle_of_a_chain_is_worked_out_once() {
    play("A_01 next() { n += 1; return n }\n", "expect 0 < next() < 2\nexpect n = 1");
}

#[test]
fn a_version_and_a_pasted_line_keep_the_notation_of_descartes() {
    let expected = [json!(64), json!(6), json!("x"), json!(64)];
    let formulas = ["2^3^2", "2*7%4", "|x|", "_Eval_(&squot;2^3^2&squot;)"];
    let lines = |line: &dyn Fn(usize, &str) -> String| -> String {
        formulas.iter().enumerate().map(|(number, text)| line(number, text)).collect()
    };
    let script = lines(&|number, _| format!("print a{number}\n"));
    let converted = lines(&|number, text| format!("A_01 id=a{number} expression=\"{text}\"\n"));
    assert_eq!(play(&format!("Scene Version=5\n{converted}"), &script), expected);
    let pasted = lines(&|number, text| format!("<param name=\"A_01\" value=\"id='a{number}' expresión='{text}'\">\n"));
    assert_eq!(play(&pasted, &script), expected);
    play(&pasted, "expect _Eval_('2^3^2') = 512 and a3 = 64 and _Eval_('2^3^2') = 512");
}

#[test]
fn a_bar_that_is_never_closed_is_an_error() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 a := 2*|3 - 4\n").check("a.scene").says(1, &["a.scene:1:13", "never closed"]);
}

#[test]
fn what_is_typed_cannot_ask_the_player_for_anything() {
    let desk = Desk::new();
    desk.write("a.scene", "C_01 id=t type=textfield only_text=yes expression=(0,0,300,30) on-enter=\"_Eval_(t)\"\n");
    desk.play("a.scene", "click (9,9)\ntype export('a.txt', 'x')\nkey Enter\nexpect saves('').long = 0");
}

#[test]
fn the_scenes_own_names_win_over_those_of_its_space() {
    let scene = "A_01 Ox = 2+3\nA_02 escala := 7\nA_03 mouse_x := 9\nG_01 type=point expression=(1,0) size=9 on-click=\"hit = 1\"\n";
    play(scene, "click (scene.w/2 + 48, scene.h/2)\nexpect hit and Ox = 5 and escala = 7 and mouse_x = 9");
    let named = "E_01 id=E\nA_01 E.escala := 100\nA_02 E.Ox = 2+3\nG_01 type=point expression=(1,0) size=3 on-click=\"hit = 1\"\n";
    play(named, "click (scene.w/2 + 105, scene.h/2)\nexpect hit and E.Ox = 5 and E.escala = 100");
}
