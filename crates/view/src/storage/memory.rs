//! Storage with no disk, which shows that the window needs none.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use skedaddle_files::{Lines, Problem};

use super::files::{SavedGame, Storage, Watch, check_held, check_unchanged};

/// Each file with its bytes, the last changed last, and why nothing is being stored, if it is not.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Vec<(PathBuf, Vec<u8>)>>>, Arc<Mutex<Option<String>>>);

impl Memory {
    /// Has it take files and fail to store them, as a full browser does.
    pub fn fail(&self, cause: Option<&str>) {
        *self.1.lock().unwrap() = cause.map(Into::into);
    }

    fn get(&self, path: &Path) -> io::Result<Vec<u8>> {
        let files = self.0.lock().unwrap();
        let file = files.iter().find(|(name, _)| name == path);
        file.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn set(&self, path: &Path, bytes: Option<Vec<u8>>) {
        let mut files = self.0.lock().unwrap();
        files.retain(|(name, _)| name != path);
        files.extend(bytes.map(|bytes| (path.into(), bytes)));
    }
}

impl Storage for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.get(path)?)))
    }

    fn replace(&self, path: &Path, seen: &[u8], bytes: &[u8]) -> Result<(), Problem> {
        check_unchanged(path, self.get(path), seen).map(|()| self.set(path, Some(bytes.into())))
    }

    fn stored(&self, _: &Path) -> Option<Result<(), String>> {
        Some(self.1.lock().unwrap().clone().map_or(Ok(()), Err))
    }

    fn create(&self, path: &Path) -> io::Result<()> {
        if self.get(path).is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.set(path, Some(Vec::new()));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.set(to, Some(self.get(from)?));
        self.set(from, None);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.get(path).map(|_| self.set(path, None))
    }

    fn list(&self, folder: &Path) -> Vec<(Timestamp, PathBuf)> {
        let files = self.0.lock().unwrap();
        let within = files.iter().filter(|(path, _)| path.starts_with(folder));
        within.map(|(path, _)| (Timestamp::UNIX_EPOCH, path.clone())).collect()
    }

    fn keep_game(&self, path: &Path, record: &dyn Lines) -> Result<Box<dyn SavedGame>, Problem> {
        check_held(path, self.get(path), record)?;
        let mut game = (self.clone(), path.to_owned());
        game.sync(record)?;
        Ok(Box::new(game))
    }

    fn watch(&self, _: &Path, _: Box<dyn Fn() + Send>) -> Result<Watch, String> {
        Ok(Box::new(()))
    }
}

impl SavedGame for (Memory, PathBuf) {
    fn sync(&mut self, record: &dyn Lines) -> Result<(), Problem> {
        let bytes = record.bytes().map_err(|error| Problem::unwritable(&self.1, &error))?;
        self.0.set(&self.1, Some(bytes));
        Ok(())
    }
}
