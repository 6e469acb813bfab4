//! Writing a record as the game goes, so that killing the program loses nothing.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Serializer, ser};

use super::Record;
use crate::disk::open_alone;
use crate::{Access, Output, Problem};

/// A game as the lines of its file, which only ever grow or are cut short at the end.
pub trait Lines: Output {
    /// The name of its battle or campaign.
    fn title(&self) -> &str;

    /// How many there are.
    fn count(&self) -> usize;

    /// Hands over each, with its line end, from one counted from 0.
    fn write_from(
        &self,
        first: usize,
        each: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()>;

    /// All of its file.
    fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_from(0, &mut |line| bytes.write_all(line)).map(|()| bytes)
    }
}

/// Serializes a game as the text of its file.
pub(crate) fn as_text<S: Serializer>(game: &dyn Lines, serializer: S) -> Result<S::Ok, S::Error> {
    let text = game.bytes().map_err(ser::Error::custom)?;
    serializer.serialize_str(str::from_utf8(&text).map_err(ser::Error::custom)?)
}

impl Lines for Record {
    fn title(&self) -> &str {
        &self.scenario().name
    }

    fn count(&self) -> usize {
        self.entries.len() + 1
    }

    fn write_from(
        &self,
        first: usize,
        each: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        (first..self.count()).try_for_each(|number| each(&self.line(number)?))
    }
}

/// Keeps one file in step with a record.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    file: File,
    /// The file's length after each line.
    ends: Vec<u64>,
}

impl Recorder {
    /// Writes a record whole, and keeps the file to add to. It is refused if the file holds
    /// anything that the record does not, or another recorder has it, in any program.
    pub fn start(path: &Path, record: &dyn Lines) -> Result<Self, Problem> {
        let mut ends = Vec::new();
        Access::default().write(path, record, |out| {
            record.write_from(0, &mut |line| {
                ends.push(ends.last().unwrap_or(&0) + line.len() as u64);
                out.write_all(line)
            })
        })?;
        let file = open_alone(File::options().write(true), path);
        Ok(Self {
            path: path.into(),
            file: file.map_err(|error| Problem::unwritable(path, &error))?,
            ends,
        })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the entries that the file lacks, or takes off those that were undone. Call it after
    /// every change to the record. After a failure the next call tries again.
    pub fn sync(&mut self, record: &dyn Lines) -> Result<(), Problem> {
        self.write(record).map_err(|error| Problem::unwritable(&self.path, &error))
    }

    fn write(&mut self, record: &dyn Lines) -> io::Result<()> {
        self.ends.truncate(record.count());
        let mut end = self.ends.last().copied().unwrap_or(0);
        self.file.set_len(end)?;
        self.file.seek(SeekFrom::Start(end))?;
        record.write_from(self.ends.len(), &mut |line| {
            self.file.write_all(line)?;
            end += line.len() as u64;
            self.ends.push(end);
            Ok(())
        })
    }
}
