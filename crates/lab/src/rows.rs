//! The CSV file, with a row for each game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use skedaddle_files::{
    Access, Loss, Output, PendingFile, Playable, Problem, escape_formula, is_key,
};
use skedaddle_rules::Men;

use crate::incident::Incident;
use crate::state::{self, State, Written};
use crate::{Outcome, Results, Study};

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

/// The column that a campaign on dots has too.
const BATTLES: &str = "battles";

fn fixed_columns() -> Vec<&'static str> {
    let incidents = Incident::ALL.map(|(_, key, _)| key);
    COLUMNS.map(|(name, _)| name).into_iter().chain(incidents).chain(["scenario"]).collect()
}

impl Study {
    /// The names of a row's cells.
    pub fn columns(&self) -> Vec<String> {
        let varied = self.varied.iter().map(|vary| vary.key.as_str());
        let battles = matches!(self.variants[0].file, Playable::Dots(_)).then_some(BATTLES);
        fixed_columns().into_iter().chain(battles).chain(varied).map(str::to_owned).collect()
    }

    /// One seed's row in each variant.
    pub(crate) fn rows(&self, games: &[Outcome]) -> impl Iterator<Item = Vec<String>> {
        self.variants.iter().zip(games).map(|(variant, game)| {
            let incidents =
                Incident::ALL.map(|(incident, ..)| game.traces.incidents.get(incident).to_string());
            let figures = COLUMNS.map(|(_, figure)| figure(game)).into_iter().chain(incidents);
            figures
                .chain([variant.file.scenario().name.clone()])
                .chain(game.battles().map(|battles| battles.to_string()))
                .chain(variant.values.clone())
                .collect()
        })
    }
}

/// A file, and an account of what is in it.
struct CountedFile(File, Written);

impl Write for CountedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&length| self.1.add(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Rows {
    path: PathBuf,
    writer: csv::Writer<CountedFile>,
    /// Where it is written until the run ends, unless the run can be resumed.
    pending: Option<PendingFile>,
}

impl Rows {
    pub fn open(
        path: &Path,
        study: &Study,
        state: Option<&State>,
        so_far: &Results,
        access: &Access,
    ) -> Result<Self, Problem> {
        let kept = so_far.stored.csv.filter(|_| state.is_some_and(|state| !state.is_new()));
        let (file, pending) = if state.is_some() {
            (reopen(path, kept, so_far.seeds_left(), access)?, None)
        } else {
            let pending = access.begin(path, &FinishedRows(path))?;
            let file = pending.file().try_clone();
            (file.map_err(|error| Problem::unwritable(path, &error))?, Some(pending))
        };
        let kept = kept.unwrap_or_default();
        let mut rows = Self {
            path: path.into(),
            writer: csv::Writer::from_writer(CountedFile(file, kept)),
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
            .write_record(fields.iter().map(|field| escape_formula(field)))
            .map_err(|error| Problem::unwritable(&self.path, &error.into()))
    }

    /// Writes out what is waiting, and says what the file then holds.
    pub fn flush(&mut self) -> Result<Written, Problem> {
        self.writer.flush().map_err(|error| Problem::unwritable(&self.path, &error))?;
        Ok(self.writer.get_ref().1)
    }

    pub fn finish(self) -> Result<(), Problem> {
        drop(self.writer);
        self.pending.map_or(Ok(()), PendingFile::finish)
    }
}

/// Opens a file to add to, and drops the rows that were written after the last checkpoint. A run
/// that has `kept` none cannot tell a finished file from another run's, and so spares both.
fn reopen(
    path: &Path,
    kept: Option<Written>,
    left: Range<u64>,
    access: &Access,
) -> Result<File, Problem> {
    let Some(kept) = kept else {
        return access.extend(
            path,
            &|_: &mut dyn Read| Loss::Lasting("was not begun by this --state"),
            0,
        );
    };
    if !access.open(path).is_ok_and(|mut old| kept.begins(&mut old)) {
        let cause = "cannot be written: it does not begin with the rows that this run has written";
        return Err(Problem::with_file(path.display(), cause));
    }
    // All that may follow is what this run wrote after its checkpoint, the last of it cut short.
    let is_own = |line: io::Result<Vec<u8>>| {
        let line = String::from_utf8_lossy(&line.unwrap_or_default()).into_owned();
        let cells: Vec<&str> = line.split(',').collect();
        let seed = cells[0].parse().ok().filter(|_| !left.is_empty());
        seed.is_some_and(|seed| left.contains(&seed) || cells.len() < fixed_columns().len())
    };
    let loss = |old: &mut dyn Read| {
        if kept.begins(old) && BufReader::new(old).split(b'\n').all(is_own) {
            Loss::Nothing
        } else {
            Loss::Lasting("has more in it than this run has written")
        }
    };
    access.extend(path, &loss, kept.length)
}

/// The rows of a whole run, to be written at a path.
pub struct FinishedRows<'a>(pub &'a Path);

impl Output for FinishedRows<'_> {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        let mut reader = csv::Reader::from_reader(old);
        let fixed = fixed_columns();
        let is_varied = |key: &str| {
            is_key(key) || ["union", "confederate", BATTLES].contains(&&*key.to_lowercase())
        };
        let has_our_header = reader.headers().is_ok_and(|header| {
            header.iter().take(fixed.len()).eq(fixed.iter().copied())
                && header.iter().skip(fixed.len()).all(is_varied)
        });
        let is_game = |row: csv::Result<csv::StringRecord>| {
            let fits = |(key, cell): (&&str, &str)| match *key {
                "winner" => ["", "union", "confederate"].contains(&cell),
                "forfeit" => {
                    cell.is_empty()
                        || cell.starts_with("Union: ")
                        || cell.starts_with("Confederate: ")
                }
                "scenario" => true,
                _ => cell.is_empty() || cell.replace(',', "").parse::<f64>().is_ok(),
            };
            row.is_ok_and(|row| !row[0].is_empty() && fixed.iter().zip(&row).all(fits))
        };
        if !has_our_header || !reader.records().all(is_game) {
            Loss::Lasting("is not the rows of a run as Skedaddle left them")
        } else if state::needs(self.0) {
            Loss::Lasting("holds the rows that a --state file beside it goes on from")
        } else {
            Loss::Remakeable
        }
    }
}
