//! Roles: what a unit is for, over more than one order.

use std::str::FromStr;

use derive_more::Display;
use skedaddle_rules::{Arm, Hex, Mode, Position, UnitId};

use crate::distances::{Distances, FAR};
use crate::ways::Goal;

/// A unit's task. A commander gives these to its units, and a player's standing orders are the
/// same thing. Records hold them as they display.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum Role {
    /// Stay, and recover.
    #[default]
    #[display("rest")]
    Rest,
    /// Go to a hex.
    #[display("march to {_0}")]
    March(Hex),
    /// Go to a hex, and take post there as rearguard.
    #[display("hold {_0}")]
    Hold(Hex),
    /// Go to the nearest exit, and leave.
    #[display("withdraw")]
    Withdraw,
    /// Go to the port or beach at a hex, and join its queue.
    #[display("embark at {_0} {_1}")]
    Embark(Hex, Mode),
    /// Stand between the enemy and those who are getting away.
    #[display("cover")]
    Cover,
    /// Keep beside the rearguard, so that it cannot be pinned.
    #[display("screen")]
    Screen,
    /// Keep in the hex of the train that began the half in this one.
    #[display("escort {_0}")]
    Escort(Hex),
    /// Close with the nearest enemy.
    #[display("pursue")]
    Pursue,
    /// Close with the enemy in a hex, and attack.
    #[display("assault {_0}")]
    Assault(Hex),
    /// Threaten the rearguard in a hex, without attacking.
    #[display("pin {_0}")]
    Pin(Hex),
    /// Get ahead of the enemy, onto his road.
    #[display("cut the road")]
    Cut,
}

impl FromStr for Role {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let hex = text.split(' ').find_map(|word| Hex::try_from(word.to_owned()).ok());
        let placed = hex.into_iter().flat_map(|hex| {
            let embark =
                [Mode::WithEquipment, Mode::WithoutEquipment].map(|mode| Self::Embark(hex, mode));
            [
                Self::March(hex),
                Self::Hold(hex),
                Self::Assault(hex),
                Self::Pin(hex),
                Self::Escort(hex),
            ]
            .into_iter()
            .chain(embark)
        });
        let plain =
            [Self::Rest, Self::Withdraw, Self::Cover, Self::Screen, Self::Pursue, Self::Cut];
        placed.chain(plain).find(|role| role.to_string() == text).ok_or(())
    }
}

/// Works out where roles lead, for one scenario. It remembers the ground that it has measured.
#[derive(Default)]
pub struct Itineraries(Distances);

impl Itineraries {
    /// A unit's way to where its role sends it, if the enemy let it, and the turns that takes.
    pub fn way(
        &mut self,
        position: &Position,
        unit: UnitId,
        role: Role,
    ) -> Option<(Vec<Hex>, u32)> {
        let goal = match role {
            Role::March(hex) | Role::Hold(hex) => Goal::Hex(hex),
            Role::Embark(hex, _) => Goal::Site(hex),
            Role::Withdraw => Goal::Home,
            _ => return None,
        };
        let scenario = position.scenario();
        let turns = self.0.turns(position, unit, goal);
        let field = self.0.field(scenario, goal, scenario[unit].arm == Arm::Train);
        let way = field.way(position[unit].hex());
        (field.at(position[unit].hex()) < FAR).then(|| (way.collect(), turns + 1))
    }
}
