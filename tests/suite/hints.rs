//! A slip gets one message, on its own line, whose hint leads the right way. What is meant gets none.

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Diagnostic, Language};
use escena_lang::scene;
use serde_json::{Value, json};

use crate::support::{Desk, Ran};

/// The faults that one `check` finds in each of these files.
fn faults_of(desk: &Desk, files: &[String]) -> Vec<Vec<Value>> {
    let mut arguments = vec!["check", "--json"];
    arguments.extend(files.iter().map(String::as_str));
    let faults: Vec<Value> =
        desk.escena(&arguments).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    files.iter().map(|file| faults.iter().filter(|fault| fault["file"] == **file).cloned().collect()).collect()
}

fn words_of(fault: &Value) -> String {
    format!("{}; {}", fault["message"].as_str().unwrap(), fault["hint"].as_str().unwrap_or_default())
}

/// Checks each text, which must get one message with these words in it, or with `""` none.
#[track_caller]
fn each_says(cases: &[(&str, &str)]) {
    let desk = Desk::new();
    let files: Vec<_> = (0..cases.len()).map(|number| format!("{number}.scene")).collect();
    for (file, (text, _)) in files.iter().zip(cases) {
        desk.write(file, text);
    }
    let mut wrong = Vec::new();
    for ((text, words), faults) in cases.iter().zip(faults_of(&desk, &files)) {
        let is_right = match &faults[..] {
            [] => words.is_empty(),
            [only] => !words.is_empty() && words_of(only).contains(words),
            _ => false,
        };
        if !is_right {
            wrong.push(format!(
                "{text}\n  wanted {words:?}, got {:#?}",
                faults.iter().map(words_of).collect::<Vec<_>>()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_slip_in_a_bundled_scene_gets_one_message_that_points_to_its_line() {
    let desk = Desk::with("scenes");
    let rows: Vec<Vec<_>> =
        include_str!("../fixtures/slips.tsv").lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() >= 100);
    let mut files = Vec::new();
    let mut lines = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let (original, file) = (format!("{0}/{0}.scene", row[0]), format!("{}/{number}.scene", row[0]));
        desk.edit(&original, &file, row[1], row[2]);
        lines.push(1 + desk.read(&original).split(row[1]).next().unwrap().matches('\n').count());
        files.push(file);
    }
    let mut wrong = Vec::new();
    for ((row, line), faults) in rows.iter().zip(lines).zip(faults_of(&desk, &files)) {
        let is_right = |fault: &Value| {
            words_of(fault).contains(row[3]) && (fault["line"] == line || fault["origin"]["line"] == line)
        };
        if !matches!(&faults[..], [only] if is_right(only)) {
            wrong.push(format!("{row:?} on line {line} gave {}", json!(faults)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn separate_slips_each_get_their_message() {
    let desk = Desk::new();
    let text = "A_01 a := (1\nA_02 f() {\n  b = 1 +* 2\n  c = 3 4\n }\n\
        G_01 type=text expression=(1,2 colr=red text=\"[nothing]\"\n// one\n// two\nG_02 type=pont\nG_03 expression=(1,2)\n";
    desk.write("a.scene", text);
    let faults = faults_of(&desk, &["a.scene".into()]).remove(0);
    let lines: Vec<_> = faults.iter().map(|fault| fault["line"].as_u64().unwrap()).collect();
    assert_eq!(lines, [1, 3, 4, 6, 6, 6, 7, 8, 9, 10], "{faults:#?}");
}

#[test]
fn brackets_side_by_side_that_do_not_multiply_are_shown_as_a_product() {
    each_says(&[
        ("A_01 f(x) := (x+1)(x-2)", ""),
        ("A_01 f(x) := x(x+1)", "`x*(…)`"),
        ("Scene Version=5\nA_01 f(x) := (x+1)(x-2)", "`(x+1)*(x-2)`"),
        ("Scene Version=5\nA_01 f(x) := 2(x+1)(x-2) + 3", "(x+1)*(x-2) + 3`"),
        ("Scene Version=5\nA_01 f(x) := sin(x)cos(x)", "`sin(x)*cos(x)`"),
        ("<param name=A_01 value=\"id='f(x)' expresión='(x+1)(x-2)'\">", "`(x+1)*(x-2)`"),
        ("A_01 side(x) := (x,1)(x,2)\nG_01 type=segment expression=side(1)", ""),
        ("C_01 id=c type=math answer=(x+1)(x-2)", ""),
    ]);
}

#[test]
fn square_brackets_that_are_prose_are_shown_escaped() {
    let text = |text| format!("A_01 a := 1\nG_01 type=text expression=(0,0) text=\"{text}\"");
    each_says(&[
        (&text("the interval [2,5]"), r"`\[2,5\]`"),
        (&text("in [a, b] or [a]"), r"`\[a, b\]`"),
        (&text("in [0;1]"), r"`\[0;1\]`"),
        (&text("in [2,5) or so"), r"`\[2,5)`"),
        (&text("length [cm]"), r"`\[cm\]`"),
        (&text("[see the note]"), r"`\[see the note\]`"),
        (&text("[a +]"), "a value is missing"),
        ("C_01 type=button name=\"[1,2]\"", r"`\[1,2\]`"),
        (&text(r"\[2,5\] [max(a, 2)] \([2,5]\)"), ""),
    ]);
}

#[test]
fn a_graph_without_its_y_is_shown_with_it() {
    each_says(&[
        ("G_01 type=equation expression=\"x^2+1\"", "`y=x^2+1`"),
        ("G_01 type=equation expression=3", "`y=3`"),
        ("G_01 type=equation expression=\"y := 2x\"", "`y=2x`"),
        ("G_01 type=equation expression=x^2+y^2-1", ""),
        ("G_01 type=equation expression=x=2", ""),
        ("G_01 type=equation expression=y<x", ""),
    ]);
}

#[test]
fn a_colour_of_css_is_shown_as_scenes_write_it() {
    let color = |color| format!("A_01 on := 1\nG_01 type=point expression=(0,0) color={color}");
    each_says(&[
        (&color("ff0000ff"), "transparency comes first, and `ff` is wholly transparent; did you mean `ff0000`?"),
        (&color("#FF000080"), "`7fff0000`"),
        (&color("#00ff00ff"), "is the colour `ff00ff`; did you mean `00ff00`?"),
        (&color("\"on ? 'red' : 'ff8000ff'\""), "`ff8000`"),
        (&color("\"on ? 'red' : 'gren'\""), "`green`"),
        (&color("(1.0,0,0,1.0)"), "fourth number is transparency"),
        (&color("(200,100,50)"), "`c86432`"),
        ("G_01 type=text expression=(0,0) text=\"\\color{ff0000ff}{a}\"", "`ff0000`"),
        (&color("80ff8000"), ""),
        (&color("#800000ff"), ""),
        (&color("ff000000"), ""),
        ("Scene Version=5\nG_01 type=point expression=(0,0) color=ff0000ff", ""),
    ]);
}

#[test]
fn what_can_never_work_gets_a_warning() {
    each_says(&[
        ("C_01 id=a min=9 max=2", "`min` is 9 and `max` is 2"),
        ("A_01 top := 5\nC_01 id=a type=slider min=top+1 max=-top", "`min` is 6 and `max` is -5"),
        ("C_01 id=a type=slider min=200", "`max` is 100"),
        ("A_01 top := 0\nC_01 id=a min=1 max=top\nK_01 key=a do=top=9", ""),
        ("C_01 id=a min=2 max=2", ""),
        ("A_01 s := 'abc'\nA_02 c := s[0]", "charAt(s, i)"),
        ("A_01 s := 'abc'\nK_01 key=a do=\"s[0] = 'x'\"", "only a vector has cells"),
        ("C_01 id=s type=textfield only_text=yes\nA_01 n = s.long", "`strLength(s)`"),
        ("A_01 first(s) := s[0]\nA_02 c := first('abc')", "only a vector has cells"),
        ("A_01 words := vector('abc')\nA_02 c := words[0][1]", "only a vector has cells"),
        ("A_01 s := 'a b'\nA_02 start { s = split(s); c = s[0] }", ""),
        ("A_01 v := vector(1)\nA_02 add(x) { v[v.long] = x }", ""),
        ("A_01 v := vector(1)\nA_02 last = v[v.long]", "`v[v.long - 1]`"),
        ("A_01 v := vector(1)\nA_02 add(x) { v[v.long] = x; v.long += 1 }", ""),
        ("A_01 n := 1\nG_01 type=point expression=(0,0) draw-if=\"n > 0 and n := 2\"", "to compare"),
        ("A_01 f(v) { if (k := find(v, 1)) { return k } }", ""),
        ("A_01 cell_a := 1\nA_02 start { cell_b = cell_a; left = 1; lift = left }", ""),
    ]);
}

#[test]
fn a_name_that_finds_no_file_is_shown_where_it_is_written() {
    let desk = Desk::with("scenes/memory");
    desk.edit("memory.scene", "a.scene", "'mammals'", "'fruitt'");
    desk.run("a.scene", "").says(0, &["images(folder)", "A_01 folder := 'fruitt'", "a.scene:2:16"]);
    desk.escena(&["check", "a.scene", "--lang", "es"]).says(1, &["`fruitt` está escrito en la línea 2"]);
}

#[test]
fn eval_of_a_malformed_text_is_not_a_number_and_the_handler_goes_on() {
    let desk = Desk::new();
    let scene =
        "C_01 id=s type=textfield only_text=yes expression=(0,0,200,30) on-enter=\"v = _Eval_(s); done += 1\"\n";
    desk.write("a.scene", scene);
    let typed = ["50%", "2+", "*3", "5 €", "1,5+1", "(2+", "'a", "()", "2)", "(2+3", "1,5", "7%4"];
    let steps: String = typed.iter().map(|text| format!("key Ctrl+a\ntype {text}\nkey Enter\nprint v\n")).collect();
    let values = desk.play("a.scene", &format!("click (50,15)\n{steps}print done"));
    assert_eq!(json!(values), json!(["NaN", "NaN", "NaN", "NaN", "NaN", "NaN", "NaN", "NaN", "NaN", 5, 1.5, 3, 12]));
    desk.write("page.scene", "Scene Version=5\nA_01 n := 0")
        .run("page.scene", "do _Eval_('50%')")
        .says(0, &["abandoned"]);
}

#[test]
fn a_function_that_no_player_has_does_not_send_the_author_to_a_browser() {
    let desk = Desk::new();
    desk.write("a.scene", "E_01 id=f type=HTMLIFrame")
        .run("a.scene", "do f.changeConf('a')")
        .says(0, &["`f.changeConf` does nothing"]);
}

#[test]
fn the_help_and_the_complaints_about_arguments_are_in_spanish_too() {
    let desk = Desk::new();
    let help = desk.escena(&["--lang", "es", "pack", "--help"]);
    assert!(
        help.status == 0 && help.out.contains("Uso: escena pack [OPCIONES] --output <DESTINO> <ESCENA>"),
        "{help:?}"
    );
    assert!(help.out.contains("Opciones:") && help.out.contains("Muestra la ayuda"));
    assert!(Ran::of(desk.command().env("LC_ALL", "es_MX.UTF-8").arg("-h"), "").out.contains("Órdenes:"));
    assert!(desk.escena(&["--help"]).out.contains("Commands:"));
    desk.escena(&["run", "a", "--lang=es"]).says(2, &["hay que indicar --script <ARCHIVO>", "Uso: "]);
    desk.escena(&["--lang=es", "check", "--jsno"]).says(2, &["no se esperaba '--jsno'", "¿querías decir '--json'?"]);
    desk.escena(&["--lang=es", "render", "a", "-o", "b", "--scale", "0"]).says(2, &["debe ser un número de 0.05 a 16"]);
}

#[test]
fn a_half_open_interval_is_prose_and_an_equation_may_be_a_formula() {
    let desk = Desk::new();
    desk.write("a.scene", "G_01 type=text expression=(9,9) text=\"in [-2, 5) and [0,1]\"");
    desk.escena(&["check", "a.scene"]).says(1, &["\\[-2, 5)"]);
    desk.write("b.scene", "A_01 c = x^2+y^2-4\nG_01 type=equation expression=c").play("b.scene", "");
}

#[test]
fn two_signs_in_a_row_are_arithmetic() {
    Desk::new().write("a.scene", "A_01 b := 2\nA_02 a := 5--3 + (b++b)").play("a.scene", "expect a = 12");
}

#[test]
fn a_word_that_a_graphic_carries_needs_no_quotes() {
    for (written, text) in
        [("petal", "petal"), ("e", "e"), ("'petal'", "petal"), ("\"'petal'\"", "petal"), ("'pollen sac'", "pollen sac")]
    {
        let scene = format!(
            "G_01 type=text expression=(0,0) fit=(50,50) fill=gold text=a carries={written}\n\
             G_02 type=text expression=(100,0) fit=(50,50) fill=teal text=b on-drop=\"got = pointer.carried\"\n"
        );
        Desk::new().write("a.scene", scene).play("a.scene", &format!("drag (9,9) (120,9)\nexpect got = '{text}'"));
    }
    each_says(&[
        ("A_01 petals := 1\nG_01 type=point expression=(petals,0) carries=petal", "did you mean `petals`"),
        ("G_01 type=point expression=(0,0) size='big'", "\"'big'\""),
    ]);
}

#[test]
fn a_frame_hides_no_slip_but_may_set_its_names() {
    let desk = Desk::new();
    desk.write("child.scene", "A_01 start { parent.set('mark', 1); parent.set('cell' + 2, 1) }\n");
    let scene = "E_01 id=graph\nE_02 id=f type=HTMLIFrame file=child.scene\nA_01 a := mark + cell2 + marc\n\
                 G_01 type=equation expression=\"y = ax^2\"\n";
    let faults = faults_of(desk.write("a.scene", scene), &["a.scene".into()]).remove(0);
    let words: Vec<_> = faults.iter().map(words_of).collect();
    assert!(matches!(&words[..], [first, second] if first.contains("`marc`") && second.contains("`a*x`")), "{words:?}");
}

#[test]
fn a_scene_with_three_broken_entries_reports_three_errors_and_yields_the_others() {
    let text = "A_01 a := 1\nA_02 b := (2 +\nC_01 id=c name=\"open\nA_03 d := a + b + c\nG_01 type=pont\n\
                C_02 id=e\nK_01 key=x do=\"e = d\"\n";
    for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
        let (scene, mut report) = scene::load("a", &text, 0, &Assets::without_files(), Language::English);
        let faults = report.take();
        let places: Vec<_> =
            faults.iter().map(|own| (scene.sources.place(own.span).line, own.span.text_in(&text))).collect();
        assert_eq!(places, [(2, "("), (3, "\""), (5, "pont")]);
        assert!(faults.iter().all(Diagnostic::is_error));
        let auxiliaries: Vec<_> = scene.auxiliaries.iter().map(|auxiliary| &*auxiliary.key.id).collect();
        assert_eq!(auxiliaries, ["a", "b", "d"]);
        assert_eq!((scene.controls.len(), scene.commands.len()), (2, 1));
    }
}
