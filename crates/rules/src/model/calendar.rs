//! Turns, hours, day and night.

use jiff::SignedDuration;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::{Decimal, Side};

/// A scenario's clock. Hours are counted from its start, and turns from 1.
///
/// Where turns last half an hour, every count of hours in the game is a count of half-hours.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    /// When the first turn begins.
    pub start: DateTime,
    /// How many turns there are.
    pub turns: u16,
    /// How long each is, or [`Calendar::HALF_AN_HOUR`].
    pub hours_per_turn: u8,
    /// In minutes after midnight.
    pub sunrise: u16,
    /// In minutes after midnight.
    pub sunset: u16,
    /// The side that has the first half of each turn.
    pub first: Side,
}

impl Calendar {
    /// The `hours_per_turn` of a game in half-hour turns.
    pub const HALF_AN_HOUR: u8 = 0;

    /// The minutes in each of the hours that the game counts: 60, or 30 in half-hour turns.
    #[inline]
    pub fn minutes_counted(&self) -> u32 {
        if self.hours_per_turn == Self::HALF_AN_HOUR { 30 } else { 60 }
    }

    /// How many of those hours there are in a day.
    pub fn day(&self) -> u32 {
        24 * 60 / self.minutes_counted()
    }

    /// How long so many turns take by the clock, in hours.
    pub fn length(&self, turns: u16) -> Decimal {
        let minutes = self.first_hour(turns + 1) * self.minutes_counted();
        Decimal::from_thousandths(i64::from(minutes) * 1000 / 60)
    }

    /// The hour at which a turn begins.
    pub fn first_hour(&self, turn: u16) -> u32 {
        u32::from(turn.saturating_sub(1)) * u32::from(self.hours_per_turn.max(1))
    }

    /// The hours in the whole game.
    pub fn hours(&self) -> u32 {
        u32::from(self.turns) * u32::from(self.hours_per_turn.max(1))
    }

    /// Whether an hour starts before sunrise, or at or after sunset.
    pub fn is_night_hour(&self, hour: u32) -> bool {
        let start = self.start.hour() as u32 * 60 + self.start.minute() as u32;
        let minute = (start + hour % self.day() * self.minutes_counted()) % (24 * 60);
        !(self.sunrise..self.sunset).contains(&(minute as u16))
    }

    /// Whether a turn's first hour is a night hour.
    pub fn is_night(&self, turn: u16) -> bool {
        self.is_night_hour(self.first_hour(turn))
    }

    /// The date and time at which an hour starts.
    pub fn time(&self, hour: u32) -> DateTime {
        self.start.saturating_add(SignedDuration::from_mins(
            i64::from(hour) * i64::from(self.minutes_counted()),
        ))
    }
}
