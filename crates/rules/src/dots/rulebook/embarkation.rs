//! Leaving the map: by an exit, or for the Union by sea at a battle's own rates.

use super::prelude::*;
use crate::dots::Shipping;
use crate::rulebook::embarkation::{Bookings, load};
use crate::{Mode, ShippingPoints, SiteKind, Voyage};

/// How a unit is to sail, when it comes to the ships.
pub(super) struct Embark {
    pub unit: UnitId,
    pub mode: Mode,
}

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<Embark, _>(Resolve, choose_mode);
}

impl Position {
    /// Whether a unit has come to the end of its march, and is not holding the door for others.
    fn is_ready_to_leave(&self, unit: UnitId) -> bool {
        let force = &self[unit];
        force.on_map() && force.march.route.is_empty() && !force.station.posted
    }

    /// The units that are waiting to sail from a dot, in the order in which they came.
    pub fn queue(&self, dot: DotId) -> Vec<UnitId> {
        let Some(kind) = self.country()[dot].site.filter(|_| self.theatre.by_sea()) else {
            return Vec::new();
        };
        let can_load = |&id: &UnitId| {
            self.is_ready_to_leave(id) && (kind == SiteKind::Port || self[id].shipping.bare)
        };
        let mut queue: Vec<UnitId> = self.at(Side::Union, dot).filter(can_load).collect();
        queue.sort_by_key(|&id| self[id].station.since);
        queue
    }

    /// What it would take to ship a unit as it now stands.
    pub fn shipping_cost(&self, unit: UnitId, mode: Mode) -> ShippingPoints {
        self.roll().shipping_cost(unit, &self[unit].as_unit(), mode)
    }
}

fn choose_mode(order: Current<Embark>, mut units: Units<&mut Shipping>) {
    units.get(order.unit).bare = order.mode == Mode::WithoutEquipment;
}

/// As the withdrawing side's half ends.
pub(super) fn exit(
    position: Res<Position>,
    mut units: Units<&mut Station>,
    mut journal: ResMut<Journal>,
) {
    let side = position.roll().withdrawing;
    for unit in position.on_map(side).filter(|_| position.clock().side == side) {
        let dot = position[unit].dot();
        if position.country()[dot].exit == Some(side) && position.is_ready_to_leave(unit) {
            let hour = position[unit].station.since.max(position.hour());
            units.get(unit).leave(Status::Exited, hour);
            journal.note(Event::Exited { unit, dot });
        }
    }
}

/// Each site loads the head of its queue hour by hour, and passes on what is left. One that has had
/// a battle in this turn did its loading there.
pub(super) fn load_ships(
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut Shipping, &mut Strength)>,
    mut dice: ResMut<Dice>,
    mut journal: ResMut<Journal>,
) {
    let (roll, country) = (position.roll(), position.country());
    let hours = position.hour()..roll.calendar.first_hour(position.clock().turn + 1);
    let mut rows = position.units();
    for (dot, kind) in country.ids().filter_map(|dot| Some((dot, country[dot].site?))) {
        let mut queue = position.queue(dot);
        let was_fought = |&id: &UnitId| {
            position[id].march.fought && position[id].station.since <= position.hour()
        };
        if queue.iter().any(was_fought) {
            continue;
        }
        for hour in hours.clone() {
            let mut points = roll.rate(kind, hour);
            queue.retain(|&unit| {
                let (mut station, mut shipping, mut strength) = units.get(unit);
                let mode = shipping.mode();
                let cost = position.shipping_cost(unit, mode);
                if station.since > hour || !load(&mut shipping.loaded, cost, &mut points) {
                    return true;
                }
                let bookings = Bookings(roll, &rows);
                let port = bookings.open_ports(unit).first().copied().unwrap_or(0);
                for mate in bookings.shipmates(unit).collect::<Vec<_>>() {
                    rows[mate.index()].passage.port = Some(port);
                }
                let mut refit_turns = 0;
                if mode == Mode::WithoutEquipment {
                    refit_turns = dice.roll(Roll::Refit(unit), roll.rules.embarkation.refit_die);
                    strength.guns = 0;
                }
                shipping.passage.voyage = Some(Voyage { mode, refit_turns });
                station.leave(Status::Sailed, hour + 1);
                journal.note(Event::Sailed { unit, dot, hour: hour + 1, mode, port, refit_turns });
                false
            });
        }
    }
    for unit in roll.units() {
        let port = rows[unit.index()].passage.port;
        if port != position[unit].shipping.passage.port {
            units.get(unit).1.passage.port = port;
        }
    }
}
