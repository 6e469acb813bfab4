//! Skedaddle's window.
//!
//! Data flows one way. Keys, the pointer and the panels send messages; a screen (the menu, the
//! battle, the replay, the editor or the desk) acts on them and describes what is to be seen as a
//! [`Scene`](skedaddle_chart::Scene); and the board keeps its entities in step with that.
//!
//! A screen imports no other screen, and no two folders import each other.

mod app;
mod board;
mod input;
mod jobs;
mod online;
mod panels;
mod platform;
mod playback;
mod screens;
mod sound;
mod storage;
#[cfg(test)]
mod testing;
mod theme;
mod transfer;

pub use app::navigation::Launch;
#[cfg(not(target_family = "wasm"))]
pub use platform::desktop::run;
#[cfg(target_family = "wasm")]
pub use platform::web as page;
