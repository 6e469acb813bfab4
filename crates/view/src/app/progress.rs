//! The lessons, puzzles and battles of the day that a player has done.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use skedaddle_files::{Occasion, Record};
use skedaddle_rules::Side;

use super::honours::{grade, margin, soloist};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By their titles.
    pub lessons: BTreeSet<String>,
    /// Each that has been solved, with whether that was ever done unaided.
    pub puzzles: BTreeMap<String, bool>,
    /// Only a day's first result is kept, since its dice are the same each time.
    pub days: BTreeMap<Date, DayResult>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DayResult {
    side: Side,
    margin: f64,
    drawn: bool,
    assisted: bool,
}

impl Progress {
    /// Takes in a game that is over.
    pub fn enter(&mut self, record: &Record) {
        let Some(side) = soloist(record) else { return };
        let (winner, assisted) = (record.last().score.winner, record.is_assisted());
        match record.occasion() {
            Some(Occasion::Puzzle(name)) if winner == Some(side) => {
                *self.puzzles.entry(name.clone()).or_default() |= !assisted;
            }
            Some(&Occasion::Day(date)) => {
                let margin = (margin(record, side) * 10.0).round() / 10.0;
                self.days.entry(date).or_insert(DayResult {
                    side,
                    margin,
                    drawn: winner.is_none(),
                    assisted,
                });
            }
            _ => {}
        }
    }

    /// Takes in what was saved earlier.
    pub fn merge(&mut self, earlier: Self) {
        self.lessons.extend(earlier.lessons);
        self.days.extend(earlier.days);
        for (name, unaided) in earlier.puzzles {
            *self.puzzles.entry(name).or_default() |= unaided;
        }
    }
}

impl DayResult {
    pub fn letter(self) -> char {
        grade(self.margin, self.drawn).0
    }

    /// To post. `address` is the page's, if the game is in one.
    pub fn line(self, date: Date, address: Option<String>) -> String {
        let (letter, words) = grade(self.margin, self.drawn);
        format!(
            "Skedaddle, {}: {letter}, {words} ({:+.1} on par as the {}{}).{}",
            date.strftime("%-d %B %Y"),
            self.margin,
            if self.side == Side::Union { "Union" } else { "Confederacy" },
            if self.assisted { ", assisted" } else { "" },
            address.map(|address| format!(" {address}?day={date}")).unwrap_or_default()
        )
    }
}
