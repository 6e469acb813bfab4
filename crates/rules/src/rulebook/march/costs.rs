//! What each step of a march costs.

use crate::model::Going;
use crate::rulebook::stacking::Presence;
use crate::{Arm, Hex, Link, Position, Rules, Side, Terrain, UnitId};

/// What the ground alone charges for each kind of step. A search asks it of every step.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct GroundCosts([u16; Going::KINDS]);

impl GroundCosts {
    #[inline]
    pub fn new(rules: &Rules) -> Self {
        let march = &rules.march;
        let mut costs = [march.road.into(); Going::KINDS];
        for (terrain, cost) in [
            (Terrain::Clear, march.clear),
            (Terrain::Woods, march.woods),
            (Terrain::Hill, march.hill),
            (Terrain::Town, march.town),
            (Terrain::Marsh, march.marsh),
        ] {
            costs[Going::across(terrain, false).index()] = cost.into();
            costs[Going::across(terrain, true).index()] = u16::from(cost) + u16::from(march.creek);
        }
        Self(costs)
    }

    #[inline]
    pub fn of(&self, going: Going) -> u16 {
        self.0[going.index()]
    }

    #[inline]
    pub fn cheapest(&self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }

    /// The least for a step that is not along a road.
    #[inline]
    pub fn cheapest_off_road(&self) -> u16 {
        self.0[..Going::ROAD.index()].iter().copied().fold(u16::MAX, u16::min)
    }

    pub fn dearest(&self) -> u16 {
        self.0.into_iter().fold(0, u16::max)
    }
}

impl Rules {
    /// What the ground alone charges for a step, in marching points.
    pub fn step_cost(&self, link: &Link) -> u16 {
        GroundCosts::new(self).of(link.going)
    }
}

/// What one unit on the march pays for its steps.
pub struct StepCosts<'a> {
    position: &'a Position,
    unit: UnitId,
    side: Side,
    here: Hex,
    wagons: bool,
    pub(super) ground: GroundCosts,
    behind_train: u16,
    delay: u16,
    /// The least weight of posts that holds it.
    held_by: u64,
}

impl StepCosts<'_> {
    /// More than anyone has to spend.
    pub(super) const BARRED: u16 = 1 << 12;

    /// For each step from a hex, unless it may not take it.
    #[inline]
    pub fn from(&self, hex: Hex) -> impl Fn(&Link) -> Option<u16> {
        let leaving = self.leaving(hex);
        move |link| Some(leaving? + self.step(hex, link)).filter(|&cost| cost < Self::BARRED)
    }

    /// What it pays to leave a hex, unless it has to halt there.
    #[inline]
    pub(super) fn leaving(&self, hex: Hex) -> Option<u16> {
        if self.position.threatened(self.side, hex) {
            (hex == self.here).then_some(self.position.rules().march.disengage.into())
        } else {
            Some(0)
        }
    }

    /// The rest of what a step costs, which may be [`BARRED`](Self::BARRED).
    #[inline]
    pub(super) fn step(&self, from: Hex, link: &Link) -> u16 {
        let Self { position, unit, .. } = *self;
        let Presence { side, has_trains, .. } = position.garrisons.presence[link.to];
        let barred = side == Some(self.side.enemy())
            || (self.wagons && !link.road && position.map().on_road(from))
            || link.bridge.is_some_and(|bridge| position.is_jammed(unit, bridge));
        if barred {
            return Self::BARRED;
        }
        let held = u64::from(position.threat[link.to].posts().0) >= self.held_by;
        self.ground.of(link.going)
            + u16::from(has_trains) * self.behind_train
            + u16::from(held) * self.delay
    }
}

impl Position {
    /// What a unit on the march pays for its steps.
    #[inline]
    pub fn step_costs(&self, unit: UnitId) -> StepCosts<'_> {
        let formation = &self.scenario()[unit];
        let rules = self.rules();
        StepCosts {
            position: self,
            unit,
            side: formation.side,
            here: self[unit].hex(),
            wagons: formation.arm == Arm::Train,
            ground: GroundCosts::new(rules),
            behind_train: rules.march.behind_train.into(),
            delay: rules.rearguard.delay.into(),
            held_by: self.held_by(unit),
        }
    }
}
