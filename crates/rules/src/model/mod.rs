//! The game as plain data: hexes, the map, units, the scenario and the position.

mod calendar;
mod corps;
mod grid;
mod hex;
mod link;
mod map;
mod names;
mod position;
mod quantity;
mod scenario;
mod sites;
mod snapshot;
pub mod spelling;
mod survey;
mod task;
mod underlay;
mod unit;

pub use calendar::Calendar;
pub use corps::{Corps, CorpsId, Leader};
pub use grid::Grid;
pub use hex::{BadHex, Hex, LowColumns};
pub(crate) use link::Going;
pub use link::{Crossing, Link, Stride, Strides};
pub use map::Map;
pub use position::Position;
pub use quantity::{Decimal, Men, ShippingPoints, counted, listed, thousands};
pub use scenario::{Aim, Briefing, Formation, Scale, Scenario, Victory};
pub use sites::{Site, SiteId, SiteKind};
pub use snapshot::{Clock, Snapshot};
pub use survey::{Bridge, Label, Survey, Terrain};
pub use task::{StandingOrder, Target, Task};
pub use underlay::Underlay;
pub use unit::{Arm, Condition, Morale, Place, Side, State, Status, Strength, Unit, UnitId};
pub(crate) use unit::{is_default, move_to};
