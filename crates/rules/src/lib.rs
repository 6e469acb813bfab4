//! The rules of Skedaddle, as Bevy ECS systems on a turn schedule.
//!
//! A [`Game`] takes an [`Order`] and carries it out, or gives a [`Refusal`]. Everything else
//! reads its [`Position`], which also answers what an order would do. Each module holds one
//! section of the rulebook, and `schedule.rs` says when each system runs.

mod check;
mod checksum;
mod combat;
mod decision;
mod dice;
mod dispatch;
mod embarkation;
mod event;
mod game;
mod guns;
mod hex;
mod march;
mod order;
mod position;
mod quantity;
mod rearguard;
mod refusal;
mod retreat;
mod rules;
mod scenario;
mod schedule;
mod scoring;
mod stacking;
mod step;
mod threat;
mod turn;
mod unit;
mod world;

pub use combat::{Barrage, CombatResult, Factor, Modifier, Odds};
pub use decision::{Decision, Driven, Party};
pub use dice::WrongFace;
pub use dispatch::ratio;
pub use embarkation::{Arrival, Berth, Mode, Sailing, Sequel};
pub use event::{Detail, Event};
pub use game::Game;
pub use hex::{BadHex, Grid, Hex};
pub use march::Reach;
pub use order::Order;
pub use position::{Clock, GunPark, Position, Snapshot};
pub use quantity::{Decimal, Men, ShippingPoints, thousands};
pub use rearguard::{Rearguard, Trap};
pub use refusal::Refusal;
pub use retreat::{Bar, Barred, Fate, Footing, Leg, Priority, Retreat, RetreatKind, Route};
pub use rules::{HomePort, Rules, ShippingValue};
pub use scenario::{
    Aim, Bridge, Briefing, Calendar, Crossing, Formation, Label, Link, Map, Scenario, Site, SiteId,
    SiteKind, Survey, Terrain, Victory,
};
pub use scoring::{Score, Tally};
pub use step::Agenda;
pub use unit::{
    Activity, Arm, Condition, Morale, Passage, Place, Post, Progress, Side, State, Status,
    Strength, Unit, UnitId, Voyage,
};

/// Goes up whenever the same orders and dice could give another game.
pub const RULES_VERSION: u32 = 1;
