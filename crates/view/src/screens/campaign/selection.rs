//! The dot that is looked at, the units in hand there, and the march that is being weighed.

use bevy::prelude::Resource;
use skedaddle_rules::dots::{DotId, Event, Field, Game, Order, Position};
use skedaddle_rules::{Arm, Men, UnitId};

const MOST_ROUTES: usize = 3;

#[derive(Resource, Default)]
pub struct Selection {
    pub dot: Option<DotId>,
    pub units: Vec<UnitId>,
    pub forced: bool,
    /// Whether the faster are to keep with the slower, if he has said.
    pub together: Option<bool>,
    pub march: Option<March>,
}

pub struct March {
    /// The different ways to its goal, the shortest first.
    pub routes: Vec<Vec<DotId>>,
    pub chosen: usize,
    /// How many steps the foremost would take in this half.
    pub steps: usize,
    /// What would come of it, as far as is known.
    pub foreseen: Vec<String>,
    /// The fighting strength of each side, in each battle that it would bring on.
    pub battles: Vec<(DotId, [Men; 2])>,
    pub orders: Vec<Order>,
}

impl March {
    pub fn route(&self) -> &[DotId] {
        &self.routes[self.chosen]
    }

    pub fn goal(&self) -> Option<DotId> {
        self.route().last().copied()
    }
}

impl Selection {
    /// A dot, with all there that can be given orders.
    pub fn at(view: &Position, dot: DotId, has_say: bool) -> Self {
        let free = view.at(view.clock().side, dot).filter(|&id| has_say && !view.is_engaged(id));
        Self { dot: Some(dot), units: free.collect(), ..Self::default() }
    }

    /// Unless he has said otherwise, troops keep with their wagons.
    pub fn keeps_together(&self, view: &Position) -> bool {
        let has_wagons = self.units.iter().any(|&id| view.roll()[id].arm == Arm::Train);
        self.units.len() > 1 && self.together.unwrap_or(has_wagons)
    }

    pub fn aim(&mut self, view: &Position, goal: DotId) -> Result<(), String> {
        let routes = self.dot.map(|from| routes(view, from, goal)).unwrap_or_default();
        if routes.is_empty() {
            return Err("No road leads there.".into());
        }
        let (chosen, steps, foreseen, battles, orders) = Default::default();
        self.march = Some(March { routes, chosen, steps, foreseen, battles, orders });
        self.weigh(view);
        Ok(())
    }

    /// Plays the march out, in a game that holds only what the player knows.
    pub fn weigh(&mut self, view: &Position) {
        self.march.take_if(|_| self.units.is_empty());
        let together = self.keeps_together(view);
        let Some(march) = &mut self.march else { return };
        let order = |unit: UnitId| {
            let order = view.march_along(unit, march.route(), self.forced);
            let order = if view.check(&order).is_ok() {
                order
            } else {
                view.march_along(unit, march.route(), false)
            };
            (unit, order.together(together))
        };
        let mut orders: Vec<_> = self.units.iter().copied().map(order).collect();
        // The slowest have the road first. Against the enemy, cavalry leads, and guns and wagons follow.
        let enemy = view.clock().side.enemy();
        let is_held = march.route().iter().take(1).any(|&dot| view.holds(enemy, dot));
        orders.sort_by_key(|(id, order)| {
            let miles = view.miles_left(*id, matches!(order, Order::March { forced: true, .. }));
            if is_held { (!view.can_attack(*id), -miles) } else { (false, miles) }
        });
        let units: Vec<UnitId>;
        (units, march.orders) = orders.into_iter().unzip();

        let (mut game, mut events, mut refusals) =
            (Game::new(view.as_it_seems(), 0), Vec::new(), Vec::new());
        for (order, &unit) in march.orders.iter().zip(&units) {
            match game.apply(order) {
                Ok(()) => events.extend(game.events().iter().map(|seen| seen.event.clone())),
                Err(refusal) => refusals.push(format!("{}: {refusal}.", view.roll()[unit].name)),
            }
        }
        // What follows from an enemy's giving way may turn on dice.
        let is_own = |event: &Event| match event {
            Event::GaveWay { .. } => true,
            Event::Marched { unit, .. }
            | Event::HeldUp { unit, .. }
            | Event::Deployed { unit, .. }
            | Event::Straggled { unit, .. }
            | Event::Fed { unit, .. } => view.roll()[*unit].side != enemy,
            _ => false,
        };
        let (end, route) = (game.position(), march.route().to_vec());
        let steps = |&id: &UnitId| {
            route.iter().position(|&dot| dot == end[id].dot()).map_or(0, |last| last + 1)
        };
        march.steps = units.iter().map(steps).max().unwrap_or(0);
        let strengths = |dot| [enemy.enemy(), enemy].map(|side| end.strength(end.at(side, dot)));
        let met = route
            .iter()
            .filter(|&&dot| units.iter().any(|&id| end[id].dot() == dot && end.is_engaged(id)));
        march.battles = met.map(|&dot| (dot, strengths(dot))).collect();
        let is_held_up = |id: UnitId| {
            events.iter().any(|event| matches!(*event, Event::HeldUp { unit, .. } if unit == id))
        };
        let left: Vec<UnitId> =
            units.iter().copied().filter(|id| steps(id) == 0 && !is_held_up(*id)).collect();
        if !left.is_empty() && refusals.is_empty() {
            refusals.push(format!(
                "{} will not get away in this turn, for want of miles.",
                view.roll().names(&left)
            ));
        }
        march.foreseen = view.theatre().dispatches(events.iter().filter(|event| is_own(event)));
        march.foreseen.extend(refusals);
    }

    /// Each dot that all in hand have the miles for in this half, and whether that takes a forced march.
    pub fn reach(&self, view: &Position) -> Vec<(DotId, bool)> {
        let Some(from) = self.dot.filter(|_| !self.units.is_empty()) else { return Vec::new() };
        let back = view.ways_to([from]);
        let reach = |goal: DotId| {
            let mut route: Vec<DotId> = [goal].into_iter().chain(back.way(goal)).collect();
            route.pop();
            route.reverse();
            let can = |forced| {
                self.units.iter().all(|&id| {
                    let hurries = forced
                        && view.roll()[id].arm != Arm::Train
                        && !view[id].march.late
                        && !view.is_spent(id);
                    view.steps_in_miles(id, &route, hurries) == route.len()
                })
            };
            (!route.is_empty() && can(true)).then(|| (goal, !can(false)))
        };
        view.country().ids().filter_map(reach).collect()
    }
}

/// The shortest way, and the shortest that keep off some part of it.
fn routes(view: &Position, from: DotId, goal: DotId) -> Vec<Vec<DotId>> {
    let country = view.country();
    let without = |closed| {
        let field = Field::new(country, [(goal, 0)], |stretch, _| {
            (Some(stretch) != closed).then(|| view.length(stretch))
        });
        Some((field.at(from)?, field.way(from).collect::<Vec<_>>()))
    };
    let Some((least, shortest)) = without(None) else { return Vec::new() };
    let steps = [from].into_iter().chain(shortest.iter().copied()).zip(&shortest);
    let mut others: Vec<_> =
        steps.filter_map(|(from, &to)| without(country.link(from, to))).collect();
    others.sort();
    others.dedup();
    let others =
        others.into_iter().filter(|&(miles, _)| miles <= 2 * least + 10).map(|(_, route)| route);
    [shortest.clone()].into_iter().chain(others).take(MOST_ROUTES).collect()
}
