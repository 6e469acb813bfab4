//! Answering a decision: which way to retreat, and how to give up.

use skedaddle_rules::{Decision, Driven, Order, Position, Rearguard, Route, UnitId};

use super::Staff;
use crate::features::{Viewpoint, flag, guess, key_of, part, scaled};
use crate::judgment::{Matter, ONE, Offer};
use crate::plan::appreciate;
use crate::reckoning::steps;
use crate::situation::USUAL;

/// The most ends of a retreat that are weighed.
const MOST_ENDS: usize = 16;

impl Staff {
    /// None leaves it to the default.
    pub fn answer(&mut self, position: &Position, decision: &Decision) -> Option<Order> {
        match decision {
            &Decision::HomePort { unit } => self.choose_port(position, unit),
            Decision::GiveUp { units, .. } => self.give_up(position, units),
            Decision::Retreat(driven) => self.retreat(position, driven),
            _ => None,
        }
    }

    /// A decision mostly falls in the enemy's half, when the last survey is out of date.
    fn look_again(&mut self, position: &Position, unit: UnitId) {
        if self.surveyed.replace(position.clock()) != Some(position.clock()) {
            let side = position.scenario()[unit].side;
            appreciate(position, side, &mut self.situation, &mut self.intentions, None);
        }
    }

    fn retreat(&mut self, position: &Position, driven: &Driven) -> Option<Order> {
        let party = driven.waiting().next()?;
        let (retreat, unit) = (driven.retreat(position)?, *party.units.first()?);
        // They come cheapest first.
        let mut routes: Vec<Route> = Vec::new();
        for route in retreat.routes(unit, party.overriding, None) {
            let is_new = routes.iter().all(|other| retreat.end(other) != retreat.end(&route));
            if is_new
                && routes.len() < MOST_ENDS
                && party.units.iter().all(|&id| retreat.survives(id, &route))
            {
                routes.push(route);
            }
        }
        if routes.len() < 2 {
            return None;
        }
        self.look_again(position, unit);
        let situation = &self.situation;
        let view = Viewpoint::new(position, situation, unit);
        let march = position.allowance(unit);
        let depth = |hex| i32::from(situation.home.at(hex));
        for (key, route) in (0..).zip(&routes) {
            let end = retreat.end(route);
            let lost: i32 = party
                .units
                .iter()
                .map(|&id| situation.size(i64::from(retreat.loss(id, route).0) * 4))
                .sum();
            let steps = route.hexes().zip([driven.from].into_iter().chain(route.hexes()));
            let debt: u16 = steps
                .filter_map(|(to, from)| position.map().link(from, to))
                .map(|link| position.rules().step_cost(link))
                .sum();
            let features = [
                guess(i16::from(key == 0) * 2) - scaled(lost, USUAL),
                flag(key == 0),
                scaled(lost, USUAL),
                scaled(depth(driven.from) - depth(end), march),
                scaled(debt.saturating_sub(march), march),
                flag(debt >= march * 2),
                flag(retreat.is_exit(end)),
                flag(!position.has_room(unit, end)),
            ];
            self.chooser.offers.push(Offer::new(key_of(end), [&features, &view.place(end)]));
        }
        let key = self.choose(position, Matter::Retreat, unit)?;
        let route = routes.iter().find(|route| key_of(retreat.end(route)) == key)?;
        Some(Order::Retreat { unit, hexes: route.hexes().collect() })
    }

    /// A surrender loses the men who might have run, and costs their captors a march.
    fn give_up(&mut self, position: &Position, units: &[UnitId]) -> Option<Order> {
        let first = *units.first()?;
        self.look_again(position, first);
        let (scenario, situation) = (position.scenario(), &self.situation);
        let captors = Rearguard::around(position, first).captors(position);
        let is_chased = |&id: &UnitId| {
            let reaches = |&captor: &UnitId| {
                position.distance(position[captor].hex(), position[id].hex())
                    <= steps(position, captor) + 3
            };
            !units.contains(&id) && captors.iter().any(reaches)
        };
        let spared: i32 = position
            .on_map(scenario.withdrawing)
            .filter(is_chased)
            .map(|id| situation.sizes[id.index()].worth)
            .sum();
        let runs =
            |&id: &UnitId| i64::from((position[id].men() - position.skedaddle_loss(id, 3)).0);
        let runaways = situation.size(
            units.iter().map(runs).sum::<i64>() * i64::from(scenario.rules.score.stragglers) / 40,
        );
        let features = [
            guess(-2) - scaled(runaways, USUAL),
            ONE,
            scaled(runaways, USUAL),
            part(spared, runaways * 8 + 1),
            part(captors.iter().map(|id| situation.sizes[id.index()].strength).sum(), USUAL * 2),
        ];
        self.chooser.offers.push(Offer::new(0, [&[0]]));
        self.chooser.offers.extend((spared > 0).then(|| Offer::new(1, [&features])));
        (self.choose(position, Matter::GiveUp, first)? == 1).then_some(Order::Surrender(first))
    }
}
