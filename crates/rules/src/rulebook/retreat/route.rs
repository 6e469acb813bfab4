//! Routes, and what becomes of a driven unit.

use arrayvec::ArrayVec;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::numbers::LONGEST_ROUTE;
use crate::{Hex, Leg, Rules};

/// How hard a stack is driven.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "lowercase")]
#[expect(missing_docs)]
pub enum RetreatKind {
    Retreat,
    Rout,
}

impl RetreatKind {
    /// The shortest and the longest route, in hexes.
    pub fn lengths(self, rules: &Rules) -> (u8, u8) {
        match self {
            Self::Retreat => (rules.retreat.shortest, rules.retreat.longest),
            Self::Rout => (rules.retreat.rout_shortest, rules.retreat.rout_longest),
        }
    }

    pub(super) fn first_stage(self, rules: &Rules) -> u8 {
        match self {
            Self::Retreat => rules.retreat.first_stage,
            Self::Rout => rules.retreat.rout_first_stage,
        }
    }
}

/// The steps of a retreat, without its starting hex.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Route(pub(super) ArrayVec<Leg, LONGEST_ROUTE>);

impl Route {
    /// Each step, with its priority and its loss.
    pub fn legs(&self) -> &[Leg] {
        &self.0
    }

    /// The hexes entered.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + Clone {
        self.0.iter().map(|leg| leg.hex)
    }

    /// The two hexes of each step, for a route that begins in `from`.
    pub(super) fn steps(&self, from: Hex) -> impl Iterator<Item = (Hex, Hex)> {
        [from].into_iter().chain(self.hexes()).zip(self.hexes())
    }

    /// The steps of loss that each unit pays in all.
    pub fn loss_steps(&self) -> u32 {
        self.0.iter().map(|leg| u32::from(leg.loss_steps)).sum()
    }

    pub(super) fn overrides(&self) -> usize {
        self.0.iter().filter(|leg| leg.overrides).count()
    }
}

/// What becomes of one unit of a driven stack.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fate {
    /// It gets away.
    Retreats {
        /// Its default route.
        route: Route,
        /// Whether only the override saves it.
        overriding: bool,
    },
    /// No route obeys the hard rules.
    Surrenders,
    /// No route leaves it a man, even with the override.
    Destroyed,
}

impl Fate {
    /// Whether the unit is saved by the override.
    pub fn overrides(&self) -> bool {
        matches!(self, Self::Retreats { overriding: true, .. })
    }
}
