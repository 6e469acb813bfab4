//! The commander with a beginner's lapses. He means to do what a veteran would, so his army
//! never wanders, but he misses things.

use std::hash::Hasher;

use skedaddle_rules::{Arm, Order, Position, UnitId};

use crate::gambit::Instructions;
use crate::judgment::mix;
use crate::reckoning::can_fight;
use crate::{Commander, Gambit, Role, Veteran};

/// Units so many hexes apart, or fewer, are what he is looking at.
const IN_VIEW: u32 = 2;

#[derive(Clone, Copy)]
enum Lapse {
    /// He takes no account of an enemy who is not yet upon him.
    Overlooks,
    /// He leaves a unit unmoved that is away from the fighting.
    Forgets,
    /// He keeps a post for a turn without asking whether he should.
    Lingers,
    /// He goes for an enemy of about a unit's own size without counting the odds.
    Rushes,
    /// His cavalry rides at the enemy's tail, and not round it.
    Follows,
}

impl Lapse {
    /// The per cent of units that it befalls at a time, and the turns that it lasts.
    fn how_often(self) -> (u64, u16) {
        match self {
            Self::Overlooks => (50, 2),
            Self::Forgets => (15, 1),
            Self::Lingers | Self::Rushes => (50, 1),
            Self::Follows => (70, 3),
        }
    }
}

pub struct Volunteer {
    seed: u64,
    veteran: Veteran,
}

impl Volunteer {
    pub fn new(own_seed: u64, gambit: Gambit) -> Self {
        Self { seed: own_seed, veteran: Veteran::new(own_seed).with(gambit) }
    }

    /// It goes by the unit's name and the turn, so a game that is loaded again has the same.
    fn befalls(&self, lapse: Lapse, position: &Position, unit: UnitId) -> bool {
        let (percent, turns) = lapse.how_often();
        let mut name = fnv::FnvHasher::with_key(mix(self.seed) ^ lapse as u64);
        name.write(position.scenario()[unit].id.as_bytes());
        (mix(name.finish() ^ u64::from(position.clock().turn / turns)) >> 32) % 100 < percent
    }

    fn lapses(&self, position: &Position) -> Instructions {
        let (scenario, side) = (position.scenario(), position.clock().side);
        let foes = |unit: UnitId| {
            position.near(scenario[unit].side.enemy(), position[unit].hex(), IN_VIEW)
        };
        let befalls = |lapse, unit| self.befalls(lapse, position, unit);
        let role = |unit: UnitId| {
            let (row, arm, foes) = (&position[unit], scenario[unit].arm, foes(unit));
            let is_fit = arm.leads_attacks()
                && can_fight(position, unit)
                && !position.is_spent(unit)
                && !position.is_night();
            let looks_beatable = |&hex: &_| {
                let strength = |&id: &UnitId| u64::from(position.fighting_strength(id).0);
                position.stack(hex).iter().map(strength).sum::<u64>() <= strength(&unit) * 5 / 4
            };
            let prey = foes.iter().map(|&foe| position[foe].hex()).find(looks_beatable);
            Some(match prey {
                _ if row.queued() => return None,
                _ if row.posted() => {
                    befalls(Lapse::Lingers, unit).then(|| Role::Hold(row.hex()))?
                }
                Some(hex) if is_fit && befalls(Lapse::Rushes, unit) => Role::Assault(hex),
                _ if foes.is_empty() && befalls(Lapse::Forgets, unit) => Role::Rest,
                _ if side != scenario.withdrawing
                    && arm == Arm::Cavalry
                    && befalls(Lapse::Follows, unit) =>
                {
                    Role::Pursue
                }
                _ => return None,
            })
        };
        let is_overlooked =
            |&enemy: &UnitId| foes(enemy).is_empty() && befalls(Lapse::Overlooks, enemy);
        Instructions {
            roles: position.on_map(side).filter_map(|unit| Some((unit, role(unit)?))).collect(),
            overlooked: position.on_map(side.enemy()).filter(is_overlooked).collect(),
            ..Instructions::default()
        }
    }
}

impl Commander for Volunteer {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        if position.decision().is_none() && self.veteran.half != Some(position.clock()) {
            self.veteran.set = self.lapses(position);
        }
        self.veteran.order(position)
    }

    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
        self.veteran.new_roles()
    }
}
