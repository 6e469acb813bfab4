//! What became of a roster: as a report, as JSON, and as the roster for the next battle.

use std::io::{self, Write};

use serde_json::{Value, json};
use skedaddle_rules::{Men, Position, Scenario, Status, UnitId};

use super::Roster;
use super::sheet::Sheet;
use crate::{Report, position_json};

/// The result of an evacuation or a pursuit.
#[derive(Debug, Clone)]
pub struct Settlement {
    /// What is posted.
    pub report: Report,
    /// Every unit in the roster's order, and a summary.
    pub json: Value,
    /// The given dice that were not rolled.
    pub dice_left: Vec<u8>,
    /// Whether the seed decided any roll.
    pub seeded: bool,
    sheet: Sheet,
}

/// What became of one unit, where a `Position` does not say.
pub(super) struct Fate {
    pub word: String,
    /// Whether the army has lost it, though it may still have its men.
    pub is_lost: bool,
}

impl Settlement {
    pub(super) fn new(roster: &Roster, end: &Position, fate: impl Fn(UnitId) -> Fate) -> Self {
        let scenario = end.scenario();
        let mut sheet = roster.sheet.clone();
        let mut units = position_json(end)["units"].take();
        for (id, listing) in scenario.units().zip(&roster.listings) {
            let (before, after, row) = (&scenario[id], &end[id], listing.row);
            let Fate { word, is_lost } = fate(id);
            let json = &mut units[id.index()];
            json["name"] = before.name.clone().into();
            json["hex"] = Value::Null;
            if before.men == Men::NONE {
                json["fate"] = "lost before".into();
                continue;
            }
            json["fate"] = word.clone().into();

            let (men, guns) =
                if is_lost { (Men::NONE, 0) } else { (after.men(), after.strength.guns) };
            for (heading, count) in
                [("men", men.0), ("castings", castings_left(scenario, men)), ("guns", guns)]
            {
                let is_changed =
                    if heading == "guns" { guns != before.guns } else { men != before.men };
                if is_changed && sheet.cell(row, heading).is_some() {
                    sheet.set(row, heading, count.to_string());
                }
            }
            if after.state() != before.state && after.place.status != Status::Destroyed {
                sheet.set(row, "state", after.state().to_string());
            }
            if roster.scenario[id].rearguard {
                sheet.set(row, "rearguard", "no".into());
            }
            sheet.set(row, "fate", word);
            sheet.set(row, "men_lost", (before.men - men).0.to_string());
            sheet.set(row, "sailed_for", json["port"].as_str().unwrap_or_default().into());
            sheet.set(
                row,
                "refit_turns",
                after
                    .passage
                    .voyage
                    .map(|voyage| voyage.refit_turns.to_string())
                    .unwrap_or_default(),
            );
        }
        Self {
            report: Report::default(),
            json: json!({ "units": units }),
            dice_left: Vec::new(),
            seeded: false,
            sheet,
        }
    }

    /// Writes the roster as it was read, with its losses and each unit's fate.
    pub fn write_roster(&self, out: &mut dyn Write) -> io::Result<()> {
        self.sheet.write(out)
    }
}

/// Men as the nearest number of castings.
pub(super) fn castings(scenario: &Scenario, men: Men) -> u32 {
    let casting = scenario.rules.rearguard.casting.0.max(1);
    (men.0 + casting / 2) / casting
}

/// A unit that has any men keeps a casting.
pub(super) fn castings_left(scenario: &Scenario, men: Men) -> u32 {
    castings(scenario, men).max(men.0.min(1))
}
