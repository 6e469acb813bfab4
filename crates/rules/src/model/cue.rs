//! What a standing order can wait for, or depend on. Each is judged on its side's own view.

use serde::{Deserialize, Serialize};

use crate::{Decimal, Hex, Scenario, Target, UnitId};

/// Something that is so, or is not yet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    /// This turn has begun.
    Turn(u16),
    /// No enemy is known to be in any of these hexes.
    Free(Vec<Hex>),
    /// One is.
    Held(Vec<Hex>),
    /// Those who can reach a target would attack it at these odds to 1, or better.
    Odds(Target, Decimal),
    /// The unit has been attacked since its last half.
    Attacked,
    /// That, or the enemies beside it are together as strong as its hex.
    Pressed,
    /// An enemy within two hexes of it is nearer its way home than it is.
    Flanked,
    /// An enemy is within two hexes of it.
    Approached,
    /// These reinforcements have all come on.
    Entered(Vec<UnitId>),
    /// These friends have all ended their marches at a place. With none, they have just ended
    /// them anywhere, or stand within two hexes.
    Arrived(Vec<UnitId>, Vec<Hex>),
    /// They are all nearer the way out than the unit is, or have left the map.
    Passed(Vec<UnitId>),
}

impl Cue {
    /// Whether all that it names is in a scenario.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        match self {
            Self::Free(hexes) | Self::Held(hexes) => !hexes.is_empty() && scenario.has_hexes(hexes),
            Self::Odds(target, _) => target.fits(scenario),
            Self::Entered(units) | Self::Passed(units) => scenario.has_units(units),
            Self::Arrived(units, at) => scenario.has_units(units) && scenario.has_hexes(at),
            Self::Turn(_) | Self::Attacked | Self::Pressed | Self::Flanked | Self::Approached => {
                true
            }
        }
    }

    /// It in words, to follow `if` or `until`.
    pub fn words(&self, scenario: &Scenario) -> String {
        let have = |units: &[UnitId], done: &str| {
            let verb = if units.len() == 1 { "has" } else { "have" };
            format!("{} {verb} {done}", scenario.names(units))
        };
        match self {
            &Self::Turn(turn) => {
                format!(
                    "turn {turn} ({})",
                    scenario.time_of_day(scenario.calendar.first_hour(turn))
                )
            }
            Self::Free(hexes) => format!("{} is free", scenario.locate_any(hexes)),
            Self::Held(hexes) => format!("{} is held", scenario.locate_any(hexes)),
            Self::Odds(_, odds) => format!("the odds are {odds} to 1"),
            Self::Attacked => "attacked".into(),
            Self::Pressed => "pressed".into(),
            Self::Flanked => "flanked".into(),
            Self::Approached => "the enemy approaches".into(),
            Self::Entered(units) => have(units, "come on"),
            Self::Arrived(units, at) if at.is_empty() => have(units, "arrived"),
            Self::Arrived(units, at) => {
                have(units, &format!("reached {}", scenario.locate_any(at)))
            }
            Self::Passed(units) => have(units, "passed"),
        }
    }
}
