//! One side's knowledge of a game, built from its updates alone.

use std::sync::Arc;

use skedaddle_files::{Record, Standing};
use skedaddle_rules::{Position, Side};

use crate::{Notice, Opening, Undo, Update};

/// What a front end draws from. Its [`view`](Self::view) answers every question that a preview asks.
#[derive(Debug, Clone)]
pub struct Client {
    side: Side,
    record: Record,
    view: Position,
    standing: Standing,
    notices: Vec<Notice>,
    to_act: Option<Side>,
    undo: Undo,
}

impl Client {
    /// One that has been told nothing more.
    pub fn new(Opening { side, view, players }: Opening) -> Self {
        let (standing, notices, to_act, undo) = Default::default();
        Self {
            side,
            record: Record::told_from(&view, players),
            view,
            standing,
            notices,
            to_act,
            undo,
        }
    }

    /// Takes in the next update.
    pub fn apply(&mut self, update: Update) {
        let Update { kept, entries, formations, standing, notices, to_act, undo } = update;
        let mut scenario = self.record.scenario().clone();
        for (unit, formation) in formations {
            Arc::make_mut(&mut scenario).formations[unit.index()] = formation;
        }
        self.record.learn(scenario.clone());
        if kept < self.record.entries().len() {
            self.record.truncate(kept);
            self.notices.clear();
        }
        self.record.extend(entries);
        self.view = Position::of_view(scenario, self.record.last().clone(), self.record.side());
        self.notices.extend(notices);
        (self.standing, self.to_act, self.undo) = (standing, to_act, undo);
    }

    /// Whose it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// How things stand, as far as it knows.
    pub fn view(&self) -> &Position {
        &self.view
    }

    /// The game so far, as far as it knows.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Its standing orders and answers.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The notices that have come since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Has it hold some earlier notices too.
    pub fn put_back(&mut self, earlier: Vec<Notice>) {
        self.notices.splice(..0, earlier);
    }

    /// The side that must speak next, unless the game is over.
    pub fn to_act(&self) -> Option<Side> {
        self.to_act
    }

    /// How far it may go back.
    pub fn undo(&self) -> Undo {
        self.undo
    }
}
