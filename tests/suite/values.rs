//! Vectors as values, loops, and what each costs.

use crate::support::Desk;

#[test]
fn the_listing_names_variables_constants_and_lines() {
    let desk = Desk::new();
    desk.write("a.scene", "# Doubles.\nA_01 twice(x) := 2*x\n");
    let ran = desk.escena(&["listing", "a.scene"]);
    let expected = "function twice, line 2\n     0  Multiply %0 <- 2, x\n     1  Return %0\n";
    assert!(ran.status == 0 && ran.out.starts_with(expected), "{ran:?}");
}
