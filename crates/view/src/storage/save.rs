//! A game that is saved as it goes.

use std::path::PathBuf;

use skedaddle_files::Lines;

use super::{Files, SavedGame};

/// The default is that of a game that is not to be saved.
#[derive(Default)]
pub struct Save {
    held: Option<Box<dyn SavedGame>>,
    file: Option<(Files, PathBuf)>,
    trouble: Option<String>,
}

impl Save {
    /// In `file`, or else in a new one among the player's games.
    pub fn begin(record: &dyn Lines, file: Option<PathBuf>, files: &Files) -> Self {
        let new_file = || files.claim(&files.folders.games, record.title(), "jsonl");
        let keep = |file: PathBuf| {
            Ok((files.keep_game(&file, record).map_err(|problem| problem.to_string())?, file))
        };
        // If its own file has gone another way since it was read, there are now two games.
        let own = file.map(keep);
        let moved = own.as_ref().is_some_and(Result::is_err);
        let save = own.filter(|_| !moved).unwrap_or_else(|| new_file().and_then(keep));
        let trouble = match &save {
            Err(cause) => Some(format!("This game is not being saved. {cause}")),
            Ok(_) => moved.then(|| "Its file is in use, has changed or cannot be written, so this game goes on in a new one, under Past games.".into()),
        };
        let (held, file) = save.ok().unzip();
        Self { held, file: file.map(|file| (files.clone(), file)), trouble }
    }

    /// It is called after every change to the record's entries.
    pub fn sync(&mut self, record: &dyn Lines) {
        if let Some(held) = &mut self.held {
            let problem = held.sync(record).err();
            self.trouble =
                problem.map(|problem| format!("The last orders are not saved. {problem}"));
        }
    }

    /// The same after a change to its first line.
    pub fn write_afresh(&mut self, record: &dyn Lines) {
        let Some((files, file)) = &self.file else { return };
        // The file is held by one writer at a time.
        self.held = None;
        match files.keep_game(file, record) {
            Ok(held) => self.held = Some(held),
            Err(problem) => {
                self.trouble = Some(format!("This game is no longer being saved. {problem}"));
            }
        }
    }

    /// Where it is saved.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.file.as_ref().map(|(_, file)| &**file)
    }

    /// Why the game is not being saved, if it is not.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.clone().or_else(|| self.held.as_ref()?.trouble())
    }
}
