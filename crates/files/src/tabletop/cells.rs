//! One row of a roster, read as a unit.

use std::ops::RangeInclusive;

use skedaddle_rules::spelling::{fold, suggest, whole_number};
use skedaddle_rules::{Arm, Formation, Hex, Men, Mode, Morale, Scale, Scenario, Side, State};

use super::sheet::Sheet;
use super::table;
use crate::scenario::SIDES;
use crate::scenario::clock::MOST_TURNS;
use crate::scenario::units::{MOST_GUNS, MOST_MEN};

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

pub const MODES: &[(&str, Mode)] = &[
    ("with", Mode::WithEquipment),
    ("without", Mode::WithoutEquipment),
    ("yes", Mode::WithEquipment),
    ("no", Mode::WithoutEquipment),
    ("true", Mode::WithEquipment),
    ("false", Mode::WithoutEquipment),
];

/// One row being read. Each way of reading a cell gives `None` after noting what is wrong.
pub struct Cells<'a> {
    sheet: &'a Sheet,
    row: usize,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
}

impl<'a> Cells<'a> {
    pub fn new(sheet: &'a Sheet, row: usize) -> Self {
        Self { sheet, row, faults: Vec::new(), warnings: Vec::new() }
    }

    fn text(&self, heading: &str) -> Option<&'a str> {
        self.sheet.cell(self.row, heading)
    }

    fn fail<T>(&mut self, cause: String) -> Option<T> {
        self.faults.push(cause.replace(char::is_control, " "));
        None
    }

    /// Blank rows, totals, subtitles and a repeated header are not.
    pub fn is_a_unit(&mut self) -> bool {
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

    pub fn word<T: Copy>(&mut self, heading: &str, words: &[(&str, T)]) -> Option<T> {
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
    pub fn place(&mut self, unit: &mut Formation, most_fatigue: u8) {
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
    pub fn formation(&mut self, scenario: &Scenario) -> Option<Formation> {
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
