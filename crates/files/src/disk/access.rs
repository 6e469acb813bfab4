//! The one door for writing.
//!
//! A run never replaces a file that it reads, unless it keeps all of it. It replaces another only
//! if we wrote it and it can be made again, or if it is forced to.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{PendingFile, open_alone};
use crate::{Problem, Source};

const SPARED: &str = "so it is not written over; name another file, or give --force";

/// What would be lost with a file that is in the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// The new one holds all of it.
    Nothing,
    /// It is what the run read, and the new one is that brought up to date. A copy is spared.
    Superseded,
    /// We wrote it, and it can be made again.
    Remakeable,
    /// Anything else. The words follow its name, as in `is not a roster`.
    Lasting(&'static str),
}

/// A kind of file that is written.
pub trait Output {
    /// What it would cost to put this in place of a file that is not empty.
    fn loss(&self, old: &mut dyn Read) -> Loss;
}

impl<F: Fn(&mut dyn Read) -> Loss> Output for F {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        self(old)
    }
}

/// What one run may do on the disk, and what it has done. Its clones share that memory.
#[derive(Debug, Clone, Default)]
pub struct Access {
    forces: bool,
    /// Where a scenario may name files, beside its own folder.
    folders: Vec<PathBuf>,
    used: Arc<Mutex<Used>>,
}

#[derive(Debug, Default)]
struct Used {
    read: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Access {
    /// The same, replacing even what it would spare. A file that it reads is still safe.
    pub fn forcing(self, forces: bool) -> Self {
        Self { forces, ..self }
    }

    /// The same, letting a scenario name files in these folders too.
    pub fn allowing(mut self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        self.folders.extend(folders);
        self
    }

    /// Whether it is [forced](Self::forcing).
    pub fn forces(&self) -> bool {
        self.forces
    }

    /// Those that it has been [allowed](Self::allowing).
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    fn used(&self) -> MutexGuard<'_, Used> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a file to read, and so keeps it from being replaced.
    pub fn open(&self, path: &Path) -> io::Result<File> {
        let file = File::open(path)?;
        let (place, read) = (resolved(path), &mut self.used().read);
        if !read.contains(&place) {
            read.push(place);
        }
        Ok(file)
    }

    /// The same, or says that it cannot be read.
    pub fn reader(&self, path: &Path) -> Result<File, Problem> {
        self.open(path).map_err(|error| Problem::unreadable(path.display(), &error))
    }

    /// A file's text, in any usual encoding.
    pub fn source(&self, path: &Path) -> Result<Source, Problem> {
        Source::load(path.display().to_string(), self.reader(path)?)
    }

    /// Opens a file that is named by a scenario in `home`. Of one elsewhere nothing is told, not
    /// even whether it is there.
    pub(super) fn open_within(&self, home: &Path, path: &Path) -> io::Result<File> {
        let place = resolved(path);
        let mut folders = self.folders.iter().map(PathBuf::as_path).chain([home]);
        if !folders.any(|folder| place.starts_with(resolved(folder))) {
            return Err(io::Error::other(Outside));
        }
        // A pipe or a device would never end.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        self.open(path)
    }

    /// Says before any long work whether a file could be written, and keeps its name for that.
    pub fn claim(&self, path: &Path, output: &dyn Output) -> Result<(), Problem> {
        self.reserve(path)?;
        self.check(path, output)
    }

    /// Keeps a name for one output, if a file could be there.
    pub fn reserve(&self, path: &Path) -> Result<(), Problem> {
        let refused = |cause| Err(Problem::with_file(path.display(), cause));
        let place = resolved(path);
        if path.is_dir() {
            return refused("cannot be written: it is a folder");
        } else if !place.parent().is_some_and(Path::is_dir) && !path.exists() {
            return refused("cannot be written: there is no such folder");
        } else if self.used().claimed.contains(&place) {
            return refused("is named for two different outputs");
        }
        self.used().claimed.push(place);
        Ok(())
    }

    /// Says whether a file that is there now could be replaced.
    pub fn check(&self, path: &Path, output: &dyn Output) -> Result<(), Problem> {
        if path.is_file() { self.hold(path, output).map(drop) } else { Ok(()) }
    }

    /// The file that is there, if there is one and it may go. It is judged only once nothing else
    /// of ours can write it, so that of two runs on one file the second sees what the first did.
    fn hold(&self, path: &Path, output: &dyn Output) -> Result<Option<File>, Problem> {
        let unwritable = |error| Problem::unwritable(path, &error);
        let mut old = match open_alone(File::options().read(path.is_file()).write(true), path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(unwritable)?,
        };
        let facts = old.metadata().map_err(unwritable)?;
        if !facts.is_file() {
            return Ok(Some(old));
        }
        let loss = if facts.len() == 0 { Loss::Remakeable } else { output.loss(&mut old) };
        let is_same = |read: &PathBuf| {
            read.is_file() && same_file::is_same_file(read, path).unwrap_or(*read == resolved(path))
        };
        let cause = match (loss, self.used().read.iter().any(is_same)) {
            (Loss::Nothing, _) | (Loss::Superseded, true) | (Loss::Remakeable, false) => None,
            (_, false) if self.forces => None,
            (Loss::Superseded, false) => Some(format!("is another copy, {SPARED}")),
            (Loss::Lasting(what), false) => Some(format!("{what}, {SPARED}")),
            (Loss::Lasting(what), true) => {
                Some(format!("is read by this run and {what}, so it is not written over"))
            }
            (Loss::Remakeable, true) => {
                Some("is read by this run, so it is not written over".into())
            }
        };
        cause.map_or(Ok(Some(old)), |cause| Err(Problem::with_file(path.display(), cause)))
    }

    /// Begins a file, which takes its place when it is finished.
    pub fn begin(&self, path: &Path, output: &dyn Output) -> Result<PendingFile, Problem> {
        PendingFile::new(path, self.hold(path, output)?)
    }

    /// The same, with all that is to be in it.
    pub fn prepare(
        &self,
        path: &Path,
        output: &dyn Output,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PendingFile, Problem> {
        let pending = self.begin(path, output)?;
        let mut out = BufWriter::new(pending.file());
        write(&mut out).and(out.flush()).map_err(|error| Problem::unwritable(path, &error))?;
        drop(out);
        Ok(pending)
    }

    /// Writes a whole file. A failure leaves any earlier one as it was.
    pub fn write(
        &self,
        path: &Path,
        output: &dyn Output,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Problem> {
        self.prepare(path, output, write)?.finish()
    }

    /// Opens a file to add to in place, after its first `kept` bytes.
    pub fn extend(&self, path: &Path, output: &dyn Output, kept: u64) -> Result<File, Problem> {
        let old = self.hold(path, output)?;
        let attempt = || {
            let new = || open_alone(File::options().write(true).create_new(true), path);
            let mut file = old.map_or_else(new, Ok)?;
            file.set_len(kept)?;
            file.seek(io::SeekFrom::Start(kept))?;
            Ok(file)
        };
        attempt().map_err(|error| Problem::unwritable(path, &error))
    }
}

/// Why a scenario may not have a file.
#[derive(Debug)]
pub(super) struct Outside;

impl std::fmt::Display for Outside {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(
            "it lies outside the scenario's folder; move it there, or give --allow-folder with its own",
        )
    }
}

impl std::error::Error for Outside {}

/// One spelling for a place, with every link followed, whether or not anything is there.
pub(super) fn resolved(path: &Path) -> PathBuf {
    if let Ok(place) = path.canonicalize() {
        return place;
    }
    let mut place = Path::new(".").canonicalize().unwrap_or_default();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            Component::CurDir => {}
            part => place.push(part),
        }
        place = place.canonicalize().unwrap_or(place);
    }
    place
}
