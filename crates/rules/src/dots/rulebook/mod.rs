//! The rules of a campaign, with a file for each part of `docs/dots.md`.

mod bridges;
mod check;
mod describing;
mod embarkation;
mod event;
mod march;
mod meeting;
mod order;
mod outcome;
pub(super) mod sight;
pub(super) mod stacking;
mod supply;
mod turn;
mod umpire;
mod withdrawal;
mod wording;

pub use check::Refusal;
pub(super) use event::Journal;
pub use event::{Event, Hindrance, Witnessed};
pub use meeting::Meeting;
pub use order::Order;
pub use outcome::{Departure, Fate, Outcome};

use crate::engine::steps::Steps;

/// What a part of the rules is written with.
mod prelude {
    pub use bevy_ecs::prelude::{IntoScheduleConfigs, Res, ResMut};

    pub(super) use super::{Event, Journal};
    pub(super) use crate::dots::schedule::{self, Agenda, Step};
    pub(super) use crate::dots::world::{Dots, Stretches};
    pub(super) use crate::dots::{DotId, March, Position, Station};
    pub(super) use crate::engine::prelude::{
        Aftermath, Current, Dice, Prepare, Resolve, Roll, Units,
    };
    pub(super) use crate::engine::steps::Steps;
    pub(super) use crate::{Arm, Condition, Men, Side, State, Status, Strength, UnitId};
}

pub(super) fn plugin(steps: &mut Steps, has_fog: bool) {
    march::plugin(steps);
    stacking::plugin(steps);
    bridges::plugin(steps);
    meeting::plugin(steps);
    outcome::plugin(steps);
    withdrawal::plugin(steps);
    embarkation::plugin(steps);
    turn::plugin(steps);
    umpire::plugin(steps);
    if has_fog {
        sight::plugin(steps);
    }
}
