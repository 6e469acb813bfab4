//! Where undo goes back to: the start of the last thing that the player did.

use bevy::prelude::Resource;
use skedaddle_referee::{Denial, Request};

use super::game::Battle;
use crate::app::words::sentence;

/// How long his record was before each.
#[derive(Resource, Default)]
pub struct History(Vec<usize>);

impl History {
    pub fn mark(&mut self, entries: usize) {
        self.0.push(entries);
    }

    /// The length of the record that undoing would leave.
    pub fn undo_to(&self, battle: &Battle) -> Result<usize, String> {
        let record = battle.record();
        // A resumed game has no marks, and goes back an order at a time.
        let own = |&entry: &usize| {
            record.position(entry).to_act().is_some_and(|side| battle.is_human(side))
        };
        let mark = self.0.iter().copied().rfind(|&mark| mark < record.entries().len());
        let mark =
            mark.or_else(|| (0..record.entries().len()).rfind(own)).ok_or(Denial::NothingToUndo);
        mark.and_then(|mark| battle.client().undo().allows(mark).map(|()| mark)).map_err(sentence)
    }

    pub fn undo(&mut self, battle: &mut Battle) -> Result<(), String> {
        let mark = self.undo_to(battle)?;
        battle.ask(Request::Undo(mark)).map(|()| self.0.retain(|&earlier| earlier < mark))
    }

    pub fn redo(&mut self, battle: &mut Battle) -> Result<(), String> {
        let mark = battle.record().entries().len();
        battle.ask(Request::Redo).map(|()| self.mark(mark))
    }
}
