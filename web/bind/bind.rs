//! `bind MODULE FOLDER` does what the `wasm-bindgen` command would, and takes far less time to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bind MODULE FOLDER".into()) };
    Bindgen::new()
        .input_path(module)
        .out_name("escena")
        .no_modules(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(std::env::var_os("KEEP_NAMES").is_none())
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
