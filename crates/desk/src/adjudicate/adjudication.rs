//! What came of a run, and its report.

use serde_json::{Value, json};
use skedaddle_files::{
    Command, Entry, NoteKind, PostNote, Record, Report, SideRecord, Standing, position_json,
};
use skedaddle_rules::{Event, Position, Scenario, Side, Task, UnitId};

use super::situation::{held_up, situation};
use super::{answers, campaign};
use crate::words::skedaddle_loss;

const READINGS: &[NoteKind] = &[NoteKind::Read, NoteKind::Strict];

/// What came of one run at the desk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Adjudication {
    /// How many entries the record had before it.
    pub(super) first: usize,
    /// The given dice that were not rolled.
    pub dice_left: Vec<u8>,
    /// Whether the seed decided any roll.
    pub seeded: bool,
    pub(super) notes: Vec<PostNote>,
    pub(super) standing: Standing,
}

impl Adjudication {
    /// One turn of a record, which is cut short where that turn ends.
    pub fn of_turn(record: &mut Record, turn: u16) -> Self {
        record.truncate(record.start_of_turn(turn.saturating_add(1)));
        let first = record.start_of_turn(turn);
        let (notes, standing) =
            (record.notes(first).cloned().collect(), record.standing(usize::MAX));
        Self { first, dice_left: Vec::new(), seeded: false, notes, standing }
    }

    /// The last turn of a record in which anything was done.
    pub fn last_turn(record: &Record) -> u16 {
        record.snapshot(record.entries().len().saturating_sub(1)).clock.turn
    }

    /// How many of the record's entries came before it.
    pub fn first(&self) -> usize {
        self.first
    }

    /// How each line was read, what happened half by half, and how things now stand.
    pub fn report(&self, record: &Record) -> Report {
        self.report_to(record, None)
    }

    /// The same with only one side's orders, and only what it knows.
    pub fn report_for(&self, record: &Record, side: Side) -> Report {
        self.report_to(record, Some(side))
    }

    /// The one or the other.
    pub fn report_to(&self, truth: &Record, side: Option<Side>) -> Report {
        let mut report = match side.and_then(|side| SideRecord::of(truth, side)) {
            Some(seen) => self.tell(seen.record(), seen.within(self.first), side),
            None => self.tell(truth, self.first, side),
        };
        campaign::tell(&mut report, truth, side);
        if let Some(awaited) = awaited(&truth.position(usize::MAX), side) {
            report.heading("What comes next".into());
            report.paragraph(awaited);
        }
        report
    }

    /// The position as JSON, with the orders that stand and any open decision.
    pub fn json(&self, record: &Record, side: Option<Side>) -> Value {
        let truth = record.position(usize::MAX);
        let waits_for = truth.to_act();
        let position = side.map(|side| truth.seen_by(side)).unwrap_or(truth);
        let scenario = position.scenario();
        let mut json = position_json(&position);
        let line = |note: &PostNote| json!({ "line": note.line, "meaning": note.says });
        json["read"] = self.shown(READINGS, side).map(line).collect();
        json["passed_over"] = self.shown(&[NoteKind::PassedOver], side).map(line).collect();
        json["not_as_ordered"] = self.setbacks(side).into();
        json["waiting_for"] = json!(waits_for);
        json["standing"] = self.standing(record, side).into();
        json["decision"] = json!(position.decision().map(|decision| {
            let choices: Vec<String> = position.answers().iter().map(|order| order.write(scenario)).collect();
            json!({ "kind": <&str>::from(decision), "side": decision.side(&position), "choices": choices })
        }));
        json
    }

    fn shown(&self, kinds: &[NoteKind], side: Option<Side>) -> impl Iterator<Item = &PostNote> {
        self.notes
            .iter()
            .filter(move |note| kinds.contains(&note.kind) && (side.is_none() || note.side == side))
    }

    fn setbacks(&self, side: Option<Side>) -> Vec<String> {
        self.shown(&[NoteKind::NotAsOrdered], side).map(|note| note.says.clone()).collect()
    }

    fn standing(&self, record: &Record, side: Option<Side>) -> Vec<String> {
        let scenario = record.scenario();
        let is_told = |own: Side| side.is_none_or(|side| side == own);
        // One that is in its queue has done all that it can, and the report says so.
        let is_aboard = |unit: &UnitId, tasks: &[Task]| {
            record.last().units[unit.index()].queued()
                && matches!(tasks.last(), Some(Task::Embark(_)))
        };
        let tasks = self
            .standing
            .orders
            .iter()
            .filter(|(unit, tasks)| is_told(scenario[*unit].side) && !is_aboard(unit, tasks));
        let tasks = tasks.map(|(unit, tasks)| {
            format!("{}: {}", scenario[*unit].name, Task::words(tasks, scenario))
        });
        let answers = self.standing.answers.iter().filter(|standing| is_told(standing.side));
        let waiting = self
            .standing
            .pending
            .commands
            .iter()
            .filter(|(_, command)| command.side(scenario).is_some_and(is_told));
        let waiting = waiting.map(|(_, command)| {
            format!("once the choice is made, {}", Command::words(command, scenario))
        });
        tasks.chain(answers.map(|standing| standing.words(scenario))).chain(waiting).collect()
    }

    fn tell(&self, record: &Record, first: usize, side: Option<Side>) -> Report {
        let mut report = Report::default();
        let readings: Vec<&PostNote> = self.shown(READINGS, side).collect();
        if readings.iter().any(|note| note.kind == NoteKind::Read) {
            let lines =
                readings.chunk_by(|a, b| a.line == b.line && a.says != b.says).map(|line| {
                    let meanings: Vec<&str> = line.iter().map(|note| note.says.as_str()).collect();
                    format!(
                        "“{}” is read as {}.",
                        line[0].line,
                        meanings.join("; ").trim_end_matches('.')
                    )
                });
            report.section("How the orders were read", lines.collect());
        }
        let passed_over = (self.shown(&[NoteKind::PassedOver], side))
            .map(|note| format!("“{}” is taken for {}.", note.line, note.says));
        report.section("Passed over", passed_over.collect());
        dispatches(&mut report, record, first);
        report.section("Not as ordered", self.setbacks(side));

        let position = record.position(usize::MAX);
        if let Some((question, choices)) = answers::choices(&position) {
            report.heading("A choice to make".into());
            report.paragraph(question);
            report.list(false, choices);
        }
        situation(&mut report, &position);
        report.section("Orders that stand", self.standing(record, side));
        report
    }
}

/// Whose word play waits for. A player is not told what the other has to decide.
fn awaited(truth: &Position, reader: Option<Side>) -> Option<String> {
    let (side, turn) = (truth.to_act()?, truth.clock().turn);
    let what = if truth.decision().is_some() {
        "choice".into()
    } else {
        format!("orders for turn {turn}")
    };
    Some(match reader.filter(|_| truth.scenario().fog) {
        None => format!("Play waits for the {side} player's {what}."),
        Some(reader) if reader == side => format!("Play waits for your {what}."),
        Some(_) if truth.decision().is_none() && side == truth.scenario().calendar.first => {
            format!(
                "Play waits for the other side, which moves first in turn {turn}. Your own orders for it can be sent now."
            )
        }
        Some(_) => "Play waits for the other side.".into(),
    })
}

fn dispatches(report: &mut Report, record: &Record, first: usize) {
    let scenario = record.scenario();
    let mut clock = record.snapshot(first).clock;
    let mut lines = Vec::new();
    let title = |turn, part: &str| {
        format!(
            "Turn {turn}, {}: {part}",
            scenario.date_and_time(scenario.calendar.first_hour(turn))
        )
    };
    let mut part = format!("{} half", clock.side);
    for (number, entry) in (1..).zip(record.entries()).skip(first) {
        if entry.umpire && entry.order != "conclude" {
            let ruling = if entry.order == Entry::ENEMY { "as follows" } else { &entry.order };
            let is_seen = entry.order != Entry::ENEMY
                || entry.events.iter().any(|event| !matches!(event, Event::GameEnded { .. }));
            lines.extend(is_seen.then(|| format!("The umpire rules: {ruling}.")));
        }
        for event in &entry.events {
            match *event {
                Event::HalfEnded { side } => {
                    report.section(&title(clock.turn, &part), std::mem::take(&mut lines));
                    part = if side == scenario.calendar.first {
                        format!("{} half", side.enemy())
                    } else {
                        "end of the turn".into()
                    };
                }
                Event::TurnBegan { turn } => {
                    lines.extend(hold_ups(&record.position(number)));
                    report.section(&title(clock.turn, &part), std::mem::take(&mut lines));
                    clock.turn = turn;
                    part = format!("{} half", scenario.calendar.first);
                }
                _ => lines.extend(
                    std::iter::once(event.dispatch(scenario)).chain(details(event, scenario)),
                ),
            }
        }
    }
    report.section(&title(clock.turn, &part), lines);
}

fn hold_ups(position: &Position) -> Vec<String> {
    let scenario = position.scenario();
    let line = |unit| {
        let sentence = format!("{} is held up: {}.", scenario[unit].name, held_up(position, unit)?);
        Some(scenario.agree(unit, sentence))
    };
    scenario.units().filter_map(line).collect()
}

fn details(event: &Event, scenario: &Scenario) -> Vec<String> {
    match event {
        Event::Retreated { legs, .. } if !legs.is_empty() => {
            let steps: Vec<String> =
                legs.iter().map(|leg| format!("{} ({})", leg.hex, leg.priority.title())).collect();
            vec![format!("The route: {}.", steps.join(", "))]
        }
        Event::Skedaddled { units, die } => {
            units.iter().map(|&(unit, men)| skedaddle_loss(scenario, unit, men, *die)).collect()
        }
        _ => Vec::new(),
    }
}
