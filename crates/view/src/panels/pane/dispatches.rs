//! All that has happened, turn by turn. Clicking a line looks at where.

use std::ops::Range;

use bevy_egui::egui::{self, Color32, RichText, Ui};
use skedaddle_chart::Animation;
use skedaddle_chart::Cause;
use skedaddle_files::{Entry, Record};
use skedaddle_rules::{Event, Position, Scenario, Side};
use skedaddle_story::Fight;

use crate::app::words::sentence;
use crate::board::Look;
use crate::theme::{self, FAINT, INK, note, strong, tone};

/// The lines for as much of a record as has been shown.
#[derive(Default)]
pub struct Log {
    lines: Vec<Line>,
    side: Option<Side>,
    entries: usize,
    /// The last of those, by which it is known that the game has been undone and gone another way.
    last: Option<Entry>,
}

struct Line {
    turn: u16,
    words: String,
    /// The entries that it tells of. Marches and fights run over several.
    entries: Range<usize>,
    events: Vec<Event>,
    fight: Option<Fight>,
}

impl Log {
    pub fn follow(&mut self, record: &Record, shown: usize) {
        let last = |entries: usize| record.entries().get(entries.checked_sub(1)?);
        if self.side != record.side() || self.last.as_ref() != last(self.entries) {
            *self = Self { side: record.side(), ..Self::default() };
        }
        while let Some(line) = self.lines.pop_if(|line| line.entries.end > self.entries.min(shown))
        {
            self.entries = self.entries.min(line.entries.start);
        }
        self.entries = self.entries.min(shown);
        if self.last.as_ref() != last(shown) {
            self.last = last(shown).cloned();
        }
        if self.entries == shown {
            return;
        }
        let mut turn = record.snapshot(self.entries).clock.turn;
        for entry in self.entries..shown {
            for event in &record.entries()[entry].events {
                match *event {
                    Event::TurnBegan { turn: began } => turn = began,
                    Event::HalfEnded { side } if side != record.scenario().withdrawing => {
                        self.note_traps(&record.position(entry), turn, entry);
                    }
                    Event::HalfEnded { .. }
                    | Event::Requeued { .. }
                    | Event::Urged { late: false, .. } => {}
                    _ => self.note(record, turn, entry, event),
                }
            }
        }
        self.entries = shown;
    }

    fn note(&mut self, record: &Record, turn: u16, entry: usize, event: &Event) {
        let scenario = record.scenario();
        if let Some(line) = self.lines.last_mut().filter(|line| line.turn == turn)
            && let Some(fight) = &mut line.fight
            && fight.take(event, &record.entries()[entry])
        {
            line.events.push(event.clone());
            (line.words, line.entries.end) = (fight.headline(scenario), entry + 1);
            return;
        }
        let marcher = |event: &Event| match *event {
            Event::Marched { unit, .. } => Some(scenario[unit].side),
            _ => None,
        };
        let goes_on =
            |line: &&mut Line| line.turn == turn && marcher(&line.events[0]) == marcher(event);
        if let Some((line, side)) = self.lines.last_mut().filter(goes_on).zip(marcher(event)) {
            line.events.push(event.clone());
            line.entries.end = entry + 1;
            let mut units: Vec<_> = line.events.iter().flat_map(Event::units).collect();
            units.sort_unstable();
            units.dedup();
            line.words = match units.len() {
                1 => event.dispatch(scenario),
                2 | 3 => format!("{} march.", scenario.names(&units)),
                count => format!("{count} {side} units march."),
            };
            return;
        }
        let (words, events) = (event.dispatch(scenario), vec![event.clone()]);
        self.lines.push(Line {
            turn,
            words,
            fight: Fight::begun_by(event),
            entries: entry..entry + 1,
            events,
        });
    }

    /// The rules speak of a trap only when it is too late to get out of it.
    fn note_traps(&mut self, position: &Position, turn: u16, entry: usize) {
        let scenario = position.scenario();
        for rearguard in position.rearguards() {
            let Some(trap) = rearguard.trap(position) else { continue };
            let by = scenario.names(&Cause::of(position, &rearguard.units, Some(trap)).enemies);
            let by = if by.is_empty() { by } else { format!(": {by}") };
            let words = sentence(format!(
                "The rearguard of {} is {trap}{by}",
                scenario.names(&rearguard.units)
            ));
            let events = vec![Event::Trapped { units: rearguard.units, trap }];
            self.lines.push(Line { turn, words, fight: None, entries: entry..entry + 1, events });
        }
    }

    pub fn show(&self, ui: &mut Ui, record: &Record, eyes: Side) -> Option<Look> {
        let scenario = record.scenario();
        let Some(latest) = self.lines.last().map(|line| line.turn) else {
            note(ui, "Nothing to report yet.");
            return None;
        };
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 3.0;
        for lines in self.lines.chunk_by(|a, b| a.turn == b.turn) {
            let turn = lines[0].turn;
            let time = scenario.time_of_day(scenario.calendar.first_hour(turn));
            let is_recent = turn + 1 >= latest;
            let heading = egui::CollapsingHeader::new(strong(format!("Turn {turn}, {time}"), INK));
            heading.id_salt((turn, is_recent)).default_open(is_recent).show_unindented(ui, |ui| {
                for (place, line) in lines.iter().enumerate() {
                    clicked = clicked.or(line.show(ui, place, scenario, eyes).then_some(line));
                }
            });
        }
        clicked.and_then(|line| {
            Look::onto(
                &record.scenario().map,
                Animation::new(record.position(line.entries.start), line.events.clone()).hexes(),
            )
        })
    }
}

impl Line {
    /// Whether it is clicked. A fight then opens out, or closes again.
    fn show(&self, ui: &mut Ui, place: usize, scenario: &Scenario, eyes: Side) -> bool {
        let id = egui::Id::new(("dispatch", self.turn, place));
        let opens = self.fight.is_some() && self.events.len() > 1;
        let is_open = opens && ui.data(|data| data.get_temp(id)) == Some(true);
        let sign = [["", ""], ["\u{25b6} ", "\u{25bc} "]][usize::from(opens)][usize::from(is_open)];
        let entry = theme::entry(ui, |ui| {
            ui.label(
                RichText::new(format!("{sign}{}", self.words)).color(self.colour(scenario, eyes)),
            );
            if is_open {
                let all: Vec<String> =
                    self.events.iter().map(|event| event.dispatch(scenario)).collect();
                ui.indent(id, |ui| note(ui, all.join("\n")));
            }
        });
        // Asking locks the context, as `data_mut` does, so it must come first.
        let is_clicked = entry.clicked();
        ui.data_mut(|data| data.insert_temp(id, is_open != is_clicked));
        is_clicked
    }

    /// By whether it is good news for the side that reads it.
    fn colour(&self, scenario: &Scenario, eyes: Side) -> Color32 {
        use Event as E;
        let event = &self.events[0];
        let is_own =
            event.units().first().map_or(scenario.withdrawing, |&unit| scenario[unit].side) == eyes;
        match (event, &self.fight) {
            (E::Attacked { .. }, Some(fight)) => tone(fight.winner(scenario) == eyes),
            (
                E::Retreated { .. }
                | E::Surrendered { .. }
                | E::Destroyed { .. }
                | E::Trapped { .. }
                | E::Skedaddled { .. },
                _,
            ) => tone(!is_own),
            (E::Sailed { .. } | E::Exited { .. } | E::AimHeld { .. }, _) => tone(is_own),
            (
                E::Marched { .. }
                | E::Advanced { .. }
                | E::Deployed { .. }
                | E::Recovered { .. }
                | E::Queued { .. }
                | E::Unqueued { .. },
                _,
            ) => FAINT,
            _ => INK,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_has_every_blow_and_is_the_same_however_it_was_reached() {
        let record = crate::testing::fought("change-of-base", skedaddle_files::Players::default());
        let all = record.entries().len();
        let words = |path: &[usize]| {
            let mut log = Log::default();
            for &shown in path {
                log.follow(&record, shown);
            }
            log.lines.into_iter().map(|line| (line.words, line.events)).collect::<Vec<_>>()
        };
        let whole = words(&[all]);
        assert_eq!(words(&[3, 90, 2, all, 151, 150, 7, all]), whole);
        let blows = record.events().into_iter().flatten();
        let blows: Vec<_> = blows
            .filter(|event| matches!(event, Event::Bombarded { .. } | Event::Lost { .. }))
            .collect();
        assert!(blows.len() > 10);
        assert!(blows.iter().all(|blow| whole.iter().any(|(_, events)| events.contains(blow))));
        let is_loose = |(_, events): &&(String, Vec<Event>)| {
            matches!(
                events[0],
                Event::Lost { .. } | Event::Retreated { .. } | Event::Advanced { .. }
            )
        };
        assert_eq!(whole.iter().find(is_loose), None, "each is part of its fight");
    }
}
