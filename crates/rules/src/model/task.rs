//! What a player can tell a unit to do over several halves. The rules take only orders, so it is
//! for his staff to make those of these.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{Cue, Hex, Map, Mode, Road, Scenario, Side, UnitId, Verb};

/// One step of a standing order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// A march of any length.
    March {
        /// Any of these hexes will do.
        to: Vec<Hex>,
        /// It is only a waypoint.
        passing: bool,
        /// Each half's march is forced.
        forced: bool,
        /// It leaves the roads only where none leads.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        by_road: bool,
        /// Others are going there too, so the nearest hex with room will do.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        spreads: bool,
        /// It keeps to this road for as long as that leads its way.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        along: Option<Road>,
        /// What it does about the enemy.
        #[serde(default, skip_serializing_if = "is_default")]
        posture: Posture,
    },
    /// An attack, after marching up.
    Attack(Target),
    /// One bombardment, after marching into range.
    Bombard(Target),
    /// Joining a queue, and keeping in it until the unit sails.
    Embark(Mode),
    /// Obstructing the road from the first hex, where it has to be, to the second.
    Obstruct([Hex; 2]),
    /// An order that [needs only its unit](Verb::order).
    Do(Verb),
    /// Staying where it is, until it is told otherwise.
    StandFast,
    /// Keeping next to a friend or an enemy.
    Follow(UnitId),
    /// Following a friend, and joining in his attacks.
    Support(UnitId),
    /// Standing between the enemy and a place or a friend.
    Screen(Target),
    /// Waiting. It ends a task before it that would [last](Self::lasts) for ever.
    Until(Cue),
    /// A choice, which is made once, when the unit comes to it.
    If {
        /// What it depends on.
        cue: Cue,
        /// What is done if that holds.
        then: Vec<Task>,
        /// What is done if it does not.
        otherwise: Vec<Task>,
    },
}

/// What a marching unit does about the enemy. It never attacks him.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Posture {
    /// It goes round him if it can.
    #[default]
    March,
    /// It stops where it could go on only by coming beside him.
    Scout,
    /// It goes straight, and stops once it is beside him.
    Contact,
    /// It moves only when he is beside it, and then just out of his reach.
    Delay,
}

/// A unit's standing order: what it has still to do, in turn.
pub type StandingOrder = (UnitId, Vec<Task>);

/// What is attacked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// An enemy, wherever he is by then.
    Unit(UnitId),
    /// Whoever holds a hex.
    Hex(Hex),
}

impl Target {
    pub(crate) fn fits(self, scenario: &Scenario) -> bool {
        match self {
            Self::Unit(unit) => scenario.has_units(&[unit]),
            Self::Hex(hex) => scenario.map.contains(hex),
        }
    }
}

impl Task {
    /// An ordinary march to any of some hexes.
    pub fn march(to: impl Into<Vec<Hex>>) -> Self {
        Self::march_in(Posture::March, to)
    }

    /// The same in any posture.
    pub fn march_in(posture: Posture, to: impl Into<Vec<Hex>>) -> Self {
        let (passing, forced, by_road, spreads, along) = Default::default();
        Self::March { to: to.into(), passing, forced, by_road, spreads, along, posture }
    }

    /// Whether it goes on until something stops it.
    pub fn lasts(&self) -> bool {
        matches!(
            self,
            Self::Follow(_)
                | Self::Support(_)
                | Self::Screen(_)
                | Self::March { posture: Posture::Delay, .. }
        )
    }

    /// Whether any of some tasks passes a test, on either branch of any choice.
    pub fn any(tasks: &[Self], test: &dyn Fn(&Self) -> bool) -> bool {
        tasks.iter().any(|task| match task {
            Self::If { then, otherwise, .. } => Self::any(then, test) || Self::any(otherwise, test),
            _ => test(task),
        })
    }

    /// Whether any of them is an attack.
    pub fn has_attack(tasks: &[Self]) -> bool {
        Self::any(tasks, &|task| matches!(task, Self::Attack(_)))
    }

    /// Changes each of some tasks, on both branches of any choice.
    pub fn each(tasks: &mut [Self], change: &mut dyn FnMut(&mut Self)) {
        for task in tasks {
            change(task);
            if let Self::If { then, otherwise, .. } = task {
                Self::each(then, change);
                Self::each(otherwise, change);
            }
        }
    }

    /// Takes the attacks out of some tasks. One who was to support a friend only follows him.
    pub fn forbid_attacks(tasks: &mut Vec<Self>) {
        tasks.retain(|task| {
            !matches!(
                task,
                Self::Attack(_) | Self::Do(Verb::Advance) | Self::If { cue: Cue::Odds(..), .. }
            )
        });
        for task in tasks {
            match task {
                &mut Self::Support(friend) => *task = Self::Follow(friend),
                Self::If { then, otherwise, .. } => {
                    [then, otherwise].into_iter().for_each(Self::forbid_attacks);
                }
                _ => {}
            }
        }
    }

    /// Marching to the nearest of a side's exits, and leaving by it. There may be none.
    pub fn withdraw(map: &Map, side: Side) -> Vec<Self> {
        let exits = map.exits(side);
        if exits.is_empty() { Vec::new() } else { vec![Self::march(exits), Self::Do(Verb::Exit)] }
    }

    /// Marching to the port or beach at a hex, and embarking there.
    pub fn embark(map: &Map, hex: Hex, mode: Mode) -> Vec<Self> {
        let hexes = map.site_at(hex).map_or(vec![hex], |site| map.site(site).hexes.clone());
        vec![Self::march(hexes), Self::Embark(mode)]
    }

    /// Whether a unit that does it stays as and where it is.
    pub fn stays(&self) -> bool {
        use Verb::{ManGuns, Rearguard, Ruse};
        matches!(
            self,
            Self::Bombard(_)
                | Self::Obstruct(_)
                | Self::StandFast
                | Self::Until(_)
                | Self::Do(Rearguard | Ruse | ManGuns)
        )
    }

    /// Where the last march among some tasks ends.
    pub fn goal(tasks: &[Self]) -> Option<&[Hex]> {
        tasks.iter().rev().find_map(|task| match task {
            Self::March { to, .. } => Some(&to[..]),
            _ => None,
        })
    }

    /// Whether all that it names is in a scenario.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        match *self {
            Self::March { ref to, ref along, .. } => {
                !to.is_empty()
                    && scenario.has_hexes(to)
                    && along.as_ref().is_none_or(|road| scenario.has_hexes(&road.hexes))
            }
            Self::Attack(target) | Self::Bombard(target) | Self::Screen(target) => {
                target.fits(scenario)
            }
            Self::Follow(unit) | Self::Support(unit) => scenario.has_units(&[unit]),
            Self::Until(ref cue) => cue.fits(scenario),
            Self::If { ref cue, ref then, ref otherwise } => {
                cue.fits(scenario) && then.iter().chain(otherwise).all(|task| task.fits(scenario))
            }
            Self::Do(verb) => verb.order(UnitId(0)).is_some(),
            Self::Obstruct([from, to]) => scenario.map.link(from, to).is_some_and(|link| link.road),
            Self::Embark(_) | Self::StandFast => true,
        }
    }
}
