//! Where each corps goes, and whether it will be in time for a campaign's next battle.

use crate::engine::prelude::*;
use crate::spelling::{fold, suggest};
use crate::{Decision, Mode, Order, Passage, Side, Unit};
use serde::{Deserialize, Serialize};

/// When a campaign's next battle is fought. With one to come, the player picks the home ports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequel {
    /// The campaign turns until it.
    pub after: u8,
    /// The campaign turns by which a unit can be late, and still come as a reinforcement.
    pub late: u8,
}

/// Whether a unit reaches the next battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    /// It is there when the scenario wants it.
    InTime,
    /// It is late by so many campaign turns.
    Late(u8),
    /// It misses the battle.
    Never,
}

impl Arrival {
    /// For tables of three: in time, late and never.
    pub fn place(self) -> usize {
        match self {
            Self::InTime => 0,
            Self::Late(_) => 1,
            Self::Never => 2,
        }
    }
}

impl Sequel {
    /// The arrival of a unit that needs so many campaign turns to refit and to march.
    pub fn arrival(self, wait: u16) -> Arrival {
        match wait.saturating_sub(self.after.into()) {
            0 => Arrival::InTime,
            over if over <= self.late.into() => Arrival::Late(over as u8),
            _ => Arrival::Never,
        }
    }
}

impl Scenario {
    /// A home port's place in the list, by its name.
    pub fn home_port(&self, name: &str) -> Result<u8, String> {
        let names = self.home_ports.iter().map(|port| port.name.as_str());
        let port = names.clone().position(|known| fold(known) == fold(name));
        let unknown = || format!("no home port is called `{name}`{}", suggest(name, names));
        port.map(|port| port as u8).ok_or_else(unknown)
    }

    /// The chances in six that a unit which sails to a port is in time, is late, or never comes.
    pub fn arrival_odds(&self, port: u8, mode: Mode) -> Option<[u8; 3]> {
        let sequel = self.sequel?;
        let march = self.home_ports.get(usize::from(port))?.march;
        let mut odds = [0; 3];
        for face in self.rules.embarkation.refit_die {
            let refit = if mode == Mode::WithEquipment { 0 } else { face };
            odds[sequel.arrival(u16::from(refit) + u16::from(march)).place()] += 1;
        }
        Some(odds)
    }
}

/// The home ports' room, which a battle and a campaign on dots both book from their units' rows.
#[derive(Clone, Copy)]
pub(crate) struct Bookings<'a>(pub &'a Scenario, pub &'a [Unit]);

impl<'a> Bookings<'a> {
    pub fn shipmates(self, unit: UnitId) -> impl Iterator<Item = UnitId> + use<'a> {
        let is_unbooked = |row: &Unit| row.in_play() && row.passage.port.is_none();
        self.0.corps_mates(unit).filter(move |id| is_unbooked(&self.1[id.index()]))
    }

    fn room(self, port: u8) -> i32 {
        let booked = self.0.units().filter(|id| self.1[id.index()].passage.port == Some(port));
        i32::from(self.0.home_ports[usize::from(port)].brigades) - self.brigades(booked)
    }

    pub fn open_ports(self, unit: UnitId) -> Vec<u8> {
        if let Some(port) = self.1[unit.index()].passage.port {
            return vec![port];
        }
        let ports = 0..self.0.home_ports.len() as u8;
        let most = ports.clone().map(|port| self.room(port)).max().unwrap_or(0);
        let enough = self.brigades(self.shipmates(unit)).min(most);
        ports.filter(|&port| self.room(port) >= enough).collect()
    }

    fn brigades(self, units: impl Iterator<Item = UnitId>) -> i32 {
        units.map(|id| i32::from(self.0[id].brigades)).sum()
    }
}

impl Position {
    fn bookings(&self) -> Bookings<'_> {
        Bookings(self.scenario(), &self.snapshot().units)
    }

    /// A unit, and those of its corps in play that would go to the same home port.
    pub fn shipmates(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        self.bookings().shipmates(unit)
    }

    /// The brigades for which a home port still has room.
    pub fn port_room(&self, port: u8) -> i32 {
        self.bookings().room(port)
    }

    /// Where a unit may go: its corps' port if it has one, or else those with room for the whole
    /// corps, or failing that the roomiest. The first is the default.
    pub fn open_ports(&self, unit: UnitId) -> Vec<u8> {
        self.bookings().open_ports(unit)
    }

    /// The step that finds a port for a unit about to sail.
    pub(super) fn booking(&self, unit: UnitId) -> Step {
        match self.open_ports(unit)[..] {
            [_, _, ..] if self.scenario().sequel.is_some() => {
                Step::Decide(Decision::HomePort { unit })
            }
            ref ports => Step::Book { unit, port: ports.first().copied().unwrap_or(0) },
        }
    }
}

/// The ports that a corps may go to, the default first.
pub(crate) fn answers(position: &Position, unit: UnitId) -> Vec<Order> {
    position.open_ports(unit).into_iter().map(|port| Order::Port { unit, port }).collect()
}

impl OrderRule for order::Port {
    const FORM: Form =
        Form::new("port", "UNIT NAME", "Sail for this port").given_by(Giver::DeciderOrUmpire);
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        let [who, _, ..] = line.words[..] else { return Err(line.misshapen()) };
        let unit = line.unit(who)?;
        let name =
            line.text.split_once(who).map_or(line.text, |(_, name)| name.trim_start_matches(','));
        Ok(Self { unit, port: line.scenario.home_port(name)? })
    }

    fn write(&self, scenario: &Scenario) -> Vec<String> {
        scenario
            .home_ports
            .get(usize::from(self.port))
            .map(|port| port.name.clone())
            .into_iter()
            .collect()
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<Self, Refusal> {
        if position.decision().is_some() {
            require(position.open_ports(self.unit).contains(&self.port), Refusal::NoRoomInPort)?;
        } else {
            // The umpire's choice is not bound by the room in the ports.
            require(position.scenario()[self.unit].side == Side::Union, Refusal::OnlyUnionEmbarks)?;
            require(position.scenario().has_home_port(self.port), Refusal::NoSuchPort)?;
            let sailed = |id: UnitId| position[id].passage.voyage.is_some();
            require(
                !position.scenario().corps_mates(self.unit).any(sailed),
                Refusal::CorpsHasSailed,
            )?;
        }
        Ok(self)
    }
}

pub(super) fn book_corps(
    order: Current<order::Port>,
    position: Res<Position>,
    agenda: Res<Agenda>,
    mut units: Units<&mut Passage>,
    mut journal: ResMut<Journal>,
) {
    let order::Port { unit, port } = *order;
    for id in position.scenario().corps_mates(unit).filter(|&id| position[id].in_play()) {
        units.get(id).port = Some(port);
    }
    // With no campaign and nobody choosing, the port is news only when the first unit sails.
    if position.scenario().sequel.is_some() || agenda.0.is_empty() {
        journal.note(|| Event::Booked { unit, port });
    }
}

impl Dispatch for event::Booked {
    fn sentence(&self, scenario: &Scenario) -> String {
        let port = &scenario.home_ports[usize::from(self.port)].name;
        format!("{} is to go to {port}.", scenario.corps_name(self.unit))
    }

    fn fits(&self, scenario: &Scenario) -> bool {
        scenario.has_home_port(self.port)
    }
}
