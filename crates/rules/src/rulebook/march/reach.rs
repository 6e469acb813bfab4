//! Where a unit can march, and by which way.

use std::cell::RefCell;

use crate::{Grid, Hex, Position, UnitId};

/// The hexes that one unit can reach in this half. Keep it and [`search`](Reach::search) again,
/// which allocates nothing.
#[derive(Debug, Clone)]
pub struct Reach {
    /// The first is where the unit stands.
    found: Vec<Found>,
    /// For each hex number, its place in `found` plus one.
    index: Grid<u16>,
    open: Vec<u16>,
}

#[derive(Debug, Clone, Copy)]
struct Found {
    hex: Hex,
    cost: u16,
    from: Hex,
}

thread_local! {
    /// Working space only: nothing in it outlives a call.
    static SCRATCH: RefCell<Reach> = RefCell::default();
}

impl Default for Reach {
    fn default() -> Self {
        Self { found: Vec::new(), index: Grid::up_to(Hex::LAST, 0), open: Vec::new() }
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
        u32::from(points / cheapest_step(position)).max(1)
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

    #[inline]
    fn spread(&mut self, position: &Position, unit: UnitId, forced: bool, goal: Option<Hex>) {
        for found in self.found.drain(..) {
            self.index[found.hex] = 0;
        }
        self.open.clear();
        let Ok(points) = position.points_left(unit, forced) else { return };
        let start = position[unit].hex();
        let side = position.scenario()[unit].side;
        let cheapest = cheapest_step(position);
        // A unit with its whole march ahead of it can always take one step.
        let rested = points >= position.allowance(unit) && position[unit].activity.spent == 0;

        self.offer(Found { hex: start, cost: 0, from: start });
        let mut next = 0;
        while let Some(&place) = self.open.get(next) {
            next += 1;
            let Found { hex: from, cost: so_far, .. } = self.found[usize::from(place)];
            // Most hexes found are at the edge of the reach, with no step left in them.
            if from != start && (so_far + cheapest > points || position.threatened(side, from)) {
                continue;
            }
            let step_cost = position.step_costs(unit, from);
            // No way dearer than one already found to the goal is of any use.
            let most = goal.and_then(|goal| self.cost(goal)).unwrap_or(points);
            for link in position.map().links(from) {
                let to_go =
                    goal.map_or(0, |goal| position.distance(link.to, goal) * u32::from(cheapest));
                let is_worth = |cost: u16| u32::from(cost) + to_go <= most.into();
                let least = (so_far + cheapest).min(points);
                if !is_worth(least) || self.get(link.to).is_some_and(|known| known.cost < least) {
                    continue;
                }
                let Some(step) = step_cost(link) else { continue };
                let cost = if rested && from == start { step.min(points) } else { so_far + step };
                if is_worth(cost) {
                    self.offer(Found { hex: link.to, cost, from });
                }
            }
        }
    }

    /// Of equal ways the one from the lowest hex wins, so the order of search never shows.
    #[inline]
    fn offer(&mut self, new: Found) {
        let Some(place) = self.index[new.hex].checked_sub(1) else {
            self.open.push(self.found.len() as u16);
            self.found.push(new);
            self.index[new.hex] = self.found.len() as u16;
            return;
        };
        let old = &mut self.found[usize::from(place)];
        if new.cost < old.cost {
            self.open.push(place);
            *old = new;
        } else if new.cost == old.cost && place != 0 {
            old.from = old.from.min(new.from);
        }
    }

    /// Each hex found, but the unit's own, with its cost in marching points.
    pub fn hexes(&self) -> impl Iterator<Item = (Hex, u16)> {
        self.found.iter().skip(1).map(|found| (found.hex, found.cost))
    }

    /// The cost of reaching a hex, if it was found.
    pub fn cost(&self, hex: Hex) -> Option<u16> {
        self.get(hex).map(|found| found.cost)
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
        let way = std::iter::successors(self.get(to), |found| self.get(found.from));
        way.take_while(|found| found.from != found.hex).map(|found| [found.from, found.hex])
    }

    #[inline]
    fn get(&self, hex: Hex) -> Option<&Found> {
        self.found.get(usize::from(self.index[hex].checked_sub(1)?))
    }
}

fn cheapest_step(position: &Position) -> u16 {
    let march = &position.rules().march;
    [march.clear, march.town, march.woods, march.hill, march.marsh]
        .into_iter()
        .fold(march.road, u8::min)
        .into()
}
