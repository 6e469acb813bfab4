//! How a withdrawing unit ends its half: it leaves, posts, breaks off, obstructs, is burned or waits.

use skedaddle_rules::{Arm, Order, Position, Progress, State, UnitId};

use super::Staff;
use crate::features::{flag, guess, part, scaled};
use crate::judgment::{Matter, ONE, Offer};
use crate::reckoning::{can_fight, halves_left, steps};
use crate::{Role, legal};

/// The keys of the options. Each has its own stretch of the features.
const WAIT: u32 = 0;
const LEAVE: u32 = 1;
const POST: u32 = 2;
const BURN: u32 = 3;
const OBSTRUCT: u32 = 4;

/// An option with its rough merit, a flag for its kind, and features that begin at `start`.
fn offer(key: u32, rough: i16, start: usize, features: &[i16]) -> Offer {
    let kinds = [LEAVE, POST, BURN, OBSTRUCT].map(|kind| flag(key == kind));
    Offer::new(key, [&[rough], &kinds, &[0; 32][..start], features])
}

impl Staff {
    pub(super) fn close(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let row = &position[unit];
        let is_train = position.scenario()[unit].arm == Arm::Train;
        if row.activity.progress > Progress::Halted {
            return None;
        }
        let leaving = self.leaving(position, unit);
        let here = row.hex();
        match self.set.role(unit) {
            Some(Role::Rest) => return None,
            Some(Role::Hold(hex)) if hex == here => return legal(position, Order::Rearguard(unit)),
            Some(Role::Obstruct(near, to)) if near == here => {
                return legal(position, Order::Obstruct { unit, to });
            }
            Some(Role::March(hex)) if hex == here => {}
            None | Some(Role::Cover | Role::Screen | Role::Escort(_) | Role::Assault(_)) => {}
            Some(_) if row.posted() => return legal(position, Order::BreakOff(unit)),
            Some(_) if leaving.is_some() || !is_train => return leaving,
            Some(_) => {}
        }
        let is_last_chance = halves_left(position, position.clock().side) == 0;
        if leaving.is_some()
            && (is_last_chance || (row.state() == State::Good && self.situation.menace == 0))
        {
            return leaving;
        }

        self.chooser.offers.push(Offer::new(WAIT, [&[0]]));
        if let Some(order) = &leaving {
            let features = Self::quay(position, unit, order);
            let leaning = flag(!self.situation.is_alert(here)) * 4;
            self.chooser.offers.push(offer(LEAVE, guess(5), 0, &features).leaning(leaning));
        }
        if row.posted() || self.may_post(position, unit) {
            let features = self.post_features(position, unit);
            self.chooser.offers.push(offer(POST, features[0] - guess(3), 5, &features));
        }
        if let Some(features) = is_train.then(|| self.doom(position, unit)).flatten() {
            self.chooser.offers.push(offer(
                BURN,
                features[0] / 2 + features[4] * 2 - guess(11),
                17,
                &features,
            ));
        }
        let defile = self.defile(position, unit);
        if let Some((_, features)) = &defile {
            self.chooser.offers.push(offer(
                OBSTRUCT,
                features[0] - features[1] * 4 - guess(1),
                22,
                features,
            ));
        }
        match self.choose(position, Matter::Close, unit)? {
            POST if self.dares(position, unit) => {
                self.roles.push((unit, Role::Cover));
                (!row.posted()).then(|| legal(position, Order::Rearguard(unit)))?
            }
            _ if row.posted() => legal(position, Order::BreakOff(unit)),
            LEAVE => leaving,
            BURN => Some(Order::Burn(unit)),
            OBSTRUCT => defile.map(|(to, _)| {
                self.roles.push((unit, Role::Obstruct(here, to)));
                Order::Obstruct { unit, to }
            }),
            _ => None,
        }
    }

    /// The order by which a unit would now exit, join its queue or change its mode.
    pub(super) fn leaving(&self, position: &Position, unit: UnitId) -> Option<Order> {
        let (map, here) = (position.map(), position[unit].hex());
        if map.is_exit(position.scenario().withdrawing, here) {
            return legal(position, Order::Exit(unit));
        }
        let Role::Embark(hex, mode) = self.situation.schedules[unit.index()].role else {
            return None;
        };
        let site = map.site_at(hex).filter(|&site| map.reaches(here, site))?;
        let is_queued = position[unit]
            .passage
            .berth
            .is_some_and(|berth| berth.site == site && berth.mode == mode);
        (!is_queued).then(|| legal(position, Order::Embark { unit, mode, hex: Some(hex) }))?
    }

    /// Whether it is by sea and, if so, the turns of loading ahead of it and of its own.
    fn quay(position: &Position, unit: UnitId, order: &Order) -> [i16; 5] {
        let scenario = position.scenario();
        let &Order::Embark { mode, hex: Some(hex), .. } = order else { return [0; 5] };
        let Some(site) = scenario.map.site_at(hex) else { return [0; 5] };
        let hours = position.hour()..scenario.calendar.first_hour(position.clock().turn + 1);
        let pace: i64 =
            hours.map(|hour| scenario.rate(scenario.map.site(site).kind, hour).thousandths()).sum();
        let others = position.queue(site).into_iter().filter(|&id| id != unit);
        let ahead: i64 = others.map(|id| super::queues::to_load(position, id)).sum();
        [
            ONE,
            scaled(ahead, pace * 2),
            flag(ahead < pace),
            scaled(position.shipping_cost(unit, mode).thousandths(), pace * 3),
            flag(position.would_be_kept_ashore(unit, position[unit].hex())),
        ]
    }

    /// How a train stands, if the enemy is near and it has far to go, or he could attack it in
    /// his next half.
    fn doom(&mut self, position: &Position, unit: UnitId) -> Option<[i16; 5]> {
        let scenario = position.scenario();
        let (enemy, here) = (scenario.withdrawing.enemy(), position[unit].hex());
        if halves_left(position, enemy) < 0 || !self.situation.is_alert(here) {
            return None;
        }
        let (mut attack, mut sure) = (0, false);
        for id in position.on_map(enemy) {
            let from = position[id].hex();
            let is_able = scenario[id].arm.leads_attacks()
                && can_fight(position, id)
                && !position.is_spent(id)
                && position.distance(from, here) <= steps(position, id) + 1
                && !position.is_token(&[id], position.stack(here));
            if is_able {
                self.reach.search(position, id, false);
                let mut beside = position.map().links(here).iter();
                if beside.any(|link| link.to == from || self.reach.cost(link.to).is_some()) {
                    attack += self.situation.sizes[id.index()].strength.max(1);
                    sure |= position.leader_to_urge(id).is_none();
                }
            }
        }
        let escort: i32 =
            position.stack(here).iter().map(|id| self.situation.sizes[id.index()].strength).sum();
        // One that is loaded before the enemy's half is in no danger.
        let sails =
            position[unit].passage.berth.filter(|_| scenario.calendar.first == enemy).is_some_and(
                |berth| {
                    let end = scenario.calendar.first_hour(position.clock().turn + 1);
                    position.forecast(berth.site).iter().any(|sailing| {
                        sailing.unit == unit && sailing.hour.is_some_and(|hour| hour <= end)
                    })
                },
            );
        let features = [
            flag(escort == 0 && attack > 0) * 2,
            part(attack, escort * 2),
            flag(sure),
            flag(position.is_night()),
            flag(attack > 0),
        ];
        ((attack > 0 || self.situation.schedules[unit.index()].eta > 2) && !sails)
            .then_some(features)
    }
}
