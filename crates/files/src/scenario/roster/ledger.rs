//! A roster between games: who is waiting for what, and what time puts right.

use skedaddle_rules::{Formation, Men, Rules, State, UnitId};

use super::{Roster, RosterUpdate};

/// The fate of a unit whose men have scattered.
const SKEDADDLED: &str = "skedaddled";
const GATHERING: &str = "gathering its stragglers";

/// What a unit's row says of its campaign so far.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Account {
    /// The unit, even if it sits out.
    pub unit: Formation<String>,
    /// The campaign turns before it can take the field.
    pub wait: u16,
    /// Whether it is waiting for its stragglers, and not for its equipment.
    pub is_scattered: bool,
    /// The guns that it is issued when the wait is over.
    pub guns_due: u32,
    /// Those that it has captured, and that nobody serves yet.
    pub spare_guns: u32,
    /// Over all its games.
    pub men_lost: Men,
    /// Over all its games.
    pub guns_lost: u32,
    /// Over all its games.
    pub guns_taken: u32,
}

impl Account {
    /// Whether it can fight in the next game.
    pub fn is_available(&self) -> bool {
        self.unit.men > Men::NONE && self.wait == 0 && self.unit.state != State::Routed
    }

    /// How many more guns it has the men to serve.
    pub fn spare_crews(&self, rules: &Rules) -> u32 {
        rules.guns_wanted(self.unit.arm, self.unit.men, self.unit.guns)
    }
}

impl Roster {
    /// The turns that a unit needs for its stragglers, if it skedaddled in its last game.
    pub(super) fn gathering(&self, id: UnitId) -> Option<u16> {
        let (unit, row) = (&self.scenario[id], self.listings[id.index()].row);
        let has_run =
            self.sheet.cell(row, "fate") == Some(SKEDADDLED) && unit.state == State::Routed;
        let longest_refit = self.scenario.rules.embarkation.refit_die.into_iter().fold(0, u8::max);
        (has_run && unit.men > Men::NONE).then_some(longest_refit.into())
    }

    /// Each unit's account, in the roster's order.
    pub fn accounts(&self) -> Vec<Account> {
        let account = |(id, listing): (UnitId, &super::Listing)| {
            let (unit, refit) =
                listing.refitting.clone().unwrap_or_else(|| (self.scenario.listing(id), 0));
            let count = |key| self.sheet.count(listing.row, key).max(0) as u32;
            let fate = self.sheet.cell(listing.row, "fate");
            let gathering = self.gathering(id);
            Account {
                wait: gathering.unwrap_or(refit),
                is_scattered: gathering.is_some() || (fate == Some(GATHERING) && refit > 0),
                guns_due: count("guns_due"),
                spare_guns: count("spare_guns"),
                men_lost: Men(count("men_lost")),
                guns_lost: count("guns_lost"),
                guns_taken: count("guns_taken"),
                unit,
            }
        };
        self.scenario.units().zip(&self.listings).map(account).collect()
    }
}

impl RosterUpdate {
    /// Writes what has changed in a unit's account.
    pub fn keep(&mut self, id: UnitId, before: &Account, after: &Account) {
        let row = self.roster.listings[id.index()].row;
        let counts = |account: &Account| {
            [
                ("guns", account.unit.guns),
                ("refit_turns", account.wait.into()),
                ("guns_due", account.guns_due),
                ("spare_guns", account.spare_guns),
                ("guns_taken", account.guns_taken),
            ]
        };
        for ((key, old), (_, new)) in counts(before).into_iter().zip(counts(after)) {
            if old != new {
                self.sheet.set(row, key, new.to_string());
            }
        }
        if before.unit.state != after.unit.state {
            self.sheet.set(row, "state", after.unit.state.to_string());
        }
        if before.is_scattered && before.wait != after.wait {
            let fate = if after.wait > 0 { GATHERING } else { "gathered" };
            if self.sheet.cell(row, "fate") == Some(GATHERING) {
                self.sheet.set(row, "fate", fate.into());
            } else {
                self.set_fate(row, fate.into());
            }
        }
    }

    /// Adds to the guns that a unit will be issued once it has refitted or been gathered.
    pub fn owe_guns(&mut self, id: UnitId, guns: u32) {
        self.add(self.roster.listings[id.index()].row, "guns_due", guns);
    }

    /// Adds to those that it has captured, and that nobody can serve.
    pub fn park_guns(&mut self, id: UnitId, guns: u32) {
        self.add(self.roster.listings[id.index()].row, "spare_guns", guns);
    }
}
