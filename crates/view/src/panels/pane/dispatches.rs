//! All that has happened, turn by turn. Clicking a line looks at where.

use std::ops::Range;

use bevy_egui::egui::{self, Color32, RichText, Ui};
use skedaddle_chart::Animation;
use skedaddle_files::{Entry, Record};
use skedaddle_rules::{Event, Position, Side};

use crate::app::words::sentence;
use crate::board::Look;
use crate::theme::{DANGER, FAINT, GO, INK, note, strong};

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
    colour: Color32,
    /// The entries that it tells of. Only marches run over several.
    entries: Range<usize>,
    events: Vec<Event>,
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
                    Event::HalfEnded { .. } | Event::Requeued { .. } => {}
                    _ => self.note(record, turn, entry, event),
                }
            }
        }
        self.entries = shown;
    }

    fn note(&mut self, record: &Record, turn: u16, entry: usize, event: &Event) {
        let scenario = record.scenario();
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
            colour: colour(event),
            entries: entry..entry + 1,
            events,
        });
    }

    /// The rules speak of a trap only when it is too late to get out of it.
    fn note_traps(&mut self, position: &Position, turn: u16, entry: usize) {
        let scenario = position.scenario();
        for rearguard in position.rearguards() {
            let Some(trap) = rearguard.trap(position) else { continue };
            let by = scenario.names(&rearguard.trappers(position).0);
            let by = if by.is_empty() { by } else { format!(": {by}") };
            let words = sentence(format!(
                "The rearguard of {} is {trap}{by}",
                scenario.names(&rearguard.units)
            ));
            let events = vec![Event::Trapped { units: rearguard.units, trap }];
            self.lines.push(Line {
                turn,
                words,
                colour: DANGER,
                entries: entry..entry + 1,
                events,
            });
        }
    }

    pub fn show(&self, ui: &mut Ui, record: &Record) -> Option<Look> {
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
                for line in lines {
                    let words = RichText::new(&line.words).size(12.0).color(line.colour);
                    let label = ui.add(egui::Label::new(words).wrap().sense(egui::Sense::CLICK));
                    clicked = clicked.or(label
                        .on_hover_cursor(egui::CursorIcon::PointingHand)
                        .clicked()
                        .then_some(line));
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

fn colour(event: &Event) -> Color32 {
    use Event as E;
    match event {
        E::Retreated { .. }
        | E::Surrendered { .. }
        | E::Destroyed { .. }
        | E::Trapped { .. }
        | E::Skedaddled { .. } => DANGER,
        E::Sailed { .. } | E::Exited { .. } | E::AimHeld { .. } => GO,
        E::Marched { .. }
        | E::Advanced { .. }
        | E::Deployed { .. }
        | E::Recovered { .. }
        | E::Queued { .. }
        | E::Unqueued { .. } => FAINT,
        _ => INK,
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
            log.lines.into_iter().map(|line| (line.turn, line.words)).collect::<Vec<_>>()
        };
        let whole = words(&[all]);
        assert_eq!(words(&[3, 90, 2, all, 151, 150, 7, all]), whole);
        let blows = record.events().into_iter().flatten();
        let blows: Vec<_> = blows
            .filter(|event| matches!(event, Event::Bombarded { .. } | Event::Lost { .. }))
            .collect();
        assert!(blows.len() > 10);
        assert!(
            blows.iter().all(|blow| whole
                .iter()
                .any(|(_, words)| *words == blow.dispatch(record.scenario())))
        );
    }
}
