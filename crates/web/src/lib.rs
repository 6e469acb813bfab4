//! What the page's script calls. `build.sh` makes the site.
#![cfg(target_family = "wasm")]

use skedaddle_view::page;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Tells the page how far a worker has got.
    #[wasm_bindgen(js_namespace = shell)]
    fn progress(done: usize);
}

#[wasm_bindgen(start)]
fn load() {
    page::report_panics();
}

/// Opens the game. The keys and values are those of the page's address, and the name and bytes
/// are of the file that it names.
#[wasm_bindgen]
pub fn run(
    keys: Vec<String>,
    values: Vec<String>,
    name: Option<String>,
    bytes: Option<Vec<u8>>,
    game: Option<String>,
) {
    let rulebook =
        concat!(include_str!("../../../docs/rulebook.md"), include_str!("../../../docs/dots.md"));
    page::run(
        rulebook,
        keys.into_iter().zip(values).collect(),
        name.zip(bytes),
        game.map(Into::into),
    );
}

/// Does a job, in a worker.
#[wasm_bindgen]
pub fn work(name: &str, job: &str) -> Result<String, String> {
    page::work(name, job, &progress)
}
