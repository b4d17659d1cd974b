//! Readies what goes inside the program.

#[path = "build/scenes.rs"]
mod scenes;
#[path = "build/windows.rs"]
mod windows;

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    windows::equip();
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=scenes");
    scenes::copy_clean(Path::new("scenes"), &out.join("scenes"))
}
