//! What teaches a player: the general's plan for a half, the review of a game, puzzles, and the
//! battle of the day. All of it goes by one side's view, and so is safe under fog.

mod day;
mod mining;
mod plan;
mod puzzle;
mod review;
mod wording;

pub use day::battle_of;
pub use mining::mine;
pub use plan::Plan;
pub use puzzle::{Difficulty, Puzzle, Theme};
pub use review::{Half, Review};
