//! Whether data from outside belongs to a scenario. The rules index by unit, hex and site
//! without looking, so a damaged record has to be stopped here.

use super::agenda::Step;
use super::schedule::Ship;
use crate::rulebook::retreat::Drive;
use crate::rulebook::stacking::MakeRoom;
use crate::{Concealment, Decision, Hex, Position, Scenario, SiteId, Snapshot, Status, Strength};
use crate::{Unit, UnitId};

const UMPIRES_GUNS: u32 = 1000;

impl Scenario {
    pub(crate) fn has_units(&self, units: &[UnitId]) -> bool {
        units.iter().all(|id| id.index() < self.formations.len())
    }

    fn has_hexes(&self, hexes: &[Hex]) -> bool {
        hexes.iter().all(|&hex| self.map.contains(hex))
    }

    /// The guns that it begins with, and as many more as an umpire may add.
    pub(crate) fn most_guns(&self) -> u32 {
        let manned = self.formations.iter().map(|formation| formation.guns);
        manned.chain(self.guns.iter().map(|park| park.count)).sum::<u32>() + UMPIRES_GUNS
    }

    pub(crate) fn has_site(&self, site: SiteId) -> bool {
        usize::from(site.0) < self.map.sites().len()
    }

    pub(crate) fn has_home_port(&self, port: u8) -> bool {
        usize::from(port) < self.home_ports.len()
    }
}

impl Snapshot {
    /// Every gun that is served, loose or wrecked.
    pub(crate) fn all_guns(&self) -> u64 {
        let held = self.units.iter().flat_map(|unit| [unit.strength.guns, unit.strength.wrecked]);
        held.chain(self.guns.iter().map(|park| park.count)).map(u64::from).sum()
    }
    /// Whether every unit, hex, site and port that it names is in the scenario, and its numbers
    /// are ones that the scenario could come to.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        let all_guns = scenario.most_guns();
        let unit_fits = |(id, unit): (UnitId, &Unit)| {
            let strength = unit.strength;
            let passage = unit.passage;
            let men = [strength.men, strength.captured, strength.fallen];
            men.iter().map(|men| u64::from(men.0)).sum::<u64>() == u64::from(scenario[id].men.0)
                && strength.guns.max(strength.wrecked) <= all_guns
                && unit.place.status != Status::Hidden
                && scenario.has_hexes(&[unit.hex()])
                && scenario.has_hexes(unit.activity.won.as_slice())
                && passage.berth.is_none_or(|berth| scenario.has_site(berth.site))
                && passage.port.is_none_or(|port| scenario.has_home_port(port))
        };
        let concealment_fits = |(id, row): (UnitId, &Concealment)| {
            // An estimate can be nearly twice the truth.
            let seems = |hex, Strength { men, captured, fallen, guns, wrecked }| {
                scenario.has_hexes(&[hex])
                    && men.0 / 2 <= scenario[id].men.0
                    && captured.0.saturating_add(fallen.0) <= scenario[id].men.0
                    && guns.max(wrecked) / 2 <= all_guns
            };
            let in_time = |hour| hour <= scenario.calendar.hours();
            row.seen.0.is_none_or(|seen| seems(seen.hex, seen.strength) && in_time(seen.hour))
                && row.ruse.figure().is_none_or(|figure| seems(figure.hex, figure.strength))
        };

        self.units.len() == scenario.formations.len()
            && self.concealment.len() == if scenario.fog { self.units.len() } else { 0 }
            && scenario.units().zip(&self.concealment).all(concealment_fits)
            && (1..=scenario.calendar.turns).contains(&self.clock.turn)
            && scenario.units().zip(&self.units).all(unit_fits)
            && self
                .guns
                .iter()
                .all(|park| scenario.has_hexes(&[park.hex]) && park.count <= all_guns)
            && self.guns.is_sorted_by(|a, b| a.hex < b.hex)
            && self.agenda.0.iter().all(|step| waits(step, scenario))
            && (self.agenda.0.is_empty() || self.agenda.decision().is_some())
    }
}

impl Position {
    /// Whether play can go on from here: a damaged record can hold a decision with no answer.
    pub fn is_playable(&self) -> bool {
        self.decision().is_none() || self.check(&self.default_order()).is_ok()
    }
}

/// Whether a step is one that can wait behind a decision, and names only what exists.
fn waits(step: &Step, scenario: &Scenario) -> bool {
    match step {
        Step::Decide(Decision::Retreat(driven)) => {
            scenario.has_hexes(&[driven.from, driven.attacker])
                && driven.parties.iter().all(|party| {
                    !party.units.is_empty()
                        && scenario.has_units(&party.units)
                        && scenario.has_hexes(&party.hexes)
                })
        }
        Step::Decide(Decision::GiveUp { units, .. }) => scenario.has_units(units),
        Step::Decide(Decision::Deploy { hex, arrivals })
        | Step::MakeRoom(MakeRoom { hex, arrivals }) => {
            scenario.has_hexes(&[*hex]) && scenario.has_units(arrivals)
        }
        &Step::Decide(Decision::HomePort { unit }) => scenario.has_units(&[unit]),
        &Step::Ship(Ship { hour }) => hour < scenario.calendar.hours(),
        Step::Drive(Drive { from, attacker, .. }) => scenario.has_hexes(&[*from, *attacker]),
        Step::SpringTraps
        | Step::EndHalf
        | Step::Recover
        | Step::Reinforce(_)
        | Step::MoveClock
        | Step::EndGame => true,
        Step::Book { .. } => false,
    }
}
