//! `bind WASM FOLDER` writes the library into the folder, with the JavaScript that loads it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bind WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("skedaddle")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
