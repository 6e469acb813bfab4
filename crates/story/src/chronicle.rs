//! A campaign on dots, cut into the beats that are shown: a half's marches, a battle, and so on.

use std::ops::Range;
use std::sync::Arc;

use skedaddle_chart::dots::{Beat, Reel};
use skedaddle_files::dots::Record;
use skedaddle_rules::Side;
use skedaddle_rules::dots::{Event, Position};

/// One beat, with where it lies in its record.
#[derive(Debug, Clone)]
pub struct Passage {
    /// The entries that it shows.
    pub entries: Range<usize>,
    /// The battle on hexes of which it is the result.
    pub battle: Option<Arc<skedaddle_files::Record>>,
    /// What is seen.
    pub beat: Beat,
}

/// Some of a campaign's record, as a side knew it or as it was.
#[derive(Debug, Clone)]
pub struct Chronicle {
    /// How things stand at its start.
    pub start: Position,
    /// What follows.
    pub passages: Vec<Passage>,
}

impl Chronicle {
    /// Of some of its entries. A beat ends with a half, and before and after a battle.
    pub fn of(record: &Record, entries: Range<usize>, side: Option<Side>) -> Self {
        let end = entries.end.min(record.entries().len());
        let start = record.view(entries.start, side);
        let (mut passages, mut first, mut before) = (Vec::new(), entries.start, start.clone());
        for (place, entry) in record.entries().iter().enumerate().take(end).skip(entries.start) {
            let closes =
                |event: &Event| matches!(event, Event::HalfEnded { .. } | Event::Met { .. });
            if place + 1 == end || entry.seen_by(None).any(closes) {
                let after = record.view(place + 1, side);
                let events =
                    record.entries()[first..=place].iter().flat_map(|entry| entry.seen_by(side));
                let beat = Beat::new(before, after.clone(), events.cloned().collect());
                passages.push(Passage {
                    entries: first..place + 1,
                    battle: entry.battle.clone(),
                    beat,
                });
                (first, before) = (place + 1, after);
            }
        }
        Self { start, passages }
    }

    /// It as something to film.
    pub fn reel(&self) -> Reel<'_> {
        let beats = self
            .passages
            .iter()
            .map(|passage| (passage.battle.as_deref().map(crate::reel), passage.beat.clone()));
        Reel { start: self.start.clone(), beats: beats.collect() }
    }
}
