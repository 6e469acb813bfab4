//! The answers to an open decision, and what could become of a stack that is attacked.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use skedaddle_ai::{Counsel, weigh_routes};
use skedaddle_rules::{
    Decision, Fate, Hex, Men, Order, Position, Refusal, RetreatKind, Route, UnitId,
};

use crate::app::words::sentence;
use crate::board::notes::priced_ends;

/// Every legal answer to the open decision, the best first.
#[derive(Resource, Debug, Default)]
pub struct Choices {
    pub orders: Vec<Order>,
    /// For a retreat, the route of each order.
    pub routes: Vec<Route>,
    /// And what a commander makes of it.
    pub counsel: Vec<Counsel>,
    pub chosen: usize,
    /// The step of the chosen route whose alternatives are explained.
    pub step: usize,
}

impl Choices {
    pub fn of(position: &Position) -> Self {
        let Some(Decision::Retreat(driven)) = position.decision() else {
            return Self { orders: position.answers(), ..Self::default() };
        };
        let Some((retreat, party)) = driven.retreat(position).zip(driven.waiting().next()) else {
            return Self::default();
        };
        // A route is open to the party if any of it survives, so one unit's answers hold them all.
        let orders = party
            .units
            .iter()
            .map(|&unit| position.answers_for(unit))
            .max_by_key(Vec::len)
            .unwrap_or_default();
        let routed = orders.into_iter().filter_map(|order| {
            let Order::Retreat { unit, hexes } = &order else { return None };
            Some((retreat.check(*unit, hexes, party.overriding).ok()?, order))
        });
        let (routes, orders): (Vec<_>, Vec<_>) = routed.unzip();
        let counsel = weigh_routes(position, retreat, &party.units, &routes);
        let mut ranked: Vec<_> = counsel.into_iter().zip(routes.into_iter().zip(orders)).collect();
        ranked.sort_by_key(|(counsel, _)| counsel.cost);
        let (counsel, (routes, orders)) = ranked.into_iter().unzip();
        Self { orders, routes, counsel, ..Self::default() }
    }

    /// What is risky about the chosen route.
    pub fn warnings(&self) -> impl Iterator<Item = &'static str> {
        let counsel = self.counsel.get(self.chosen).into_iter();
        let risks = counsel.flat_map(|counsel| {
            [
                (counsel.cut_off, "It ends behind the enemy, where it may be cut off."),
                (counsel.displaces, "It ends in a full hex, so friends will have to make room."),
            ]
        });
        risks.filter(|&(holds, _)| holds).map(|(_, words)| words)
    }

    pub fn order(&self) -> Option<&Order> {
        self.orders.get(self.chosen)
    }

    pub fn route(&self) -> Option<&Route> {
        self.routes.get(self.chosen)
    }

    /// Where an answer leaves its units.
    pub fn end(&self, choice: usize) -> Option<Hex> {
        match self.orders.get(choice)? {
            Order::Retreat { hexes, .. } => hexes.last().copied(),
            Order::Deploy { to, .. } => Some(*to),
            _ => None,
        }
    }

    /// The answers that end in a hex, best first.
    pub fn ending_at(&self, hex: Option<Hex>) -> Vec<usize> {
        (0..self.orders.len()).filter(|&choice| self.end(choice) == hex).collect()
    }

    pub fn choose(&mut self, choice: usize) {
        self.chosen = choice.min(self.orders.len().saturating_sub(1));
        self.step = 0;
    }

    /// Goes to the next answer, or the previous one.
    pub fn cycle(&mut self, forward: bool) {
        let count = self.orders.len().max(1);
        self.choose((self.chosen + if forward { 1 } else { count - 1 }) % count);
    }

    /// Why the open decision cannot end in a hex.
    pub fn why_not(&self, position: &Position, hex: Hex) -> String {
        let Some(Decision::Retreat(driven)) = position.decision() else {
            let deploying = matches!(position.decision(), Some(Decision::Deploy { .. }));
            return sentence(if deploying {
                Refusal::BadDeployment
            } else {
                Refusal::DecisionOpen
            });
        };
        let reason =
            driven.retreat(position).zip(driven.waiting().next()).and_then(|(retreat, party)| {
                // The shortest legal beginning that comes beside the hex shows what stops it there.
                let routes = self.route().into_iter().chain(&self.routes);
                let beginnings = routes.flat_map(|route| {
                    (0..=route.legs().len())
                        .map(|length| route.hexes().take(length).collect::<Vec<_>>())
                });
                let mut way = beginnings
                    .filter(|way| position.distance(*way.last().unwrap_or(&driven.from), hex) == 1)
                    .min_by_key(Vec::len)?;
                way.push(hex);
                retreat.check(party.units[0], &way, party.overriding).err()
            });
        reason.map_or(format!("No legal route comes near {hex}."), |refusal| {
            format!("Not to {hex}: {refusal}.")
        })
    }

    /// Whether it is a retreat whose advised route costs nothing and has no warning.
    pub fn is_free(&self) -> bool {
        self.route().is_some_and(|route| route.loss_steps() == 0)
            && self.warnings().next().is_none()
    }

    /// Whether it is a retreat in which every route costs the same.
    pub fn is_indifferent(&self) -> bool {
        self.routes.first().is_some_and(|first| {
            self.routes.iter().all(|route| route.loss_steps() == first.loss_steps())
        })
    }
}

/// What a retreat or a rout would do to a stack as it now stands.
pub struct Outlook {
    pub fates: Vec<(UnitId, Fate)>,
    /// Each hex in which it could end, with the least that getting there costs each unit.
    pub ends: BTreeMap<Hex, Men>,
    /// The men that it would lose by its best routes.
    pub loss: Men,
}

impl Outlook {
    pub fn of(position: &Position, from: Hex, attacker: Hex, kind: RetreatKind) -> Option<Self> {
        let retreat = position.retreat(from, attacker, kind).ok()?;
        let fates = retreat.fates(None);
        let mut ends = BTreeMap::new();
        let mut loss = Men::NONE;
        for (unit, fate) in &fates {
            let Fate::Retreats { route, overriding } = fate else {
                loss += position[*unit].men();
                continue;
            };
            loss += retreat.loss(*unit, route);
            for (end, price) in
                priced_ends(retreat, *unit, &retreat.routes(*unit, *overriding, None))
            {
                ends.entry(end).or_insert(price);
            }
        }
        Some(Self { fates, ends, loss })
    }
}
