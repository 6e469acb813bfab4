//! The timetable of a withdrawal: where each unit leaves, how, and how long it can wait. This is
//! arithmetic, and a draft. Judgment may send any unit another way.

use skedaddle_rules::{Arm, Mode, Position, SiteKind, UnitId};

use super::beaches::spare_the_beaches;
use super::outlets::{Outlet, Passenger};
use crate::Role;
use crate::distances::FAR;
use crate::reckoning::{self, halves_left, stake, turns_left};
use crate::situation::{Schedule, Situation};
use crate::ways::busiest;

/// Per mille of a unit's worth that a turn's wait costs it, and costs those behind it at a port,
/// against an equal enemy.
const HASTE: i64 = 12;
const DELAY: i64 = 2;
/// For each turn that a unit has to wait, the per cent by which it is sooner to leave its equipment.
const LATE_KIT: i64 = 23;

/// An outlet for each of the situation's ways.
pub struct Timetable(pub Vec<Outlet>);

impl Timetable {
    /// Books each unit that can get away.
    pub fn draft(position: &Position, situation: &mut Situation) -> Self {
        let mut outlets = Outlet::all(position, situation);
        if situation.spares_beaches {
            spare_the_beaches(position, situation, &mut outlets);
        }
        let mut units = situation.units.clone();
        units.sort_by_cached_key(|&unit| {
            let nearest = outlets
                .iter()
                .map(|outlet| outlet.field(position, unit).at(position[unit].hex()))
                .min();
            (
                !position[unit].queued(),
                u32::from(nearest.unwrap_or(FAR)) * 16 / u32::from(reckoning::pace(position, unit)),
            )
        });
        let mut crossings = vec![0; position.map().survey().bridges.len()];
        for &unit in &units {
            book(position, situation, &mut outlets, &mut crossings, unit);
        }
        for port in 0..outlets.len() {
            if outlets[port].is(SiteKind::Port) {
                lighten(position, situation, &mut outlets, port);
            }
        }
        Self(outlets)
    }

    /// The way by which a unit is booked, and how.
    pub fn booking(&self, unit: UnitId) -> Option<(usize, Passenger)> {
        self.0.iter().enumerate().find_map(|(way, outlet)| {
            outlet
                .passengers
                .iter()
                .find(|passenger| passenger.unit == unit)
                .map(|&passenger| (way, passenger))
        })
    }

    pub fn rebook(&mut self, way: usize, passenger: Passenger) {
        self.0.iter_mut().for_each(|outlet| outlet.cancel(passenger.unit));
        self.0[way].book(passenger);
    }

    /// Makes the ways that carry most the situation's home.
    pub fn set_home(&self, position: &Position, situation: &mut Situation) {
        let load =
            |outlet: &Outlet| outlet.passengers.iter().map(|passenger| passenger.gain.max(1)).sum();
        let loads: Vec<i64> = self.0.iter().map(load).collect();
        situation.look_to(position, busiest(&situation.ways, &loads));
    }

    /// Gives each unit its schedule.
    pub fn publish(&self, position: &Position, situation: &mut Situation) {
        situation.schedules.fill(Schedule::default());
        count_those_behind(position, situation, &self.0);
        for (way, outlet) in self.0.iter().enumerate() {
            sequence(position, situation, way, outlet);
        }
    }
}

/// What so many hundredths of a turn on the map cost a unit. With no enemy, sooner is still better.
fn cost_of_waiting(position: &Position, situation: &Situation, unit: UnitId, wait: i64) -> i64 {
    let haste = HASTE * situation.menace / 100 + 1;
    stake(position, unit) * haste / 1000 * wait.min(i64::from(turns_left(position) + 1) * 100) / 100
}

/// Books a unit where it has most to gain. `crossings` counts those booked over each bridge.
fn book(
    position: &Position,
    situation: &Situation,
    outlets: &mut [Outlet],
    crossings: &mut [i64],
    unit: UnitId,
) {
    let bridges = &position.map().survey().bridges;
    let here = position[unit].hex();
    let end = i64::from(turns_left(position) + 1) * 100;
    let offers = outlets.iter().enumerate().filter_map(|(place, outlet)| {
        let passenger = outlet.offer(position, situation, unit, true)?;
        let jams = outlet
            .field(position, unit)
            .bridges(here)
            .map(|bridge| crossings[bridge] * 100 / i64::from(bridges[bridge].units.max(1)));
        let wait = jams.fold(outlet.wait(&passenger), i64::max);
        // A port that is overbooked can still be lightened.
        let gain = if wait > end && !outlet.is(SiteKind::Port) {
            passenger.gain / 4
        } else {
            passenger.gain
        };
        (gain > 0)
            .then(|| (gain - cost_of_waiting(position, situation, unit, wait), place, passenger))
    });
    if let Some((_, place, passenger)) =
        offers.max_by_key(|&(value, place, _)| (value, std::cmp::Reverse(place)))
    {
        outlets[place]
            .field(position, unit)
            .bridges(here)
            .for_each(|bridge| crossings[bridge] += 1);
        outlets[place].book(passenger);
    }
}

/// Takes from a port whatever is worth least for its room: a unit's equipment, or the unit itself
/// if it has another way out. It goes on while the port has more than it can lift, or the room
/// is worth more to those who would wait behind.
fn lighten(position: &Position, situation: &Situation, outlets: &mut [Outlet], port: usize) {
    let waiting: i64 =
        outlets[port].passengers.iter().map(|passenger| stake(position, passenger.unit)).sum();
    let price = waiting * DELAY * situation.menace / 200 / outlets[port].pace.max(1);
    let capacity = outlets[port].capacity(position, FAR.into());

    let cheapest_change = |outlets: &[Outlet], whole: &Passenger| {
        let unit = whole.unit;
        let changes = outlets.iter().enumerate().filter_map(|(place, outlet)| {
            let other = outlet.offer(position, situation, unit, place != port)?;
            if place == port {
                let freed = whole.cost - other.cost;
                let bare = Passenger { saving: Some(freed), ..other };
                return (freed > 0)
                    .then(|| ((whole.gain - other.gain) * 1000 / freed, place, bare));
            }
            let fits = outlet.site.is_none()
                || outlet.booked + other.cost <= outlet.capacity(position, other.eta);
            let detour =
                cost_of_waiting(position, situation, unit, (other.eta - whole.eta).max(0) * 100);
            (fits && whole.cost > 0)
                .then(|| ((whole.gain - other.gain + detour) * 1000 / whole.cost, place, other))
        });
        changes.min_by_key(|&(loss, place, _)| (loss, place))
    };
    let mut candidates: Vec<(i64, i64, Passenger)> = (outlets[port].passengers.iter())
        .filter_map(|whole| {
            let (loss, ..) = cheapest_change(outlets, whole)?;
            // Those who come last are lightened first, in case things go better than feared.
            Some((loss * 100 / (100 + whole.due * LATE_KIT), loss, *whole))
        })
        .collect();
    candidates.sort_by_key(|&(rank, _, whole)| (rank, whole.unit));
    for (_, loss, whole) in candidates {
        if (outlets[port].booked > capacity || (0..price).contains(&loss))
            && let Some((_, place, changed)) = cheapest_change(outlets, &whole)
        {
            outlets[port].cancel(whole.unit);
            outlets[place].book(changed);
        }
    }
}

/// Notes, for each unit, the turns that those behind it need to cross the bridges on its way.
/// It must be over that much earlier than it would have to be alone.
fn count_those_behind(position: &Position, situation: &mut Situation, outlets: &[Outlet]) {
    let bridges = &position.map().survey().bridges;
    let by_road = outlets.iter().filter(|outlet| outlet.site.is_none() && !bridges.is_empty());
    let mut column: Vec<_> = by_road
        .flat_map(|outlet| outlet.passengers.iter().map(move |passenger| (passenger, outlet)))
        .collect();
    column.sort_by_key(|(passenger, _)| passenger.eta);
    let mut behind = vec![0; bridges.len()];
    for (&Passenger { unit, .. }, outlet) in column.into_iter().rev() {
        for bridge in outlet.field(position, unit).bridges(position[unit].hex()) {
            let jam = &mut situation.schedules[unit.index()].jam;
            *jam = (*jam).max(behind[bridge] / i64::from(bridges[bridge].units.max(1)));
            behind[bridge] += 1;
        }
    }
}

/// Loads those who cannot fight first, but never leaves the quay idle to wait for them.
fn sequence(position: &Position, situation: &mut Situation, way: usize, outlet: &Outlet) {
    let left = halves_left(position, position.scenario().withdrawing);
    let common = |eta| Schedule {
        goal: outlet.goal,
        way: Some(way),
        eta,
        barred: outlet.barred(eta),
        ..Schedule::default()
    };
    if outlet.site.is_none() {
        for &Passenger { unit, eta, .. } in &outlet.passengers {
            let jam = situation.schedules[unit.index()].jam;
            situation.schedules[unit.index()] = Schedule {
                role: Role::Withdraw,
                leaves: eta * 100,
                jam,
                slack: left - eta - jam,
                ..common(eta)
            };
        }
        return;
    }
    let pace = outlet.pace.max(1);
    let load = outlet.booked * 100 / outlet.capacity(position, FAR.into()).max(1);
    let mut loaded = 0;
    // Of those who are due together, this is the order.
    let mut waiting = outlet.passengers.clone();
    waiting.sort_by_key(|passenger| {
        let arm = position.scenario()[passenger.unit].arm;
        let queued = position[passenger.unit].queued();
        (!queued, arm.leads_attacks(), arm == Arm::Cavalry, passenger.eta, passenger.unit)
    });
    loop {
        let now = loaded / pace;
        let due = |&place: &usize| waiting[place].due.max(now);
        let Some(next) = (0..waiting.len()).min_by_key(due) else { return };
        let Passenger { unit, mut mode, eta, due, cost, saving, .. } = waiting.remove(next);
        loaded = loaded.max(due * pace);
        // One that the timetable has no room for still comes in at the end, in case it does.
        let start = (loaded / pace).min(left);
        loaded += cost;

        // Equipment that can be loaded before the next unit is there costs nobody anything.
        let next = || waiting.iter().map(|next| next.due * pace).min();
        if let Some(saving) =
            saving.filter(|saving| next().is_some_and(|next| loaded + saving <= next))
        {
            mode = Mode::WithEquipment;
            loaded += saving;
        }
        let (role, leaves) = (Role::Embark(outlet.hex, mode), loaded * 100 / pace - 100);
        situation.schedules[unit.index()] =
            Schedule { role, leaves, slack: start - eta, load, ..common(eta) };
    }
}
