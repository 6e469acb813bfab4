//! Joining shards into exactly the results of one run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use skedaddle_files::{Access, Problem, Problems};

use crate::rows::FinishedRows;
use crate::{Results, Shard, state};

/// Writes the CSV file of a whole run, from those beside the state files of shards that merge.
pub fn merge_rows(states: &[impl AsRef<Path>], to: &Path, access: &Access) -> Result<(), Problems> {
    let mut shards = BTreeMap::new();
    let mut problems = Vec::new();
    for path in states.iter().map(AsRef::as_ref) {
        let stored = state::read(path, access)?.stored;
        let rows = path.with_extension("csv");
        let mut found = state::Written::default();
        let read = access.open(&rows).and_then(|mut file| io::copy(&mut file, &mut found));
        match (stored.csv, read) {
            (None, _) => problems.push(Problem::with_file(
                path.display(),
                format!(
                    "is from a run with no --csv; run its shard afresh with --csv {}",
                    rows.display()
                ),
            )),
            (_, Err(error)) => problems.push(Problem::unreadable(rows.display(), &error)),
            (Some(written), _) if written != found => {
                problems.push(Problem::with_file(
                    rows.display(),
                    format!(
                        "is not the file that was written with {}, or has been changed since",
                        path.display()
                    ),
                ));
            }
            _ => _ = shards.insert(stored.shard.number, rows),
        }
    }
    if !problems.is_empty() {
        return Err(Problems(problems));
    }
    Ok(access.write(to, &FinishedRows(to), |out| {
        shards.values().enumerate().try_for_each(|(place, rows)| {
            let mut rows = BufReader::new(File::open(rows)?);
            if place > 0 {
                rows.skip_until(b'\n')?;
            }
            io::copy(&mut rows, out).map(drop)
        })
    })?)
}

impl Results {
    /// Joins the state files of every shard of one run, given in any order.
    pub fn merge(paths: &[impl AsRef<Path>], access: &Access) -> Result<Self, Problems> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let first_path =
            *paths.first().ok_or_else(|| Problem::with_file("merge", "no shards were given"))?;
        let mut whole = state::read(first_path, access)?;
        let of = whole.stored.shard.of;
        let mut files = BTreeMap::new();
        let mut problems = Vec::new();
        for path in paths {
            let part = state::read(path, access)?;
            let shard = part.stored.shard;
            let mut fail = |cause: String| {
                problems.push(Problem::with_file(path.display(), cause));
            };
            if let Some(what) = part.stored.setup.difference(&whole.stored.setup) {
                fail(format!(
                    "does not go with {}: it is from a run with {what}",
                    first_path.display()
                ));
            } else if shard.of != of {
                fail(format!(
                    "is shard {shard}, and would overlap the {of} shards that {} is one of",
                    first_path.display()
                ));
            } else if let Some(other) = files.insert(shard.number, path) {
                fail(format!("overlaps {}: both are shard {shard}", other.display()));
            } else if part.games() < part.games_wanted() {
                fail(format!(
                    "is unfinished, with {} of {} games; run shard {shard} again to finish it",
                    part.games(),
                    part.games_wanted()
                ));
            }
        }
        let missing: Vec<String> = (1..=of)
            .filter(|number| !files.contains_key(number))
            .map(|number| Shard { number, of }.to_string())
            .collect();
        if !missing.is_empty() {
            problems.push(Problem::with_file("missing shards", missing.join(", ")));
        }
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        // They are read again one at a time, in seed order, so that memory does not grow with them.
        whole.stored.findings.fill_with(Default::default);
        whole.stored.plain.fill_with(Default::default);
        whole.stored.shard = Shard::WHOLE;
        for path in files.into_values() {
            let part = state::read(path, access)?.stored;
            let sums = whole.stored.findings.iter_mut().chain(&mut whole.stored.plain);
            sums.zip(part.findings.iter().chain(&part.plain))
                .for_each(|(whole, part)| whole.merge(part));
        }
        Ok(whole)
    }
}
