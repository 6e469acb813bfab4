//! A record cut into halves, as one side knows them.

use std::ops::Range;

use skedaddle_ai::Move;
use skedaddle_files::{Entry, Record, SideRecord};
use skedaddle_rules::{Event, Order, Position, Side};

use crate::Plan;

pub struct Account<'a> {
    truth: &'a Record,
    part: Option<SideRecord>,
    side: Side,
}

impl<'a> Account<'a> {
    pub fn new(truth: &'a Record, side: Side) -> Self {
        Self { truth, part: SideRecord::of(truth, side), side }
    }

    fn record(&self) -> &Record {
        self.part.as_ref().map_or(self.truth, SideRecord::record)
    }

    /// How many true entries lead up to so many of the side's own.
    pub fn in_truth(&self, entries: usize) -> usize {
        self.part.as_ref().map_or(entries, |part| part.in_truth(entries))
    }

    /// What the side knew then. Its record also has what it learnt of the enemy later.
    pub fn view(&self, entries: usize) -> Position {
        self.truth.position(self.in_truth(entries)).seen_by(self.side)
    }

    /// The entries of each half that was played to its end, with whose it was.
    pub fn halves(&self) -> Vec<(Side, Range<usize>)> {
        let record = self.record();
        let is_end =
            |event: &Event| matches!(event, Event::HalfEnded { .. } | Event::GameEnded { .. });
        let ends = (1..).zip(record.entries()).filter(|(_, entry)| entry.events.iter().any(is_end));
        let mut start = 0;
        let half = |(end, _): (usize, &Entry)| {
            let mut entries = std::mem::replace(&mut start, end)..end;
            let first = entries.find(|&entry| record.position(entry).decision().is_none())?;
            Some((record.snapshot(first).clock.side, first..end))
        };
        ends.filter_map(half).collect()
    }

    /// The first of some entries that rolled a die, and that a trial can begin with.
    pub fn first_roll(&self, mut entries: Range<usize>) -> Option<usize> {
        let record = self.record();
        entries.find(|&entry| {
            record.entries()[entry].rolled
                && self.order(&record.entries()[entry]).is_some()
                && record.position(entry).decision().is_none()
        })
    }

    pub fn plan(&self, entries: Range<usize>) -> Plan {
        let given =
            |entry: &Entry| Some(Move { order: self.order(entry)?, events: entry.events.clone() });
        Plan(self.record().entries()[entries].iter().filter_map(given).collect())
    }

    /// Under fog an enemy's order is known only by what was seen of it.
    fn order(&self, entry: &Entry) -> Option<Order> {
        if entry.order != Entry::ENEMY {
            let order = Order::read(&entry.order, self.record().scenario()).ok();
            return order.filter(|order| !entry.umpire && *order != Order::End);
        }
        entry.events.iter().find_map(|event| match *event {
            Event::Attacked { ref units, hex, .. } => {
                Some(Order::Attack { units: units.clone(), hex })
            }
            Event::Bombarded { unit, hex, .. } => Some(Order::Bombard { unit, hex }),
            Event::Marched { unit, ref path, forced } => {
                Some(Order::March { unit, to: *path.last()?, forced })
            }
            Event::Advanced { unit, .. } => Some(Order::Advance(unit)),
            _ => None,
        })
    }
}
