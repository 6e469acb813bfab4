//! The way to a place that may be many marches off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use skedaddle_rules::{Arm, Grid, Hex, Position, Reach, UnitId};

/// The marching points from every hex to a goal.
pub(crate) struct Way {
    points: Grid<Option<u32>>,
    by_road: bool,
}

/// For a march by road, how many times its cost a step off the road counts.
const OFF_ROAD: u32 = 20;

impl Way {
    /// The cheapest way.
    pub fn to(view: &Position, unit: UnitId, goals: &[Hex]) -> Self {
        Self::new(view, unit, goals, false)
    }

    /// It goes round the enemy where that is not much longer. One `by_road` leaves the roads only
    /// where none leads.
    pub fn new(view: &Position, unit: UnitId, goals: &[Hex], by_road: bool) -> Self {
        let map = view.map();
        let formation = &view.scenario()[unit];
        let march = u32::from(view.allowance(unit));
        let mut points = map.grid(None);
        let mut open: BinaryHeap<_> = goals.iter().map(|&hex| Reverse((0, hex))).collect();
        while let Some(Reverse((so_far, hex))) = open.pop() {
            if points[hex].is_some() {
                continue;
            }
            points[hex] = Some(so_far);
            let hindrance = match so_far {
                0 => 0,
                _ if view.enemy_held(formation.side, hex) => march * 4,
                _ if view.threatened(formation.side, hex) => march,
                _ => 0,
            };
            for from in map.links(hex).iter().map(|link| link.to) {
                let keeps_to_road = formation.arm == Arm::Train && map.on_road(from);
                if let Some(step) = map.link(from, hex).filter(|step| step.road || !keeps_to_road) {
                    let times = if by_road && !step.road { OFF_ROAD } else { 1 };
                    let cost = u32::from(view.rules().step_cost(step)) * times;
                    open.push(Reverse((so_far + hindrance + cost, from)));
                }
            }
        }
        Self { points, by_road }
    }

    pub fn leads_from(&self, hex: Hex) -> bool {
        self.points[hex].is_some()
    }

    /// The hex with room, nearest the goal, in which a march could end now.
    pub fn next_halt(&self, view: &Position, unit: UnitId, forced: bool) -> Option<Hex> {
        let side = view.scenario()[unit].side;
        let to_go = |hex| {
            let points = self.points[hex]?;
            // It will be a march's work to get clear again.
            let is_held_up = points > 0 && view.threatened(side, hex);
            Some(points + u32::from(is_held_up) * u32::from(view.rules().march.disengage))
        };
        let mut halts = view.marches(unit, forced);
        halts.retain(|&hex| view.has_room(unit, hex));
        if self.by_road {
            // The rules take the cheapest way to a halt, which may cut a corner.
            let mut reach = Reach::default();
            reach.search(view, unit, forced);
            halts.retain(|&hex| {
                reach.path(hex).windows(2).all(|step| self.keeps_to(view, step[0], step[1]))
            });
        }
        let (points, hex) = halts.into_iter().filter_map(|hex| Some((to_go(hex)?, hex))).min()?;
        (points < to_go(view[unit].hex())?).then_some(hex)
    }

    /// Whether a step is by road, or is one that the way itself takes off it.
    fn keeps_to(&self, view: &Position, from: Hex, to: Hex) -> bool {
        let gain =
            self.points[from].zip(self.points[to]).map_or(0, |(from, to)| from.saturating_sub(to));
        view.map().link(from, to).is_some_and(|step| {
            step.road || gain >= u32::from(view.rules().step_cost(step)) * OFF_ROAD
        })
    }
}

/// The cheapest hex with room from which a unit could attack another in this half.
pub(crate) fn approach(view: &Position, unit: UnitId, target: Hex) -> Option<Hex> {
    let mut reach = Reach::default();
    reach.search(view, unit, false);
    let beside = reach
        .hexes()
        .filter(|&(hex, _)| view.map().link(hex, target).is_some() && view.has_room(unit, hex));
    beside.min_by_key(|&(hex, cost)| (cost, hex)).map(|(hex, _)| hex)
}
