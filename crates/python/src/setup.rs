//! What every game of one scenario shares.

use std::sync::{Arc, Mutex, PoisonError};

use skedaddle_files::ScenarioFile;
use skedaddle_referee::Referee;
use skedaddle_rules::{Detail, Position, Side, Snapshot};

use crate::observation::Observer;

/// The most games that are kept for use again.
const SPARES: usize = 64;

pub struct Setup {
    pub file: ScenarioFile,
    pub opening: Snapshot,
    observers: [Observer; 2],
    /// Making a game costs far more than restoring one, and a search drops its clones by the thousand.
    spares: Mutex<Vec<Referee>>,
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
        let referee = spare.unwrap_or_else(|| Referee::unrecorded(&self.file, Detail::Nothing));
        Loan { referee: Some(referee), setup: self.clone() }
    }
}

/// A game, in no particular state, that goes back among the spares when it is dropped.
pub struct Loan {
    referee: Option<Referee>,
    setup: Arc<Setup>,
}

impl std::ops::Deref for Loan {
    type Target = Referee;

    fn deref(&self) -> &Referee {
        self.referee.as_ref().expect("it is taken only on dropping")
    }
}

impl std::ops::DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut Referee {
        self.referee.as_mut().expect("it is taken only on dropping")
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let mut spares = self.setup.spares.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < SPARES {
            spares.extend(self.referee.take());
        }
    }
}
