//! Skedaddle's window.
//!
//! Data flows one way. Keys, the pointer and the panels send messages; a screen (the menu, the
//! battle, the replay or the sandbox) acts on them and describes what is to be seen as a
//! [`Scene`](skedaddle_chart::Scene); and the board keeps its entities in step with that.
//!
//! A screen imports no other screen, and nothing outside `screens` imports one.

mod actions;
mod arrivals;
mod board;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod download;
mod errand;
mod export;
mod forecast;
mod frame;
mod honours;
mod input;
mod jobs;
mod lessons;
#[cfg(any(target_family = "wasm", test))]
mod link;
mod navigation;
#[cfg(target_family = "wasm")]
pub mod page;
mod panels;
mod playback;
mod screens;
mod settings;
mod sound;
mod storage;
mod task;
#[cfg(test)]
mod testing;
mod theme;
mod window;
mod words;

#[cfg(not(target_family = "wasm"))]
pub use desktop::run;
pub use navigation::Launch;
