//! Past each limit there is a message with a place, and no panic, hang or exhaustion of memory.

use crate::support::{Desk, Ran};

/// The scene's second line is the guilty one.
#[track_caller]
fn stops(desk: &Desk, line: &str, words: &str) {
    desk.write("a.scene", format!("# Limits\n{line}\n"));
    let mut command = if cfg!(target_os = "linux") { desk.program("sh") } else { desk.command() };
    if cfg!(target_os = "linux") {
        command.args(["-c", "ulimit -v 4000000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_escena")]);
    }
    Ran::of(command.args(["run", "a.scene", "--script", "-"]), "").says(1, &["a.scene:2:", words]);
}

#[test]
fn endless_loops_stop_at_their_line() {
    stops(&Desk::new(), "A_01 start { while (1) { while (1) { n = n + 1 } } }", "too many steps");
}

#[test]
fn endless_recursion_stops_at_its_line() {
    let desk = Desk::new();
    stops(&desk, "A_01 f(n) := f(n+1)\nA_02 a := f(0)", "nested more than");
    stops(&desk, "A_01 a = a + 1\nA_02 c := a", "nested more than");
    stops(&desk, "A_01 f() := _Eval_('f()')\nA_02 c := f()", "nested more than");
}

#[test]
fn values_cannot_grow_without_end() {
    let desk = Desk::new();
    stops(&desk, "A_01 start { V[10^11] = 1 }", "cells");
    stops(&desk, "A_01 start { M[10^9, 10^9] = 1 }", "cells");
    stops(&desk, "A_01 start { s = 'ab'; while (1) { s = s + s } }", "longer than");
    stops(&desk, "A_01 start { v = vector(1); while (1) { v = vector(v) } }", "nested more than");
    stops(&desk, "A_01 start { v = vector(1); for (k = 1 .. 30) { v = vector(v, v) }; same = v = v }", "cells");
    stops(&desk, "A_01 start { v = zeros(10^6); for (k = 0 .. 10^6) { v[0] = k; all[k] = v } }", "error");
}

#[test]
fn a_pass_cannot_draw_without_end() {
    let desk = Desk::new();
    stops(&desk, "G_01 type=point family=k k.count=10^9 expression=(k,k)", "cannot draw more");
    stops(
        &desk,
        "G_01 type=rectangle family=k k.count=10^6 expression=(-20,-20,40,40) fill=80ff0000",
        "cannot draw more",
    );
    stops(&desk, "G_01 type=curve expression=(10*rnd-5,10*rnd-5) t.steps=50000 fill=red", "cannot draw more");
    stops(&desk, "S_01 type=sphere Nu=10^5 Nv=10^5", "cannot draw more");
    stops(&desk, "Scene width=10^6", "from 1 to 8192");
}

#[test]
fn nesting_has_an_end() {
    let desk = Desk::new();
    stops(&desk, &format!("A_01 a := {}1{}", "(".repeat(5000), ")".repeat(5000)), "nested more than");
    stops(&desk, &format!("A_01 a := 1{}", "+1".repeat(50_000)), "nested more than");
    stops(&desk, "E_01 type=HTMLIFrame file=a.scene", "framed more than");
    desk.write("m.txt", "\ntipo='macro' nombre='m' expresión='m.txt'")
        .write("a.scene", "G_01 type=macro name=m expression=m.txt");
    desk.escena(&["check", "a.scene"]).says(1, &["m.txt:2:", "includes itself"]);
}

/// The compiler takes these in pieces, so each length near the end of a piece is tried.
#[test]
fn long_chains_of_operators_give_their_values() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 one := 1\nA_02 next() { calls = calls + 1; return calls }\nA_03 calls := 0");
    for count in [99, 100, 101, 102, 200, 201, 202, 2900] {
        let chain = |link: &str| link.repeat(count);
        let script = [
            format!("expect one{} = {count} + 1", chain(" + one")),
            format!("expect 2{} - one = 1", chain("*one")),
            format!("expect strLength('a'{}) = {count} + 1", chain(" + 'b'")),
            format!("do calls = 0; sum = calls{}\nexpect sum = {count}*({count} + 1)/2", chain(" + next()")),
            format!(
                "do calls = 0; all = one{} and 0 and next()\nexpect not all and calls = {count}",
                chain(" and next()")
            ),
            format!("do calls = 0; if (one{}) {{ any = 1 }}\nexpect any and calls = 0", chain(" or next()")),
        ];
        desk.run("a.scene", &script.join("\n")).says(0, &[]);
    }
    desk.play("a.scene", &format!("expect (one{}) = 1", " >= one".repeat(199)));
    desk.write("b.scene", format!("A_01 all := 1{}", " >= 1".repeat(200))).run("b.scene", "").says(1, &["200"]);
}

#[test]
fn a_huge_file_or_picture_is_refused() {
    let desk = Desk::new();
    desk.write("big.scene", vec![b'#'; 17 << 20])
        .escena(&["check", "big.scene"])
        .says(1, &["big.scene:1:1", "over 16 MB"]);
    let header =
        [&b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;"[..]].concat();
    desk.write("big.gif", header)
        .write("a.scene", "G_01 type=image expression=(0,0) file=big.gif")
        .run("a.scene", "")
        .says(0, &["a.scene:1:39", "big.gif"]);
}

#[test]
fn check_names_the_limit_that_a_file_is_past() {
    let desk = Desk::new();
    let mut film = Vec::new();
    let mut encoder = gif::Encoder::new(&mut film, 1, 1, &[0, 0, 0]).unwrap();
    for _ in 0..5001 {
        encoder.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap();
    }
    drop(encoder);
    desk.write("long.gif", film)
        .write("big.txt", "a\n".repeat(9 << 20))
        .write("many.txt", "id='a' b='1'\n".repeat(50_001));
    desk.write(
        "wide.bmp",
        [&b"BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x20\x4e\0\0\x20\x4e\0\0\x01\0\x18\0"[..], &[0; 40]].concat(),
    );
    let cases = [
        ("A_01 rows := lines('big.txt')", "16 MB"),
        ("K_01 key=a do=\"rows = table('big.txt')\"", "16 MB"),
        ("A_01 type=library file=big.txt", "16 MB"),
        ("A_01 type=library file=many.txt", "50000 entries"),
        ("G_01 type=image file=wide.bmp expression=(0,0)", "120 megapixels"),
        ("G_01 type=image file=long.gif expression=(0,0)", "5000 frames"),
    ];
    for (scene, limit) in cases {
        desk.write("a.scene", scene).escena(&["check", "a.scene"]).says(1, &["a.scene:1:", limit]);
    }
}

#[test]
fn one_call_can_export_a_file_for_each_pupil() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 write(n) { for (k = 1 .. n) { export('p' + k + '.txt', 'x') } }\n");
    desk.play("a.scene", "do write(200)\nexpect saves('.txt').long = 200");
    desk.run("a.scene", "do write(20000)").says(1, &["over 10000 things"]);
}
