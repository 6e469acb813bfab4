//! The rules of Skedaddle, as Bevy ECS systems on a turn schedule.
//!
//! A [`Game`] takes an [`Order`] and carries it out, or gives a [`Refusal`]. Everything else
//! reads its [`Position`], which also answers what an order would do.
//!
//! Inside, `model` is the plain data, `rulebook` has a folder for each section of the rules, and
//! `engine` runs their systems. `engine/schedule.rs` says when. [`dots`] has the rules of a campaign
//! on a map of dots, which run on the same engine.

// A system that no plugin adds, or a plugin that is not listed, is a rule that never applies.
#![deny(dead_code)]

pub mod dots;
mod engine;
mod model;
mod rulebook;

pub use engine::{Agenda, Detail, Game, WrongFace};
pub use model::{
    Aim, Arm, BadHex, Bridge, Briefing, Calendar, Clock, Condition, Corps, CorpsId, Crossing, Cue,
    Decimal, Formation, Grid, Hex, Label, Leader, Link, LowColumns, Map, Men, Morale, Place,
    Position, Posture, Road, Scale, Scenario, ShippingPoints, Side, Site, SiteId, SiteKind,
    Snapshot, StandingOrder, State, Status, Strength, Stride, Strides, Survey, Target, Task,
    Terrain, Underlay, Unit, UnitId, Victory, counted, listed, spelling, thousands,
};
pub use rulebook::bombardment::Barrage;
pub use rulebook::combat::{CombatResult, Factor, Modifier, Odds, ratio};
pub use rulebook::embarkation::{
    Arrival, Berth, HomePort, Mode, Passage, Sailing, Sequel, ShippingValue, Voyage,
};
pub use rulebook::guns::GunPark;
pub use rulebook::leaders::Pressing;
pub use rulebook::march::{DistanceField, Proximity, Reach, StepCosts};
pub use rulebook::obstacles::Obstacle;
pub use rulebook::rearguard::{Post, Rearguard, Trap};
pub use rulebook::retreat::{
    Bar, Barred, Driven, Fate, Footing, Leg, Party, Priority, Retreat, RetreatKind, Route,
};
pub use rulebook::sight::{Concealment, Sight, Sighting, Witness};
pub use rulebook::turn::{Activity, Progress};
pub use rulebook::umpire::Correction;
pub use rulebook::victory::{Score, Tally};
pub use rulebook::{Decision, Event, Order, Refusal, Rules, Verb};

/// Goes up whenever the same orders and dice could give another game.
pub const RULES_VERSION: u32 = 3;
