//! What a post would do for its friends, and what it would risk.

use skedaddle_rules::{Arm, Hex, Position, Rearguard, State, Trap, UnitId};

use super::Staff;
use crate::features::{flag, guess, part, scaled};
use crate::judgment::{Matter, ONE, Offer};
use crate::reckoning::{can_fight, steps};
use crate::situation::USUAL;

/// The hexes that a pursuer's next march and his stragglers' net would reach.
fn range(position: &Position, pursuer: UnitId) -> u32 {
    steps(position, pursuer) + u32::from(position.rules().rearguard.cavalry_reach)
}

/// Whether a unit's post could have any bearing on a pursuer in his next half.
fn could_meet(position: &Position, pursuer: UnitId, from: Hex, unit: UnitId) -> bool {
    let reach = steps(position, pursuer) + u32::from(position.rules().rearguard.front).max(1);
    position.scenario()[pursuer].arm != Arm::Artillery
        && position.distance(from, position[unit].hex()) <= reach
}

/// A pursuer near a post, and how far his next march and his stragglers' net would reach.
struct Chaser {
    from: Hex,
    range: u32,
    strength: i32,
    horse: bool,
    /// Whether the post would hold him on his way.
    held: bool,
    /// Whether another post already would.
    shared: bool,
}

impl Staff {
    /// Whether a post is worth a thought. The rules may still refuse it.
    pub(super) fn may_post(&self, position: &Position, unit: UnitId) -> bool {
        let has_room = || {
            let (posted, most) = position.rearguard_brigades();
            posted + u32::from(position.scenario()[unit].brigades) <= most
        };
        position.rules().rearguard.allowed
            && can_fight(position, unit)
            && self.situation.enemies.iter().any(|&(id, from)| could_meet(position, id, from, unit))
            && has_room()
    }

    pub(super) fn post_features(&self, position: &Position, unit: UnitId) -> [i16; 12] {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let chasers = self.chasers(position, unit);
        let sum = |test: &dyn Fn(&Chaser) -> bool| {
            chasers.iter().filter(|chaser| test(chaser)).map(|chaser| chaser.strength).sum()
        };
        let reaches = chasers
            .iter()
            .filter(|chaser| chaser.held)
            .map(|chaser| position.distance(chaser.from, here) + chaser.range);
        // The worth that it alone would shelter, that it would help to, that others could still
        // reach, and that of wagons and of those who cannot march.
        let mut wards = [0; 5];
        let rear = self.situation.home.at(here).saturating_add(6);
        for id in reaches
            .max()
            .map_or_else(Vec::new, |farthest| position.near(scenario.withdrawing, here, farthest))
        {
            let (row, hex) = (&position[id], position[id].hex());
            let any = |test: &dyn Fn(&Chaser) -> bool| {
                chasers.iter().any(|chaser| {
                    test(chaser) && position.distance(chaser.from, hex) <= chaser.range
                })
            };
            if id != unit
                && !row.posted()
                && self.situation.home.at(hex) <= rear
                && any(&|chaser| chaser.held)
            {
                let kinds = [
                    row.activity.column && any(&|chaser| chaser.held && !chaser.shared),
                    true,
                    any(&|chaser| !chaser.held && !chaser.shared),
                    scenario[id].arm == Arm::Train,
                    row.activity.driven > 0,
                ];
                wards = std::array::from_fn(|kind| {
                    wards[kind] + self.situation.sizes[id.index()].worth * i32::from(kinds[kind])
                });
            }
        }
        let own = self.situation.sizes[unit.index()].worth;
        let (posted, most) = position.rearguard_brigades();
        [
            part(wards[0], own * 2 + USUAL),
            part(wards[1], USUAL * 3),
            part(wards[2], USUAL * 3),
            part(wards[3], USUAL),
            part(wards[4], USUAL),
            part(sum(&|chaser| chaser.held && !chaser.shared), USUAL * 2),
            part(sum(&|chaser| chaser.held), USUAL * 2),
            part(sum(&|chaser| chaser.held && chaser.horse), USUAL / 2),
            part(sum(&|chaser| !chaser.held), USUAL * 2),
            scaled(self.boats_covered(position, unit), USUAL),
            scaled(posted, most),
            flag(position[unit].posted()),
        ]
    }

    /// The worth of the friends at its side who can load only while it is posted.
    fn boats_covered(&self, position: &Position, unit: UnitId) -> i32 {
        let map = position.map();
        if map.sites().is_empty() {
            return 0;
        }
        let near = |hex| {
            map.within_a_step(hex)
                .flat_map(|hex| position.stack(hex))
                .copied()
                .filter(|&id| id != unit)
        };
        let needs_it = |&id: &UnitId| {
            let hex = position[id].hex();
            let schedule = &self.situation.schedules[id.index()];
            schedule.eta == 0
                && map.is_near_shore(hex)
                && position.threatened(position.clock().side, hex)
                && !near(hex).any(|other| position[other].posted())
        };
        near(position[unit].hex())
            .filter(needs_it)
            .map(|id| self.situation.sizes[id.index()].worth)
            .sum()
    }

    fn chasers(&self, position: &Position, unit: UnitId) -> Vec<Chaser> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let front = u32::from(scenario.rules.rearguard.front);
        let home = &self.situation.home;
        let posts = self.situation.units.iter().filter(|&&id| id != unit && position[id].posted());
        let others: Vec<Hex> = posts.map(|&id| position[id].hex()).collect();
        let is_near = |&&(id, from): &&(UnitId, Hex)| {
            scenario[id].arm != Arm::Artillery
                && position.distance(from, here) <= range(position, id) + front
        };
        let chaser = |&(id, from): &(UnitId, Hex)| {
            let steps = steps(position, id);
            let meets = |post: Hex| {
                position.distance(from, post) <= steps + front
                    && home
                        .way(from)
                        .take(steps as usize + 1)
                        .any(|hex| position.distance(hex, post) <= front)
            };
            let behind = home.at(from).saturating_add(4) >= home.at(here);
            Chaser {
                from,
                range: range(position, id),
                strength: self.situation.sizes[id.index()].strength,
                horse: scenario[id].arm == Arm::Cavalry,
                held: behind && !position.is_token(&[unit], &[id]) && meets(here),
                shared: others.iter().any(|&post| meets(post)),
            }
        };
        self.situation.enemies.iter().filter(is_near).map(chaser).collect()
    }

    /// Whether a post that is wanted is still wanted, once it is known that it could be trapped.
    pub(super) fn dares(&mut self, position: &Position, unit: UnitId) -> bool {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let rearguard = Rearguard::around(position, unit);
        let home = &self.situation.home;
        // Only an enemy that is cavalry, or is level with the post already, is worth a search.
        let could_trap = |id: UnitId| {
            let horse = scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good;
            position.distance(position[id].hex(), here) <= steps(position, id) + 3
                && ((horse && !rearguard.is_screened(position))
                    || home.at(position[id].hex()) <= home.at(here).saturating_add(4))
        };
        let is_near = position.on_map(scenario.withdrawing.enemy()).any(could_trap);
        let Some((trap, by)) =
            is_near.then(|| rearguard.peril(position, &mut self.reach)).flatten()
        else {
            return true;
        };
        let size = |id: &UnitId| self.situation.sizes[id.index()];
        let is_rescuer =
            |id: UnitId| scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good;
        let risk = [
            guess(-2),
            ONE,
            flag(trap == Trap::Pinned),
            part(size(&by).strength, USUAL),
            flag(position.leader_to_urge(by).is_some()),
            scaled(rearguard.units.iter().map(|id| size(id).worth).sum::<i32>(), USUAL * 2),
            flag(position.any_near(scenario.withdrawing, here, 6, is_rescuer)),
            scaled(position.skedaddle_loss(unit, 3).0, position[unit].men().0),
        ];
        let features = self.post_features(position, unit);
        self.chooser.offers.extend([Offer::new(0, [&[0]]), Offer::new(1, [&risk, &features])]);
        self.choose(position, Matter::Dare, unit) == Some(1)
    }
}
