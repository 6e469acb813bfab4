//! Tasks that keep a unit by somebody else: following, supporting and screening.

use skedaddle_rules::{Arm, Hex, Order, Progress, Status, Target, Task, UnitId, Verb};

use super::Given;
use super::route::{Destination, Routes};
use super::step::{Actor, Step};

impl Actor<'_> {
    /// Keeps next to a friend, or to an enemy. One that `supports` wagons shares their hex.
    pub(super) fn follow(&self, other: UnitId, supports: bool, routes: &mut Routes) -> Step {
        let &Self { view, unit, .. } = self;
        if let Some(step) = self.before_moving(other) {
            return step;
        }
        let (here, there) = (view[unit].hex(), view[other].hex());
        let escorts = supports && view.scenario()[other].arm == Arm::Train;
        let is_hidden = !view[other].on_map();
        let gap = u32::from(!(is_hidden || escorts && view.has_room(unit, there)));
        let is_near = |hex| hex == there || (gap == 1 && view.map().link(hex, there).is_some());
        if is_hidden && view.sight_of(self.side())(there) && view.distance(here, there) <= 1 {
            return Step::Done(Some(format!(
                "it has lost sight of {}",
                view.scenario()[other].name
            )));
        } else if is_near(here) {
            return if supports { self.covering_fire(there) } else { Step::Wait };
        } else if self.is_ahead_of(other, routes) {
            return Step::Wait;
        }
        let route = routes.route(view, unit, Destination::new(view, unit, &[there]));
        let halt = route.next_halt_where(false, |hex| gap == 0 || hex != there);
        halt.map_or(Step::Wait, |to| self.set_out(to, false))
    }

    /// Stands in a place, or next to it or to a friend on the side nearest the enemy.
    pub(super) fn screen(&self, what: Target, routes: &mut Routes) -> Step {
        let &Self { view, unit, .. } = self;
        let here = view[unit].hex();
        let centre = match what {
            Target::Hex(hex) if hex == here || !view[unit].on_map() => return Step::Wait,
            Target::Hex(hex) => hex,
            Target::Unit(friend) => match self.before_moving(friend) {
                Some(step) => return step,
                None => view[friend].hex(),
            },
        };
        let markers = view.markers().map(|(_, seen)| seen.hex);
        let enemies = view.on_map(self.side().enemy()).map(|id| view[id].hex()).chain(markers);
        let enemy = enemies.min_by_key(|&hex| (view.distance(hex, centre), hex));
        let is_open = |&hex: &Hex| {
            hex == here || (!view.enemy_held(self.side(), hex) && view.has_room(unit, hex))
        };
        let rank = |&hex: &Hex| {
            let front = view.distance(hex, enemy.unwrap_or(centre));
            (view.threatened(self.side(), hex), front, view.distance(here, hex), hex)
        };
        let spot = view.map().within_a_step(centre).filter(is_open).min_by_key(rank);
        let halt = routes.next_halt(view, unit, spot.unwrap_or(centre), false);
        halt.map_or(Step::Wait, |to| self.set_out(to, false))
    }

    /// What comes of it while the other has yet to move, or once he has gone.
    fn before_moving(&self, other: UnitId) -> Option<Step> {
        let &Self { view, unit, .. } = self;
        let is_friend = view.scenario()[other].side == self.side();
        let row = &view[other];
        let is_settled = (self.is_last_chance && self.given == Given::Earlier)
            || row.activity.progress != Progress::Fresh;
        match row.place.status {
            _ if !view[unit].on_map() => Some(Step::Wait),
            Status::Hidden => None,
            Status::Awaited => Some(Step::Wait),
            Status::OnMap => {
                (is_friend && (!is_settled || (self.is_to_attack)(other))).then_some(Step::Wait)
            }
            Status::Exited if is_friend => {
                Some(Step::Become(vec![Task::march([row.hex()]), Task::Do(Verb::Exit)], None))
            }
            _ => {
                let news = format!("{} has left the map", view.scenario()[other].name);
                Some(Step::Done(Some(view.scenario().agree(other, news))))
            }
        }
    }

    /// Whether a friend is marching toward it, so that to go to him would be to go back.
    fn is_ahead_of(&self, friend: UnitId, routes: &mut Routes) -> bool {
        let &Self { view, unit, .. } = self;
        Destination::of(view, friend, (self.tasks_of)(friend)).is_some_and(|to| {
            routes.direct(view, &to).way(view[friend].hex()).any(|hex| hex == view[unit].hex())
        })
    }

    /// Guns that support a friend fire on an enemy beside him, as the half ends.
    fn covering_fire(&self, friend: Hex) -> Step {
        let &Self { view, unit, .. } = self;
        let is_time = self.is_last_chance && self.given == Given::Earlier;
        let mut shots = view.map().within_a_step(friend).map(|hex| Order::Bombard { unit, hex });
        let shot = shots.find(|shot| is_time && view.check(shot).is_ok());
        shot.filter(|_| view.scenario()[unit].arm == Arm::Artillery).map_or(Step::Wait, Step::Part)
    }
}
