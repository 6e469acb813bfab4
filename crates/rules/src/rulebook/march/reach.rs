//! Where a unit can march, and by which way.

use std::cell::RefCell;
use std::ops::{Index, IndexMut};

use super::StepCosts;
use super::costs::GroundCosts;
use crate::{Hex, Position, UnitId};

/// The cost of a hex that has not been found.
const UNFOUND: u16 = u16::MAX;

/// The hexes that one unit can reach in this half. Keep it and [`search`](Reach::search) again,
/// which allocates nothing.
#[derive(Debug, Clone)]
pub struct Reach {
    unit: UnitId,
    points: u16,
    /// With its whole march ahead of it, a unit can take any one step for all its points.
    is_rested: bool,
    /// Each hex as a better way to it was found, and whether that was the first. It begins with
    /// the unit's own.
    open: Vec<(Hex, bool)>,
    cost: Costs,
}

/// A power of two above every hex's number, so that a look-up needs no test of range.
const NUMBERS: usize = 1 << 14;

/// A cost for each hex.
#[derive(Debug, Clone)]
struct Costs(Box<[u16; NUMBERS]>);

impl Index<Hex> for Costs {
    type Output = u16;

    #[inline]
    fn index(&self, hex: Hex) -> &u16 {
        &self.0[hex.index() % NUMBERS]
    }
}

impl IndexMut<Hex> for Costs {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut u16 {
        &mut self.0[hex.index() % NUMBERS]
    }
}

thread_local! {
    /// Working space only: nothing in it outlives a call.
    static SCRATCH: RefCell<Reach> = RefCell::default();
}

impl Default for Reach {
    fn default() -> Self {
        let cost = Costs(vec![UNFOUND; NUMBERS].try_into().expect("the lengths agree"));
        Self { unit: UnitId(0), points: 0, is_rested: false, open: Vec::new(), cost }
    }
}

impl Reach {
    /// Finds every hex that a unit can march to or through. It may lack room in some.
    pub fn search(&mut self, position: &Position, unit: UnitId, forced: bool) {
        self.search_where(position, unit, forced, |_, _| true);
    }

    /// The same, going on only from the hexes that pass a test of them and their cost. All that
    /// it finds can be reached, though some more cheaply.
    #[inline]
    pub fn search_where(
        &mut self,
        position: &Position,
        unit: UnitId,
        forced: bool,
        leads_on: impl Fn(Hex, u16) -> bool,
    ) {
        self.spread(position, unit, forced, None, leads_on);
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
            reach.spread(position, unit, forced, Some(goal), |_, _| true);
            read(reach)
        })
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "each caller's search leaves out the other's tests")]
    fn spread(
        &mut self,
        position: &Position,
        unit: UnitId,
        forced: bool,
        goal: Option<Hex>,
        leads_on: impl Fn(Hex, u16) -> bool,
    ) {
        let Self { cost: known, open, .. } = self;
        for (hex, _) in open.drain(..) {
            known[hex] = UNFOUND;
        }
        let Ok(points) = position.points_left(unit, forced) else { return };
        let start = position[unit].hex();
        let costs = position.step_costs(unit);
        let (cheapest, off_road) = (costs.ground.cheapest(), costs.ground.cheapest_off_road());
        let rested = points >= position.allowance(unit) && position[unit].activity.spent == 0;
        (self.unit, self.points, self.is_rested) = (unit, points, rested);

        known[start] = 0;
        open.push((start, true));
        // Only the first step can cost more than it has.
        let mut allowed = if rested { StepCosts::BARRED - 1 } else { points };
        let mut next = 0;
        while let Some(&(from, _)) = open.get(next) {
            next += 1;
            let so_far = known[from];
            // The most that the way may have cost after one more step.
            let mut most = std::mem::replace(&mut allowed, points);
            if let Some(goal) = goal {
                // No way dearer than one already found to the goal is of any use, and those steps
                // that lie beyond the next will cost at least this.
                let beyond = position.distance(from, goal).saturating_sub(1) as u16 * cheapest;
                most = most.min(known[goal]).saturating_sub(beyond);
            }
            // Most hexes found are at the edge of the reach, with no step left in them.
            let least = if position.map().on_road(from) { cheapest } else { off_road };
            if so_far + least > most || !leads_on(from, so_far) {
                continue;
            }
            let Some(leaving) = costs.leaving(from) else { continue };

            // The ground alone rules out most steps.
            let so_far = so_far + leaving;
            let hopeful = position.map().strides_where(from, |step| {
                so_far + costs.ground.of(step.going) < known[step.to].min(most + 1)
            });
            for step in hopeful {
                let (cost, best) = (so_far + costs.entering(from, step), &mut known[step.to]);
                if cost < (*best).min(most + 1) {
                    open.push((step.to, *best == UNFOUND));
                    *best = cost.min(points);
                }
            }
        }
    }

    /// Each hex found, but the unit's own, with its cost in marching points.
    #[inline]
    pub fn hexes(&self) -> impl Iterator<Item = (Hex, u16)> {
        let found =
            self.open.get(1..).unwrap_or_default().iter().filter(|&&(_, is_first)| is_first);
        found.map(|&(hex, _)| (hex, self.cost[hex]))
    }

    /// The cost of reaching a hex, if it was found.
    #[inline]
    pub fn cost(&self, hex: Hex) -> Option<u16> {
        Some(self.cost[hex]).filter(|&cost| cost != UNFOUND)
    }

    /// The way to a hex from the unit's own, in the position that was searched. It is empty if the
    /// hex was not found. Of equal ways into a hex, it takes the one from the lowest.
    pub fn path(&self, position: &Position, to: Hex) -> Vec<Hex> {
        let Some((&(start, _), _)) = self.open.first().zip(self.cost(to)) else {
            return Vec::new();
        };
        let (map, costs) = (position.map(), position.step_costs(self.unit));
        let before = |&hex: &Hex| {
            let cost_from = |from: Hex| {
                let so_far =
                    self.cost(from).filter(|&cost| from == start || cost < self.cost[hex])?;
                let cost = so_far + costs.between(from, hex)?;
                Some(if from == start && self.is_rested { cost.min(self.points) } else { cost })
            };
            let mut near = map.links(hex).iter().map(|link| link.to).filter(|_| hex != start);
            near.find(|&from| cost_from(from) == Some(self.cost[hex]))
        };
        let mut path: Vec<Hex> = std::iter::successors(Some(to), before).collect();
        path.reverse();
        path
    }
}
