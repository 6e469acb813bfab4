//! Where the files that a scenario names are found: on a disk, or among those given to a page.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use skedaddle_rules::spelling::suggest;

use crate::{Problem, Source, built_in};

type Open<'a> = &'a dyn Fn(&Path) -> io::Result<Box<dyn Read>>;

/// A folder, and a way to open what is in it.
#[derive(Clone)]
pub struct Folder<'a> {
    path: PathBuf,
    open: Open<'a>,
}

impl<'a> Folder<'a> {
    /// One on the machine's own disk.
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.into(), open: &|path| Ok(Box::new(File::open(path)?)) }
    }

    /// The one that a file is in.
    pub fn of(file: &Path, open: Open<'a>) -> Self {
        Self { path: file.parent().unwrap_or(Path::new("")).into(), open }
    }

    /// A file, and what errors call it.
    pub(crate) fn open(&self, name: &Path) -> Result<(String, Box<dyn Read>), Problem> {
        let path = self.path.join(name);
        let file =
            (self.open)(&path).map_err(|error| Problem::unreadable(path.display(), &error))?;
        Ok((path.display().to_string(), file))
    }

    /// A file's text.
    pub fn source(&self, name: &Path) -> Result<Source, Problem> {
        self.open(name).and_then(|(name, file)| Source::load(name, file))
    }

    /// A file, or else the built-in scenario or campaign of that name, and the folder that it is in.
    pub(crate) fn find(&self, name: &Path) -> Result<(Source, Self), Problem> {
        let path = self.path.join(name);
        let typed = name.to_string_lossy();
        let source = match (Source::built_in(&typed), (self.open)(&path)) {
            (Ok(source), opened) if opened.is_err() || path.is_dir() => Ok(source),
            (_, Ok(file)) => Source::load(path.display().to_string(), file),
            (_, Err(error)) if error.kind() == io::ErrorKind::NotFound => {
                let hint = if path.extension().is_some() {
                    String::new()
                } else {
                    suggest(&typed, built_in())
                };
                Err(Problem::with_file(
                    path.display(),
                    format!("no such file or built-in scenario{hint}"),
                ))
            }
            (_, Err(error)) => Err(Problem::unreadable(path.display(), &error)),
        };
        Ok((source?, Self::of(&path, self.open)))
    }
}
