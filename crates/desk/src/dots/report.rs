//! The umpire's report on a campaign, for himself or for one player.

use serde_json::{Value, json};
use skedaddle_files::Report;
use skedaddle_files::dots::{Record, position_json};
use skedaddle_rules::dots::{Event, Order, Position, Theatre};
use skedaddle_rules::{Arm, Side, Status, Tally, UnitId, counted, listed};

use super::Contact;

/// A line of a post, and what is said of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// Whose it is. The umpire's own are for him alone.
    pub side: Option<Side>,
    /// As it was typed.
    pub line: String,
    /// How it was taken.
    pub says: String,
}

/// What some posts came to.
#[derive(Debug, Clone, Default)]
pub struct Adjudication {
    first: usize,
    read: Vec<(Note, Vec<UnitId>, Order)>,
    pub(super) passed_over: Vec<Note>,
    pub(super) not_as_ordered: Vec<Note>,
}

impl Adjudication {
    /// One that tells of a record's entries from one on, and of no posts.
    pub fn since(first: usize) -> Self {
        Self { first, ..Self::default() }
    }

    /// That of one turn, from the record alone, which is cut short at the turn's end.
    pub fn of_turn(record: &mut Record, turn: u16) -> Self {
        let mut told = Self::since(record.start_of_turn(turn));
        record.truncate(record.start_of_turn(turn.saturating_add(1)));
        let theatre = record.theatre();
        for entry in &record.entries()[told.first..] {
            let Some(order) = entry.read(theatre).ok().filter(|_| !entry.staff) else { continue };
            let side =
                order.unit().filter(|_| !order.is_ruling()).map(|unit| theatre.roll[unit].side);
            told.read(Note { side, line: String::new(), says: String::new() }, &order, theatre);
        }
        told
    }

    /// The last turn in which anything was played.
    pub fn last_turn(record: &Record) -> u16 {
        let turn = record.last().clock.turn;
        if record.start_of_turn(turn) == record.entries().len() && !record.last().clock.over {
            (turn - 1).max(1)
        } else {
            turn
        }
    }

    /// The first entry that it tells of.
    pub fn first(&self) -> usize {
        self.first
    }

    /// Units that one line gives the same order are told of together.
    pub(super) fn read(&mut self, mut note: Note, order: &Order, theatre: &Theatre) {
        let Some(unit) = order.unit() else { return };
        let is_same = |(own, _, other): &&mut (Note, Vec<UnitId>, Order)| {
            (own.side, &own.line) == (note.side, &note.line)
                && theatre.meaning(&[], other) == theatre.meaning(&[], order)
        };
        if let Some((own, units, _)) =
            self.read.iter_mut().find(is_same).filter(|(_, units, _)| !units.contains(&unit))
        {
            units.push(unit);
            own.says = theatre.meaning(units, order);
        } else {
            note.says = theatre.meaning(&[unit], order);
            self.read.push((note, vec![unit], order.clone()));
        }
    }

    /// How each line was taken, or why it was not, with nothing of what came of it.
    pub(super) fn readings(&self) -> Vec<String> {
        let [read, passed, other] = self.notes(None);
        let passed =
            passed.into_iter().map(|note| format!("Passed over as {}: {}", note.says, note.line));
        let says = |note: &Note| format!("{}.", note.says);
        read.into_iter().map(says).chain(other.into_iter().map(says)).chain(passed).collect()
    }

    fn notes(&self, side: Option<Side>) -> [Vec<&Note>; 3] {
        let read = self.read.iter().map(|(note, ..)| note).collect();
        let mut all: [Vec<&Note>; 3] =
            [read, self.passed_over.iter().collect(), self.not_as_ordered.iter().collect()];
        for notes in &mut all {
            notes.retain(|note| side.is_none() || note.side == side);
        }
        all
    }

    fn dispatches(&self, record: &Record, side: Option<Side>) -> Vec<String> {
        let (entries, theatre) = (&record.entries()[self.first..], record.theatre());
        let halves =
            entries.split_inclusive(|entry| entry.order == "end" || entry.result.is_some());
        let told = halves.flat_map(|half| {
            let own =
                half.iter().flat_map(|entry| entry.seen_by(None)).find_map(|event| match event {
                    Event::HalfEnded { side } | Event::Met { attacker: side, .. } => Some(*side),
                    _ => None,
                });
            let is_staffs = half.iter().any(|entry| entry.staff) && (side.is_none() || side == own);
            let staff = own
                .filter(|_| is_staffs)
                .map(|own| format!("The {own} staff moves for its silent commander."));
            let events = half.iter().flat_map(|entry| entry.seen_by(side));
            staff.into_iter().chain(
                theatre
                    .dispatches(events.filter(|event| !matches!(event, Event::HalfEnded { .. }))),
            )
        });
        told.collect()
    }

    /// The report for a side, or with none for the umpire.
    pub fn report_to(&self, record: &Record, side: Option<Side>) -> Report {
        let end = record.view(usize::MAX, side);
        let (theatre, clock) = (end.theatre(), end.clock());
        let began = record.position(self.first).clock().turn;
        let mut report = Report::default();
        let whose = side.map(|side| format!(", for the {side} player")).unwrap_or_default();
        report.heading(format!(
            "{}: turn {began}, {}{whose}",
            theatre.roll.name,
            theatre.turn_name(began)
        ));
        if let Some(side) = side.filter(|_| record.entries().is_empty()) {
            let orders = &theatre.roll.briefing.orders[side as usize];
            orders
                .split("\n\n")
                .filter(|part| !part.is_empty())
                .for_each(|part| report.paragraph(part.into()));
        }
        for (heading, notes) in ["How the orders were read", "Passed over", "Not as ordered"]
            .into_iter()
            .zip(self.notes(side))
        {
            let line = |note: &Note| {
                if note.line.is_empty() {
                    format!("{}.", note.says)
                } else {
                    format!("\u{201c}{}\u{201d}: {}.", note.line, note.says)
                }
            };
            report.section(heading, notes.into_iter().map(line).collect());
        }
        report.section("Dispatches", self.dispatches(record, side));
        let first = side.unwrap_or(theatre.roll.withdrawing);
        for own in [first, first.enemy()] {
            let known = theatre.roll.army(own).filter(|&id| end.knows(id));
            let is_told = side.is_none_or(|side| side == own);
            let heading = format!(
                "The {own} army{}",
                if end.viewer() == Some(own.enemy()) { ", as far as is known" } else { "" }
            );
            report.section(&heading, known.map(|id| end.describe(id, is_told)).collect());
        }
        report.section("Bridges and depots", ground(&end));
        if let Some(contact) = Contact::of(record) {
            contact.sheet(&mut report);
        }
        report.paragraph(match end.to_act() {
            _ if clock.over => verdict(&end),
            Some(next) => {
                let night = if end.is_night() {
                    " A march goes on by night only if it is ordered afresh."
                } else {
                    ""
                };
                format!(
                    "Play waits for the {next} orders of turn {} of {}: {}.{night}",
                    clock.turn,
                    theatre.roll.calendar.turns,
                    theatre.turn_name(clock.turn)
                )
            }
            None => "Play waits for the result of this battle.".into(),
        });
        report
    }

    /// The same as JSON.
    pub fn json(&self, record: &Record, side: Option<Side>) -> Value {
        let end = record.view(usize::MAX, side);
        let mut json = position_json(&end);
        // With no fog a player sees the enemy, but not where he is bound.
        for unit in json["units"]
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter(|unit| side.is_some_and(|side| unit["side"] != json!(side)))
        {
            unit["bound_for"] = Value::Null;
        }
        for (key, notes) in
            ["read", "passed_over", "not_as_ordered"].into_iter().zip(self.notes(side))
        {
            json[key] = notes
                .iter()
                .map(|note| json!({ "line": note.line, "meaning": note.says }))
                .collect();
        }
        json["dispatches"] = self.dispatches(record, side).into();
        json["waiting_for"] = json!(end.to_act());
        json
    }
}

fn verdict(end: &Position) -> String {
    let (roll, score) = (end.roll(), end.snapshot().score);
    let (side, total, par) = (roll.withdrawing, f64::from(score.total()), score.par);
    let tally @ Tally { all, stragglers, in_play, .. } = end.tally(side);
    let (whole, lost) = (tally.with_equipment + tally.without_equipment, tally.lost());
    let winner = score.winner.map_or("It is a draw".into(), |side| format!("The {side} side wins"));
    let trains: Vec<UnitId> = roll.army(side).filter(|&id| roll[id].arm == Arm::Train).collect();
    let is_saved =
        |id: &&UnitId| matches!(end[**id].station.status, Status::Exited | Status::Sailed);
    let wagons = match trains.len() {
        0 => String::new(),
        all => format!(
            " It saved {} of {}.",
            trains.iter().filter(is_saved).count(),
            counted(all as u32, "train")
        ),
    };
    format!(
        "{winner}: the {side} score is {total:.1} against a par of {par}. Of its {all} men, {whole} got \
         away with their units and {stragglers} as stragglers, {lost} were lost and {in_play} were left behind.{wagons}"
    )
}

fn ground(end: &Position) -> Vec<String> {
    let country = end.country();
    let burned = country.stretch_ids().filter(|&id| end.way(id).work > 0).filter_map(|id| {
        let [from, to] = country.roads[country[id].road].between.map(|end| &country[end].name);
        let work = end.way(id).work;
        Some(format!(
            "Between {from} and {to}, {} is down, and needs {work} {} of work.",
            country.bridge(id)?,
            if work == 1 { "half" } else { "halves" }
        ))
    });
    let depots: Vec<&str> = country
        .ids()
        .filter(|&dot| end.depot(dot).is_some())
        .map(|dot| &*country[dot].name)
        .collect();
    let is_needed = !depots.is_empty()
        && end
            .roll()
            .army(end.roll().withdrawing)
            .any(|id| end[id].station.status != Status::Exited);
    burned.chain(is_needed.then(|| format!("There are stores at {}.", listed(&depots)))).collect()
}
