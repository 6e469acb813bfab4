//! A map as it is given: what covers each hex, and what runs between them.

use bevy_ecs::prelude::Component;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::{Hex, LowColumns};

/// What covers a hex.
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum Terrain {
    Clear,
    Woods,
    Hill,
    Town,
    Marsh,
    Swamp,
    Mountain,
    /// Any navigable water.
    Sea,
    Impassable,
}

impl Terrain {
    /// Whether a unit can ever stand in it.
    pub fn is_land(self) -> bool {
        !matches!(self, Self::Sea | Self::Impassable)
    }

    /// Whether it can be entered and left only along a road.
    pub fn needs_road(self) -> bool {
        matches!(self, Self::Swamp | Self::Mountain)
    }
}

/// A step along a road that only so many units can march over in a half.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bridge {
    /// What it is called.
    pub name: String,
    /// The hexes at its two ends.
    pub between: [Hex; 2],
    /// How many units it passes.
    pub units: u16,
}

impl Bridge {
    /// The most on one map, since a unit has a bit for each.
    pub const MOST: usize = u16::BITS as usize;
}

/// Lettering for a river, a swamp or a road.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The words.
    pub text: String,
    /// Where they are centred.
    pub hex: Hex,
    /// In degrees clockwise.
    pub angle: i16,
}

/// A map as a scenario file gives it. Every hex named must lie between `first` and `last`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survey {
    /// Which columns sit half a hex lower.
    pub low_columns: LowColumns,
    /// The top-left hex.
    pub first: Hex,
    /// The bottom-right hex.
    pub last: Hex,
    /// Row by row.
    pub terrain: Vec<Terrain>,
    /// Chains of neighbouring hexes.
    pub roads: Vec<Vec<Hex>>,
    /// Names for stretches of them, each with hexes that it runs through.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub road_names: Vec<(String, Vec<Hex>)>,
    /// Hexsides, each named by the hexes on its two sides.
    pub rivers: Vec<[Hex; 2]>,
    /// Hexsides, each named by the hexes on its two sides.
    pub creeks: Vec<[Hex; 2]>,
    /// At most [`Bridge::MOST`].
    pub bridges: Vec<Bridge>,
    /// Road steps through water that cannot be obstructed, each with its lower hex first.
    pub fords: Vec<[Hex; 2]>,
    /// Sea hexes that a road crosses on a bridge.
    pub spans: Vec<Hex>,
    /// Port hexes.
    pub ports: Vec<Hex>,
    /// The only beaches, where the scenario lists them.
    pub beaches: Option<Vec<Vec<Hex>>>,
    /// More that it lists, but has not opened.
    pub closed_beaches: Vec<Vec<Hex>>,
    /// Coast that is no beach.
    pub unusable_coast: Vec<Hex>,
    /// Each side's exit hexes, indexed by `side as usize`.
    pub exits: [Vec<Hex>; 2],
    /// Named hexes.
    pub places: Vec<(Hex, String)>,
    /// Other lettering.
    pub labels: Vec<Label>,
}

impl Survey {
    /// Bare ground, with nothing on it.
    pub fn new(first: Hex, last: Hex, terrain: Vec<Terrain>) -> Self {
        Self {
            low_columns: LowColumns::Even,
            first,
            last,
            terrain,
            roads: Vec::new(),
            road_names: Vec::new(),
            rivers: Vec::new(),
            creeks: Vec::new(),
            bridges: Vec::new(),
            fords: Vec::new(),
            spans: Vec::new(),
            ports: Vec::new(),
            beaches: None,
            closed_beaches: Vec::new(),
            unusable_coast: Vec::new(),
            exits: [Vec::new(), Vec::new()],
            places: Vec::new(),
            labels: Vec::new(),
        }
    }
}
