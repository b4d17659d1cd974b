//! The bundled sorter, hangman, breakout and quiz, played as a pupil would, and with a teacher's own files.

use crate::support::{Desk, Ran};

#[test]
fn hangman_forgives_accents_but_tells_n_from_n_with_a_tilde() {
    let desk = Desk::with("scenes/hangman");
    desk.write("animals.txt", "el ñandú; un ave\n");
    let script = "type ladú\nexpect errors = 0 and not answered\ntype nnz1\nexpect errors = 1 and not answered\n\
                  tap (keys.x[14] + 9, keys.y[14] + 9)\nexpect solved and record.score = 1 and asked.prompt = 'un ave'\n\
                  key Enter\ndo restart()\ntype bcfghie\nexpect answered and not solved and errors = 6 and record.score = 0";
    let ran = Ran::of(desk.command().args(["run", "hangman.scene", "--lang", "es", "--script", "-"]), script);
    assert_eq!((ran.status, &*ran.err), (0, ""));
}
