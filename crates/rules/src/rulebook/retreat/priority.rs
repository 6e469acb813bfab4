//! How one step of a retreat is ranked and paid, and why a step can be barred.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::{Hex, Rules};

/// The rank of a step, best first: the six of the first stage, then the three of the later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[expect(missing_docs, reason = "each displays as its own description")]
pub enum Priority {
    #[serde(rename = "1")]
    #[display("farther, unthreatened")]
    First,
    #[serde(rename = "2")]
    #[display("farther, unthreatened")]
    Second,
    #[serde(rename = "3")]
    #[display("not farther, unthreatened")]
    Third,
    #[serde(rename = "4")]
    #[display("farther, threatened")]
    Fourth,
    #[serde(rename = "5")]
    #[display("not farther, threatened")]
    Fifth,
    #[serde(rename = "6")]
    #[display("enemy-held")]
    Sixth,
    #[serde(rename = "later-clear")]
    #[display("unthreatened")]
    LaterClear,
    #[serde(rename = "later-threatened")]
    #[display("threatened")]
    LaterThreatened,
    #[serde(rename = "later-enemy-held")]
    #[display("enemy-held")]
    LaterEnemyHeld,
}

/// What a retreat finds in a hex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Danger {
    Clear,
    Threatened,
    EnemyHeld,
}

impl Priority {
    pub(super) fn first_stage(danger: Danger, farther: bool, by_road: bool) -> Self {
        match (danger, farther) {
            (Danger::Clear, true) if by_road => Self::First,
            (Danger::Clear, true) => Self::Second,
            (Danger::Clear, false) => Self::Third,
            (Danger::Threatened, true) => Self::Fourth,
            (Danger::Threatened, false) => Self::Fifth,
            (Danger::EnemyHeld, _) => Self::Sixth,
        }
    }

    pub(super) fn later_stage(danger: Danger) -> Self {
        match danger {
            Danger::Clear => Self::LaterClear,
            Danger::Threatened => Self::LaterThreatened,
            Danger::EnemyHeld => Self::LaterEnemyHeld,
        }
    }

    /// Its number from 1 to 6, in the first stage.
    pub fn number(self) -> Option<u8> {
        (self <= Self::Sixth).then_some(self as u8 + 1)
    }

    /// `priority 4`, or `later stage`.
    pub fn title(self) -> String {
        self.number().map_or_else(|| "later stage".into(), |number| format!("priority {number}"))
    }

    pub(super) fn loss_steps(self, footing: Footing, rules: &Rules) -> u8 {
        let table = &rules.retreat;
        let row = match self {
            Self::First => table.priority_1,
            Self::Second => table.priority_2,
            Self::Third => table.priority_3,
            Self::Fourth => table.priority_4,
            Self::Fifth => table.priority_5,
            Self::Sixth => table.priority_6,
            Self::LaterClear => table.later_clear,
            Self::LaterThreatened => table.later_threatened,
            Self::LaterEnemyHeld => table.later_enemy_held,
        };
        row[footing as usize]
    }
}

/// How a step is made: the three columns of the loss table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each displays as its own description")]
pub enum Footing {
    #[display("by road")]
    Road,
    #[display("off road into friends")]
    IntoFriends,
    #[display("off road")]
    OffRoad,
}

/// One step of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leg {
    /// The hex entered.
    pub hex: Hex,
    /// Its rank.
    pub priority: Priority,
    /// How it is entered.
    pub footing: Footing,
    /// The steps of loss that each unit pays.
    pub loss_steps: u8,
    /// A better priority was on offer, and the override ignored it.
    pub overrides: bool,
}

/// Why a hex cannot be the next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each displays as its own description")]
#[non_exhaustive]
pub enum Bar {
    #[display("it does not touch the hex before")]
    NotAdjacent,
    #[display("the step is impassable")]
    Impassable,
    #[display("the bridge has no room for the stack")]
    BridgeFull,
    #[display("no hex may be entered twice")]
    Visited,
    #[display("it is closer to the attacker")]
    Closer,
    #[display("no legal finish lies beyond it")]
    DeadEnd,
    #[display("it is {priority} ({}), and {by} is {best} ({})", priority.title(), best.title())]
    Outranked { priority: Priority, by: Hex, best: Priority },
}

/// A neighbouring hex that a retreat could not take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Barred {
    /// The hex.
    pub hex: Hex,
    /// Why not.
    pub bar: Bar,
}
