//! An order that is being put together, and what may come next. It is shown only a side's view.

use skedaddle_rules::{Hex, Order, Position, Side, UnitId};

use crate::actions::{Action, Keyword, spell};

const CONFIRM: Action = Action::Keyword(Keyword::Confirm);
pub const END: Action = Action::Keyword(Keyword::End);

#[derive(Clone, Default)]
pub struct PartialOrder {
    pub chosen: Vec<Action>,
    /// Each of these leads to at least one legal order.
    pub next: Vec<Action>,
    /// The chosen unit's orders that begin with what is chosen. Marches are kept apart, and an
    /// attack is listed with its leader alone.
    orders: Vec<(Vec<Action>, Order)>,
    /// Where it can march, and where by force.
    marches: [Vec<Hex>; 2],
}

impl PartialOrder {
    /// Starts afresh, for the side that must speak.
    pub fn begin(&mut self, view: &Position, side: Side) {
        self.offer_only_the_end();
        if view.decision().is_some() {
            self.next.clear();
        }
        self.next.extend(
            view.scenario().army(side).filter(|&unit| can_act(view, unit)).map(Action::Unit),
        );
    }

    pub fn offer_only_the_end(&mut self) {
        self.chosen.clear();
        self.next.clear();
        self.next.push(END);
    }

    /// Takes one of the [`next`](Self::next) actions, and gives the order if that completes it.
    pub fn add(&mut self, view: &Position, action: Action) -> Option<Order> {
        if action != CONFIRM {
            self.chosen.push(action);
        }
        self.next.clear();
        let whole = match self.chosen[..] {
            [END] => Some(Order::End),
            [
                Action::Unit(unit),
                Action::Keyword(verb @ (Keyword::March | Keyword::ForceMarch)),
                ref rest @ ..,
            ] => {
                let forced = verb == Keyword::ForceMarch;
                if let [Action::Hex(to)] = *rest {
                    return Some(Order::March { unit, to, forced });
                }
                self.next
                    .extend(self.marches[usize::from(forced)].iter().copied().map(Action::Hex));
                None
            }
            [Action::Unit(_), Action::Keyword(Keyword::Attack), Action::Hex(hex), ..] => {
                Some(self.attack(view, hex))
            }
            [Action::Unit(unit)] => {
                self.choose(view, unit);
                self.narrow()
            }
            _ => self.narrow(),
        };
        if whole.is_some() && !self.next.is_empty() && action != CONFIRM {
            self.next.push(CONFIRM);
            return None;
        }
        whole
    }

    fn choose(&mut self, view: &Position, unit: UnitId) {
        self.orders.clear();
        self.orders
            .extend(orders(view, unit).filter_map(|order| Some((spell(&order, view)?, order))));
        self.marches = [false, true].map(|forced| view.marches(unit, forced));
        let verbs = [Keyword::March, Keyword::ForceMarch].into_iter().zip(&self.marches);
        self.next.extend(
            verbs.filter(|(_, hexes)| !hexes.is_empty()).map(|(verb, _)| Action::Keyword(verb)),
        );
    }

    /// Offers what the listed orders have next, and gives the one that has no more.
    fn narrow(&mut self) -> Option<Order> {
        self.orders.retain(|(spelling, _)| spelling.starts_with(&self.chosen));
        let mut whole = None;
        for (spelling, order) in &self.orders {
            match spelling.get(self.chosen.len()) {
                None => whole = Some(order.clone()),
                Some(action) if !self.next.contains(action) => self.next.push(*action),
                Some(_) => {}
            }
        }
        whole
    }

    /// Offers whoever else could join in. There are too many combinations to list.
    fn attack(&mut self, view: &Position, hex: Hex) -> Order {
        let units: Vec<UnitId> = self.units().collect();
        let joins = |&unit: &UnitId| {
            view.check(&Order::Attack { units: [&units[..], &[unit]].concat(), hex }).is_ok()
        };
        self.next.extend(view.attackers(view.clock().side, hex).filter(joins).map(Action::Unit));
        Order::Attack { units, hex }
    }

    /// The units chosen so far.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.chosen.iter().filter_map(|action| match *action {
            Action::Unit(unit) => Some(unit),
            _ => None,
        })
    }
}

fn can_act(view: &Position, unit: UnitId) -> bool {
    if view.decision().is_some() {
        return !view.answers_for(unit).is_empty();
    }
    if !view[unit].on_map() {
        return false;
    }
    // One step is far cheaper to find than a whole reach, and nearly always settles it.
    let marches = |forced| {
        let mut steps = view.map().links(view[unit].hex()).iter();
        view.points_left(unit, forced).is_ok()
            && (steps.any(|link| view.check(&Order::March { unit, to: link.to, forced }).is_ok())
                || !view.marches(unit, forced).is_empty())
    };
    marches(false) || marches(true) || orders(view, unit).next().is_some()
}

/// A unit's legal orders, but for marches and joint attacks.
fn orders(view: &Position, unit: UnitId) -> impl Iterator<Item = Order> {
    let is_answer = view.decision().is_some();
    let mut orders = if is_answer { view.answers_for(unit) } else { view.options(unit) };
    orders.retain(|order| order.units().len() == 1);
    if let Some(berth) = view[unit].passage.berth.filter(|_| !is_answer) {
        let places = (1..).zip(view.queue(berth.site)).filter(|&(_, holder)| holder != unit);
        orders.extend(places.map(|(place, _)| Order::Queue { unit, place }));
    }
    orders.into_iter().filter(move |order| is_answer || view.check(order).is_ok())
}
