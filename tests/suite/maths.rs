//! Formulas, maths fields, the answers of plain fields, and the bundled lesson that uses them.

use crate::support::Ran;
use crate::support::samples::{names, showing};

#[test]
fn a_formula_is_drawn_as_its_tidied_form_is() {
    let desk = showing("A_01 start { a = 1; b = -3; c = 0 }", &[r"\(\tidy{a*x^2 + b*x + c}\)"]);
    desk.edit("a.scene", "b.scene", r"\tidy{a*x^2 + b*x + c}", "x^2-3x").play("b.scene", "shot b.png");
    desk.play("a.scene", "shot a.png\ndo c = 1\nshot c.png");
    assert!(desk.picture("a.png") == desk.picture("b.png") && desk.picture("a.png") != desk.picture("c.png"));
}

#[test]
fn a_page_has_no_latex_and_converting_keeps_it_so() {
    let desk = showing("", &[r"\(x^2\)"]);
    desk.escena(&["convert", "a.scene", "-o", "a.html"]).says(1, &["only scene files"]);
    let graphic = r"tipo='texto' expresión='[10,10]' texto='a \(b [1+1] c\) d' decimales='0'";
    desk.write(
        "b.html",
        format!("<ajs code=\"descinst.Descartes.class\"><param name=\"G_01\" value=\"{graphic}\"></ajs>"),
    );
    assert_eq!(names(&desk.play("b.html", "outline")[0], "text"), ["a 2 cd"]);
}

#[test]
fn the_reading_is_shown_while_typing_and_a_slip_gets_advice() {
    let desk = showing("Scene width=300 height=150\nC_01 id=c type=math expression=(10,10,200,30)", &[]);
    let script = "click (150,25)\nshot empty.png\ntype 1/2x\nshot typed.png\noutline\ntype +\noutline";
    let outlines = desk.play("a.scene", script);
    assert_eq!(names(&outlines[0], "status"), ["1/2 x"]);
    assert_eq!(names(&outlines[1], "status"), ["Something is missing after +"]);
    let below_field = |name| image::imageops::crop_imm(&desk.picture(name), 10, 46, 100, 50).to_image();
    assert!(below_field("empty.png") != below_field("typed.png"));
    let in_spanish = Ran::of(desk.command().args(["run", "a.scene", "--lang", "es", "--script", "-"]), script);
    assert_eq!(names(&in_spanish.values()[1], "status"), ["Falta algo después de +"]);
}
