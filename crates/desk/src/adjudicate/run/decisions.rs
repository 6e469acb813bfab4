//! The decisions that come up in a run, and the lines that answer them.

use skedaddle_files::{Command, Problem};
use skedaddle_rules::{Decision, Event, Hex, Order, Side, Task, UnitId};

use super::{Asked, Run, refused};
use crate::adjudicate::answers;
use crate::adjudicate::batch::{Fault, Item};

impl Run<'_> {
    /// Has every open decision made, by a line, by a standing answer or by default, and what they
    /// held up carried out.
    pub(super) fn settle(&mut self) -> Result<(), Asked> {
        loop {
            while self.queue.front().is_some_and(|item| self.repeats_route(item)) {
                self.queue.pop_front();
            }
            let Some(side) = self.truth().decision().and(self.referee.to_act()) else {
                let half = self.truth().clock().side;
                if !self.referee.go_on() {
                    return Ok(());
                }
                self.speaker = Some(half);
                continue;
            };
            if let Some((item, reply)) = self.take_reply(side) {
                if let Err(cause) = reply.and_then(|order| self.give(order).map_err(refused)) {
                    self.refuse(&item, cause);
                }
                continue;
            }
            let (view, standing) = (self.referee.game().view(), self.referee.standing_answer());
            let is_sound = self.faults.is_empty() && self.referee.wrong_faces().is_empty();
            let is_his = self.asks && self.speaker != Some(side) && is_sound;
            if standing.is_none() && is_his && view.answers().len() > 1 {
                return Err(Asked);
            }
            if let Err(denial) = self.give(standing.unwrap_or_else(|| view.default_order())) {
                self.faults
                    .push(Fault::private(0, Problem::with_file("the record", refused(denial))));
                return Err(Asked);
            }
        }
    }

    /// The next line, if it answers. So may a later one that the decider has meant for this.
    fn take_reply(&mut self, decider: Side) -> Option<(Item, Result<Order, String>)> {
        let view = self.referee.game().view();
        let reply = |item: &Item| {
            answers::reply(view, &item.command)
                .filter(|_| item.owner.is_none_or(|owner| owner == decider))
        };
        if let Some(place) = self.spare.iter().position(|item| reply(item).is_some()) {
            let item = self.spare.remove(place);
            return reply(&item).map(|reply| (item, reply));
        }
        let is_answer = |item: &Item| item.command.order().is_some_and(Order::is_answer);
        let is_meant = |place: usize, item: &Item| {
            let knew_of_it = !self.has_begun && item.origin.is_some();
            place == 0 || knew_of_it || (item.owner.is_some() && is_answer(item))
        };
        let ends_search =
            |item: &&Item| item.is_end() && item.owner.is_none() && item.origin.is_some();
        let near = self.queue.iter().take_while(|item| !ends_search(item)).enumerate();
        let (place, reply) = near
            .filter(|&(place, item)| is_meant(place, item))
            .find_map(|(place, item)| Some((place, reply(item)?)))?;
        Some((self.queue.remove(place)?, reply))
    }

    /// A stack retreats together, so naming the same route for each of its units is harmless.
    fn repeats_route(&self, item: &Item) -> bool {
        let (units, is_same): (Vec<UnitId>, Box<dyn Fn(&[Hex]) -> bool>) = match (
            &item.command,
            item.command.order(),
        ) {
            (_, Some(Order::Retreat { unit, hexes })) => {
                (vec![*unit], Box::new(move |route| route == hexes))
            }
            (Command::Assign(assignment), _) if assignment.retires => (
                assignment.units.clone(),
                Box::new(
                    |route| matches!((assignment.tasks.last(), route.last()), (Some(Task::March { to, .. }), Some(end)) if to.contains(end)),
                ),
            ),
            _ => return false,
        };
        let has_all = |party: &[UnitId]| units.iter().all(|unit| party.contains(unit));
        let chosen = matches!(self.truth().decision(), Some(Decision::Retreat(driven))
            if driven.parties.iter().any(|party| party.chosen && has_all(&party.units) && is_same(&party.hexes)));
        let taken = |event: &Event| {
            matches!(event, Event::Retreated { legs, .. }
                if has_all(&event.units()) && is_same(&legs.iter().map(|leg| leg.hex).collect::<Vec<_>>()))
        };
        chosen
            || self
                .referee
                .record()
                .entries()
                .last()
                .is_some_and(|entry| entry.events.iter().any(taken))
    }
}
