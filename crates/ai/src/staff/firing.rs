//! Whom to bombard.

use skedaddle_rules::{Hex, Order, Position, Progress, State, UnitId};

use super::Staff;
use crate::features::{flag, guess, key_of, part, scaled};
use crate::judgment::{Matter, ONE, Offer};
use crate::situation::USUAL;
use crate::{Role, legal};

impl Staff {
    pub(super) fn bombard(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let is_busy =
            matches!(self.set.role(unit), Some(Role::Hold(_) | Role::Obstruct(..) | Role::Rest))
                || (self.set.role(unit).is_some() && self.could_leave(position, unit));
        if is_busy
            || super::marching::is_loading(position, unit)
            || position[unit].activity.progress > Progress::Halted
        {
            return None;
        }
        let (side, here) = (position.clock().side, position[unit].hex());
        let enemies = position.near(side.enemy(), here, position.rules().bombardment.range.into());
        let mut hexes: Vec<Hex> = enemies.into_iter().map(|id| position[id].hex()).collect();
        hexes.dedup();
        hexes.retain(|&hex| legal(position, Order::Bombard { unit, hex }).is_some());
        if hexes.is_empty() {
            return None;
        }
        let leaves = self.could_leave(position, unit);
        for &hex in &hexes {
            let target = self.targets.at(position, &self.situation, unit, hex);
            let fire = [2, 4, 6].map(|die| position.barrage(unit, hex, die));
            let attackers = position
                .beside(side, hex)
                .flat_map(|hex| position.stack(hex))
                .filter(|&&id| id != unit);
            let attack: i32 = attackers.map(|id| self.situation.sizes[id.index()].strength).sum();
            let any = |test: &dyn Fn(UnitId) -> bool| {
                flag(position.stack(hex).iter().any(|&id| test(id)))
            };
            let features = [
                guess(if leaves { -4 } else { 2 }),
                ONE,
                flag(leaves),
                scaled(self.situation.size(i64::from(fire[1].fallen.0) * 8), USUAL),
                scaled(fire.iter().filter(|fire| fire.disorders).count() as i64, 3),
                scaled(fire[1].wrecked, 2),
                scaled(target.worth, USUAL * 2),
                part(attack, target.defence),
                flag(target.posted),
                flag(target.queued),
                flag(target.wagons),
                flag(target.unproved),
                any(&|id| position[id].state() == State::Good),
                any(&|id| position[id].strength.guns > 0),
                any(&|id| position.scenario()[id].arm == skedaddle_rules::Arm::Cavalry),
                flag(position.distance(hex, here) == 1),
            ];
            self.chooser.offers.push(Offer::new(key_of(hex), [&features]));
        }
        self.chooser.offers.push(Offer::new(u32::MAX, [&[0]]));
        let key = self.choose(position, Matter::Bombard, unit)?;
        let hex = hexes.into_iter().find(|&hex| key_of(hex) == key)?;
        self.targets.clear();
        Some(Order::Bombard { unit, hex })
    }
}
