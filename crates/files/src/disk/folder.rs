//! Where the files that a scenario names are found: on a disk, or among those given to a page.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Access;
use super::access::Outside;
use crate::{Problem, Source};

type Open<'a> = &'a dyn Fn(&Path) -> io::Result<Box<dyn Read>>;

/// A folder, and a way to open what is in it.
#[derive(Clone)]
pub struct Folder<'a> {
    path: PathBuf,
    store: Store<'a>,
}

#[derive(Clone)]
enum Store<'a> {
    /// With the folder of the file that the user named, which nothing that it names may leave.
    Disk(&'a Access, PathBuf),
    Given(Open<'a>),
}

fn parent(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).into()
}

impl<'a> Folder<'a> {
    /// The one that a file is in, on the machine's own disk.
    pub fn on_disk(file: &Path, access: &'a Access) -> Self {
        Self { path: parent(file), store: Store::Disk(access, parent(file)) }
    }

    /// The same among files that are on no disk, and are all the user's to show.
    pub fn given(file: &Path, open: Open<'a>) -> Self {
        Self { path: parent(file), store: Store::Given(open) }
    }

    /// The one that holds a file named in this.
    pub(crate) fn of(&self, name: &Path) -> Self {
        Self { path: parent(&self.place(name)), store: self.store.clone() }
    }

    /// A name that was typed on Windows is found anywhere.
    fn place(&self, name: &Path) -> PathBuf {
        self.path.join(name.to_string_lossy().trim().replace('\\', "/"))
    }

    fn reader(&self, name: &Path) -> io::Result<Box<dyn Read>> {
        match &self.store {
            Store::Disk(access, home) => Ok(Box::new(access.open_within(home, &self.place(name))?)),
            Store::Given(open) => open(&self.place(name)),
        }
    }

    /// Whether a file is one that it may not open, wherever that is or is not.
    pub(crate) fn bars(&self, name: &Path) -> bool {
        self.reader(name).is_err_and(|error| error.downcast::<Outside>().is_ok())
    }

    /// A file, and what errors call it.
    pub(crate) fn open(&self, name: &Path) -> Result<(String, Box<dyn Read>), Problem> {
        let path = self.place(name);
        let file =
            self.reader(name).map_err(|error| Problem::unreadable(path.display(), &error))?;
        Ok((path.display().to_string(), file))
    }

    /// A file's text.
    pub(crate) fn source(&self, name: &Path) -> Result<Source, Problem> {
        self.open(name).and_then(|(name, file)| Source::load(name, file))
    }

    /// A file, or else the built-in scenario or campaign of that name.
    pub(crate) fn find(&self, name: &Path) -> Result<Source, Problem> {
        Source::find(name, &self.place(name), self.reader(name))
    }
}
