//! Standing orders made into orders, as far as one half allows. The window, the desk and a
//! commander of your own all use this.

mod attack;
mod company;
mod cue;
mod foresight;
mod posture;
mod route;
mod step;

use skedaddle_rules::{Order, Position, Posture, StandingOrder, Target, Task, UnitId};

use crate::{Role, own_view};
pub use cue::has_come;
use route::Destination;
pub use route::{Itinerary, Routes, approach};
use step::{Actor, Step};

/// What a unit's owner has to be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Setback {
    /// Its order cannot be carried out, and is dropped.
    Lapses,
    /// It cannot go on yet, and its order stands.
    Waits,
    /// A part of its order was done otherwise, or left out.
    Differs,
}

/// How the units have come by their orders.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Given {
    /// In an earlier half, or before a decision.
    Earlier,
    /// Just now, by name. The first leads any attack.
    ByName,
    /// Just now, as a corps or an army.
    AsABody,
}

/// Carries out one side's standing orders for one half. It takes no decisions.
///
/// Marches come first, in passes until nobody moves, so that a unit follows as soon as the road
/// clears and attacks are made together.
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the half")]
pub struct StandingOrders {
    units: Vec<Unit>,
    /// One unit has just been given its order, by name.
    is_alone: bool,
    /// One who was to attack has been unable to.
    is_short_handed: bool,
    /// The side's standing orders as they were, for the units that are not among those.
    others: Vec<StandingOrder>,
    given: Given,
    /// Their places, with the nearest to its goal first, and how far this pass has got.
    column: Vec<usize>,
    next: usize,
    has_moved: bool,
    is_last_chance: bool,
    last_order: Option<Order>,
    /// Those who have just been sent to attack, with their tasks as they were.
    attackers: Vec<(usize, Vec<Task>)>,
    routes: Routes,
    changes: Vec<StandingOrder>,
    setbacks: Vec<(UnitId, Setback, String)>,
}

#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the half")]
struct Unit {
    id: UnitId,
    tasks: Vec<Task>,
    is_new: bool,
    /// It has had its one chance to march up for an attack.
    has_approached: bool,
    /// It can do no more in this half.
    is_stopped: bool,
    /// The odds that its order asked for have been met.
    has_weighed: bool,
}

impl Unit {
    fn new((id, tasks): StandingOrder, is_new: bool) -> Self {
        Self { id, tasks, is_new, has_approached: false, is_stopped: false, has_weighed: false }
    }
}

impl StandingOrders {
    /// Gets ready to carry out the [tasks](Role::tasks) of some roles from this position.
    pub fn new(position: &Position, roles: &[(UnitId, Role)]) -> Self {
        let view = own_view(position);
        let orders = roles.iter().map(|&(unit, role)| (unit, role.tasks(&view, unit)));
        Self::of(&view, orders.collect(), Given::Earlier, Routes::default())
    }

    /// The same for any orders, with routes that may have been worked out already.
    pub fn of(
        view: &Position,
        orders: Vec<StandingOrder>,
        given: Given,
        mut routes: Routes,
    ) -> Self {
        let mut column: Vec<usize> = (0..orders.len()).collect();
        column.sort_by_cached_key(|&place| {
            let (unit, ref tasks) = orders[place];
            Destination::of(view, unit, tasks)
                .map(|to| routes.direct(view, &to).at(view[unit].hex()))
        });
        let is_new = given != Given::Earlier;
        Self {
            is_alone: given == Given::ByName && orders.len() == 1,
            is_short_handed: false,
            units: orders.into_iter().map(|order| Unit::new(order, is_new)).collect(),
            others: Vec::new(),
            given,
            column,
            next: 0,
            has_moved: false,
            is_last_chance: false,
            last_order: None,
            attackers: Vec::new(),
            routes,
            changes: Vec::new(),
            setbacks: Vec::new(),
        }
    }

    /// Tells it of all the side's standing orders, so that it knows who is about to move, and takes
    /// along those who follow, support or screen its own units.
    pub fn beside(mut self, others: Vec<StandingOrder>) -> Self {
        loop {
            let has = |id: UnitId| self.units.iter().any(|unit| unit.id == id);
            let goes_along = |(id, tasks): &&StandingOrder| match tasks.first() {
                Some(
                    &(Task::Follow(own) | Task::Support(own) | Task::Screen(Target::Unit(own))),
                ) => has(own) && !has(*id),
                _ => false,
            };
            let Some(order) = others.iter().find(goes_along) else { break };
            self.column.push(self.units.len());
            self.units.push(Unit::new(order.clone(), false));
        }
        Self { others, ..self }
    }

    /// The next order, or none when all have done what they can in this half. Each is legal, and
    /// has to be given before the next is asked for.
    pub fn next_order(&mut self, position: &Position) -> Option<Order> {
        let view = &*own_view(position);
        if view.decision().is_some() || view.clock().over {
            return None;
        }
        self.keep_late_attack(view);
        loop {
            let order = match self.column.get(self.next) {
                Some(&place) => self.go_on(view, place),
                None if self.has_moved || !self.is_last_chance => {
                    self.is_last_chance = !std::mem::take(&mut self.has_moved);
                    self.next = 0;
                    continue;
                }
                None => {
                    let Some(target) = self.units.iter().find_map(Unit::target) else { break };
                    // Even with no attack, some may now have other things to do.
                    self.has_moved = true;
                    self.attack(view, target)
                }
            };
            if order.is_some() {
                (self.has_moved, self.is_last_chance) = (true, false);
                self.last_order.clone_from(&order);
                return order;
            }
            self.next += 1;
        }
        self.name_obstacles(view);
        None
    }

    /// What is left of each order that has changed since this was last asked.
    pub fn take_changes(&mut self) -> Vec<StandingOrder> {
        std::mem::take(&mut self.changes)
    }

    /// Likewise what has not gone as ordered, each with its cause.
    pub fn take_setbacks(&mut self) -> Vec<(UnitId, Setback, String)> {
        std::mem::take(&mut self.setbacks)
    }

    /// Gives its routes back.
    pub fn finish(self) -> Routes {
        self.routes
    }

    /// An attack that a leader was late with has still to be made.
    fn keep_late_attack(&mut self, view: &Position) {
        let attackers = std::mem::take(&mut self.attackers);
        if attackers.iter().any(|&(place, _)| view.is_late(self.units[place].id)) {
            for (place, tasks) in attackers {
                self.changes.push((self.units[place].id, tasks.clone()));
                self.units[place].tasks = tasks;
            }
        }
    }

    /// One unit's next order, short of an attack.
    fn go_on(&mut self, view: &Position, place: usize) -> Option<Order> {
        loop {
            let Unit { id, ref tasks, is_new, is_stopped, .. } = self.units[place];
            if is_stopped || !view[id].in_play() {
                return None;
            }
            let tasks_of = |friend| {
                let own = self.units.iter().map(|unit| (unit.id, &unit.tasks[..]));
                let mut all = own.chain(self.others.iter().map(|(id, tasks)| (*id, &tasks[..])));
                all.find(|&(id, _)| id == friend).unwrap_or((friend, &[])).1
            };
            let is_to_attack =
                |friend| self.units.iter().any(|unit| unit.id == friend && unit.target().is_some());
            let actor = Actor {
                view,
                unit: id,
                tasks,
                is_new,
                insists: self.is_alone && place == 0,
                is_last_chance: self.is_last_chance,
                given: self.given,
                tasks_of: &tasks_of,
                is_to_attack: &is_to_attack,
            };
            match actor.step(&mut self.routes) {
                Step::Wait => return None,
                Step::Fail(cause) => self.lapse(place, cause),
                Step::Done(news) => {
                    self.setbacks.extend(news.map(|news| (id, Setback::Differs, news)));
                    self.tick_off(place);
                }
                Step::Become(tasks, news) => {
                    self.setbacks.extend(news.map(|news| (id, Setback::Differs, news)));
                    self.replace(place, tasks);
                }
                // A hidden enemy can stop a march before its first step.
                Step::Part(order) if self.last_order.as_ref() == Some(&order) => {
                    self.units[place].is_stopped = true;
                }
                Step::Part(order) => {
                    self.units[place].is_new = false;
                    return Some(order);
                }
                Step::Whole(order) => {
                    self.tick_off(place);
                    return Some(order);
                }
            }
        }
    }

    /// Once, for each unit that still has a march to make.
    fn name_obstacles(&mut self, view: &Position) {
        for Unit { id, tasks, .. } in std::mem::take(&mut self.units) {
            let here = view[id].hex();
            let delays = matches!(tasks[..], [Task::March { posture: Posture::Delay, .. }, ..]);
            let to = Destination::of(view, id, &tasks)
                .filter(|_| !delays)
                .filter(|to| view[id].on_map() && to.reached(view, here).is_none());
            let obstacle = to.and_then(|to| self.routes.route(view, id, to).obstacle());
            self.setbacks.extend(obstacle.map(|cause| (id, Setback::Waits, cause)));
        }
        self.column.clear();
    }

    fn tick_off(&mut self, place: usize) {
        self.replace(place, Vec::new());
    }

    /// Puts other tasks in place of a unit's first.
    fn replace(&mut self, place: usize, tasks: Vec<Task>) {
        let unit = &mut self.units[place];
        unit.tasks.splice(..1, tasks);
        (unit.is_new, unit.has_approached) = (false, false);
        self.changes.push((unit.id, unit.tasks.clone()));
    }

    fn lapse(&mut self, place: usize, cause: String) {
        let unit = &mut self.units[place];
        unit.tasks.clear();
        self.changes.push((unit.id, Vec::new()));
        self.setbacks.push((unit.id, Setback::Lapses, cause));
    }
}
