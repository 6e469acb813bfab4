//! Marching points: what a unit has, and what each step costs it.

use crate::engine::prelude::*;
use crate::{Arm, Crossing, Link, Progress, Rules, Terrain};

impl Rules {
    /// What the ground alone charges for a step, in marching points.
    #[inline]
    pub fn step_cost(&self, link: &Link) -> u16 {
        // A table and no branches, since every search asks this of every step.
        let march = &self.march;
        let ground = [march.clear, march.woods, march.hill, march.town, march.marsh];
        let ground = ground.get(link.terrain as usize).copied().unwrap_or(march.clear);
        let creek = u16::from(link.crossing == Crossing::Creek) * u16::from(march.creek);
        if link.road { march.road.into() } else { u16::from(ground) + creek }
    }
}

// `step_cost` looks terrain up by its place.
const _: () =
    assert!(Terrain::Woods as u8 == 1 && Terrain::Hill as u8 == 2 && Terrain::Marsh as u8 == 4);

impl Position {
    /// A unit's marching points for a whole half.
    #[inline]
    pub fn allowance(&self, unit: UnitId) -> u16 {
        self.rules().march.allowance(self.scenario()[unit].arm)
    }

    /// Refuses a unit that has lost this half's march by being driven.
    pub(crate) fn has_march(&self, unit: UnitId) -> Result<(), Refusal> {
        require(self[unit].activity.driven < self.allowance(unit).max(1), Refusal::Driven)
    }

    /// The marching points that a unit has left, or why it cannot march at all.
    pub fn points_left(&self, unit: UnitId, forced: bool) -> Result<u16, Refusal> {
        let activity = self[unit].activity;
        let march = &self.rules().march;
        require(!self[unit].posted(), Refusal::Posted)?;
        let pursuing = activity.progress == Progress::Pursuing;
        require(
            !(forced && (pursuing || self.scenario()[unit].arm == Arm::Train)),
            Refusal::CannotForce,
        )?;
        if pursuing {
            return Ok(march.pursuit.into());
        }
        self.has_half_left(unit)?;
        require(activity.progress != Progress::Halted, Refusal::Halted)?;
        self.has_march(unit)?;
        let debt = activity.owed.saturating_add(activity.driven);
        require(debt < self.allowance(unit).max(1), Refusal::Deployed)?;
        let extra = if forced || activity.forced { march.forced.into() } else { 0 };
        Ok((self.allowance(unit) + extra).saturating_sub(activity.spent.saturating_add(debt)))
    }

    /// What a unit on the march pays for each step from `from`, unless it may not take it.
    #[inline]
    pub fn step_costs(&self, unit: UnitId, from: Hex) -> impl Fn(&Link) -> Option<u16> {
        let formation = &self.scenario()[unit];
        let rules = self.rules();
        let enemy = Some(formation.side.enemy());
        let threatened = self.threatened(formation.side, from);
        let halted = threatened && from != self[unit].hex();
        let keeps_to_road = formation.arm == Arm::Train && self.map().on_road(from);
        let leaving = u16::from(threatened) * u16::from(rules.march.disengage);
        move |link| {
            let garrison = &self.garrisons[link.to];
            let jammed = link.bridge.is_some_and(|bridge| self.is_jammed(unit, bridge));
            let barred =
                halted || (keeps_to_road && !link.road) || jammed || garrison.side == enemy;
            let jam = u16::from(garrison.trains > 0) * u16::from(rules.march.behind_train);
            let delay = u16::from(self.holds(unit, link.to)) * u16::from(rules.rearguard.delay);
            (!barred).then(|| rules.step_cost(link) + leaving + jam + delay)
        }
    }

    /// The fatigue that a march would add.
    pub fn march_fatigue(&self, unit: UnitId, forced: bool) -> u8 {
        let activity = self[unit].activity;
        let fatigue = &self.rules().fatigue;
        let sets_out =
            activity.progress == Progress::Fresh && self.scenario()[unit].arm != Arm::Train;
        let night = if sets_out && self.is_night() { fatigue.night_march } else { 0 };
        night.saturating_add(if forced && !activity.forced { fatigue.forced_march } else { 0 })
    }
}
