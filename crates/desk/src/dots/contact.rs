//! A battle that is fought elsewhere: the sheet and the roster that a club takes to its table.

use skedaddle_campaign::dots::Battle;
use skedaddle_files::dots::Record;
use skedaddle_files::{Report, escape_formula};
use skedaddle_rules::dots::{DotId, Meeting, Position};
use skedaddle_rules::{State, UnitId, counted, listed};

/// The battle that a campaign waits for, as a club needs it.
pub struct Contact {
    pub(super) position: Position,
    pub(super) meeting: Meeting,
    /// It as a scenario.
    pub battle: Battle,
    /// Which of the campaign's battles it is, from 1.
    pub number: usize,
}

impl Contact {
    /// That of a record which has stopped at one.
    pub fn of(record: &Record) -> Option<Self> {
        let position = record.position(usize::MAX);
        let number = 1 + record.entries().iter().filter(|entry| entry.result.is_some()).count();
        Some(Self {
            meeting: position.meeting()?,
            battle: Battle::of(&position, record.seed())?,
            position,
            number,
        })
    }

    pub(super) fn road(&self, next: DotId) -> &str {
        let country = self.position.country();
        &country[country.beyond(self.meeting.dot, next)].name
    }

    /// The contact sheet by itself.
    pub fn report(&self) -> Report {
        let mut report = Report::default();
        self.sheet(&mut report);
        report
    }

    /// Those with which its result's roster is to be read.
    pub fn settings(&self) -> Vec<String> {
        vec![format!("rearguard.casting={}", self.position.roll().rules.rearguard.casting.0)]
    }

    /// Adds the contact sheet to a report. Both sides may read it.
    pub fn sheet(&self, report: &mut Report) {
        let (position, Meeting { dot, attacker, hour, .. }) = (&self.position, &self.meeting);
        let (roll, country) = (position.roll(), position.country());
        report.heading(format!(
            "Contact: {}, {}",
            self.battle.scenario.name,
            roll.date_and_time(*hour)
        ));
        let open = position.roads_out(roll.withdrawing, *dot);
        let roads = country.links(*dot).iter().map(|&(next, _)| {
            let [from, to] = [*dot, next].map(|id| country[id].at);
            let (east, south) = (to.east - from.east, to.south - from.south);
            let along = if south.abs() * 2 < east.abs() {
                ""
            } else if south < 0 {
                "north"
            } else {
                "south"
            };
            let across = if east.abs() * 2 < south.abs() {
                ""
            } else if east < 0 {
                "west"
            } else {
                "east"
            };
            let bearing =
                [along, across].join(if along.is_empty() || across.is_empty() { "" } else { "-" });
            format!(
                "{bearing} to {}{}",
                self.road(next),
                if open.contains(&next) { "" } else { " (closed)" }
            )
        });
        report.paragraph(format!(
            "The {attacker} side attacks at {}, and moves first. The battle lasts {}, and dusk is at 8 pm. Roads leave {}. The {} side may go by any that is not closed. If both sides are on the field at the end, the beaten one has to leave it behind a rearguard.",
            country[*dot].name,
            counted(self.battle.scenario.calendar.turns.into(), "hour"),
            listed(&roads.collect::<Vec<_>>()),
            roll.withdrawing,
        ));
        for side in [*attacker, attacker.enemy()] {
            let line = |id: UnitId| {
                let (force, station) = (&position[id], position[id].station);
                let guns = (force.strength.guns > 0)
                    .then(|| format!(", {}", counted(force.strength.guns, "gun")));
                let start = match station.came {
                    Some(came) if side == *attacker => format!(
                        "enters by the {} road at {}",
                        self.road(came),
                        roll.time_of_day(station.since.max(*hour))
                    ),
                    None if side == *attacker => format!("enters at {}", roll.time_of_day(*hour)),
                    _ if station.posted => "is posted as rearguard, facing the enemy".into(),
                    _ if station.deployed => "is deployed".into(),
                    _ => "is in column on the road".into(),
                };
                let state = if force.state() == State::Good {
                    String::new()
                } else {
                    format!(", {}", force.state())
                };
                format!(
                    "{}: {} {}, {} in {}{}{state}, fatigue {}. It {start}.",
                    roll[id].name,
                    roll[id].morale,
                    roll[id].arm,
                    force.men().counted(),
                    counted(roll.rules.castings_left(force.men()), "casting"),
                    guns.unwrap_or_default(),
                    force.condition.fatigue
                )
            };
            report.section(&format!("{side} forces"), position.at(side, *dot).map(line).collect());
        }
    }

    /// The roster as a CSV file. The club changes `men`, `guns` and `state`, and fills in the last two columns.
    pub fn roster(&self) -> String {
        let (position, roll) = (&self.position, self.position.roll());
        let mut sheet = csv::Writer::from_writer(Vec::new());
        _ = sheet.write_record([
            "name",
            "id",
            "side",
            "arm",
            "men",
            "brigades",
            "regiments",
            "morale",
            "state",
            "guns",
            "rearguard",
            "prisoners",
            "left_by",
        ]);
        for &id in &self.meeting.units {
            let (unit, force) = (&roll[id], &position[id]);
            let texts = [&unit.name, &unit.id].map(|text| escape_formula(text));
            let rest = [
                unit.side.to_string(),
                unit.arm.to_string(),
                force.men().0.to_string(),
                unit.brigades.to_string(),
                unit.regiments.to_string(),
                unit.morale.to_string(),
                force.state().to_string(),
                force.strength.guns.to_string(),
                if force.station.posted { "yes" } else { "" }.into(),
                String::new(),
                String::new(),
            ];
            _ = sheet.write_record(texts.into_iter().chain(rest));
        }
        String::from_utf8(sheet.into_inner().unwrap_or_default()).unwrap_or_default()
    }
}
