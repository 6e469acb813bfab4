//! Where a unit can march, and by which way.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::StepCosts;
use super::costs::GroundCosts;
use super::worklist::Worklist;
use crate::{Grid, Hex, Position, UnitId};

/// The hexes that one unit can reach in this half. Keep it and [`search`](Reach::search) again,
/// which allocates nothing.
#[derive(Debug, Clone)]
pub struct Reach {
    /// In the order in which they were found. The first is where the unit stands.
    found: Worklist<Hex>,
    /// Hexes to be spread from.
    open: Worklist<Hex>,
    best: Grid<Way>,
}

/// A way into a hex: its cost, and then the hex before. The least is the best, so of equal ways the
/// one from the lowest hex wins, and the order of search never shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(u32);

impl Way {
    const NONE: Self = Self(u32::MAX);

    #[inline]
    fn new(cost: u16, from: Hex) -> Self {
        Self(u32::from(cost) << 16 | from.index() as u32)
    }

    #[inline]
    fn cost(self) -> u16 {
        (self.0 >> 16) as u16
    }

    fn from(self) -> Hex {
        Hex::of_index(self.0 as u16)
    }
}

thread_local! {
    /// Working space only: nothing in it outlives a call.
    static SCRATCH: RefCell<Reach> = RefCell::default();
}

impl Default for Reach {
    fn default() -> Self {
        let [found, open] = [(); 2].map(|()| Worklist::new(Hex::LAST));
        Self { found, open, best: Grid::up_to(Hex::LAST, Way::NONE) }
    }
}

impl Reach {
    /// Finds every hex that a unit can march to or through. It may lack room in some.
    pub fn search(&mut self, position: &Position, unit: UnitId, forced: bool) {
        self.spread(position, unit, forced, None);
    }

    /// The most hexes that a unit could cover in an ordinary march.
    pub(crate) fn radius(position: &Position, unit: UnitId) -> u32 {
        let points = position.allowance(unit).max(position.rules().march.pursuit.into());
        u32::from(points / GroundCosts::new(position.rules()).cheapest()).max(1)
    }

    /// Finds all of a unit's reach, and hands over what it found.
    pub(crate) fn of<T>(
        position: &Position,
        unit: UnitId,
        forced: bool,
        read: impl FnOnce(&Self) -> T,
    ) -> T {
        SCRATCH.with_borrow_mut(|reach| {
            reach.search(position, unit, forced);
            read(reach)
        })
    }

    /// Searches only where a way to `goal` could lie, and hands over what it found.
    pub(crate) fn toward<T>(
        position: &Position,
        unit: UnitId,
        forced: bool,
        goal: Hex,
        read: impl FnOnce(&Self) -> T,
    ) -> T {
        SCRATCH.with_borrow_mut(|reach| {
            reach.spread(position, unit, forced, Some(goal));
            read(reach)
        })
    }

    fn spread(&mut self, position: &Position, unit: UnitId, forced: bool, goal: Option<Hex>) {
        let best = self.best.all_mut();
        self.found.all().iter().for_each(|hex| best[hex.index()] = Way::NONE);
        self.found.clear();
        self.open.clear();
        let Ok(points) = position.points_left(unit, forced) else { return };
        let start = position[unit].hex();
        let side = position.scenario()[unit].side;
        let costs = position.step_costs(unit);
        let cheapest = costs.ground.cheapest();
        // A unit with its whole march ahead of it can always take one step.
        let rested = points >= position.allowance(unit) && position[unit].activity.spent == 0;

        best[start.index()] = Way::new(0, start);
        self.found.push(start);
        self.open.push(start);
        let mut next = 0;
        while let Some(&from) = self.open.all().get(next) {
            next += 1;
            let so_far = best[from.index()].cost();
            if from != start {
                // No way dearer than one already found to the goal is of any use.
                let most = goal.map_or(points, |goal| points.min(best[goal.index()].cost()));
                let steps = || goal.map_or(1, |goal| position.distance(from, goal).max(1));
                // Most hexes found are at the edge of the reach, with no step left in them.
                if so_far + cheapest > most
                    || position.threatened(side, from)
                    || u32::from(so_far) + steps() * u32::from(cheapest) > most.into()
                {
                    continue;
                }
            }
            let step_cost = costs.leaving(from);
            let affords = if rested && from == start { StepCosts::BARRED - 1 } else { points };
            let (mut found, mut open) = (self.found.batch(), self.open.batch());
            for link in position.map().links(from) {
                let cost = so_far + step_cost(link);
                let way = Way::new(cost.min(points), from);
                let way = select_unpredictable(cost <= affords, way, Way::NONE);
                let known = &mut best[link.to.index()];
                found.push_if((*known == Way::NONE) & (way != Way::NONE), link.to);
                open.push_if(way.cost() < known.cost(), link.to);
                *known = way.min(*known);
            }
        }
    }

    /// Each hex found, but the unit's own, with its cost in marching points.
    #[inline]
    pub fn hexes(&self) -> impl Iterator<Item = (Hex, u16)> {
        let others = self.found.all().get(1..).unwrap_or_default();
        others.iter().map(|&hex| (hex, self.best[hex].cost()))
    }

    /// The cost of reaching a hex, if it was found.
    #[inline]
    pub fn cost(&self, hex: Hex) -> Option<u16> {
        self.get(hex).map(Way::cost)
    }

    /// The way to a hex, from the unit's own. It is empty if the hex was not found.
    pub fn path(&self, to: Hex) -> Vec<Hex> {
        let earlier = self.steps_back(to).map(|[from, _]| from);
        let mut path: Vec<Hex> = self.get(to).map(|_| to).into_iter().chain(earlier).collect();
        path.reverse();
        path
    }

    /// Each step of the way to a hex, the last first.
    pub(super) fn steps_back(&self, to: Hex) -> impl Iterator<Item = [Hex; 2]> {
        let step = |to: Hex| Some([self.get(to)?.from(), to]).filter(|&[from, _]| from != to);
        std::iter::successors(step(to), move |&[from, _]| step(from))
    }

    #[inline]
    fn get(&self, hex: Hex) -> Option<Way> {
        Some(self.best[hex]).filter(|&way| way != Way::NONE)
    }
}
