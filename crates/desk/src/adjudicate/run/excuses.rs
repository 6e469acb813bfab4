//! When an order that fails is no fault of its writer's. To refuse it would tell him what has
//! happened, and let him write his half again.

use skedaddle_files::Assignment;
use skedaddle_rules::{Event, Hex, Order, Position, Side, Target, Task, UnitId};

use super::Run;

impl Run<'_> {
    /// A side's view as its orders were written, and now.
    fn views(&self, side: Side) -> [Position; 2] {
        [&self.opening, self.truth()].map(|truth| truth.seen_by(side))
    }

    /// Whether its target has moved or was never there, or its unit has been driven.
    pub(super) fn is_overtaken(&self, assignment: &Assignment, side: Side) -> bool {
        let [then, now] = self.views(side);
        let has_changed = |&hex: &Hex| then.enemy_held(side, hex) != now.enemy_held(side, hex);
        let is_struck = |&unit: &UnitId| {
            now[unit].activity.driven > then[unit].activity.driven
                || (then[unit].in_play() && !now[unit].in_play())
        };
        assignment.units.iter().any(is_struck)
            || assignment.tasks.iter().any(|task| match task {
                Task::March { to, .. } => to.iter().any(has_changed),
                Task::Attack(target) | Task::Bombard(target) => match *target {
                    Target::Hex(hex) => has_changed(&hex),
                    Target::Unit(unit) => then[unit].place != now[unit].place,
                },
                &Task::Obstruct([from, _]) => {
                    then.threatened(side, from) != now.threatened(side, from)
                }
                _ => false,
            })
    }

    /// Whether one of a side's leaders has proved late since its orders were written.
    pub(super) fn has_been_late(&self, side: Side) -> bool {
        let mut army = self.truth().scenario().army(side);
        army.any(|unit| self.truth().is_late(unit) && !self.opening.is_late(unit))
    }

    /// Whether all that came of an order just given was that a leader was late with it.
    pub(super) fn came_late(&self, order: &Order) -> bool {
        let is_late = |event: &Event| matches!(event, Event::Urged { late: true, .. });
        self.referee.record().entries().last().is_some_and(|entry| {
            entry.events.iter().any(is_late) && entry.order == order.write(self.truth().scenario())
        })
    }

    /// Whether, under fog, a side has learnt anything of its enemy since its orders were written.
    pub(super) fn has_learnt(&self, side: Side) -> bool {
        let [then, now] = self.views(side);
        let scenario = then.scenario();
        let has_moved = |unit| then[unit].place != now[unit].place;
        let mut events =
            self.referee.record().entries()[self.first..].iter().flat_map(|entry| &entry.events);
        let is_held_up =
            |event: &Event| matches!(*event, Event::HeldUp { unit } if scenario[unit].side == side);
        self.opening.hides()
            && (events.any(is_held_up) || scenario.army(side.enemy()).any(has_moved))
    }
}
