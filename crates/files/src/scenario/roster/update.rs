//! The roster as it is written back. What earlier games put in it is added to, and never blanked.

use std::io::{self, Read, Write};

use skedaddle_rules::{Men, Position, Status, UnitId};

use super::choices::Choices;
use super::spreadsheet::Spreadsheet;
use super::{Roster, columns};
use crate::{Loss, Output, Source};

/// The cells that depend on the dice.
fn outcome() -> impl Iterator<Item = &'static str> {
    let results = columns::RESULTS.into_iter().filter(|&key| key != "earlier_fates");
    ["men", "castings", "guns", "state"].into_iter().chain(results)
}

/// A roster with what has become of its units.
#[derive(Debug, Clone)]
pub struct RosterUpdate {
    pub(super) roster: Roster,
    pub(super) sheet: Spreadsheet,
    /// The fates that other dice could have given.
    pub other_fates: &'static [&'static str],
}

impl RosterUpdate {
    /// One in which nothing has happened yet.
    pub fn of(roster: &Roster) -> Self {
        Self { sheet: roster.sheet.clone(), roster: roster.clone(), other_fates: &[] }
    }

    /// Puts what became of a unit in its row. One that `is_lost` to its army may still have men.
    pub fn enter(&mut self, end: &Position, id: UnitId, fate: String, is_lost: bool) {
        let Self { roster, sheet, .. } = self;
        let scenario = end.scenario();
        let (before, after, row) = (&scenario[id], &end[id], roster.listings[id.index()].row);
        let (men, guns) = if is_lost { (Men::NONE, 0) } else { (after.men(), after.strength.guns) };
        for (key, count) in [("men", men.0), ("castings", scenario.rules.castings_left(men))] {
            if men != before.men && sheet.cell(row, key).is_some() {
                sheet.set(row, key, count.to_string());
            }
        }
        if guns != before.guns {
            sheet.set(row, "guns", guns.to_string());
        }
        if after.state() != before.state && after.place.status != Status::Destroyed {
            sheet.set(row, "state", after.state().to_string());
        }
        if roster.scenario[id].rearguard {
            sheet.set(row, "rearguard", "no".into());
        }

        // It comes first among the added columns.
        sheet.set(row, "fate", String::new());
        let lost = sheet.count(row, "men_lost") + i64::from((before.men - men).0);
        sheet.set(row, "men_lost", lost.to_string());
        if guns != before.guns {
            let key = if guns < before.guns { "guns_lost" } else { "guns_taken" };
            let all = sheet.count(row, key) + i64::from(guns.abs_diff(before.guns));
            sheet.set(row, key, all.to_string());
        }
        if let Some((voyage, port)) = after.passage.voyage.zip(after.passage.port) {
            sheet.set(row, "sailed_for", scenario.home_ports[usize::from(port)].name.clone());
            sheet.set(row, "refit_turns", voyage.refit_turns.to_string());
        }
        // Its new fate takes the place of the one that said so.
        if let Some(wait) = roster.gathering(id).filter(|_| men > Men::NONE) {
            sheet.set(row, "refit_turns", wait.to_string());
        }
        self.set_fate(row, fate);
    }

    /// The one that the roster was read with joins the earlier ones.
    pub(super) fn set_fate(&mut self, row: usize, fate: String) {
        let earlier = ["earlier_fates", "fate"].map(|key| self.roster.sheet.cell(row, key));
        let earlier: Vec<&str> = earlier.into_iter().flatten().collect();
        self.sheet.set(row, "fate", fate);
        if !earlier.is_empty() {
            self.sheet.set(row, "earlier_fates", earlier.join(" / "));
        }
    }

    pub(super) fn add(&mut self, row: usize, key: &'static str, more: u32) {
        if more > 0 {
            self.sheet.set(row, key, (self.sheet.count(row, key) + i64::from(more)).to_string());
        }
    }

    /// Brings the rows that are totals up to date, once every unit is entered.
    pub fn recount(&mut self) {
        self.roster.totals.iter().for_each(|total| total.recount(&mut self.sheet));
    }

    /// Writes the roster as it was read, with its losses and each unit's fate.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.sheet.write(out)
    }
}

impl Output for RosterUpdate {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        // A workbook has formats and formulas that a CSV file would lose.
        let Ok(old) = Source::load_within(String::new(), old, super::LARGEST) else {
            return Loss::Lasting("is not a roster in CSV");
        };
        if old.text() == self.roster.source.text() {
            return Loss::Superseded;
        }
        let sheet = Spreadsheet::read(&old, &["name", "arm"]).ok();
        let sheet = sheet.and_then(|mut sheet| {
            columns::find(&mut sheet, false, &Choices::default()).ok().map(|_| sheet)
        });
        if sheet.is_some_and(|old| self.is_like(&old)) {
            Loss::Remakeable
        } else {
            Loss::Lasting("holds what this roster and its result do not")
        }
    }
}

impl RosterUpdate {
    /// Whether a sheet is what this command made of this roster before, perhaps with other dice.
    /// Where it could as well be that with a change made by hand, it is not.
    fn is_like(&self, old: &Spreadsheet) -> bool {
        let new = &self.sheet;
        let own = |sheet: &Spreadsheet, row: usize| {
            let outcome: Vec<usize> =
                outcome().filter_map(|key| sheet.columns.get(key).copied()).collect();
            let kept = (0..sheet.rows[row].cells.len()).filter(|column| !outcome.contains(column));
            kept.filter_map(|column| {
                Some((
                    sheet.at(sheet.header, column).map(str::to_owned),
                    sheet.at(row, column)?.to_owned(),
                ))
            })
            .collect::<Vec<_>>()
        };
        let casting = i64::from(self.roster.scenario.rules.rearguard.casting.0);
        let began_with = |sheet: &Spreadsheet, row| {
            let count = |key| sheet.count(row, key);
            let men = sheet.cell(row, "men").map_or(count("castings") * casting, |_| count("men"));
            (men + count("men_lost"), count("guns") + count("guns_lost") - count("guns_taken"))
        };
        let is_alike = |row| {
            let is_same = |key: &&str| old.cell(row, key) == new.cell(row, key);
            let [(men, guns), (own_men, own_guns)] = [old, new].map(|sheet| began_with(sheet, row));
            let fared_otherwise =
                old.cell(row, "fate").is_some_and(|fate| self.other_fates.contains(&fate))
                    && !["fate", "men_lost", "guns_taken"].iter().all(is_same)
                    && ["sailed_for", "refit_turns"].iter().all(is_same)
                    && (men - own_men).abs() < casting
                    && guns == own_guns;
            (self.roster.totals.iter().any(|total| total.row == row)
                || outcome().all(|key| is_same(&key))
                || fared_otherwise)
                && own(old, row) == own(new, row)
        };
        old.columns.contains_key("fate") == new.columns.contains_key("fate")
            && old.rows.len() == new.rows.len()
            && (0..new.rows.len()).all(is_alike)
    }
}
