//! Whose eyes a game under fog is replayed through.

use skedaddle_files::{Record, SideRecord};
use skedaddle_rules::Side;

/// A record, and the one side's part of it that is on show, if it is not the truth.
pub struct Outlook {
    truth: Record,
    part: Option<SideRecord>,
    /// The game or its campaign is not over, so its player may see no more than his own side does.
    pub locked: bool,
}

impl Outlook {
    /// A game that goes on opens as the side that was asked for, or else as its player's. One that
    /// has two players comes here only by way of the curtain.
    pub fn new(truth: Record, asked: Option<Side>) -> Self {
        let side = asked.or(truth.kept_from().first().copied());
        let part = side.and_then(|side| SideRecord::of(&truth, side));
        Self { locked: (part.is_some() && truth.goes_on()) || truth.side().is_some(), truth, part }
    }

    /// Whether a side may be taken over from a moment, which would let its player scout the other.
    pub fn may_take(&self, side: Side) -> bool {
        let is_alone = self.truth.players().of(side.enemy()).is_some();
        self.truth.is_only_for_reading().is_none()
            && (!self.locked || (self.record().side() == Some(side) && is_alone))
    }

    /// What is on show.
    pub fn record(&self) -> &Record {
        self.part.as_ref().map_or(&self.truth, SideRecord::record)
    }

    pub fn truth(&self) -> &Record {
        &self.truth
    }

    /// The true entries that lead up to so many of those on show.
    pub fn in_truth(&self, shown: usize) -> usize {
        self.part.as_ref().map_or(shown, |part| part.in_truth(shown))
    }

    /// The entries on show that lie within so many true ones.
    pub fn within(&self, true_entries: usize) -> usize {
        self.part.as_ref().map_or(true_entries, |part| part.within(true_entries))
    }

    /// Changes to a side's view, or to the truth. It gives the same moment in the new record.
    pub fn switch(&mut self, side: Option<Side>, shown: usize) -> usize {
        if self.locked {
            return shown;
        }
        let moment = self.in_truth(shown);
        self.part = side.and_then(|side| SideRecord::of(&self.truth, side));
        self.within(moment)
    }
}
