//! The game being played, its record, and the file that it is saved in.

use std::path::PathBuf;

use bevy::prelude::*;
use skedaddle_files::{Entry, Record};
use skedaddle_rules::{Event, Game, Hex, Order, Position, Side, UnitId};

use super::seats::Seats;
use crate::lessons::Page;
use crate::panels::report::Recorded;
use crate::storage::{Files, SavedGame};
use crate::task::{NewTasks, Task};
use crate::words::sentence;

#[derive(Resource)]
pub struct Battle {
    record: Record,
    game: Game,
    seats: Option<Seats>,
    save: Option<Box<dyn SavedGame>>,
    unsaved: Option<String>,
    /// The record has changed, and what is worked out from it has yet to follow.
    pub changed: bool,
}

impl Recorded for Battle {
    fn record(&self) -> &Record {
        &self.record
    }

    fn in_truth(&self, shown: usize) -> usize {
        self.seats.as_ref().map_or(shown, |seats| seats.account().in_truth(shown))
    }
}

impl Battle {
    pub fn unsaved(record: Record) -> Self {
        let game = record.game();
        let seats = Seats::of(&record, game.position());
        Self { record, game, seats, save: None, unsaved: None, changed: true }
    }

    /// One that is saved as it goes: in `file`, or else in a new one among the player's games.
    pub fn saved(record: Record, file: Option<PathBuf>, files: &Files) -> Self {
        let new_file = || files.claim(&files.folders.games, &record.scenario().name, "jsonl");
        let keep =
            |file: PathBuf| files.keep_game(&file, &record).map_err(|problem| problem.to_string());
        // If its own file has gone another way since it was read, there are now two games.
        let own = file.map(keep);
        let moved = own.as_ref().is_some_and(Result::is_err);
        let save = own.filter(|_| !moved).unwrap_or_else(|| new_file().and_then(keep));
        let unsaved = match &save {
            Err(cause) => Some(format!("This game is not being saved. {cause}")),
            Ok(_) => moved.then(|| "Its file is in use, has changed or cannot be written, so this game goes on in a new one, under Past games.".into()),
        };
        Self { save: save.ok(), unsaved, ..Self::unsaved(record) }
    }

    /// Why the game is not being saved, if it is not.
    pub fn trouble(&self) -> Option<String> {
        self.unsaved.clone().or_else(|| self.save.as_ref()?.trouble())
    }

    /// How things stand, as far as the player knows.
    pub fn position(&self) -> &Position {
        self.seats.as_ref().map_or(self.game.position(), Seats::view)
    }

    /// The game so far, as far as he knows.
    pub fn record(&self) -> &Record {
        self.seats.as_ref().map_or(&self.record, |seats| seats.account().record())
    }

    /// All of the game, which under fog is not for showing.
    pub fn truth(&self) -> &Record {
        &self.record
    }

    /// Who made the attack that has driven the stack in a hex, unless an umpire drove it.
    pub fn attackers(&self, driven: Hex) -> Option<&[UnitId]> {
        let since = self.record().entries().iter().rev().take_while(|entry| !entry.umpire);
        since.flat_map(|entry| &entry.events).find_map(|event| match event {
            Event::Attacked { units, hex, .. } => Some((*hex == driven).then_some(&units[..])),
            _ => None,
        })?
    }

    pub fn to_act(&self) -> Option<Side> {
        self.game.position().to_act()
    }

    /// Whether the next word is with the person who is looking.
    pub fn has_say(&self) -> bool {
        self.to_act() == Some(self.viewer()) && self.is_human(self.viewer()) && !self.is_curtained()
    }

    /// The shortest that undoing may leave the record, with what the player has learnt.
    pub fn revealed(&self) -> usize {
        self.seats.as_ref().map_or(0, |seats| seats.account().revealed().max(seats.since))
    }

    pub fn is_curtained(&self) -> bool {
        self.seats.as_ref().is_some_and(|seats| seats.curtain)
    }

    /// Whether both players now read the report, and must still not see each other's army.
    pub fn ends_in_secret(&self) -> bool {
        self.to_act().is_none() && self.record.kept_from().len() == Side::BOTH.len()
    }

    /// Clears the screen if another person is to look, and says whether it did.
    pub fn draw_curtain(&mut self) -> bool {
        let other = self.to_act().is_some_and(|side| self.is_human(side) && side != self.viewer());
        let other = other || self.ends_in_secret();
        let seats = self.seats.as_mut().filter(|seats| other && !seats.curtain);
        seats.map(Seats::draw_curtain).is_some()
    }

    /// Seats whoever is to act, and gives how much of his record he has been shown.
    pub fn take_seat(&mut self) -> usize {
        let side = self.to_act().unwrap_or(self.viewer());
        self.changed = true;
        self.seats.as_mut().map_or(0, |seats| seats.sit(side, &self.record, self.game.position()))
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record.players().of(side).is_none()
    }

    /// The side whose player is looking. In hot-seat that is whoever has to act.
    pub fn viewer(&self) -> Side {
        let acting = self.to_act().unwrap_or(self.record.scenario().withdrawing);
        let usual = if self.is_human(acting) { acting } else { acting.enemy() };
        self.seats.as_ref().map_or(usual, Seats::side)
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
            let order = order.unwrap_or_else(|_| self.game.view().default_order());
            if let Err(refusal) = self.give(&order, Vec::new()) {
                self.unsaved =
                    Some(format!("The lesson's script is at fault in `{line}`. {refusal}"));
            }
        }
    }

    fn save(&mut self) {
        self.changed = true;
        if let Some(seats) = &mut self.seats {
            seats.follow(&self.record, self.game.position());
        }
        if let Some(save) = &mut self.save {
            let trouble = save.sync(&self.record).err();
            self.unsaved =
                trouble.map(|problem| format!("The last orders are not saved. {problem}"));
        }
    }
}
