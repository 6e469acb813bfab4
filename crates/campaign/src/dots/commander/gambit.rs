//! Gambits: set ideas with which a commander opens, as `1-4 march ewell,taylor Luray; 2 burn wagons`.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use skedaddle_rules::dots::{DotId, Order, Position, Theatre};
use skedaddle_rules::{Arm, Side, UnitId, spelling};

/// One side's opening. Each idea is an order that is given in every half of some turns, in which
/// the commander leaves its units alone.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gambit(Vec<Idea>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Idea {
    turns: [u16; 2],
    /// The same order for each of some units.
    orders: Vec<Order>,
}

impl Gambit {
    /// Reads a side's ideas, which have `;` between them, or says what is wrong with one.
    pub fn read(text: &str, theatre: &Theatre, side: Side) -> Result<Self, String> {
        let idea = |line: &str| {
            let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            let (turns, order) = line.split_once(' ').unwrap_or((&line, ""));
            let (first, last) = spelling::turns(turns)
                .ok_or("begin with a turn or a span of them, such as 1 or 1-3")?;
            let orders = Order::read(order, theatre)?;
            let is_own = |order: &Order| {
                !order.is_ruling() && order.unit().is_some_and(|id| theatre.roll[id].side == side)
            };
            if orders.iter().all(is_own) {
                Ok(Idea { turns: [first, last], orders })
            } else {
                Err(format!("that is no order for {side} units"))
            }
        };
        let lines = text.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty());
        lines
            .map(|line| idea(line).map_err(|cause: String| format!("in `{line}`: {cause}")))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Each idea as it is typed.
    pub fn lines(&self, theatre: &Theatre) -> Vec<String> {
        let line = |idea: &Idea| {
            let ids: Vec<&str> = idea.units().iter().map(|&id| &*theatre.roll[id].id).collect();
            let first = idea.orders[0].write(theatre);
            let mut words: Vec<&str> = first.splitn(3, ' ').collect();
            let ids = ids.join(",");
            words[1] = &ids;
            let turns = match idea.turns {
                [first, last] if first == last => first.to_string(),
                [first, last] => format!("{first}-{last}"),
            };
            format!("{turns} {}", words.join(" "))
        };
        self.0.iter().map(line).collect()
    }

    /// Each idea in words.
    pub fn sentences(&self, theatre: &Theatre) -> Vec<String> {
        let sentence = |idea: &Idea| {
            let when = match idea.turns {
                [first, last] if first == last => format!("In turn {first}"),
                [first, last] => format!("In turns {first} to {last}"),
            };
            format!("{when}: {}.", theatre.meaning(&idea.units(), &idea.orders[0]))
        };
        self.0.iter().map(sentence).collect()
    }

    /// This half's orders, and the units that it has work for.
    pub(super) fn half(&self, view: &Position) -> (Vec<Order>, Vec<UnitId>) {
        let turn = view.clock().turn;
        let mut orders: Vec<Order> = Vec::new();
        for idea in self.0.iter().filter(|idea| (idea.turns[0]..=idea.turns[1]).contains(&turn)) {
            // Of two ideas for a unit, the later has it.
            orders.retain(|order| !idea.orders.iter().any(|own| own.unit() == order.unit()));
            orders.extend(idea.orders.iter().cloned());
        }
        let bound = orders.iter().filter_map(Order::unit).collect();
        // A march goes on by night only if it is forced, and slackens if it cannot be.
        orders.retain(|order| {
            !(view.is_night() && matches!(order, Order::March { forced: false, .. }))
        });
        for order in &mut orders {
            let may_force = view.check(order).is_ok() && !view.is_night();
            if let Order::March { forced, .. } = order {
                *forced &= may_force;
            }
        }
        (orders, bound)
    }

    /// One or two ideas, for the probe to try.
    pub(in crate::dots) fn by_chance(start: &Position, side: Side, rng: &mut Rng) -> Option<Self> {
        let count = rng.random_range(1..=2u32);
        (0..count).map(|_| Idea::by_chance(start, side, rng)).collect::<Option<_>>().map(Self)
    }
}

impl Idea {
    fn units(&self) -> Vec<UnitId> {
        self.orders.iter().filter_map(Order::unit).collect()
    }

    fn by_chance(start: &Position, side: Side, rng: &mut Rng) -> Option<Self> {
        let (roll, country) = (start.roll(), start.country());
        let army: Vec<UnitId> = roll.army(side).collect();
        let unit = *army.choose(rng)?;
        let kind = rng.random_range(0..4u32);
        let is_with = |&id: &UnitId| match kind {
            0 => id == unit,
            1 => roll[id].arm == roll[unit].arm,
            2 => start[id].dot() == start[unit].dot(),
            _ => true,
        };
        let units: Vec<UnitId> = army.iter().copied().filter(is_with).collect();
        let is_train = |id: &UnitId| roll[*id].arm == Arm::Train;
        let first = roll[unit].arrives + rng.random_range(0..3u16) * rng.random_range(0..3u16);
        let (length, orders): (u16, Vec<Order>) = match rng.random_range(0..6u32) {
            0 if side == roll.withdrawing => {
                (1, units.into_iter().filter(is_train).map(Order::Burn).collect())
            }
            1 => {
                let order = if side == roll.withdrawing { Order::Rearguard } else { Order::Deploy };
                (
                    rng.random_range(1..=3),
                    units.into_iter().filter(|id| !is_train(id)).take(3).map(order).collect(),
                )
            }
            _ => {
                let from = start.ways_to([start[unit].dot()]);
                let is_near = |&dot: &DotId| {
                    country[dot].halt.is_none()
                        && from.at(dot).is_some_and(|miles| (1..=60).contains(&miles))
                };
                let to = *country.ids().filter(is_near).collect::<Vec<_>>().choose(rng)?;
                let forced = rng.random_ratio(1, 3);
                let pace = u32::from(start.numbers().pace(roll[unit].arm));
                let turns = (from.at(to)? * if forced { 2 } else { 3 }).div_ceil(pace * 2);
                let march =
                    |unit| Order::March { unit, to, via: Vec::new(), forced, together: false };
                (turns.max(1) as u16, units.into_iter().map(march).collect())
            }
        };
        (!orders.is_empty()).then_some(Self { turns: [first, first + length - 1], orders })
    }
}
