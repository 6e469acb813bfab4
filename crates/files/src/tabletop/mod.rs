//! The desk for a club with no hex map. A `roster` is read from a `sheet`, and an `evacuation` or
//! a `pursuit` plays it by the ordinary rules on a `table` of its own, which gives a `settlement`.

mod cells;
mod columns;
mod drill;
mod evacuation;
mod ledger;
mod pursuit;
mod roster;
mod rows;
mod settlement;
mod sheet;
mod sides;
mod size;
mod table;
mod timetable;
mod totals;
mod values;

pub use evacuation::Evacuation;
pub use pursuit::Pursuit;
pub use roster::Roster;
pub(crate) use roster::slug;
pub use settlement::Settlement;
pub use sheet::inert;
