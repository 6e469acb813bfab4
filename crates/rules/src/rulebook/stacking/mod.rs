//! Section 7: who is in each hex, and how they deploy when more arrive than it holds.

mod crowd;
mod deploy;
mod garrison;
mod whereabouts;

use serde::{Deserialize, Serialize};

pub(crate) use deploy::{MakeRoom, answers};
pub(crate) use garrison::crowd_overfull_hexes;
pub(crate) use whereabouts::{Garrisons, Presence};

use crate::engine::prelude::*;

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule
        .add::<MakeRoom, _>(Resolve, deploy::make_room)
        .add::<deploy::Deploy, _>(Resolve, deploy::deploy)
        .add_to_refresh(garrison::has_moved, garrison::muster_garrisons);
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Numbers {
    pub brigades: u8,
}

impl Numbers {
    pub(crate) fn limits(&self) -> Vec<Limit> {
        vec![Limit::positive("stacking.brigades", self.brigades)]
    }
}
