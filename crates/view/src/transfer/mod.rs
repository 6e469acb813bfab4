//! Files that come to the window from outside, and that it hands back.

pub mod arrivals;
pub mod clipboard;
pub mod download;
#[cfg(any(target_family = "wasm", test))]
pub mod link;
