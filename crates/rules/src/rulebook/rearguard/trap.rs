//! The two ways in which a rearguard is trapped.

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::road::passes_within;
use crate::{Arm, Hex, Link, Position, Reach, State, UnitId};

/// How a rearguard is trapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
pub enum Trap {
    /// Enemy cavalry in good order threatens it, and none of its own is at hand.
    #[display("pinned by cavalry")]
    Pinned,
    /// The enemy holds every road to a way out.
    #[display("cut off from its road")]
    CutOff,
}

/// Posted units in the same or touching hexes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rearguard {
    /// In file order.
    pub units: Vec<UnitId>,
}

impl Position {
    /// The rearguard that a unit belongs to, if it is posted.
    pub fn rearguard(&self, unit: UnitId) -> Option<Rearguard> {
        self[unit].posted().then(|| Rearguard::around(self, unit))
    }

    /// Every rearguard on the map.
    pub fn rearguards(&self) -> Vec<Rearguard> {
        let mut all: Vec<Rearguard> = Vec::new();
        for id in self.scenario().units().filter(|&id| self[id].posted()) {
            if !all.iter().any(|rearguard| rearguard.units.contains(&id)) {
                all.push(Rearguard::around(self, id));
            }
        }
        all
    }
}

impl Rearguard {
    /// The rearguard that a unit belongs to, or would if it took post.
    pub fn around(position: &Position, unit: UnitId) -> Self {
        let mut units = vec![unit];
        let mut next = 0;
        while let Some(&member) = units.get(next) {
            next += 1;
            for id in in_or_next_to(position, position[member].hex()) {
                if position[id].posted() && !units.contains(&id) {
                    units.push(id);
                }
            }
        }
        units.sort_unstable();
        Self { units }
    }

    /// How it is trapped, if it is.
    pub fn trap(&self, position: &Position) -> Option<Trap> {
        if self.is_pinned_by(position, &self.pinners(position)) && !self.is_screened(position) {
            return Some(Trap::Pinned);
        }
        (!self.has_road(position)).then_some(Trap::CutOff)
    }

    /// The enemy cavalry in good order that threatens it.
    pub fn pinners(&self, position: &Position) -> Vec<UnitId> {
        let side = position.scenario().withdrawing;
        let threats = self.hexes(position).flat_map(|hex| position.threateners(side, hex));
        let mut horse: Vec<UnitId> = threats.filter(|&id| is_good_cavalry(position, id)).collect();
        horse.sort_unstable();
        horse.dedup();
        horse
    }

    /// Its roads, shortest first, each as far as the enemy who stands in it or on its way out.
    pub fn blocked_roads(&self, position: &Position) -> Vec<Vec<Hex>> {
        let (scenario, map) = (position.scenario(), position.map());
        let is_held = |hex: &Hex| position.enemy_held(scenario.withdrawing, *hex);
        let mut roads = Vec::<Vec<Hex>>::new();
        loop {
            let is_known = |hex| roads.iter().any(|road| road.last() == Some(&hex));
            let Some(mut road) = self.road_avoiding(position, is_known) else { return roads };
            let beside = road.last().into_iter().flat_map(|&end| map.within_a_step(end));
            let way_out = beside
                .filter(|&hex| scenario.is_way_out(scenario.withdrawing, hex) && !is_known(hex))
                .find(is_held);
            road.extend(way_out);
            let Some(block) = road.iter().position(is_held) else { return roads };
            road.truncate(block + 1);
            roads.push(road);
        }
    }

    /// How the enemy could trap it with one ordinary march by each unit, and by whom.
    pub fn peril(&self, position: &Position, reach: &mut Reach) -> Option<(Trap, UnitId)> {
        let side = position.scenario().withdrawing;
        let map = position.map();
        let exposed = !self.is_screened(position);
        let mut reached_by = map.grid(None);
        let mut cutter = None;
        let mut horse = Vec::new();
        let mut unsearched: Vec<UnitId> = position.on_map(side.enemy()).collect();
        // Only enemies near the road matter. When they can block it, the next best road is tried.
        let mut road = self.road(position)?;
        loop {
            let near = |id: &mut UnitId| {
                let from = position[*id].hex();
                let range = Reach::radius(position, *id) + 1;
                self.hexes(position).any(|hex| position.distance(hex, from) <= range)
                    || passes_within(map, &road, from, range)
            };
            for enemy in unsearched.extract_if(.., near) {
                reach.search(position, enemy, false);
                let from = position[enemy].hex();
                if !position.is_token(&[enemy], &self.units) {
                    let hexes = reach.hexes().map(|(hex, _)| hex).chain([from]);
                    hexes.for_each(|hex| reached_by[hex] = Some(enemy));
                }
                let mut beside = self.hexes(position).flat_map(|own| map.links(own));
                let is_reached = |link: &Link| link.to == from || reach.cost(link.to).is_some();
                if exposed && is_good_cavalry(position, enemy) && beside.any(is_reached) {
                    horse.push(enemy);
                }
                if self.is_pinned_by(position, &horse) {
                    return Some((Trap::Pinned, enemy));
                }
            }
            let beside_end = road.last().into_iter().flat_map(|&end| map.within_a_step(end));
            cutter =
                cutter.or(road.iter().copied().chain(beside_end).find_map(|hex| reached_by[hex]));
            match self.road_avoiding(position, |hex| reached_by[hex].is_some()) {
                None => return cutter.map(|enemy| (Trap::CutOff, enemy)),
                Some(open) if open == road => return None,
                Some(open) => road = open,
            }
        }
    }

    /// Whether friendly cavalry in good order stands in or next to it.
    pub fn is_screened(&self, position: &Position) -> bool {
        let scenario = position.scenario();
        let near = self.hexes(position).flat_map(|hex| in_or_next_to(position, hex));
        let mut screen = near.filter(|&id| {
            scenario[id].side == scenario.withdrawing && is_good_cavalry(position, id)
        });
        screen.any(|horse| self.units.iter().all(|&unit| !position.is_token(&[horse], &[unit])))
    }

    /// Whether so much cavalry is enough to pin it, were it threatening and unopposed.
    pub fn is_pinned_by(&self, position: &Position, horse: &[UnitId]) -> bool {
        let brigades: u32 =
            horse.iter().map(|&id| u32::from(position.scenario()[id].brigades)).sum();
        brigades >= position.rules().rearguard.pinning.into()
            && !position.is_token(horse, &self.units)
    }

    pub(super) fn hexes(&self, position: &Position) -> impl Iterator<Item = Hex> {
        self.units.iter().map(|&id| position[id].hex())
    }
}

fn in_or_next_to(position: &Position, hex: Hex) -> impl Iterator<Item = UnitId> {
    position.map().neighbours(hex).chain([hex]).flat_map(|hex| position.stack(hex)).copied()
}

fn is_good_cavalry(position: &Position, unit: UnitId) -> bool {
    position.scenario()[unit].arm == Arm::Cavalry && position[unit].state() == State::Good
}
