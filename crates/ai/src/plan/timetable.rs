//! The timetable of a withdrawal: where each unit leaves, how, and how long it can wait.

use skedaddle_rules::{Arm, Hex, Men, Mode, Position, Side, SiteId, SiteKind, State, UnitId};

use super::bridges;
use crate::Role;
use crate::distances::{FAR, Goal};
use crate::reckoning::{turns_left, worth};
use crate::situation::Situation;

/// A coast can have dozens of beaches, and each needs a field of its own.
const MOST_SITES: usize = 12;

/// The turns before the end at which cavalry makes for the ships.
const SCREEN_LEAVES: u32 = 8;

/// One unit's way out.
pub struct Booking {
    pub unit: UnitId,
    pub role: Role,
    /// The turns that it can spend on other things and still not keep anyone waiting.
    pub slack: i64,
    /// The hundredths of a turn, after this one, until it is away.
    pub leaves: i64,
}

struct Quay {
    id: SiteId,
    hex: Hex,
    kind: SiteKind,
    /// Thousandths of a point that it loads in a turn, on average.
    pace: i64,
    passengers: Vec<Passenger>,
}

#[derive(Clone, Copy)]
struct Passenger {
    unit: UnitId,
    mode: Mode,
    /// Turns until it can be there.
    eta: i64,
    /// Turns until it should be. Cavalry stays to screen the rearguard.
    due: i64,
    /// Thousandths of a point still to load.
    cost: i64,
    /// The thousandths more that it would take to load the equipment that it is to leave.
    saving: Option<i64>,
}

impl Quay {
    fn booked(&self) -> i64 {
        self.passengers.iter().map(|passenger| passenger.cost).sum()
    }

    /// The points that it can still load once its first passenger, or one at `eta`, is there.
    fn capacity(&self, position: &Position, eta: i64, trust: u8) -> i64 {
        let first = self.passengers.iter().map(|passenger| passenger.eta).fold(eta, i64::min);
        let turns = i64::from(turns_left(position)) + 1 - first;
        // The next turn or two are sure, whatever the enemy does.
        self.pace * turns.min(2) + self.pace * (turns - 2).max(0) * i64::from(trust) / 100
    }

    fn passenger(
        &self,
        position: &Position,
        situation: &mut Situation,
        unit: UnitId,
        mode: Mode,
    ) -> Passenger {
        let berth = position[unit].passage.berth.filter(|berth| berth.site == self.id);
        let eta = if berth.is_some() {
            0
        } else {
            situation.distances.turns(position, unit, Goal::Site(self.hex))
        };
        // A disordered unit that the enemy leaves alone can rest before its turn comes.
        let may_rally = berth.is_none()
            && !situation.is_pressed(position, unit)
            && turns_left(position) > eta + 2;
        let cost = if may_rally && position[unit].state() != State::Good {
            position.scenario().shipping_value(unit, mode)
        } else {
            position.shipping_cost(unit, mode)
        };
        let loaded = berth.map_or(0, |berth| berth.loaded.thousandths());
        let screens = position.scenario()[unit].arm == Arm::Cavalry
            && berth.is_none()
            && position[unit].state() == State::Good
            && (position.viewer().is_some()
                || position.tally(Side::Confederate).in_play > Men::NONE);
        let due =
            if screens { eta.max(turns_left(position).saturating_sub(SCREEN_LEAVES)) } else { eta };
        Passenger {
            unit,
            mode,
            eta: eta.into(),
            due: due.into(),
            cost: (cost.thousandths() - loaded).max(0),
            saving: None,
        }
    }
}

pub fn draw_up(position: &Position, situation: &mut Situation) -> Vec<Booking> {
    let scenario = position.scenario();
    let mut quays = quays(position);
    let mut bookings = Vec::new();
    let has_exits = !scenario.map.exits(scenario.withdrawing).is_empty();
    bridges::count_those_behind(position, situation);
    for unit in situation.units.clone() {
        let by_road = has_exits.then(|| situation.distances.turns(position, unit, Goal::Home));
        let slack = by_road.map(|turns| {
            i64::from(turns_left(position)) - i64::from(turns) - situation.jam[unit.index()]
        });
        let sails = slack.is_none_or(|slack| slack < 0) || position[unit].queued();
        if !(sails && book(position, situation, &mut quays, unit)) {
            let role = if has_exits { Role::Withdraw } else { Role::Rest };
            bookings.push(Booking {
                unit,
                role,
                slack: slack.unwrap_or(FAR.into()),
                leaves: i64::from(by_road.unwrap_or(FAR.into())) * 100,
            });
        }
    }
    for place in 0..quays.len() {
        lighten(position, situation, &mut quays, place);
    }
    for quay in quays {
        sequence(position, quay, &mut bookings);
    }
    bookings
}

fn quays(position: &Position) -> Vec<Quay> {
    let scenario = position.scenario();
    let sites =
        (0..).map(SiteId).zip(scenario.map.sites()).filter(|_| scenario.withdrawing == Side::Union);
    let quay = |(id, site): (SiteId, &skedaddle_rules::Site)| Quay {
        id,
        hex: site.hexes[0],
        kind: site.kind,
        pace: scenario.lift(site.kind, position.hour()).thousandths()
            / (i64::from(turns_left(position)) + 1),
        passengers: Vec::new(),
    };
    let mut quays: Vec<Quay> = sites.map(quay).filter(|quay| quay.pace > 0).collect();
    quays.sort_by_key(|quay| quay.kind == SiteKind::Beach);
    quays.truncate(MOST_SITES);
    quays
}

/// Books a unit where it is queued, or else at the port, or failing that the beach, where it
/// would sail soonest.
fn book(position: &Position, situation: &mut Situation, quays: &mut [Quay], unit: UnitId) -> bool {
    let is_train = position.scenario()[unit].arm == Arm::Train;
    let berth = position[unit].passage.berth;
    let offers =
        quays.iter().enumerate().filter(|(_, quay)| quay.kind == SiteKind::Port || !is_train).map(
            |(place, quay)| {
                let mode = if quay.kind == SiteKind::Port {
                    Mode::WithEquipment
                } else {
                    Mode::WithoutEquipment
                };
                let passenger = quay.passenger(position, situation, unit, mode);
                let elsewhere = berth.is_none_or(|berth| berth.site != quay.id);
                let too_late = passenger.eta > turns_left(position).into();
                let wait = passenger.eta * 2 + quay.booked() / quay.pace;
                ((elsewhere, too_late, quay.kind == SiteKind::Beach, wait), place, passenger)
            },
        );
    let best = offers.min_by_key(|&(rank, ..)| rank);
    best.map(|(_, place, passenger)| quays[place].passengers.push(passenger)).is_some()
}

/// The share of the ships' time to count on. A weak enemy can spoil little of it.
fn trust(position: &Position, situation: &Situation) -> u8 {
    let men = |side| u64::from(position.tally(side).in_play.0);
    let ours = men(Side::Union).max(1);
    let theirs = if position.viewer().is_some() { ours } else { men(Side::Confederate) };
    100 - (u64::from(100 - situation.doctrine.trust) * (theirs * 2).min(ours) / ours) as u8
}

/// While a port has more than it can lift, takes the equipment from the unit whose equipment is
/// worth least for its room, and sends that unit to a beach if one will do.
fn lighten(position: &Position, situation: &mut Situation, quays: &mut [Quay], port: usize) {
    let trust = trust(position, situation);
    let scenario = position.scenario();
    let gain = |unit| {
        worth(position, unit, Mode::WithEquipment) - worth(position, unit, Mode::WithoutEquipment)
    };
    let mut candidates = Vec::new();
    for whole in quays[port].passengers.iter().filter(|whole| whole.mode == Mode::WithEquipment) {
        let bare = quays[port].passenger(position, situation, whole.unit, Mode::WithoutEquipment);
        if scenario[whole.unit].arm != Arm::Train && whole.cost > bare.cost {
            // Those who come last are lightened first, in case things go better than feared.
            candidates.push((
                gain(whole.unit) * 1000 / (whole.cost - bare.cost) * 10 / (10 + whole.due),
                Passenger { saving: Some(whole.cost - bare.cost), ..bare },
            ));
        }
    }
    candidates.sort_by_key(|&(rank, bare)| (rank, bare.unit));
    for (_, bare) in candidates {
        if quays[port].booked() <= quays[port].capacity(position, FAR.into(), trust) {
            return;
        }
        quays[port].passengers.retain(|passenger| passenger.unit != bare.unit);
        let may_go = !position[bare.unit].queued() && scenario[bare.unit].arm == Arm::Infantry;
        let beaches =
            quays.iter().enumerate().filter(|(_, quay)| may_go && quay.kind == SiteKind::Beach);
        let beach = beaches.filter_map(|(place, beach)| {
            let passenger = beach.passenger(position, situation, bare.unit, Mode::WithoutEquipment);
            let done = passenger.eta.max(beach.booked() / beach.pace) + passenger.cost / beach.pace;
            let fits =
                beach.booked() + passenger.cost <= beach.capacity(position, passenger.eta, trust);
            let safe = done <= situation.turns_before_enemy(position, beach.hex) + 2;
            (fits && safe && passenger.eta <= bare.eta + 1).then_some((place, passenger))
        });
        let (place, passenger) =
            beach.min_by_key(|(_, passenger)| passenger.eta).unwrap_or((port, bare));
        quays[place].passengers.push(passenger);
    }
}

/// Loads those who cannot fight first, but never leaves the quay idle to wait for them.
fn sequence(position: &Position, mut quay: Quay, bookings: &mut Vec<Booking>) {
    let mut loaded = 0;
    loop {
        let now = loaded / quay.pace;
        let rank = |passenger: &Passenger| {
            let unit = &position[passenger.unit];
            let arm = position.scenario()[passenger.unit].arm;
            let fights = matches!(arm, Arm::Infantry | Arm::Cavalry);
            (
                passenger.due.max(now),
                !unit.queued(),
                fights,
                arm == Arm::Cavalry,
                passenger.eta,
                passenger.unit,
            )
        };
        let Some(next) =
            (0..quay.passengers.len()).min_by_key(|&place| rank(&quay.passengers[place]))
        else {
            return;
        };
        let Passenger { unit, mut mode, eta, due, cost, saving } =
            quay.passengers.swap_remove(next);
        loaded = loaded.max(due * quay.pace);
        // One that the timetable has no room for still comes in at the end, in case it does.
        let start = (loaded / quay.pace).min(turns_left(position).into());
        loaded += cost;
        // Equipment that can be loaded before the next unit is there costs nobody anything.
        let next = quay.passengers.iter().map(|next| next.due * quay.pace).min();
        if let Some(saving) =
            saving.filter(|saving| next.is_some_and(|next| loaded + saving <= next))
        {
            mode = Mode::WithEquipment;
            loaded += saving;
        }
        bookings.push(Booking {
            unit,
            role: Role::Embark(quay.hex, mode),
            slack: start - eta,
            leaves: loaded * 100 / quay.pace - 100,
        });
    }
}
