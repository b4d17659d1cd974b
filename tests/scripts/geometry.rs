//! Named points in scenes: their values, how they are drawn and dragged, and the bundled lesson.

use serde_json::{Value, json};

use crate::support::Desk;

/// One unit is 40 pixels, and the origin is at (300, 200).
const TRIANGLE: &str = "Scene width=600 height=400\nE_01 id=board scale=40
C_01 id=A type=graphic expression=(-3,-2)\nC_02 id=B type=graphic expression=(3,-2)\nC_03 id=C type=graphic expression=(3,2)\n";

fn desk(lines: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.scene", format!("{TRIANGLE}{lines}"));
    desk
}

#[track_caller]
fn play(lines: &str, script: &str) -> Vec<Value> {
    desk(lines).play("a.scene", script)
}

#[test]
fn points_and_figures_have_their_school_values() {
    let truths = [
        "A + B = (0, -4) and B - A = (6, 0) and 2*A = A*2 and -A = (3, 2) and (A + C)/2 = (0, 0) and A != B",
        "midpoint(A, B).y = -2 and (A + (1, 0)).x = -2 and vector(A, C)[1].y = 2 and punto_medio(segmento(A, C)) = (0, 0)",
        "distance(A, B) = 6 and distancia(C, recta(A, B)) = 4 and distance((9, -2), segment(A, B)) = 6",
        "angle(A, B, C) = 90 and ángulo(line(A, B), line((0, 0), (-1, 1))) = 45 and angle(A, (0, 0), C) = 180",
        "area(A, B, C) = 12 and área(polígono(vector(A, B, C))) = 12 and perimeter(circle(A, 1)) = 2*pi",
        "center(circle(A, B, C)) = (0, 0) and radius(circle(A, B)) = 6 and radius(3*circle(A, 2) + B) = 6",
        "reflect(C, line(A, B)) = (3, -6) and reflect(A, B) = (9, -2) and turn(A, 90, B) = (3, -8) and rotate(B, 180) = (-3, 2)",
        "intersection(perpendicular(line(A, B), (1, 7)), parallel((A, B), C)) = (1, 2)",
        "intersection(line(A, B), circle(A, B, C), A) = B and intersection(ray((0, 0), (1, 0)), circle((0, 0), 2)) = (2, 0)",
        "not is_defined(intersection(ray((0, 0), (1, 0)), circle((0, 0), 2), 1)) and not is_defined(circle(A, (0, 0), C))",
        "distance((0, 0), tangent(circle((0, 0), 2), C, 2)) = 2 and nearest(polygon(A, B, C), (9, 0)) = (3, 0)",
        "directed_angle(A, B, C) = 270 and intersection(line((9, 0), (8, 0)), polygon(A, B, C), 2) = (0, 0)",
        "(1 > 2 ? (1, 2) : (3, 4)).x = 3 and not isNumber(midpoint(A, intersection((A, B), (C, (0, 2)))).y)",
    ];
    assert!(play("", &truths.map(|truth| format!("expect {truth}\n")).concat()).is_empty());
}

#[test]
fn a_name_means_the_nearest_thing_that_has_it() {
    let lines =
        "A_01 width(A, B) := B.x - A.x\nA_02 P := (1, 2)\nA_03 ball := 7\nA_04 start { ball.x = 5; all = vector(P, P) }
K_01 key=a do={ P.x += 3; all[1].y += 1; A += (1, 0); B = A }";
    let printed =
        play(lines, "key a\nprint width((1, 0), (5, 0))\nprint vector(P.x, P.y, all[1].y, ball, ball.x, B.x)");
    assert_eq!(printed, [json!(4), json!([4, 2, 3, 7, 5, -2])]);
}

#[test]
fn a_scene_or_a_macro_keeps_its_own_function_of_the_same_name() {
    let desk = desk("A_01 area(r) := 3*r\nG_01 type=macro expression=m.txt name=m");
    desk.write(
        "m.txt",
        "A_01 distance(a, b) := b - a\nA_02 far := distance(1, 9)\nA_03 half := midpoint((0, 0), (4, 0)).x",
    );
    assert_eq!(desk.play("a.scene", "print vector(area(2), m.far, m.half, distance(A, B))"), [json!([6, 8, 2, 6])]);
}

#[test]
fn points_come_back_from_a_saved_game_and_through_an_edit() {
    let desk = desk(
        "Scene saves=A,P\nG_01 type=segment expression=A,P\nA_01 P := (1, 2)\nK_01 key=s do=\"save('game.json')\"\nK_02 key=l do=\"load('game.json')\"",
    );
    desk.play("a.scene", "do A = (5, 1); P = 2*P\nkey s");
    desk.play("a.scene", "key l\nexpect A = (5, 1) and P + P = (4, 8) and P.y = 4 and distance(P, (2, 0)) = 4");
    desk.play("a.scene", "do A = (5, 1); P = 2*P\nreload a.scene\nexpect A + P = (7, 5)");
}

#[test]
fn a_dragged_point_snaps_slides_and_stays_in_view() {
    let lines =
        "C_04 id=S type=graphic expression=(0,3) snap=0.5\nC_05 id=P type=graphic expression=(0,0) constraint=A,B";
    let script = "drag (300,80) (347,75)\nexpect S = (1, 3)\nkey Tab\nkey Tab\nkey Tab\nkey Tab\nkey ArrowLeft\nexpect S = (0.5, 3)
drag (320,80) (900,-50)\nexpect S = (7, 4.5)
expect P = (0, -2)\ndrag (300,280) (360,100)\nexpect P = (1.5, -2)\ndo B = (1, 2)\nexpect P = (0, 1)
do B = A
do B = (1, 2)
expect P = (0, 1)
drag (300,160) (590,10)\nexpect P = B";
    assert!(play(lines, script).is_empty());
}

#[test]
fn a_circle_that_has_shrunk_under_its_sliding_points_can_be_made_large_again() {
    let lines = "C_04 id=P type=graphic expression=(9,-2) constraint=circle(A,B)\nG_01 type=circle center=A through=B";
    assert!(play(lines, "do B = (-2.9, -2)\ndrag (184,280) (260,280)\nexpect B = (-1, -2) and P = B").is_empty());
}

#[test]
fn a_point_outside_a_fixed_space_waits_at_its_edge() {
    let script = "do C = (3, 20)\ndrag (420,8) (420,80)\nprint C.y";
    for (fixed, height) in [("yes", 3), ("no", 20)] {
        let desk = Desk::new();
        let scene = TRIANGLE.replace("scale=40", &format!("scale=40 fixed={fixed}"));
        desk.write("a.scene", scene + "G_01 type=polygon expression=A,B,C");
        assert_eq!(desk.play("a.scene", script), [json!(height)]);
    }
}

#[test]
fn a_text_shows_lines_and_circles_as_their_equations() {
    let shown = [
        ("line(A, C)", "y = 0.67x"),
        ("line(A, B)", "y = -2"),
        ("line(B, C)", "x = 3"),
        ("line(B, (2, -1))", "y = -x + 1"),
        ("circle(B, 2)", "(x - 3)² + (y + 2)² = 4"),
        ("circle(A, B, C)", "x² + y² = 13"),
        ("segment(A, B)", "(-3, -2) (3, -2)"),
        ("angle(A, A, B)", "?"),
    ];
    for (figure, text) in shown {
        let outline = play(&format!("G_01 type=text expression=(9,9) text=\"[{figure}]\""), "outline").remove(0);
        assert!(outline[0]["children"].as_array().unwrap().iter().any(|item| item["name"] == text), "{outline}");
    }
}

#[test]
fn the_inspector_says_why_a_figure_does_not_exist() {
    let lines = "A_01 P = intersection(line(A,B), parallel(line(A,B), C))\nG_01 type=circle center=P through=A
G_02 type=circle expression=circle(A,(0,0),C)\nG_03 type=line expression=(0,50),(1,50)";
    let said = play(lines, "inspect").remove(0).to_string();
    for reason in ["on line 6: the lines are parallel", "the three points lie on one line", "outside the view"] {
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn wrong_arguments_and_decimal_commas_get_a_hint() {
    desk("G_01 type=line expression=perpendicular(A,B)").check("a.scene").says(0, &["perpendicular(line(A, B), C)"]);
    desk("A_01 n := 2*(1,5)").check("a.scene").says(0, &["is a point, and not a number"]);
    desk("G_01 type=segment expression=AB").check("a.scene").says(0, &["`A,B`"]);
    desk("G_01 type=angle expression=A,B").check("a.scene").says(0, &["three points"]);
    desk("G_01 type=segment expression=A, B").check("a.scene").says(1, &["expression=A,B"]);
    desk("A_01 M=midpoint(A,B)").check("a.scene").says(1, &["`M = midpoint(A,B)`"]);
    desk("A_01 M = turn(A,60°,B)").check("a.scene").says(1, &["take degrees"]);
}

#[test]
fn a_text_at_a_constructed_point_is_centred_on_it_and_one_at_plain_numbers_counts_in_pixels() {
    let lines =
        "A_01 P := (40, 50)\nG_01 type=text text=Mid expression=midpoint(A,C)\nG_02 type=text text=Plain expression=P";
    let outline = play(lines, "outline").remove(0);
    let box_of = |name| {
        outline[0]["children"].as_array().unwrap().iter().find(|item| item["name"] == name).unwrap()["box"].clone()
    };
    let [x, y, width, height] = serde_json::from_value::<[f64; 4]>(box_of("Mid")).unwrap();
    assert!((x + width / 2.0 - 300.0).abs() < 2.0 && (y + height / 2.0 - 200.0).abs() < 2.0);
    assert_eq!(box_of("Plain")[0].as_f64(), Some(40.0));
}

#[test]
fn each_task_of_the_bundled_lesson_can_be_done_and_is_not_done_at_first() {
    let desk = Desk::new();
    desk.write("a.scene", include_str!("../../scenes/triangle/triangle.scene"));
    let solutions = [
        "C = (-3, 3)",
        "C = (-4, 1)",
        "A = (-1, 0); B = (3, 0); C = (1, 3)",
        "B = (1, -2); C = (-3, 1)",
        "B = (3, -2); C = (0, 3.25)",
    ];
    let press = |button| format!("click ({button}.x + 9, {button}.y + 9)\n");
    let round =
        |moves: [&str; 5]| moves.map(|own| format!("do {own}\n{}{}", press("submit"), press("onward"))).concat();
    let script = format!(
        "do scene.screen = 'tasks'\n{}print record.score\n{}{}report",
        round(["0"; 5]),
        press("again"),
        round(solutions)
    );
    let printed = desk.play("a.scene", &format!("resize 360 640\n{script}"));
    assert_eq!((&printed[0], &printed[1]["score"], &printed[1]["finished"]), (&json!(0), &json!(5), &json!(true)));
}
