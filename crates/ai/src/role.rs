//! Roles: what a unit is for, over more than one order.

use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use skedaddle_rules::{Hex, Mode, Position, Task, UnitId, Verb};

/// A unit's part in a commander's plan. Records hold them as they display.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, Serialize, Deserialize)]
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
    /// Go to the exit in a hex, and leave.
    #[display("withdraw by {_0}")]
    Exit(Hex),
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
    /// Go to the first hex, and obstruct the road to the second when the time comes.
    #[display("obstruct {_0} {_1}")]
    Obstruct(Hex, Hex),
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
        let mut hexes = text.split(' ').filter_map(|word| Hex::try_from(word.to_owned()).ok());
        let hex = hexes.next();
        let obstruct = hex.zip(hexes.next()).map(|(near, far)| Self::Obstruct(near, far));
        let placed = hex.into_iter().flat_map(|hex| {
            let embark =
                [Mode::WithEquipment, Mode::WithoutEquipment].map(|mode| Self::Embark(hex, mode));
            [
                Self::March(hex),
                Self::Hold(hex),
                Self::Exit(hex),
                Self::Assault(hex),
                Self::Pin(hex),
                Self::Escort(hex),
            ]
            .into_iter()
            .chain(embark)
        });
        let plain =
            [Self::Rest, Self::Withdraw, Self::Cover, Self::Screen, Self::Pursue, Self::Cut];
        placed.chain(obstruct).chain(plain).find(|role| role.to_string() == text).ok_or(())
    }
}

impl Role {
    /// It as a standing order. One that takes a commander's judgment comes to standing fast.
    pub fn tasks(self, view: &Position, unit: UnitId) -> Vec<Task> {
        let (map, side) = (view.map(), view.scenario()[unit].side);
        let enemies = view.on_map(side.enemy()).map(|id| view[id].hex());
        match self {
            Self::March(hex) | Self::Escort(hex) | Self::Assault(hex) | Self::Pin(hex) => {
                vec![Task::march([hex])]
            }
            Self::Hold(hex) => vec![Task::march([hex]), Task::Do(Verb::Rearguard)],
            Self::Obstruct(near, far) => vec![Task::march([near]), Task::Obstruct([near, far])],
            Self::Exit(hex) => vec![Task::march([hex]), Task::Do(Verb::Exit)],
            Self::Withdraw => Task::withdraw(map, side),
            Self::Embark(hex, mode) => Task::embark(map, hex, mode),
            Self::Pursue if enemies.clone().next().is_some() => {
                vec![Task::march(enemies.collect::<Vec<_>>())]
            }
            Self::Rest | Self::Cover | Self::Screen | Self::Pursue | Self::Cut => {
                vec![Task::StandFast]
            }
        }
    }

    /// What a unit with a standing order is for, as a commander reckons with it.
    pub fn of(tasks: &[Task]) -> Self {
        match (Task::goal(tasks).and_then(<[Hex]>::first), tasks.last()) {
            (_, Some(Task::Do(Verb::Exit))) => Self::Withdraw,
            (Some(&hex), Some(&Task::Embark(mode))) => Self::Embark(hex, mode),
            (Some(&hex), Some(Task::Do(Verb::Rearguard))) => Self::Hold(hex),
            (Some(&hex), _) => Self::March(hex),
            (None, _) => Self::Rest,
        }
    }
}
