//! What runs the rules: the world, the turn schedule, the agenda and the dice.
//!
//! Data flows one way. An order is checked against the position and becomes a step. The step's
//! systems change components and note events. The refresh then copies the changes to the position.

pub(crate) mod access;
mod agenda;
mod check;
mod checksum;
mod dice;
mod fit;
mod game;
mod journal;
mod kept;
mod options;
mod order_rule;
mod refresh;
pub(crate) mod schedule;
pub(crate) mod steps;
mod world;

pub use agenda::Agenda;
pub use dice::WrongFace;
pub use game::Game;
pub use journal::Detail;

/// What a section of the rulebook is written with.
pub(crate) mod prelude {
    pub use bevy_ecs::prelude::{
        Commands, Component, Entity, IntoScheduleConfigs, Message, MessageWriter, Messages, Query,
        Res, ResMut, World,
    };

    pub(crate) use super::access::{Hexes, Sites, Units};
    pub(crate) use super::agenda::{Agenda, Step};
    pub(crate) use super::dice::{Dice, Roll};
    pub(crate) use super::journal::{Dispatch, Journal};
    pub(crate) use super::order_rule::{Actors, Form, Giver, Line, OrderRule, UnitOrderRule};
    pub(crate) use super::refresh::{Change, Changes};
    pub(crate) use super::schedule::TurnSchedule;
    pub(crate) use super::steps::Current;
    pub(crate) use super::steps::Phase::{Aftermath, Prepare, Resolve};
    pub(crate) use crate::rulebook::{Limit, event, order, require};
    pub(crate) use crate::{Event, Hex, Position, Refusal, Scenario, UnitId};
}
