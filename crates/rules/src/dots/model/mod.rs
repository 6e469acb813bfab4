//! A campaign as plain data: the country, the armies and the position.

mod country;
mod field;
mod force;
mod position;
mod theatre;

pub use country::{
    Country, Dot, DotId, Feature, FeatureKind, Halt, Point, Road, Stretch, StretchId,
};
pub use field::Field;
pub use force::{Force, March, Shipping, Sighting, Station};
pub(super) use force::{Rations, Seen};
pub(super) use position::Depot;
pub use position::{Position, Snapshot, Way};
pub use theatre::{Numbers, Theatre};
