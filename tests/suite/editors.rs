//! `escena lsp` with a real client.

use crate::support::{Desk, Ran};

#[test]
fn neovim_is_shown_a_fault_mends_it_renames_and_completes() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 año := 3\r\nG_01 type=circle text=\"😀\" center=(0,0) radus=2*(año)\r\n");
    desk.write("editing.lua", include_str!("../fixtures/editing.lua"));
    let mut neovim = desk.program("nvim");
    neovim.env("ESCENA", env!("CARGO_BIN_EXE_escena"));
    let ran = Ran::of(neovim.args(["--clean", "--headless", "-n", "a.scene", "+luafile editing.lua", "+quitall!"]), "");
    assert_eq!(ran.out, "radus\nChange to radius\n0\nflashcards\n", "{}", ran.err);
    let renamed = "A_01 tamaño_real := 3\r\nG_01 type=circle text=\"😀\" center=(0,0) radius=2*(tamaño_real)\r\n";
    assert_eq!(desk.read("a.scene"), renamed);
}
