//! A campaign's record as one seat is told it, which is all that has to be sent to him.

use std::sync::Arc;

use skedaddle_rules::dots::{Position, Snapshot};
use skedaddle_rules::{Formation, Side, UnitId};

use super::format::{Changes, Header};
use super::{Entry, Record};
use crate::Players;
use crate::dots::TheatreFile;

/// How much of a campaign somebody may know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    /// What a side sees, and its own plans.
    Side(Side),
    /// Both armies, and nobody's plans.
    Onlooker,
    /// All but the dice.
    Umpire,
}

/// Keeps one seat's record in step with the true one.
#[derive(Debug, Clone)]
pub struct SeatRecord {
    outlook: Outlook,
    record: Record,
    /// How many of the true entries have been read, and the truth after them.
    read: usize,
    truth: Snapshot,
    /// For each of its entries, how many true ones come before it.
    sources: Vec<usize>,
}

impl SeatRecord {
    /// A seat's part of a record. An order of which he saw nothing has no entry.
    pub fn of(truth: &Record, outlook: Outlook) -> Self {
        let start = truth.position(0);
        let view = outlook.view(truth, start.snapshot());
        let record = Record::told_from(&view);
        let truth_then = start.snapshot().clone();
        let mut told = Self { outlook, record, read: 0, truth: truth_then, sources: Vec::new() };
        told.follow(truth);
        told
    }

    /// The campaign as he knows it.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// How many true entries come before one of its own.
    pub fn in_truth(&self, entry: usize) -> usize {
        self.sources.get(entry).copied().unwrap_or(self.read)
    }

    /// How many of its own entries lie within so many true ones.
    pub fn within(&self, true_entries: usize) -> usize {
        self.sources.partition_point(|&source| source < true_entries)
    }

    /// Takes in what has been added to the true record, or taken off it. Call it after every change.
    pub fn follow(&mut self, truth: &Record) {
        match truth.entries.get(self.read..) {
            Some(new) => new.iter().for_each(|entry| self.take_in(truth, entry)),
            None => *self = Self::of(truth, self.outlook),
        }
    }

    fn take_in(&mut self, truth: &Record, entry: &Entry) {
        let is_ruling = || entry.read(truth.theatre()).is_ok_and(|order| order.is_ruling());
        let own = match self.outlook {
            Outlook::Side(side) => self.truth.clock.side == side && !is_ruling(),
            outlook => outlook == Outlook::Umpire,
        };
        entry.changes.apply(&mut self.truth);
        let view = self.outlook.view(truth, &self.truth);
        let changes = Changes::between(self.record.last(), view.snapshot());
        let is_news = changes != Changes::default();
        let told = entry.as_told(view.viewer(), own, changes);
        if own || is_news || !told.events.is_empty() {
            self.record.file.theatre = view.theatre().clone();
            self.record.extend([told]);
            self.sources.push(self.read);
        }
        self.read += 1;
    }
}

impl Outlook {
    fn view(self, record: &Record, truth: &Snapshot) -> Position {
        let (theatre, roll) = (record.theatre(), &record.theatre().roll);
        let position = |snapshot| Position::new(theatre.clone(), snapshot);
        match self {
            Self::Side(side) if roll.fog => {
                let view = position(truth.clone()).known_to(side);
                if record.file.par_is_reckoned { view.without_par() } else { view }
            }
            Self::Side(side) => position(truth.without_plans(roll.army(side.enemy()))),
            Self::Onlooker => position(truth.without_plans(roll.units())),
            Self::Umpire => position(truth.clone()),
        }
    }
}

impl Record {
    /// An empty record of what one seat is told, from a position as he knows it. It has no seed and
    /// no campaign's text.
    pub fn told_from(view: &Position) -> Self {
        let file = TheatreFile::of(view.theatre().clone());
        let header = Header::starting(&file, None, Players::default(), view.snapshot().clone());
        Self { side: view.viewer(), ..Self::starting(header, file) }
    }

    /// Has such a record know more of the enemy's formations.
    pub fn learn(&mut self, formations: Vec<(UnitId, Formation)>) {
        for (unit, formation) in formations {
            let roll = Arc::make_mut(&mut Arc::make_mut(&mut self.file.theatre).roll);
            roll.formations[unit.index()] = formation;
        }
    }

    /// Adds entries that follow its last.
    pub fn extend(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for entry in entries {
            entry.changes.apply(&mut self.last);
            self.entries.push(entry);
        }
    }
}
