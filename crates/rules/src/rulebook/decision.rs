//! Decisions: the choices that an order can leave open for either side.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{Driven, Hex, Order, Position, Side, Trap, UnitId};

/// A choice that must be made before anything else happens.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Decision {
    /// Which way a driven stack goes.
    Retreat(Driven),
    /// Whether a trapped rearguard surrenders or skedaddles.
    GiveUp {
        /// The whole rearguard.
        units: Vec<UnitId>,
        /// How it is trapped.
        trap: Trap,
    },
    /// Who makes room in an overfull hex, and where they go.
    Deploy {
        /// The overfull hex.
        hex: Hex,
        /// The units that came last, and so stay.
        arrivals: Vec<UnitId>,
    },
    /// Which home port a corps goes to, in a campaign.
    HomePort {
        /// The first of it to sail.
        unit: UnitId,
    },
}

impl Decision {
    /// The side that has to make it.
    pub fn side(&self, position: &Position) -> Side {
        match self {
            Self::Retreat(Driven { from: hex, .. }) | Self::Deploy { hex, .. } => {
                position.holder(*hex).unwrap_or(position.clock().side)
            }
            Self::HomePort { .. } => Side::Union,
            Self::GiveUp { .. } => position.scenario().withdrawing,
        }
    }

    /// Whether an order is meant as its answer, legal or not.
    pub fn is_answered_by(&self, position: &Position, order: &Order) -> bool {
        match (self, order) {
            (Self::Retreat(driven), Order::Retreat { unit, .. }) => {
                driven.waiting().any(|party| party.units.contains(unit))
            }
            (Self::GiveUp { units, .. }, Order::Skedaddle(unit) | Order::Surrender(unit)) => {
                units.contains(unit)
            }
            (Self::Deploy { hex, .. }, Order::Deploy { unit, .. }) => {
                position.stack(*hex).contains(unit)
            }
            (Self::HomePort { unit: first }, Order::Port { unit, .. }) => unit == first,
            _ => false,
        }
    }
}
