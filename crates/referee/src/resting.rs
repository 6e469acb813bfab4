//! A referee between requests. Its `Game` takes many times the memory of its record, so a server
//! has a few of those do the work for all its games.

use std::sync::Arc;

use skedaddle_files::{Record, Standing};
use skedaddle_rules::Game;

use crate::Referee;
use crate::seats::Feed;

/// A referee with no `Game`, which has forgotten what there was to redo.
pub struct Resting {
    record: Record,
    standing: Standing,
    feeds: [Option<Feed>; 2],
}

impl Referee {
    /// Gives up its game, for another to use.
    pub fn rest(mut self) -> (Resting, Game) {
        self.seal();
        let Self { game, record, standing, mut feeds, .. } = self;
        feeds.iter_mut().flatten().for_each(Feed::rest);
        (Resting { record, standing, feeds }, game)
    }
}

impl Resting {
    /// One that goes on from the end of a record.
    pub fn new(record: Record) -> Self {
        Self { standing: record.standing(usize::MAX), record, feeds: Default::default() }
    }

    /// Whether a game is of its scenario.
    pub fn can_use(&self, game: &Game) -> bool {
        Arc::ptr_eq(game.position().scenario(), self.record.scenario())
    }

    /// It again, with such a game or else a new one.
    pub fn wake(self, spare: Option<Game>) -> Referee {
        let spare = spare.filter(|game| self.can_use(game));
        let Self { record, standing, feeds } = self;
        let restored = spare.and_then(|mut game| {
            game.restore(record.last());
            game.reseed(record.seed());
            // Restoring has the sides look again, which may show more than they had seen.
            (game.position().snapshot() == record.last()).then_some(game)
        });
        let game = restored.unwrap_or_else(|| record.game());
        let mut referee = Referee::with(game, record, standing);
        referee.feeds = feeds;
        referee
    }
}
