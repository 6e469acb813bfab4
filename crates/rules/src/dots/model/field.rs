//! The cheapest way from everywhere to some dots. Orders, sight, `check` and the commanders use it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Country, DotId, StretchId};

/// What it costs to reach the nearest goal from each dot, and which way that is.
#[derive(Debug, Clone)]
pub struct Field(Vec<Option<(u32, DotId)>>);

impl Field {
    /// Each goal comes with what it costs to end there. `cost` is given a stretch and its end that
    /// is nearer the goal, and gives none if there is no going that way.
    pub fn new(
        country: &Country,
        goals: impl IntoIterator<Item = (DotId, u32)>,
        cost: impl Fn(StretchId, DotId) -> Option<u32>,
    ) -> Self {
        let mut best = vec![None; country.dots.len()];
        let mut open: BinaryHeap<_> =
            goals.into_iter().map(|(goal, cost)| Reverse((cost, goal, goal))).collect();
        while let Some(Reverse((so_far, dot, next))) = open.pop() {
            if best[dot.index()].is_some() {
                continue;
            }
            best[dot.index()] = Some((so_far, next));
            for &(from, stretch) in country.links(dot) {
                if let Some(step) = cost(stretch, dot).filter(|_| best[from.index()].is_none()) {
                    open.push(Reverse((so_far.saturating_add(step), from, dot)));
                }
            }
        }
        Self(best)
    }

    /// In plain miles.
    pub fn of_miles(country: &Country, goals: impl IntoIterator<Item = DotId>) -> Self {
        let goals = goals.into_iter().map(|goal| (goal, 0));
        Self::new(country, goals, |stretch, _| Some(country[stretch].miles.into()))
    }

    /// The cost from a dot, if any goal can be reached.
    pub fn at(&self, dot: DotId) -> Option<u32> {
        self.0[dot.index()].map(|(cost, _)| cost)
    }

    /// The dots on the way from one, without it and with the goal.
    pub fn way(&self, from: DotId) -> impl Iterator<Item = DotId> + Clone {
        let next =
            |dot: &DotId| self.0[dot.index()].map(|(_, next)| next).filter(|next| next != dot);
        std::iter::successors(next(&from), next)
    }
}
