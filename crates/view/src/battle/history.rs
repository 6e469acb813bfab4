//! Undo and redo, which go back as far as the last die roll.

use skedaddle_files::Entry;

use super::Battle;

#[derive(Default)]
pub struct History {
    /// How long the record was before each thing that the player did.
    marks: Vec<usize>,
    undone: Vec<Vec<Entry>>,
}

impl Battle {
    /// Does something that can be undone as one step.
    pub(super) fn as_one_step<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.record.entries().len();
        let result = act(self);
        if self.record.entries().len() > before || self.autopilot.is_flying(self.game.position()) {
            self.history.marks.push(before);
            self.history.undone.clear();
        }
        result
    }

    /// The length of the record that undoing would leave.
    pub fn undo_to(&self) -> Result<usize, &'static str> {
        let entries = self.record.entries();
        // A resumed game has no marks, and goes back an order at a time.
        let own = |&entry: &usize| {
            self.record.position(entry).to_act().is_some_and(|side| self.is_human(side))
        };
        let mark = self.history.marks.iter().copied().rfind(|&mark| mark < entries.len());
        let mark =
            mark.or_else(|| (0..entries.len()).rfind(own)).ok_or("There is nothing to undo.")?;
        match entries[mark..].iter().any(|entry| entry.rolled) {
            _ if self.lesson.is_some() => Err("A lesson cannot be undone."),
            true => Err("Undo goes back only as far as the last die roll."),
            false => Ok(mark),
        }
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub(super) fn undo(&mut self) -> Result<(), String> {
        let mark = self.undo_to()?;
        self.history.marks.retain(|&earlier| earlier < mark);
        self.history.undone.push(self.record.truncate(mark));
        self.jumped();
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), String> {
        let entries = self.history.undone.pop().ok_or("There is nothing to redo.")?;
        self.history.marks.push(self.record.entries().len());
        self.record.redo(entries);
        self.jumped();
        Ok(())
    }

    fn jumped(&mut self) {
        self.game.restore(self.record.last());
        // The commanders' plans were made for another position.
        self.autopilot = super::turn::Autopilot::default();
        self.changed();
    }
}
