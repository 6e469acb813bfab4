//! Which attacks to make, with whom, and when to advance.

use skedaddle_rules::{Arm, Fate, Hex, Order, Position, Progress, RetreatKind, State, UnitId};

use super::marching::is_loading;
use super::{Duty, Staff};
use crate::features::{Viewpoint, flag, guess, key_of, part, scaled};
use crate::judgment::{Matter, ONE, Offer};
use crate::reckoning::halves_left;
use crate::situation::USUAL;
use crate::{Role, legal};

impl Staff {
    /// Weighs each stack that could be attacked, the likeliest first, until one is.
    pub(super) fn attack(&mut self, position: &Position) -> Option<Order> {
        let side = position.clock().side;
        let is_ready = |&&id: &&UnitId| {
            position[id].on_map() && position[id].activity.progress <= Progress::Halted
        };
        let fronts = self.situation.units.iter().filter(is_ready).map(|&id| position[id].hex());
        let mut hexes: Vec<Hex> =
            fronts.flat_map(|hex| position.beside(side.enemy(), hex)).collect();
        hexes.sort_unstable();
        hexes.dedup();
        hexes.retain(|hex| !self.weighed.contains(hex));
        let mut chances: Vec<_> = hexes
            .into_iter()
            .filter_map(|hex| {
                let force = self.led(position, hex, self.attackers(position, hex), false)?;
                let is_ordered =
                    force.iter().any(|&id| self.set.role(id) == Some(Role::Assault(hex)));
                Some(((is_ordered, position.odds(&force, hex).shift), hex, force))
            })
            .collect();
        chances.sort_by_key(|&(rank, hex, _)| (rank, hex));
        while let Some(((is_ordered, _), hex, all)) = chances.pop() {
            self.weighed.push(hex);
            let Some(units) = self.choose_force(position, hex, all, is_ordered) else { continue };
            // If a leader is late, the rest may still go in.
            if units.iter().any(|&id| position.leader_to_urge(id).is_some()) {
                self.weighed.pop();
            }
            self.duties.extend([Duty::Attack, Duty::Exploit(hex)]);
            self.duties.extend(units.iter().rev().map(|&id| Duty::Advance(id)));
            return Some(Order::Attack { units, hex });
        }
        None
    }

    fn attackers(&self, position: &Position, hex: Hex) -> Vec<UnitId> {
        let is_free = |&id: &UnitId| {
            let is_willing = match self.set.role(id) {
                Some(Role::Assault(target)) => {
                    target == hex || position.may_attack(id, target).is_err()
                }
                Some(Role::Rest | Role::Pin(_) | Role::Obstruct(..) | Role::Hold(_)) => false,
                Some(Role::Withdraw | Role::Exit(_) | Role::Embark(..)) => {
                    !self.could_leave(position, id)
                }
                _ => !is_loading(position, id),
            };
            is_willing && !self.bound.contains(&id) && position.may_attack(id, hex).is_ok()
        };
        position
            .beside(position.clock().side, hex)
            .flat_map(|hex| position.stack(hex))
            .copied()
            .filter(is_free)
            .collect()
    }

    /// Whether fighting would cost a unit its place in a queue, or its chance to leave in this half.
    pub(super) fn could_leave(&self, position: &Position, unit: UnitId) -> bool {
        self.situation.withdrawing
            && (position[unit].queued() || self.leaving(position, unit).is_some())
    }

    /// Whether it could leave now, and would be too late after a turn's delay.
    fn must_leave(&self, position: &Position, unit: UnitId) -> bool {
        let left = halves_left(position, position.clock().side);
        let schedule = &self.situation.schedules[unit.index()];
        let is_kept_ashore = matches!(schedule.role, Role::Embark(..))
            && position.would_be_kept_ashore(unit, position[unit].hex());
        self.could_leave(position, unit)
            && (left * 100 - 99..=left * 100).contains(&schedule.leaves.max(-99))
            && !is_kept_ashore
    }

    /// The same units with a main attacker first: the one nearest home, or else the farthest, since
    /// the enemy must retreat away from it.
    fn led(
        &self,
        position: &Position,
        hex: Hex,
        mut units: Vec<UnitId>,
        from_behind: bool,
    ) -> Option<Vec<UnitId>> {
        let scenario = position.scenario();
        let is_token = |id| position.is_token(&[id], position.stack(hex));
        units.sort_by_key(|&id| {
            let depth = i32::from(self.situation.home.at(position[id].hex()));
            (
                scenario[id].arm == Arm::Artillery,
                is_token(id),
                if from_behind { -depth } else { depth },
            )
        });
        (scenario[*units.first()?].arm != Arm::Artillery).then_some(units)
    }

    fn choose_force(
        &mut self,
        position: &Position,
        hex: Hex,
        all: Vec<UnitId>,
        is_ordered: bool,
    ) -> Option<Vec<UnitId>> {
        let side = position.clock().side;
        let is_needed_elsewhere = |id: UnitId| {
            let pins = position.scenario()[id].arm == Arm::Cavalry && !self.situation.withdrawing;
            self.could_leave(position, id)
                || position[id].posted()
                || pins
                || position.held_beside(side.enemy(), position[id].hex()) > 1
        };
        let spare = all.iter().copied().filter(|&id| !is_needed_elsewhere(id)).collect();
        let turned = self
            .led(position, hex, all.clone(), true)
            .filter(|force| position[force[0]].hex() != position[all[0]].hex());
        let fewer = self
            .led(position, hex, spare, false)
            .filter(|force| force.len() < all.len() && !is_ordered);
        let leader = all[0];
        let mut forces = [Some(all), turned, fewer];
        for (key, force) in (0..).zip(&forces) {
            let offer = force
                .as_ref()
                .and_then(|force| self.attack_offer(position, key_of(hex) * 4 + key, hex, force));
            self.chooser.offers.extend(offer);
        }
        if !is_ordered {
            self.chooser.offers.push(Offer::new(key_of(hex) * 4 + 3, [&[0]]));
        }
        forces.get_mut(self.choose(position, Matter::Attack, leader)? as usize % 4)?.take()
    }

    fn attack_offer(
        &mut self,
        position: &Position,
        key: u32,
        hex: Hex,
        force: &[UnitId],
    ) -> Option<Offer> {
        let (scenario, situation) = (position.scenario(), &self.situation);
        let rules = &scenario.rules;
        let odds = Some(position.odds(force, hex)).filter(|odds| !odds.token)?;
        let target = self.targets.at(position, situation, force[0], hex);
        let chances = if odds.unescorted { [0, 0, 0, 0, 36] } else { odds.chances(rules) };
        let drives = scaled(chances[3] + chances[4], 36);
        let mut losses = [0; 2];
        for (result, chances) in skedaddle_rules::CombatResult::ALL.into_iter().zip(chances) {
            let [own, fallen, prisoners] =
                odds.losses(rules, result).map(|men| i64::from(men.0) * i64::from(chances));
            losses = [losses[0] + own, losses[1] + fallen + prisoners];
        }
        let share = |test: &dyn Fn(UnitId) -> bool| {
            let worth =
                force.iter().filter(|&&id| test(id)).map(|id| situation.sizes[id.index()].worth);
            scaled(worth.sum::<i32>(), USUAL * 2)
        };
        let by_chance =
            |feature: i16| (i32::from(feature) * i32::from(drives) / i32::from(ONE)) as i16;
        let fight = [
            drives * 2 - guess(if situation.withdrawing { 7 } else { 3 }),
            ONE,
            scaled(chances[0], 36),
            drives,
            scaled(chances[4], 36),
            scaled(situation.size(losses[0] / 9), USUAL),
            scaled(situation.size(losses[1] / 9), USUAL),
            scaled(target.worth, USUAL * 2),
            by_chance(scaled(target.worth, USUAL)),
            flag(odds.unescorted),
            flag(odds.confused),
            by_chance(flag(target.posted)),
            by_chance(flag(target.queued)),
            by_chance(flag(target.wagons)),
            flag(target.shaken),
            by_chance(flag(target.horse)),
            by_chance(flag(target.in_the_way)),
            by_chance(part(situation.pressure.at(hex)[4], USUAL * 4)),
            flag(
                !situation.withdrawing
                    && target.open
                    && force.iter().any(|&id| scenario[id].arm == Arm::Cavalry),
            ),
            by_chance(i16::from(situation.traffic[hex][1]) * 2),
            situation.race.at(situation.home.at(hex))[0],
            flag(situation.home.at(hex) == 0),
            share(&|_| true),
            share(&|id| {
                position[id].condition.fatigue.saturating_add(rules.fatigue.attack)
                    >= rules.fatigue.spent
            }),
            share(&|id| self.could_leave(position, id)),
            share(&|id| position[id].posted()),
            share(&|id| scenario[id].arm == Arm::Cavalry),
            share(&|id| position[id].state() != State::Good),
            part(situation.pressure.at(position[force[0]].hex())[0], USUAL * 2),
        ];
        let flight = if drives > ONE / 8 && !odds.unescorted {
            self.flight(position, hex, force[0])
        } else {
            [0; 6]
        };
        // An attack in the dark is made only if it is plainly worth the gamble, and likewise one
        // that would strand an attacker.
        let is_dark = position.is_night() && !odds.unescorted;
        let strands = force.iter().any(|&id| self.must_leave(position, id));
        let leaning = i16::from(is_dark) * -10 + i16::from(strands) * -20;
        Some(Offer::new(key, [&fight, &flight.map(by_chance)]).leaning(leaning * ONE))
    }

    /// What would become of a stack that was driven: the worth that would be taken or lost on the
    /// way, how much nearer home it would end, and whether at a way out, beside one or on the road.
    fn flight(&self, position: &Position, hex: Hex, leader: UnitId) -> [i16; 6] {
        let situation = &self.situation;
        let Ok(retreat) = position.retreat(hex, position[leader].hex(), RetreatKind::Retreat)
        else {
            return [0; 6];
        };
        let (mut taken, mut lost, mut end) = (0, 0, None);
        for (unit, fate) in retreat.fates(None) {
            let is_trapped =
                || position.rearguard(unit).is_some_and(|post| post.trap(position).is_some());
            match fate {
                Fate::Retreats { route, .. } if !is_trapped() => {
                    lost += situation.size(retreat.loss(unit, &route).0.into());
                    end = Some(retreat.end(&route));
                }
                _ => taken += situation.sizes[unit.index()].worth,
            }
        }
        let depth = |hex| i32::from(situation.home.at(hex));
        let step = i32::from(position.rules().march.road);
        [
            scaled(taken, USUAL),
            scaled(lost, USUAL / 4),
            end.map_or(0, |end| scaled(depth(hex) - depth(end), step * 4)),
            flag(end.is_some_and(|end| depth(end) == 0)),
            flag(end.is_some_and(|end| depth(end) <= step * 2)),
            end.map_or(0, |end| {
                i16::from(situation.traffic[end][1]) * 2 + flag(position.map().on_road(end)) / 2
            }),
        ]
    }

    pub(super) fn advance(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let won = position[unit].activity.won.filter(|&hex| position.has_room(unit, hex))?;
        let order = legal(position, Order::Advance(unit))?;
        let situation = &self.situation;
        let place = Viewpoint::new(position, situation, unit).place(won);
        let gain = scaled(
            i32::from(situation.home.at(position[unit].hex())) - i32::from(situation.home.at(won)),
            4,
        );
        let advance = Offer::new(1, [&[gain / 2, ONE, gain], &place]);
        self.chooser.offers.extend([Offer::new(0, [&[0]]), advance]);
        (self.choose(position, Matter::Advance, unit)? == 1).then_some(order)
    }
}
