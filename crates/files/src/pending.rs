//! Writing a file without risking the one that it replaces.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Problem;
use crate::sharing::{open_alone, patiently};

/// A file that is written beside its place, and moved there only when it is whole.
#[derive(Debug)]
pub struct PendingFile {
    file: File,
    /// Its own name and its place. A device or a pipe is simply written to, and has neither.
    names: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    /// An empty one. It is refused if the file there is read-only, or in use by another copy.
    pub fn new(path: &Path) -> io::Result<Self> {
        let old = match open_alone(File::options().write(true), path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        if let Some(file) = &old
            && !file.metadata()?.is_file()
        {
            return Ok(Self { file: file.try_clone()?, names: None });
        }
        // A link is kept, and what it leads to is replaced.
        let place = if old.is_some() { path.canonicalize()? } else { path.into() };
        let folder = place
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        // Made as an ordinary file is, since a temporary one would be private to its owner.
        let (file, name) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        if let Some(old) = old {
            // Some file systems have no permissions to keep.
            _ = file.set_permissions(old.metadata()?.permissions());
        }
        Ok(Self { file, names: Some((name, place)) })
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts it in its place.
    #[cfg_attr(
        target_family = "wasm",
        expect(clippy::drop_non_drop, reason = "a page has no files")
    )]
    pub fn finish(self) -> io::Result<()> {
        drop(self.file);
        let Some((name, place)) = self.names else { return Ok(()) };
        patiently(|| std::fs::rename(&name, &place))?;
        // Its name is free now, and may soon be another's.
        _ = name.keep();
        Ok(())
    }
}

/// Writes a whole file by way of a [`PendingFile`], so that a failure leaves any earlier one as it was.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    let attempt = || {
        let pending = PendingFile::new(path)?;
        let mut out = BufWriter::new(pending.file());
        write(&mut out)?;
        out.flush()?;
        drop(out);
        pending.finish()
    };
    attempt().map_err(|error| Problem::unwritable(path, &error))
}
