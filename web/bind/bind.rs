//! `bind MODULE FOLDER [--quick]` does what the `wasm-bindgen` command would, and takes far less time to build. It also
//! writes the module as `module.gz`. With `--quick` that keeps the names of its functions, and is compressed less.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::num::NonZero;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder, options @ ..] = &arguments[..] else { return Err("usage: bind MODULE FOLDER [--quick]".into()) };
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
    let compressed = File::create(Path::new(folder).join("module.gz"))?;
    if is_quick {
        let mut encoder = GzEncoder::new(compressed, Compression::fast());
        encoder.write_all(&bound)?;
        encoder.finish()?;
    } else {
        // One round of Zopfli takes seconds, and makes every pupil's download 4% smaller than gzip does.
        let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
        zopfli::compress(options, zopfli::Format::Gzip, &bound[..], compressed)?;
    }
    Ok(())
}
