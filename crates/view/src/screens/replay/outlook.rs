//! Whose eyes a game under fog is replayed through.

use skedaddle_files::{Account, Record};
use skedaddle_rules::Side;

/// A record, and the one side's account of it that is on show, if it is not the truth.
pub struct Outlook {
    truth: Record,
    account: Option<Account>,
    /// The game is not over, so its player may see no more than his own side does.
    pub locked: bool,
}

impl Outlook {
    /// An unfinished game opens as the side that was asked for, or else as whoever is playing it.
    /// One that an umpire keeps is his to see whole.
    pub fn new(truth: Record, asked: Option<Side>) -> Self {
        let end = truth.position(usize::MAX);
        let umpired = truth.entries().last().is_some_and(|entry| entry.adjudicated);
        let people = end.to_act().into_iter().flat_map(|side| [side, side.enemy()]);
        let player = people.filter(|_| !umpired).find(|&side| truth.players().of(side).is_none());
        let account = asked.or(player).and_then(|side| Account::of(&truth, side));
        Self { locked: account.is_some() && !end.clock().over, truth, account }
    }

    /// What is on show.
    pub fn record(&self) -> &Record {
        self.account.as_ref().map_or(&self.truth, Account::record)
    }

    pub fn truth(&self) -> &Record {
        &self.truth
    }

    /// The true entries that lead up to so many of those on show.
    pub fn in_truth(&self, shown: usize) -> usize {
        self.account.as_ref().map_or(shown, |account| account.in_truth(shown))
    }

    /// The entries on show that lie within so many true ones.
    pub fn within(&self, true_entries: usize) -> usize {
        self.account.as_ref().map_or(true_entries, |account| account.within(true_entries))
    }

    /// Changes to a side's view, or to the truth. It gives the same moment in the new record.
    pub fn switch(&mut self, side: Option<Side>, shown: usize) -> usize {
        if self.locked {
            return shown;
        }
        let moment = self.in_truth(shown);
        self.account = side.and_then(|side| Account::of(&self.truth, side));
        self.within(moment)
    }
}
