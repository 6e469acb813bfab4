//! The CSV file, with a row for each game.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use skedaddle_files::{PendingFile, Problem, inert, open_alone};
use skedaddle_rules::Men;

use crate::incident::Incident;
use crate::state::{State, Written};
use crate::{Outcome, Results, Shard, Study};

fn men(men: Men) -> String {
    men.0.to_string()
}

/// Men are the withdrawing side's, unless the name says otherwise.
const COLUMNS: [(&str, fn(&Outcome) -> String); 20] = [
    ("seed", |game| game.seed.to_string()),
    ("winner", |game| game.winner.map(|side| side.to_string().to_lowercase()).unwrap_or_default()),
    ("score", |game| game.score.to_string()),
    ("men", |game| men(game.withdrawing.all)),
    ("saved_with_equipment", |game| men(game.withdrawing.with_equipment)),
    ("saved_without_equipment", |game| men(game.withdrawing.without_equipment)),
    ("saved_as_stragglers", |game| men(game.withdrawing.stragglers)),
    ("captured", |game| men(game.withdrawing.captured)),
    ("killed_and_wounded", |game| men(game.withdrawing.fallen)),
    ("left_behind", |game| men(game.withdrawing.in_play)),
    ("away_by_dawn", |game| game.away_by_dawn.map(men).unwrap_or_default()),
    ("guns_saved", |game| game.guns[0].to_string()),
    ("trains_saved", |game| game.trains[0].to_string()),
    ("pursuer_men", |game| men(game.pursuer.all)),
    ("pursuer_lost", |game| men(game.pursuer.lost())),
    ("in_time", |game| game.aftermath.map(|aftermath| men(aftermath.in_time)).unwrap_or_default()),
    ("late", |game| game.aftermath.map(|aftermath| men(aftermath.late)).unwrap_or_default()),
    ("campaign_lead", |game| {
        game.aftermath.map(|aftermath| aftermath.lead.to_string()).unwrap_or_default()
    }),
    ("orders", |game| game.orders.to_string()),
    ("forfeit", |game| {
        game.forfeit.as_ref().map(|(side, cause)| format!("{side}: {cause}")).unwrap_or_default()
    }),
];

impl Study {
    /// The names of a row's cells.
    #[doc(hidden)]
    pub fn columns(&self) -> Vec<String> {
        let fixed =
            COLUMNS.map(|(name, _)| name).into_iter().chain(Incident::ALL.map(|(_, key, _)| key));
        let varied = self.varied.iter().map(|vary| vary.key.as_str());
        fixed.chain(["scenario"]).chain(varied).map(str::to_owned).collect()
    }

    /// One seed's row in each variant.
    pub(crate) fn rows(&self, games: &[Outcome]) -> impl Iterator<Item = Vec<String>> {
        self.variants.iter().zip(games).map(|(variant, game)| {
            let incidents =
                Incident::ALL.map(|(incident, ..)| game.traces.incidents.get(incident).to_string());
            let figures = COLUMNS.map(|(_, figure)| figure(game)).into_iter().chain(incidents);
            figures
                .chain([variant.file.scenario.name.clone()])
                .chain(variant.values.clone())
                .collect()
        })
    }
}

/// A file, and an account of what is in it.
struct Ledger(File, Written);

impl Write for Ledger {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&length| self.1.add(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Rows {
    path: PathBuf,
    writer: csv::Writer<Ledger>,
    /// Where it is written until the run ends, unless the run can be resumed.
    pending: Option<PendingFile>,
}

impl Rows {
    pub fn open(
        path: &Path,
        study: &Study,
        state: Option<&State>,
        so_far: &Results,
    ) -> Result<Self, Problem> {
        let fail = |error: io::Error| Problem::unwritable(path, &error);
        let has_rows = path.metadata().is_ok_and(|file| file.len() > 0);
        if has_rows && so_far.stored.shard != Shard::WHOLE && state.is_some_and(State::is_new) {
            return Err(Problem::with_file(
                path.display(),
                "already exists; give each shard a --csv file of its own",
            ));
        }
        let kept = so_far.stored.csv.filter(|_| so_far.games() > 0).unwrap_or_default();
        let pending = state.is_none().then(|| PendingFile::new(path)).transpose().map_err(fail)?;
        let file = pending
            .as_ref()
            .map_or_else(|| reopen(path, kept), |pending| pending.file().try_clone())
            .map_err(fail)?;
        let mut rows = Self {
            path: path.into(),
            writer: csv::Writer::from_writer(Ledger(file, kept)),
            pending,
        };
        if kept.length == 0 {
            rows.record(&study.columns())?;
        }
        Ok(rows)
    }

    /// Writes one seed's game in each variant.
    pub fn write(&mut self, study: &Study, games: &[Outcome]) -> Result<(), Problem> {
        study.rows(games).try_for_each(|row| self.record(&row))
    }

    fn record(&mut self, fields: &[String]) -> Result<(), Problem> {
        self.writer
            .write_record(fields.iter().map(|field| inert(field)))
            .map_err(|error| Problem::unwritable(&self.path, &error.into()))
    }

    /// Writes out what is waiting, and says what the file then holds.
    pub fn flush(&mut self) -> Result<Written, Problem> {
        self.writer.flush().map_err(|error| Problem::unwritable(&self.path, &error))?;
        Ok(self.writer.get_ref().1)
    }

    pub fn finish(self) -> Result<(), Problem> {
        drop(self.writer);
        self.pending
            .map_or(Ok(()), PendingFile::finish)
            .map_err(|error| Problem::unwritable(&self.path, &error))
    }
}

/// Opens a file to add to, and drops the rows that were written after the last checkpoint.
fn reopen(path: &Path, kept: Written) -> io::Result<File> {
    let file = open_alone(
        File::options().create(kept.length == 0).read(true).write(true).truncate(false),
        path,
    )?;
    let mut found = Written::default();
    io::copy(&mut (&file).take(kept.length), &mut found)?;
    if found != kept {
        return Err(io::Error::other("it does not begin with the rows that this run has written"));
    }
    file.set_len(kept.length)?;
    Ok(file)
}
