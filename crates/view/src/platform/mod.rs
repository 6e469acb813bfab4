//! All that differs between a desktop and a page: storage, the network, the speaker, and choosing files.

#[cfg(not(target_family = "wasm"))]
pub mod desktop;
#[cfg(target_family = "wasm")]
pub mod web;
mod window;
