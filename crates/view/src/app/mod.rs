//! What every part of the window shares: the frame's order, the screen that is open, the keys, and
//! the player's settings, results and lessons.

pub mod actions;
pub mod frame;
pub mod honours;
pub mod lessons;
pub mod navigation;
pub mod progress;
pub mod settings;
pub mod system;
pub mod words;
