//! What each step of a march costs.

use std::hint::select_unpredictable;

use crate::model::Going;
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
    pub fn of(&self, link: &Link) -> u16 {
        self.0[link.going.index()]
    }

    #[inline]
    pub fn cheapest(&self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }

    pub fn dearest(&self) -> u16 {
        self.0.into_iter().fold(0, u16::max)
    }
}

impl Rules {
    /// What the ground alone charges for a step, in marching points.
    pub fn step_cost(&self, link: &Link) -> u16 {
        GroundCosts::new(self).of(link)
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
        let cost = self.leaving(hex);
        move |link| Some(cost(link)).filter(|&cost| cost < Self::BARRED)
    }

    /// The same as one sum, with no branch that a processor could guess wrong.
    #[inline]
    pub(super) fn leaving(&self, hex: Hex) -> impl Fn(&Link) -> u16 {
        let Self { position, unit, side, behind_train, delay, held_by, .. } = *self;
        let leaving = match position.threatened(side, hex) {
            false => 0,
            true if hex == self.here => position.rules().march.disengage.into(),
            true => Self::BARRED,
        };
        let keeps_to_road = self.wagons && position.map().on_road(hex);
        let enemy = Some(side.enemy());
        let (garrisons, threat) = (position.garrisons.all(), position.threat.all());
        #[inline(always)]
        move |link| {
            let garrison = &garrisons[link.to.index()];
            let posts = u64::from(threat[link.to.index()].posts().0);
            let jammed = link.bridge.is_some_and(|bridge| position.is_jammed(unit, bridge));
            let barred = (keeps_to_road & !link.road) | jammed | (garrison.side == enemy);
            let add = |holds: bool, points: u16| select_unpredictable(holds, points, 0);
            self.ground.of(link)
                + leaving
                + add(barred, Self::BARRED)
                + add(garrison.trains > 0, behind_train)
                + add(posts >= held_by, delay)
        }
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
