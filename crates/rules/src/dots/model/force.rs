//! A unit on the map of dots: its components, and the row that a position holds for it.

use bevy_ecs::prelude::{Bundle, Component};
use serde::{Deserialize, Serialize};

use super::DotId;
use crate::model::is_default;
use crate::{
    Activity, Condition, Hex, Men, Mode, Passage, Place, Post, ShippingPoints, State, Status,
    Strength, Unit,
};

/// Where a unit is, and how it stands there.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Station {
    /// Whether it is on the map.
    pub status: Status,
    /// Where it stands, will enter, or last stood.
    pub dot: DotId,
    /// The dot or halt that it came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub came: Option<DotId>,
    /// When it came there, or left the map, in hours from the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub since: u32,
    /// It is off the road, in line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deployed: bool,
    /// It is posted as rearguard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub posted: bool,
    /// If it has to give up, it will surrender and not skedaddle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub surrenders: bool,
}

impl Station {
    pub(crate) fn move_to(&mut self, dot: DotId, hour: u32) {
        *self = Self {
            came: Some(self.dot),
            dot,
            since: hour,
            deployed: false,
            posted: false,
            ..*self
        };
    }

    pub(crate) fn leave(&mut self, status: Status, hour: u32) {
        *self = Self { status, since: hour, deployed: false, posted: false, ..*self };
    }
}

/// A unit's march, and what it has done in this turn.
#[derive(Component, Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a rule of its own")]
#[non_exhaustive]
pub struct March {
    /// The dots and halts that it has still to enter.
    #[serde(skip_serializing_if = "is_default")]
    pub route: Vec<DotId>,
    /// Miles left over from its last march, or owed for it.
    #[serde(skip_serializing_if = "is_default")]
    pub carried: i32,
    /// The miles spent in this half.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: i32,
    /// It has been ordered to march in this half, which it needs to be at night.
    #[serde(skip_serializing_if = "is_default")]
    pub ordered: bool,
    /// That order was to force the march.
    #[serde(skip_serializing_if = "is_default")]
    pub forced: bool,
    /// It is to keep with slower friends on its road.
    #[serde(skip_serializing_if = "is_default")]
    pub together: bool,
    /// It has paid for hurrying in this half.
    #[serde(skip_serializing_if = "is_default")]
    pub tired: bool,
    /// Its owner has been told why it cannot go on.
    #[serde(skip_serializing_if = "is_default")]
    pub hindered: bool,
    /// Its leader is late in this half.
    #[serde(skip_serializing_if = "is_default")]
    pub late: bool,
    /// It has moved in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub moved: bool,
    /// It has been in a battle in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub fought: bool,
}

/// A unit's way home by sea.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Shipping {
    /// It is to leave its equipment.
    #[serde(skip_serializing_if = "is_default")]
    pub bare: bool,
    /// The points spent on it so far.
    #[serde(skip_serializing_if = "is_default")]
    pub loaded: ShippingPoints,
    /// Its corps' home port, and how it sailed.
    #[serde(flatten)]
    pub passage: Passage,
}

impl Shipping {
    /// How it is to sail.
    pub fn mode(self) -> Mode {
        if self.bare { Mode::WithoutEquipment } else { Mode::WithEquipment }
    }
}

/// The days of food that a unit carries.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rations(pub u16);

/// What a unit's enemy last saw of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sighting {
    /// Where it was.
    pub dot: DotId,
    /// When.
    pub turn: u16,
    /// On the map, or how it was seen to leave. It is `Hidden` once out of sight.
    pub status: Status,
    /// An estimate.
    pub men: Men,
    /// An estimate.
    pub guns: u32,
    /// Its order.
    pub state: State,
}

#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seen(pub Option<Sighting>);

/// All about a unit that changes.
#[derive(Bundle, Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each component is documented")]
#[non_exhaustive]
pub struct Force {
    pub station: Station,
    pub strength: Strength,
    pub condition: Condition,
    #[serde(default, skip_serializing_if = "is_default")]
    pub march: March,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shipping: Shipping,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rations: Rations,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seen: Seen,
}

impl Force {
    /// One of which nothing is known but this.
    pub(crate) fn at(dot: DotId, status: Status) -> Self {
        let (came, since, deployed, posted, surrenders) = Default::default();
        let station = Station { status, dot, came, since, deployed, posted, surrenders };
        let (strength, condition, march, shipping, rations, seen) = Default::default();
        Self { station, strength, condition, march, shipping, rations, seen }
    }

    /// Whether it stands on the map.
    pub fn on_map(&self) -> bool {
        self.station.status == Status::OnMap
    }

    /// Whether it is on the map or still to come.
    pub fn in_play(&self) -> bool {
        matches!(self.station.status, Status::OnMap | Status::Awaited)
    }

    /// Where it stands, will enter, or last stood.
    pub fn dot(&self) -> DotId {
        self.station.dot
    }

    /// Its men.
    pub fn men(&self) -> Men {
        self.strength.men
    }

    /// Its order.
    pub fn state(&self) -> State {
        self.condition.state
    }

    /// The days of food that it carries. Only the withdrawing side counts them.
    pub fn rations(&self) -> u16 {
        self.rations.0
    }

    /// Under fog, what its enemy last saw of it.
    pub fn sighting(&self) -> Option<Sighting> {
        self.seen.0
    }

    /// Its row as a battle would have it, which is how it is scored, shipped and drawn.
    pub fn as_unit(&self) -> Unit {
        let Station { status, since, posted, .. } = self.station;
        let left_at = (!self.in_play() && status != Status::Hidden).then_some(since);
        Unit {
            place: Place { status, hex: Hex::FIRST, left_at },
            strength: self.strength,
            condition: self.condition,
            activity: Activity::default(),
            post: Post(posted),
            passage: self.shipping.passage,
        }
    }
}
