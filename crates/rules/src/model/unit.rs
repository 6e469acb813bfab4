//! Units: their components, and the row of plain values that a position holds for each.

use bevy_ecs::prelude::{Bundle, Component};
use derive_more::Display;
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, VariantArray};

use crate::{Activity, Hex, Men, Passage, Post, Rules};

/// A unit's place in the scenario's list.
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct UnitId(pub u16);

impl UnitId {
    /// For tables with an entry for each unit.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One of the two armies.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Side {
    Union,
    Confederate,
}

impl Side {
    /// Both, in the order of tables indexed by `side as usize`.
    pub const BOTH: [Self; 2] = [Self::Union, Self::Confederate];

    /// The other one.
    #[inline]
    pub fn enemy(self) -> Self {
        match self {
            Self::Union => Self::Confederate,
            Self::Confederate => Self::Union,
        }
    }
}

/// What kind of troops a unit is.
#[derive(
    Component,
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    AsRefStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum Arm {
    Infantry,
    Cavalry,
    Artillery,
    Train,
}

impl Arm {
    /// Whether it can be the main attacker.
    pub fn leads_attacks(self) -> bool {
        matches!(self, Self::Infantry | Self::Cavalry)
    }
}

/// A morale grade, worst first.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    AsRefStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum Morale {
    Militia,
    Green,
    Average,
    Elite,
}

/// How well a unit holds together, best first.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    AsRefStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum State {
    #[default]
    Good,
    Disordered,
    Routed,
}

/// Whether a unit is on the map, and if not, why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum Status {
    Awaited,
    OnMap,
    Sailed,
    Exited,
    Skedaddled,
    Surrendered,
    Destroyed,
    /// A train fired by its owner. The teamsters get away as stragglers.
    Burned,
    /// Only in a side's view: an enemy that is not in sight.
    Hidden,
}

impl Status {
    /// Whether it has left by a way out, on the road or by sea.
    pub fn got_away(self) -> bool {
        matches!(self, Self::Exited | Self::Sailed)
    }
}

/// Where a unit is.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Whether it is on the map.
    pub status: Status,
    /// Where it stands, will enter, or last stood.
    pub hex: Hex,
    /// When it left the map, in hours from the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_at: Option<u32>,
}

impl Place {
    pub(crate) fn leave(&mut self, status: Status, hour: u32) {
        self.status = status;
        self.left_at = Some(hour);
    }
}

/// What a unit has, and what it has lost.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Strength {
    /// Those still with it, or who got away.
    pub men: Men,
    /// Those taken prisoner.
    pub captured: Men,
    /// Those killed or wounded.
    pub fallen: Men,
    /// The guns that it serves.
    pub guns: u32,
    /// Its guns wrecked by artillery fire.
    pub wrecked: u32,
}

impl Strength {
    /// Has up to `men` killed or wounded, and says how many that was.
    pub(crate) fn fell(&mut self, men: Men) -> Men {
        let fallen = men.min(self.men);
        self.men = self.men - fallen;
        self.fallen += fallen;
        fallen
    }

    /// Takes up to `men` prisoner, and says how many that was.
    pub(crate) fn capture(&mut self, men: Men) -> Men {
        let taken = men.min(self.men);
        self.men = self.men - taken;
        self.captured += taken;
        taken
    }
}

/// A unit's order and tiredness.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Condition {
    /// Its state, crowding apart.
    pub state: State,
    /// The price of fighting, night marches and forced marches.
    pub fatigue: u8,
    /// It is in an overfull hex, and disordered for as long as that lasts.
    pub crowded: bool,
}

impl Condition {
    #[inline]
    pub(crate) fn tire(&mut self, fatigue: u8, rules: &Rules) {
        self.fatigue = self.fatigue.saturating_add(fatigue).min(rules.fatigue.most);
    }

    pub(crate) fn worsen(&mut self, state: State) {
        self.state = self.state.max(state);
    }
}

/// Puts a unit in another hex: out of any crowd, and away from any hex that it had won.
#[inline]
pub(crate) fn move_to(
    hex: Hex,
    place: &mut Place,
    condition: &mut Condition,
    activity: &mut Activity,
) {
    place.hex = hex;
    condition.crowded = false;
    activity.busy = true;
    activity.won = None;
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// All about a unit that changes. What never does is its [`Formation`](crate::Formation).
#[derive(Bundle, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each component is documented")]
#[non_exhaustive]
pub struct Unit {
    pub place: Place,
    pub strength: Strength,
    pub condition: Condition,
    pub activity: Activity,
    pub post: Post,
    pub passage: Passage,
}

impl Unit {
    /// Whether it stands on the map, queued or not.
    pub fn on_map(&self) -> bool {
        self.place.status == Status::OnMap
    }

    /// Whether it is on the map or still to come.
    pub fn in_play(&self) -> bool {
        matches!(self.place.status, Status::OnMap | Status::Awaited)
    }

    /// Where it stands, will enter, or last stood.
    pub fn hex(&self) -> Hex {
        self.place.hex
    }

    /// Its men.
    pub fn men(&self) -> Men {
        self.strength.men
    }

    /// Its state, with crowding counted.
    pub fn state(&self) -> State {
        let floor = if self.condition.crowded { State::Disordered } else { State::Good };
        self.condition.state.max(floor)
    }

    /// Whether it stands on the map as rearguard.
    pub fn posted(&self) -> bool {
        self.post.0 && self.on_map()
    }

    /// Whether it is in a queue.
    pub fn queued(&self) -> bool {
        self.passage.berth.is_some()
    }
}

impl Morale {
    /// One grade lower, but never below militia.
    pub fn lower(self) -> Self {
        match self {
            Self::Elite => Self::Average,
            Self::Average => Self::Green,
            Self::Green | Self::Militia => Self::Militia,
        }
    }
}
