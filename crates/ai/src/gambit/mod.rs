//! Gambits: a few set ideas with which a commander opens, leaving all else to his judgment.

mod ideas;
mod search;
mod text;
mod trials;
mod wording;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Hex, Mode, Order, Position, UnitId};

use crate::Role;
pub(crate) use search::Search;
pub(crate) use trials::Trials;

/// One side's opening. Where two of its ideas have work for a unit, the later has it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gambit {
    ideas: Vec<Idea>,
}

/// One thing for some units to do, in some turns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Idea {
    first: u16,
    last: u16,
    units: Vec<UnitId>,
    deed: Deed,
    forced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
