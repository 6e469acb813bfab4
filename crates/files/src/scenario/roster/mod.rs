//! A club's roster: a unit to a row.

mod cells;
mod choices;
mod columns;
mod doubts;
mod ledger;
mod rows;
mod sides;
mod size;
mod spreadsheet;
mod totals;
mod update;
mod values;
mod workbook;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;

use skedaddle_rules::spelling::{fold, plain};
use skedaddle_rules::{Formation, Men, Mode, Scenario, Side};

use crate::scenario::draft::{clear_ground, draft};
use crate::scenario::settings;
use crate::scenario::units::MOST_UNITS;
use crate::source::bytes_of;
use crate::{Access, Problem, Problems, ScenarioFile, Source};
use cells::Cells;
use choices::Choices;
pub use ledger::Account;
use rows::Kind;
use sides::Sides;
use spreadsheet::Spreadsheet;
pub use spreadsheet::escape_formula;
use totals::Total;
pub use update::RosterUpdate;
use values::MODES;

/// In bytes. A spreadsheet may save 16,384 blank columns in each row.
const LARGEST: u64 = 40 << 20;

/// Beside the rules, the only keys that mean anything with no map.
const KEYS: [&str; 5] = ["scale", "home_ports", "clock.start", "clock.sunrise", "clock.sunset"];

/// A roster that has been read and checked, with the rules that it is to be played by.
#[derive(Debug, Clone)]
pub struct Roster {
    /// What is allowed in it but probably not meant.
    pub warnings: Vec<Problem>,
    /// What its columns and rows were taken for, where that was judged.
    pub notes: Vec<String>,
    source: Source,
    sheet: Spreadsheet,
    /// Its units and rules, on no ground yet. One that sits out has no men here.
    pub scenario: Scenario,
    /// What else each unit's row says.
    pub listings: Vec<Listing>,
    totals: Vec<Total>,
}

/// What a unit's row says that a scenario would not.
#[derive(Debug, Clone)]
pub struct Listing {
    row: usize,
    /// How it is to be shipped.
    pub mode: Option<Mode>,
    /// What it was taken for, if the roster does not say.
    pub size: Option<String>,
    /// If it sits out: the unit, and the campaign turns for which it has still to refit.
    pub refitting: Option<(Formation<String>, u16)>,
}

impl Roster {
    /// Opens a CSV, `.xlsx` or `.ods` file. Each setting is `KEY=VALUE`.
    pub fn open(path: &Path, settings: &[String], access: &Access) -> Result<Self, Problems> {
        let source = Self::load(path.display().to_string(), access.reader(path)?, settings)?;
        Self::from_text(source, settings)
    }

    /// The same from what [`load`](Self::load) gives.
    pub fn from_text(source: Source, settings: &[String]) -> Result<Self, Problems> {
        Self::read(source, settings, false)
    }

    /// All of a file, unless it is too large to be one.
    pub fn bytes(name: &str, file: impl Read) -> Result<Vec<u8>, Problem> {
        bytes_of(name, file, LARGEST)
    }

    /// The text of one, as CSV.
    pub fn load(name: String, file: impl Read, settings: &[String]) -> Result<Source, Problem> {
        let bytes = Self::bytes(&name, file)?;
        if workbook::is_one(&bytes) {
            workbook::text(&name, &bytes, Choices::among(settings)?.sheet.as_deref())
        } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            Err(Problem::with_file(
                name,
                "is an .xls file, or has a password; save it as plain .xlsx",
            ))
        } else {
            Source::load_within(name, &bytes[..], LARGEST)
        }
    }

    /// Each heading of a sheet that may not be readable yet, and the column that it is taken for.
    pub fn headings(source: &Source, settings: &[String]) -> Vec<(String, Option<&'static str>)> {
        let choices = Choices::among(settings).unwrap_or_default();
        let sheet = [&["name", "arm"][..], &["name"], &["arm"]]
            .into_iter()
            .find_map(|needed| Spreadsheet::read_with(source, needed, &choices).ok());
        let Some(mut sheet) = sheet else { return Vec::new() };
        let headings = sheet.headings().to_vec();
        // What it has found before a doubt still holds.
        _ = columns::find(&mut sheet, false, &choices);
        let key = |place| sheet.columns.iter().find(|&(_, &own)| own == place).map(|(&key, _)| key);
        let named = headings.iter().enumerate().filter(|(_, heading)| !heading.trim().is_empty());
        named.map(|(place, heading)| (plain(heading.trim()), key(place))).collect()
    }

    /// The columns that a heading can be said to be, with `column.HEADING=KEY`.
    pub fn column_keys() -> impl Iterator<Item = &'static str> {
        columns::keys()
    }

    /// Each unit that has men left, with its line. An id that was made from a name keeps clear of
    /// those that are `taken`.
    pub(crate) fn placed(
        &self,
        taken: BTreeSet<String>,
    ) -> impl Iterator<Item = (usize, Formation<String>)> {
        let mut ids = taken.clone();
        ids.extend(self.scenario.formations.iter().map(|unit| unit.id.to_lowercase()));
        let units = self.scenario.units().zip(&self.listings).map(move |(id, listing)| {
            let mut unit = self.scenario.listing(id);
            if taken.contains(&unit.id) && self.sheet.cell(listing.row, "id").is_none() {
                unit.id = unique_id(&unit.name, &mut ids);
            }
            (self.sheet.rows[listing.row].line, unit)
        });
        units.filter(|(_, unit)| unit.men > Men::NONE)
    }

    /// One that `is_placed` is a scenario's, and has to say where each unit stands.
    pub(crate) fn read(
        source: Source,
        settings: &[String],
        is_placed: bool,
    ) -> Result<Self, Problems> {
        let choices = Choices::among(settings)?;
        let scenario = bare(&choices.rules)?;
        let needed = &["name", "arm", "hex"][..2 + usize::from(is_placed)];
        let mut sheet = Spreadsheet::read_with(&source, needed, &choices)?;
        let notes = columns::find(&mut sheet, is_placed, &choices)
            .map_err(|cause| source.problem(sheet.rows[sheet.header].line, cause))?;
        let (warnings, listings, totals) = Default::default();
        let mut roster = Self { warnings, notes, source, sheet, scenario, listings, totals };

        let kinds: Vec<(usize, Kind)> =
            roster.sheet.body().map(|row| (row, rows::kind(&roster.sheet, row))).collect();
        let mut faults = roster.read_units(&kinds, is_placed)?;
        if faults.is_empty() {
            faults = roster.read_totals(&kinds);
        }
        if faults.is_empty() && roster.listings.is_empty() {
            return Err(roster.fault("it lists no units"));
        } else if !faults.is_empty() {
            let faults = faults.into_iter().take(Problem::MOST);
            return Err(Problems(faults.map(|(row, cause)| roster.problem(row, cause)).collect()));
        }
        roster.note_sizes();
        Ok(roster)
    }

    /// Gives what is wrong, by row.
    fn read_units(
        &mut self,
        kinds: &[(usize, Kind)],
        is_placed: bool,
    ) -> Result<Vec<(usize, String)>, Problem> {
        let sheet = &self.sheet;
        let mut faults = Vec::new();
        let mut ids = BTreeSet::new();
        let mut sides = Sides::new(sheet);
        let (mut headings, mut officers, mut unserved) = (Vec::new(), Vec::new(), Vec::new());
        for &(row, kind) in
            kinds.iter().filter(|(_, kind)| !matches!(kind, Kind::Nothing | Kind::Total))
        {
            // A heading may have its total beside it.
            if kind == Kind::Officer {
                let name = sheet.cell(row, "name").unwrap_or(sheet.label(row));
                officers.push(format!("“{:.40}”", plain(name)));
                continue;
            } else if kind != Kind::Unit {
                faults.extend(sides.take_heading(row).err());
                let said = plain(sheet.label(row));
                let posts = said.to_lowercase().replace([' ', '-'], "").contains("rearguard");
                if posts && !sheet.columns.contains_key("rearguard") {
                    faults.push((row, "a heading posts nobody; add a column `rearguard`, with `yes` for each unit that is posted".into()));
                }
                headings.extend((kind == Kind::Heading).then(|| format!("“{said:.40}”")));
                continue;
            } else if self.listings.len() == MOST_UNITS {
                return Err(
                    self.problem(row, format!("a roster may have at most {MOST_UNITS} units"))
                );
            }

            let mut cells = Cells::new(sheet, row);
            let side = sides
                .of(row, cells.side())
                .map_err(|fault| faults.push(fault))
                .unwrap_or(Side::Union);
            let read = cells.formation(side, &self.scenario, is_placed);
            let mode = cells.word("equipment", MODES);
            let refit =
                cells.number("refit_turns", 0..=999).filter(|&turns| turns > 0 && !is_placed);
            faults.extend(cells.faults.into_iter().map(|cause| (row, cause)));
            let room = Problem::MOST.saturating_sub(self.warnings.len());
            let line = sheet.rows[row].line;
            self.warnings.extend(
                cells.warnings.into_iter().take(room).map(|doubt| self.source.problem(line, doubt)),
            );
            if faults.len() >= Problem::MOST {
                break;
            }

            let Some((mut unit, size)) = read else { continue };
            unserved.extend(cells.lacks_crews.then(|| (line, unit.name.clone())));
            unit.id =
                sheet.cell(row, "id").map_or_else(|| unique_id(&unit.name, &mut ids), Into::into);
            let refitting =
                refit.filter(|_| unit.men > Men::NONE).map(|turns| (unit.clone(), turns));
            if refitting.is_some() {
                (unit.men, unit.guns, unit.rearguard) = (Men::NONE, 0, false);
            }
            self.scenario.enlist(unit);
            self.listings.push(Listing { row, mode, size, refitting });
        }
        for (what, rows) in [("headings", headings), ("officers, and passed over", officers)] {
            let note = || format!("Taken for {what}: {}.", values::some_of(&rows));
            self.notes.extend((!rows.is_empty()).then(note));
        }
        if let Some(&(line, _)) = unserved.first() {
            let names: Vec<String> = unserved.into_iter().map(|(_, name)| name).collect();
            let cause = format!(
                "a gun needs an unrouted crew of {}, so those without one are left behind by {}; see `--set guns.crew`",
                self.scenario.rules.guns.crew,
                values::some_of(&names)
            );
            self.warnings.push(self.source.problem(line, cause));
        }
        self.notes.append(&mut sides.notes);
        if !sides.are_named {
            let units: Vec<usize> = self.listings.iter().map(|listing| listing.row).collect();
            faults.extend(doubts::of_sides(sheet, &units).map(|cause| (sheet.header, cause)));
            self.notes.push("Nothing says which side they are, so all are taken for Union.".into());
        }
        Ok(faults)
    }

    fn note_sizes(&mut self) {
        let mut groups = BTreeMap::<String, Vec<String>>::new();
        for (listing, unit) in self.listings.iter().zip(&self.scenario.formations) {
            let group = match (&listing.refitting, &listing.size) {
                (Some((_, turns)), _) => format!(
                    "Sitting out, with {} of refitting to do",
                    skedaddle_rules::counted((*turns).into(), "campaign turn")
                ),
                (None, Some(size)) if unit.men > Men::NONE => format!("Taken for {size}"),
                _ => continue,
            };
            groups.entry(group).or_default().push(unit.name.clone());
        }
        self.notes.extend(
            groups.iter().map(|(what, names)| format!("{what}: {}.", values::some_of(names))),
        );
    }

    /// Whether a side has men that sit out.
    pub fn is_refitting(&self, side: Side) -> bool {
        self.listings
            .iter()
            .filter_map(|listing| listing.refitting.as_ref())
            .any(|(unit, _)| unit.side == side)
    }

    /// Whether it has a column for the side.
    pub fn has_sides(&self) -> bool {
        self.sheet.columns.contains_key("side")
    }

    /// The home port that a unit sailed for in an earlier game.
    pub fn sailed_for(&self, listing: &Listing) -> Option<&str> {
        self.sheet.cell(listing.row, "sailed_for")
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// What a unit's row has under any heading, even one of the club's own.
    pub fn cell(&self, listing: &Listing, heading: &str) -> Option<&str> {
        let is_it = |own: &String| skedaddle_rules::spelling::fold(own.trim()) == heading;
        self.sheet.at(listing.row, self.sheet.headings().iter().position(is_it)?)
    }

    /// Whether a unit's row has anything for a key such as `guns`, under whatever heading.
    pub fn gives(&self, listing: &Listing, key: &str) -> bool {
        self.sheet.cell(listing.row, key).is_some()
    }

    /// A problem on a unit's line.
    pub fn problem_with(&self, listing: &Listing, cause: String) -> Problem {
        self.problem(listing.row, cause)
    }

    fn problem(&self, row: usize, cause: String) -> Problem {
        self.source.problem(self.sheet.rows[row].line, cause)
    }

    /// A problem with the whole roster.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Problems {
        Problem::with_file(self.source.name(), cause).into()
    }
}

/// A scenario with nothing in it but the rules, as the settings leave them.
fn bare(given: &[String]) -> Result<Scenario, Problems> {
    let fits = |setting: &&String| {
        let key = fold(setting.split('=').next().unwrap_or_default());
        settings::is_rule(setting) || KEYS.iter().any(|known| key.starts_with(known))
    };
    let file = ScenarioFile::from_draft("the rules", &draft(clear_ground(1, 1)), given)?;
    if let Some(setting) = given.iter().find(|setting| !fits(setting)) {
        let cause = format!(
            "with a roster, only a rule can be set, or sheet, column.HEADING, {}",
            KEYS.join(", ")
        );
        return Err(Problem::with_file(format!("--set {setting}"), cause).into());
    }
    Ok(std::sync::Arc::unwrap_or_clone(file.scenario))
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
