//! Readies the bundled scenes.

mod copy;

use std::path::{Path, PathBuf};

const SCENES: &str = "../../scenes";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={SCENES}");
    copy::copy_clean(Path::new(SCENES), &PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default()).join("scenes"))
}
