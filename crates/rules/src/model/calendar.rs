//! Turns, hours, day and night.

use jiff::SignedDuration;
use jiff::civil::DateTime;

use crate::Side;

/// A scenario's clock. Hours are counted from its start, and turns from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Calendar {
    /// When the first turn begins.
    pub start: DateTime,
    /// How many turns there are.
    pub turns: u16,
    /// How long each is.
    pub hours_per_turn: u8,
    /// In minutes after midnight.
    pub sunrise: u16,
    /// In minutes after midnight.
    pub sunset: u16,
    /// The side that has the first half of each turn.
    pub first: Side,
}

impl Calendar {
    /// The hour at which a turn begins.
    pub fn first_hour(&self, turn: u16) -> u32 {
        u32::from(turn.saturating_sub(1)) * u32::from(self.hours_per_turn)
    }

    /// The hours in the whole game.
    pub fn hours(&self) -> u32 {
        u32::from(self.turns) * u32::from(self.hours_per_turn)
    }

    /// Whether an hour starts before sunrise, or at or after sunset.
    pub fn is_night_hour(&self, hour: u32) -> bool {
        let minute = (self.start.hour() as u32 + hour) % 24 * 60 + self.start.minute() as u32;
        !(self.sunrise..self.sunset).contains(&(minute as u16))
    }

    /// Whether a turn's first hour is a night hour.
    pub fn is_night(&self, turn: u16) -> bool {
        self.is_night_hour(self.first_hour(turn))
    }

    /// The date and time at which an hour starts.
    pub fn time(&self, hour: u32) -> DateTime {
        self.start.saturating_add(SignedDuration::from_hours(hour.into()))
    }
}
