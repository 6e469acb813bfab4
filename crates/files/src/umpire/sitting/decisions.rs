//! The decisions that come up in a sitting, and the answers that are left standing for them.

use skedaddle_rules::{Decision, Event, Order, Side, UnitId};

use super::{Asked, Umpire, refused};
use crate::Problem;
use crate::record::desk::{Answer, Command, StandingAnswer};
use crate::umpire::answers;
use crate::umpire::docket::{Fault, Item};

impl Umpire<'_> {
    pub(super) fn take_standing(&mut self) {
        while let Some(item) = self.docket.pop_front_if(|item| item.is_standing()) {
            let scenario = self.record.scenario();
            self.desk.tasks.retain(|&(unit, _)| !item.command.cancels(unit, scenario));
            let (side, units, new) = match item.command {
                Command::Standing(new) => (new.side, new.units.clone(), Some(new)),
                Command::Cancel { side, units } => (side, units, None),
                _ => continue,
            };
            let is_retreat =
                |standing: &StandingAnswer| matches!(standing.answer, Answer::Toward(_));
            self.desk.answers.retain_mut(|old| {
                if old.side != side
                    || new.as_ref().is_some_and(|new| is_retreat(new) != is_retreat(old))
                {
                    return true;
                }
                if units.is_empty() || old.units.is_empty() {
                    return !units.is_empty() || (new.is_some() && !old.units.is_empty());
                }
                old.units.retain(|unit| !units.contains(unit));
                !old.units.is_empty()
            });
            self.desk.answers.extend(new);
        }
    }

    /// Has every open decision made: by a line, by a standing answer, or by default.
    pub fn settle(&mut self) -> Result<(), Asked> {
        loop {
            while self.docket.front().is_some_and(|item| self.repeats_route(item)) {
                self.docket.pop_front();
            }
            let Some(side) = self.game.position().decision().and(self.game.position().to_act())
            else {
                return Ok(());
            };
            if let Some((item, reply)) = self.take_reply(side) {
                if let Err(cause) = reply.and_then(|order| self.give(&order).map_err(refused)) {
                    self.refuse(&item, cause);
                }
                continue;
            }
            let view = self.game.view();
            let standing =
                answers::standing(view, &self.desk).filter(|order| view.check(order).is_ok());
            let is_his = self.terms.asks && self.speaker != Some(side) && self.faults.is_empty();
            if standing.is_none() && is_his && view.answers().len() > 1 {
                return Err(Asked);
            }
            let order = standing.unwrap_or_else(|| view.default_order());
            if let Err(refusal) = self.give(&order) {
                self.faults
                    .push(Fault::private(0, Problem::with_file("the record", refused(refusal))));
                return Err(Asked);
            }
        }
    }

    /// The next line, if it answers. So may a later one that the decider has meant for this.
    fn take_reply(&mut self, decider: Side) -> Option<(Item, Result<Order, String>)> {
        let view = self.game.view();
        let reply = |item: &Item| {
            answers::reply(view, &item.command)
                .filter(|_| item.owner.is_none_or(|owner| owner == decider))
        };
        if let Some(place) = self.spare.iter().position(|item| reply(item).is_some()) {
            let item = self.spare.remove(place);
            return reply(&item).map(|reply| (item, reply));
        }
        let is_answer = |item: &Item| {
            item.command.order(view.scenario()).is_some_and(|order| order.is_answer())
        };
        let is_meant = |place: usize, item: &Item| {
            let knew_of_it = !self.has_begun && item.origin.is_some();
            place == 0 || knew_of_it || (item.owner.is_some() && is_answer(item))
        };
        let ends_search =
            |item: &&Item| item.is_end() && item.owner.is_none() && item.origin.is_some();
        let near = self.docket.iter().take_while(|item| !ends_search(item)).enumerate();
        let (place, reply) = near
            .filter(|&(place, item)| is_meant(place, item))
            .find_map(|(place, item)| Some((place, reply(item)?)))?;
        Some((self.docket.remove(place)?, reply))
    }

    /// A stack retreats together, so naming the same route for each of its units is harmless.
    fn repeats_route(&self, item: &Item) -> bool {
        let (units, is_same): (Vec<UnitId>, Box<dyn Fn(&[skedaddle_rules::Hex]) -> bool>) =
            match (&item.command, item.command.order(self.record.scenario())) {
                (_, Some(Order::Retreat { unit, hexes })) => {
                    (vec![unit], Box::new(move |route| route == hexes))
                }
                (Command::Plan(plan), _) if plan.retires => {
                    (plan.units.clone(), Box::new(|route| plan.ends_at(route.last())))
                }
                _ => return false,
            };
        let has_all = |party: &[UnitId]| units.iter().all(|unit| party.contains(unit));
        let chosen = matches!(self.game.position().decision(), Some(Decision::Retreat(driven))
            if driven.parties.iter().any(|party| party.chosen && has_all(&party.units) && is_same(&party.hexes)));
        let taken = |event: &Event| {
            matches!(event, Event::Retreated { legs, .. }
                if has_all(&event.units()) && is_same(&legs.iter().map(|leg| leg.hex).collect::<Vec<_>>()))
        };
        chosen || self.record.entries().last().is_some_and(|entry| entry.events.iter().any(taken))
    }
}
