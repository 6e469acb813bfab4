//! Playing a campaign's record again, to check it against the rules.

use skedaddle_rules::dots::{Game, Position, RULES_VERSION};

use super::Record;
use crate::record::read::problem;
use crate::{Lines, Problem};

impl Record {
    /// Gives every order again, and checks that each has the same events and the same outcome. Each
    /// battle on hexes is verified too, and `belongs` says what is wrong if it is not the one that
    /// the position before it calls for, or does not lead to the result. Errors call it `name`.
    pub fn verify(
        &self,
        name: &str,
        belongs: impl Fn(&Position, u64, &crate::Record, Option<&super::Entry>) -> Result<(), String>,
    ) -> Result<(), Problem> {
        if let Some(cause) = self.is_only_for_reading() {
            return Err(Problem::with_file(name, cause));
        } else if self.header.dots != RULES_VERSION {
            let differ = format!(
                "the rules differ: it was played by version {}, and this release has version \
                 {RULES_VERSION}. It cannot be verified, but it still replays and resumes",
                self.header.dots
            );
            return Err(Problem::with_file(name, differ));
        }
        let opening = Position::opening(self.theatre().clone());
        if *opening.snapshot() != self.header.position {
            return Err(problem(name, 1, "its position is not the start of its campaign"));
        }
        let (mut seed, mut line) = (self.first_seed(), 2);
        let mut game = Game::new(opening, seed);
        let mut recorded = self.header.position.clone();
        let check = |game: &Game, seed, battle: &crate::Record, entry, line| {
            battle.verify(&format!("the battle that begins on line {line} of {name}"))?;
            belongs(game.position(), seed, battle, entry)
                .map_err(|cause| problem(name, line, cause))
        };
        for entry in &self.entries {
            seed = entry.seed.unwrap_or(seed);
            if let Some(battle) = &entry.battle {
                check(&game, seed, battle, Some(entry), line)?;
                line += battle.count();
            }
            let fail = |cause: String| problem(name, line, format!("`{}` {cause}", entry.order));
            let order = entry.read(self.theatre());
            let order = order.map_err(|cause| fail(format!("cannot be read: {cause}")))?;
            game.reseed(seed);
            game.apply(&order).map_err(|refusal| fail(format!("is refused: {refusal}")))?;
            entry.changes.apply(&mut recorded);
            if *game.position().snapshot() != recorded {
                return Err(fail("leads to another position than the one recorded".into()));
            } else if game.events() != entry.events {
                return Err(fail("causes other events than those recorded".into()));
            }
            line += 1;
        }
        self.battle().map_or(Ok(()), |battle| check(&game, seed, battle, None, line))
    }
}
