//! Playing a record again, to check it against the rules.

use skedaddle_rules::{Game, Order, RULES_VERSION};

use super::Record;
use super::format::Changes;
use super::ledger::Ledger;
use super::read::problem;
use crate::Problem;

impl Record {
    /// The version of the rules that it was played by.
    pub fn rules_version(&self) -> u32 {
        self.header.rules_version
    }

    pub(super) fn has_newer_rules(&self) -> bool {
        self.rules_version() > RULES_VERSION
    }

    /// Whether play can go on in the same file: it is of these rules, and none of it is damaged.
    #[doc(hidden)]
    pub fn can_be_added_to(&self) -> bool {
        self.has_current_rules() && self.damage().is_none()
    }

    /// What is wrong with the first order that does not lead to what is recorded for it.
    #[doc(hidden)]
    pub fn damage(&self) -> Option<Problem> {
        self.has_current_rules().then(|| self.verify("the record").err())?
    }

    /// Gives every order again, and checks that each has the same events and the same outcome.
    /// Errors call the record `name`. One played by older rules cannot be played again, so for it
    /// the checksums, which were checked as it was read, are all that there is.
    pub fn verify(&self, name: &str) -> Result<(), Problem> {
        if self.has_newer_rules() {
            let theirs = self.header.rules_version;
            let differ = format!(
                "the rules differ: it was played by version {theirs}, and this release has version {RULES_VERSION}. \
                 It cannot be verified, but it still replays and resumes"
            );
            return Err(Problem::with_file(name, differ));
        }
        if !self.has_current_rules() {
            return Ok(());
        }
        let mut game = Game::from_position(self.position(0), self.header.seed);
        let mut ledger = Ledger::new(self.snapshot(0), RULES_VERSION);
        for (line, entry) in (2..).zip(&self.entries) {
            let fail = |cause: String| problem(name, line, format!("`{}` {cause}", entry.order));
            if entry.order.is_empty()
                && entry.events.is_empty()
                && ledger.checksum() == entry.checksum.0
            {
                continue;
            }
            let order = Order::read(&entry.order, self.scenario())
                .map_err(|cause| fail(format!("cannot be read: {cause}")))?;
            if let Some(seed) = entry.seed {
                game.reseed(seed);
            }
            game.set_umpired(entry.adjudicated);
            game.give_dice(&entry.dice);
            let umpire = game.position().is_ruling(&order);
            game.apply(&order).map_err(|refusal| fail(format!("is refused: {refusal}")))?;
            let touched = game.take_touched();
            ledger.apply(&Changes::among(
                &ledger.snapshot,
                game.position().snapshot(),
                touched.into_iter(),
            ));
            if ledger.checksum() != entry.checksum.0 {
                return Err(fail("leads to another position than the one recorded".into()));
            }
            if game.events() != entry.events || umpire != entry.umpire {
                return Err(fail("causes other events than those recorded".into()));
            }
        }
        Ok(())
    }
}
