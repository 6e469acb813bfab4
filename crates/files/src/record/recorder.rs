//! Writing a record as the game goes, so that killing the program loses nothing.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Record;
use crate::disk::open_alone;
use crate::{Access, Problem};

/// Keeps one file in step with a record.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    file: File,
    /// The file's length after its first line, and after each entry.
    ends: Vec<u64>,
}

impl Recorder {
    /// Writes a record whole, and keeps the file to add to. It is refused if the file holds
    /// anything that the record does not, or another recorder has it, in any program.
    pub fn start(path: &Path, record: &Record) -> Result<Self, Problem> {
        let mut ends = Vec::new();
        Access::default().write(path, record, |out| {
            for number in 0..=record.entries.len() {
                let line = record.line(number)?;
                out.write_all(&line)?;
                ends.push(ends.last().unwrap_or(&0) + line.len() as u64);
            }
            Ok(())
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
    pub fn sync(&mut self, record: &Record) -> Result<(), Problem> {
        self.write(record).map_err(|error| Problem::unwritable(&self.path, &error))
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        self.ends.truncate(record.entries.len() + 1);
        let mut end = self.ends.last().copied().unwrap_or(0);
        self.file.set_len(end)?;
        self.file.seek(SeekFrom::Start(end))?;
        for number in self.ends.len()..=record.entries.len() {
            let line = record.line(number)?;
            self.file.write_all(&line)?;
            end += line.len() as u64;
            self.ends.push(end);
        }
        Ok(())
    }
}
