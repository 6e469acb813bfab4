//! One side's record of a game under fog: its views, and the events that it saw.

use skedaddle_rules::{Event, Order, Side, Sight, Snapshot, Witness};

use super::Record;
use super::changes::Changes;
use super::format::Entry;

/// Keeps one side's record in step with the true one.
#[derive(Debug, Clone)]
pub struct SideRecord {
    side: Side,
    witness: Witness,
    record: Record,
    /// How many of the true entries have been read, and the truth after them.
    read: usize,
    truth: Snapshot,
    /// For each of its entries, how many true ones lead up to its end.
    sources: Vec<usize>,
    /// An entry that is not finished, since the enemy has a decision to make out of sight.
    held: Option<Entry>,
    revealed: usize,
}

impl SideRecord {
    /// A side's part of a record, if that is the truth of a game under fog.
    pub fn of(truth: &Record, side: Side) -> Option<Self> {
        let start = Some(truth.position(0)).filter(skedaddle_rules::Position::hides)?;
        let mut witness = Witness::new(&start, side);
        // Against the computer, nobody is wronged by what a reckoned par gives away.
        let players = truth.players();
        let is_solo = players.of(side).is_none() && players.of(side.enemy()).is_some();
        if truth.file.par_is_reckoned && !is_solo {
            witness = witness.without_par();
        }
        let record =
            Record { cut_off: truth.cut_off, ..Record::told_from(witness.view(), players.clone()) };
        let mut seen = Self {
            side,
            witness,
            record,
            read: 0,
            truth: start.snapshot().clone(),
            sources: Vec::new(),
            held: None,
            revealed: 0,
        };
        seen.follow(truth);
        Some(seen)
    }

    /// The game as this side knows it. An order of which it saw nothing has no entry.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Takes in what has been added to the true record, or taken off it. Call it after every change.
    pub fn follow(&mut self, truth: &Record) {
        match truth.entries.get(self.read..) {
            Some([]) => return,
            Some(new) => new.iter().for_each(|entry| self.take_in(truth, entry)),
            None => *self = Self::of(truth, self.side).unwrap_or_else(|| self.clone()),
        }
        self.record.learn(self.witness.view().scenario().clone());
    }

    /// Lets go of the memory that it can work out again, until it next follows an entry.
    pub fn rest(&mut self) {
        self.witness.rest();
    }

    /// How many true entries lead up to so many of its own.
    pub fn in_truth(&self, entries: usize) -> usize {
        self.sources[..entries.min(self.sources.len())].last().copied().unwrap_or(0)
    }

    /// How many of its own entries lie within so many true ones.
    pub fn within(&self, true_entries: usize) -> usize {
        self.sources.partition_point(|&source| source <= true_entries)
    }

    /// How many true entries lead up to the last thing that this side learnt of the enemy, or that
    /// somebody else said. To go back past that, it would keep what it had learnt or undo his word.
    pub fn revealed(&self) -> usize {
        self.revealed
    }

    fn take_in(&mut self, truth: &Record, entry: &Entry) {
        let scenario = truth.scenario();
        let is_own = |unit| scenario[unit].side == self.side;
        let about_own = |order: Order| order.units().first().is_some_and(|&unit| is_own(unit));
        let own = if entry.order.is_empty() {
            truth.changes_standing(self.read, self.side)
        } else if entry.umpire {
            Order::read(&entry.order, scenario).is_ok_and(about_own)
        } else {
            self.witness.is_to_act()
        };

        let mut seen = self.held.take().unwrap_or_else(|| {
            let order = if own || entry.order == "end" { &entry.order } else { Entry::ENEMY };
            Entry { order: order.into(), umpire: entry.umpire, ..Entry::empty() }
        });
        seen.roles.extend(entry.roles.iter().filter(|&&(unit, _)| is_own(unit)).cloned());
        entry.changes.apply(&mut self.truth);
        seen.events.extend(self.witness.follow(&self.truth, &entry.events));
        let is_others =
            !own || entry.umpire || truth.changes_standing(self.read, self.side.enemy());
        self.read += 1;
        if is_others {
            self.revealed = self.read;
        }
        if self.witness.is_kept_waiting() {
            self.held = Some(seen);
            return;
        }

        let now = self.witness.view().snapshot();
        if seen.order == Entry::ENEMY && seen.events.is_empty() && *now == self.record.last.snapshot
        {
            return;
        }
        seen.changes = Changes::between(&self.record.last.snapshot, now);
        seen.rolled = seen.events.iter().any(|event| {
            matches!(
                event,
                Event::Attacked { .. }
                    | Event::Bombarded { .. }
                    | Event::Skedaddled { .. }
                    | Event::Urged { .. }
            )
        });
        if self.reveals(&seen) {
            self.revealed = self.read;
        }
        seen.events.shrink_to_fit();
        self.record.push(seen);
        self.sources.push(self.read);
    }

    fn reveals(&self, seen: &Entry) -> bool {
        use Event::{Diverted, HalfEnded, HeldUp, RuseFound, Sighted};

        let (before, view) = (&self.record.last.snapshot, self.witness.view());
        let news = |event: &Event| {
            matches!(
                event,
                Sighted { .. }
                    | HeldUp { .. }
                    | Diverted { .. }
                    | RuseFound { .. }
                    | HalfEnded { .. }
            )
        };
        let met = |unit: skedaddle_rules::UnitId| {
            view.sighting(unit).is_some_and(|seen| seen.sight == Sight::Contact)
                && view.snapshot().concealment[unit.index()] != before.concealment[unit.index()]
        };
        let known = |hex| before.guns.iter().any(|park| park.hex == hex);
        seen.events.iter().any(news)
            || view.on_map(self.side.enemy()).any(met)
            || !view.snapshot().guns.iter().all(|park| known(park.hex))
    }
}

impl Record {
    /// The game as one side knows it, for showing and not for saving. Without fog that is all of it.
    pub fn seen_by(&self, side: Side) -> Self {
        SideRecord::of(self, side).map_or_else(|| self.clone(), |seen| seen.record)
    }

    /// The side whose view this is, or none if it is the truth.
    pub fn side(&self) -> Option<Side> {
        self.side
    }
}
