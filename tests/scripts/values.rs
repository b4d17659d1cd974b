//! Vectors as values, loops, and what each costs.

use serde_json::json;

use crate::support::Desk;

#[track_caller]
fn play(scene: &str, script: &str) -> Vec<serde_json::Value> {
    Desk::new().write("a.scene", scene).play("a.scene", script)
}

#[test]
fn a_local_or_a_parameter_never_writes_in_the_scenes_vector() {
    let scene = "A_01 v := vector(1,2,3)\nA_02 f() { local v; v[0] = 9; return v[0] }\nA_03 g(v) { v[1] = 9; return v[1] }\n\
                 A_04 h() { local v = v; v[2] = 9; v.long = 1 }\n";
    let printed = play(scene, "print f() + g(v) + h()\nprint v\nprint v.long");
    assert_eq!(printed, [json!(18), json!([1, 2, 3]), json!(3)]);
}

#[test]
fn names_that_share_a_vector_part_when_one_writes() {
    let script = "do w = v; w[0] = 5; u = append(v, 3); t = append(v, 4); u[1] = 0; all = vector(v, u); v[0] = 7\n\
                  print v\nprint w\nprint u\nprint t\nprint all";
    let expected = [json!([7, 2]), json!([5, 2]), json!([1, 0, 3]), json!([1, 2, 4]), json!([[1, 2], [1, 0, 3]])];
    assert_eq!(play("A_01 v := vector(1,2)\n", script), expected);
}

#[test]
fn a_vector_grows_with_its_cells_and_its_length_is_their_number() {
    for declaration in ["v := vector(1,2)", "id=v vector=yes size=2 expression=1;2"] {
        let script = "do v[4] = 7; v[v.long] = 8\nprint v\nprint v.long\ndo v.long -= 3\nprint v\n\
                      do v.long = 5; v[1] = 9\nprint v\nprint v.long";
        let expected = [json!([1, 2, 0, 0, 7, 8]), json!(6), json!([1, 2, 0]), json!([1, 9, 0, 0, 0]), json!(5)];
        assert_eq!(play(&format!("A_01 {declaration}\n"), script), expected);
    }
    play("A_01 start { w[3] = 7; Madrid.long = -3.7 }\n", "expect w.long = 4 and Madrid.long = -3.7");
    play("A_01 v := vector(1,2,3)\n", "do w = v; v.long = 1; v[1] = 5\nexpect w = vector(1,2,3) and v = vector(1,5)");
}

#[test]
fn in_descartes_the_length_of_a_vector_is_only_a_variable() {
    let script = "do v[4] = 7\nexpect (v.long = 2) & (v[4] = 7)";
    play("Scene Version=5\nA_01 id=v vector=yes size=2\n", script);
    play("<param name=\"A_01\" value=\"id='v' vector='sí' tamaño='2'\">\n", script);
}

#[test]
fn a_declared_vector_or_a_version_keeps_a_scalar_and_a_vector_of_one_name() {
    let script = "do v[1] = 4; v = 5\nexpect v = 5 and v[1] = 4 and v.long = 2";
    play("A_01 id=v vector=yes size=2\n", script);
    play("Scene Version=5\nA_01 v := zeros(2)\n", script);
    play("A_01 v := zeros(2)\n", "do v[1] = 4; v = 5\nexpect v = 5 and v[1] = 0 and v.long = 0");
}

#[test]
fn a_plot_hides_a_vector_of_its_name_and_gives_it_back() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 t := vector(4,5)\nG_01 type=curve expression=\"(t, seen := t[1])\"\n");
    desk.run("a.scene", "expect seen = 0 and t = vector(4,5)").says(0, &["a.scene:2:", "give the vector another name"]);
}

#[test]
fn a_saved_number_takes_the_place_of_a_vector() {
    let scene = "Scene saves=v\nA_01 v := vector(1,2,3)\n";
    let desk = Desk::new();
    desk.write("a.scene", scene);
    assert_eq!(desk.play("a.scene", "do v = 5; save('x')\ndo load('x')\nprint v"), [json!(5)]);
    assert_eq!(desk.play("a.scene", "do load('x')\nprint v\nprint v.long"), [json!(5), json!(0)]);
}

/// The limit on steps makes this a test of the count, with no clock: a million copies would pass it many times over.
#[test]
fn a_list_or_a_text_is_built_in_linear_time() {
    for (body, check) in [
        ("v = append(v, k)", "v.long = 10^6 and v[10^6-1] = 10^6"),
        ("v = append(v, k); v[0] = v[k-1]", "v[0] = 10^6"),
        ("v = with(v, k)", "v.long = 10^6"),
        ("s = s + 'abcdefghij'", "strLength(s) = 10^7"),
        ("s = s + 'ñ' + k%10", "strLength(s) = 2*10^6"),
    ] {
        let scene = format!(
            "A_01 with(list, x) := append(list, x)\nA_02 start {{ v = vector(); s = ''; for (k = 1 .. 10^6) {{ {body} }} }}\n"
        );
        play(&scene, &format!("expect {check}"));
    }
}

#[test]
fn a_loop_with_a_fractional_step_reaches_its_end_exactly() {
    for (range, rounds, last) in [
        ("0 .. 0.3 by 0.1", 4, 0.3),
        ("1 .. 0 by -0.1", 11, 0.0),
        ("0 .. 100 by 0.01", 10001, 100.0),
        ("0 .. 0.9 by 0.25", 4, 0.75),
    ] {
        let printed =
            play(&format!("A_01 start {{ for (x = {range}) {{ n = n + 1; last = x }} }}\n"), "print n\nprint last");
        assert_eq!((printed[0].as_u64(), printed[1].as_f64()), (Some(rounds), Some(last)), "{range}");
    }
}

#[test]
fn the_step_limit_names_where_the_steps_went() {
    let desk = Desk::new();
    let table = "a,b,c,d,e,f,g,h,i,j,k\n".repeat(91_000);
    let short_loop = "A_02 start { for (k = 1 .. 4) { n = n + 1 } }\n";
    desk.write("big.csv", table)
        .write("a.scene", format!("A_01 rows := table('big.csv')\n{short_loop}A_03 again := 1\n"));
    desk.edit("a.scene", "a.scene", "n = n + 1", "n = n + 1; z = zeros(9000000); z = zeros(9000000)");
    desk.run("a.scene", "").says(1, &["too many steps", "a.scene:1:"]);

    desk.write("a.scene", "A_01 work() { for (k = 1 .. 4) { n = n + 1 } }\nA_02 start { while (1) { work() } }\n");
    desk.run("a.scene", "").says(1, &["too many steps", "a.scene:2:"]);
}
