//! Gambits: a few set ideas with which a commander opens, leaving all else to his judgment.

mod ideas;
mod search;
mod text;
mod trials;
mod wording;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Arm, Hex, Mode, Order, Position, Scenario, SiteKind, UnitId};

use crate::Role;
pub(crate) use ideas::Ideas;
pub(crate) use search::Search;
pub(crate) use trials::Trials;

/// One side's opening. Where two of its ideas have work for a unit, the later has it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gambit {
    ideas: Vec<Idea>,
}

/// One thing for some units to do, in some turns.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Idea {
    first: u16,
    last: u16,
    units: Vec<UnitId>,
    deed: Deed,
    forced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Deed {
    Burn,
    Ruse,
    /// Take post where it stands, and keep it.
    Rearguard,
    Stand,
    March(Hex),
    Hold(Hex),
    Exit(Hex),
    Embark(Mode, Hex),
    /// Leave by the way out there, in its own time.
    Use(Hex),
    Obstruct(Hex, Hex),
    Attack(UnitId),
    Chase,
    Cut,
}

/// What a commander is bound to in one half.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Instructions {
    /// Given before any other, if they are legal.
    pub orders: Vec<Order>,
    pub roles: Vec<(UnitId, Role)>,
    /// Those who are to force the march.
    pub hurried: Vec<UnitId>,
    /// Those who are to use the way out at a hex.
    pub ways: Vec<(UnitId, Hex)>,
    /// Enemies that he takes no account of.
    pub overlooked: Vec<UnitId>,
    /// As the [chooser](crate::judgment::Chooser) has them.
    pub restless: Vec<(u16, u64)>,
}

impl Gambit {
    pub(crate) fn half(&self, position: &Position) -> Instructions {
        let mut set = Instructions::default();
        let turn = position.clock().turn;
        for idea in self.ideas.iter().filter(|idea| (idea.first..=idea.last).contains(&turn)) {
            for &unit in idea.units.iter().filter(|&&unit| position[unit].on_map()) {
                let role = match idea.deed {
                    Deed::Burn | Deed::Ruse => {
                        let is_burn = idea.deed == Deed::Burn;
                        set.orders.push(if is_burn {
                            Order::Burn(unit)
                        } else {
                            Order::Ruse(unit)
                        });
                        continue;
                    }
                    Deed::Use(hex) => {
                        set.ways.push((unit, hex));
                        continue;
                    }
                    Deed::Rearguard => Role::Hold(position[unit].hex()),
                    Deed::Stand => Role::Rest,
                    Deed::March(hex) => Role::March(hex),
                    Deed::Hold(hex) => Role::Hold(hex),
                    Deed::Exit(hex) => Role::Exit(hex),
                    Deed::Embark(mode, hex) => Role::Embark(hex, mode),
                    Deed::Obstruct(near, far) if position.obstacle(near, far).is_some() => continue,
                    Deed::Obstruct(near, far) => Role::Obstruct(near, far),
                    Deed::Attack(enemy) if !position[enemy].on_map() => continue,
                    Deed::Attack(enemy) => Role::Assault(position[enemy].hex()),
                    Deed::Chase => Role::Pursue,
                    Deed::Cut => Role::Cut,
                };
                set.roles.retain(|&(other, _)| other != unit);
                set.hurried.retain(|&other| other != unit);
                set.roles.push((unit, role));
                set.hurried.extend(idea.forced.then_some(unit));
            }
        }
        set
    }

    /// What is left of it as a turn begins.
    pub(crate) fn left_at(&self, turn: u16) -> Self {
        Self { ideas: self.ideas.iter().filter(|idea| idea.last >= turn).cloned().collect() }
    }

    /// The same for a battle whose units have other numbers.
    pub(crate) fn renumbered(&self, number: impl Fn(UnitId) -> UnitId) -> Self {
        let mut gambit = self.clone();
        for idea in &mut gambit.ideas {
            idea.units.iter_mut().for_each(|unit| *unit = number(*unit));
            if let Deed::Attack(enemy) = &mut idea.deed {
                *enemy = number(*enemy);
            }
        }
        gambit
    }

    /// Whether the two give any unit the same kind of work.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let alike = |one: &Idea, other: &Idea| {
            std::mem::discriminant(&one.deed) == std::mem::discriminant(&other.deed)
                && one.units.iter().any(|unit| other.units.contains(unit))
        };
        self.ideas.iter().any(|one| other.ideas.iter().any(|other| alike(one, other)))
    }
}

impl Deed {
    /// Why a unit could never have a part in it.
    fn bars(self, scenario: &Scenario, unit: UnitId) -> Option<&'static str> {
        let (arm, map) = (scenario[unit].arm, &scenario.map);
        let is_train = arm == Arm::Train;
        let is_beach =
            |hex| map.site_at(hex).is_some_and(|site| map.site(site).kind == SiteKind::Beach);
        Some(match self {
            Self::Burn if !is_train => "is not a train",
            Self::Rearguard | Self::Hold(_) if is_train || !scenario.rules.rearguard.allowed => {
                "cannot take post in this battle"
            }
            Self::Obstruct(..) if !arm.leads_attacks() || !scenario.rules.obstacle.allowed => {
                "cannot obstruct a road in this battle"
            }
            Self::Ruse if !matches!(arm, Arm::Infantry | Arm::Artillery) => "cannot leave a ruse",
            Self::March(hex) if is_train && !map.on_road(hex) => "cannot leave the road",
            Self::Embark(Mode::WithoutEquipment, _) if is_train => {
                "cannot sail without its equipment"
            }
            Self::Embark(Mode::WithEquipment, hex) if is_beach(hex) => {
                "cannot take its equipment over a beach"
            }
            Self::Use(hex) if is_train && is_beach(hex) => "cannot sail from a beach",
            Self::Attack(_) | Self::Chase | Self::Cut if is_train => "cannot fight",
            _ => return None,
        })
    }

    /// Whether it is done by marching, and so can be hurried.
    fn can_be_forced(self) -> bool {
        matches!(
            self,
            Self::March(_)
                | Self::Hold(_)
                | Self::Exit(_)
                | Self::Embark(..)
                | Self::Chase
                | Self::Cut
        )
    }
}

impl Instructions {
    /// These, and others that override them.
    pub fn then(mut self, later: &Self) -> Self {
        self.hurried.retain(|&unit| later.role(unit).is_none());
        self.orders.extend_from_slice(&later.orders);
        self.roles.extend(&later.roles);
        self.hurried.extend(&later.hurried);
        self.ways.extend(&later.ways);
        self.overlooked.extend(&later.overlooked);
        self.restless.extend(&later.restless);
        self
    }

    pub fn role(&self, unit: UnitId) -> Option<Role> {
        self.roles.iter().rfind(|&&(own, _)| own == unit).map(|&(_, role)| role)
    }
}
