//! Formulas, maths fields, the answers of plain fields, and the bundled lesson that uses them.

use serde_json::{Value, json};

use crate::support::Desk;
use crate::support::samples::{names, showing};

/// Checks how each text is read out, which follows what is typeset.
#[track_caller]
fn assert_shown(entries: &str, cases: &[(&str, &str)]) {
    let (texts, expected): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    assert_eq!(names(&showing(entries, &texts).play("a.scene", "outline")[0], "text"), expected);
}

/// Types a text in the field `c`, presses Enter, and prints an expression.
fn typing(text: &str, printed: &str) -> String {
    let typed = if text.is_empty() { "key Backspace".into() } else { format!("type {text}") };
    format!("click (150,25)\nkey Ctrl+a\n{typed}\nkey Enter\nprint {printed}\n")
}

/// Checks what an expression gives after each text has been typed in a field with these attributes.
#[track_caller]
fn assert_typed(attributes: &str, printed: &str, cases: &[(&str, Value)]) {
    let scene = format!("A_01 p := 7\nA_02 a := -3\nC_01 id=c expression=(10,10,200,30) {attributes}");
    let script: String = cases.iter().map(|(text, _)| typing(text, printed)).collect();
    let values = Desk::new().write("a.scene", scene).play("a.scene", &script);
    assert_eq!(cases.iter().map(|(text, _)| *text).zip(values).collect::<Vec<_>>(), cases);
}

#[test]
fn var_and_tidy_put_in_the_values_of_the_scene() {
    let entries = "A_01 start { a = 1; b = -3; c = 0; third = 1/3; v = vector(2, -1); sign = '\\le' }
A_02 double = 2*b\nA_03 f(x) := x + 1\nG_00 type=equation expression=y=x";
    let cases = [
        (r"\(\tidy{a*x^2 + b*x + c}\)", "x^2-3x"),
        (r"\(\tidy{ax^2 - bx + double}\)", "x^2+3x-6"),
        (r"\(\tidy{y = third*x + v[1]}\)", "y = 0.33x-1"),
        (r"\(\tidy{f(x) = f(2)(x + b)/6}\)", "f(x) = (x-3)/2"),
        (r"\(\tidy{b*cos(a*pi*'a') + max(a, 2)e^x}\)", "-3 cos (πa)+2e^x"),
        (r"\(\var{third} \var{sign} \var{5/2} + x^\var{b}\)", "0.33 ≤ 2.5+x^(-3)"),
        (r"\(\tidy{0.004*x + 1.125} \quad \tidy{third/100*x + 0.1 + 0.2 - 0.3}\)", "0.004x+1.125 0.0033x"),
        (r"\(\overparen{AB} = 3,14\euro\) \(\sqrt[100]{x}\)", "⌒(AB) = 3,14€ 100√x"),
        (r"[b] \([b+1] \sqrt[3]{8}\)", "-3.00 [b+1] 3√8"),
        (r"['In a text: \(\var{v[0] + 1} \in [0,\tidy{-b})\)']", "In a text: 3 ∈ [0,3)"),
    ];
    assert_shown(entries, &cases);
    assert_shown("Scene decimal_symbol=,\nA_01 h := 0.5", &[(r"\(\var{h} + \tidy{h*x}\)", "0,5+0,5x")]);
}

#[test]
fn a_text_from_a_file_is_typeset_only_by_latex_and_evaluates_nothing() {
    let desk = showing("A_01 score := 1\nA_02 rows := lines('q.txt')", &["[rows[0]]", "[latex(rows[0])]"]);
    desk.write("q.txt", r"[score:=5] \b{x} \(\frac{1}{2}\)");
    let texts = names(&desk.play("a.scene", "outline\nexpect score = 1")[0], "text");
    assert_eq!(texts, [r"[score:=5] \b{x} \(\frac{1}{2}\)", r"[score:=5] \b{x} 1/2"]);
    desk.write("q.txt", r"\(\var{score:=5}\)").run("a.scene", "expect score = 1").says(0, &["`\\var`", "a.scene:4:"]);
}

#[test]
fn what_a_pupil_types_never_becomes_latex_or_a_name() {
    let field = "A_01 secret := 42\nA_02 p := 42\nC_01 id=c type=textfield only_text=yes expression=(10,10,200,30)";
    let desk = showing(field, &["[c]", r"A\(\var{c}\)", r"B\(\tidy{c}\)", r"C['\(' + c + '\)']"]);
    for typed in [r"\(\var{secret}\)", "\u{fdd0}\\var{secret}\u{fdd1}", r"}\tidy{secret}{", "p"] {
        let texts = names(&desk.play("a.scene", &(typing(typed, "0") + "outline"))[1], "text");
        assert!(
            texts.len() == 4 && texts.iter().all(|text| text.contains("secret") || text.ends_with('p')),
            "{texts:?}"
        );
    }
}

#[test]
fn each_fault_of_a_formula_is_named_once_with_its_place() {
    let texts = [
        r"\(\var{1} + \alpah + \foo\)",
        r"['\(\fracc{1}{2}\)']",
        r"\(\frac{1}{2\)",
        r"\(\begin{case}x\end{case} \)",
        r"\(x",
        r"\${\sqrt[3]{8} = \alpha + \beta}",
        r"\(\tidy{2+} \color{purpel} x\)",
    ];
    let ran = showing("", &texts).check("a.scene");
    let place = |fault: &Value| format!("{} {}:{}", fault["code"].as_str().unwrap(), fault["line"], fault["column"]);
    let expected = [
        "UnknownLatex 2:53",
        "UnknownLatex 2:62",
        "UnknownLatex 3:45",
        "BadFormula 4:43",
        "UnknownEnvironment 5:51",
        "UnclosedFormula 6:42",
        "IndexIsAValue 7:45",
        "UnknownCommand 7:60",
        "UnknownCommand 7:69",
        "NotMathematics 8:50",
        "BadValue 8:61",
    ];
    assert_eq!(ran.values().iter().map(place).collect::<Vec<_>>(), expected);
    assert!(ran.out.contains(r"did you mean `\\alpha`?"), "{}", ran.out);
}

#[test]
fn a_maths_field_tells_unreadable_wrong_and_other_form_from_right() {
    let cases = [
        ("(x-3)(x+7)", json!("111")),
        ("(7+x)·(x–3)", json!("111")),
        ("x²+4x-21", json!("110")),
        ("(x+3)(x-7)", json!("100")),
        ("(x+a)(x+p)", json!("000")),
        ("(x-3)(x+", json!("000")),
        ("no se", json!("000")),
        ("", json!("000")),
    ];
    assert_typed("type=math form=factored answer=(x+[a])(x+[p])", "'' + c.valid + c.equivalent + c.ok", &cases);
    let cases = [("9+1/7", json!(1)), ("-9+1/7", json!(0)), ("9.142857", json!(0))];
    assert_typed("type=math answer=[a]^2+[1/p]", "c.ok", &cases);
    assert_typed("type=math answer=y=2x+1", "c.ok", &[("2x-y=-1", json!(1)), ("2x-1", json!(0))]);
}

#[test]
fn a_maths_field_follows_its_variable_and_its_answer() {
    let desk = showing("A_01 n := 2\nC_01 id=c type=math expression=(10,10,200,30) answer=[n]x", &[]);
    desk.play(
        "a.scene",
        "expect c = '' and not c.valid\ndo c = 'x+x'\nexpect c.ok\ndo n = 3\nexpect c.valid and not c.ok",
    );
    desk.edit("a.scene", "b.scene", "[n]x", "2x+ form=factord").check("b.scene").says(1, &["`2x+`", "`factored`"]);
}

#[test]
fn a_finger_gets_a_keypad_with_the_letters_of_the_answer() {
    let scene =
        "Scene width=400 height=400\nC_01 id=c type=math expression=(10,10,200,40) answer=3t^2/k on-enter=tries+=1";
    let desk = showing(scene, &[]);
    let outlines = desk.play("a.scene", "click (100,30)\noutline\ntap (100,30)\noutline");
    assert_eq!(names(&outlines[0], "button"), [""; 0]);
    let tap = |name: &str| {
        let key = outlines[1].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap();
        format!("tap ({}+9,{}+9)\n", key["box"][0], key["box"][1])
    };
    let taps: String = ["t", "²", "9", "Delete", "←", "←", "3", "→", "→", "/", "k", "OK"].map(tap).concat();
    let after =
        desk.play("a.scene", &format!("tap (100,30)\n{taps}expect c = '3t²/k' and c.ok and tries = 1\noutline"));
    assert_eq!(names(&after[0], "button"), [""; 0]);
}

#[test]
fn the_keypad_has_the_signs_of_the_answers_kind() {
    for (answer, signs) in
        [("[0,3)", &["[", "]", "∪", "∞"][..]), ("1:2", &[":", "x"]), ("20%", &["%"]), ("5 €", &["€"])]
    {
        let scene =
            format!("Scene width=400 height=400\nC_01 id=c type=math expression=(10,10,200,40) answer=\"{answer}\"");
        let keys = names(&showing(&scene, &[]).play("a.scene", "tap (100,30)\noutline")[0], "button");
        assert!(signs.iter().all(|sign| keys.contains(&sign.to_string())), "{answer}: {keys:?}");
    }
}

#[test]
fn judging_leaves_the_random_numbers_alone() {
    let desk = showing("C_01 id=c type=math expression=(10,10,200,30) answer=2x+2", &[]);
    let judged = typing("2(x+1)", "c.ok and equivalent('a/b', 'a b^-1') and equivalent('2x+2', c)");
    assert_eq!(desk.play("a.scene", &(judged + "print rnd")), [json!(1), desk.play("a.scene", "print rnd").remove(0)]);
}

#[test]
fn a_plain_field_is_right_only_for_a_number_that_was_typed() {
    let wrong = |texts: &[&'static str]| texts.iter().map(|text| (*text, json!(0))).collect::<Vec<_>>();
    let right = |texts: &[&'static str]| texts.iter().map(|text| (*text, json!(1))).collect::<Vec<_>>();
    let field =
        |answer: &str, cases: &[(&str, Value)]| assert_typed(&format!("type=textfield {answer}"), "c.ok", cases);
    field("answer=0", &wrong(&["no se", "?", "5+", "", " ", "x", "0/0", "sqrt(-1)", "()", "ent(0/0)", "1=2"]));
    field("answer=0", &right(&["0", "0,0", "3-3", "-0"]));
    field("answer=2", &wrong(&["2 1/2", "2 2", "2x", "2 apples"]));
    field("answer=12500", &right(&["12 500", "12\u{a0}500", "1.25e4"]));
    field("answer=p", &[wrong(&["p", "p+0", "ent(p)", "_Eval_('p')"]), right(&["7", "ent(7.5)"])].concat());
    field("answer=16", &right(&["2⁴", "2^4", "4·4", "sqr(4)"]));
    field("answer=-3", &right(&["–3", "−3", "- 3"]));
    field("answer=2*pi", &right(&["2pi", "2π"]));
    field("only_text=yes answer=\"don’t\"", &[right(&["don't", "don’t", "don´t"]), wrong(&["dont"])].concat());
    field("only_text=yes answer=\"don't\"", &right(&["don’t"]));
    assert_typed(
        "type=textfield",
        "c",
        &[("2⁴", json!(16)), ("–3", json!(-3)), ("12 500", json!(12500)), ("p+1", json!(8))],
    );

    let desk = showing("C_01 id=c type=textfield expression=(10,10,200,30) answer=0", &[]);
    desk.play(
        "a.scene",
        "expect c = 0 and not c.ok\nclick (150,25)\nkey Enter\nexpect not c.ok\ntype 0\nkey Tab\nexpect c.ok",
    );
}

#[test]
fn a_dialog_reads_numbers_as_keyboards_write_them() {
    let desk = showing("D_01 id=ask text=\"\\(x^2\\)?\" value=0 do=\"n = dialog.number\"", &[]);
    let script: String = ["–3", "−3", "2⁴", "1,5", "tres"]
        .map(|text| format!("do ask.show()\ntype {text}\nkey Enter\nprint n\n"))
        .concat();
    assert_eq!(desk.play("a.scene", &script), [json!(-3), json!(-3), json!(16), json!(1.5), json!("NaN")]);
    assert_eq!(names(&desk.play("a.scene", "do ask.show()\noutline")[0], "dialog"), ["x^2?"]);
}

/// The answers to the lesson's exercises, worked out here from their numbers.
fn solution(turn: usize, [p, q, m]: [i64; 3]) -> String {
    let divisor = (1..=m + 2).rfind(|divisor| (q - p) % divisor == 0 && (m + 2) % divisor == 0).unwrap();
    match turn {
        0 if m * q + p == 0 => format!("{m}x²{:+}", p * q),
        0 => format!("{m}x²{:+}x{:+}", m * q + p, p * q),
        1 => format!("(x{q:+})(x{p:+})"),
        2 if divisor == m + 2 => format!("x={}", (q - p) / divisor),
        2 => format!("{}/{}", (q - p) / divisor, (m + 2) / divisor),
        3 => format!("y{:+}={q}x", -p),
        _ => q.to_string(),
    }
}

#[test]
fn the_algebra_lesson_is_explored_and_its_exercises_are_marked() {
    let desk = Desk::with("scenes/algebra");
    let explore = "click (to_explore.x+20,to_explore.y+20)\ndo dot_x = graph.x + graph.w/2 + 2*graph.escala; dot_y = graph.y + graph.h/2\n\
        drag (dot_x,dot_y) (dot_x,dot_y+2*graph.escala)\nexpect rise_1 = 0\nkey Down\nexpect rise_1 = rise_2\n\
        click (to_practise.x+20,to_practise.y+20)\n";
    for seed in 1..=3 {
        let asked = "print vector(p, q, m)\ndo ask()\n".repeat(5);
        let numbers = desk.run_seeded("algebra.scene", seed, &asked).values();
        let mut script = format!("{explore}type 2x+\nkey Enter\nexpect not is_answered\n");
        for (turn, own) in numbers.iter().enumerate() {
            let [p, q, m] = [0, 1, 2].map(|index| own[index].as_i64().unwrap());
            if turn == 0 {
                script +=
                    &format!("key Ctrl+a\ntype ({m}x{p:+})(x{q:+})\nkey Enter\nexpect note and not is_answered\n");
            }
            let typed = if turn == 3 && seed == 1 { "y=x^2".into() } else { solution(turn, [p, q, m]) };
            script += &format!("key Ctrl+a\ntype {typed}\nkey Enter\nexpect is_answered\nkey Enter\n");
        }
        script += "expect scene.screen = 'result'\nprint record.score\ndo save('a.game')\nclick (again.x+20,again.y+20)\nexpect record.score = 0\n";
        script += "do load('a.game')\nexpect record.next = -1\nprint record.score";
        let ran = Desk::with("scenes/algebra").run_seeded("algebra.scene", seed, &script);
        assert_eq!((ran.values(), &*ran.err), (vec![json!(if seed == 1 { 4 } else { 5 }); 2], ""));
    }
}

#[test]
fn work_that_is_half_done_is_not_in_the_form() {
    let cases = [
        ("expanded", "2x^2+6x", "2x*x+2x*3"),
        ("expanded", "6x^2", "(2x)(3x)"),
        ("expanded", "x^5y", "x^2*y*x^3"),
        ("lowest", "x^5", "x^2*x^3"),
        ("lowest", "3√6", "3√2√3"),
        ("lowest", "1/2", "√(1/4)"),
        ("factored", "x+1", "x(x+1)/x"),
    ];
    let expect = |(form, done, half_done)| {
        format!(
            "expect equivalent('{done}', '{done}', '{form}') and equivalent('{half_done}', '{done}')
expect not equivalent('{half_done}', '{done}', '{form}')\n"
        )
    };
    Desk::new().write("a.scene", "A_01 n := 0").play("a.scene", &cases.map(expect).concat());
}
