//! `bind MODULE FOLDER [--quick]` does what the `wasm-bindgen` command would, and takes far less time to build. It also
//! writes the module as `module.gz`. With `--quick` that keeps the names of its functions.

use std::error::Error;
use std::fs;
use std::path::Path;

use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder, options @ ..] = &arguments[..] else {
        return Err("usage: bind MODULE FOLDER [--quick]".into());
    };
    let is_quick = options.iter().any(|option| option == "--quick");
    Bindgen::new()
        .input_path(module)
        .out_name("escena")
        .no_modules(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(!is_quick)
        .remove_producers_section(true)
        .generate(folder)?;

    let bound = fs::read(Path::new(folder).join("escena_bg.wasm"))?;
    // This makes every pupil's download 4% smaller than `gzip -9` does.
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut compressed = vec![0; compressor.gzip_compress_bound(bound.len())];
    let length = compressor.gzip_compress(&bound, &mut compressed)?;
    Ok(fs::write(Path::new(folder).join("module.gz"), &compressed[..length])?)
}
