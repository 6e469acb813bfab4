//! Section 13: fog of war. `lookout` says who sees what, and `sighting` keeps what each side has
//! learnt by it. `view` makes that into a position, and `witness` does the same for events.
//! `meeting` is where a march planned on a view meets the truth, and `ruse` is for deceiving.
//! `numbering` is for sending a view to somebody who could count its rows.
//!
//! A game without fog has none of these components or systems.

mod lookout;
mod meeting;
mod numbering;
mod ruse;
mod sighting;
mod view;
mod witness;

use serde::{Deserialize, Serialize};

pub(crate) use lookout::Lookouts;
pub(crate) use meeting::walk;
pub(crate) use numbering::rows_of;
pub(crate) use ruse::{Figure, Ruse};
pub use sighting::{Concealment, Sight, Sighting};
pub(crate) use sighting::{Seen, estimate, restore};
pub(crate) use view::Views;
pub use witness::Witness;

use super::march::March;
use crate::Driven;
use crate::engine::prelude::*;
use crate::engine::schedule::{Brief, EndHalf, Look};

pub(super) fn plugin(world: &mut World, schedule: &mut TurnSchedule) {
    if !world.resource::<Position>().hides() {
        return;
    }
    world.init_resource::<Messages<sighting::Passing>>();
    world.run_system_cached(sighting::post_lookouts).expect("the units are spawned first");
    schedule
        .add::<March, _>(Aftermath, meeting::pass_on_the_march)
        .add::<Driven, _>(Aftermath, meeting::pass_in_retreat)
        .add::<order::Ruse, _>(Resolve, ruse::leave_ruse)
        .add::<order::Bombard, _>(Resolve, ruse::betray_by_fire.before(super::bombardment::bombard))
        .add::<EndHalf, _>(Aftermath, ruse::write_off_ruses)
        .add::<Brief, _>(Resolve, Views::refresh)
        .add::<Look, _>(Resolve, (sighting::look_round, sighting::publish).chain());
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Numbers {
    pub range: u8,
    pub hill: u8,
    pub cavalry: u8,
    pub night: u8,
    pub screens: bool,
    pub ruses: bool,
}

impl Numbers {
    pub(crate) fn limits(&self) -> Vec<Limit> {
        vec![
            Limit::between("sight.range", self.range, 1, 8),
            Limit::between("sight.hill", self.hill, 0, 4),
            Limit::between("sight.cavalry", self.cavalry, 0, 4),
            Limit::between("sight.night", self.night, 0, 100),
        ]
    }
}
