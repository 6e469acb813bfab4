//! Writing a file without risking the one that it replaces.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::access::resolved;
use super::sharing::{IN_USE, patiently};
use crate::Problem;

/// A file that is written beside its place, and moved there only when it is whole. Only an
/// [`Access`](super::Access) makes one.
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    file: File,
    /// Its own name and its place. A device or a pipe is simply written to, and has neither.
    names: Option<(TempPath, PathBuf)>,
    /// The file that it replaces, which is held until then.
    old: Option<File>,
}

impl PendingFile {
    pub(super) fn new(path: &Path, old: Option<File>) -> Result<Self, Problem> {
        let attempt = || {
            let old = match old {
                Some(file) if !file.metadata()?.is_file() => {
                    return Ok(Self { path: path.into(), file, names: None, old: None });
                }
                old => old,
            };
            // A link is kept, and what it leads to is written, even if that is not there yet.
            let place =
                resolved(&path.read_link().map_or(path.into(), |to| path.with_file_name(to)));
            let folder = place.parent().unwrap_or(&place);
            // Made as an ordinary file is, since a temporary one would be private to its owner.
            let (file, name) = tempfile::Builder::new()
                .make_in(folder, |path| File::create_new(path))?
                .into_parts();
            if let Some(old) = &old {
                // Some file systems have no permissions to keep.
                _ = file.set_permissions(old.metadata()?.permissions());
            }
            Ok(Self { path: path.into(), file, names: Some((name, place)), old })
        };
        attempt().map_err(|error| Problem::unwritable(path, &error))
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts it in its place, unless another file has come there meanwhile.
    #[cfg_attr(
        target_family = "wasm",
        expect(clippy::drop_non_drop, reason = "a page has no files")
    )]
    pub fn finish(self) -> Result<(), Problem> {
        drop(self.file);
        let Some((name, place)) = self.names else { return Ok(()) };
        let name = if self.old.is_some() {
            name
        } else {
            match name.persist_noclobber(&place) {
                Ok(()) => return Ok(()),
                Err(_) if place.exists() => {
                    return Err(Problem::unwritable(&self.path, &io::Error::other(IN_USE)));
                }
                // Not every file system can make that promise.
                Err(refusal) => refusal.path,
            }
        };
        // Windows moves nothing onto a file that is held.
        let _held = self.old.filter(|_| !cfg!(windows));
        patiently(|| std::fs::rename(&name, &place))
            .map_err(|error| Problem::unwritable(&self.path, &error))?;
        // Its name is free now, and may soon be another's.
        _ = name.keep();
        Ok(())
    }
}
