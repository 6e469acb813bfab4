//! What can be ordered. The window, bots and the random commander all get their lists here.
//! Under fog each list is made from the view of the side that must speak.

use crate::rulebook::{embarkation, rearguard, retreat, stacking};
use crate::{Decision, Hex, Order, Position, Reach, UnitId};

impl Position {
    /// Every legal order but the marches, the default first. With a decision open, those are its
    /// [answers](Self::answers). An attack is listed for each unit alone, and for each leading
    /// all who can join in.
    pub fn orders(&self) -> Vec<Order> {
        if let Some(view) = self.speakers_view() {
            return view.orders();
        }
        if self.decision().is_some() {
            return self.answers();
        }
        let options = self.on_map(self.clock().side).flat_map(|unit| self.options(unit));
        [Order::End].into_iter().chain(options).filter(|order| self.check(order).is_ok()).collect()
    }

    /// The orders, marches apart, that bear on a unit as it stands. [`check`](Self::check) says
    /// whether each is legal now, so that a button can say why it is not.
    pub fn options(&self, unit: UnitId) -> Vec<Order> {
        let mut options = Order::options(self, unit);
        options.sort_by_key(Order::target);
        options
    }

    /// Every hex in which a unit could end a march that is ordered now.
    pub fn marches(&self, unit: UnitId, forced: bool) -> Vec<Hex> {
        if let Some(view) = self.speakers_view() {
            return view.marches(unit, forced);
        }
        let march = Order::March { unit, to: self[unit].hex(), forced };
        if self.may_speak(&march).is_err() {
            return Vec::new();
        }
        Reach::of(self, unit, forced, |reach| {
            reach.hexes().map(|(hex, _)| hex).filter(|&hex| self.can_make_room(unit, hex)).collect()
        })
    }

    /// The answers to the open decision, the default first. Where parties retreat apart, these
    /// are the answers of the first that has yet to choose.
    pub fn answers(&self) -> Vec<Order> {
        if let Some(view) = self.speakers_view() {
            return view.answers();
        }
        let others = match self.decision() {
            None => return Vec::new(),
            Some(Decision::Retreat(driven)) => {
                let party = driven.waiting().take(1).flat_map(|party| &party.units);
                party.flat_map(|&unit| self.answers_for(unit)).collect()
            }
            Some(Decision::GiveUp { units, .. }) => {
                units.iter().take(1).flat_map(|&unit| self.answers_for(unit)).collect()
            }
            Some(Decision::Deploy { .. }) => stacking::answers(self),
            Some(&Decision::HomePort { unit }) => self.answers_for(unit),
        };
        let default = self.default_order();
        let others = others.into_iter().filter(|order: &Order| *order != default);
        std::iter::once(default.clone()).chain(others).collect()
    }

    /// The answers to the open decision that name one unit, its best first.
    pub fn answers_for(&self, unit: UnitId) -> Vec<Order> {
        if let Some(view) = self.speakers_view() {
            return view.answers_for(unit);
        }
        match self.decision() {
            Some(Decision::Retreat(driven)) => retreat::answers(self, driven, unit),
            Some(Decision::GiveUp { units, .. }) if units.contains(&unit) => {
                rearguard::answers(unit)
            }
            Some(Decision::Deploy { .. }) => stacking::answers(self)
                .into_iter()
                .filter(|order| order.units() == [unit])
                .collect(),
            Some(Decision::HomePort { unit: first }) if *first == unit => {
                embarkation::answers(self, unit)
            }
            Some(Decision::GiveUp { .. } | Decision::HomePort { .. }) | None => Vec::new(),
        }
    }

    /// The rulebook's answer to the open decision, or [`Order::End`] if none is open.
    pub fn default_order(&self) -> Order {
        self.speakers_view().as_ref().unwrap_or(self).default_answer()
    }

    pub(super) fn default_answer(&self) -> Order {
        let first = |answers: Vec<Order>| answers.into_iter().next();
        let answer = self.decision().and_then(|decision| match decision {
            // The default route is stored, which saves finding them all.
            Decision::Retreat(driven) => driven.waiting().next().and_then(|party| {
                Some(Order::Retreat { unit: *party.units.first()?, hexes: party.hexes.clone() })
            }),
            Decision::GiveUp { units, .. } => first(rearguard::answers(*units.first()?)),
            Decision::Deploy { .. } => first(stacking::answers(self)),
            &Decision::HomePort { unit } => first(embarkation::answers(self, unit)),
        });
        answer.unwrap_or(Order::End)
    }
}
