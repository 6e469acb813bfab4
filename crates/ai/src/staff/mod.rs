//! The staff turns roles into orders: first every march, then the fighting, then the ships and
//! the posts.

mod covering;
mod fighting;
mod leaving;
mod marching;
mod ports;
mod posting;
mod ruses;

use std::cmp::Reverse;

use skedaddle_rules::{Arm, Order, Position, UnitId};

use crate::distances::{Detours, Goal};
use crate::doctrine::Doctrine;
use crate::situation::Situation;
use crate::{Role, legal};

#[derive(Default)]
pub struct Staff {
    pub situation: Situation,
    /// The hexes by which the enemy would come, made when first wanted in a half.
    approaches: covering::Approaches,
    detours: Detours,

    /// The last is done first.
    tasks: Vec<Task>,
}

#[derive(Clone, Copy)]
enum Task {
    ManGuns(UnitId),
    March(UnitId),
    Bombard(UnitId),
    /// Repeats while any attack is worth making.
    Attack,
    Advance(UnitId),
    Leave(UnitId),
    Post(UnitId),
    /// Repeats until each queue has the right unit at its head.
    SortQueues,
}

impl Staff {
    pub fn begin_half(&mut self, position: &Position, doctrine: Doctrine) {
        self.situation.take_stock(position, position.clock().side, doctrine);
        self.approaches.forget();
        self.detours.forget();
    }

    pub fn list_tasks(
        &mut self,
        position: &Position,
        units: impl Iterator<Item = UnitId>,
        discretion: bool,
    ) {
        let scenario = position.scenario();
        let mut units: Vec<UnitId> = units.filter(|&id| position[id].on_map()).collect();
        // The head of a column moves first and clears the road. A screen goes where its
        // rearguard has gone, and guns follow the infantry.
        units.sort_by_cached_key(|&id| {
            let role = self.situation.roles[id.index()];
            let here = position[id].hex();
            let follows = matches!(role, Role::Screen | Role::Escort(_))
                || (role == Role::Pursue && scenario[id].arm == Arm::Artillery);
            let ahead = match role {
                Role::Pursue | Role::Assault(_) | Role::Pin(_) => self.situation.enemy.at(here),
                _ => self.situation.distances.distance(position, id, Goal::Home),
            };
            let scouts = position.viewer().is_some()
                && role == Role::Cut
                && scenario[id].arm == Arm::Cavalry;
            Reverse((!scouts, follows, role == Role::Pursue, ahead))
        });
        self.situation.discretion = discretion;
        self.tasks.clear();
        let armed = |&id: &UnitId| discretion && position[id].strength.guns > 0;
        self.tasks.extend(discretion.then_some(Task::SortQueues));
        self.tasks.extend(units.iter().map(|&id| Task::Post(id)));
        self.tasks.extend(units.iter().flat_map(|&id| [Task::Leave(id), Task::ManGuns(id)]));
        self.tasks.extend(discretion.then_some(Task::Attack));
        self.tasks.extend(units.iter().copied().filter(armed).map(Task::Bombard));
        // One that is at an exit leaves at once, to make room for the next.
        let exits = |id: UnitId| {
            (self.situation.roles[id.index()] == Role::Withdraw).then_some(Task::Leave(id))
        };
        let marches = units
            .iter()
            .flat_map(|&id| exits(id).into_iter().chain([Task::March(id), Task::ManGuns(id)]));
        self.tasks.extend(marches);
    }

    /// Whether any unit has yet to be sent on its march.
    pub fn is_marching(&self) -> bool {
        self.tasks.iter().any(|task| matches!(task, Task::March(_)))
    }

    pub fn next_order(&mut self, position: &Position) -> Option<Order> {
        while let Some(task) = self.tasks.pop() {
            let order = match task {
                Task::Attack => self.attack(position),
                Task::SortQueues => {
                    leaving::sort_queues(position).inspect(|_| self.tasks.push(task))
                }
                Task::ManGuns(unit)
                | Task::March(unit)
                | Task::Bombard(unit)
                | Task::Advance(unit)
                | Task::Leave(unit)
                | Task::Post(unit)
                    if !position[unit].on_map() =>
                {
                    None
                }
                Task::ManGuns(unit) => self.man_guns(position, unit),
                Task::March(unit) => self.march(position, unit),
                Task::Bombard(unit) => self.bombard(position, unit),
                Task::Advance(unit) => self.advance(position, unit),
                Task::Leave(unit) => self.leave(position, unit),
                Task::Post(unit) => self.post(position, unit),
            };
            if let Some(order) = order {
                return Some(self.mask(position, task, order));
            }
        }
        None
    }

    /// Guns beyond its own make a unit dearer to ship, so one that is to sail leaves them.
    fn man_guns(&self, position: &Position, unit: UnitId) -> Option<Order> {
        let sails = matches!(self.situation.roles[unit.index()], Role::Embark(..))
            && (position.scenario()[unit].arm == Arm::Infantry
                || position[unit].strength.guns >= position.scenario()[unit].guns);
        let wanted = self.situation.discretion && !sails && !position.snapshot().guns.is_empty();
        wanted.then(|| legal(position, Order::ManGuns(unit)))?
    }
}
