//! The one check that decides whether an order is legal, before anything changes.

use super::order_rule::Giver;
use crate::rulebook::require;
use crate::{Hex, Order, Position, Refusal, Status};

impl Position {
    /// Whether an order would be carried out, and if not, why not. Under fog, a side's order is
    /// judged on its own view.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        if let Some(view) = self.speakers_view().filter(|_| !self.is_ruling(order)) {
            return view.check(order);
        }
        self.may_speak(order)?;
        order.check_its_rule(self)
    }

    /// Whether only an umpire could give an order now.
    pub fn is_ruling(&self, order: &Order) -> bool {
        order.is_ruling()
            || (order.form().giver == Giver::DeciderOrUmpire && self.decision().is_none())
    }

    /// What holds for every order: whose turn it is to speak, and about whom.
    pub(super) fn may_speak(&self, order: &Order) -> Result<(), Refusal> {
        require(!self.clock().over, Refusal::GameOver)?;
        for &id in order.units() {
            let unit = self.snapshot.units.get(id.index()).ok_or(Refusal::NoSuchUnit)?;
            // One that is hidden is the enemy's, and is refused as that.
            let hidden = unit.place.status == Status::Hidden && !order.is_ruling();
            require(
                unit.on_map() || hidden || order.form().anywhere,
                Refusal::NotOnMap(unit.place.status),
            )?;
        }
        if let Some(decision) = self.decision() {
            return require(decision.is_answered_by(self, order), Refusal::DecisionOpen);
        }
        let side = self.clock().side;
        match order.form().giver {
            Giver::Side => {
                let own = order.units().iter().all(|&id| self.scenario()[id].side == side);
                require(own, Refusal::OtherSidesHalf(side))
            }
            Giver::Decider => Err(Refusal::NoDecision),
            Giver::Umpire | Giver::DeciderOrUmpire => Ok(()),
        }
    }

    pub(crate) fn has_hex(&self, hex: Hex) -> Result<(), Refusal> {
        require(self.map().contains(hex), Refusal::OffMap(hex))
    }
}
