//! A campaign as its file gives it: all that never changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Country, DotId};
use crate::{Arm, Calendar, Scenario, Side, UnitId};

/// The numbers of the rules. `assets/dots.toml` holds their values and says what each means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the rules file documents every key")]
#[non_exhaustive]
pub struct Numbers {
    pub brigades: u16,
    pub deploy: u16,
    pub infantry: u16,
    pub cavalry: u16,
    pub artillery: u16,
    pub train: u16,
    pub forced: u16,
    pub night: u16,
    pub late: u16,
    pub stretch: u16,
    pub road: u16,
    pub train_length: u16,
    pub rest: u16,
    pub stragglers: u16,
    pub harried: u16,
    pub rations: u16,
    pub hunger: u16,
    pub burning: u16,
    pub mending: u16,
    pub delay: u16,
    pub regroup: u16,
    pub battle_turns: u16,
    pub sight: u16,
    pub scouts: u16,
}

impl Numbers {
    /// The least and the most that a key may be.
    pub fn range(key: &str) -> [u16; 2] {
        match key {
            "brigades" | "road" | "train_length" => [1, 999],
            "infantry" | "cavalry" | "artillery" | "train" | "mending" | "rations" => [1, 99],
            "battle_turns" => [1, 24],
            "stretch" => [3, 99],
            "burning" => [1, 7],
            _ => [0, 100],
        }
    }

    /// The miles that an arm marches in a half by day.
    pub fn pace(&self, arm: Arm) -> u16 {
        match arm {
            Arm::Infantry => self.infantry,
            Arm::Cavalry => self.cavalry,
            Arm::Artillery => self.artillery,
            Arm::Train => self.train,
        }
    }
}

/// A campaign on dots, ready to be played. `skedaddle-files` reads and checks one.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Theatre {
    /// All that it has in common with a battle: its name, briefing, clock, rules, units and par.
    /// The roll has no ground, and its units' hexes mean nothing.
    pub roll: Arc<Scenario>,
    /// Its map.
    pub country: Arc<Country>,
    /// The numbers that its marches are played with.
    pub numbers: Numbers,
    /// For each unit, the dot at which it starts or enters.
    pub starts: Vec<DotId>,
    /// The days of food with which the withdrawing side sets out.
    pub rations: u16,
    /// Under fog, the units whose starting places their enemy knows.
    pub reported: Vec<UnitId>,
}

impl Theatre {
    /// A day has a morning, an afternoon and a night turn of this length.
    pub const HOURS: u8 = 8;
    /// The hour at which the morning turn begins.
    pub const DAWN: u8 = 5;

    /// The clock of one that lasts so many days. It begins with the turn in which `start` falls.
    pub fn calendar(start: jiff::civil::DateTime, days: u16, first: Side) -> Calendar {
        let turn = (start.hour() as u8).saturating_sub(Self::DAWN) / Self::HOURS;
        Calendar {
            start: start.date().at((Self::DAWN + turn * Self::HOURS) as i8, 0, 0, 0),
            turns: days * 3,
            hours_per_turn: Self::HOURS,
            sunrise: u16::from(Self::DAWN) * 60,
            sunset: 20 * 60,
            first,
        }
    }

    /// The dots at which the withdrawing side can leave, by road or by sea.
    pub fn ways_out(&self) -> impl Iterator<Item = DotId> + Clone {
        let side = self.roll.withdrawing;
        self.country.ids().filter(move |&dot| {
            self.country[dot].exit == Some(side)
                || (self.by_sea() && self.country[dot].site.is_some())
        })
    }

    /// Whether the withdrawing side is the one that has ships.
    pub fn by_sea(&self) -> bool {
        self.roll.withdrawing == Side::Union
    }

    /// A turn in words: `24 May 1862, morning`.
    pub fn turn_name(&self, turn: u16) -> String {
        let time = self.roll.calendar.time(self.roll.calendar.first_hour(turn));
        let part = (time.hour() as u8).saturating_sub(Self::DAWN) / Self::HOURS;
        let part = ["morning", "afternoon", "night"][usize::from(part) % 3];
        format!("{}, {part}", time.strftime("%-d %B %Y"))
    }
}
