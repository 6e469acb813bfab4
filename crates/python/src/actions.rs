//! Actions: the pieces of an order, and their numbers.

use skedaddle_rules::{Hex, Mode, Order, Position, Scenario, Side, UnitId};
use strum::{IntoStaticStr, VariantArray};

/// The words that orders are spelt with. Trained agents know these by number,
/// so a new one goes in the spare room at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Keyword {
    End,
    /// Gives an attack or a retreat that could have been made longer.
    Confirm,
    March,
    ForceMarch,
    Attack,
    Bombard,
    Advance,
    Exit,
    EmbarkWithEquipment,
    EmbarkWithoutEquipment,
    Queue,
    Unqueue,
    Rearguard,
    BreakOff,
    Skedaddle,
    Surrender,
    ManGuns,
    Burn,
    Ruse,
    Retreat,
    Deploy,
    Port,
    Obstruct,
}

impl Keyword {
    pub const ROOM: usize = 32;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Keyword(Keyword),
    Hex(Hex),
    Port(u8),
    Unit(UnitId),
}

/// An order as a unit, a verb, and whatever that verb needs. The umpire's have no such form.
pub fn spell(order: &Order, view: &Position) -> Option<Vec<Action>> {
    let hex = |hex: Hex| vec![Action::Hex(hex)];
    let (verb, rest) = match *order {
        Order::End => return Some(vec![Action::Keyword(Keyword::End)]),
        Order::March { to, forced: false, .. } => (Keyword::March, hex(to)),
        Order::March { to, forced: true, .. } => (Keyword::ForceMarch, hex(to)),
        Order::Attack { ref units, hex: at } => {
            let joining = units.iter().skip(1).map(|&unit| Action::Unit(unit));
            (Keyword::Attack, hex(at).into_iter().chain(joining).collect())
        }
        Order::Bombard { hex: at, .. } => (Keyword::Bombard, hex(at)),
        Order::Embark { unit, mode, hex: at } => {
            let verb = match mode {
                Mode::WithEquipment => Keyword::EmbarkWithEquipment,
                Mode::WithoutEquipment => Keyword::EmbarkWithoutEquipment,
            };
            let site = view.site_for(unit, mode, at).ok()?;
            let mut near = view.map().within_a_step(view[unit].hex());
            (verb, hex(near.find(|&hex| view.map().site_at(hex) == Some(site))?))
        }
        // A place in a queue is named by the unit that has it.
        Order::Queue { unit, place } => {
            let queue = view.queue(view[unit].passage.berth?.site);
            (Keyword::Queue, vec![Action::Unit(*queue.get(usize::from(place).checked_sub(1)?)?)])
        }
        Order::Retreat { ref hexes, .. } => {
            (Keyword::Retreat, hexes.iter().copied().map(Action::Hex).collect())
        }
        Order::Deploy { to, .. } => (Keyword::Deploy, hex(to)),
        Order::Obstruct { to, .. } => (Keyword::Obstruct, hex(to)),
        Order::Port { port, .. } => (Keyword::Port, vec![Action::Port(port)]),
        Order::Advance(_) => (Keyword::Advance, Vec::new()),
        Order::Exit(_) => (Keyword::Exit, Vec::new()),
        Order::Unqueue(_) => (Keyword::Unqueue, Vec::new()),
        Order::Rearguard(_) => (Keyword::Rearguard, Vec::new()),
        Order::BreakOff(_) => (Keyword::BreakOff, Vec::new()),
        Order::Skedaddle(_) => (Keyword::Skedaddle, Vec::new()),
        Order::Surrender(_) => (Keyword::Surrender, Vec::new()),
        Order::ManGuns(_) => (Keyword::ManGuns, Vec::new()),
        Order::Burn(_) => (Keyword::Burn, Vec::new()),
        Order::Ruse(_) => (Keyword::Ruse, Vec::new()),
        Order::Drive { .. }
        | Order::Lose { .. }
        | Order::Place { .. }
        | Order::Correct { .. }
        | Order::Conclude
        | Order::Resign { .. } => return None,
    };
    Some(
        [Action::Unit(*order.units().first()?), Action::Keyword(verb)]
            .into_iter()
            .chain(rest)
            .collect(),
    )
}

/// One side's numbers for its actions: the verbs, the hexes row by row, the home ports, its units.
pub struct Numbering {
    first: Hex,
    pub rows: usize,
    pub columns: usize,
    ports: usize,
    pub army: Vec<UnitId>,
    /// The room for units. It fits either army, unless fog keeps the enemy's size a secret.
    pub slots: usize,
}

impl Numbering {
    pub fn new(scenario: &Scenario, side: Side) -> Self {
        let survey = scenario.map.survey();
        let army: Vec<UnitId> = scenario.army(side).collect();
        let enemies = if scenario.fog { 0 } else { scenario.army(side.enemy()).count() };
        Self {
            first: survey.first,
            rows: (survey.last.row() - survey.first.row() + 1) as usize,
            columns: (survey.last.column() - survey.first.column() + 1) as usize,
            ports: scenario.home_ports.len(),
            slots: army.len().max(enemies),
            army,
        }
    }

    pub fn hexes(&self) -> usize {
        self.rows * self.columns
    }

    pub fn count(&self) -> usize {
        Keyword::ROOM + self.hexes() + self.ports + self.slots
    }

    /// A hex's place on the map, counted row by row.
    pub fn place(&self, hex: Hex) -> usize {
        (hex.row() - self.first.row()) as usize * self.columns
            + (hex.column() - self.first.column()) as usize
    }

    /// A unit's place in its army.
    pub fn slot(&self, unit: UnitId) -> usize {
        self.army.partition_point(|&other| other < unit)
    }

    pub fn number(&self, action: Action) -> usize {
        match action {
            Action::Keyword(verb) => verb as usize,
            Action::Hex(hex) => Keyword::ROOM + self.place(hex),
            Action::Port(port) => Keyword::ROOM + self.hexes() + usize::from(port),
            Action::Unit(unit) => Keyword::ROOM + self.hexes() + self.ports + self.slot(unit),
        }
    }

    /// Spare numbers have none.
    pub fn action(&self, number: usize) -> Option<Action> {
        let Some(place) = number.checked_sub(Keyword::ROOM) else {
            return Keyword::VARIANTS.get(number).copied().map(Action::Keyword);
        };
        let Some(port) = place.checked_sub(self.hexes()) else {
            let [row, column] =
                [place / self.columns, place % self.columns].map(|part| part as i32);
            return Hex::new(self.first.column() + column, self.first.row() + row).map(Action::Hex);
        };
        match port.checked_sub(self.ports) {
            None => Some(Action::Port(port as u8)),
            Some(slot) => self.army.get(slot).copied().map(Action::Unit),
        }
    }

    pub fn name(&self, number: usize, scenario: &Scenario) -> String {
        match self.action(number) {
            Some(Action::Keyword(verb)) => <&str>::from(verb).into(),
            Some(Action::Hex(hex)) => format!("hex {hex}"),
            Some(Action::Port(port)) => {
                format!("port {}", scenario.home_ports[usize::from(port)].name)
            }
            Some(Action::Unit(unit)) => format!("unit {}", scenario[unit].id),
            None => "unused".into(),
        }
    }
}
