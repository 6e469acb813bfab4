//! Joining shards into exactly the results of one run.

use std::collections::BTreeMap;
use std::path::Path;

use skedaddle_files::{Problem, Problems};

use crate::{Results, Shard, state};

impl Results {
    /// Joins the state files of every shard of one run, given in any order.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Self, Problems> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let first_path =
            *paths.first().ok_or_else(|| Problem::with_file("merge", "no shards were given"))?;
        let mut whole = state::read(first_path)?;
        let of = whole.stored.shard.of;
        let mut files = BTreeMap::new();
        let mut problems = Vec::new();
        for path in paths {
            let part = state::read(path)?;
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
            let part = state::read(path)?.stored;
            let sums = whole.stored.findings.iter_mut().chain(&mut whole.stored.plain);
            sums.zip(part.findings.iter().chain(&part.plain))
                .for_each(|(whole, part)| whole.merge(part));
        }
        Ok(whole)
    }
}
