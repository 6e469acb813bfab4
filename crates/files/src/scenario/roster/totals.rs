//! A roster's totals: which rows each adds up, so that it can be kept true.

use skedaddle_rules::Formation;
use skedaddle_rules::spelling::plain;

use super::Roster;
use super::rows::{BODIES, Kind};
use super::spreadsheet::Spreadsheet;
use super::values::{self, ARMS};
use crate::scenario::units::MOST_UNITS;

/// A total with one of these is of another day, and stays as it is.
const EARLIER: [&str; 9] =
    ["last", "previous", "start", "starting", "original", "initial", "before", "was", "paper"];

/// How a row counts towards a total.
#[derive(Debug, Clone, Copy)]
struct Measure {
    key: &'static str,
    /// The men in a casting, if a row given in the one counts towards a total of the other.
    converts: Option<i64>,
}

impl Measure {
    fn of(self, sheet: &Spreadsheet, row: usize) -> i64 {
        match (self.key, self.converts.filter(|_| sheet.cell(row, self.key).is_none())) {
            ("men", Some(casting)) => sheet.count(row, "castings") * casting,
            ("castings", Some(casting)) => (sheet.count(row, "men") + casting / 2) / casting,
            (key, _) => sheet.count(row, key),
        }
    }

    fn sum(self, sheet: &Spreadsheet, rows: &[usize]) -> i64 {
        rows.iter().map(|&row| self.of(sheet, row)).sum()
    }
}

/// A cell that is the sum of some rows.
#[derive(Debug, Clone)]
pub struct Total {
    pub row: usize,
    measure: Measure,
    rows: Vec<usize>,
}

impl Total {
    pub fn recount(&self, sheet: &mut Spreadsheet) {
        let sum = self.measure.sum(sheet, &self.rows);
        if sum != sheet.count(self.row, self.measure.key) {
            sheet.set(self.row, self.measure.key, sum.to_string());
        }
    }
}

impl Roster {
    /// Finds what each total adds up, and gives what is wrong, by row.
    pub(super) fn read_totals(&mut self, kinds: &[(usize, Kind)]) -> Vec<(usize, String)> {
        let sheet = &self.sheet;
        let rows = self.listings.iter().map(|listing| listing.row);
        let casting = self.scenario.rules.rearguard.casting.0.max(1).into();
        let mut units = Units {
            sheet,
            all: rows.zip(&self.scenario.formations).collect(),
            casting,
            leads: false,
        };
        // If the first units have their total above them, so have the rest.
        let above = kinds.iter().take_while(|(_, kind)| *kind != Kind::Unit).last();
        units.leads = above.is_some_and(|&(row, kind)| {
            matches!(kind, Kind::Total | Kind::Unlabelled)
                && units
                    .totals(row)
                    .0
                    .first()
                    .is_some_and(|total| total.rows.len() < units.all.len())
        });
        let words = |row| values::words(sheet.cell(row, "name").unwrap_or_default());
        let body = |row| words(row).find(|word| BODIES.contains(&&**word));

        let (mut faults, mut kept, mut odd) = (Vec::new(), Vec::new(), Vec::new());
        for &(row, kind) in kinds {
            let is_sized =
                ["brigades", "regiments", "hex"].iter().any(|key| sheet.cell(row, key).is_some());
            if matches!(kind, Kind::Nothing | Kind::Heading | Kind::Officer)
                || (kind == Kind::Unit && (is_sized || body(row).is_none()))
            {
                continue;
            }
            if kept.len() + odd.len() == MOST_UNITS {
                return vec![(row, format!("a roster may have at most {MOST_UNITS} totals"))];
            }
            let (mut totals, is_odd) = units.totals(row);
            totals.retain(|_| !words(row).any(|word| EARLIER.contains(&&*word)));
            let parts = totals.first().map_or(&[][..], |total| &total.rows);
            let may_be_unit =
                sheet.cell(row, "name").is_some_and(|name| values::side(name).is_none())
                    && body(row).is_none();
            let fault = match kind {
                Kind::Unit
                    if parts.len() > 1 && parts.iter().all(|&part| body(part) != body(row)) =>
                {
                    "this is the sum of the rows beside it; if it is their total take out its arm, and if a unit give its `brigades`"
                }
                Kind::Unit => continue,
                Kind::Unlabelled if parts.is_empty() || is_odd || may_be_unit => {
                    "`arm` is blank; if this row is a total, put `total` in its name"
                }
                _ => {
                    let label = sheet.cell(row, "name").unwrap_or(sheet.label(row));
                    if is_odd || parts.is_empty() { &mut odd } else { &mut kept }
                        .push(format!("“{:.40}”", plain(label)));
                    self.totals.extend(totals);
                    continue;
                }
            };
            faults.push((row, fault.into()));
        }
        for (what, rows) in [
            ("Taken for totals, and kept up to date", kept),
            ("Taken for totals, but left as they are, since they are not of these rows", odd),
        ] {
            self.notes
                .extend((!rows.is_empty()).then(|| format!("{what}: {}.", values::some_of(&rows))));
        }
        faults
    }
}

struct Units<'a> {
    sheet: &'a Spreadsheet,
    /// Each with its row.
    all: Vec<(usize, &'a Formation)>,
    casting: i64,
    /// Whether totals stand above their rows.
    leads: bool,
}

impl Units<'_> {
    /// Each number in a row that adds up, and whether any does not.
    fn totals(&self, row: usize) -> (Vec<Total>, bool) {
        let mut totals: Vec<Total> = Vec::new();
        let mut is_odd = false;
        for key in ["men", "castings", "guns", "men_lost", "guns_lost"] {
            let Some(amount) = self.sheet.cell(row, key).and_then(values::number) else { continue };
            let found = [None, Some(self.casting)].into_iter().find_map(|converts| {
                let measure = Measure { key, converts };
                let same = totals.first().map(|total| total.rows.clone());
                let same = same.filter(|rows| measure.sum(self.sheet, rows) == amount);
                Some(Total {
                    row,
                    measure,
                    rows: same.or_else(|| self.summed(row, measure, amount))?,
                })
            });
            is_odd |= found.is_none();
            totals.extend(found);
        }
        (totals, is_odd)
    }

    /// The nearest rows that come to an amount. They are those of any side and arm that the row names.
    fn summed(&self, row: usize, measure: Measure, amount: i64) -> Option<Vec<usize>> {
        let side = self.sheet.texts(row).find_map(values::side);
        let arm = self
            .sheet
            .texts(row)
            .flat_map(values::words)
            .find_map(|word| values::word(&word, ARMS));
        let now = |row| measure.of(self.sheet, row);
        // A total that was never brought up to date is of the men that there were.
        let once = |row| match (measure.key, self.sheet.count(row, "men_lost")) {
            ("men", lost) => now(row) + lost,
            ("castings", lost) => now(row) + (lost + self.casting / 2) / self.casting,
            _ => now(row),
        };

        let (above, below) = self.all.split_at(self.all.partition_point(|&(own, _)| own < row));
        [arm, None].into_iter().find_map(|arm| {
            let counts = |&(own, unit): &(usize, &Formation)| {
                let fits = side.is_none_or(|side| unit.side == side)
                    && arm.is_none_or(|arm| unit.arm == arm);
                (fits && own != row).then_some(own)
            };
            [&now as &dyn Fn(usize) -> i64, &once].into_iter().find_map(|each| {
                let up = || run(above.iter().rev().filter_map(counts), each, amount);
                let down = || run(below.iter().filter_map(counts), each, amount);
                if self.leads { down().or_else(up) } else { up().or_else(down) }
            })
        })
    }
}

/// The first rows, if they come to just an amount, with any next to them that have nothing.
fn run(
    rows: impl Iterator<Item = usize>,
    measure: &dyn Fn(usize) -> i64,
    amount: i64,
) -> Option<Vec<usize>> {
    let (mut taken, mut sum) = (Vec::<usize>::new(), 0);
    for row in rows {
        let is_next = taken.last().is_none_or(|last| last.abs_diff(row) == 1);
        if sum > amount || (sum == amount && !(is_next && measure(row) == 0)) {
            break;
        }
        sum = sum.saturating_add(measure(row));
        taken.push(row);
    }
    (sum == amount && !taken.is_empty()).then_some(taken)
}
