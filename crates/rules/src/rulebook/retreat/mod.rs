//! Section 6: retreat and rout. `priority` ranks a step and `pathing` finds the routes. `drive`
//! asks the owner to choose among them, and `fall_back` carries his choice out.

mod drive;
mod fall_back;
mod numbers;
mod pathing;
mod priority;
mod route;

pub(crate) use numbers::LONGEST_ROUTE;

pub(crate) use drive::Drive;
pub use drive::{Driven, Party};
pub(crate) use fall_back::answers;
pub use numbers::Numbers;
pub use pathing::Retreat;
pub use priority::{Bar, Barred, Footing, Leg, Priority};
pub use route::{Fate, RetreatKind, Route};

use super::combat::casualties;
use super::guns::abandon_guns;
use crate::engine::prelude::*;

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule
        .add::<Drive, _>(Resolve, drive::find_routes)
        .add::<Drive, _>(Aftermath, casualties())
        .add::<Driven, _>(Resolve, fall_back::fall_back)
        .add::<Driven, _>(Aftermath, abandon_guns);
}
