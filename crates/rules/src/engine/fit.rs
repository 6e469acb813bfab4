//! Whether data from outside belongs to a scenario. The rules index by unit, hex and site
//! without looking, so a damaged record has to be stopped here.

use std::collections::HashSet;

use super::agenda::Step;
use super::schedule::{Reinforce, Ship};
use crate::rulebook::retreat::{Drive, LONGEST_ROUTE};
use crate::rulebook::stacking::MakeRoom;
use crate::{Concealment, Decision, Hex, Position, Scenario, SiteId, Snapshot, Status, Strength};
use crate::{Side, Unit, UnitId};

const UMPIRES_GUNS: u32 = 1000;

/// More men than any unit could seem to have.
const MOST_ESTIMATED: u32 = 2_000_000;

impl Scenario {
    pub(crate) fn has_units(&self, units: &[UnitId]) -> bool {
        units.iter().all(|id| id.index() < self.formations.len())
    }

    pub(crate) fn has_hexes(&self, hexes: &[Hex]) -> bool {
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
        self.fits_among(scenario, scenario.units(), None)
    }

    /// The same, where the rows of all other units are known to fit. It may be a `viewer`'s, who
    /// has only estimates of his enemy.
    pub fn fits_among(
        &self,
        scenario: &Scenario,
        mut units: impl Iterator<Item = UnitId>,
        viewer: Option<Side>,
    ) -> bool {
        let is_estimate = |id: UnitId| viewer == Some(scenario[id].side.enemy());
        let most_men =
            |id: UnitId| if is_estimate(id) { MOST_ESTIMATED } else { scenario[id].men.0 };
        let has_guns = |guns| guns <= UMPIRES_GUNS || guns <= scenario.most_guns();
        let unit_fits = |id: UnitId, unit: &Unit| {
            let strength = unit.strength;
            let passage = unit.passage;
            let men = [strength.men, strength.captured, strength.fallen];
            let men = men.iter().map(|men| u64::from(men.0)).sum::<u64>();
            (men == u64::from(most_men(id)) || (is_estimate(id) && men < u64::from(MOST_ESTIMATED)))
                && has_guns(strength.guns.max(strength.wrecked))
                && (unit.place.status != Status::Hidden || is_estimate(id))
                && scenario.has_hexes(&[unit.hex()])
                && scenario.has_hexes(unit.activity.won.as_slice())
                && passage.berth.is_none_or(|berth| scenario.has_site(berth.site))
                && passage.port.is_none_or(|port| scenario.has_home_port(port))
        };
        let concealment_fits = |id: UnitId, row: &Concealment| {
            // An estimate can be nearly twice the truth.
            let seems = |hex, Strength { men, captured, fallen, guns, wrecked }| {
                scenario.has_hexes(&[hex])
                    && men.0 / 2 <= most_men(id)
                    && captured.0.saturating_add(fallen.0) <= most_men(id)
                    && has_guns(guns.max(wrecked) / 2)
            };
            let in_time = |hour| hour <= scenario.calendar.hours();
            row.seen.0.is_none_or(|seen| seems(seen.hex, seen.strength) && in_time(seen.hour))
                && row.ruse.figure().is_none_or(|figure| seems(figure.hex, figure.strength))
        };
        let rows_fit = |id: UnitId| {
            self.units.get(id.index()).is_none_or(|unit| unit_fits(id, unit))
                && self.concealment.get(id.index()).is_none_or(|row| concealment_fits(id, row))
        };

        self.units.len() == scenario.formations.len()
            && self.concealment.len() == if scenario.fog { self.units.len() } else { 0 }
            && (1..=scenario.calendar.turns).contains(&self.clock.turn)
            && units.all(rows_fit)
            && self.guns.iter().all(|park| scenario.has_hexes(&[park.hex]) && has_guns(park.count))
            && self.guns.is_sorted_by(|a, b| a.hex < b.hex)
            && self.obstacles.iter().all(|obstacle| obstacle.fits(scenario))
            && self.obstacles.is_sorted_by(|a, b| a.between < b.between)
            && self.agenda_fits(scenario)
    }

    /// One decision is open, and behind it no step waits twice.
    fn agenda_fits(&self, scenario: &Scenario) -> bool {
        let Some((open, behind)) = self.agenda.0.split_last() else { return true };
        let mut seen = HashSet::from([open]);
        matches!(open, Step::Decide(decision) if self.may_decide(decision, scenario))
            && behind.iter().all(|step| seen.insert(step) && self.may_wait(step, scenario))
    }

    /// Whether a decision is about units that are there to be decided on, each named once.
    fn may_decide(&self, decision: &Decision, scenario: &Scenario) -> bool {
        let are_present = |units: &[UnitId], test: &dyn Fn(UnitId, &Unit) -> bool| {
            !units.is_empty()
                && are_distinct(units, scenario)
                && units
                    .iter()
                    .all(|&id| self.units[id.index()].on_map() && test(id, &self.units[id.index()]))
        };
        match decision {
            Decision::Retreat(driven) => {
                let units: Vec<UnitId> =
                    driven.parties.iter().flat_map(|party| &party.units).copied().collect();
                scenario.has_hexes(&[driven.from, driven.attacker])
                    && are_present(&units, &|_, unit| unit.hex() == driven.from)
                    && driven.waiting().next().is_some()
                    && driven.parties.iter().all(|party| {
                        !party.units.is_empty()
                            && party.hexes.len() <= LONGEST_ROUTE
                            && scenario.has_hexes(&party.hexes)
                    })
            }
            Decision::GiveUp { units, .. } => {
                are_present(units, &|id, _| scenario[id].side == scenario.withdrawing)
            }
            Decision::Deploy { hex, arrivals } => {
                scenario.has_hexes(&[*hex]) && are_distinct(arrivals, scenario)
            }
            &Decision::HomePort { unit } => scenario.has_units(&[unit]),
        }
    }

    /// Whether a step is one that can wait behind a decision, and names only what exists.
    fn may_wait(&self, step: &Step, scenario: &Scenario) -> bool {
        match step {
            Step::Decide(decision) => self.may_decide(decision, scenario),
            Step::MakeRoom(MakeRoom { hex, arrivals }) => {
                scenario.has_hexes(&[*hex]) && are_distinct(arrivals, scenario)
            }
            &Step::Ship(Ship { hour }) => hour < scenario.calendar.hours(),
            Step::Drive(Drive { from, attacker, .. }) => scenario.has_hexes(&[*from, *attacker]),
            Step::Reinforce(Reinforce { from }) => from.index() <= self.units.len(),
            Step::SpringTraps | Step::EndHalf | Step::Recover | Step::MoveClock | Step::EndGame => {
                true
            }
            Step::Book { .. } => false,
        }
    }
}

impl Position {
    /// Whether play can go on from here: a damaged record can hold a decision with no answer.
    pub fn is_playable(&self) -> bool {
        self.decision().is_none() || self.check(&self.default_order()).is_ok()
    }
}

fn are_distinct(units: &[UnitId], scenario: &Scenario) -> bool {
    let mut seen = HashSet::new();
    scenario.has_units(units) && units.iter().all(|unit| seen.insert(unit))
}
