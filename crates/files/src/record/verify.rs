//! Playing a record again, to check it against the rules.

use std::ops::Range;

use skedaddle_rules::{Game, Order, RULES_VERSION};

use super::Record;
use super::format::Changes;
use super::latest::Latest;
use super::read::problem;
use crate::Problem;

impl Record {
    /// Each version of the rules that it was played by, with the entries that were.
    fn spans(&self) -> Vec<(u32, Range<usize>)> {
        let changes = (0..).zip(&self.entries);
        let changes = changes.filter_map(|(start, entry)| Some((entry.rules_version?, start)));
        let starts: Vec<(u32, usize)> =
            std::iter::once((self.header.rules_version, 0)).chain(changes).collect();
        let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([self.entries.len()]);
        starts.iter().zip(ends).map(|(&(version, start), end)| (version, start..end)).collect()
    }

    /// The first version of the rules, older than this release's, that it was played by, and how
    /// many of its orders were played by such.
    pub fn older_rules(&self) -> Option<(u32, usize)> {
        let mut older = self.spans();
        older.retain(|&(version, _)| version < RULES_VERSION);
        let entries = older.iter().flat_map(|(_, span)| &self.entries[span.clone()]);
        Some((older.first()?.0, entries.filter(|entry| !entry.order.is_empty()).count()))
    }

    /// What is wrong with the first order that does not lead to what is recorded for it.
    pub fn damage(&self) -> Option<Problem> {
        self.play_again("the record").err()
    }

    /// Gives every order again, and checks that each has the same events and the same outcome.
    /// Errors call the record `name`. What was played by older rules cannot be played again, so
    /// for that the checksums, which were checked as it was read, are all that there is.
    pub fn verify(&self, name: &str) -> Result<(), Problem> {
        if let Some((theirs, _)) = self.spans().iter().find(|(version, _)| *version > RULES_VERSION)
        {
            let differ = format!(
                "the rules differ: it was played by version {theirs}, and this release has version {RULES_VERSION}. \
                 It cannot be verified, but it still replays and resumes"
            );
            return Err(Problem::with_file(name, differ));
        }
        self.play_again(name)
    }

    fn play_again(&self, name: &str) -> Result<(), Problem> {
        let mut current = self.spans().into_iter().filter(|(version, _)| *version == RULES_VERSION);
        current.try_for_each(|(_, span)| self.play_span(name, span))
    }

    fn play_span(&self, name: &str, span: Range<usize>) -> Result<(), Problem> {
        let seed = self.entries[..span.start].iter().rev().find_map(|entry| entry.seed);
        let mut game =
            Game::from_position(self.position(span.start), seed.unwrap_or(self.header.seed));
        let mut latest = Latest::new(self.snapshot(span.start), RULES_VERSION);
        for (line, entry) in (span.start + 2..).zip(&self.entries[span]) {
            let fail = |cause: String| problem(name, line, format!("`{}` {cause}", entry.order));
            if entry.order.is_empty()
                && entry.events.is_empty()
                && latest.checksum() == entry.checksum.0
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
            latest.apply(&Changes::among(
                &latest.snapshot,
                game.position().snapshot(),
                touched.into_iter(),
            ));
            if latest.checksum() != entry.checksum.0 {
                return Err(fail("leads to another position than the one recorded".into()));
            }
            if game.events() != entry.events || umpire != entry.umpire {
                return Err(fail("causes other events than those recorded".into()));
            }
        }
        Ok(())
    }
}
