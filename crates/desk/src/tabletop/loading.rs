//! Which units go by which port or beach, so that the most get away in time.
//!
//! It is a knapsack problem with a sack for each site. A few greedy plans come first, and then a
//! search that is exact unless it runs out of steps.

/// Enough to prove the best for a club's roster, in a fraction of a second.
const MOST_STEPS: usize = 30_000_000;

/// One way of shipping a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Way {
    pub cost: i64,
    /// What it saves. Men count before all else, and then their equipment.
    pub value: i128,
}

/// A unit's way from a port, and from a beach.
pub type Ways = [Option<Way>; 2];

/// A site: 0 for a port and 1 for a beach, and the points that it can lift in the time.
pub type Site = (usize, i64);

/// Each unit's site.
pub type Plan = Vec<Option<usize>>;

pub fn value(units: &[Ways], sites: &[Site], plan: &Plan) -> i128 {
    let each = units.iter().zip(plan).filter_map(|(ways, &site)| ways[sites[site?].0]);
    each.map(|way| way.value).sum()
}

/// The best plan. It is the one that is `given` unless another saves more.
pub fn best(units: &[Ways], sites: &[Site], given: Plan) -> Plan {
    let by_worth = |kind: usize| {
        let mut order: Vec<(usize, Way)> =
            units.iter().enumerate().filter_map(|(unit, ways)| Some((unit, ways[kind]?))).collect();
        order.sort_by_key(|&(_, way)| -way.value * 1000 / i128::from(way.cost.max(1)));
        order
    };
    let mut search = Search {
        units,
        sites,
        by_worth: [by_worth(0), by_worth(1)],
        order: Vec::new(),
        room: sites.iter().map(|&(_, room)| room).collect(),
        is_placed: vec![false; units.len()],
        plan: vec![None; units.len()],
        best: (value(units, sites, &given), given),
        steps: 0,
    };
    // How many of the port's points, in halves, one of a beach's is worth.
    for price in [16, 10, 6, 5, 3, 1] {
        search.greedy(price);
    }
    search.branch(0, 0);
    search.best.1
}

struct Search<'a> {
    units: &'a [Ways],
    sites: &'a [Site],
    /// For each kind of site, those that it takes, with the most saved for a point first.
    by_worth: [Vec<(usize, Way)>; 2],
    /// The order in which units are tried.
    order: Vec<usize>,
    room: Vec<i64>,
    is_placed: Vec<bool>,
    plan: Plan,
    best: (i128, Plan),
    steps: usize,
}

impl Search<'_> {
    /// Takes the best bargains first, each by its cheaper way at this price.
    fn greedy(&mut self, price: i64) {
        let priced = |unit: usize, kind: usize| {
            let way = self.units[unit][kind]?;
            Some((-way.value * 1000 / i128::from((way.cost * [2, price][kind]).max(1)), kind, way))
        };
        let mut bargains: Vec<_> = (0..self.units.len())
            .flat_map(|unit| [0, 1].map(|kind| Some((priced(unit, kind)?, unit))))
            .flatten()
            .collect();
        bargains.sort_by_key(|&((worth, kind, _), unit)| (worth, unit, kind));
        let (mut room, mut plan) = (self.room.clone(), vec![None; self.units.len()]);
        self.order.clear();
        for ((_, kind, way), unit) in bargains {
            let fits = |&site: &usize| self.sites[site].0 == kind && room[site] >= way.cost;
            let site = (0..room.len()).find(fits).filter(|_| plan[unit].is_none());
            if let Some(site) = site {
                (room[site], plan[unit]) = (room[site] - way.cost, Some(site));
            }
            self.order.extend((!self.order.contains(&unit)).then_some(unit));
        }
        let saved = value(self.units, self.sites, &plan);
        if saved > self.best.0 {
            self.best = (saved, plan);
        }
    }

    fn branch(&mut self, depth: usize, saved: i128) {
        if saved > self.best.0 {
            self.best = (saved, self.plan.clone());
        }
        self.steps += self.units.len();
        let Some(&unit) = self.order.get(depth) else { return };
        if self.steps > MOST_STEPS || saved + self.bound(depth) <= self.best.0 {
            return;
        }
        self.is_placed[unit] = true;
        // Of two that are just alike, the second never takes an earlier site than the first.
        let twin = self.order[..depth].last().filter(|&&last| self.units[last] == self.units[unit]);
        let first = twin.map_or(0, |&twin| self.plan[twin].unwrap_or(self.sites.len()));
        for site in first..self.sites.len() {
            let (kind, room) = (self.sites[site].0, self.room[site]);
            let is_tried =
                (first..site).any(|own| (self.sites[own].0, self.room[own]) == (kind, room));
            let Some(way) = self.units[unit][kind].filter(|way| way.cost <= room && !is_tried)
            else {
                continue;
            };
            (self.room[site], self.plan[unit]) = (room - way.cost, Some(site));
            self.branch(depth + 1, saved + way.value);
            (self.room[site], self.plan[unit]) = (room, None);
        }
        self.branch(depth + 1, saved);
        self.is_placed[unit] = false;
    }

    /// No more than this is still to be saved, even if units could be split or could sail twice.
    fn bound(&self, depth: usize) -> i128 {
        let filled = |kind: usize| {
            let own = self.sites.iter().zip(&self.room).filter(|((own, _), _)| *own == kind);
            let mut room: i64 = own.map(|(_, room)| room).sum();
            let waiting = self.by_worth[kind].iter().filter(|&&(unit, _)| !self.is_placed[unit]);
            let shares = waiting.map(|&(_, way)| {
                let share = way.cost.min(room);
                room -= share;
                if share == way.cost {
                    way.value
                } else {
                    way.value * i128::from(share) / i128::from(way.cost)
                }
            });
            shares.sum::<i128>()
        };
        let most = |&unit: &usize| self.units[unit].iter().flatten().map(|way| way.value).max();
        (filled(0) + filled(1)).min(self.order[depth..].iter().filter_map(most).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plan_is_as_good_as_the_best_of_all() {
        let mut seed = 1_u64;
        let mut roll = |faces: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            ((seed >> 33) % faces + 1) as i64
        };
        for _ in 0..60 {
            let sites = [(0, roll(12)), (0, roll(12)), (1, roll(6))];
            let mut unit = |_| {
                let men = i128::from(roll(4)) * 100;
                [
                    Some(Way { cost: roll(6), value: men + 1 }),
                    Some(Way { cost: roll(2), value: men }),
                ]
            };
            let units: Vec<Ways> = (0..6).map(&mut unit).collect();
            let fits = |plan: &Plan| {
                sites.iter().enumerate().all(|(site, &(kind, room))| {
                    let own = units.iter().zip(plan).filter(|(_, own)| **own == Some(site));
                    own.filter_map(|(ways, _)| ways[kind]).map(|way| way.cost).sum::<i64>() <= room
                })
            };
            let plan =
                |code: usize| (0..6).map(|unit| (code >> (unit * 2) & 3).checked_sub(1)).collect();
            let most =
                (0..4096).map(plan).filter(fits).map(|plan| value(&units, &sites, &plan)).max();
            let found = best(&units, &sites, vec![None; 6]);
            assert!(fits(&found) && Some(value(&units, &sites, &found)) == most);
        }
    }
}
