//! A club's roster: a unit to a row.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use skedaddle_rules::spelling::{fold, whole_number};
use skedaddle_rules::{Formation, Men, Mode, Scenario, Side};

use super::cells::{Cells, MODES};
use super::sheet::Sheet;
use super::table;
use crate::scenario::units::MOST_UNITS;
use crate::{Problem, Problems, Source};

const COLUMNS: &str =
    "name arm men castings side brigades regiments corps morale state guns rearguard equipment";

/// A roster that has been read and checked, with the rules that it is to be played by.
#[derive(Debug, Clone)]
pub struct Roster {
    /// What is allowed in it but probably not meant.
    pub warnings: Vec<Problem>,
    pub(super) source: Source,
    pub(super) sheet: Sheet,
    /// Its units and rules, on no ground yet.
    pub(super) scenario: Scenario,
    /// What else each unit's row says.
    pub(super) listings: Vec<Listing>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Listing {
    pub row: usize,
    pub mode: Option<Mode>,
}

impl Roster {
    /// Opens a CSV file. Each setting is `KEY=VALUE`.
    pub fn open(path: &Path, settings: &[String]) -> Result<Self, Problems> {
        Self::read(Source::read(path)?, settings)
    }

    /// The same for text that is already read.
    pub fn read(source: Source, settings: &[String]) -> Result<Self, Problems> {
        Self::read_columns(source, settings, false)
    }

    /// The same for a scenario, which has to know where each unit stands.
    pub(crate) fn read_placed(source: Source, settings: &[String]) -> Result<Self, Problems> {
        Self::read_columns(source, settings, true)
    }

    /// Each unit that has men left, with its line.
    pub(crate) fn placed(&self) -> impl Iterator<Item = (usize, &Formation)> {
        let lines = self.listings.iter().map(|listing| self.sheet.rows[listing.row].line);
        lines.zip(&self.scenario.formations).filter(|(_, unit)| unit.men > Men::NONE)
    }

    fn read_columns(
        source: Source,
        settings: &[String],
        is_placed: bool,
    ) -> Result<Self, Problems> {
        let mut scenario = table::bare(settings)?;
        let sheet = Sheet::read(
            &source,
            if is_placed { &["name", "arm", "hex"] } else { &["name", "arm"] },
        )?;
        check_header(&sheet)
            .map_err(|cause| source.problem(sheet.rows[sheet.header].line, cause))?;

        let (mut faults, mut warnings, mut listings) = (Vec::new(), Vec::new(), Vec::new());
        let mut ids = BTreeSet::new();
        let mut corps = BTreeMap::new();
        for row in sheet.header + 1..sheet.rows.len() {
            let mut cells = Cells::new(&sheet, row);
            let mut unit = cells.is_a_unit().then(|| cells.formation(&scenario)).flatten();
            if let Some(unit) = unit.as_mut().filter(|unit| is_placed && unit.men > Men::NONE) {
                cells.place(unit, scenario.rules.fatigue.most);
            }
            let mode = unit.as_ref().and_then(|_| cells.word("equipment", MODES));
            let problem = |cause| source.problem(sheet.rows[row].line, cause);
            faults.extend(cells.faults.into_iter().map(problem));
            warnings.extend(
                cells
                    .warnings
                    .into_iter()
                    .take(Problem::MOST.saturating_sub(warnings.len()))
                    .map(problem),
            );
            if unit.is_some() && listings.len() == MOST_UNITS {
                return Err(problem(format!("a roster may have at most {MOST_UNITS} units")).into());
            } else if faults.len() >= Problem::MOST {
                break;
            }
            let Some(mut unit) = unit else { continue };
            let own = sheet.cell(row, "id").filter(|_| is_placed);
            unit.id = own.map_or_else(|| unique_id(&unit.name, &mut ids), Into::into);
            // A corps keeps the spelling that it is first given.
            unit.corps = unit.corps.map(|name| corps.entry(fold(&name)).or_insert(name).clone());
            scenario.formations.push(unit);
            listings.push(Listing { row, mode });
        }
        warnings.extend(
            doubts(&sheet, &listings, &scenario, is_placed)
                .map(|(row, doubt)| source.problem(sheet.rows[row].line, doubt)),
        );
        if faults.is_empty() && listings.is_empty() {
            faults.push(Problem::with_file(source.name(), "it lists no units"));
        }
        if faults.is_empty() {
            Ok(Self { warnings, source, sheet, scenario, listings })
        } else {
            Err(Problems(faults))
        }
    }

    /// A problem with the whole roster.
    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> Problems {
        Problem::with_file(self.source.name(), cause).into()
    }
}

/// What would be passed over in silence, each with its row: a column that looks like one of ours,
/// and a blank side among both.
fn doubts(
    sheet: &Sheet,
    listings: &[Listing],
    scenario: &Scenario,
    is_placed: bool,
) -> impl Iterator<Item = (usize, String)> {
    const SYNONYMS: [(&str, &str); 5] = [
        ("condition", "state"),
        ("status", "state"),
        ("quality", "morale"),
        ("grade", "morale"),
        ("arrival", "arrives"),
    ];
    let known =
        || COLUMNS.split(' ').chain(["arrives", "fatigue"].into_iter().filter(move |_| is_placed));
    let misspelt = sheet.rows[sheet.header].cells.iter().filter_map(|typed| {
        let heading = fold(typed);
        let is_near = |&ours: &&str| {
            SYNONYMS.contains(&(&heading, ours))
                || strsim::damerau_levenshtein(&heading, ours) <= 1 + ours.len() / 8
        };
        let ours = known()
            .filter(|ours| sheet.columns(ours).next().is_none())
            .find(is_near)
            .filter(|_| known().all(|ours| ours != heading))?;
        // A column headed `brigade` more often names one than counts them.
        let has_numbers = || {
            listings
                .iter()
                .filter_map(|listing| sheet.cell(listing.row, &heading))
                .all(|cell| whole_number(cell).is_some())
        };
        let is_meant = !["brigades", "regiments"].contains(&ours) || has_numbers();
        is_meant.then(|| {
            (
                sheet.header,
                format!("the column `{typed:.40}` is kept but not read; did you mean `{ours}`?"),
            )
        })
    });
    let has_both = scenario.army(Side::Confederate).next().is_some();
    let blank =
        listings.iter().find(|listing| has_both && sheet.cell(listing.row, "side").is_none());
    let blank = blank.map(|listing| {
        (
            listing.row,
            "`side` is blank, so this unit, and any other with none, is taken for Union".into(),
        )
    });
    misspelt.chain(blank).collect::<Vec<_>>().into_iter()
}

fn check_header(sheet: &Sheet) -> Result<(), String> {
    if let Some(twice) = COLUMNS.split(' ').find(|heading| sheet.columns(heading).count() > 1) {
        return Err(format!("two columns are headed `{twice}`"));
    }
    let has_strength = sheet.columns("men").chain(sheet.columns("castings")).next().is_some();
    if has_strength { Ok(()) } else { Err("the header has no column `men` or `castings`".into()) }
}

/// A name as an id, unless it has no letters.
pub fn slug(name: &str) -> Option<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-"))
}

fn unique_id(name: &str, ids: &mut BTreeSet<String>) -> String {
    let stem = slug(name).unwrap_or_else(|| "unit".into());
    let mut id = stem.clone();
    for number in 2.. {
        if ids.insert(id.clone()) {
            break;
        }
        id = format!("{stem}-{number}");
    }
    id
}
