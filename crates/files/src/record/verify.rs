//! Playing a record again, to check it against the rules.

use std::io::BufReader;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use skedaddle_rules::{Game, Order, RULES_VERSION, Snapshot, UnitId};

use super::Record;
use super::changes::Changes;
use super::read::problem;
use crate::{Access, Problem, Problems};

/// Opens and verifies one record after another. Those of a batch have one scenario, and setting
/// that up costs a third as much as checking a game, so it keeps the last.
#[derive(Default)]
pub struct Verifier {
    record: Option<Record>,
    game: Option<Game>,
}

impl Verifier {
    /// The record at a path, if it [verifies](Record::verify).
    pub fn verify(&mut self, path: &Path) -> Result<&Record, Problems> {
        let name = path.display().to_string();
        let earlier = self.record.take().map(|record| Record::starting(record.header, record.file));
        let input = BufReader::new(Access::default().reader(path)?);
        let record = self.record.insert(Record::read_after(earlier.as_slice(), &name, input)?);
        record.verify_in(&mut self.game, &name)?;
        Ok(record)
    }
}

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
        self.is_only_for_reading()
            .is_none()
            .then(|| self.play_again(&mut None, "the record").err())?
    }

    /// Gives every order again, and checks that each has the same events and the same outcome.
    /// Errors call the record `name`. What was played by older rules cannot be played again, so
    /// for that the checksums, which were checked as it was read, are all that there is.
    pub fn verify(&self, name: &str) -> Result<(), Problem> {
        self.verify_in(&mut None, name)
    }

    fn verify_in(&self, kept: &mut Option<Game>, name: &str) -> Result<(), Problem> {
        if let Some(cause) = self.is_only_for_reading() {
            return Err(Problem::with_file(name, cause));
        } else if let Some((theirs, _)) =
            self.spans().iter().find(|(version, _)| *version > RULES_VERSION)
        {
            let differ = format!(
                "the rules differ: it was played by version {theirs}, and this release has version {RULES_VERSION}. \
                 It cannot be verified, but it still replays and resumes"
            );
            return Err(Problem::with_file(name, differ));
        }
        self.play_again(kept, name)
    }

    fn play_again(&self, kept: &mut Option<Game>, name: &str) -> Result<(), Problem> {
        let mut current = self.spans().into_iter().filter(|(version, _)| *version == RULES_VERSION);
        current.try_for_each(|(_, span)| self.play_span(kept, name, span))
    }

    fn play_span(
        &self,
        kept: &mut Option<Game>,
        name: &str,
        span: Range<usize>,
    ) -> Result<(), Problem> {
        let seed = self.entries[..span.start].iter().rev().find_map(|entry| entry.seed);
        let mut recorded = self.snapshot(span.start);
        // Restoring has the sides look again under fog, and mends rows that no game could have come
        // to. Neither may decide whether a record verifies.
        let again = kept.take().filter(|game| {
            Arc::ptr_eq(game.position().scenario(), self.scenario()) && !self.scenario().fog
        });
        let again = again.and_then(|mut game| {
            game.restore(&recorded);
            (*game.position().snapshot() == recorded).then_some(game)
        });
        let game =
            kept.insert(again.unwrap_or_else(|| Game::from_position(self.position(span.start), 0)));
        game.reseed(seed.unwrap_or(self.first_seed()));
        for (line, entry) in (span.start + 2..).zip(&self.entries[span]) {
            let fail = |cause: String| problem(name, line, format!("`{}` {cause}", entry.order));
            entry.changes.apply(&mut recorded);
            let is_blank = entry.order.is_empty() && entry.events.is_empty();
            if is_blank && agrees(game, &recorded, entry.changes.units()) {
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
            if !agrees(game, &recorded, entry.changes.units()) {
                return Err(fail("leads to another position than the one recorded".into()));
            }
            if game.events() != entry.events || umpire != entry.umpire {
                return Err(fail("causes other events than those recorded".into()));
            }
        }
        Ok(())
    }
}

/// Whether a game stands as recorded, given the units that the record has changed since it last did.
fn agrees(
    game: &mut Game,
    recorded: &Snapshot,
    changed: impl Iterator<Item = UnitId> + Clone,
) -> bool {
    let touched = game.take_touched();
    let units =
        changed.filter(|id| id.index() < recorded.units.len()).chain(touched.iter().copied());
    Changes::among(recorded, game.position().snapshot(), units) == Changes::default()
}
