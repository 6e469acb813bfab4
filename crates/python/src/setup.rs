//! What every game of one scenario shares.

use std::sync::{Arc, Mutex, PoisonError};

use skedaddle_files::ScenarioFile;
use skedaddle_rules::{Detail, Game, Position, Side, Snapshot};

use crate::observation::Observer;

/// The most games that are kept for use again.
const SPARES: usize = 64;

pub struct Setup {
    pub file: ScenarioFile,
    pub opening: Snapshot,
    observers: [Observer; 2],
    /// Making a game costs far more than restoring one, and a search drops its clones by the thousand.
    spares: Mutex<Vec<Game>>,
}

impl Setup {
    pub fn new(file: ScenarioFile) -> Arc<Self> {
        let file = file.with_par(skedaddle_ai::fair_par);
        let opening = Position::opening(file.scenario.clone());
        Arc::new(Self {
            observers: Side::BOTH.map(|side| Observer::new(&opening, side)),
            opening: opening.snapshot().clone(),
            spares: Mutex::default(),
            file,
        })
    }

    pub fn observer(&self, side: Side) -> &Observer {
        &self.observers[side as usize]
    }

    pub fn lend(self: &Arc<Self>) -> Loan {
        let spare = self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut game = spare.unwrap_or_else(|| Game::new(self.file.scenario.clone(), 0));
        game.keep_events(Detail::Nothing);
        Loan { game: Some(game), setup: self.clone() }
    }
}

/// A game, in no particular state, that goes back among the spares when it is dropped.
pub struct Loan {
    game: Option<Game>,
    setup: Arc<Setup>,
}

impl std::ops::Deref for Loan {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game.as_ref().expect("it is taken only on dropping")
    }
}

impl std::ops::DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut Game {
        self.game.as_mut().expect("it is taken only on dropping")
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let mut spares = self.setup.spares.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < SPARES {
            spares.extend(self.game.take());
        }
    }
}
