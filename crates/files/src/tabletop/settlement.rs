//! What became of a roster: as a report, as JSON, and as the roster for the next battle.

use std::io::{self, Write};

use serde_json::{Value, json};
use skedaddle_rules::{Men, Position, Scenario, UnitId};

use super::sheet::Sheet;
use super::table::Table;
use super::{Roster, ledger};
use crate::{Problem, Report, Source, position_json};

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
    pub(super) sheet: Sheet,
    /// The roster as it was read, the rows that are its totals, and the men in a casting.
    pub(super) read: Source,
    pub(super) totals: Vec<usize>,
    pub(super) casting: Men,
    /// The fates that other dice could have given.
    pub(super) fates: &'static [&'static str],
}

/// What became of one unit, where a `Position` does not say.
pub(super) struct Fate {
    /// Empty if it took no part.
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
            let json = &mut units[id.index()];
            json["name"] = scenario[id].name.clone().into();
            json["hex"] = Value::Null;
            json["regiments"] = scenario[id].regiments.into();
            json["taken_for"] = listing.size.clone().into();
            if let Some((unit, turns)) = &listing.refitting {
                let own = json!({
                    "fate": "refitting", "status": "awaited", "men": unit.men, "guns": unit.guns,
                    "state": unit.state, "refit_turns": turns, "port": sheet.cell(listing.row, "sailed_for"),
                });
                for (key, value) in own.as_object().into_iter().flatten() {
                    json[key] = value.clone();
                }
            } else if scenario[id].men == Men::NONE {
                json["fate"] = "lost before".into();
            } else {
                let fate = fate(id);
                json["fate"] = fate.word.clone().into();
                if !fate.word.is_empty() {
                    ledger::enter(&mut sheet, roster, end, id, fate);
                }
            }
        }
        roster.totals.iter().for_each(|total| total.recount(&mut sheet));
        Self {
            report: Report::default(),
            json: json!({ "units": units, "read": roster.notes }),
            dice_left: Vec::new(),
            seeded: false,
            sheet,
            read: roster.source.clone(),
            totals: roster.totals.iter().map(|total| total.row).collect(),
            fates: &[],
            casting: scenario.rules.rearguard.casting,
        }
    }

    /// Ends the report with what the roster was taken for, and accounts for the dice.
    pub(super) fn close(mut self, roster: &Roster, table: &Table) -> Result<Self, Problem> {
        self.report.section("How the roster was read", roster.notes.clone());
        Ok(Self { dice_left: table.dice_left()?, seeded: table.seeded, ..self })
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
