//! The desk for a club with no hex map. A `roster` is read from a `sheet`, and an `evacuation` or
//! a `pursuit` plays it by the ordinary rules on a `table` of its own, which gives a `settlement`.

mod cells;
mod drill;
mod evacuation;
mod pursuit;
mod roster;
mod settlement;
mod sheet;
mod table;
mod timetable;

pub use evacuation::Evacuation;
pub use pursuit::Pursuit;
pub use roster::Roster;
pub(crate) use roster::slug;
pub use settlement::Settlement;
pub use sheet::inert;
