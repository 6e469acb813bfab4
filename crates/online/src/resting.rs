//! A match between requests, when it needs far less memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use skedaddle_files::dots::SeatRecord;
use skedaddle_files::{Players, Record, Recorded};
use skedaddle_referee::dots;
use skedaddle_rules::Game;

use crate::Match;
use crate::play::Map;

/// Enough for as many requests as are worked on at once.
const MOST_SPARE: usize = 12;

/// What matches of one scenario can share.
#[derive(Default)]
pub struct Spares {
    games: Mutex<Vec<Game>>,
    campaigns: Mutex<Vec<skedaddle_rules::dots::Game>>,
    /// Empty records, for their scenarios.
    scenarios: Mutex<Vec<Record>>,
}

/// A match whose referees have given up their `World`s.
pub struct Resting {
    rest: Match,
    battle: Option<skedaddle_referee::Resting>,
    map: Option<(skedaddle_files::dots::Record, [SeatRecord; 4])>,
}

fn lock<T>(list: &Mutex<Vec<T>>) -> MutexGuard<'_, Vec<T>> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

fn put<T>(list: &Mutex<Vec<T>>, spare: T) {
    let mut list = lock(list);
    let oldest = (list.len() == MOST_SPARE).then(|| list.remove(0));
    list.push(spare);
    // It is freed with the list unlocked.
    drop((list, oldest));
}

fn take<T>(list: &Mutex<Vec<T>>, fits: impl FnMut(&T) -> bool) -> Option<T> {
    let mut list = lock(list);
    list.iter().rposition(fits).map(|place| list.remove(place))
}

impl Spares {
    pub(crate) fn wake(&self, resting: skedaddle_referee::Resting) -> skedaddle_referee::Referee {
        let spare = take(&self.games, |spare| resting.can_use(spare));
        resting.wake(spare)
    }

    /// Reads a record, which shares its scenario with any that was read lately.
    pub(crate) fn read(&self, text: &str) -> Result<Recorded, skedaddle_files::Problems> {
        let known = lock(&self.scenarios).clone();
        let read = Recorded::read_after(&known, "its record", text.as_bytes())?;
        if let Recorded::Battle(record) = &read
            && !known.iter().any(|own| Arc::ptr_eq(own.scenario(), record.scenario()))
        {
            put(&self.scenarios, record.branch(0, Players::default()));
        }
        Ok(read)
    }
}

impl Match {
    /// Puts it to rest.
    pub fn rest(mut self, spares: &Spares) -> Resting {
        let battle = self.play.battle.take().map(|referee| {
            let (resting, game) = referee.rest();
            put(&spares.games, game);
            resting
        });
        let map = self.play.map.take().map(|Map { referee, told }| {
            let (record, game) = referee.rest();
            put(&spares.campaigns, game);
            (record, told)
        });
        Resting { rest: self, battle, map }
    }

    /// Roughly how many bytes of memory it takes at rest.
    pub fn weight(&self) -> u64 {
        let lines: usize = self.stored.iter().sum();
        let said: usize = self.messages.iter().map(|message| message.text.len() + 50).sum();
        let own = |record: &Record| {
            let picture = record.scenario().underlay.as_ref().map_or(0, |own| own.file.len());
            let text = record.scenario_file().source().text().len();
            // Only a scenario that few games have is its own.
            let sharers = Arc::strong_count(record.scenario()).div_ceil(4);
            60_000
                + 3 * text
                + (400 * record.scenario().map.hexes().count() + 2 * picture) / sharers
        };
        let records: usize = self.play.records().map(own).sum();
        (100_000 + records + said + 2400 * lines + 700 * self.moves as usize) as u64
    }
}

impl Resting {
    /// How many moves it has had.
    pub fn moves(&self) -> u64 {
        self.rest.moves
    }

    /// The match again.
    pub fn wake(self, spares: &Spares) -> Match {
        let Self { rest: mut game, battle, map } = self;
        game.play.battle = battle.map(|resting| spares.wake(resting));
        game.play.map = map.map(|(record, told)| {
            let fits = |spare: &skedaddle_rules::dots::Game| {
                Arc::ptr_eq(spare.position().theatre(), record.theatre())
            };
            let referee = match take(&spares.campaigns, fits) {
                Some(spare) => dots::Referee::reusing(record, spare),
                None => dots::Referee::new(record),
            };
            Map { referee, told }
        });
        game
    }
}
