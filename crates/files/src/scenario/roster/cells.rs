//! One row of a roster, read as a unit.

use std::ops::RangeInclusive;

use skedaddle_rules::spelling::{plain, suggest};
use skedaddle_rules::{Arm, Formation, Hex, Men, Scale, Scenario, Side, State};

use super::size::{self, Given};
use super::spreadsheet::Spreadsheet;
use super::values::{self, ARMS, FLAGS, GRADES, STATES};
use crate::scenario::SIDES;
use crate::scenario::clock::MOST_TURNS;
use crate::scenario::units::{MOST_GUNS, MOST_MEN};

/// One row being read. Each way of reading a cell gives `None` after noting what is wrong.
pub struct Cells<'a> {
    sheet: &'a Spreadsheet,
    row: usize,
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether it has guns that it cannot serve.
    pub lacks_crews: bool,
}

impl<'a> Cells<'a> {
    pub fn new(sheet: &'a Spreadsheet, row: usize) -> Self {
        Self { sheet, row, faults: Vec::new(), warnings: Vec::new(), lacks_crews: false }
    }

    fn text(&self, heading: &str) -> Option<&'a str> {
        self.sheet.cell(self.row, heading)
    }

    fn fail<T>(&mut self, cause: String) -> Option<T> {
        self.faults.push(plain(&cause));
        None
    }

    pub fn side(&mut self) -> Option<Side> {
        self.text("side").and_then(values::side).or_else(|| self.word("side", SIDES))
    }

    fn name(&mut self, heading: &str) -> Option<String> {
        let text = self.text(heading)?;
        if text.chars().count() > 200 {
            return self.fail(format!("`{heading}` is longer than the limit of 200 letters"));
        }
        Some(plain(text))
    }

    pub fn word<T: Copy>(&mut self, heading: &str, words: &[(&str, T)]) -> Option<T> {
        let text = self.text(heading)?;
        values::word(text, words).or_else(|| {
            let hint = suggest(text, words.iter().map(|&(word, _)| word));
            self.fail(format!("`{heading}` cannot be `{text:.40}`{hint}"))
        })
    }

    pub fn number<T: TryFrom<i64>>(
        &mut self,
        heading: &str,
        range: RangeInclusive<i64>,
    ) -> Option<T> {
        let text = self.text(heading)?;
        let number = values::number(text).filter(|number| range.contains(number));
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
    fn place(&mut self, unit: &mut Formation<String>, most_fatigue: u8) {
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
    /// With the unit comes what it was taken for, if its size was judged.
    pub fn formation(
        &mut self,
        side: Side,
        scenario: &Scenario,
        is_placed: bool,
    ) -> Option<(Formation<String>, Option<String>)> {
        if self.sheet.overruns(self.row) {
            return self.fail("this row has more cells than the header; put quotes round any cell with a separator in it".into());
        }
        let in_castings = self.text("castings").is_some();
        for needed in ["name", "arm", "men"] {
            if self.text(needed).is_none() && !(needed == "men" && in_castings) {
                self.faults.push(format!("`{needed}` is blank"));
            }
        }
        let (name, corps) = (self.name("name"), self.name("corps"));
        let home = self.sheet.home_states.and_then(|place| self.sheet.at(self.row, place));
        let name = name.map(|name| match home.filter(|home| home.len() < 40) {
            Some(home) => values::with_home_state(&name, &plain(home)),
            None => name,
        });
        let arm = self.word("arm", ARMS);
        let men = self.men(scenario.rules.rearguard.casting);
        let brigades = self.number("brigades", 1..=99);
        let regiments = self.number("regiments", 1..=999);
        let morale = self.text("morale").and_then(values::grade);
        let morale = morale.or_else(|| self.word("morale", &GRADES[..8]));
        let state = self.word("state", STATES);
        let guns = self.number("guns", 0..=MOST_GUNS.into()).unwrap_or(0);
        let [men_lost, guns_lost, guns_taken] = ["men_lost", "guns_lost", "guns_taken"]
            .map(|key| self.number::<u32>(key, 0..=i32::MAX.into()).unwrap_or(0));
        for key in ["guns_due", "spare_guns"] {
            self.number::<u32>(key, 0..=1_000_000);
        }
        let rearguard = self.word("rearguard", FLAGS).unwrap_or(false);

        let mut unit =
            Formation::<String>::new(name?, side, arm?, scenario.map.survey().first, men?);
        // A scenario's counters, and those of a scale that is given, are what those say.
        let is_regiment = scenario.scale == Some(Scale::Regiments);
        let size = if is_placed || is_regiment {
            let each = if is_regiment { 1 } else { unit.regiments };
            unit.brigades = brigades.unwrap_or(1);
            unit.regiments =
                regiments.unwrap_or(if in_castings { 1 } else { unit.brigades * each });
            None
        } else {
            let [men, guns] =
                [unit.men.0 + men_lost, (guns + guns_lost).saturating_sub(guns_taken)];
            let given =
                Given { brigades, regiments, men: Men(men), guns, is_in_castings: in_castings };
            size::judge(&mut unit, &given, &scenario.rules)
        };
        if is_placed && unit.men > Men::NONE {
            self.place(&mut unit, scenario.rules.fatigue.most);
        }
        unit.corps = corps;
        unit.morale = morale.unwrap_or(unit.morale);
        unit.state = state.unwrap_or_default();
        unit.guns = guns;
        unit.rearguard = rearguard && unit.men > Men::NONE;

        let crew = scenario.rules.guns.crew;
        if guns > 0 && matches!(unit.arm, Arm::Cavalry | Arm::Train) {
            self.faults.push(
                "cavalry and trains cannot man guns; give the guns a row of their own".into(),
            );
        }
        self.lacks_crews = guns > 0
            && unit.men > Men::NONE
            && (unit.state == State::Routed || unit.men.0 < crew.0.saturating_mul(guns));
        Some((unit, size))
    }
}
