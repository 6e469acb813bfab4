//! The search for the fewest deployments that make room in a hex.

use arrayvec::ArrayVec;

use super::garrison::size;
use crate::{Decision, Hex, Position, UnitId};

impl Position {
    /// Whether a unit from elsewhere fits in a hex, or would once others had deployed.
    pub fn can_make_room(&self, unit: UnitId, hex: Hex) -> bool {
        self.has_room(unit, hex) || Crowd::new(self, hex, &[], Some(unit)).fewest().is_some()
    }

    /// The legal answers to an open decision on deploying, the default first.
    pub fn deployments(&self) -> Vec<(UnitId, Hex)> {
        match self.decision() {
            Some(Decision::Deploy { hex, arrivals }) => {
                Crowd::new(self, *hex, arrivals, None).choices()
            }
            _ => Vec::new(),
        }
    }
}

/// An overfull hex, and the ways of thinning it.
pub(super) struct Crowd {
    excess: i32,
    /// Those that may deploy, with their sizes, in the default order.
    movers: Vec<(UnitId, i32)>,
    outlets: ArrayVec<Outlet, 6>,
    /// Packing is a hard problem, so a very large stack gets a bounded search.
    effort: u32,
}

struct Outlet {
    hex: Hex,
    room: i32,
    /// The units that any bridge on the way can still pass.
    passes: u16,
    threatened: bool,
}

impl Crowd {
    const EFFORT: u32 = 20_000;

    /// The crowd in a hex now, or once a `newcomer` has left its own hex for it.
    pub fn new(
        position: &Position,
        hex: Hex,
        arrivals: &[UnitId],
        newcomer: Option<UnitId>,
    ) -> Self {
        let scenario = position.scenario();
        let side = position.holder(hex).unwrap_or(position.clock().side);
        let extra = newcomer.map_or(0, |id| size(scenario, id) as i32);
        let vacated = newcomer.filter(|&id| position[id].on_map()).map(|id| position[id].hex());
        let free = |&id: &UnitId| {
            let trapped = || {
                position.rearguard(id).is_some_and(|rearguard| rearguard.trap(position).is_some())
            };
            !(arrivals.contains(&id) || position[id].activity.deployed || trapped())
        };
        let residents = position.stack(hex).iter().copied().filter(free);
        let mut movers: Vec<_> = residents.map(|id| (id, size(scenario, id) as i32)).collect();
        movers.sort_by_key(|&(id, _)| position[id].queued() || position[id].posted());
        let open =
            position.map().links(hex).iter().filter(|link| !position.enemy_held(side, link.to));
        let outlets = open.map(|link| Outlet {
            hex: link.to,
            room: position.room(link.to) + if vacated == Some(link.to) { extra } else { 0 },
            // The newcomer may be about to take a place on it himself.
            passes: link.bridge.map_or(u16::MAX, |bridge| {
                position.bridge_room(bridge).saturating_sub(newcomer.is_some().into())
            }),
            threatened: position.threatened(side, link.to),
        });
        Self {
            excess: extra - position.room(hex),
            movers,
            outlets: outlets.collect(),
            effort: Self::EFFORT,
        }
    }

    /// The outlets that a unit of this size may take: unthreatened ones if there are any.
    fn outlets_for(&self, size: i32) -> ArrayVec<usize, 6> {
        let roomy = (0..self.outlets.len())
            .filter(|&outlet| self.outlets[outlet].room >= size && self.outlets[outlet].passes > 0);
        let any_safe = roomy.clone().any(|outlet| !self.outlets[outlet].threatened);
        roomy.filter(|&outlet| self.outlets[outlet].threatened != any_safe).collect()
    }

    /// The fewest units whose deploying would make room.
    fn fewest(&mut self) -> Option<usize> {
        (0..=self.movers.len()).find(|&count| self.clears_with(count))
    }

    fn clears_with(&mut self, count: usize) -> bool {
        let largest = self.movers.iter().map(|&(_, size)| size).max().unwrap_or(0);
        if self.excess <= 0 || largest * (count as i32) < self.excess || self.effort == 0 {
            return self.excess <= 0;
        }
        self.effort -= 1;
        (0..self.movers.len()).any(|mover| {
            let outlets = self.outlets_for(self.movers[mover].1);
            outlets.into_iter().any(|outlet| self.clears_after(mover, outlet, count - 1))
        })
    }

    fn clears_after(&mut self, mover: usize, outlet: usize, more: usize) -> bool {
        let (id, size) = self.movers.remove(mover);
        self.excess -= size;
        self.outlets[outlet].room -= size;
        self.outlets[outlet].passes -= 1;
        let clears = self.clears_with(more);
        self.excess += size;
        self.outlets[outlet].room += size;
        self.outlets[outlet].passes += 1;
        self.movers.insert(mover, (id, size));
        clears
    }

    /// Each first move of a shortest way to make room. If there is none, whoever can go does.
    pub fn choices(mut self) -> Vec<(UnitId, Hex)> {
        let fewest = self.fewest();
        let mut choices = Vec::new();
        for mover in (0..self.movers.len()).filter(|_| fewest != Some(0)) {
            for outlet in self.outlets_for(self.movers[mover].1) {
                self.effort = Self::EFFORT;
                if fewest.is_none_or(|count| self.clears_after(mover, outlet, count - 1)) {
                    choices.push((self.movers[mover].0, self.outlets[outlet].hex));
                }
            }
        }
        choices
    }
}
