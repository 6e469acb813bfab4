//! A club's roster: a unit to a row.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

use skedaddle_rules::spelling::{fold, suggest, whole_number};
use skedaddle_rules::{Arm, Formation, Hex, Men, Mode, Morale, Scale, Scenario, Side, State};

use super::sheet::Sheet;
use super::table;
use crate::scenario::SIDES;
use crate::scenario::clock::MOST_TURNS;
use crate::scenario::units::{MOST_GUNS, MOST_MEN, MOST_UNITS};
use crate::{Problem, Problems, Source};

const COLUMNS: &str =
    "name arm men castings side brigades regiments corps morale state guns rearguard equipment";

const ARMS: &[(&str, Arm)] = &[
    ("infantry", Arm::Infantry),
    ("cavalry", Arm::Cavalry),
    ("artillery", Arm::Artillery),
    ("train", Arm::Train),
    ("inf", Arm::Infantry),
    ("cav", Arm::Cavalry),
    ("art", Arm::Artillery),
    ("arty", Arm::Artillery),
    ("trains", Arm::Train),
    ("wagons", Arm::Train),
];

const GRADES: &[(&str, Morale)] = &[
    ("militia", Morale::Militia),
    ("green", Morale::Green),
    ("average", Morale::Average),
    ("elite", Morale::Elite),
];

const STATES: &[(&str, State)] = &[
    ("good", State::Good),
    ("disordered", State::Disordered),
    ("routed", State::Routed),
    ("good order", State::Good),
];

const FLAGS: &[(&str, bool)] = &[
    ("yes", true),
    ("no", false),
    ("y", true),
    ("n", false),
    ("true", true),
    ("false", false),
    ("1", true),
    ("0", false),
    ("x", true),
];

const MODES: &[(&str, Mode)] = &[
    ("with", Mode::WithEquipment),
    ("without", Mode::WithoutEquipment),
    ("yes", Mode::WithEquipment),
    ("no", Mode::WithoutEquipment),
    ("true", Mode::WithEquipment),
    ("false", Mode::WithoutEquipment),
];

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
            let mut cells = Cells { sheet: &sheet, row, faults: Vec::new(), warnings: Vec::new() };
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

/// One row being read. Each way of reading a cell gives `None` after noting what is wrong.
struct Cells<'a> {
    sheet: &'a Sheet,
    row: usize,
    faults: Vec<String>,
    warnings: Vec<String>,
}

impl<'a> Cells<'a> {
    fn text(&self, heading: &str) -> Option<&'a str> {
        self.sheet.cell(self.row, heading)
    }

    fn fail<T>(&mut self, cause: String) -> Option<T> {
        self.faults.push(cause.replace(char::is_control, " "));
        None
    }

    /// Blank rows, totals, subtitles and a repeated header are not.
    fn is_a_unit(&mut self) -> bool {
        let name = self.text("name").map(fold);
        let has_strength = self.text("men").or(self.text("castings")).is_some();
        match (name.as_deref(), self.text("arm").map(fold).as_deref()) {
            (Some("name"), Some("arm")) | (None, None) => false,
            (Some(name), None) if name.contains("total") || name == "sum" => false,
            (Some(_), None) if !has_strength => {
                self.warnings
                    .push("this row has no arm and no men, so it is taken for a subtitle".into());
                false
            }
            _ => true,
        }
    }

    fn name(&mut self, heading: &str) -> Option<String> {
        let text = self.text(heading)?;
        if text.chars().count() > 200 {
            return self.fail(format!("`{heading}` is longer than the limit of 200 letters"));
        }
        Some(text.replace(char::is_control, " "))
    }

    fn word<T: Copy>(&mut self, heading: &str, words: &[(&str, T)]) -> Option<T> {
        let text = self.text(heading)?;
        let found = words.iter().find(|(word, _)| fold(word) == fold(text.trim_end_matches('.')));
        found.map(|&(_, value)| value).or_else(|| {
            let hint = suggest(text, words.iter().map(|&(word, _)| word));
            self.fail(format!("`{heading}` cannot be `{text:.40}`{hint}"))
        })
    }

    fn number<T: TryFrom<i64>>(&mut self, heading: &str, range: RangeInclusive<i64>) -> Option<T> {
        let text = self.text(heading)?;
        // A column may be formatted with decimals, but three noughts could be thousands.
        let whole = [".00", ",00", ",0"]
            .iter()
            .find_map(|noughts| text.strip_suffix(noughts))
            .unwrap_or(text);
        let number =
            whole_number(&whole.replace(['\'', '’'], ",")).filter(|number| range.contains(number));
        number.and_then(|number| number.try_into().ok()).or_else(|| {
            let (least, most) = range.into_inner();
            let hint = if text.contains('.') { "; write thousands with no point" } else { "" };
            self.fail(format!(
                "`{heading}` must be a whole number from {least} to {most}, not `{text:.40}`{hint}"
            ))
        })
    }

    fn men(&mut self, casting: Men) -> Option<Men> {
        let men = self.number("men", 0..=MOST_MEN).map(Men);
        let most = MOST_MEN / i64::from(casting.0.max(1));
        let in_castings = self
            .number("castings", 0..=most)
            .map(|castings| Men(casting.0.saturating_mul(castings)));
        if men
            .zip(in_castings)
            .is_some_and(|(men, other)| men.0.abs_diff(other.0) >= casting.0.max(1))
        {
            self.warnings.push(format!(
                "`men` and `castings` differ at {casting} men a casting, so `men` is taken; see `--set rearguard.casting`"
            ));
        }
        men.or(in_castings)
    }

    /// Reads the columns that only a scenario has a use for.
    fn place(&mut self, unit: &mut Formation, most_fatigue: u8) {
        let hex = self.text("hex").map_or(Err("`hex` is blank".into()), |text| {
            text.strip_suffix(".0")
                .unwrap_or(text)
                .trim_start_matches('\'')
                .parse::<Hex>()
                .map_err(|error| error.to_string())
        });
        unit.hex = hex.map_or_else(|cause| self.fail(cause), Some).unwrap_or(unit.hex);
        unit.arrives = self.number("arrives", 1..=MOST_TURNS).unwrap_or(1);
        unit.fatigue = self.number("fatigue", 0..=most_fatigue.into()).unwrap_or(0);
    }

    /// Reads every cell before giving up on any, so that all of a row's faults are reported.
    fn formation(&mut self, scenario: &Scenario) -> Option<Formation> {
        let width = self.sheet.rows[self.sheet.header].cells.len();
        if self.sheet.rows[self.row].cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            return self.fail("this row has more cells than the header; put quotes round any cell with a separator in it".into());
        }
        let in_castings = self.text("castings").is_some();
        for needed in ["name", "arm", "men"] {
            if self.text(needed).is_none() && !(needed == "men" && in_castings) {
                self.faults.push(format!("`{needed}` is blank"));
            }
        }
        let (name, corps) = (self.name("name"), self.name("corps"));
        let (side, arm) = (self.word("side", SIDES), self.word("arm", ARMS));
        let men = self.men(scenario.rules.rearguard.casting);
        let brigades = self.number("brigades", 1..=99).unwrap_or(1);
        let regiments = self.number("regiments", 1..=999);
        let (morale, state) = (self.word("morale", GRADES), self.word("state", STATES));
        let guns = self.number("guns", 0..=MOST_GUNS.into()).unwrap_or(0);
        let rearguard = self.word("rearguard", FLAGS).unwrap_or(false);

        let mut unit =
            Formation::new(name?, side.unwrap_or(Side::Union), arm?, table::hex(1, 1), men?);
        let each = if scenario.scale == Some(Scale::Regiments) { 1 } else { unit.regiments };
        unit.regiments = regiments.unwrap_or(if in_castings { 1 } else { brigades * each });
        unit.corps = corps;
        unit.brigades = brigades;
        unit.morale = morale.unwrap_or(unit.morale);
        unit.state = state.unwrap_or_default();
        unit.guns = guns;
        unit.rearguard = rearguard && unit.men > Men::NONE;

        let crew = scenario.rules.guns.crew;
        if guns > 0 && matches!(unit.arm, Arm::Cavalry | Arm::Train) {
            self.faults.push(
                "cavalry and trains cannot man guns; give the guns a row of their own".into(),
            );
        } else if guns > 0
            && (unit.state == State::Routed || unit.men.0 < crew.0.saturating_mul(guns))
        {
            self.warnings.push(format!(
                "a gun needs an unrouted crew of {crew}, so those without one are left behind"
            ));
        }
        Some(unit)
    }
}
