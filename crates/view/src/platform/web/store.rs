//! Storage in the browser. The script has every file at hand, and saves changes in the background.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use skedaddle_files::{Lines, Problem};

use super::host;
use crate::storage::{Browser, SavedGame, Storage, Watch, check_held, check_unchanged};

pub struct Store;

fn read(path: &Path) -> io::Result<Vec<u8>> {
    host::read(&path.to_string_lossy())
        .map(|bytes| bytes.to_vec())
        .ok_or(io::ErrorKind::NotFound.into())
}

impl Storage for Store {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(read(path)?)))
    }

    fn replace(&self, path: &Path, seen: &[u8], bytes: &[u8]) -> Result<(), Problem> {
        check_unchanged(path, read(path), seen)
            .map(|()| host::write(&path.to_string_lossy(), 0, bytes))
    }

    fn stored(&self, path: &Path) -> Option<Result<(), String>> {
        let path = path.to_string_lossy();
        (!host::is_writing(&path)).then(|| host::failure(&path).map_or(Ok(()), Err))
    }

    fn create(&self, path: &Path) -> io::Result<()> {
        let path = path.to_string_lossy();
        if host::read(&path).is_some() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        host::write(&path, 0, &[]);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        host::write(&to.to_string_lossy(), 0, &read(from)?);
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        host::remove(&path.to_string_lossy());
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<(Timestamp, PathBuf)> {
        let within = host::paths().into_iter().filter(|path| Path::new(path).starts_with(folder));
        let dated = within.map(|path| {
            (
                Timestamp::from_millisecond(host::changed(&path) as i64).unwrap_or_default(),
                path.into(),
            )
        });
        let mut files: Vec<_> = dated.collect();
        files.sort();
        files
    }

    fn keep_game(&self, path: &Path, record: &dyn Lines) -> Result<Box<dyn SavedGame>, Problem> {
        check_held(path, read(path), record)?;
        let mut game = Held { path: path.to_string_lossy().into(), ends: Vec::new() };
        host::hold(&game.path, true);
        game.sync(record)?;
        Ok(Box::new(game))
    }

    /// Nothing else can edit a file here.
    fn watch(&self, _: &Path, _: Box<dyn Fn() + Send>) -> Result<Watch, String> {
        Ok(Box::new(()))
    }
}

impl Browser for Store {
    fn download(&self, name: &str, bytes: &[u8]) {
        host::download(name, bytes);
    }

    fn pick(&self) {
        host::pick();
    }

    fn copy(&self, text: &str) {
        host::copy(text);
    }

    fn address(&self) -> String {
        host::address()
    }
}

/// A game's file, and its length after each line.
struct Held {
    path: String,
    ends: Vec<usize>,
}

impl SavedGame for Held {
    fn sync(&mut self, record: &dyn Lines) -> Result<(), Problem> {
        self.ends.truncate(record.count());
        let keep = self.ends.last().copied().unwrap_or(0);
        let mut added = Vec::new();
        let written = record.write_from(self.ends.len(), &mut |line| {
            added.extend(line);
            self.ends.push(keep + added.len());
            Ok(())
        });
        written.map_err(|error| Problem::unwritable(self.path.as_ref(), &error))?;
        host::write(&self.path, keep, &added);
        Ok(())
    }

    fn trouble(&self) -> Option<String> {
        host::trouble()
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        host::hold(&self.path, false);
    }
}
