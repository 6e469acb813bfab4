//! Section 9: the rearguard. `post` takes post and breaks off, `trap` says when it is pinned or
//! cut off, and `skedaddle` resolves how it gives up.

mod post;
mod skedaddle;
mod trap;

use serde::{Deserialize, Serialize};

pub use post::Post;
pub(crate) use skedaddle::answers;
pub use trap::{Rearguard, Trap};

use super::combat::casualties;
use super::guns::abandon_guns;
use crate::Men;
use crate::engine::prelude::*;
use crate::engine::schedule::SpringTraps;

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule
        .add::<order::Rearguard, _>(Resolve, post::take_post)
        .add::<order::BreakOff, _>(Resolve, post::break_off)
        .add::<SpringTraps, _>(Resolve, skedaddle::spring_traps)
        .add::<order::Skedaddle, _>(Resolve, skedaddle::skedaddle)
        .add::<order::Skedaddle, _>(Aftermath, abandon_guns)
        .add::<order::Surrender, _>(Resolve, skedaddle::surrender)
        .add::<order::Surrender, _>(Aftermath, casualties());
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Numbers {
    pub one_in: u8,
    pub pinning: u8,
    pub casting: Men,
}

impl Numbers {
    pub(crate) fn limits(&self) -> Vec<Limit> {
        vec![
            Limit::positive("rearguard.one_in", self.one_in),
            Limit::positive("rearguard.pinning", self.pinning),
        ]
    }
}
