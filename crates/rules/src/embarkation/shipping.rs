//! Loading the ships hour by hour, choosing home ports, and the forecast of who sails when.

use bevy_ecs::prelude::*;

use crate::dice::{Dice, Roll};
use crate::step::{Current, Step};
use crate::world::Units;
use crate::{Berth, Event, Mode, Position, ShippingPoints, SiteId, Status, UnitId, Voyage};

/// One line of a queue's forecast.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sailing {
    /// Who.
    pub unit: UnitId,
    /// Its place, its mode and what it has loaded now.
    pub berth: Berth,
    /// What it costs as it stands.
    pub cost: ShippingPoints,
    /// When it will sail, in hours from the start, if that is before the game ends.
    pub hour: Option<u32>,
}

/// Gives a unit what it needs of an hour's points, and says whether it is now aboard.
fn load(loaded: &mut ShippingPoints, cost: ShippingPoints, points: &mut ShippingPoints) -> bool {
    let used = (cost - *loaded).clamp(ShippingPoints::ZERO, *points);
    *loaded += used;
    *points = *points - used;
    *loaded >= cost
}

impl Position {
    /// Who sails when from a site, head first, if nothing changes.
    pub fn forecast(&self, site: SiteId) -> Vec<Sailing> {
        let here = self.berths().into_iter().filter(|(_, berth)| berth.site == site);
        let sailing = |(unit, berth): (UnitId, Berth)| Sailing {
            unit,
            berth,
            cost: self.shipping_cost(unit, berth.mode),
            hour: None,
        };
        let mut sailings: Vec<Sailing> = here.map(sailing).collect();
        let mut loaded: Vec<_> = sailings.iter().map(|sailing| sailing.berth.loaded).collect();
        let open = !(self.is_closed(site) || self.clock().over);
        for hour in (self.hour()..self.scenario().calendar.hours()).filter(|_| open) {
            let mut points = self.scenario().rate(self.map().site(site).kind, hour);
            for (sailing, loaded) in sailings.iter_mut().zip(&mut loaded) {
                if sailing.hour.is_none() && load(loaded, sailing.cost, &mut points) {
                    sailing.hour = Some(hour + 1);
                }
            }
        }
        sailings
    }
}

/// Runs one hour at every site, in hex order.
pub(crate) fn load_ships(
    step: Res<Current>,
    position: Res<Position>,
    mut dice: ResMut<Dice>,
    mut units: Units,
) {
    let Step::Ship { hour } = **step else { return };
    for queue in position.berths().chunk_by(|(_, a), (_, b)| a.site == b.site) {
        let site = queue[0].1.site;
        if position.is_closed(site) {
            continue;
        }
        let mut points = position.scenario().rate(position.map().site(site).kind, hour);
        for &(unit, before) in queue {
            let mut berth = before;
            if load(&mut berth.loaded, position.shipping_cost(unit, berth.mode), &mut points) {
                sail(&position, &mut units, &mut dice, unit, berth, hour + 1);
            } else if berth != before {
                units.get(unit).passage.berth = Some(berth);
            }
        }
    }
}

fn sail(
    position: &Position,
    units: &mut Units,
    dice: &mut Dice,
    id: UnitId,
    berth: Berth,
    hour: u32,
) {
    let Berth { site, mode, .. } = berth;
    let port = units.peek(id).passage.port.unwrap_or_else(|| take_home_port(position, units, id));
    let refit_turns = match mode {
        Mode::WithEquipment => 0,
        Mode::WithoutEquipment => {
            dice.roll(Roll::Refit(id), position.rules().embarkation.refit_die)
        }
    };
    let mut unit = units.get(id);
    unit.leave_map(Status::Sailed, hour);
    unit.passage.voyage = Some(Voyage { mode, refit_turns });
    units.note(|| Event::Sailed { unit: id, site, hour, mode, port, refit_turns });
}

/// Books a unit's whole corps into the first port with room for it, or else the roomiest.
fn take_home_port(position: &Position, units: &mut Units, first: UnitId) -> u8 {
    let scenario = position.scenario();
    let mut room: Vec<i32> = scenario.home_ports.iter().map(|port| port.brigades.into()).collect();
    let mut corps = Vec::new();
    for id in scenario.army(scenario[first].side) {
        let same = id == first
            || (scenario[id].corps.is_some() && scenario[id].corps == scenario[first].corps);
        if let Some(port) = units.peek(id).passage.port {
            room[usize::from(port)] -= i32::from(scenario[id].brigades);
        } else if same && position[id].in_play() {
            corps.push(id);
        }
    }
    let brigades: i32 = corps.iter().map(|&id| i32::from(scenario[id].brigades)).sum();
    let enough = brigades.min(room.iter().copied().max().unwrap_or(0));
    let port = room.iter().position(|&room| room >= enough).unwrap_or(0) as u8;
    for id in corps {
        units.get(id).passage.port = Some(port);
    }
    port
}
