//! The staff goes through a half: first every march, then the fighting, then the ships and the
//! posts. For each it lists the options and their features, and judgment chooses.

mod answers;
mod closing;
mod fighting;
mod firing;
mod heading;
mod marching;
mod obstacles;
mod ports;
mod posting;
mod queues;

use std::cmp::Reverse;

use skedaddle_rules::{Arm, Clock, Hex, Order, Position, Progress, Reach, UnitId};

use crate::distances::Detours;
use crate::features::{Targets, circumstances};
use crate::gambit::Instructions;
use crate::judgment::{Chooser, Matter};
use crate::plan::{Intentions, appreciate};
use crate::reckoning::pace;
use crate::situation::Situation;
use crate::{Role, legal};

/// How far from a stack that has been driven off the others think again about their marches.
const OPENING: u32 = 5;

pub struct Staff {
    pub situation: Situation,
    pub chooser: Chooser,
    pub intentions: Intentions,
    /// Units under a player's standing orders, which the staff leaves alone.
    pub bound: Vec<UnitId>,
    /// What each unit has turned out to be doing, for the record.
    pub roles: Vec<(UnitId, Role)>,
    set: Instructions,
    /// The half that the situation is of.
    surveyed: Option<Clock>,
    reach: Reach,
    detours: Detours,
    targets: Targets,
    /// The last is done first.
    duties: Vec<Duty>,
    /// The stacks that it has thought of attacking in this half.
    weighed: Vec<Hex>,
}

#[derive(Clone, Copy)]
enum Duty {
    ManGuns(UnitId),
    March(UnitId),
    /// If its leader is late with a forced march, it can still make an ordinary one.
    MarchIfLate(UnitId),
    /// A march that has been chosen, and has waited for a ruse.
    SetOut(UnitId, Hex, bool),
    /// One that is at an exit may leave at once, to make room for the next.
    Arrive(UnitId),
    Bombard(UnitId),
    /// Repeats while there is any attack to weigh.
    Attack,
    Advance(UnitId),
    /// If the stack in a hex has been driven off, those near it may march again.
    Exploit(Hex),
    Close(UnitId),
    /// Repeats until each queue has the right unit at its head.
    SortQueues,
}

impl Default for Staff {
    fn default() -> Self {
        Self::new(Chooser::default())
    }
}

impl Staff {
    pub fn new(chooser: Chooser) -> Self {
        Self {
            situation: Situation::default(),
            chooser,
            intentions: Intentions::default(),
            bound: Vec::new(),
            roles: Vec::new(),
            set: Instructions::default(),
            surveyed: None,
            reach: Reach::default(),
            detours: Detours::default(),
            targets: Targets::default(),
            duties: Vec::new(),
            weighed: Vec::new(),
        }
    }

    pub fn restart(&mut self, own_seed: u64, whimsy: i32, intentions: Intentions) {
        (self.chooser.seed, self.chooser.whimsy) = (own_seed, whimsy);
        self.chooser.restless.clear();
        (self.intentions, self.surveyed) = (intentions, None);
    }

    pub fn begin_half(&mut self, position: &Position, set: Instructions) {
        let ways = set.ways.iter().map(|&(unit, hex)| (unit, hex, None));
        let leaving = set.roles.iter().filter_map(|&(unit, role)| match role {
            Role::Exit(hex) => Some((unit, hex, None)),
            Role::Embark(hex, mode) => Some((unit, hex, Some(mode))),
            _ => None,
        });
        self.intentions.set = ways.chain(leaving).collect();
        self.chooser.restless.clone_from(&set.restless);
        self.situation.overlooked.clone_from(&set.overlooked);
        self.situation.spares_beaches = self.chooser.notes.is_none();
        self.set = set;
        self.set.orders.reverse();
        let side = position.clock().side;
        appreciate(
            position,
            side,
            &mut self.situation,
            &mut self.intentions,
            Some(&mut self.chooser),
        );
        self.surveyed = Some(position.clock());
        self.detours.clear();
        self.targets.clear();
        self.weighed.clear();
        self.roles.clear();
        self.list_duties(position);
    }

    fn list_duties(&mut self, position: &Position) {
        let units = self.in_marching_order(position, self.situation.units.clone());
        let armed = |&id: &UnitId| position[id].strength.guns > 0;
        self.duties.clear();
        if self.situation.withdrawing {
            self.duties.push(Duty::SortQueues);
            // Wagons are given up last, when it is plain who will be with them.
            let is_train = |&id: &UnitId| position.scenario()[id].arm == Arm::Train;
            self.duties.extend(units.iter().copied().filter(is_train).map(Duty::Close));
            self.duties
                .extend(units.iter().rev().copied().filter(|id| !is_train(id)).map(Duty::Close));
        }
        self.duties.extend(units.iter().copied().map(Duty::ManGuns));
        self.duties.push(Duty::Attack);
        self.duties.extend(units.iter().copied().filter(armed).map(Duty::Bombard));
        self.duties.extend(
            units.iter().flat_map(|&id| [Duty::Arrive(id), Duty::March(id), Duty::ManGuns(id)]),
        );
    }

    /// The first to march comes last. The head of a column clears the road, wagons go before
    /// those who might escort them, and guns and the rearguard's cavalry follow the infantry.
    fn in_marching_order(&self, position: &Position, mut units: Vec<UnitId>) -> Vec<UnitId> {
        let situation = &self.situation;
        units.retain(|id| !self.bound.contains(id));
        units.sort_by_cached_key(|&id| {
            let (arm, here) = (position.scenario()[id].arm, position[id].hex());
            let depth = situation.home.at(here);
            Reverse(if situation.withdrawing {
                let lead = pace(position, id) * u16::from(arm == Arm::Train);
                (arm == Arm::Cavalry, depth.saturating_sub(lead), depth, id)
            } else {
                let scouts = position.viewer().is_some() && arm == Arm::Cavalry;
                (arm == Arm::Artillery, situation.enemy.at(here) * u16::from(!scouts), depth, id)
            })
        });
        units
    }

    pub fn next_order(&mut self, position: &Position) -> Option<Order> {
        while let Some(order) = self.set.orders.pop() {
            if position.check(&order).is_ok() {
                self.targets.clear();
                return Some(order);
            }
        }
        while let Some(duty) = self.duties.pop() {
            if let Some(order) = self.attend_to(position, duty) {
                return Some(order);
            }
        }
        None
    }

    fn attend_to(&mut self, position: &Position, duty: Duty) -> Option<Order> {
        let present = |unit: UnitId| position[unit].on_map().then_some(unit);
        match duty {
            Duty::ManGuns(unit) => self.man_guns(position, present(unit)?),
            Duty::March(unit) => self.march(position, present(unit)?),
            Duty::MarchIfLate(unit) => {
                self.march(position, present(unit).filter(|&unit| position.is_late(unit))?)
            }
            Duty::SetOut(unit, to, forced) => legal(position, Order::March { unit, to, forced }),
            Duty::Arrive(unit) => {
                let is_there = self.situation.withdrawing
                    && position
                        .map()
                        .is_exit(position.clock().side, position[present(unit)?].hex());
                is_there.then(|| self.close(position, unit))?
            }
            Duty::Bombard(unit) => self.bombard(position, present(unit)?),
            Duty::Attack => self.attack(position),
            Duty::Advance(unit) => self.advance(position, present(unit)?),
            Duty::Exploit(hex) => {
                self.exploit(position, hex);
                None
            }
            Duty::Close(unit) => self.close(position, present(unit)?),
            Duty::SortQueues => queues::sort_queues(position).inspect(|_| self.duties.push(duty)),
        }
    }

    fn exploit(&mut self, position: &Position, hex: Hex) {
        let side = position.clock().side;
        self.targets.clear();
        if position.enemy_held(side, hex) {
            return;
        }
        self.weighed.clear();
        let mut units = position.near(side, hex, OPENING);
        units.retain(|&id| {
            let is_free = matches!(
                position[id].activity.progress,
                Progress::Fresh | Progress::Marching | Progress::Pursuing
            );
            is_free
                && position
                    .points_left(id, false)
                    .is_ok_and(|points| points >= position.rules().march.road.into())
        });
        if !units.is_empty() {
            appreciate(position, side, &mut self.situation, &mut self.intentions, None);
            self.detours.clear();
        }
        let units = self.in_marching_order(position, units);
        self.duties.extend(units.into_iter().map(Duty::March));
    }

    /// Has judgment choose among the offers, for a unit.
    fn choose(&mut self, position: &Position, matter: Matter, unit: UnitId) -> Option<u32> {
        let Self { chooser, situation, .. } = self;
        chooser.choose((matter, situation.withdrawing), situation.occasion(position, unit), || {
            circumstances(position, situation, unit)
        })
    }

    /// Guns beyond its own make a unit dearer to ship, so one that is to sail leaves them.
    fn man_guns(&self, position: &Position, unit: UnitId) -> Option<Order> {
        let formation = &position.scenario()[unit];
        let sails = || {
            matches!(self.situation.schedules[unit.index()].role, Role::Embark(..))
                && (formation.arm == Arm::Infantry
                    || position[unit].strength.guns >= formation.guns)
        };
        (position.loose_guns(position[unit].hex()) > 0 && !sails())
            .then(|| legal(position, Order::ManGuns(unit)))?
    }
}
