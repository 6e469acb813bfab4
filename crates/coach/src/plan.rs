//! One side's orders for the rest of a half, worked out without touching the real game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skedaddle_ai::{Commander, Given, Move, Routes, StandingOrders, Veteran, general};
use skedaddle_rules::{Event, Game, Hex, Order, Position, StandingOrder, UnitId};

/// No half has so many orders. It stops a commander who would never end his.
const MOST_ORDERS: usize = 5000;

/// Orders in their sequence, each with what came of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan(pub Vec<Move>);

impl Plan {
    /// What the general would do from a side's view.
    pub fn of_general(view: &Position) -> Self {
        Self::of_commander(view, general(0, 100))
    }

    pub(crate) fn of_commander(view: &Position, mut commander: Box<dyn Commander>) -> Self {
        Self::rehearse(view, |view| Some(commander.order(view)))
    }

    /// What a side's standing orders will come to as its half ends.
    pub fn of_standing_orders(view: &Position, orders: Vec<StandingOrder>) -> Self {
        let mut staff = StandingOrders::of(view, orders.clone(), Given::Earlier, Routes::default())
            .beside(orders);
        Self::rehearse(view, |view| staff.next_order(view))
    }

    /// Some orders in the strict form, as far as they can be given.
    pub fn of_lines(view: &Position, lines: &[String]) -> Self {
        let mut orders = lines.iter().filter_map(|line| Order::read(line, view.scenario()).ok());
        Self::rehearse(view, |view| orders.find(|order| view.check(order).is_ok()))
    }

    /// Plays a half with only what is seen on the map, with prompt leaders and middling dice.
    fn rehearse(view: &Position, mut next: impl FnMut(&Position) -> Option<Order>) -> Self {
        let mut scenario = view.scenario().clone();
        Arc::make_mut(&mut scenario).rules.command.leaders = false;
        let mut game = Game::from_position(Position::new(scenario, view.snapshot().clone()), 0);
        // It would otherwise end at once if no enemy were in sight.
        game.set_umpired(true);
        let mut moves = Vec::new();
        while game.position().to_act().is_some() && moves.len() < MOST_ORDERS {
            let order = match game.position().decision() {
                Some(_) => Some(Veteran::default().order(game.view())),
                // A commander makes his plans at the first, and should know that leaders may be late.
                None => next(if moves.is_empty() { view } else { game.view() }),
            };
            game.give_dice(&[4, 4]);
            let Some(order) =
                order.filter(|order| *order != Order::End && game.apply(order).is_ok())
            else {
                break;
            };
            moves.push(Move { order, events: game.events().to_vec() });
        }
        Self(moves)
    }

    /// The orders to one unit, without answers to decisions.
    pub fn orders(&self, unit: UnitId) -> impl Iterator<Item = &Order> {
        let orders = self.0.iter().map(|given| &given.order);
        orders.filter(move |order| !order.is_answer() && order.units().contains(&unit))
    }

    /// The hexes that a unit marches through, from the one that it leaves. None if it stays.
    pub fn way(&self, unit: UnitId) -> Vec<Hex> {
        let mut way = Vec::new();
        for event in self.0.iter().flat_map(|given| &given.events) {
            if let Event::Marched { unit: marcher, path, .. } = event
                && *marcher == unit
            {
                way.extend(path);
            }
        }
        way.dedup();
        way
    }

    /// Its orders in the strict form.
    pub fn lines(&self, view: &Position) -> Vec<String> {
        let orders = self.0.iter().filter(|given| !given.order.is_answer());
        orders.map(|given| given.order.write(view.scenario())).collect()
    }
}
