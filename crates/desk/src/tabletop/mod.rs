//! The desk for a club with no hex map. An `evacuation` or a `pursuit` plays a roster by the
//! ordinary rules, in a `playout` on ground of its own, which gives a `settlement`. So does a
//! `muster`, between games.

mod drill;
mod evacuation;
mod loading;
mod muster;
mod playout;
mod pursuit;
mod settlement;
mod timetable;

pub use evacuation::Evacuation;
pub use muster::muster;
pub use pursuit::Pursuit;
pub use settlement::Settlement;
