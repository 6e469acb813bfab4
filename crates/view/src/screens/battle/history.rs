//! Undo and redo, which go back as far as the last die roll or discovery.

use bevy::prelude::Resource;
use skedaddle_files::Entry;

use super::game::Battle;

#[derive(Resource, Default)]
pub struct History {
    /// How long the record was before each thing that the player did.
    marks: Vec<usize>,
    undone: Vec<Vec<Entry>>,
}

impl History {
    /// The player has done something that began with the record so long.
    pub fn mark(&mut self, entries: usize) {
        self.marks.push(entries);
        self.undone.clear();
    }

    /// The length of the record that undoing would leave.
    pub fn undo_to(&self, battle: &Battle) -> Result<usize, &'static str> {
        let entries = battle.truth().entries();
        // A resumed game has no marks, and goes back an order at a time.
        let own = |&entry: &usize| {
            battle.truth().position(entry).to_act().is_some_and(|side| battle.is_human(side))
        };
        let mark = self.marks.iter().copied().rfind(|&mark| mark < entries.len());
        let mark =
            mark.or_else(|| (0..entries.len()).rfind(own)).ok_or("There is nothing to undo.")?;
        // Under fog the enemy's dice are no more known than his orders.
        if entries[mark.max(battle.revealed())..].iter().any(|entry| entry.rolled) {
            return Err("Undo goes back only as far as the last die roll.");
        }
        if mark < battle.revealed() {
            return Err("Under fog, undo does not go back past a discovery or the end of a half.");
        }
        Ok(mark)
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, battle: &mut Battle) -> Result<(), &'static str> {
        let mark = self.undo_to(battle)?;
        self.marks.retain(|&earlier| earlier < mark);
        self.undone.push(battle.go_back(mark));
        Ok(())
    }

    pub fn redo(&mut self, battle: &mut Battle) -> Result<(), &'static str> {
        let entries = self.undone.pop().ok_or("There is nothing to redo.")?;
        self.marks.push(battle.truth().entries().len());
        battle.go_forward(entries);
        Ok(())
    }
}
