//! What the page's script does for the app. Each namespace is a file in `crates/web/page`.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = shell)]
extern "C" {
    /// Tells it which screen is open, whether leaving would lose work, and the file of the game
    /// that is being played.
    pub fn show(screen: &str, unsaved: bool, game: Option<&str>);
    pub fn crashed(cause: &str);
    /// Gives it a function that takes some files' names and bytes, one that takes words for the
    /// player, and one to call when another tab has changed the saved files.
    pub fn listen(file: &JsValue, news: &JsValue, refresh: &JsValue);
    pub fn download(name: &str, bytes: &[u8]);
    pub fn pick();
    pub fn copy(text: &str);
    pub fn address() -> String;
    /// Tells it the tab's title, and the link of the game at a server that the player is in.
    pub fn sit(title: &str, link: Option<String>);
    /// The page's own address, if it has a seat's secret.
    #[wasm_bindgen(js_name = seatLink)]
    pub fn seat_link() -> Option<String>;
}

#[wasm_bindgen(js_namespace = network)]
extern "C" {
    /// Gives the call a number, and later gives `done` a status and some bytes.
    pub fn send(
        url: &str,
        secret: Option<&str>,
        body: Option<Vec<u8>>,
        delay: u32,
        done: &JsValue,
    ) -> u32;
    pub fn abandon(call: u32);
}

#[wasm_bindgen(js_namespace = typing)]
extern "C" {
    /// Gives it a function that takes a field's name, what has happened there, and its text.
    #[wasm_bindgen(js_name = listen)]
    pub fn hear_typing(typed: &JsValue);
    /// Tells it of the fields on the screen, as JSON.
    #[wasm_bindgen(js_name = show)]
    pub fn show_fields(fields: &str);
}

#[wasm_bindgen(js_namespace = store)]
extern "C" {
    pub fn read(path: &str) -> Option<Uint8Array>;
    /// Keeps a file's first bytes, and puts others after them.
    pub fn write(path: &str, keep: usize, bytes: &[u8]);
    pub fn remove(path: &str);
    pub fn paths() -> Vec<String>;
    /// In milliseconds, by the player's own clock.
    pub fn changed(path: &str) -> f64;
    /// While a file is held, what another tab does to it makes a copy.
    pub fn hold(path: &str, held: bool);
    #[wasm_bindgen(js_name = isWriting)]
    pub fn is_writing(path: &str) -> bool;
    /// Why a file is not stored, if it is not.
    pub fn failure(path: &str) -> Option<String>;
    pub fn trouble() -> Option<String>;
}

#[wasm_bindgen(js_namespace = speaker)]
extern "C" {
    pub fn knows(sound: usize) -> bool;
    pub fn learn(sound: usize, samples: &[f32], rate: u32);
    pub fn play(sound: usize, pan: f32, decibels: f32, pitch: f64, is_call: bool);
    #[wasm_bindgen(js_name = setLevel)]
    pub fn set_level(decibels: f32);
    #[wasm_bindgen(js_name = isCalling)]
    pub fn is_calling() -> bool;
    pub fn hush();
}
