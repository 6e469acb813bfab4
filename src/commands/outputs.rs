//! Guards against a slip in the name of a file to be written. They run before any long work.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use skedaddle_files::{Record, Source};

/// One spelling for a file that may not exist yet, in a folder that must.
fn resolved(path: &Path) -> Result<PathBuf> {
    ensure!(!path.is_dir(), "{}: cannot be written: it is a folder", path.display());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let new = || Some(folder.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .ok()
        .or_else(new)
        .with_context(|| format!("{}: cannot be written: there is no such folder", path.display()))
}

pub fn is_same_place(path: &Path, other: &Path) -> bool {
    resolved(path).is_ok_and(|place| resolved(other).is_ok_and(|other| other == place))
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

pub fn are_different<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();
    for path in paths {
        let place = resolved(path)?;
        ensure!(!seen.contains(&place), "{} is named for two different outputs", path.display());
        seen.push(place);
    }
    Ok(())
}

/// A file may be replaced if it is named as one of this kind, or begins as ours do.
fn may_replace(path: &Path, extension: &str, start: &str) -> Result<()> {
    resolved(path)?;
    let is_named_so = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let is_ours = || {
        File::open(path)
            .and_then(|file| Ok(BufReader::new(file).fill_buf()?.starts_with(start.as_bytes())))
    };
    let may = !has_content(path) || is_named_so || is_ours().unwrap_or(false);
    ensure!(may, "{} is not a .{extension} file, so it is not written over", path.display());
    Ok(())
}

pub fn may_hold_rows(path: &Path) -> Result<()> {
    may_replace(path, "csv", "seed,")
}

pub fn may_hold_report(path: &Path) -> Result<()> {
    may_replace(path, "html", "<!DOCTYPE html>")
}

/// A roster may replace the one that was `read`, or one that an earlier run wrote.
pub fn may_hold_roster(path: &Path, read: &Path) -> Result<()> {
    resolved(path)?;
    let is_ours = || Source::read(path).is_ok_and(|old| old.text().contains("men_lost"));
    let may = !has_content(path) || is_same_place(path, read) || is_ours();
    ensure!(may, "{} is another file than this roster, so it is not written over", path.display());
    Ok(())
}

/// An umpire may replace the record that he has `continued`, or one that the `new` one holds whole.
pub fn may_hold_adjudication(path: &Path, continued: Option<&Path>, new: &Record) -> Result<()> {
    if !has_content(path) {
        return Ok(());
    }
    let old = Record::open(path).ok().with_context(|| {
        format!("{} is not a record made by adjudicate, so it is not written over", path.display())
    })?;
    ensure!(
        continued.is_some_and(|start| is_same_place(path, start)) || new.goes_on_from(&old),
        "{} holds orders that this game does not, so it is not written over; name a new file, or delete that one",
        path.display()
    );
    Ok(())
}

#[cfg(feature = "window")]
pub fn may_hold_game(path: &Path, resumed: Option<&PathBuf>) -> Result<()> {
    let may = !has_content(path) || resumed.is_some_and(|resumed| is_same_place(path, resumed));
    ensure!(
        may,
        "{} already exists; go on with it by --resume, or name another file",
        path.display()
    );
    Ok(())
}
