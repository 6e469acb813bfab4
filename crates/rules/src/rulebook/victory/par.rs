//! What an army is worth, and the score that it has to beat.

use crate::{Arm, Decimal, Mode, Scenario, Side, UnitId};

impl Scenario {
    /// What a unit's guns and wagons are worth, in men.
    pub fn materiel(&self, unit: UnitId, guns: u32) -> i64 {
        let table = &self.rules.score;
        let formation = &self[unit];
        let wagons = if formation.arm == Arm::Train { formation.brigades } else { 0 };
        i64::from(guns) * i64::from(table.gun) + i64::from(wagons) * i64::from(table.train)
    }

    /// The worth, in men, that makes 100 points: the scenario's own, or else the withdrawing
    /// army's at the start.
    pub fn worth(&self) -> i64 {
        let worth = |id: UnitId| i64::from(self[id].men.0) + self.materiel(id, self[id].guns);
        let army = || self.army(self.withdrawing).map(worth).sum();
        self.victory.worth.map_or_else(army, i64::from).max(1)
    }

    /// The score that the withdrawing side must beat: the scenario's own, or else a share of the
    /// best that its ways out would allow with no enemy.
    pub fn par(&self) -> Decimal {
        self.victory.par.unwrap_or_else(|| {
            let table = &self.rules.score;
            let stay = i64::from(table.left_behind) * 1000;
            let leave = self.best_escape();
            let best = if leave > stay { leave * i64::from(table.par) / 100 } else { stay };
            Decimal::from_thousandths(best.max(stay))
        })
    }

    /// The best score for leaving, in thousandths, with the army taken as one mass.
    fn best_escape(&self) -> i64 {
        let side = self.withdrawing;
        let table = &self.rules.score;
        let [whole, bare, ashore] =
            [table.good_order, table.without_equipment, table.left_behind].map(i64::from);
        if !self.map.exits(side).is_empty() {
            return whole * 1000;
        }
        let sites = self.map.sites().iter().filter(|_| side == Side::Union);
        let lift = |kind| -> i64 {
            let sites = sites.clone().filter(|site| site.kind == kind).count() as i64;
            self.lift(kind, 0).thousandths().saturating_mul(sites)
        };
        let demand = |mode| {
            self.army(side)
                .map(|id| self.shipping_value(id, mode).thousandths())
                .sum::<i64>()
                .max(1)
        };
        let share = |lift: i64, mode| (lift.saturating_mul(1000) / demand(mode)).min(1000);
        let equipped = share(lift(crate::SiteKind::Port), Mode::WithEquipment);
        let unequipped =
            share(lift(crate::SiteKind::Beach), Mode::WithoutEquipment).min(1000 - equipped);
        equipped * whole + unequipped * bare + (1000 - equipped - unequipped) * ashore
    }
}
