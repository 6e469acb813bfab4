//! A battle that is fought elsewhere: the sheet and the roster that a club takes to its table, and
//! the result that it brings back.

use skedaddle_campaign::dots::Battle;
use skedaddle_files::dots::Record;
use skedaddle_files::{Problem, Problems, Report, Roster, escape_formula};
use skedaddle_referee::dots::Referee;
use skedaddle_rules::dots::{Departure, DotId, Fate, Meeting, Outcome, Position, Refusal};
use skedaddle_rules::spelling::{fold, whole_number};
use skedaddle_rules::{Arm, Formation, Men, Side, State, UnitId, counted, listed};

/// The battle that a campaign waits for, as a club needs it.
pub struct Contact {
    position: Position,
    meeting: Meeting,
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

    fn road(&self, next: DotId) -> &str {
        let country = self.position.country();
        &country[country.beyond(self.meeting.dot, next)].name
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

    /// What a row says became of a unit.
    fn fate(
        &self,
        id: UnitId,
        left: &Formation<String>,
        cell: impl Fn(&str) -> Option<String>,
    ) -> Result<Fate, String> {
        let (position, dot) = (&self.position, self.meeting.dot);
        let (had, rules) = (position[id].men(), &position.roll().rules);
        let lost = had.0.checked_sub(left.men.0).ok_or_else(|| {
            format!("it has {} here, and went into the battle with {had}", left.men.counted())
        })?;
        let own = cell("left_by").or_else(|| {
            cell("fate")
                .filter(|fate| ["skedaddled", "surrendered", "destroyed"].contains(&&*fold(fate)))
        });
        let country = position.country();
        let departure = match own.as_deref().map(fold).as_deref() {
            None | Some("stayed" | "field") => Departure::Stays,
            Some("skedaddled" | "skedaddle") => Departure::Skedaddled,
            Some("surrendered" | "surrender" | "captured" | "taken") => Departure::Surrendered,
            Some("destroyed") => Departure::Destroyed,
            Some("burned" | "burnt") => Departure::Burned,
            Some("exit" | "exited") => Departure::Exited,
            Some(_) => {
                let to = country.named(own.as_deref().unwrap_or_default());
                let to = to.map_err(|cause| format!("`left_by` is the next dot on a road, or skedaddled, surrendered or burned, and {cause}"))?;
                let mut roads = country.links(dot).iter().map(|&(next, _)| next);
                let next = roads.find(|&next| next == to || country.beyond(dot, next) == to);
                Departure::By(next.ok_or_else(|| {
                    format!(
                        "no road leads from {} straight to {}",
                        country[dot].name, country[to].name
                    )
                })?)
            }
        };
        let gave_up = matches!(departure, Departure::Skedaddled | Departure::Surrendered);
        let prisoners = cell("prisoners").map(|text| {
            whole_number(text.trim())
                .and_then(|men| u32::try_from(men).ok())
                .ok_or(format!("`prisoners` must be a number of men, not `{text}`"))
        });
        let captured = prisoners.transpose()?.unwrap_or(if gave_up { lost } else { 0 });
        let fallen = lost.checked_sub(captured).ok_or_else(|| format!("it has {captured} prisoners, and is only {} the fewer; `men` is those who are left", Men(lost).counted()))?;
        let mut fate = Fate::untouched(position, id);
        (fate.fallen, fate.captured, fate.departure) = (Men(fallen), Men(captured), departure);
        (fate.guns, fate.state) = (if gave_up { 0 } else { left.guns }, left.state);
        fate.fatigue = fate.fatigue.saturating_add(if left.arm == Arm::Train {
            0
        } else {
            rules.fatigue.defence
        });
        Ok(fate)
    }

    fn outcome(&self, roster: &Roster) -> Result<Vec<Fate>, Problems> {
        let (roll, units) = (self.position.roll(), &self.meeting.units);
        let (mut fates, mut problems) = (vec![None; units.len()], Vec::new());
        for (listing, account) in roster.listings.iter().zip(roster.accounts()) {
            let cell = |heading: &str| roster.cell(listing, heading).map(str::to_owned);
            let same = |own: &str, typed: &str| {
                [own.to_owned(), escape_formula(own)]
                    .iter()
                    .any(|own| own.to_lowercase() == typed.trim().to_lowercase())
            };
            let is_it = |&id: &UnitId| match cell("id") {
                Some(typed) => same(&roll[id].id, &typed),
                None => {
                    roll[id].side == account.unit.side && same(&roll[id].name, &account.unit.name)
                }
            };
            let fate = match units.iter().position(is_it) {
                None => Err("it was not in this battle".into()),
                Some(place) if fates[place].is_some() => Err("it is listed twice".into()),
                Some(place) => self
                    .fate(units[place], &account.unit, cell)
                    .map(|fate| fates[place] = Some(fate)),
            };
            problems.extend(fate.err().map(|cause: String| {
                roster.problem_with(listing, format!("{}: {cause}", account.unit.name))
            }));
        }
        let missing: Vec<UnitId> = units
            .iter()
            .zip(&fates)
            .filter(|(_, fate)| fate.is_none())
            .map(|(&id, _)| id)
            .collect();
        if !problems.is_empty() {
            return Err(Problems(problems));
        } else if !missing.is_empty() {
            return Err(roster.fault(format!(
                "it has no row for {}; keep a lost unit's row, with 0 men",
                roll.names(&missing)
            )));
        }
        Ok(fates.into_iter().flatten().collect())
    }
}

/// The result of a battle that was fought elsewhere.
#[derive(Debug, Clone)]
pub enum Settled {
    /// On a table: the roster as the battle left it, and who was beaten if not the weaker.
    Table(Box<Roster>, Option<Side>),
    /// On hexes, from the contact's scenario: the name of its record, and that.
    Hexes(String, Box<skedaddle_files::Record>),
}

impl Settled {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Table(roster, _) => roster.name(),
            Self::Hexes(name, _) => name,
        }
    }

    pub(super) fn outcome(&self, referee: &Referee) -> Result<Outcome, Problems> {
        let refuse = |cause: &str| Problem::with_file(self.name(), cause);
        let contact =
            Contact::of(referee.record()).ok_or_else(|| refuse(&Refusal::NoBattle.to_string()))?;
        match self {
            Self::Table(roster, beaten) => {
                Ok(Outcome { fates: contact.outcome(roster)?, beaten: *beaten })
            }
            Self::Hexes(_, record) => {
                let own = contact.battle.file()?.scenario;
                let theirs = record.scenario();
                if own.formations != theirs.formations || own.map.survey() != theirs.map.survey() {
                    return Err(refuse("this is not the battle that the campaign waits for").into());
                } else if !record.last().clock.over {
                    return Err(refuse(
                        "this battle is not over; play it out, or end it with `conclude`",
                    )
                    .into());
                }
                Ok(contact.battle.outcome(&record.position(usize::MAX)))
            }
        }
    }
}
