//! Written orders carried out for both sides, and the report of what came of them.

use skedaddle_rules::{Decision, Event, Game, Order, Position, Side};

use super::Report;
use super::standing::standing;
use crate::record::ENEMY;
use crate::{Account, Problem, Problems, Record, Source, read_orders};

/// One sitting of the umpire's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Adjudication {
    /// How many entries the record had before it.
    first: usize,
    /// The given dice that were not rolled.
    pub dice_left: Vec<u8>,
}

impl Adjudication {
    /// Carries out a file's orders from where the record ends, and adds them to it. A decision
    /// that the next line does not answer takes its default.
    pub fn run(record: &mut Record, orders: &Source, dice: &[u8]) -> Result<Self, Problems> {
        let lines = read_orders(orders, record.scenario())?;
        let first = record.entries().len();
        let mut game = record.game();
        game.set_umpired(true);
        game.give_dice(dice);
        let mut last_line = 1;
        for line in lines {
            if repeats_route(record, game.position(), &line.order) {
                continue;
            }
            take_defaults(record, &mut game, Some(&line.order))
                .map_err(|cause| orders.problem(last_line, cause))?;
            give(record, &mut game, &line.order)
                .map_err(|cause| orders.problem(line.line, cause))?;
            last_line = line.line;
        }
        take_defaults(record, &mut game, None)
            .map_err(|cause| -> Problem { orders.problem(last_line, cause) })?;
        Ok(Self { first, dice_left: game.dice_left() })
    }

    /// The same as its [report](Self::report), with only what one side knows.
    pub fn report_for(&self, record: &Record, side: Side) -> Report {
        let Some(account) = Account::of(record, side) else { return self.report(record) };
        Self { first: account.within(self.first), dice_left: Vec::new() }.report(account.record())
    }

    /// What happened, half by half, and how things now stand.
    pub fn report(&self, record: &Record) -> Report {
        let scenario = record.scenario();
        let mut report = Report::default();
        let mut clock = record.snapshot(self.first).clock;
        let mut lines = Vec::new();
        let close = |report: &mut Report, lines: &mut Vec<String>, title: String| {
            if !lines.is_empty() {
                report.heading(title);
                report.list(false, std::mem::take(lines));
            }
        };
        let title = |turn, part: &str| {
            format!(
                "Turn {turn}, {}: {part}",
                scenario.date_and_time(scenario.calendar.first_hour(turn))
            )
        };
        let mut part = format!("{} half", clock.side);
        for entry in &record.entries()[self.first..] {
            if entry.umpire {
                let ruling = if entry.order == ENEMY { "as follows" } else { &entry.order };
                lines.push(format!("The umpire rules: {ruling}."));
            }
            for event in &entry.events {
                match *event {
                    Event::HalfEnded { side } => {
                        close(&mut report, &mut lines, title(clock.turn, &part));
                        part = if side == scenario.calendar.first {
                            format!("{} half", side.enemy())
                        } else {
                            "end of the turn".into()
                        };
                    }
                    Event::TurnBegan { turn } => {
                        close(&mut report, &mut lines, title(clock.turn, &part));
                        clock.turn = turn;
                        part = format!("{} half", scenario.calendar.first);
                    }
                    _ => lines.extend(std::iter::once(event.dispatch(scenario)).chain(legs(event))),
                }
            }
        }
        close(&mut report, &mut lines, title(clock.turn, &part));
        standing(&mut report, &record.position(record.entries().len()));
        report
    }
}

fn give(record: &mut Record, game: &mut Game, order: &Order) -> Result<(), String> {
    record.apply(game, order, Vec::new()).map_err(|refusal| format!("refused: {refusal}"))?;
    game.take_wrong_face().map_or(Ok(()), |wrong| Err(format!("--dice: {wrong}")))
}

fn take_defaults(record: &mut Record, game: &mut Game, next: Option<&Order>) -> Result<(), String> {
    while let Some(decision) = game.position().decision() {
        if next.is_some_and(|order| decision.is_answered_by(game.position(), order)) {
            break;
        }
        let default = game.view().default_order();
        give(record, game, &default)?;
    }
    Ok(())
}

/// A stack retreats together, so naming the same route for each of its units is harmless.
fn repeats_route(record: &Record, position: &Position, order: &Order) -> bool {
    let Order::Retreat { unit, hexes } = order else { return false };
    let chosen = matches!(position.decision(), Some(Decision::Retreat(driven))
        if driven.parties.iter().any(|party| party.chosen && party.units.contains(unit) && party.hexes == *hexes));
    let taken = |event: &Event| matches!(event, Event::Retreated { legs, .. } if event.units().contains(unit) && legs.iter().map(|leg| &leg.hex).eq(hexes));
    chosen || record.entries().last().is_some_and(|entry| entry.events.iter().any(taken))
}

fn legs(event: &Event) -> Option<String> {
    let Event::Retreated { legs, .. } = event else { return None };
    let steps: Vec<String> =
        legs.iter().map(|leg| format!("{} ({})", leg.hex, leg.priority.title())).collect();
    (!steps.is_empty()).then(|| format!("The route: {}.", steps.join(", ")))
}
