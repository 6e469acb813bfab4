//! What a commander knows in one half. It is worked out as the half begins, and the staff goes by it.

mod intelligence;
mod pressure;
mod race;

use std::sync::Arc;

use skedaddle_rules::{
    Arm, DistanceField, Grid, Hex, Position, Proximity, Side, SiteKind, State, UnitId,
};

use crate::Role;
use crate::distances::{Distances, FAR};
use crate::features;
use crate::reckoning::{can_fight, stake, steps};
use crate::ways::{Goal, WayOut, busiest, ways_out};
use pressure::Bearing;
use pressure::Pressure;
use race::Race;

/// The size of the side's own average unit. Every battle is seen in this measure, whatever its scale.
pub const USUAL: i32 = 64;

#[derive(Default)]
pub struct Situation {
    /// Whether it is the withdrawing side's.
    pub withdrawing: bool,
    /// The side's units on the map.
    pub units: Vec<UnitId>,
    /// Those of them that are cavalry in good order.
    pub horse: Vec<UnitId>,
    /// The enemies that he has to reckon with, each where it is or is suspected to be.
    pub enemies: Vec<(UnitId, Hex)>,
    /// Those that he leaves out of the reckoning.
    pub overlooked: Vec<UnitId>,
    /// Whether beaches are a last resort. Training leaves every way out open.
    pub spares_beaches: bool,
    /// For every unit.
    pub sizes: Vec<Size>,
    pub schedules: Vec<Schedule>,
    pub distances: Distances,
    pub ways: Arc<[WayOut]>,
    /// The ways out that are in use, and the distance from them.
    pub home_goal: Goal,
    pub home: Arc<DistanceField>,
    /// Distance from the enemy.
    pub enemy: Proximity,
    /// Distance from the pursuer's cavalry or, for him, from wagons and queues.
    pub special: Proximity,
    pub pressure: Pressure,
    pub race: Race,
    /// For each hex, how much of the enemy has it on his way, and how much of the wagons.
    pub traffic: Grid<[u8; 2]>,
    /// The road steps on the pursuer's way that he could not take without their road, each with
    /// its end nearer home first.
    pub defiles: Vec<[Hex; 2]>,
    /// The side's fighting strength in men, and the enemy's as a percentage of the two armies' mean.
    pub strength: i64,
    pub menace: i64,
    /// The men of a [usual](USUAL) unit.
    yardstick: i64,
    pub army: features::Army,
}

/// A unit in the measure of [`USUAL`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    pub strength: i32,
    pub worth: i32,
    /// Its place in its own army. Its id would tell how many enemies are hidden.
    pub number: u16,
}

/// When and where a unit is to leave.
#[derive(Debug, Clone, Copy, Default)]
pub struct Schedule {
    pub goal: Goal,
    /// Its way out, by its place among the ways, unless it has none.
    pub way: Option<usize>,
    pub role: Role,
    /// The turns until it could be there.
    pub eta: i64,
    /// The hundredths of a turn, after this one, until it is away.
    pub leaves: i64,
    /// The turns that it must leave for others at a bridge.
    pub jam: i64,
    /// The turns that it could lose without keeping anyone waiting.
    pub slack: i64,
    /// The per cent of its gain that the enemy would spoil by getting there first.
    pub barred: i64,
    /// The per cent of its port's or beach's room that is booked.
    pub load: i64,
}

impl Situation {
    /// Takes stock for a side, whoever's half it is.
    pub fn take_stock(&mut self, position: &Position, side: Side) {
        let scenario = position.scenario();
        self.withdrawing = side == scenario.withdrawing;
        self.distances.mends = !self.withdrawing;
        if self.yardstick == 0 {
            self.ways = ways_out(scenario).into();
            let main = self.ways.iter().map(|way| i64::from(!way.is(SiteKind::Beach)));
            self.look_to(position, busiest(&self.ways, &main.collect::<Vec<_>>()));
            let troops =
                scenario.army(side).map(|id| &scenario[id]).filter(|unit| unit.arm != Arm::Train);
            let gun = i64::from(scenario.rules.combat.gun);
            let men: i64 =
                troops.clone().map(|unit| i64::from(unit.men.0) + i64::from(unit.guns) * gun).sum();
            self.yardstick = (men / troops.count().max(1) as i64).max(100);
        }
        self.units.clear();
        self.units.extend(position.on_map(side));
        let is_horse = |&&id: &&UnitId| {
            scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good
        };
        self.horse.clear();
        self.horse.extend(self.units.iter().filter(is_horse));
        self.schedules.clear();
        self.schedules.resize(scenario.formations.len(), Schedule::default());

        self.enemies.clear();
        self.enemies.extend(position.on_map(side.enemy()).map(|id| (id, position[id].hex())));
        if position.viewer().is_some() {
            let home = self.distances.field(position, Goal::Home, false);
            self.enemies.extend(intelligence::suspects(position, side, home));
        }
        let withdrawing = self.withdrawing;
        self.enemies.retain(|(id, _)| {
            (!withdrawing || can_fight(position, *id)) && !self.overlooked.contains(id)
        });

        self.sizes.clear();
        self.sizes.resize(scenario.formations.len(), Size::default());
        let mut strengths = [0; 2];
        let suspects = self.enemies.iter().map(|&(id, _)| id).filter(|&id| !position[id].in_play());
        for id in scenario.units().filter(|&id| position[id].in_play()).chain(suspects) {
            let strength = i64::from(position.fighting_strength(id).0);
            strengths[usize::from(scenario[id].side != side)] += strength;
            self.sizes[id.index()] = Size {
                strength: self.size(strength),
                worth: self.size(stake(position, id) / 100),
                number: 0,
            };
        }
        for (number, id) in (0..).zip(scenario.army(side)) {
            self.sizes[id.index()].number = number;
        }
        self.strength = strengths[0].max(1);
        // Under fog, an empty map is no proof that nobody is coming.
        let theirs = strengths[1].max(if position.viewer().is_some() { self.strength } else { 0 });
        self.menace = theirs * 200 / (theirs + self.strength);
    }

    /// So many men in the measure of [`USUAL`].
    #[inline]
    pub fn size(&self, men: i64) -> i32 {
        (men * i64::from(USUAL) / self.yardstick).min(i64::from(USUAL) * 16) as i32
    }

    /// Takes some ways out for those that are in use.
    pub fn look_to(&mut self, position: &Position, goal: Goal) {
        self.home_goal = goal;
        self.home = self.distances.field(position, goal, false).clone();
    }

    /// Works out what lies over the ground, once it is known where home is.
    pub fn survey(&mut self, position: &Position, side: Side) {
        self.measure_the_enemy(position);
        self.sum_pressure(position);
        self.trace_the_ways(position);
        let rows = std::mem::take(&mut self.race);
        self.race = Race::of(position, self, rows);
        self.army = features::army(position, self, side);
    }

    fn measure_the_enemy(&mut self, position: &Position) {
        let march = &position.rules().march;
        let limit =
            (u16::from(march.infantry) * 2).max(march.cavalry.into()) + u16::from(march.clear);
        self.enemy.measure(position, self.enemies.iter().map(|&(_, hex)| (hex, 0)), limit);
        let is_special = |id: UnitId| match position.scenario()[id].arm {
            arm if self.withdrawing => arm == Arm::Cavalry && position[id].state() == State::Good,
            arm => arm == Arm::Train || position[id].queued(),
        };
        let special = self.enemies.iter().filter(|&&(id, _)| is_special(id));
        self.special.measure(position, special.map(|&(_, hex)| (hex, 0)), limit);
    }

    fn sum_pressure(&mut self, position: &Position) {
        let scenario = position.scenario();
        let rules = &scenario.rules;
        let front = u32::from(rules.rearguard.front);
        let pressure = &mut self.pressure;
        pressure.clear(position);
        let own = self.units.iter().map(|&id| (id, position[id].hex(), true));
        for (id, hex, is_own) in own.chain(self.enemies.iter().map(|&(id, hex)| (id, hex, false))) {
            let (unit, Size { strength, worth, .. }) = (&position[id], self.sizes[id.index()]);
            let moves = u32::from(unit.activity.driven < position.allowance(id) && !unit.posted());
            let by_road = steps(position, id) * moves;
            let across_country =
                u32::from(position.allowance(id) / u16::from(rules.march.clear)) * moves;
            let prompt = position.leader_to_urge(id).map_or(6, |leader| leader.rating.into());
            let fit = strength
                * i32::from(!position.is_spent(id) && can_fight(position, id))
                * (prompt + 2)
                / 8;
            if scenario[id].side == scenario.withdrawing && !unit.posted() {
                pressure.add(Bearing::Wards, hex, front, worth);
            }
            if is_own {
                pressure.add(Bearing::Support, hex, across_country.midpoint(by_road) + 1, fit);
                pressure.add(Bearing::Friends, hex, 2, strength);
                continue;
            }
            // Half counts where only a road would bring him.
            pressure.add(Bearing::Danger, hex, across_country + 1, fit / 2);
            pressure.add(Bearing::Danger, hex, by_road + 1, fit / 2);
            pressure.add(Bearing::Foes, hex, 2, strength);
            if scenario[id].arm == Arm::Cavalry && unit.state() == State::Good {
                pressure.add(Bearing::Horse, hex, across_country.midpoint(by_road) + 1, strength);
            }
            if unit.strength.guns > 0 {
                pressure.add(Bearing::Guns, hex, rules.bombardment.range.into(), strength);
            }
            let (onward, amount) =
                if self.withdrawing { (by_road / 2, strength) } else { (by_road, worth) };
            let soon = self.home.way(hex).take(onward as usize + 1).last().unwrap_or(hex);
            pressure.add(Bearing::Coming, soon, if self.withdrawing { front } else { 3 }, amount);
        }
        pressure.sum();
    }

    /// Follows the enemy's way home for the next few turns, and the wagons'.
    fn trace_the_ways(&mut self, position: &Position) {
        let (scenario, map) = (position.scenario(), position.map());
        self.traffic.reset(map, [0; 2]);
        self.defiles.clear();
        let is_train = |id: UnitId| scenario[id].arm == Arm::Train;
        for &(id, from) in &self.enemies {
            let amount = (self.sizes[id.index()].worth / 2).min(255) as u8;
            let mut far = from;
            for near in self.home.way(from).take(20) {
                let seen = self.traffic[near][0];
                self.traffic[near][0] = seen.saturating_add(amount.max(1));
                if self.withdrawing
                    && scenario.rules.obstacle.allowed
                    && is_defile(position, [near, far])
                    && !self.defiles.contains(&[near, far])
                {
                    self.defiles.push([near, far]);
                }
                far = near;
            }
        }
        let own = self.units.iter().map(|&id| (id, position[id].hex()));
        for (id, from) in own.chain(self.enemies.iter().copied()).filter(|&(id, _)| is_train(id)) {
            let goal =
                if self.withdrawing { self.schedules[id.index()].goal } else { self.home_goal };
            let amount = (self.sizes[id.index()].worth / 2).min(255) as u8;
            for hex in self.distances.field(position, goal, true).way(from).take(20) {
                self.traffic[hex][1] = self.traffic[hex][1].saturating_add(amount);
            }
        }
    }

    /// The distance from a unit's own way out, or else from home.
    pub fn way_of(&self, position: &Position, unit: UnitId) -> &DistanceField {
        let wagons = position.scenario()[unit].arm == Arm::Train;
        self.distances
            .known(self.schedules[unit.index()].goal, wagons)
            .filter(|_| self.withdrawing)
            .unwrap_or(&self.home)
    }

    /// Tells one unit's choice in this half from its others, and from everyone else's.
    pub fn occasion(&self, position: &Position, unit: UnitId) -> (u16, u32) {
        let (clock, progress) = (position.clock(), position[unit].activity.progress);
        (
            self.sizes[unit.index()].number,
            u32::from(clock.turn) << 8 | (clock.side as u32) << 4 | progress as u32,
        )
    }

    /// Whether a unit and an enemy could come to blows in this half or the next.
    #[inline]
    pub fn is_at_hand(&self, position: &Position, unit: UnitId) -> bool {
        let march = position.allowance(unit).max(position.rules().march.infantry.into());
        self.enemy.at(position[unit].hex()) <= march * 3 / 2
    }

    /// Whether an enemy is near enough to a hex for the ground there to matter.
    #[inline]
    pub fn is_alert(&self, hex: Hex) -> bool {
        self.enemy.at(hex) < FAR
    }
}

/// Whether a step is by a road that could be closed, and without which it could not be taken.
#[inline]
pub fn is_defile(position: &Position, [near, far]: [Hex; 2]) -> bool {
    let map = position.map();
    map.on_road(near)
        && near != far
        && (map.terrain(near).needs_road()
            || map.terrain(far).needs_road()
            || map
                .link(far, near)
                .is_some_and(|link| link.crossing == skedaddle_rules::Crossing::River)
            || !map.terrain(near).is_land()
            || !map.terrain(far).is_land())
        && !map.is_ford(far, near)
}
