//! What has to be asked of the machine that the game runs on.

use jiff::civil::Date;

/// By the player's own clock.
#[cfg(not(target_family = "wasm"))]
pub fn today() -> Date {
    jiff::Zoned::now().date()
}

/// By the player's own clock.
#[cfg(target_family = "wasm")]
pub fn today() -> Date {
    let now = js_sys::Date::new_0();
    Date::new(now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8)
        .unwrap_or_default()
}

/// Whether Cmd does the work of Ctrl.
#[cfg(not(target_family = "wasm"))]
pub fn has_command_key() -> bool {
    cfg!(target_os = "macos")
}

/// Whether Cmd does the work of Ctrl. A page is built once for all systems, and has to ask.
#[cfg(target_family = "wasm")]
pub fn has_command_key() -> bool {
    #[wasm_bindgen::prelude::wasm_bindgen(js_namespace = shell)]
    extern "C" {
        #[wasm_bindgen(js_name = isApple)]
        fn is_apple() -> bool;
    }
    is_apple()
}
