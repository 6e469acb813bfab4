//! A rearguard's road: from beside it to beside a way out.

use crate::{Hex, Map, Position, Rearguard, Stride};

/// Any road is found far sooner than the shortest, by making straight for a way out.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Any,
    Shortest,
}

impl Rearguard {
    /// Its shortest open road.
    pub fn road(&self, position: &Position) -> Option<Vec<Hex>> {
        self.road_avoiding(position, self.blocks(position))
    }

    pub(super) fn has_road(&self, position: &Position) -> bool {
        self.find_road(position, Wanted::Any, self.blocks(position)).is_some()
    }

    /// Whether the enemy has enough in a hex to close a road.
    fn blocks(&self, position: &Position) -> impl Fn(Hex) -> bool {
        let side = position.scenario().withdrawing;
        let own = position.weight_of(self.units.iter().copied());
        // Under fog, nobody gives up to an enemy that his side has not seen.
        move |hex| {
            position.enemy_held(side, hex)
                && !position.rules().is_token(position.seeming_weight(hex), own)
        }
    }

    pub(super) fn road_avoiding(
        &self,
        position: &Position,
        blocked: impl Fn(Hex) -> bool,
    ) -> Option<Vec<Hex>> {
        self.find_road(position, Wanted::Shortest, blocked)
    }

    fn find_road(
        &self,
        position: &Position,
        wanted: Wanted,
        blocked: impl Fn(Hex) -> bool,
    ) -> Option<Vec<Hex>> {
        let scenario = position.scenario();
        let map = position.map();
        let is_goal = |hex| scenario.is_way_out(scenario.withdrawing, hex) && !blocked(hex);
        let to_go = |hex| scenario.steps_to_way_out(scenario.withdrawing, hex);
        let mut seen = map.grid(false);
        // Each hex reached, with the place in this list of the one before it.
        let mut found: Vec<(Hex, Option<u16>)> = Vec::with_capacity(128);
        let mut reach = |found: &mut Vec<_>, hex, before| {
            if map.on_road(hex) && !blocked(hex) && !std::mem::replace(&mut seen[hex], true) {
                found.push((hex, before));
            }
        };
        for hex in self.hexes(position).flat_map(|hex| map.within_a_step(hex)) {
            reach(&mut found, hex, None);
        }
        let mut next = 0;
        while next < found.len() {
            if wanted == Wanted::Any {
                let nearest = (next..found.len()).min_by_key(|&place| to_go(found[place].0));
                found.swap(next, nearest.unwrap_or(next));
            }
            let (hex, _) = found[next];
            if to_go(hex) <= 1 && map.within_a_step(hex).any(is_goal) {
                let back =
                    std::iter::successors(Some(next), |&place| found[place].1.map(usize::from));
                let mut road: Vec<Hex> = back.map(|place| found[place].0).collect();
                road.reverse();
                return Some(road);
            }
            for step in map.strides_where(hex, Stride::is_road) {
                reach(&mut found, step.to, Some(next as u16));
            }
            next += 1;
        }
        None
    }
}

/// Whether a road comes within so many steps of a hex. It can come only one nearer in each step.
pub(super) fn passes_within(map: &Map, mut road: &[Hex], hex: Hex, steps: u32) -> bool {
    while let Some(&next) = road.first() {
        let Some(too_far @ 1..) = map.distance(next, hex).checked_sub(steps) else { return true };
        road = road.get(too_far as usize..).unwrap_or_default();
    }
    false
}
