//! What each way out has to offer a unit in this half: when it could be there, what the ships
//! could take, and how likely the enemy is to bar it.

use std::sync::Arc;

use skedaddle_rules::{
    Arm, DistanceField, Hex, Mode, Position, SiteId, SiteKind, State, Status, UnitId,
};

use crate::distances::{FAR, to_go};
use crate::reckoning::{halves_left, marches, stake, turns_left, worth};
use crate::situation::Situation;
use crate::ways::{Goal, WayOut};

/// The turns ahead for which the enemy's race to a way out is reckoned.
const HORIZON: usize = 12;
/// The turns before the end at which cavalry makes for the ships.
const HORSE_LEAVES: i64 = 8;
/// Per cents: of its gain that a beach puts at risk; added to the gain of the queue that a unit is
/// in; and of the army's strength at which an enemy bars a way half the time.
const BEACH_RISK: i64 = 18;
const LOYALTY: i64 = 30;
const FORCING: i64 = 28;

/// A way out, and those who are booked on it.
pub struct Outlet {
    pub goal: Goal,
    pub hex: Hex,
    pub site: Option<(SiteId, SiteKind)>,
    /// For troops, and for wagons.
    fields: [Arc<DistanceField>; 2],
    /// Thousandths of a point that it loads in a turn, on average.
    pub pace: i64,
    /// The per cent of a unit's gain that the enemy would spoil, by the turns until it is there.
    barred: [i64; HORIZON],
    pub passengers: Vec<Passenger>,
    /// Thousandths of a point for them, and for its share of those who have yet to arrive.
    pub booked: i64,
    /// Those to whom it is not offered.
    pub kept_away: Vec<UnitId>,
}

/// One unit on one way out.
#[derive(Clone, Copy)]
pub struct Passenger {
    pub unit: UnitId,
    pub mode: Mode,
    /// Turns until it can be there.
    pub eta: i64,
    /// Turns until it should be. Cavalry stays to screen the rearguard.
    pub due: i64,
    /// Thousandths of a point still to load.
    pub cost: i64,
    /// What leaving this way is expected to add to the score, waiting apart.
    pub gain: i64,
    /// The thousandths more that it would take to load the equipment that it is to leave.
    pub saving: Option<i64>,
}

impl Outlet {
    pub fn all(position: &Position, situation: &mut Situation) -> Vec<Self> {
        let scenario = position.scenario();
        let ways = situation.ways.clone();
        let awaited = scenario
            .army(scenario.withdrawing)
            .filter(|&id| position[id].place.status == Status::Awaited);
        let to_come: i64 = awaited
            .map(|id| scenario.shipping_value(id, Mode::WithoutEquipment).thousandths())
            .sum();
        let mut paces = [None; 2];
        let outlet = |way: &WayOut| {
            let wagons = [false, !way.is(SiteKind::Beach)];
            let fields =
                wagons.map(|wagons| situation.distances.field(position, way.goal, wagons).clone());
            let pace = |kind: SiteKind| {
                scenario.lift(kind, position.hour()).thousandths()
                    / (i64::from(turns_left(position)) + 1)
            };
            Self {
                goal: way.goal,
                hex: way.hexes[0],
                site: way.site,
                pace: way
                    .site
                    .map_or(0, |(_, kind)| *paces[kind as usize].get_or_insert_with(|| pace(kind))),
                barred: if ways.len() > 1 {
                    barred(position, situation, way, &fields[0])
                } else {
                    [0; HORIZON]
                },
                fields,
                passengers: Vec::new(),
                kept_away: Vec::new(),
                booked: i64::from(way.is(SiteKind::Port)) * to_come / ways.len() as i64,
            }
        };
        ways.iter().map(outlet).collect()
    }

    pub fn is(&self, kind: SiteKind) -> bool {
        self.site.is_some_and(|(_, own)| own == kind)
    }

    pub fn field(&self, position: &Position, unit: UnitId) -> &DistanceField {
        &self.fields[usize::from(position.scenario()[unit].arm == Arm::Train)]
    }

    /// A unit as its passenger, with its equipment if it may and `whole` is set, unless it could
    /// never leave this way.
    pub fn offer(
        &self,
        position: &Position,
        situation: &Situation,
        unit: UnitId,
        whole: bool,
    ) -> Option<Passenger> {
        let scenario = position.scenario();
        let row = &position[unit];
        let left = halves_left(position, scenario.withdrawing).max(0) as u32;
        let bare = self.is(SiteKind::Beach) || (self.site.is_some() && !whole);
        let distance = self.field(position, unit).at(row.hex());
        if distance == FAR
            || self.kept_away.contains(&unit)
            || (self.site.is_some() && self.pace == 0)
            || (bare && scenario[unit].arm == Arm::Train)
        {
            return None;
        }
        let berth =
            row.passage.berth.filter(|berth| self.site.is_some_and(|(id, _)| berth.site == id));
        let distance = to_go(position, self.goal, distance);
        let eta = marches(position, unit, distance, false);
        if eta > left && marches(position, unit, distance, true) > left {
            return None;
        }

        let mode = if bare { Mode::WithoutEquipment } else { Mode::WithEquipment };
        // A shaken unit that the enemy leaves alone can rest before its turn comes.
        let may_rally = row.state() != State::Good
            && berth.is_none()
            && left > eta + 2
            && !position.threatened(scenario.withdrawing, row.hex());
        let cost = match self.site {
            None => 0,
            Some(_) if may_rally => scenario.shipping_value(unit, mode).thousandths(),
            Some(_) => position.shipping_cost(unit, mode).thousandths(),
        };
        let screens = self.site.is_some()
            && scenario[unit].arm == Arm::Cavalry
            && berth.is_none()
            && row.state() == State::Good
            && situation.menace > 0;
        let due = if screens { i64::from(left) - HORSE_LEAVES } else { 0 };

        let mut gain = worth(position, unit, mode);
        if row.state() == State::Routed {
            // It may yet rally.
            gain = gain.max(stake(position, unit) * if bare { 4 } else { 6 } / 10);
        }
        let beach_risk = BEACH_RISK * situation.menace.min(100) / 100;
        for percent in [
            100 - self.barred(eta.into()),
            if self.is(SiteKind::Beach) { 100 - beach_risk } else { 100 },
            if berth.is_some() { 100 + LOYALTY } else { 100 },
            if eta > left { 50 } else { 100 },
        ] {
            gain = gain * percent / 100;
        }
        let cost = (cost - berth.map_or(0, |berth| berth.loaded.thousandths())).max(0);
        let eta = i64::from(eta);
        Some(Passenger { unit, mode, eta, due: due.max(eta), cost, gain, saving: None })
    }

    /// The hundredths of a turn until one more passenger would be away.
    pub fn wait(&self, passenger: &Passenger) -> i64 {
        let loading = |cost: i64| cost * 100 / self.pace.max(1);
        (passenger.eta * 100).max(loading(self.booked)) + loading(passenger.cost)
    }

    /// The thousandths that it can still load once its first passenger, or one at `eta`, is there.
    pub fn capacity(&self, position: &Position, eta: i64) -> i64 {
        let first = self.passengers.iter().map(|passenger| passenger.eta).fold(eta, i64::min);
        let turns = i64::from(turns_left(position)) + 1 - first;
        self.pace * turns
    }

    /// The per cent of a unit's gain that the enemy would spoil, if it came in so many turns.
    pub fn barred(&self, eta: i64) -> i64 {
        self.barred[(eta as usize).min(HORIZON - 1)]
    }

    pub fn book(&mut self, passenger: Passenger) {
        self.booked += passenger.cost;
        self.passengers.push(passenger);
    }

    pub fn cancel(&mut self, unit: UnitId) {
        let cancelled = self.passengers.extract_if(.., |passenger| passenger.unit == unit);
        self.booked -= cancelled.map(|passenger| passenger.cost).sum::<i64>();
    }
}

/// An enemy who holds a way out bars it with all his strength, and one who would win the race
/// to it with a part.
fn barred(
    position: &Position,
    situation: &Situation,
    way: &WayOut,
    field: &DistanceField,
) -> [i64; HORIZON] {
    let mut there = [0; HORIZON];
    let mut holding = 0;
    for &(id, hex) in &situation.enemies {
        let strength = i64::from(position.fighting_strength(id).0);
        if way.hexes.contains(&hex) {
            holding += strength / way.hexes.len() as i64;
        } else if let Some(sum) =
            there.get_mut(marches(position, id, field.at(hex), false) as usize)
        {
            *sum += strength;
        }
    }
    let even = situation.strength * FORCING / 100;
    std::array::from_fn(|eta| {
        let ahead: i64 = (0..eta).map(|turn| there[turn] * (eta - turn).min(3) as i64 / 3).sum();
        let bar = holding + ahead;
        bar * 100 / (bar + even + 1)
    })
}
