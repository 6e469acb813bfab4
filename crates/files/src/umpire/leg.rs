//! One leg of a march, and the next move along it.

use skedaddle_rules::{Hex, Order, Position, Refusal, UnitId};

use super::way::Way;
use crate::record::desk::Task;

/// What a unit does next about its task.
pub(super) enum Move {
    /// The task is done, and the player may need telling how.
    Done(Option<String>),
    /// An order that does a part of it.
    Step(Order),
    /// The order that does it.
    Finish(Order),
    Wait,
}

#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the march")]
pub(super) struct Leg<'a> {
    pub unit: UnitId,
    pub to: &'a [Hex],
    pub passing: bool,
    pub forced: bool,
    pub by_road: bool,
    /// Whether friends at its end must make room, as they do for a strict order.
    pub insists: bool,
}

impl Leg<'_> {
    pub fn next_move(&self, view: &Position, next: Option<&Task>) -> Result<Move, Refusal> {
        let &Self { unit, to, passing, forced, by_road, insists } = self;
        let (scenario, map) = (view.scenario(), view.map());
        let here = view[unit].hex();
        if !view[unit].on_map() {
            return Err(Refusal::NotOnMap(view[unit].place.status));
        }
        let embarks = matches!(next, Some(Task::Embark(_)));
        let at_quay = embarks
            && to.iter().filter_map(|&hex| map.site_at(hex)).any(|site| map.reaches(here, site));
        if to.contains(&here) || at_quay {
            return Ok(Move::Done(None));
        }
        if view[unit].activity.won.is_some_and(|won| to.contains(&won)) {
            return Ok(Move::Finish(Order::Advance(unit)));
        }

        let side = scenario[unit].side;
        let is_held = to.iter().all(|&hex| view.enemy_held(side, hex));
        let marches = view.marches(unit, forced);
        let within_reach = to.iter().copied().find(|hex| marches.contains(hex));
        if let Some(to) = within_reach.filter(|&hex| {
            insists
                && !passing
                && !embarks
                && to.len() == 1
                && (!by_road || map.link(here, hex).is_some())
                && !view.has_room(unit, hex)
        }) {
            return Ok(Move::Step(Order::March { unit, to, forced }));
        }
        let beside = to.iter().copied().find(|&hex| map.link(here, hex).is_some());
        if is_held && (insists || beside.is_some()) {
            return Err(Refusal::EnemyHeld(to[0]));
        }
        if let Some(full) = beside.filter(|_| to.iter().all(|&hex| !view.has_room(unit, hex))) {
            // With nothing more to do, it waits there for room.
            if next.is_none() {
                return Ok(Move::Wait);
            }
            let news = format!("stops beside {}, which is full", scenario.locate(full));
            return Ok(Move::Done((!passing).then_some(news)));
        }
        view.points_left(unit, forced)?;
        let halt = Way::new(view, unit, to, by_road).next_halt(view, unit, forced);
        Ok(halt.map_or(Move::Wait, |to| Move::Step(Order::March { unit, to, forced })))
    }
}
