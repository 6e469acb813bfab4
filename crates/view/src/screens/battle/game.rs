//! The game being played, its record, and the file that it is saved in.

use std::path::PathBuf;

use bevy::prelude::*;
use skedaddle_files::{Entry, Record};
use skedaddle_rules::{Game, Order, Position, Side};

use crate::lessons::Page;
use crate::panels::report::Recorded;
use crate::storage::{Files, SavedGame};
use crate::task::{NewTasks, Task};
use crate::words::sentence;

#[derive(Resource)]
pub struct Battle {
    pub record: Record,
    game: Game,
    save: Option<Box<dyn SavedGame>>,
    /// Why the game is not being saved, if it is not.
    pub unsaved: Option<String>,
    /// The record has changed, and what is worked out from it has yet to follow.
    pub changed: bool,
}

impl Recorded for Battle {
    fn record(&self) -> &Record {
        &self.record
    }
}

impl Battle {
    pub fn unsaved(record: Record) -> Self {
        Self { game: record.game(), record, save: None, unsaved: None, changed: true }
    }

    /// One that is saved as it goes: in `file`, or else in a new one among the player's games.
    pub fn saved(record: Record, file: Option<PathBuf>, files: &Files) -> Self {
        let new_file = || files.claim(&files.folders.games, &record.scenario().name, "jsonl");
        let save = file.map_or_else(new_file, Ok).and_then(|file| {
            files.keep_game(&file, &record).map_err(|problem| problem.to_string())
        });
        let unsaved =
            save.as_ref().err().map(|cause| format!("This game is not being saved. {cause}"));
        Self { save: save.ok(), unsaved, ..Self::unsaved(record) }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record.players().of(side).is_none()
    }

    /// The side whose player is looking. In hot-seat that is whoever has to act.
    pub fn viewer(&self) -> Side {
        let acting = self.position().to_act().unwrap_or(self.record.scenario().withdrawing);
        if self.is_human(acting) { acting } else { acting.enemy() }
    }

    /// Carries out an order, and saves it.
    pub fn give(&mut self, order: &Order, tasks: NewTasks) -> Result<(), String> {
        self.record.apply(&mut self.game, order, Task::written(tasks)).map_err(sentence)?;
        self.save();
        Ok(())
    }

    /// Writes down tasks that come with no order.
    pub fn note(&mut self, tasks: NewTasks) {
        self.record.note(Task::written(tasks));
        self.save();
    }

    /// Takes off all but the first entries, and gives them.
    pub fn go_back(&mut self, entries: usize) -> Vec<Entry> {
        let undone = self.record.truncate(entries);
        self.game.restore(self.record.last());
        self.save();
        undone
    }

    pub fn go_forward(&mut self, undone: Vec<Entry>) {
        self.record.redo(undone);
        self.game.restore(self.record.last());
        self.save();
    }

    /// Plays the part of a lesson that opens a page.
    pub fn play_script(&mut self, page: &Page) {
        if !page.dice.is_empty() {
            self.game.give_dice(&page.dice);
        }
        for line in &page.script {
            let order = Order::read(line, self.record.scenario());
            let order = order.unwrap_or_else(|_| self.position().default_order());
            if let Err(refusal) = self.give(&order, Vec::new()) {
                self.unsaved =
                    Some(format!("The lesson's script is at fault in `{line}`. {refusal}"));
            }
        }
    }

    fn save(&mut self) {
        self.changed = true;
        if let Some(save) = &mut self.save {
            let trouble = save.sync(&self.record).err();
            self.unsaved =
                trouble.map(|problem| format!("The last orders are not saved. {problem}"));
        }
    }
}
