//! A campaign on a map of dots, as `docs/dots.md` has its rules.
//!
//! It is laid out as a battle is. A [`Game`] takes an [`Order`], and everything else reads its
//! [`Position`]. `model` is the plain data, and `rulebook` has the systems, which `schedule` puts in
//! their order. Where forces meet the game stops at a [`Meeting`], and goes on when it is given the
//! [`Outcome`]: it does not care whether that came from hexes or from a table.

mod game;
mod model;
mod rulebook;
mod schedule;
mod world;

pub use game::Game;
pub use model::{
    Country, Dot, DotId, Feature, FeatureKind, Field, Force, Halt, March, Numbers, Point, Position,
    Road, Shipping, Sighting, Snapshot, Station, Stretch, StretchId, Theatre, Way,
};
pub use rulebook::{
    Departure, Event, Fate, Hindrance, Meeting, Order, Outcome, Refusal, Witnessed,
};

/// Goes up whenever the same orders, dice and battles could give another campaign.
pub const RULES_VERSION: u32 = 1;
